package convert

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/cpjudge/runner/files/text"
)

const maxSlug = 32

// Slug returns a short id, safe as a file name and as an argument, that reads like name.
func Slug(name string) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFKC.String(name)), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && r != '_'
	})
	slug := []rune(strings.TrimLeftFunc(strings.Join(words, "-"), func(r rune) bool { return r == '-' || unicode.IsMark(r) }))
	if len(slug) == 0 {
		return "problem"
	}
	return strings.TrimRight(string(slug[:min(len(slug), maxSlug)]), "-")
}

var unportable = text.Regexp(`[^a-zA-Z0-9_.-]+`)

// portable returns a file name that the ICPC format allows.
func portable(name string) string {
	name = unportable().ReplaceAllString(name, "_")
	if name == "" || name[0] == '.' || name[0] == '-' {
		name = "_" + name
	}
	return name
}

// unused returns name, with a number before its extension if that is needed to make it new.
func unused(name string, taken func(string) bool) string {
	extension := filepath.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	for n := 2; taken(name); n++ {
		name = fmt.Sprintf("%s_%d%s", stem, n, extension)
	}
	return name
}
