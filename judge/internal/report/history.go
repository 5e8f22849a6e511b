package report

import (
	"cmp"
	"fmt"
	"strconv"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner"
)

const claimed = "the solver's own claim"

// scoreText gives a case's score, against that of the previous run and the best one.
func (v *Run) scoreText(r runner.Result) string {
	text := "score " + number(*r.Points)
	if v.Past == nil {
		return text
	}
	previous, best := v.Past.Case(v.seen)
	if previous != nil {
		text += " (" + signed(*r.Points-*previous) + ")"
	}
	if best != nil {
		text += fmt.Sprintf(" · %.2f%% of the best", record.Objective(v.Problem.Scoring).Against(r.Points, *best))
	}
	return text
}

func signed(x float64) string {
	if x >= 0 {
		return "+" + number(x)
	}
	return number(x)
}

// progress sets the run against the earlier ones.
func (v *Run) progress() {
	g := v.Progress
	if g == nil {
		if v.Past != nil && v.Past.Others > 0 {
			v.p.paragraph("  ", "no earlier run had this checker and these inputs, so there is nothing to compare with")
		}
		return
	}
	change := "sum " + signed(g.Score-g.PreviousScore)
	if g.PreviousScore > 0 {
		change += fmt.Sprintf(" (%+.2f%%)", 100*(g.Score/g.PreviousScore-1))
	}
	v.p.paragraph("  ", fmt.Sprintf("against run %d (%s): %s; %s", g.Previous, g.Source, change, tallyText(g.Tally)))
	v.p.paragraph("  ", fmt.Sprintf("against the best on each case: %.2f%%, with %s", g.Relative, Count(g.NewBests, "new best")))
}

// History lists the runs on a problem.
func (p *Printer) History(id string, runs []record.PastRun) {
	if len(runs) == 0 {
		p.Notef("%s has no runs yet; judge run keeps those that have --scoring maximize or minimize", id)
		return
	}
	columns := []boardColumn{{right: true}, {}, {}, {right: true}, {right: true}, {right: true}, {right: true}, {}}
	p.addRow(columns, "run", "when", "source", "passed", "sum", "mean", "relative", "scored by")
	rules := 0
	for _, r := range runs {
		rules = max(rules, r.Rules)
	}
	for _, r := range runs {
		scorer := cmp.Or(r.Scorer, claimed)
		if rules > 1 {
			scorer = fmt.Sprintf("%d: %s", r.Rules, scorer)
		}
		p.addRow(columns, strconv.Itoa(r.Run), r.Time.Local().Format("Jan _2 15:04"), r.Submission, fmt.Sprintf("%d/%d", r.Passed, r.Cases),
			number(r.Score), fmt.Sprintf("%.1f", r.Mean), fmt.Sprintf("%.2f%%", r.Relative), scorer)
	}
	p.boardWithin(p.width, columns[:1], columns[1:], nil)
	if rules > 1 {
		p.Linef("%s", p.dim("runs are compared only with those that have the same number in the last column"))
	}
}
