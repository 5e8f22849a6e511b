package record

import (
	"fmt"
	"math"
	"slices"
	"strings"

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

// Marks returns every contestant's mark for every problem.
func (g *Grading) Marks() map[Cell]Mark {
	marks := map[Cell]Mark{}
	for _, m := range g.Missing {
		marks[Cell{m.Contestant, m.Problem}] = Mark{Verdict: Missing}
	}
	for _, m := range g.Ambiguous {
		marks[Cell{m.Contestant, m.Problem}] = Mark{Verdict: Ambiguous}
	}
	for _, e := range g.Results {
		marks[Cell{e.Contestant, e.Problem}] = Mark{string(e.Verdict), Round(e.Counted())}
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
	optimised, lacks := map[string]bool{}, map[string]bool{}
	for _, t := range g.Problems {
		optimised[t.ID] = t.Scoring.Optimises()
	}
	for _, m := range g.Ambiguous {
		lacks[m.Problem] = lacks[m.Problem] || optimised[m.Problem] && len(m.Files) > 0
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

// Trouble is a file that could not be read or built, for a reason that the coach may be able to mend.
type Trouble struct{ Path, Reason string }

// Troubles lists those files.
func (g *Grading) Troubles() (troubles []Trouble) {
	for _, s := range g.Unmatched {
		if s.Unreadable {
			troubles = append(troubles, Trouble{s.Path, s.Advice()})
		}
	}
	for _, e := range g.Results {
		if e.Verdict == problem.CE && e.Language == "" || e.EncodingAdvice != "" {
			troubles = append(troubles, Trouble{e.Submission, strings.TrimPrefix(e.lastLine(), e.Submission+" ")})
		}
	}
	return troubles
}

// Strays lists the files that matched nothing, but for those among the [Grading.Troubles].
func (g *Grading) Strays() []Stray {
	return slices.DeleteFunc(slices.Clone(g.Unmatched), func(s Stray) bool { return s.Unreadable })
}

// Advice says why a file matched nothing, and what it may have been meant for.
func (s Stray) Advice() string {
	if s.Nearest == "" {
		return s.Reason
	}
	return fmt.Sprintf("%s; the nearest problem is %s", s.Reason, s.Nearest)
}

// Sources returns the text of every try that was kept, by contestant, problem and path.
func (g *Grading) Sources() map[[3]string][]File {
	sources := map[[3]string][]File{}
	add := func(contestant, problem string, tries []Try) {
		for _, t := range tries {
			if t.Source != nil {
				sources[[3]string{contestant, problem, t.Submission}] = t.Source
			}
		}
	}
	for _, e := range g.Results {
		add(e.Contestant, e.Problem, append([]Try{{Submission: e.Submission, Source: e.Source}}, e.Tries...))
	}
	for _, m := range g.Ambiguous {
		add(m.Contestant, m.Problem, m.Tries)
	}
	return sources
}

// WasCompared reports whether like submissions were looked for.
func (g *Grading) WasCompared() bool { return g.Similar != nil }
