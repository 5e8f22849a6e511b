package report

import (
	"fmt"

	"example.com/cpjudge/judge/internal/multitest"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// loneTest shows one of the many tests of a case in place of the whole. One that may be a mere row keeps its neighbours' outputs.
func (v *Run) loneTest(lone *multitest.Test, c problem.Case, r runner.Result) {
	place := v.p.bold(fmt.Sprintf("%d of %d", lone.Number, lone.Of))
	if lone.NeedsEarlier {
		place += "; alone it behaves otherwise, so earlier tests may leave something behind"
	}
	if lone.MayBeRow {
		v.p.styledBlock("test", []Styled{place, fit(splitLines(lone.Input)[1], v.p.room())})
		v.p.difference(c.Answer, r, excerptLines)
		return
	}
	v.p.styledBlock("test", []Styled{place})
	v.p.block("input", start(problem.Text(lone.Input), counterexampleLines))
	if r.Verdict != problem.WA {
		return
	}
	answer := lone.Answer
	if lone.IsAnswerCut {
		answer += "…\n"
	}
	r.DiffersAt, r.Excerpt = &lone.At, problem.Text(lone.Output).ExcerptAt(lone.At.Output)
	v.p.difference(problem.Text(answer), r, excerptLines)
}
