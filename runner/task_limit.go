package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
)

// Timed returns the task with a time limit. Where the format derives that from the author's submissions, it times them.
func (t *Task) Timed(ctx context.Context) (*Task, error) {
	switch p := t.Problem; {
	case p.Limits.Memory > 0 && p.Limits.Memory < sandbox.MinMemory: // a program could pass it unseen
		return nil, fmt.Errorf("%s: a memory limit of %s is below what can be measured; "+
			"give --memory-limit %dMiB or more", p.ID, program.Size(p.Limits.Memory), sandbox.MinMemory>>20)
	case p.Limits.Time != 0:
		return t, nil
	}
	return t.timed.get(func() (*Task, error) { return t.calibrate(ctx) })
}

// timing is what one of the author's submissions says of the time limit.
type timing struct {
	program *Program // nil if it says nothing
	slowest time.Duration
	// results are those that would be the same under any time limit that they are within, by the key of their test.
	results map[string]Result
}

func (t *Task) calibrate(ctx context.Context) (*Task, error) {
	p, generous := t.Problem, t.WithTimeLimit(time.Minute)
	jury, err := generous.buildJury(ctx)
	if err != nil {
		return nil, err
	}
	tests, err := t.ownTests(ctx)
	if err != nil {
		return nil, err
	}
	timings := make([]timing, len(p.Submissions))
	err = t.Runner.Each(ctx, len(timings), func(i int) (err error) {
		timings[i], err = generous.time(ctx, jury, p.Submissions[i], tests)
		return err
	})
	if err != nil {
		return nil, err
	}
	timings = slices.DeleteFunc(timings, func(one timing) bool { return one.program == nil })
	if len(timings) == 0 {
		return nil, fmt.Errorf("%s gives no time limit, and no accepted submission runs here to derive one from; "+
			"give one with --time-limit", p.ID)
	}
	worst := slices.MaxFunc(timings, func(a, b timing) int { return cmp.Compare(a.slowest, b.slowest) })
	limit := timeLimit(p.Calibration, worst.slowest)
	timed := t.WithTimeLimit(limit)
	timed.calibration = map[string]map[string]Result{}
	var others time.Duration // the slowest but for CPython
	for _, one := range timings {
		timed.calibration[one.program.Key()] = one.results
		if !one.program.Language.IsCPython() {
			others = max(others, one.slowest)
		}
	}
	if limit >= 2*timeLimit(p.Calibration, others) {
		const format = "%s: the time limit of %g s comes from %s; %s"
		t.Runner.warn(fmt.Sprintf(format, p.ID, limit.Seconds(), worst.program.Name, toolchain.PyPyAdvice))
	}
	return timed, nil
}

// time runs a submission on the tests that it is timed on.
func (t *Task) time(ctx context.Context, jury *kind.Jury, s problem.Submission, tests []keyedTest) (timing, error) {
	tests = slices.DeleteFunc(slices.Clone(tests), func(test keyedTest) bool {
		return !slices.ContainsFunc(s.Expected, func(e problem.Expectation) bool {
			return e.Timed && e.Covers(test.Name)
		})
	})
	if len(tests) == 0 {
		return timing{}, nil
	}
	built, err := t.Build(ctx, s.Source, BuildOptions{})
	if errors.Is(err, ErrNotInstalled) || errors.Is(err, ErrBadSource) || err == nil && built.Failure != "" {
		return timing{}, nil
	} else if err != nil {
		return timing{}, err
	}
	const remember = true // it keeps the limit the same from one command to the next
	j := t.newJudging(ctx, jury, built, JudgeOptions{RunOnce: true, NoDialogue: true}, remember)
	defer j.journal.Close()
	err = j.run(ctx, tests)
	found := timing{results: map[string]Result{}}
	for _, result := range j.report.Results {
		if result.Verdict != problem.TLE && result.Verdict != problem.JE {
			found.program = built
			found.slowest = max(found.slowest, time.Duration(float64(result.Time)/built.Language.TimeFactor))
		}
	}
	for key, value := range j.twins.Range {
		if result := value.(Result); result.Usage.OK() && result.Verdict != problem.TLE {
			found.results[key.(string)] = result
		}
	}
	return found, err
}

func timeLimit(rule problem.Calibration, slowest time.Duration) time.Duration {
	const longest = 1000 * time.Hour // far from overflow
	step := float64(max(rule.Step, time.Millisecond))
	// Rounding to whole nanoseconds keeps an exact multiple from taking a step more.
	steps := max(1, math.Ceil(math.Round(float64(slowest)*rule.Factor)/step))
	return time.Duration(min(steps*step, float64(longest)))
}
