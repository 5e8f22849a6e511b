package report

import (
	"fmt"
	"strings"

	"example.com/cpjudge/judge/internal/author"
	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

// Placed says which groups a new case has joined, as words to follow its name. It is "" in a problem that has none.
func Placed(of *problem.Problem, c casefile.Case) string {
	switch groups := c.Groups(); {
	case len(of.Groups) == 0:
		return ""
	case len(groups) == 0:
		return ", in no group"
	case len(groups) == 1:
		return ", in group " + groups[0]
	default:
		return ", in groups " + strings.Join(groups, ", ")
	}
}

// Added confirms new cases.
func (p *Printer) Added(to *problem.Problem, cases []casefile.Case) {
	unjudged := 0
	for _, c := range cases {
		name := c.Name
		if c.Count > 1 {
			name = problem.SeriesName(c.Name, 1) + " … " + problem.SeriesName(c.Name, c.Count)
		} else if c.Count == 1 {
			name = problem.SeriesName(c.Name, 1)
		}
		p.Linef("added %s to %s%s", p.bold(name), to.ID, Placed(to, c))
		if c.Generate != nil {
			p.block("input", []string{generation(problem.Case{GeneratorName: c.Generator, Generate: c.Generate})})
		} else if c.Answer == nil && to.NeedsAnswers() && !to.MakesAnswers() {
			unjudged++
		}
	}
	switch answer := cases[0].Answer; {
	case len(cases) > 1 && unjudged > 0:
		p.Linef("%s without an answer will be run but not judged; --reference gives them one", Count(unjudged, "case"))
	case len(cases) > 1:
	case unjudged > 0:
		p.Linef("it has no answer, so it will be run but not judged; --answer or --reference gives one")
	case answerNotation(to, answer) != "":
		p.block("returns", []string{answerNotation(to, answer)})
	case answer != nil:
		p.block("answer", start(answer, 3))
	}
}

// AddedDocument returns the JSON document for new cases.
func AddedDocument(header record.Header, to *problem.Problem, tables []casefile.Case) any {
	var cases []CaseSummary
	for _, t := range tables {
		c := CaseSummary{Name: t.Name, Sample: t.Sample, Group: t.Group, AlsoIn: t.AlsoIn, Generate: t.Generate, Generator: t.Generator}
		if t.Count == 0 {
			cases = append(cases, c)
		}
		for i := 1; i <= t.Count; i++ {
			c.Name, c.Generate = problem.SeriesName(t.Name, i), problem.SeriesArgs(t.Generate, i)
			cases = append(cases, c)
		}
	}
	return struct {
		Shown
		Cases []CaseSummary `json:"cases"`
	}{Shown{Header: header, Problem: to.ID, Case: cases[0].Name}, cases}
}

// Removed confirms that cases are gone.
func (p *Printer) Removed(from *problem.Problem, names []string) {
	for _, name := range names {
		p.Linef("removed %s from %s", p.bold(name), from.ID)
	}
}

// RemovedDocument returns the JSON document for that.
func RemovedDocument(from *problem.Problem, names []string) any {
	return struct {
		record.Header
		Problem string   `json:"problem"`
		Removed []string `json:"removed"`
	}{record.Header{Schema: record.Schema}, from.ID, names}
}

// Refreshed shows where each answer first differs from the reference's. stored is how many were compared.
func (p *Printer) Refreshed(of *problem.Problem, stored int, changes []author.Change) {
	kept := 0
	for _, c := range changes {
		labels, outcome := [2]string{"was", "now"}, "changed"
		if c.Kept {
			labels, outcome = [2]string{"stored", "new"}, "is a sample, so it stays, though the reference differs"
			kept++
		}
		p.Linef("%s %s at line %d", p.bold(c.Case), outcome, c.Line)
		p.block(labels[0], []string{differingLine(c.Old, c.New)})
		p.block(labels[1], []string{differingLine(c.New, c.Old)})
	}
	summary := fmt.Sprintf("%s: changed %d of %s", of.ID, len(changes)-kept, Count(stored, "stored answer"))
	if kept > 0 {
		summary += "; --force changes " + Count(kept, "sample") + " too"
	}
	p.Linef("%s", summary)
}

// differingLine puts a line in quotes if only its spacing tells it from the other.
func differingLine(line, other string) string {
	switch {
	case line == "":
		return "(the end)"
	case strings.TrimSpace(line) == "", strings.TrimSpace(line) == strings.TrimSpace(other):
		return fmt.Sprintf("%q", line)
	}
	return strings.TrimSuffix(line, "\n")
}

// RefreshedDocument returns the JSON document for that.
func RefreshedDocument(header record.Header, of *problem.Problem, stored int, changes []author.Change) any {
	return struct {
		record.Header
		Problem string          `json:"problem"`
		Stored  int             `json:"stored"`
		Changes []author.Change `json:"changes"`
	}{header, of.ID, stored, append([]author.Change{}, changes...)}
}
