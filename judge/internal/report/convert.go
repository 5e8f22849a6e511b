package report

import (
	"fmt"

	"example.com/cpjudge/judge/internal/companion"
	"example.com/cpjudge/judge/internal/convert"
)

// warnings prints each warning wrapped to the width.
func (p *Printer) warnings(prefix string, all []string) {
	for _, warning := range all {
		p.complain(Wrap("warning: "+prefix+Escape(warning), p.width-2))
	}
}

// Converted shows what an import or an export wrote, after what it could not.
func (p *Printer) Converted(verb string, r *convert.Result) {
	p.warnings("", r.Warnings)
	contents := Count(r.Cases, "case") + ", " + Count(r.Submissions, "submission")
	if r.IsHandout {
		contents = "handout with " + Count(r.Cases, "sample")
	}
	p.Linef("%s %s to %s · %s", verb, p.bold(r.Problem), r.Path, contents)
}

// Received shows a problem from the browser, and how to judge a solution to it.
func (p *Printer) Received(s companion.Saved) {
	state := Count(s.Cases, "sample")
	if s.Known {
		state = "already here, left unchanged"
	}
	room := max(10, p.width-widthOf(fmt.Sprintf("%s ·  · %s", s.Problem, state)))
	p.Linef("%s · %s · %s", p.bold(s.Problem), fit(s.Title, room), state)
	p.warnings(s.Problem+": ", s.Warnings)
	if s.Source != "" {
		p.Linef("  %s", Command("judge", "run", s.Source))
	} else {
		p.Linef("  %s", Command("judge", "run", s.Problem, s.Problem+".cpp"))
	}
}
