package record

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/problem"
)

// Try is a program that was handed in beside the one that counts.
type Try struct {
	Submission string          `json:"submission"`
	Verdict    problem.Verdict `json:"verdict,omitempty"` // empty if it was not judged
	Score      *float64        `json:"score,omitempty"`
	Language   string          `json:"language,omitempty"`
	Source     []File          `json:"source,omitempty"`
}

// File is the text of a source.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Lines splits the text as a [Pair] counts its lines.
func (f File) Lines() []string { return strings.Split(strings.TrimSuffix(f.Text, "\n"), "\n") }

// Pair is two submissions that are alike.
type Pair struct {
	Problem     string    `json:"problem"`
	Contestants [2]string `json:"contestants"`
	// Submissions names each one's try that is most like the other's. It need not be the one that counts.
	Submissions [2]string `json:"submissions"`
	Similarity  float64   `json:"similarity"` // from 0 to 1
	// Lines holds each one's lines that match the other's. They count from 1, through all its files.
	Lines [2][]int `json:"lines"`
}

// Change is a mark that differs from that of an earlier grading.
type Change struct {
	Contestant string `json:"contestant"`
	Problem    string `json:"problem"`
	Before     Mark   `json:"before"`
	After      Mark   `json:"after"`
	Why        string `json:"why"`
}

// Mark is what a contestant has for a problem.
type Mark struct {
	Verdict string  `json:"verdict"` // or "missing" or "ambiguous"
	Score   float64 `json:"score"`   // as it counts in the total
}

// IsSettled reports whether the score is final.
func (m Mark) IsSettled() bool { return m.Verdict != Ambiguous && m.Verdict != string(problem.JE) }

// The verdicts of marks that no run gave.
const Missing, Ambiguous = "missing", "ambiguous"

// Cell is a contestant's name and a problem's id.
type Cell struct{ Contestant, Problem string }

// Cell returns its place on the scoreboard.
func (m Match) Cell() Cell { return Cell{m.Contestant, m.Problem} }

// Cell returns its place on the scoreboard.
func (g Graded) Cell() Cell { return Cell{g.Contestant, g.Problem} }

// Marks returns every contestant's mark for every problem.
func (g *Grading) Marks() map[Cell]Mark {
	marks := map[Cell]Mark{}
	for _, m := range g.Missing {
		marks[m.Cell()] = Mark{Verdict: Missing}
	}
	for _, m := range g.Ambiguous {
		marks[m.Cell()] = Mark{Verdict: Ambiguous}
	}
	for _, e := range g.Results {
		marks[e.Cell()] = Mark{string(e.Verdict), Round(e.Counted())}
	}
	return marks
}

// Round keeps the decimals that reports show.
func Round(points float64) float64 { return math.Round(points*1000) / 1000 }

// Decision is one that the coach has made by hand.
type Decision struct {
	Contestant string `json:"contestant,omitempty"`
	Problem    string `json:"problem,omitempty"`
	Text       string `json:"text"`
}

// LacksBest returns the optimisation problems whose best score may be an ambiguous one.
func (g *Grading) LacksBest() map[string]bool {
	lacks := map[string]bool{}
	for _, t := range g.Problems {
		mayBeBest := func(m Match) bool { return m.Problem == t.ID && len(m.Files) > 0 }
		lacks[t.ID] = t.Scoring.Optimises() && slices.ContainsFunc(g.Ambiguous, mayBeBest)
	}
	return lacks
}

func (e *Entry) lastLine() string { return e.Message[strings.LastIndex(e.Message, "\n")+1:] }

// Counted is what the submission adds to its author's total.
func (g Graded) Counted() float64 {
	if g.Relative != nil {
		return *g.Relative
	}
	return g.Score
}

// Troubles lists the files that could not be read or built, for a reason that the coach may be able to mend.
func (g *Grading) Troubles() []Stray {
	troubles := lists.Filter(g.Unmatched, func(s Stray) bool { return s.Unreadable })
	for _, e := range g.Results {
		if e.Verdict == problem.CE && e.Language == "" || e.EncodingAdvice != "" {
			reason := strings.TrimPrefix(e.lastLine(), e.Submission+" ")
			troubles = append(troubles, Stray{Path: e.Submission, Reason: reason})
		}
	}
	return troubles
}

// Advice says why a file matched nothing, and what it may have been meant for.
func (s Stray) Advice() string {
	if s.Nearest == "" {
		return s.Reason
	}
	return fmt.Sprintf("%s; the nearest problem is %s", s.Reason, s.Nearest)
}

// Tries returns those whose text was kept, the one that counts first.
func (g *Grading) Tries() map[Cell][]Try {
	sources := map[Cell][]Try{}
	add := func(cell Cell, tries ...Try) {
		for _, t := range tries {
			if len(t.Source) > 0 {
				sources[cell] = append(sources[cell], t)
			}
		}
	}
	for _, e := range g.Results {
		add(e.Cell(), Try{Submission: e.Submission, Language: e.Language, Source: e.Source})
		add(e.Cell(), e.Tries...)
	}
	for _, m := range g.Ambiguous {
		add(m.Cell(), m.Tries...)
	}
	return sources
}

// WasCompared reports whether like submissions were looked for.
func (g *Grading) WasCompared() bool { return g.Similar != nil }
