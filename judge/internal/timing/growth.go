package timing

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

const (
	// The longest run takes this part of the budget, which leaves time to repeat every size.
	longestPart = 30
	fitSizes    = 8
	fitRounds   = 9
	// The closely spaced sizes reach down from the largest by at most these factors, in size and in time.
	sizeSpan, timeSpan = 8, 40
	maxSize            = 1 << 30
	bigInput           = 16 << 20
	// A generator may refuse sizes up to this as too small.
	maxFirstSize = 256
)

// Growth is how one program's cost grows with the generator's size. It has no figures if it has a Failure.
type Growth struct {
	Subject
	Base         Point         // the smallest size, whose time counts as start-up
	Points       []Point       // larger sizes, rising
	Time, Memory *Fit          // nil if the runs are too short or too small to fit
	Median       time.Duration // at the largest size
	Largest      Largest
	// Stopped says why sizes rose no further, unless they reached max_size.
	Stopped string
}

// Top returns the largest size measured.
func (g *Growth) Top() Point {
	if len(g.Points) == 0 {
		return g.Base
	}
	return g.Points[len(g.Points)-1]
}

// Fitted returns the points whose time stands out from start-up.
func (g *Growth) Fitted() []Point { return aboveStartUp(g.Base, g.Points) }

// rung is a generated case, with the runs on it so far.
type rung struct {
	Point
	c     *search.Candidate
	times Samples
}

// ladder is one program's runs at rising sizes.
type ladder struct {
	*Timer
	*Growth
	*inputs
	limited  *runner.Task
	longest  time.Duration // the time above start-up to aim for
	deadline time.Time
}

// Grow fits each program's growth, one after the other.
func (t *Timer) Grow(ctx context.Context, programs []*runner.Program) (growths []*Growth, err error) {
	if !t.Problem.CanGenerate() {
		return nil, fmt.Errorf("--growth needs a generator, and %s has none; describe the input with --input-format, or give one with --generator, to be called as: generator SEED SIZE", t.Problem.ID)
	}
	in, err := newInputs(t.Task)
	if err != nil {
		return nil, err
	}
	budget := cmp.Or(t.Budget/time.Duration(len(programs)), DefaultBudget)
	for _, program := range programs {
		growth := &Growth{Subject: Subject{Program: program}, Largest: Largest{Sizes: in.sizes}}
		l := &ladder{Timer: t, Growth: growth, inputs: in, longest: budget / longestPart}
		if err := l.measure(ctx, budget); err != nil {
			return nil, err
		}
		growths = append(growths, l.Growth)
	}
	return growths, nil
}

func (l *ladder) measure(ctx context.Context, budget time.Duration) error {
	base, err := l.first(ctx)
	if err != nil || l.Failure != nil {
		return err
	}
	l.deadline = time.Now().Add(budget) // the generator and the reference are built by now
	climbed, err := l.climb(ctx, base, budget)
	if err != nil || l.Failure != nil {
		return err
	}
	if err := l.checkGrew(ctx, climbed); err != nil {
		return err
	}
	rungs, err := l.fill(ctx, withoutRepeats(climbed))
	if err != nil {
		return err
	}
	rungs = withoutRepeats(rungs)
	l.limited = l.WithTimeLimit(3 * l.limited.Problem.Limits.Time) // a size that just passed must not fail by chance
	for round := range fitRounds {
		began := time.Now()
		for _, r := range rungs {
			if err := l.run(ctx, r); err != nil || l.Failure != nil {
				return err
			}
		}
		if round > 0 && time.Until(l.deadline) < time.Since(began) {
			break
		}
	}
	l.Base, l.Median = base.Point, rungs[len(rungs)-1].times.Median()
	l.Points = lists.Map(rungs[1:], func(r *rung) Point { return r.Point })
	l.Time, l.Memory = fitTime(l.Base, l.Points), fitMemory(l.Base, l.Points)
	return l.tryLargest(ctx, climbed[len(climbed)-1].Size, budget)
}

// run adds a sample. Noise only ever adds time, so a low quantile stands for them all. Memory
// takes the highest peak: a new sandbox has a low floor, and its rise would pass for growth.
func (l *ladder) run(ctx context.Context, r *rung) error {
	l.Progress("%s: size %d, run %d", l.Program.Name, r.Size, len(r.times)+1)
	usage, err := l.onceValid(ctx, l.limited, r.c.Case)
	r.times = append(r.times, usage.CPU)
	r.CPU, r.Memory = quantile(r.times, 0.25), max(r.Memory, usage.Memory)
	return err
}

// first warms up on the smallest size that the generator takes.
func (l *ladder) first(ctx context.Context) (*rung, error) {
	most := cmp.Or(l.most, maxSize)
	size := max(1, min(4, most/16))
	r, refusal := l.generate(ctx, size)
	for start := time.Now(); r == nil; r, _ = l.generate(ctx, size) { // the first refusal is the one to tell
		if size *= 2; size > min(most, maxFirstSize) || time.Since(start) > time.Second {
			return nil, refusal
		}
	}
	usage, err := l.onceValid(ctx, l.Task, r.c.Case)
	if err != nil || l.Failure != nil {
		return nil, err
	}
	l.limited = l.WithTimeLimit(3*l.longest + time.Second + 2*usage.CPU) // a table may take long to fill at any size
	return r, l.run(ctx, r)
}

// climb raises the size for as long as runs stay short, and returns the rungs that passed.
func (l *ladder) climb(ctx context.Context, base *rung, budget time.Duration) ([]*rung, error) {
	rungs, most, tooSlow := []*rung{base}, cmp.Or(l.most, maxSize), math.MaxInt
	for below, top := base, base; top.Size != l.most; {
		size := min(most, nextSize(base.Point, below.Point, top.Point, l.longest, tooSlow))
		switch {
		case top.Size == most || top.Bytes > bigInput:
			l.Stopped = "inputs would get too large"
		case size == top.Size:
			l.Stopped = "runs would get too long"
		case time.Until(l.deadline) < budget/2:
			l.Stopped = "the time budget ran out"
		}
		if l.Stopped != "" {
			break
		}
		r, err := l.generate(ctx, size)
		if err != nil {
			l.Stopped = fmt.Sprintf("at size %d, %v", size, err)
			break
		} else if err := l.run(ctx, r); err != nil {
			return nil, err
		}
		switch verdict := l.Verdict(); {
		case l.Failure == nil:
			rungs, below, top = append(rungs, r), top, r
		case verdict == problem.TLE:
			l.Failure, tooSlow = nil, size
		case l.most == 0 && (verdict == problem.MLE || verdict == problem.OLE):
			// With no max_size, nothing says that the program must cope with this size.
			l.Failure, l.Stopped = nil, fmt.Sprintf("size %d gives %s", size, verdict)
		default:
			return nil, nil
		}
	}
	return rungs, ctx.Err()
}

// nextSize returns the size to try after below and top, or top's if a step worth taking would make runs too long.
func nextSize(base, below, top Point, longest time.Duration, tooSlow int) int {
	step := 2.0
	if top.Size < 64 {
		step = math.Sqrt2 // an exponential program is quick at 16, and endless at 32
	}
	net := func(p Point) float64 { return float64(max(p.CPU-base.CPU, audible(base.CPU))) }
	if top.Size > below.Size {
		slope := max(1, math.Log(net(top)/net(below))/math.Log(float64(top.Size)/float64(below.Size)))
		step = min(step, math.Pow(float64(max(longest, 20*audible(base.CPU)))/net(top), 1/slope))
	}
	if step = min(step, math.Sqrt(float64(tooSlow)/float64(top.Size))); step < 1.08 {
		return top.Size
	}
	return min(tooSlow-1, int(math.Ceil(step*float64(top.Size))))
}

// fill returns the rungs to repeat: the smallest, those that stand out from it, and
// closely spaced ones up to the largest, where the leading term shows best.
func (l *ladder) fill(ctx context.Context, climbed []*rung) ([]*rung, error) {
	base, top := climbed[0], climbed[len(climbed)-1]
	low, faint := max(base.Size, top.Size/sizeSpan), max((top.CPU-base.CPU)/timeSpan, audible(base.CPU))
	for _, r := range climbed {
		if r.CPU-base.CPU < faint && top.CPU-base.CPU > 2*faint {
			low = max(low, r.Size)
		}
	}
	rungs := lists.Filter(climbed, func(r *rung) bool {
		return r == base || r.Size <= low && r.CPU-base.CPU >= audible(base.CPU)
	})
	for i := 1; i <= fitSizes; i++ {
		size := int(math.Round(float64(low) * math.Pow(float64(top.Size)/float64(low), float64(i)/fitSizes)))
		if size == rungs[len(rungs)-1].Size {
			continue
		} else if known := slices.IndexFunc(climbed, func(r *rung) bool { return r.Size == size }); known >= 0 {
			rungs = append(rungs, climbed[known])
		} else if r, err := l.generate(ctx, size); err != nil {
			return nil, err
		} else {
			rungs = append(rungs, r)
		}
	}
	return rungs, nil
}
