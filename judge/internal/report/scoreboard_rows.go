package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

// row is a contestant with a cell for each problem.
type row struct {
	record.Standing
	Cells   []cell
	Strays  []record.Stray
	Decided []record.Decision
}

// cell is what a contestant has for a problem. With no Graded and no Files, it is missing unless it is ambiguous.
type cell struct {
	*record.Graded
	Column    *record.Problem
	Match     record.Match // of a result, as a dry run would give it
	Ambiguous bool
}

func rowsOf(g *record.Grading) []row {
	rows, cells := make([]row, len(g.Contestants)), map[record.Cell]*cell{}
	strays, _ := lists.Group(g.Unmatched, func(s record.Stray) string { return s.Contestant })
	decided, _ := lists.Group(g.Decided, func(d record.Decision) string { return d.Contestant })
	for i, c := range g.Contestants {
		rows[i] = row{c, make([]cell, len(g.Problems)), strays[c.Name], decided[c.Name]}
		for j, t := range g.Problems {
			rows[i].Cells[j].Column = &g.Problems[j]
			cells[record.Cell{Contestant: c.Name, Problem: t.ID}] = &rows[i].Cells[j]
		}
	}
	for i, e := range g.Results {
		c := cells[e.Cell()]
		c.Graded = &g.Results[i]
		c.Match = record.Match{Files: []string{e.Submission}, Tries: e.Tries, PlacedBy: e.PlacedBy, ByHand: e.ByHand}
	}
	for i, m := range slices.Concat(g.Matched, g.Ambiguous) {
		c := cells[m.Cell()]
		c.Match, c.Ambiguous = m, i >= len(g.Matched)
	}
	return rows
}

// Word is the cell's verdict, or why it has none.
func (c cell) Word() string {
	switch {
	case c.Match.ByHand != "":
		return "by hand"
	case c.Graded != nil:
		return string(c.Verdict)
	case c.Ambiguous:
		return record.Ambiguous
	}
	return record.Missing
}

// Why says why the cell is ambiguous. Results that an earlier version saved have only their files.
func (c cell) Why() string {
	return cmp.Or(c.Match.Reason, "any of these could be meant: "+strings.Join(c.Match.Files, ", "))
}

// OwnWhy is Why for the student, who is told nothing of anybody else.
func (c cell) OwnWhy() string {
	if c.Match.NamesOthers {
		return "it is not yet certain which files are yours"
	}
	return c.Why()
}

// Figure is what the verdict leaves unsaid: the points, or the size in golf.
func (c cell) Figure() string {
	switch {
	case c.Graded == nil || c.Verdict == problem.JE:
	case c.ByHand != "":
		return number(c.Score)
	case c.Column.Scoring == problem.Golf && c.Verdict == problem.AC:
		return number(float64(c.Bytes)) + " B"
	case (c.Column.Scoring == problem.Points || c.Column.Scoring.Optimises()) && len(c.Cases) > 0:
		return number(c.Score)
	}
	return ""
}

// TriesNote says which of several tries counts, and what became of the others. It is "" if there was only one.
func (c cell) TriesNote() string {
	files := c.Match.Files
	if c.Ambiguous || c.Match.ByHand != "" || c.Match.Untried || len(files)+len(c.Match.Tries) < 2 {
		return ""
	} else if len(files) > 1 { // a dry run does not know yet
		return strings.Join(files, ", ") + " will all be judged"
	}
	phrases := lists.Map(c.Match.Tries, func(t record.Try) string {
		if t.Score == nil {
			return t.Submission + " is not judged"
		}
		return fmt.Sprintf("%s got %s with %s points", t.Submission, t.Verdict, number(*t.Score))
	})
	return files[0] + " counts; " + strings.Join(phrases, "; ")
}

// PlacedNote says what a run showed of the problem that the source is for, if the name did not say the same.
func (c cell) PlacedNote() string {
	if c.Graded != nil && c.Mislabelled {
		return fmt.Sprintf("%s has the wrong extension, and counts for %s as %s", c.Submission, c.Column.ID, c.Language)
	}
	if c.Graded != nil && c.AlsoPasses != nil {
		return fmt.Sprintf("%s counts for %s by its name, but passes the samples of %s instead",
			c.Submission, c.Column.ID, strings.Join(c.AlsoPasses, " and "))
	}
	if c.Match.PlacedBy == "" || len(c.Match.Files) == 0 {
		return ""
	}
	return fmt.Sprintf("%s counts for %s, as it passes the %s", c.Match.Files[0], c.Column.ID, c.Match.PlacedBy)
}

// DraftsNote names the sources in the problem's folder that were left out, if any were.
func (c cell) DraftsNote() string {
	if c.Graded == nil || len(c.SetAside) == 0 {
		return ""
	}
	return c.Submission + " was built without " + strings.Join(c.SetAside, ", ")
}

// Sum is the total or, where a mark is not known, JE or "not final".
func (r row) Sum() string {
	switch {
	case r.hasJE():
		return string(problem.JE)
	case r.Unsettled:
		return notFinal
	}
	return number(r.Total)
}

const notFinal = "not final"

func (r row) hasJE() bool {
	return slices.ContainsFunc(r.Cells, func(c cell) bool { return c.Graded != nil && c.Verdict == problem.JE })
}

func (r row) isAmbiguous() bool {
	return slices.ContainsFunc(r.Cells, func(c cell) bool { return c.Ambiguous })
}

// Doubts say why marks are ambiguous, each reason once with its problems.
func (r row) Doubts() []string {
	cells, reasons := lists.Group(lists.Filter(r.Cells, func(c cell) bool { return c.Ambiguous }), cell.Why)
	return lists.Map(reasons, func(why string) string {
		ids := lists.Map(cells[why], func(c cell) string { return c.Column.ID })
		return strings.Join(ids, ", ") + ": " + why
	})
}

// decisionText words a decision, which may be about a problem.
func decisionText(d record.Decision) string {
	return strings.TrimPrefix(d.Problem+": "+d.Text, ": ")
}

// Remarks say how a contestant stands with the deadline and the roster.
func (r row) Remarks() (remarks []string) {
	if r.Late {
		remarks = append(remarks, "late")
	}
	if r.Absent && r.isAmbiguous() {
		remarks = append(remarks, absentText+" under this name")
	} else if r.Absent {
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
	notes := slices.Concat(r.Remarks(), r.Doubts())
	if r.Unsettled && !r.hasJE() && !r.isAmbiguous() {
		notes = append(notes, "the best score, which this total depends on, is ambiguous")
	}
	for _, d := range r.Decided {
		notes = append(notes, "decided by hand: "+decisionText(d))
	}
	for _, c := range r.Cells {
		notes = append(notes, c.PlacedNote(), c.TriesNote(), c.DraftsNote())
	}
	for _, s := range r.Strays {
		isReason := func(c cell) bool { return c.Ambiguous && slices.Contains(c.Match.Files, s.Path) }
		if s.Unreadable && !slices.ContainsFunc(r.Cells, isReason) {
			notes = append(notes, s.Path+" is not judged")
		}
	}
	return slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}
