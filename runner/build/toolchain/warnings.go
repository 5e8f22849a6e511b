package toolchain

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// warningFacts says how to look for likely bugs. C shares those of C++, whose compiler warns in the same words.
func (r *Recipe) warningFacts() Facts {
	return FactsOf(cmp.Or(FactsOf(r.Language.ID).SubsetOf, r.Language.ID))
}

// warningFlags returns those that make the built-in compiler look for likely bugs, unless they could fail the build.
func (r *Recipe) warningFlags() []string {
	failsOnWarning := func(flag string) bool { return strings.HasPrefix(flag, "-Werror") }
	usual := BuiltIn()[r.Language.ID]
	isUsual := usual != nil && len(usual.Build) > 0 && len(r.Language.Build) > 0 && usual.Build[0] == r.Language.Build[0]
	if !isUsual || slices.ContainsFunc(slices.Concat(r.flags, r.Language.Build), failsOnWarning) {
		return nil
	}
	return r.warningFacts().WarningFlags
}

var (
	// cWarning is one of GCC's or Clang's, with its notes and the lines that they quote.
	cWarning    = text.Regexp(`(?m)^.+?:\d+:\d+: warning: .*\n(?:(?: .*|.+?: note: .*)\n)*`)
	rustWarning = text.Regexp(`(?m)^(warning: .*)\n *--> (.*)$`)
)

// likelyBugs returns a line for each warning of one in the user's own code, from all that a compiler said.
func (r *Recipe) likelyBugs(said string) (found []string) {
	said = rustWarning().ReplaceAllString(said, "$2: $1")
	for line := range strings.Lines(said) {
		file, _, _ := strings.Cut(line, ":")
		_, isOurs := r.Files[path.Clean(file)]
		isOurs = isOurs && !strings.HasPrefix(file, "judge_") // a function's harness
		isBug := strings.Contains(line, ": warning: ") && r.warningFacts().LikelyBug.find([]byte(line)) != nil
		if line = strings.TrimSpace(line); isOurs && isBug && !slices.Contains(found, line) && len(found) < maxWarnings {
			found = append(found, line)
		}
	}
	return found
}

const maxWarnings = 50

// withoutWarnings leaves a failed build's errors, which warnings would push out of sight.
func withoutWarnings(said string) string {
	return strings.TrimSpace(cWarning().ReplaceAllString(said+"\n", ""))
}
