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
)

// ReuseCase names the further case on which a function is called several times in one process.
const ReuseCase = "reuse"

const (
	maxReuseCalls = 12
	maxReuseInput = 256 << 10
)

// runWithReuse is run, followed by [ReuseCase].
func (j *judging) runWithReuse(ctx context.Context, tests []keyedTest) error {
	// In the hope that all pass, it starts early, in a slot that the last of the problem's cases leave free.
	var early chan Result
	var running sync.WaitGroup
	hopeful, cancel := context.WithCancel(ctx)
	defer running.Wait()
	defer cancel()
	j.afterResult = func() {
		left, isWhole := len(tests)-len(j.report.Results), len(tests) == len(j.task.Problem.Cases)
		if early != nil || !isWhole || j.failures.Load() > 0 || left == 0 || left > j.pool.Size() || j.options.Serial {
			return
		}
		passed := map[string]bool{}
		for _, c := range j.task.Problem.Cases {
			passed[c.Name] = true
		}
		early = make(chan Result, 1)
		running.Go(func() { early <- j.judgeReuse(hopeful, passed) })
	}
	if err := j.run(ctx, tests); err != nil {
		return err
	}
	hasFailed := slices.ContainsFunc(j.report.Results, Result.Failed)
	if hasFailed {
		cancel()
	}
	running.Wait()
	result := kind.Unjudged(ReuseCase, problem.SKIP, "")
	if early != nil && !hasFailed {
		result = <-early
	} else if !hasFailed || !j.options.FailFast {
		passed := map[string]bool{}
		for _, result := range j.report.Results {
			passed[result.Case] = result.Verdict == problem.AC
		}
		result = j.judgeReuse(ctx, passed)
	}
	if ctx.Err() == nil {
		j.emit(result)
	}
	return ctx.Err()
}

func (j *judging) judgeReuse(ctx context.Context, passed map[string]bool) Result {
	result, err := j.reuse(ctx, passed)
	if err != nil {
		return kind.Unjudged(ReuseCase, problem.JE, err.Error())
	}
	return result
}

// reuseCalls picks small cases, spread over the whole list, that the function passes alone.
func (j *judging) reuseCalls(ctx context.Context, passed map[string]bool) (calls []problem.Test, err error) {
	p := j.task.Problem
	stride := (len(p.Cases) + maxReuseCalls - 1) / maxReuseCalls
	for i := 0; i < len(p.Cases); i += stride {
		c, err := j.task.Answer(ctx, p.Cases[i])
		if err != nil || c.Answer == nil {
			continue // the case says so itself
		}
		if head, err := c.Input.Head(maxReuseInput); err != nil || len(head) == maxReuseInput {
			continue
		}
		if _, judged := passed[c.Name]; !judged {
			alone, err := j.task.Judge(ctx, j.submission, JudgeOptions{Cases: []problem.Case{c.Case}})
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
func (j *judging) reuse(ctx context.Context, passed map[string]bool) (Result, error) {
	p := j.task.Problem
	calls, err := j.reuseCalls(ctx, passed)
	if err != nil || len(calls) == 0 {
		return kind.Unjudged(ReuseCase, problem.SKIP, "no small case passed alone"), err
	}
	var input, output bytes.Buffer
	for _, c := range calls {
		text, err := c.Input.Head(maxReuseInput)
		if err != nil {
			return Result{}, err
		}
		input.Write(append(text, '\n'))
	}
	whole := keyedTest{Test: problem.Test{Case: problem.Case{Name: ReuseCase}}}
	whole.key = sync.OnceValue(func() (all string) {
		for _, c := range calls {
			all += testKey(c)
		}
		return all
	})
	if result := j.recall(whole); result != nil {
		return *result, nil
	}
	limits, n := j.limits, len(calls)
	limits.Time, limits.Wall = limits.Time*time.Duration(n), limits.Wall*time.Duration(n)
	command := program.Command{Stdin: problem.Text(input.String()), Stdout: &output, Limits: limits}
	usage, err := j.task.Runner.host.Run(ctx, j.submission, command)
	if err == nil && !usage.OK() { // the calls may need more memory together, and that takes a sandbox of its own
		output.Reset()
		command.Limits.Memory *= 4
		usage, err = j.task.Runner.host.Run(ctx, j.submission, command)
	}
	if err != nil {
		return Result{}, err
	}
	result := Result{Outcome: problem.Outcome{Case: ReuseCase, Verdict: problem.AC, Time: usage.CPU}, Usage: usage}
	values, _ := p.Function.ReadResults(&output) // a call whose result is unreadable has none
	for i, c := range calls {
		failure := "gave no result"
		if i < len(values) {
			text, err := p.Function.ResultText(values[i])
			if err != nil {
				return Result{}, err
			}
			checked, err := j.task.Check(ctx, c.Case, problem.Text(text))
			if err != nil {
				return Result{}, err
			}
			if checked.Verdict == problem.JE {
				return Result{}, errors.New(checked.Message)
			}
			if checked.Verdict == problem.AC || checked.Verdict == problem.SKIP { // another right answer, perhaps
				continue
			}
			failure = "was wrong (" + checked.Message + ")"
		} else if !usage.OK() {
			failure = usage.Ending()
		}
		result.Verdict = problem.WA
		result.Message = fmt.Sprintf("state left by an earlier call breaks the function: "+
			"%s passes alone, but as call %d in one process it %s; "+
			"reset globals, statics and caches on each call", c.Name, i+1, failure)
		break
	}
	j.remember(whole, result)
	return result, nil
}
