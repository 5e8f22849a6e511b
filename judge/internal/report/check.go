package report

import (
	"fmt"
	"strings"
	"time"

	"example.com/cpjudge/judge/internal/check"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

const stageWidth = 8

// Check shows the stages of a check, and then its failure as a stress test would.
type Check struct {
	Stress
	IsGiven bool // the one input is the user's
}

// Begin prints the heading of a check of some length.
func (v *Check) Begin(limit time.Duration) {
	v.heading(v.Problem, v.Program)
	if !v.IsGiven {
		v.described(v.Problem, v.Assumed)
	}
	v.Progressf("")
	v.Expect(limit)
}

// Progress shows how far a stage has come.
func (v *Check) Progress(stage *check.Stage, now search.Progress) {
	if now.Best != nil || now.Waiting != "" {
		v.Stress.Progress(now)
	} else {
		v.Countf("       %s %s…", column(stage.Name, stageWidth), Count(now.Rounds, "input"))
	}
}

// Stage prints what one has tried.
func (v *Check) Stage(stage *check.Stage) {
	mark := v.tint(problem.AC, "ok") + "  "
	tried := Count(len(stage.Inputs), "input")
	switch stage.Name {
	case check.Samples:
		tried = Count(stage.Runs, "case")
	case check.Debug:
		tried += " with run-time checks"
	case check.Largest:
		tried += " of up to " + byteCount(stage.Bytes)
	case check.Checked:
		tried += " of up to " + byteCount(stage.Bytes) + " with run-time checks"
	case check.Answers:
		tried += " of up to " + byteCount(stage.Bytes) + ", against " + v.Problem.Reference.Name
	}
	switch {
	case stage.Shrunk != nil:
		mark = v.verdictColumn(stage.Shrunk.Result.Verdict)
	case stage.Fault != nil, stage.Undecided > 0, len(stage.Inputs) == 0:
		mark = v.verdictColumn(problem.SKIP)
	case stage.Name == check.Largest:
		tried += "; the slowest took " + Duration(stage.Time)
	}
	if stage.Undecided > 0 && stage.Shrunk == nil {
		tried += fmt.Sprintf("; %d could not be judged", stage.Undecided)
	}
	v.Linef("  %s %s %s", mark, column(stage.Name, stageWidth), tried)
}

// End prints the failure, or else what was tried. A fault is left to Fault.
func (v *Check) End(report *check.Report) {
	v.notes(report.Notes)
	if v.Program.Failure != "" {
		v.Stress.End(report.Last.Report)
		return
	} else if last := report.Last; last != nil && last.Shrunk != nil {
		v.endInFailure(report, last.Shrunk)
		return
	} else if last != nil && !last.Inconclusive {
		return
	}
	limits := v.Program.Limits(v.Problem.Limits)
	compared := v.bold("answers were not compared")
	if v.Problem.JudgesAlone() {
		compared = "the jury judged every output"
	} else if report.Compared > 0 && !v.Uncompared && (report.Last == nil || report.Last.Name != check.Answers) {
		compared = Styled(fmt.Sprintf("answers compared on %d", report.Compared))
	}
	v.parts([]Styled{
		v.bold("no failure") + Styled(" on "+Count(report.Different, "different input")), compared,
		Styled(Duration(report.Elapsed)), Styled(fmt.Sprint("seed ", v.Seed)),
	})
	v.Linef("at worst %s and %s, of %s",
		Duration(report.Time), Size(report.Memory), limitsText(limits.Time, limits.Memory))
}

func (v *Check) endInFailure(report *check.Report, f *search.Failure) {
	v.Linef("")
	where := " on a new input"
	if f.Input == nil { // a function's further case
		v.paragraph(indent, f.Result.Message)
	} else {
		v.failure(f)
	}
	if report.Last.Name == check.Samples {
		where = " on " + f.Name
	} else if v.IsGiven {
		where = " on the given input"
	} else {
		v.unread(v.Problem)
	}
	if report.NeedsDebug {
		v.paragraph("  ", "the real build does not crash on this input, but goes on and may print a wrong answer")
	}
	for _, advice := range v.Program.Advice(f.Result.Verdict, f.Result.Usage) {
		v.paragraph("  ", advice)
	}
	parts := []Styled{v.verdict(f.Result.Verdict) + Styled(Escape(where)), Styled(Duration(report.Elapsed))}
	if len(f.Generate) > 2 {
		parts = append(parts, Styled(Escape("shape "+strings.Join(f.Generate[2:], " "))))
	}
	v.parts(append(parts, v.outcomeOfShrinking(report.Last.Report)...))
	v.Linef("again: %s", Styled(v.Again))
}

type checkStage struct {
	Name      string  `json:"name"`
	Runs      int     `json:"runs"`
	Different int     `json:"different_inputs"`
	Bytes     int64   `json:"largest_bytes"`
	Time      float64 `json:"cpu_ms"`
}

// Document returns the report for [JSON].
func (v *Check) Document(r *runner.Runner, report *check.Report) any {
	limits := v.Program.Limits(v.Problem.Limits)
	document := struct {
		record.Header
		Problem     string         `json:"problem"`
		Submission  string         `json:"submission"`
		Seed        uint64         `json:"seed"`
		Runs        int            `json:"runs"`
		Different   int            `json:"different_inputs"`
		Compared    int            `json:"compared"`
		Time        float64        `json:"cpu_ms"`
		TimeLimit   float64        `json:"time_limit_ms"`
		Memory      int64          `json:"memory_kib"`
		MemoryLimit int64          `json:"memory_limit_kib"`
		Stages      []checkStage   `json:"stages"`
		Failure     *stressFailure `json:"failure"`
		Fault       *stressFault   `json:"fault,omitempty"`
		Unread      []string       `json:"unread"`
		Assumed     []string       `json:"assumed,omitempty"`
		Notes       []string       `json:"notes,omitempty"`
	}{
		Header: record.HeaderOf(r), Problem: v.Problem.ID, Submission: v.Program.Name, Seed: v.Seed,
		Runs: report.Runs, Different: report.Different, Compared: report.Compared,
		Time: record.Milliseconds(report.Time), TimeLimit: record.Milliseconds(limits.Time),
		Memory: report.Memory >> 10, MemoryLimit: limits.Memory >> 10,
		Stages: []checkStage{}, Unread: []string{}, Assumed: v.Assumed, Notes: report.Notes,
	}
	if v.Uncompared {
		document.Compared = 0
	}
	for _, s := range report.Stages {
		document.Stages = append(document.Stages,
			checkStage{s.Name, s.Runs, len(s.Inputs), s.Bytes, record.Milliseconds(s.Time)})
	}
	if inferred := v.Problem.Inferred; inferred != nil {
		document.Unread = append(document.Unread, inferred.Unread...)
	}
	if last := report.Last; last != nil {
		document.Failure, document.Fault = v.endOf(last.Report)
		if f := document.Failure; f != nil {
			f.Stage, f.Again = last.Name, v.Again
		}
	}
	return document
}
