package report

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

// row is a contestant with a cell for each problem.
type row struct {
	record.Standing
	Cells  []cell
	Strays []record.Stray
}

// cell is what a contestant has for a problem. With no Graded and no Files, it is missing.
type cell struct {
	*record.Graded
	Task      *record.Task
	Files     []string
	Ambiguous bool
	Others    []record.Try // further tries
}

func rowsOf(g *record.Grading) []row {
	rows, cells := make([]row, len(g.Contestants)), map[[2]string]*cell{}
	strays := map[string][]record.Stray{}
	for _, s := range g.Unmatched {
		strays[s.Contestant] = append(strays[s.Contestant], s)
	}
	for i, c := range g.Contestants {
		rows[i] = row{c, make([]cell, len(g.Problems)), strays[c.Name]}
		for j, t := range g.Problems {
			rows[i].Cells[j].Task = &g.Problems[j]
			cells[[2]string{c.Name, t.ID}] = &rows[i].Cells[j]
		}
	}
	for i, e := range g.Results {
		c := cells[[2]string{e.Contestant, e.Problem}]
		c.Graded, c.Files, c.Others = &g.Results[i], []string{e.Submission}, e.Tries
	}
	for i, m := range slices.Concat(g.Matched, g.Ambiguous) {
		c := cells[[2]string{m.Contestant, m.Problem}]
		c.Files, c.Others, c.Ambiguous = m.Files, m.Tries, i >= len(g.Matched)
	}
	return rows
}

// Word is the cell's verdict, or why it has none.
func (c cell) Word() string {
	switch {
	case c.Graded != nil:
		return string(c.Verdict)
	case c.Ambiguous:
		return "ambiguous"
	}
	return "missing"
}

// Figure is what the verdict leaves unsaid: the points, or the size in golf.
func (c cell) Figure() string {
	switch {
	case c.Graded == nil || c.Verdict == problem.JE:
	case c.Task.Scoring == "golf" && c.Verdict == problem.AC:
		return number(float64(c.Bytes)) + " B"
	case (c.Task.Scoring == "points" || record.Objective(c.Task.Scoring).Optimises()) && len(c.Cases) > 0:
		return number(c.Score)
	}
	return ""
}

// TriesNote says which of several tries counts, and what became of the others. It is "" if there was only one.
func (c cell) TriesNote() string {
	if c.Ambiguous || len(c.Files)+len(c.Others) < 2 {
		return ""
	} else if len(c.Files) > 1 { // a dry run does not know yet
		return "the best of " + strings.Join(c.Files, ", ") + " will count"
	}
	var phrases []string
	for _, t := range c.Others {
		if t.Score == nil {
			phrases = append(phrases, t.Submission+" is not judged")
		} else {
			phrases = append(phrases, fmt.Sprintf("%s got %s with %s points", t.Submission, t.Verdict, number(*t.Score)))
		}
	}
	return c.Files[0] + " counts; " + strings.Join(phrases, "; ")
}

// DraftsNote names the sources in the problem's folder that were left out, if any were.
func (c cell) DraftsNote() string {
	if c.Graded == nil || len(c.SetAside) == 0 {
		return ""
	}
	return c.Submission + " was built without " + strings.Join(c.SetAside, ", ")
}

// Sum is the total, or JE where a mark is not known.
func (r row) Sum() string {
	if r.Unsettled {
		return string(problem.JE)
	}
	return number(r.Total)
}

// Remarks say how a contestant stands with the deadline and the roster.
func (r row) Remarks() (remarks []string) {
	if r.Late {
		remarks = append(remarks, "late")
	}
	if r.Absent {
		remarks = append(remarks, absentText)
	}
	if r.Unlisted {
		remarks = append(remarks, unlistedText)
	}
	return remarks
}

const absentText, unlistedText = "handed in nothing", "not found on the roster"

// Notes are all that whoever enters the marks should know.
func (r row) Notes() []string {
	notes := r.Remarks()
	for _, c := range r.Cells {
		notes = append(notes, c.TriesNote(), c.DraftsNote())
	}
	for _, s := range r.Strays {
		if s.Unreadable {
			notes = append(notes, s.Path+" is not judged")
		}
	}
	return slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}
