package record

import (
	"cmp"
	"slices"
	"strings"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Grading is the JSON of judge grade. Every other report is made from it alone.
type Grading struct {
	Header
	// Revision is 0 in a sheet from before there were public messages and advice on encodings; see [Grading.Upgrade].
	Revision    int        `json:"revision"`
	Folder      string     `json:"folder"`
	Date        string     `json:"date,omitempty"`    // the day of judging, as 2006-01-02
	Layout      string     `json:"layout,omitempty"`  // empty for the usual one
	Attempt     string     `json:"attempt,omitempty"` // which of several tries counts: best or last
	Shard       string     `json:"shard,omitempty"`   // K/N
	SetHash     string     `json:"set_hash,omitempty"`
	Problems    []Problem  `json:"problems"`
	Contestants []Standing `json:"contestants"` // best first
	Results     []Graded   `json:"results"`
	Matched     []Match    `json:"matched,omitempty"` // a dry run has these in place of results
	Missing     []Match    `json:"missing"`
	Ambiguous   []Match    `json:"ambiguous"`
	Unmatched   []Stray    `json:"unmatched"`
	Decided     []Decision `json:"decided,omitempty"`
	// Similar and Changes are nil unless they were asked for.
	Similar     []Pair   `json:"similar,omitzero"`
	Changes     []Change `json:"changes,omitzero"`
	CasesRun    int      `json:"cases_run"`
	CasesReused int      `json:"cases_reused"`
}

// NewGrading returns a sheet whose lists are empty, and not null, in JSON.
func NewGrading(folder string) *Grading {
	return &Grading{
		Header: Header{Schema: Schema}, Revision: revision, Folder: folder,
		Contestants: []Standing{}, Results: []Graded{}, Missing: []Match{}, Ambiguous: []Match{}, Unmatched: []Stray{},
	}
}

// Problem is a column of the scoreboard.
type Problem struct {
	ID        string          `json:"id"`
	Letter    string          `json:"letter,omitempty"`
	Title     string          `json:"title"`
	Scoring   problem.Scoring `json:"scoring"`
	TimeLimit float64         `json:"time_limit_ms"`
	MaxScore  float64         `json:"max_score,omitempty"` // the most that it adds to a total; 0 if that is not known
	Samples   []string        `json:"samples"`             // every other case is secret
	Error     string          `json:"error,omitempty"`     // why it cannot be judged
	// Disputed names the cases on which a submission got WA, and the reference does too.
	Disputed []string `json:"disputed,omitempty"`
	Hash     string   `json:"hash,omitempty"` // of its rules and cases
	// Templates holds what the judge offers to start from, in each language that was handed in.
	Templates map[string]string `json:"templates,omitempty"`
}

// Heading is the problem's letter, or else its id.
func (t Problem) Heading() string { return cmp.Or(t.Letter, t.ID) }

// Standing is a row of the scoreboard.
type Standing struct {
	Rank  int     `json:"rank"`
	Name  string  `json:"name"`
	Total float64 `json:"total"`
	Bytes int     `json:"bytes"` // of the golf problems solved
	ID    string  `json:"id,omitempty"`
	// RosterRow counts the roster's students from 1. It is 0 for somebody who is not among them.
	RosterRow int `json:"roster_row,omitempty"`
	// Unsettled means that Total is not final, as a mark is JE or ambiguous.
	Unsettled bool `json:"unsettled,omitempty"`
	Late      bool `json:"late,omitempty"`
	Absent    bool `json:"absent,omitempty"`   // on the roster, with nothing in the download
	Unlisted  bool `json:"unlisted,omitempty"` // in the download, and not found on the roster
}

// Match is the files that a contestant has for a problem.
type Match struct {
	Contestant string   `json:"contestant"`
	Problem    string   `json:"problem"`
	Files      []string `json:"files,omitempty"`
	// Tries are the others beside the one that counts or, if it is ambiguous, all that are surely the contestant's.
	Tries []Try `json:"tries,omitempty"`
	// Reason says why it is ambiguous. NamesOthers means that it speaks of other people or of their files.
	Reason      string `json:"reason,omitempty"`
	NamesOthers bool   `json:"names_others,omitempty"`

	// In a dry run, Untried means that the Files name no problem and are yet to be tried on this one.
	// PlacedBy and ByHand are those of [Graded].
	Untried  bool   `json:"untried,omitempty"`
	PlacedBy string `json:"placed_by,omitempty"`
	ByHand   string `json:"by_hand,omitempty"`
}

// Stray is a file that matched nothing.
type Stray struct {
	Path       string `json:"path"`
	Contestant string `json:"contestant,omitempty"`
	Nearest    string `json:"nearest,omitempty"` // a problem's id
	Reason     string `json:"reason"`
	// Unreadable marks a file that may be a submission, but could not be opened or placed.
	Unreadable bool `json:"unreadable,omitempty"`
}

// Graded is a contestant's judged submission.
type Graded struct {
	Entry
	TimeLimit float64 `json:"time_limit_ms,omitempty"` // with the language's factor
	// Relative is what a submission to an optimisation problem adds to the total, in place of its score.
	Relative *float64 `json:"relative,omitempty"`
	Failure  *Failure `json:"failure,omitempty"`
	Tries    []Try    `json:"tries,omitempty"`
	SetAside []string `json:"set_aside,omitempty"` // sources in its folder that were not built
	Source   []File   `json:"source,omitempty"`
	// Alone means that the program saw no file of the problem's, so that what it or its compiler printed holds none of them.
	Alone bool `json:"alone,omitempty"`
	// PlacedBy is "samples" or "small cases" if the source names no problem, and counts for this one as it passes those.
	PlacedBy string `json:"placed_by,omitempty"`
	// AlsoPasses are the missing problems whose samples the source passes, though it fails its own.
	AlsoPasses []string `json:"passes_instead,omitempty"`
	// Mislabelled means that it was judged in another language than its extension's, in which it does not build.
	Mislabelled bool `json:"mislabelled,omitempty"`
	// EncodingAdvice is set if the source may have failed to build only for its encoding.
	EncodingAdvice string `json:"encoding_advice,omitempty"`
	// ByHand is the coach's reason for the score. Nothing was judged then, and the verdict is SKIP.
	ByHand string `json:"by_hand,omitempty"`
}

// Failure holds excerpts of the first case that failed.
type Failure struct {
	Case     string `json:"case"`
	Input    string `json:"input,omitempty"`
	Answer   string `json:"answer,omitempty"`
	Output   string `json:"output,omitempty"`
	Stderr   string `json:"stderr,omitempty"`
	Dialogue string `json:"dialogue,omitempty"`
}

const (
	// An excerpt is shorter than what the cache keeps, so a remembered result reads like a new one.
	keptBytes, keptLines = 1000, 12
	keptMessage          = 4000
)

// GradedOf describes a report on a problem's tests. Of all that
// the program and the compiler printed it keeps only excerpts.
func GradedOf(contestant string, p *problem.Problem, tests []problem.Test, program *runner.Program, report *runner.Report) Graded {
	g := Graded{Entry: EntryOf(p, program, report), TimeLimit: Milliseconds(program.Limits(p.Limits).Time)}
	g.Contestant, g.Message, g.Alone = contestant, compilerExcerpt(g.Message), program.Alone()
	if program.Built != nil {
		g.EncodingAdvice = program.Built.EncodingAdvice
	}
	for i := range g.Cases {
		c := &g.Cases[i]
		c.Message, c.Stderr, c.Dialogue = opening(c.Message, keptBytes, keptLines), "", ""
		c.Public = report.Results[i].Public
	}
	first := slices.IndexFunc(report.Results, runner.Result.Failed)
	if first < 0 {
		return g
	}
	r := report.Results[first]
	g.Failure = &Failure{Case: r.Case, Output: opening(r.Output, keptBytes, keptLines), Stderr: closing(r.Usage.Stderr), Dialogue: closing(r.Dialogue)}
	// An interactor's input is secret even in a sample, and the last result may be of a function's reuse case.
	if first < len(tests) && (!p.Talks() || !tests[first].Sample) {
		g.Failure.Input, g.Failure.Answer = excerptOf(tests[first].Input), excerptOf(tests[first].Answer)
	}
	return g
}

// compilerExcerpt keeps a long message's last line too, which is the judge's advice or the compiler's count.
func compilerExcerpt(message string) string {
	start := opening(message, keptMessage, 40)
	if last := strings.LastIndex(message, "\n"); last >= len(start) {
		return start + opening(message[last:], keptBytes, 2)
	}
	return start
}

func excerptOf(data problem.Data) string {
	if data == nil {
		return ""
	}
	head, _ := data.Head(keptBytes + 1) // what could be read is shown
	return opening(string(head), keptBytes, keptLines)
}

// opening returns a copy of the start of a text, which JSON can carry unchanged.
func opening(text string, size, lines int) string {
	kept := strings.SplitAfter(text[:min(len(text), size)], "\n")
	start := strings.Join(kept[:min(len(kept), lines)], "")
	if len(start) < len(text) {
		start += "…"
	}
	return strings.Clone(strings.ToValidUTF8(start, "\ufffd"))
}

// closing is opening for the end of a text.
func closing(text string) string {
	kept := strings.SplitAfter(text[max(0, len(text)-keptBytes):], "\n")
	end := strings.Join(kept[max(0, len(kept)-keptLines):], "")
	if len(end) < len(text) {
		end = "…" + end
	}
	return strings.Clone(strings.ToValidUTF8(end, "\ufffd"))
}

// Fault is one cause of JE.
type Fault struct {
	Problem, Message string
	Submissions      []string
}

// Faults lists what kept the judge from giving verdicts.
func (g *Grading) Faults() (faults []Fault) {
	add := func(id, message string, submissions ...string) {
		i := slices.IndexFunc(faults, func(f Fault) bool { return f.Problem == id && f.Message == message })
		if i < 0 {
			i, faults = len(faults), append(faults, Fault{Problem: id, Message: message})
		}
		faults[i].Submissions = append(faults[i].Submissions, submissions...)
	}
	for _, t := range g.Problems {
		if t.Error != "" {
			add(t.ID, t.Error)
		}
	}
	for _, e := range g.Results {
		if i := slices.IndexFunc(e.Cases, func(c CaseEntry) bool { return c.Verdict == problem.JE }); i >= 0 {
			add(e.Problem, cmp.Or(e.Message, "case "+e.Cases[i].Name+": "+e.Cases[i].Message), e.Submission)
		} else if e.Verdict == problem.JE {
			add(e.Problem, e.Message, e.Submission)
		}
	}
	return faults
}

// HasGolf reports whether bytes can break a tie.
func (g *Grading) HasGolf() bool {
	return slices.ContainsFunc(g.Problems, func(t Problem) bool { return t.Scoring == problem.Golf })
}

// SandboxLacks says what the level in use allows that namespaces would not.
func (g *Grading) SandboxLacks() string {
	return map[string]string{
		"landlock": "programs cannot read your files, write outside their folder or use the network, " +
			"but they can tell whether a file exists and list other processes",
		"none": "only the limits hold: programs can read the answers and each other, change your files and use the network",
	}[g.Sandbox]
}

// HasOptimisation reports whether some problem adds a relative score to the totals.
func (g *Grading) HasOptimisation() bool {
	return slices.ContainsFunc(g.Problems, func(t Problem) bool { return t.Scoring.Optimises() })
}
