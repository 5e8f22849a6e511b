package report

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/cpjudge/runner/problem"
)

// Fault is one cause of JE.
type Fault struct {
	Problem, Message string
	Submissions      []string
}

// Faults lists what kept the judge from giving verdicts.
func (g *Grading) Faults() (faults []Fault) {
	index := map[[2]string]int{}
	fault := func(id, message string) *Fault {
		i, ok := index[[2]string{id, message}]
		if !ok {
			i, faults = len(faults), append(faults, Fault{Problem: id, Message: message})
			index[[2]string{id, message}] = i
		}
		return &faults[i]
	}
	for _, t := range g.Problems {
		if t.Error != "" {
			fault(t.ID, t.Error)
		}
	}
	for _, e := range g.Results {
		message, found := e.Message, e.Verdict == problem.JE
		if i := slices.IndexFunc(e.Cases, func(c CaseEntry) bool { return c.Verdict == problem.JE }); i >= 0 {
			message, found = cmp.Or(message, "case "+e.Cases[i].Name+": "+e.Cases[i].Message), true
		}
		if found {
			f := fault(e.Problem, message)
			f.Submissions = append(f.Submissions, e.Submission)
		}
	}
	return faults
}

// row is a contestant with a cell for each problem.
type row struct {
	Standing
	Cells []cell
}

// cell is what a contestant has for a problem. With no Graded and no Files, it is missing.
type cell struct {
	*Graded
	Task      *Task
	Files     []string
	Ambiguous bool
}

func (g *Grading) rows() []row {
	rows, cells := make([]row, len(g.Contestants)), map[[2]string]*cell{}
	for i, c := range g.Contestants {
		rows[i] = row{c, make([]cell, len(g.Problems))}
		for j, t := range g.Problems {
			rows[i].Cells[j].Task = &g.Problems[j]
			cells[[2]string{c.Name, t.ID}] = &rows[i].Cells[j]
		}
	}
	for i, e := range g.Results {
		cells[[2]string{e.Contestant, e.Problem}].Graded = &g.Results[i]
	}
	for i, m := range slices.Concat(g.Matched, g.Ambiguous) {
		c := cells[[2]string{m.Contestant, m.Problem}]
		c.Files, c.Ambiguous = m.Files, i >= len(g.Matched)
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
	case c.Graded == nil:
	case c.Task.Scoring == "golf" && c.Verdict == problem.AC:
		return number(float64(c.Bytes)) + " B"
	case c.Task.Scoring == "points" && len(c.Cases) > 0:
		return number(c.Score)
	}
	return ""
}

// HasGolf reports whether bytes can break a tie.
func (g *Grading) HasGolf() bool {
	return slices.ContainsFunc(g.Problems, func(t Task) bool { return t.Scoring == "golf" })
}

// SandboxLacks says what the level in use allows that namespaces would not.
func (g *Grading) SandboxLacks() string {
	return map[string]string{
		"landlock": "programs cannot read your files, write outside their folder or use the network, " +
			"but they can tell whether a file exists and list other processes",
		"none": "only the limits hold: programs can read the answers and each other, change your files and use the network",
	}[g.Sandbox]
}

// Advice says what to do about the file.
func (s Stray) Advice() string {
	if s.Nearest != "" {
		return fmt.Sprintf("the nearest problem is %[1]s; if so, make it NAME/%[1]s.EXT", s.Nearest)
	}
	return s.Reason
}
