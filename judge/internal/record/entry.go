// Package record holds the results of judging and grading as they are saved. Its fields are those of the JSON, and so are kept for good.
package record

import (
	"fmt"
	"math"
	"slices"
	"time"
	"unicode/utf8"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Schema is the version of every JSON document. Fields are only ever added to it.
const Schema = 1

// Header starts every JSON document; commands embed it beside their own fields.
type Header struct {
	Schema  int    `json:"schema"`
	Sandbox string `json:"sandbox,omitempty"`
}

// HeaderOf returns the header for results from r.
func HeaderOf(r *runner.Runner) Header { return Header{Schema, r.Sandbox()} }

// Entry is one judged submission.
type Entry struct {
	Problem    string          `json:"problem"`
	Contestant string          `json:"contestant,omitempty"`
	Submission string          `json:"submission"`
	Language   string          `json:"language"`
	Function   bool            `json:"function"`
	Verdict    problem.Verdict `json:"verdict"`
	Score      float64         `json:"score"`
	MaxScore   float64         `json:"max_score"` // 0 if unbounded
	// Incomplete, if set, says what the problem lacks. The verdict is then only that of the cases listed.
	Incomplete string `json:"incomplete,omitempty"`
	// Comparison is set where several sources ran on an optimisation problem.
	Comparison *Comparison `json:"comparison,omitempty"`
	// Progress is set where run has earlier scores to compare with.
	Progress *Progress `json:"history,omitempty"`
	// Claimed means that the scores are only what the submission said.
	Claimed    bool   `json:"claimed,omitempty"`
	Bytes      int    `json:"bytes"`
	Characters int    `json:"characters"`
	Message    string `json:"message"`
	// Warnings are the compiler's, of likely bugs. Only run gives them, and only for a failure.
	Warnings []string     `json:"warnings,omitempty"`
	Groups   []GroupEntry `json:"groups,omitempty"`
	Cases    []CaseEntry  `json:"cases"`
}

// GroupEntry is one group's part of a score.
type GroupEntry struct {
	Name     string          `json:"name"`
	Verdict  problem.Verdict `json:"verdict"`
	Score    float64         `json:"score"`
	MaxScore float64         `json:"max_score"`
}

// CaseEntry is one judged case.
type CaseEntry struct {
	Name      string          `json:"name"`
	Verdict   problem.Verdict `json:"verdict"`
	CPU       float64         `json:"cpu_ms"`
	Wall      float64         `json:"wall_ms"`
	MemoryKiB int64           `json:"memory_kib"`
	Message   string          `json:"message"`
	// Public, in the results of grade, is what a contestant may see of the message of a secret case.
	Public   string   `json:"public_message,omitempty"`
	Rerun    bool     `json:"rerun,omitempty"`
	Stderr   string   `json:"stderr,omitempty"`
	Dialogue string   `json:"dialogue,omitempty"`
	Score    *float64 `json:"score,omitempty"`    // in an optimisation problem, if the case is AC
	Relative *float64 `json:"relative,omitempty"` // to the best source on this case, where there are several
	// Previous and Best are the scores of earlier runs on this case.
	Previous *float64 `json:"previous_score,omitempty"`
	Best     *float64 `json:"best_score,omitempty"`
}

// EntryOf describes a report.
func EntryOf(p *problem.Problem, program *runner.Program, report *runner.Report) Entry {
	e := Entry{
		Problem: p.ID, Submission: program.Name, Language: program.Language.ID, Function: program.Function,
		Verdict: report.Verdict, Score: finite(report.Points), MaxScore: finite(report.Max),
		Bytes: len(program.Text), Characters: utf8.RuneCount(program.Text),
		Claimed: p.TakesClaims(), Message: report.Message, Cases: make([]CaseEntry, len(report.Results)),
	}
	for _, g := range report.Groups {
		e.Groups = append(e.Groups, GroupEntry{g.Name, g.Verdict, finite(g.Points), finite(g.Max)})
	}
	for i, r := range report.Results {
		e.Cases[i] = CaseEntry{
			Name: r.Case, Verdict: r.Verdict, Message: r.Message, Rerun: r.Rerun, Stderr: r.Usage.Stderr, Dialogue: r.Dialogue,
			CPU: Milliseconds(r.Usage.CPU), Wall: Milliseconds(r.Usage.Wall), MemoryKiB: r.Usage.Memory >> 10,
		}
		if p.Scoring.Optimises() && r.Verdict == problem.AC {
			e.Cases[i].Score = r.Points
		}
	}
	return e
}

// NoteGap says what the problem lacks, if anything. Samples alone earn no score.
func (e *Entry) NoteGap(gap *problem.Gap) {
	if gap == nil {
		return
	}
	e.Incomplete = gap.Error()
	if gap.Level == problem.OnlySamples {
		e.Score, e.Groups = 0, nil
	}
}

// NoteWrong adds the cases that got WA to a set of names.
func (e Entry) NoteWrong(names map[string]bool) {
	for _, c := range e.Cases {
		if c.Verdict == problem.WA {
			names[c.Name] = true
		}
	}
}

func finite(x float64) float64 {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return 0
	}
	return x
}

// Milliseconds is how JSON gives a time.
func Milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// Withhold makes the verdict JE if it, or the score, depends on a disputed case: one whose stored answer
// the reference fails. Passing such a case proves as little as failing it. It reports whether it did.
func (e *Entry) Withhold(disputed []string, scoring problem.Scoring) bool {
	var doubtful []int
	failsAnyway := false
	for i, c := range e.Cases {
		switch compared := c.Verdict == problem.AC || c.Verdict == problem.WA; {
		case compared && slices.Contains(disputed, c.Name):
			doubtful = append(doubtful, i)
		case c.Verdict != problem.AC && c.Verdict != problem.SKIP:
			failsAnyway = true
		}
	}
	if doubtful == nil || failsAnyway && scoring != problem.Points {
		return false
	}
	for _, i := range doubtful {
		c := &e.Cases[i]
		c.Verdict, c.Message, c.Public = problem.JE, "the reference disagrees with the stored answer", ""
	}
	e.Verdict, e.Score, e.Groups = problem.JE, 0, nil
	e.Message = fmt.Sprintf("the reference fails %s, so it or the stored answer is wrong; mend one of them", e.Cases[doubtful[0]].Name)
	return true
}
