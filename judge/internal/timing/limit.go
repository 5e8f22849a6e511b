package timing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

const (
	// Room is how many times over an accepted submission must fit in the limit,
	// and Margin how many times the limit a too-slow one must take.
	Room, Margin = 2, 1.5
	// The slowest few cases of a submission are run again.
	retimedCases, retimedRounds = 3, 4
)

// Bound is what one submission says of the limit. It says nothing if it has a Failure.
type Bound struct {
	Subject
	Want    problem.Verdict // AC or TLE
	Case    string          // the slowest
	CPU     time.Duration   // the median on that case
	Factor  float64         // its language's time factor
	Stopped bool            // it was stopped at CPU, and would have taken longer
	// Partial marks a partly accepted submission, which must pass Case or be too slow on it to get its score.
	Partial bool
}

// Advice is the range of time limits that separates the submissions.
type Advice struct {
	Bounds  []*Bound
	LeftOut []string // for each submission that could not be timed, why
	// Low is zero if no accepted submission passed, and High if no too-slow one ran.
	Low, High time.Duration
	Open      bool          // every too-slow submission was stopped, so the range may go on past High
	Suggested time.Duration // a round limit in the range; zero if that is empty, or if any submission is untimed
}

// Untimed counts the submissions that failed or were left out. Each of them might narrow the range.
func (a *Advice) Untimed() int {
	return len(a.LeftOut) + len(lists.Filter(a.Bounds, func(b *Bound) bool { return b.Failure != nil }))
}

// SuggestLimit times the problem's accepted, too-slow and partly accepted submissions. The given programs count as accepted too.
func (t *Timer) SuggestLimit(ctx context.Context, accepted []*runner.Program, cases []problem.Case) (*Advice, error) {
	a, err := t.submissions(ctx, accepted)
	if err != nil {
		return nil, err
	}
	if cases, err = t.resolve(ctx, cases); err != nil {
		return nil, err
	}
	limited := slices.DeleteFunc(slices.Clone(cases), hasOwnLimit)
	if len(limited) == 0 {
		return nil, errors.New("each of these cases has a time limit of its own, so the problem's does not bear on them")
	}
	share := cmp.Or(t.Budget, DefaultBudget) / time.Duration(len(a.Bounds))
	for _, b := range a.Bounds {
		if err := t.bound(ctx, a, b, limited, time.Now().Add(share)); err != nil {
			return nil, err
		}
		a.narrow(b)
	}
	for _, s := range lists.Filter(t.Problem.Submissions, t.isPartial) {
		if err := t.addPartial(ctx, a, s, cases, time.Now().Add(share)); err != nil {
			return nil, err
		}
	}
	if a.Untimed() == 0 {
		a.Suggested = roundLimit(a.Low, a.High, t.Problem.Limits.Time)
	}
	return a, nil
}

func hasOwnLimit(c problem.Case) bool { return c.Limits != nil && c.Limits.Time != 0 }

// patience returns when a submission is stopped. The problem's own limit is what is in question, so it only ever raises that.
func (t *Timer) patience(want problem.Verdict, low time.Duration) time.Duration {
	if want == problem.TLE {
		return max(3*time.Second, 3*t.Problem.Limits.Time, 4*low)
	}
	return max(20*time.Second, 5*t.Problem.Limits.Time)
}

// build returns nil, after a note in the advice, for a submission that cannot be built here.
func (t *Timer) build(ctx context.Context, a *Advice, s problem.Submission) (*runner.Program, error) {
	t.Progress("building %s…", s.Source.Name)
	program, err := t.Build(ctx, s.Source, runner.BuildOptions{})
	if errors.Is(err, runner.ErrNotInstalled) || errors.Is(err, runner.ErrBadSource) {
		a.leaveOut(s, err.Error())
		return nil, nil
	}
	return program, err
}

func (a *Advice) leaveOut(s problem.Submission, why string) {
	a.LeftOut = append(a.LeftOut, fmt.Sprintf("%s is left out: %s", s.Source.Name, why))
}

// submissions builds what is to be timed, the accepted first.
func (t *Timer) submissions(ctx context.Context, accepted []*runner.Program) (*Advice, error) {
	a, p := &Advice{}, t.Problem
	for _, program := range accepted {
		a.Bounds = append(a.Bounds, &Bound{Subject: Subject{Program: program}, Want: problem.AC})
	}
	submissions := p.Submissions
	if p.Reference != nil && !slices.ContainsFunc(submissions, func(s problem.Submission) bool { return s.Source.Name == p.Reference.Name }) {
		submissions = append([]problem.Submission{{Source: *p.Reference, Want: problem.AC}}, submissions...)
	}
	for _, want := range []problem.Verdict{problem.AC, problem.TLE} {
		for _, s := range submissions {
			if s.Want != want || t.isPartial(s) {
				continue
			}
			if program, err := t.build(ctx, a, s); err != nil {
				return nil, err
			} else if program != nil {
				a.Bounds = append(a.Bounds, &Bound{Subject: Subject{Program: program}, Want: want})
			}
		}
		if len(a.Bounds) == 0 {
			return nil, fmt.Errorf("%s has no accepted submission that runs here; name one after the problem, or put one in submissions/accepted", p.ID)
		}
	}
	return a, nil
}

// bound finds b's slowest case. It runs every case once, whatever the deadline.
func (t *Timer) bound(ctx context.Context, a *Advice, b *Bound, cases []problem.Case, deadline time.Time) error {
	task := t.WithTimeLimit(t.patience(b.Want, a.Low))
	limit := b.Program.Limits(task.Problem.Limits).Time
	b.Factor = float64(limit) / float64(task.Problem.Limits.Time)
	times, order := make([]Samples, len(cases)), make([]int, len(cases))
	for i := range order {
		order[i] = i
	}
	for round := 0; round == 0 || round <= retimedRounds && time.Now().Before(deadline); round++ {
		for _, i := range order {
			t.Progress("timing %s on %s", b.Program.Name, cases[i].Name)
			usage, err := b.once(ctx, task, cases[i])
			if verdict := b.Verdict(); b.Want == problem.TLE && verdict != problem.CE && verdict != problem.JE {
				// A too-slow submission may fail in other ways too; only its time matters.
				b.Failure, b.Stopped = nil, verdict == problem.TLE
			}
			if b.Stopped {
				b.Case, b.CPU = cases[i].Name, limit
			}
			if err != nil || b.Failure != nil || b.Stopped {
				return err
			}
			times[i] = append(times[i], usage.CPU)
		}
		slices.SortFunc(order, func(i, j int) int { return cmp.Compare(times[j].Median(), times[i].Median()) })
		order = order[:min(len(order), retimedCases)]
	}
	b.Case, b.CPU = cases[order[0]].Name, times[order[0]].Median()
	return nil
}

// narrow takes one more submission into the range, in whole milliseconds.
func (a *Advice) narrow(b *Bound) {
	switch {
	case b.Failure != nil:
	case b.Want == problem.AC:
		a.Low = max(a.Low, roundUp(scale(b.CPU, Room/b.Factor), time.Millisecond))
	default:
		// The least High is above zero, which stands for no bound, and below any Low.
		if high := max(1, scale(b.CPU, 1/(Margin*b.Factor)).Truncate(time.Millisecond)); a.High == 0 || high < a.High {
			a.High, a.Open = high, b.Stopped
		}
	}
}

// roundLimit returns the current limit if it is in the range, or else the roundest that is, or else zero.
func roundLimit(low, high, current time.Duration) time.Duration {
	candidates := []time.Duration{current}
	for _, step := range []time.Duration{1000, 500, 100, 50, 10, 1} {
		candidates = append(candidates, roundUp(low, step*time.Millisecond))
	}
	for _, limit := range candidates {
		if low > 0 && limit >= low && (high == 0 || limit <= high) {
			return limit
		}
	}
	return 0
}

func roundUp(d, step time.Duration) time.Duration { return max(step, (d + step - 1).Truncate(step)) }
