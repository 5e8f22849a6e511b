package grade

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/problem"
)

// maxSourceKept bounds the text of a submission in the reports, in bytes.
const maxSourceKept = 128 << 10

// ownFiles returns the names of a listing's sources, and then of its author's headers.
func ownFiles(listing *runner.Listing) []string {
	names := slices.Clone(listing.Sources)
	for _, name := range slices.Sorted(maps.Keys(listing.Files)) {
		isProblems := slices.ContainsFunc(listing.Includes, func(dir string) bool { return strings.HasPrefix(name, dir+"/") })
		if lex.IsHeader(name) && !isProblems && !slices.Contains(listing.Sources, name) {
			names = append(names, name)
		}
	}
	return names
}

// digestOf is the same for two sources that differ only in their names and line ends. It is "" for one that cannot be read.
func digestOf(r *runner.Runner, p *problem.Problem, src problem.Source) string {
	listing, err := r.List(p, src)
	if err != nil {
		return ""
	}
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", listing.Language)
	if len(listing.Sources) > 1 {
		fmt.Fprintf(hash, "%q", listing.Files[listing.Entry])
	}
	for _, name := range ownFiles(listing) {
		fmt.Fprintf(hash, "%q", listing.Files[name])
	}
	return string(hash.Sum(nil))
}

// textOf returns the start of a source's text, as it was built.
func textOf(r *runner.Runner, p *problem.Problem, src problem.Source) (files []record.File) {
	listing, err := r.List(p, src)
	if err != nil || listing.Language == intake.Outputs {
		return nil // the verdict gives the reason
	}
	room := maxSourceKept
	for i, name := range ownFiles(listing) {
		text := listing.Files[name]
		if room == 0 || bytes.ContainsRune(text, 0) {
			continue
		}
		if i == 0 && len(listing.Sources) == 1 && path.Ext(src.Name) != "" {
			name = path.Base(src.Name) // the build may have renamed it
		}
		kept := strings.ToValidUTF8(string(text[:min(len(text), room)]), "\ufffd")
		if len(text) > room {
			kept += "…"
		}
		files, room = append(files, record.File{Name: name, Text: kept}), max(0, room-len(text))
	}
	return files
}
