package toolchain

import (
	"cmp"
	"regexp"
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
	if u.ownFile == "" || u.ownFile == u.ownName {
		return folders.Replace
	}
	pattern := text.Regexp(`\b` + regexp.QuoteMeta(u.ownFile))
	return func(message string) string {
		return pattern().ReplaceAllLiteralString(folders.Replace(message), u.ownName)
	}
}
