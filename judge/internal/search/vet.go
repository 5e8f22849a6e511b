package search

import (
	"context"
	"sync"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// vetting holds the debug build of the reference.
type vetting struct {
	sync.Mutex
	isDone  bool
	program *runner.Program // nil if it can show nothing
}

// breaksReference reports whether the reference's answer is worthless, as its debug build fails on the input.
// A brute force that overflows or leaves its arrays often goes on, and prints something.
func (t *tester) breaksReference(ctx context.Context, c *Candidate) bool {
	if t.problem.Reference == nil || t.problem.Talks() {
		return false
	}
	task := t.Task.For(t.problem.Unanswered())
	crashes := func(program *runner.Program, text string) bool {
		f, _ := Subject{Program: program}.FirstFailure(ctx, task, runner.JudgeOptions{}, t.Given(text))
		return f != nil && f.Result.Usage.ShowsBug()
	}
	v := &t.vetting
	v.Lock()
	if !v.isDone {
		v.program = DebugBuild(ctx, task, *t.problem.Reference, runner.BuildOptions{})
		// One that the sanitizers stop even on a sample gives right answers in spite of that.
		if samples := t.problem.SmallInputs(); v.program != nil && samples != nil && crashes(v.program, samples[0]) {
			v.program = nil
		}
		v.isDone = ctx.Err() == nil
	}
	program := v.program
	v.Unlock()
	return program != nil && crashes(program, c.Text())
}

// Excuse says why the statement may forbid an input on which another search found a failure with no answer to go by.
// It returns "" if nothing speaks for that.
func (s *Search) Excuse(ctx context.Context, f *Failure) string {
	inferred := s.problem.Inferred
	if !s.isInferred() {
		return ""
	}
	c := s.Given(f.Text())
	c.Size = f.Size
	isSolved := s.problem.Reference != nil && s.Solve(ctx, c)
	switch {
	case inferred.MaxAnswer > 0 && f.Result.Usage.OverflowedNumber() && (!isSolved || s.breaksReference(ctx, c)):
		return "a number overflowed, but the statement promises inputs whose answers fit, and this may be none"
	case c.Fault != nil && (!c.isBig() || !inferred.IsSure()):
		return c.Fault.Err.Error()
	case c.IsTooHard && c.Size <= bigSize && !inferred.IsSure() && f.Result.Verdict == problem.TLE:
		return "the reference does not end either"
	}
	return ""
}

// DebugBuild returns nil if the source's language has none, or if it cannot be made on this machine.
func DebugBuild(
	ctx context.Context, task *runner.Task, src problem.Source, options runner.BuildOptions,
) *runner.Program {
	options.Debug = true
	program, err := task.Build(ctx, src, options)
	if err != nil || program.Failure != "" || len(program.Language.DebugFlags) == 0 {
		return nil
	}
	return program
}
