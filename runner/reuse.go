package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/task"
)

// ReuseCase names the further case on which a function is called several times in one process.
const ReuseCase = "reuse"

const (
	maxReuseCalls = 12
	maxReuseInput = 256 << 10
)

// earlyReuse judges [ReuseCase] in a slot that the last cases leave free, in the hope that they pass.
type earlyReuse struct {
	running sync.WaitGroup
	cancel  context.CancelFunc // nil until it starts
	result  kind.Result
}

// watchForReuse starts an earlyReuse when few of all the problem's cases are left, and none has failed.
func (r *Runner) watchForReuse(ctx context.Context, j *judging, function *Program) *earlyReuse {
	early, cases := &earlyReuse{}, j.jury.Problem.Cases
	j.afterResult = func() {
		left := len(cases) - len(j.report.Results)
		if early.cancel != nil || j.failures.Load() > 0 || left == 0 || left > j.pool.Size() || j.options.Serial {
			return
		}
		passed := map[string]bool{}
		for _, c := range cases {
			passed[c.Name] = true
		}
		ctx, early.cancel = context.WithCancel(ctx)
		early.running.Go(func() { early.result = r.reuseResult(ctx, j, function, passed) })
	}
	return early
}

func (e *earlyReuse) stop() {
	if e.cancel != nil {
		e.cancel()
	}
	e.running.Wait()
}

// judgeReuse judges [ReuseCase], once the other cases are in.
func (r *Runner) judgeReuse(ctx context.Context, j *judging, function *Program, early *earlyReuse) kind.Result {
	hasFailed := slices.ContainsFunc(j.report.Results, Result.Failed)
	if early.cancel != nil && !hasFailed {
		early.running.Wait()
		return early.result
	}
	if early.stop(); j.options.FailFast && hasFailed {
		return kind.Unjudged(ReuseCase, problem.SKIP, "")
	}
	passed := map[string]bool{}
	for _, result := range j.report.Results {
		passed[result.Case] = result.Verdict == problem.AC
	}
	return r.reuseResult(ctx, j, function, passed)
}

func (r *Runner) reuseResult(ctx context.Context, j *judging, function *Program, passed map[string]bool) kind.Result {
	result, err := r.reuse(ctx, j, function, passed)
	if err != nil {
		return kind.Unjudged(ReuseCase, problem.JE, err.Error())
	}
	return result
}

// reuseCalls picks small cases, spread over the whole list, that the function passes alone.
func (r *Runner) reuseCalls(ctx context.Context, j *judging, function *Program, passed map[string]bool) (calls []problem.Case, err error) {
	p := j.jury.Problem
	stride := (len(p.Cases) + maxReuseCalls - 1) / maxReuseCalls
	for i := 0; i < len(p.Cases); i += stride {
		c, err := r.Resolve(ctx, p, p.Cases[i])
		if err != nil || c.Answer == nil {
			continue // the case says so itself
		}
		if head, err := c.Input.Head(maxReuseInput); err != nil || len(head) == maxReuseInput {
			continue
		}
		if _, judged := passed[c.Name]; !judged {
			alone, err := r.Judge(ctx, p, function, JudgeOptions{Cases: []problem.Case{c}})
			if err != nil {
				return nil, err
			}
			passed[c.Name] = alone.Verdict == problem.AC
		}
		if passed[c.Name] {
			calls = append(calls, c)
		}
	}
	if len(calls) > 0 {
		calls = append(calls, calls[0])
	}
	return calls, ctx.Err()
}

// reuse calls the function on several inputs in one process. Each passed alone,
// so a failure can only come from what an earlier call left behind.
func (r *Runner) reuse(ctx context.Context, j *judging, function *Program, passed map[string]bool) (kind.Result, error) {
	p := j.jury.Problem
	calls, err := r.reuseCalls(ctx, j, function, passed)
	if err != nil || len(calls) == 0 {
		return kind.Unjudged(ReuseCase, problem.SKIP, "no small case passed alone"), err
	}
	var input, output bytes.Buffer
	for _, c := range calls {
		text, err := c.Input.Head(maxReuseInput)
		if err != nil {
			return kind.Result{}, err
		}
		input.Write(append(text, '\n'))
	}
	whole := task.Joined(ReuseCase, calls)
	if result := j.journal.Find(whole); result != nil {
		return *result, nil
	}
	limits, n := j.limits, len(calls)
	limits.Time, limits.Wall = limits.Time*time.Duration(n), limits.Wall*time.Duration(n)
	command := program.Command{Stdin: problem.Text(input.String()), Stdout: &output, Limits: limits}
	usage, err := r.host.Run(ctx, j.submission, command)
	if err == nil && !usage.OK() { // the calls may need more memory together, and that takes a sandbox of its own
		output.Reset()
		command.Limits.Memory *= 4
		usage, err = r.host.Run(ctx, j.submission, command)
	}
	if err != nil {
		return kind.Result{}, err
	}
	result := kind.Result{Outcome: problem.Outcome{Case: ReuseCase, Verdict: problem.AC, Time: usage.CPU}, Usage: usage}
	values, _ := p.Function.ReadResults(&output) // a call whose result is unreadable has none
	for i, c := range calls {
		failure := "gave no result"
		if i < len(values) {
			text, err := p.Function.ResultText(values[i])
			if err != nil {
				return kind.Result{}, err
			}
			checked, err := r.Check(ctx, p, c, problem.Text(text))
			if err != nil {
				return kind.Result{}, err
			}
			if checked.Verdict == problem.JE {
				return kind.Result{}, errors.New(checked.Message)
			}
			if checked.Verdict == problem.AC {
				continue
			}
			failure = "was wrong (" + checked.Message + ")"
		} else if !usage.OK() {
			failure = usage.Ending()
		}
		result.Verdict = problem.WA
		result.Message = fmt.Sprintf("state left by an earlier call breaks the function: %s passes alone, but as call %d in one process it %s; "+
			"reset globals, statics and caches on each call", c.Name, i+1, failure)
		break
	}
	j.journal.Add(whole, result)
	return result, nil
}
