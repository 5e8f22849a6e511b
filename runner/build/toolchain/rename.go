package toolchain

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/sandbox"
)

// renamer returns a function that puts the user's names for a unit's files in a message. dir holds the files, if they were built.
func (u *Unit) renamer(dir string) func(message string) string {
	folders := strings.NewReplacer(cmp.Or(dir, sandbox.ProgramDir)+"/", "", sandbox.ProgramDir+"/", "")
	if u.paths != nil {
		locator := u.locator()
		return func(message string) string { return locator.rewrite(folders.Replace(message)) }
	}
	shown := maps.Clone(u.shown)
	maps.DeleteFunc(shown, func(name, own string) bool { return name == own })
	names := slices.SortedFunc(maps.Keys(shown), func(a, b string) int { return len(b) - len(a) })
	for i, name := range names {
		names[i] = `\b` + regexp.QuoteMeta(name)
	}
	if len(names) == 0 {
		return folders.Replace
	}
	pattern := text.Regexp(strings.Join(names, "|"))
	return func(message string) string {
		return pattern().ReplaceAllStringFunc(folders.Replace(message), func(name string) string { return shown[name] })
	}
}
