package report

import (
	"fmt"
	"strconv"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Comparison shows how several sources did on an optimisation problem. They come best first.
func (p *Printer) Comparison(ranked []*record.Entry, everyCase bool) {
	if everyCase {
		p.scoresByCase(ranked)
	}
	columns := []boardColumn{{right: true}, {}, {right: true}, {right: true}, {right: true}, {right: true}}
	p.addRow(columns, "rank", "source", "passed", "sum", "mean", "relative")
	for _, e := range ranked {
		c := e.Comparison
		p.addRow(columns, strconv.Itoa(c.Rank), e.Submission, fmt.Sprintf("%d/%d", e.Passed(), len(e.Cases)),
			number(e.Score), number(c.Mean), fmt.Sprintf("%.2f%%", c.Relative))
	}
	p.boardWithin(p.width, columns[:2], columns[2:], nil)
	p.Linef("")
	for _, e := range ranked[1:] {
		p.paragraph("", fmt.Sprintf("%s against %s: %s", e.Submission, e.Comparison.Against, tallyText(e.Comparison.Tally)))
	}
}

func tallyText(t record.Tally) string {
	finding := "the difference could be chance"
	switch {
	case t.Wins+t.Losses == 0:
		finding = "there is no difference"
	case t.Clear && t.Wins > t.Losses:
		finding = "it clearly wins more often"
	case t.Clear:
		finding = "it clearly loses more often"
	}
	return fmt.Sprintf("%d won, %d lost, %d tied; %s (p = %.2g)", t.Wins, t.Losses, t.Ties, finding, t.P)
}

// scoresByCase prints a column for each source that ran.
func (p *Printer) scoresByCase(ranked []*record.Entry) {
	names, sources := boardColumn{cells: []Styled{"case"}}, []boardColumn{}
	for _, c := range ranked[0].Cases {
		names.add(fit(c.Name, p.width/3))
	}
	for _, e := range ranked {
		if len(e.Cases) != len(ranked[0].Cases) {
			continue
		}
		scores := boardColumn{right: true, cells: []Styled{fit(e.Submission, p.width/3)}}
		for _, c := range e.Cases {
			if c.Score == nil {
				scores.add(p.verdict(c.Verdict))
			} else {
				scores.add(Styled(fmt.Sprintf("%s %7.2f%%", number(*c.Score), *c.Relative)))
			}
		}
		sources = append(sources, scores)
	}
	p.boardWithin(p.width, []boardColumn{names}, sources, nil)
}

// scoreParts sums up one source's scores.
func (p *Printer) scoreParts(of *problem.Problem, report *runner.Report) []Styled {
	var sum, scored float64
	zeros := 0
	for _, r := range report.Results {
		if r.Verdict == problem.AC && r.Points != nil {
			sum, scored = sum+*r.Points, scored+1
			if *r.Points == 0 {
				zeros++
			}
		}
	}
	if zeros > 0 && of.Scoring == problem.Minimize {
		p.paragraph("  ", Count(zeros, "case")+" scored 0, which counts as good; a checker that means a wrong output by that must exit with status 1")
	}
	score := "score " + number(report.Points)
	if of.TakesClaims() {
		score += " (" + claimed + ")"
	}
	return []Styled{p.bold(score), Styled("mean " + number(sum/max(1, scored)))}
}
