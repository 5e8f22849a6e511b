// Package verify checks a problem itself: its cases, its programs, and the
// verdicts that its author expects.
package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Level is how much a finding matters.
type Level string

// The levels. Only Error fails a problem, but what is Skipped has not passed.
const (
	Passed  Level = "ok"
	Skipped Level = "skipped"
	Warning Level = "warning"
	Error   Level = "error"
)

// Finding is the result of one check.
type Finding struct {
	Level   Level  `json:"level"`
	Check   string `json:"check"`
	Message string `json:"message"`
	// Uncaught is the wrong submission that no case catches, if that is the finding.
	// The caller ends its message with a command that may find such a case.
	Uncaught *problem.Submission `json:"-"`
	// Like, if set, is the same in findings that say one thing of different Subjects.
	Like    string `json:"-"`
	Subject string `json:"-"`
}

// Row is one of the author's submissions, judged.
type Row struct {
	problem.Submission
	Level   Level
	Program *runner.Program // nil, like Report, if it could not be built here
	Report  *runner.Report
	// Findings are those of the result that it gave rise to.
	Findings []Finding

	isReference bool // and it is in none of the folders
}

// Result returns that of the problem's i-th case, unless the submission did not run.
func (row Row) Result(i int) (result runner.Result, ok bool) {
	if row.Report == nil || i >= len(row.Report.Results) {
		return result, false
	}
	return row.Report.Results[i], true
}

// Limits returns those of the submission on a case, with its language's factor.
func (row Row) Limits(p *problem.Problem, c problem.Case) problem.Limits {
	return row.Program.Limits(p.LimitsOf(c))
}

// Result is all that was found about one problem.
type Result struct {
	Rows     []Row
	Findings []Finding
	// Spare names the cases that catch nothing which the others do not.
	Spare []string
	// Lax names the groups that the validators were not seen to tell from each other.
	Lax    []string
	Strict bool // a warning fails the problem
}

// Failing reports whether a finding at a level fails the problem.
func (r *Result) Failing(level Level) bool { return level == Error || level == Warning && r.Strict }

// Fails reports whether any finding does.
func (r *Result) Fails() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return r.Failing(f.Level) })
}

// Count returns the number of findings at a level.
func (r *Result) Count(level Level) int {
	return len(lists.Filter(r.Findings, func(f Finding) bool { return f.Level == level }))
}

// Judged returns the rows that have a report.
func (r *Result) Judged() []Row {
	return lists.Filter(r.Rows, func(row Row) bool { return row.Report != nil })
}

// Reused counts the results that were remembered, and all that are not SKIP.
func (r *Result) Reused() (reused, of int) {
	for _, row := range r.Judged() {
		for _, result := range row.Report.Results {
			if result.Verdict != problem.SKIP {
				of++
			}
			if result.Remembered {
				reused++
			}
		}
	}
	return reused, of
}

// Options change how a problem is verified.
type Options struct {
	// EveryCase judges even the cases that no expectation depends on.
	EveryCase bool
	// Strict makes a warning fail the problem.
	Strict bool
	// OnProgress is called from any goroutine.
	OnProgress func(stage string, done, of int)
}

type verifier struct {
	Result
	task    *runner.Task
	options Options
	p       *problem.Problem
	found   map[Finding]bool
	inputs  []input          // the cases' come first
	reached [][]runner.Bound // by case
	unmade  map[string]bool  // the names of the cases that could not be made, whose faults are told once
}

// BuildAhead starts to build every program of a problem's, and returns a function that waits for them.
// Their number tells the runner whether to precompile a header.
func BuildAhead(ctx context.Context, task *runner.Task) (wait func()) {
	var builds sync.WaitGroup
	builds.Go(func() { task.BuildAhead(ctx) })
	for _, s := range task.Problem.Submissions {
		builds.Go(func() { _, _ = task.Build(ctx, s.Source, runner.BuildOptions{}) }) // judging it reports the error
	}
	return builds.Wait
}

// Problem verifies a task that has its time limit. Only cancellation is an error, and the result then holds the checks that had ended.
func Problem(ctx context.Context, task *runner.Task, options Options) (*Result, error) {
	p := task.Problem
	v := &verifier{task: task, Result: Result{Strict: options.Strict}, p: p, options: options, found: map[Finding]bool{}}
	v.unmade = map[string]bool{}
	for _, warning := range p.Warnings {
		v.record(Finding{Level: Warning, Check: "package", Message: warning.Message, Like: warning.Topic})
	}
	for _, gap := range p.AllGaps() {
		level := Error
		if gap.Keys != nil && gap.Level == problem.NoMarks { // its format has no place for that
			level = Skipped
		}
		v.add(level, "package", "%v", &gap)
	}
	for _, part := range p.Skipped {
		v.add(Skipped, "package", "%s", part)
	}
	if len(p.Cases) == 0 {
		v.add(Error, "cases", "there are no cases; add one with judge add %s", p.ID)
		return &v.Result, nil
	}
	inputs := v.readInputs(ctx)
	v.inputs = inputs
	for _, in := range inputs {
		if errors.Is(in.err, runner.ErrNotInstalled) { // every later check would only repeat it
			v.add(Error, "inputs", "%v", in.err)
			return &v.Result, nil
		}
	}
	for _, check := range []func(){
		func() { v.checkInputs(ctx, inputs) },
		func() { v.checkGroups(ctx, inputs) },
		func() { v.checkAnswersDiffer(inputs) },
		func() { v.checkBounds(ctx, inputs) },
		func() { v.checkHashes(inputs) },
		func() { v.checkJudges(ctx) },
		func() { v.judgeSubmissions(ctx) },
		v.findSpare,
		func() { v.checkGenerator(ctx, inputs) },
	} {
		before := len(v.Findings)
		if ctx.Err() == nil {
			check()
		}
		if ctx.Err() != nil {
			v.Findings = v.Findings[:before] // an interrupted check finds only its own interruption
		}
	}
	return &v.Result, ctx.Err()
}

func (v *verifier) add(level Level, check, format string, args ...any) {
	v.record(Finding{Level: level, Check: check, Message: fmt.Sprintf(format, args...)})
}

// record keeps a finding, unless it has been made already.
func (v *verifier) record(f Finding) {
	if !v.found[f] {
		v.found[f] = true
		v.Findings = append(v.Findings, f)
	}
}

// errorIfNative is the level of a fault that other formats allow.
func (v *verifier) errorIfNative() Level {
	if v.p.Format == problem.Native {
		return Error
	}
	return Warning
}

// each calls f for 0 to n-1, side by side, until it is cancelled.
func (v *verifier) each(ctx context.Context, stage string, n int, f func(i int)) {
	_ = v.task.Runner.Each(ctx, n, func(i int) error { // Problem reports cancellation
		v.options.OnProgress(stage, i, n)
		f(i)
		return nil
	})
}

// faults gathers messages about cases, so that one cause is told once.
type faults struct {
	messages []string
	cases    map[string][]string
	like     string // set if the messages differ only in their particulars
}

func (f *faults) add(name, message string) {
	if f.cases == nil {
		f.cases = map[string][]string{}
	}
	if f.cases[message] == nil {
		f.messages = append(f.messages, message)
	}
	if names := f.cases[message]; len(names) == 0 || names[len(names)-1] != name {
		f.cases[message] = append(names, name)
	}
}

// report adds the faults as findings, or else the words for having none.
func (v *verifier) report(f faults, level Level, check, otherwise string) {
	const mostErrors = 10 // warnings are folded when they are shown
	for i, message := range f.messages {
		if i == mostErrors && level == Error {
			v.add(level, check, "and %d more like these", len(f.messages)-i)
			break
		}
		names := Some(f.cases[message])
		v.record(Finding{Level: level, Check: check, Message: names + ": " + message, Like: f.like, Subject: names})
	}
	if len(f.messages) == 0 && otherwise != "" {
		v.add(Passed, check, "%s", otherwise)
	}
}

// Some lists the first few names, and counts the rest.
func Some(names []string) string {
	const shown = 3
	if len(names) > shown {
		return fmt.Sprintf("%s, %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names, ", ")
}
