package record

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

const revision = 1

var releasedExitCode = text.Regexp(`exit code \d+`)

// Upgrade fills in the fields that an older judge did not save. It takes them from the messages as that
// judge worded them, which are stored data: nothing here depends on how today's are worded.
func (g *Grading) Upgrade() {
	if g.Revision >= revision {
		return
	}
	g.Revision = revision
	for i := range g.Results {
		e := &g.Results[i]
		if e.Verdict == problem.CE && e.Language != "" && strings.Contains(e.lastLine(), "--encoding") {
			e.EncodingAdvice = e.lastLine()
		}
		for j := range e.Cases {
			c := &e.Cases[j]
			first, rest, _ := strings.Cut(c.Message, "\n")
			if slices.Contains([]problem.Verdict{problem.TLE, problem.MLE, problem.OLE, problem.RE}, c.Verdict) {
				c.Public = releasedExitCode().ReplaceAllString(first, "an exit code other than 0")
			}
			if strings.Contains(rest, "the problem requires the files ") {
				c.Public = strings.TrimSpace(c.Public + "\n" + problem.FilesRequired)
			}
		}
	}
}
