package runner

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/task"
)

// Load returns a copy of p that is ready for judging: its cases are resolved, and it has a time limit.
// Judging many programs on the copy does neither job again, so nobody may change it.
func (r *Runner) Load(ctx context.Context, p *problem.Problem) (*problem.Problem, error) {
	cases, err := r.task(p).ResolveAll(ctx, p.Cases)
	if err != nil {
		return nil, err
	}
	loaded := *p
	loaded.Cases = make([]problem.Case, len(cases))
	for i, c := range cases {
		if c.Err != nil {
			return nil, fmt.Errorf("case %s: %w", c.Name, c.Err)
		}
		loaded.Cases[i] = c.Case
	}
	r.loaded.Store(&loaded, cases)
	return &loaded, r.Prepare(ctx, &loaded)
}

// resolve returns the problem's own cases, resolved.
func (r *Runner) resolve(ctx context.Context, p *problem.Problem) ([]task.Case, error) {
	if cases, ok := r.loaded.Load(p); ok {
		return cases.([]task.Case), nil
	}
	return r.task(p).ResolveAll(ctx, p.Cases)
}

// Prepare readies a problem for judging: where its format derives the time limit
// from the author's submissions, it times them and sets p.Limits.Time.
func (r *Runner) Prepare(ctx context.Context, p *problem.Problem) error {
	if err := checkMemoryLimit(p); err != nil {
		return err
	}
	rule := p.Calibration
	if p.Limits.Time != 0 || rule.Factor == 0 {
		return nil
	}
	generous := *p
	generous.Limits.Time, generous.Limits.Wall = time.Minute, 0
	jury, err := r.task(&generous).Jury(ctx)
	if err != nil {
		return err
	}
	cases, err := r.resolve(ctx, p)
	if err != nil {
		return err
	}
	slowest := make([]time.Duration, len(p.Submissions))
	inCPython := make([]bool, len(p.Submissions))
	var timing errgroup.Group
	timing.SetLimit(r.Jobs())
	for i, s := range p.Submissions {
		timing.Go(func() (err error) {
			slowest[i], inCPython[i], err = r.slowest(ctx, jury, s, cases)
			return err
		})
	}
	if err := timing.Wait(); err != nil {
		return err
	}
	if len(slowest) == 0 || slices.Max(slowest) < 0 {
		return fmt.Errorf("%s gives no time limit, and no accepted submission runs here to derive one from; give one with --time-limit", p.ID)
	}
	p.Limits.Time = timeLimit(rule, slices.Max(slowest))
	var others time.Duration
	for i := range slowest {
		if !inCPython[i] {
			others = max(others, slowest[i])
		}
	}
	if p.Limits.Time >= 2*timeLimit(rule, others) {
		name := p.Submissions[slices.Index(slowest, slices.Max(slowest))].Source.Name
		r.warn(fmt.Sprintf("%s: the time limit of %g s comes from %s; %s", p.ID, p.Limits.Time.Seconds(), name, toolchain.PyPyAdvice))
	}
	return nil
}

// slowest returns the longest that a submission takes on the cases that it is timed on; -1 if there is none.
func (r *Runner) slowest(ctx context.Context, jury *kind.Jury, s problem.Submission, cases []task.Case) (slowest time.Duration, inCPython bool, err error) {
	slowest = -1
	cases = slices.DeleteFunc(slices.Clone(cases), func(c task.Case) bool {
		return !slices.ContainsFunc(s.Expected, func(e problem.Expectation) bool { return e.Timed && e.Covers(c.Name) })
	})
	if len(cases) == 0 {
		return slowest, false, nil
	}
	built, err := r.host.Build(ctx, jury.Problem, s.Source, program.Options{})
	if errors.Is(err, ErrNotInstalled) || errors.Is(err, ErrBadSource) || err == nil && built.Failure != "" {
		return slowest, false, nil
	} else if err != nil {
		return 0, false, err
	}
	j := r.newJudging(ctx, jury, built, JudgeOptions{RunOnce: true, NoDialogue: true}, true) // remembered times keep the limit the same from one command to the next
	defer j.journal.Close()
	err = j.run(ctx, cases)
	for _, result := range j.report.Results {
		if result.Verdict != problem.TLE && result.Verdict != problem.JE {
			slowest = max(slowest, time.Duration(float64(result.Time)/built.Language.TimeFactor))
		}
	}
	r.keepTimed(ctx, j)
	return slowest, built.Language.IsCPython(), err
}

// keepTimed keeps the results that would be the same under any time limit that they are within.
func (r *Runner) keepTimed(ctx context.Context, j *judging) {
	results := map[string]kind.Result{}
	for key, value := range j.twins.Range {
		if result := value.(kind.Result); result.Usage.OK() && result.Verdict != problem.TLE {
			results[key.(string)] = result
		}
	}
	if key, err := r.untimedKey(ctx, j.jury.Problem, j.submission); err == nil {
		r.timed.Store(key, results)
	}
}

// timedResults returns what keepTimed kept for a program, by the key of each case.
func (r *Runner) timedResults(ctx context.Context, p *problem.Problem, submission *program.Program) map[string]kind.Result {
	key, _ := r.untimedKey(ctx, p, submission) // then nothing is found
	found, _ := r.timed.Load(key)
	results, _ := found.(map[string]kind.Result)
	return results
}

func (r *Runner) untimedKey(ctx context.Context, p *problem.Problem, submission *program.Program) (string, error) {
	return r.task(p).RunKey(ctx, submission, problem.Limits{Memory: p.Limits.Memory, Output: p.Limits.Output})
}

func timeLimit(rule problem.Calibration, slowest time.Duration) time.Duration {
	const longest = 1000 * time.Hour // far from overflow
	step := float64(max(rule.Step, time.Millisecond))
	// Rounding to whole nanoseconds keeps an exact multiple from taking a step more.
	steps := max(1, math.Ceil(math.Round(float64(slowest)*rule.Factor)/step))
	return time.Duration(min(steps*step, float64(longest)))
}
