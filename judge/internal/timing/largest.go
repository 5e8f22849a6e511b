package timing

import (
	"context"
	"fmt"
	"time"

	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

// Largest is how a program fares at the problem's max_size.
type Largest struct {
	Sizes    []input.Size  // of that input, if a description makes it
	CPU      time.Duration // zero if unknown
	Measured bool          // otherwise CPU is predicted
	Stopped  bool          // the run was stopped at the limit
	// Within says whether the time is within the limit, and is nil if that is not known. Only a run can make it true.
	Within *bool
	Unmade string // why there was no such run, if the input could not be made
}

// Verdict is the subject's, or TLE if the run at max_size took too long.
func (g *Growth) Verdict() problem.Verdict {
	if g.Failure == nil && g.Largest.Measured && !*g.Largest.Within {
		return problem.TLE
	}
	return g.Subject.Verdict()
}

// tryLargest runs the program at max_size, unless the climb has reached it or the fit puts it over the limit.
// A fit cannot show that a program is quick enough, as a higher power or an endless loop may lie beyond its sizes.
func (l *ladder) tryLargest(ctx context.Context, reached int, budget time.Duration) error {
	at, limit := &l.Largest, l.Program.Limits(l.Problem.Limits).Time
	switch {
	case l.most == 0:
		return nil
	case reached == l.most:
		at.CPU, at.Measured, at.Within = l.Top().CPU, true, new(l.Top().CPU <= limit)
		return nil
	case l.Time != nil:
		at.CPU = l.Time.predict(l.Base, l.Top(), l.most)
	}
	if at.CPU > limit {
		at.Within = new(false)
		return nil
	}
	brief, cancel := context.WithTimeout(ctx, max(budget, DefaultBudget)) // the reference may be a brute force
	defer cancel()
	r, err := l.generate(brief, l.most)
	if err != nil {
		if at.Unmade = fmt.Sprint(err); brief.Err() != nil {
			at.Unmade = "making the input and its answer took too long"
		}
		return ctx.Err()
	}
	l.Progress("%s: size %d", l.Program.Name, l.most)
	usage, err := l.onceValid(ctx, l.Task, r.c.Case)
	if at.CPU, at.Stopped = usage.CPU, l.Subject.Verdict() == problem.TLE; at.Stopped {
		at.CPU, l.Failure = limit, nil
	}
	at.Measured, at.Within = true, new(!at.Stopped)
	return err
}
