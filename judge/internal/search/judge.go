package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/problem"
)

// Subject is a program to be judged on candidates.
type Subject struct {
	Program *runner.Program
}

// Failure is a candidate on which a subject fails.
type Failure struct {
	*Candidate
	Result runner.Result
}

// FirstFailure returns nil if the subject passes all the candidates. JE is an error, and so is SKIP without FailFast.
func (s Subject) FirstFailure(
	ctx context.Context, task *runner.Task, options runner.JudgeOptions, candidates ...*Candidate,
) (*Failure, error) {
	if len(candidates) == 0 {
		return nil, nil
	}
	for _, c := range candidates {
		options.Cases = append(options.Cases, c.Case)
	}
	report, err := task.Judge(ctx, s.Program, options)
	if err != nil {
		return nil, err
	}
	if len(report.Results) == 0 {
		return nil, errors.New(report.Message)
	}
	for i, result := range report.Results {
		if result.Verdict == problem.SKIP && result.Message != "" && candidates[i].Answer != nil {
			settle(task.Problem.Inferred, &result, candidates[i].Printed)
		}
		if result.Verdict == problem.SKIP && candidates[i].Answer == nil && task.Problem.Reference == nil {
			continue
		} else if result.Verdict == problem.SKIP && task.Problem.Answers != "" && candidates[i].Answer != nil {
			candidates[i].isUndecided = true
		} else if result.Verdict == problem.JE || result.Verdict == problem.SKIP && !options.FailFast {
			return nil, errors.New(result.Message)
		}
		if result.Failed() {
			return &Failure{candidates[i], result}, nil
		}
	}
	return nil, nil
}

// settle makes an output that could not be judged WA, if it and the answer differ on whether there is a solution.
// All right answers agree on that.
func settle(inferred *problem.Inferred, result *runner.Result, answer string) {
	refuses := func(output string) bool {
		return slices.Contains(inferred.Refusals, strings.ToLower(strings.TrimSpace(output)))
	}
	switch {
	case inferred == nil || refuses(answer) == refuses(result.Output):
	case refuses(answer):
		result.Verdict, result.Message = problem.WA, "the answer says that there is no solution, and the output does not"
	default:
		result.Verdict, result.Message = problem.WA, "the output says that there is no solution, but the answer has one"
	}
}

// Measure judges a program on one candidate, and notes there what that cost.
func (s Subject) Measure(
	ctx context.Context, task *runner.Task, options runner.JudgeOptions, c *Candidate,
) (*Failure, error) {
	limits := s.Program.Limits(task.Problem.Limits)
	options.OnResult = func(r runner.Result) {
		c.usage = r.Usage
		c.Cost = r.Usage.CPU.Seconds()/limits.Time.Seconds() + float64(r.Usage.Memory)/float64(limits.Memory)
	}
	if task.Problem.Reference == nil {
		options.KeepOutput = func(_ string, output problem.Data) error {
			head, err := output.Head(maxKindBytes)
			c.output = string(head)
			return err
		}
	}
	return s.FirstFailure(ctx, task, options, c)
}

// tester tries one subject on candidates.
type tester struct {
	Options
	subject Subject
	problem *problem.Problem
	isCold  atomic.Bool // the subject gets no more warm starts
	report  Report
	vetting vetting
}

// try takes a candidate that has its input the rest of the way. It ends with a failure, a fault or neither.
func (t *tester) try(ctx context.Context, c *Candidate) {
	if !t.Validate(ctx, c) || !t.Solve(ctx, c) {
		if t.MayBeBrute && c.Fault != nil && c.Fault.Role == Reference && c.isBig() {
			c.Fault, c.IsTooHard = nil, true
		}
		return
	}
	c.enter(Submission)
	failure, err := t.judge(ctx, c)
	if failure != nil && t.Confirm != nil {
		failure, err = t.Confirm(ctx, failure)
	}
	if failure != nil && failure.Result.Verdict == problem.WA {
		if t.mayHaveOverflowed(failure) {
			c.LeaveOut("the reference seems to have overflowed, on an answer larger than the statement promises")
			return
		}
		c.IsTooHard = c.isBig() && t.breaksReference(ctx, c)
		if c.IsTooHard {
			return
		}
		err = t.checkAnswer(ctx, c)
	}
	if err != nil {
		c.enter(juryRole(t.problem))
		c.check(err)
		return
	}
	c.failure = failure
}

// judge believes a warm start only if it passes.
func (t *tester) judge(ctx context.Context, c *Candidate) (*Failure, error) {
	if !t.subject.Program.StartsWarm(program.Shared) || t.problem.Talks() || t.isCold.Load() || t.IsTimed {
		return t.subject.Measure(ctx, t.Task, runner.JudgeOptions{}, c)
	}
	warm, err := t.subject.Measure(ctx, t.Task, runner.JudgeOptions{Warm: true}, c)
	if warm == nil && err == nil || ctx.Err() != nil {
		c.usage = runner.Usage{}
		return nil, ctx.Err()
	}
	failure, err := t.subject.Measure(ctx, t.Task, runner.JudgeOptions{}, c)
	// Other failures are dear to have twice, or else they come and go.
	if ctx.Err() == nil && (failure == nil || failure.Result.Verdict != problem.WA) {
		t.isCold.Store(true)
	}
	return failure, err
}

// mayHaveOverflowed reports whether an input may break a promise about its answer, though the reference's keeps to it.
// What is left of an overflow is hardly ever small, so a huge output for a small answer is still a failure.
func (t *tester) mayHaveOverflowed(f *Failure) bool {
	if !t.isInferred() || t.problem.Inferred.MaxAnswer == 0 {
		return false
	}
	return exceeds(f.Result.Output, max(t.problem.Inferred.MaxAnswer, math.MaxInt32)) && exceeds(f.Printed, math.MaxInt16)
}

// checkAnswer keeps a checker that rejects even the reference from counting against the submission.
// It cannot for several passes, as no one output shows that those are right.
func (t *tester) checkAnswer(ctx context.Context, c *Candidate) error {
	p := t.problem
	if c.Answer == nil || p.Checker.Program == nil || p.IsMultiPass() {
		return nil
	}
	result, err := t.Task.Check(ctx, c.Case, c.Answer)
	if err == nil && result.Verdict != problem.AC {
		return fmt.Errorf("the checker %s does not accept the answer of the reference %s, so one of them is wrong: %s",
			p.Checker.Program.Name, p.Reference.Name, result.Message)
	}
	return err
}

// juryRole names what decides on the submission's output.
func juryRole(p *problem.Problem) Role {
	switch {
	case p.Talks() && p.Checker.Program != nil:
		return "interactor or checker"
	case p.Talks():
		return "interactor"
	case p.Checker.Program != nil:
		return "checker"
	}
	return "reference or judge"
}
