package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/cpjudge/runner/internal/formats"
	"example.com/cpjudge/runner/problem"
)

// Prepare readies a problem for judging: where its format derives the time limit
// from the author's submissions, it times them and sets p.Limits.Time.
func (r *Runner) Prepare(ctx context.Context, p *problem.Problem) error {
	timer, ok := p.Format.(formats.Timer)
	if p.Limits.Time != 0 || !ok {
		return nil
	}
	if _, err := r.newJury(ctx, p); err != nil {
		return err
	}
	generous := *p
	generous.Limits.Time, generous.Limits.Wall = time.Minute, 0
	var mu sync.Mutex
	slowest := time.Duration(-1)
	var timing errgroup.Group
	timing.SetLimit(r.Jobs())
	for _, s := range p.Submissions {
		cases := slices.DeleteFunc(slices.Clone(p.Cases), func(c problem.Case) bool { return !timer.Timed(s, c) })
		if len(cases) == 0 {
			continue
		}
		timing.Go(func() error {
			program, err := r.Build(ctx, p, s.Source, BuildOptions{})
			if errors.Is(err, ErrNotInstalled) || errors.Is(err, ErrBadSource) {
				return nil
			} else if err != nil {
				return err
			}
			// Remembering the times keeps the limit the same from one command to the next.
			report, err := r.judge(ctx, &generous, program, JudgeOptions{Cases: cases}, true)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			for _, result := range report.Results {
				if result.Verdict != problem.TLE && result.Verdict != problem.JE {
					slowest = max(slowest, time.Duration(float64(result.Time)/program.language.TimeFactor))
				}
			}
			return nil
		})
	}
	if err := timing.Wait(); err != nil {
		return err
	} else if slowest < 0 {
		return fmt.Errorf("%s gives no time limit, and no accepted submission runs here to derive one from; give one with --time-limit", p.ID)
	}
	p.Limits.Time = timer.TimeLimit(slowest)
	return nil
}

// SelfCheck runs the tests that a package has for its own validators, and
// returns how many there are and a line for each that fails.
func (r *Runner) SelfCheck(ctx context.Context, p *problem.Problem) (count int, failures []string, err error) {
	checker, ok := p.Format.(formats.SelfChecker)
	if !ok {
		return 0, nil, nil
	}
	for _, check := range checker.SelfChecks() {
		var reason string
		if check.Output == nil {
			reason, err = r.Validate(ctx, p, check.Case)
		} else {
			var result Result
			if result, err = r.Check(ctx, p, check.Case, check.Output); result.Verdict == problem.JE {
				err = errors.New(result.Message)
			} else if result.Failed() {
				reason = result.Message
			}
		}
		switch count++; {
		case ctx.Err() != nil:
			return count, failures, ctx.Err()
		case err != nil:
			failures = append(failures, fmt.Sprintf("%s: %v", check.Case.Name, err))
		case check.Valid && reason != "":
			failures = append(failures, fmt.Sprintf("%s is declared valid, but is rejected: %s", check.Case.Name, reason))
		case !check.Valid && reason == "":
			failures = append(failures, check.Case.Name+" is declared invalid, but is accepted")
		}
	}
	return count, failures, nil
}
