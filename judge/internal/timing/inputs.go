package timing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

// inputs says how those of rising sizes are made.
type inputs struct {
	maker search.Maker
	most  int          // the SIZE from which they grow no more; zero if that is not known
	sizes []input.Size // of the largest, if a description makes it
}

// newInputs keeps each size of a description within its value in the largest input. Otherwise the number
// of tests would rise and then fall under a bound on their sum, and the time would follow no one power.
func newInputs(task *runner.Task) (*inputs, error) {
	p := task.Problem
	if p.Generator != nil {
		return &inputs{maker: search.Maker{Task: task}, most: p.MaxSize}, nil
	}
	description, err := p.Description()
	if err != nil {
		return nil, err
	}
	in, constraints := &inputs{sizes: description.Sizes(p.LargestSize())}, slices.Clip(p.Constraints)
	for _, size := range in.sizes {
		if size.IsAssumed || p.Inferred.Caps(size.Name) {
			return nil, fmt.Errorf("--growth: %s has no upper bound, so it cannot grow; "+
				"give one with --where, or a --generator", size.Name)
		}
		if size.IsCrowded {
			constraints = append(constraints, fmt.Sprint(size.Name, " <= ", size.Value))
		}
		in.most = min(max(in.most, size.Value), p.LargestSize())
	}
	in.maker.Task = task.For(p.WithDescription(p.InputFormat, constraints))
	if in.most > 0 {
		return in, nil
	}
	if _, err := description.Generate([]string{"1", "1"}); err != nil {
		return nil, err
	}
	return nil, errors.New("--growth: the description has no count or length that can grow; give a --generator")
}

// generate makes the case of a size, and its answer.
func (l *ladder) generate(ctx context.Context, size int) (*rung, error) {
	l.Progress("%s: making size %d…", l.Program.Name, size)
	c := l.Problem.TemplateCase() // for the flags of its checker and validators
	c.Name, c.Group, c.AlsoIn, c.Limits = fmt.Sprintf("size %d (seed 1)", size), "", nil, nil
	c.Generate = []string{"1", strconv.Itoa(size)}
	if l.Problem.Generator == nil {
		c.Generate = append(c.Generate, "random") // the seed would choose another shape for each size
	}
	made, err := search.Resolve(ctx, l.maker.Task, c)
	if err != nil {
		return nil, err
	}
	return &rung{Point: Point{Size: size, Bytes: made.Bytes}, c: made}, nil
}

// onceValid is once, but returns an error in place of a failure on an input that the validators reject.
func (l *ladder) onceValid(ctx context.Context, task *runner.Task, c problem.Case) (runner.Usage, error) {
	usage, err := l.once(ctx, task, c)
	if err != nil || l.Failure == nil || l.Failure.Case == "" || l.Failure.Verdict == problem.TLE && task != l.Task {
		return usage, err
	}
	reason, err := l.Validate(ctx, c)
	if reason != "" {
		err = fmt.Errorf("the input of %s is not valid, so it says nothing of %s: %s", c.Name, l.Program.Name, reason)
	}
	return usage, err
}

// withoutRepeats drops each rung that has the input of the one before, as from a generator that has reached its bounds.
func withoutRepeats(rungs []*rung) []*rung {
	return slices.CompactFunc(slices.Clone(rungs), func(a, b *rung) bool { return a.c.Digest == b.c.Digest })
}

// checkGrew returns an error if a generator program does not go by SIZE.
func (l *ladder) checkGrew(ctx context.Context, climbed []*rung) error {
	base, top := climbed[0], climbed[len(climbed)-1]
	if l.Problem.Generator == nil || top == base || top.Bytes >= 2*base.Bytes {
		return nil
	}
	// An input of a few numbers grows in their values alone, which shows only if nothing else changes them.
	if top.c.Digest != base.c.Digest {
		if varies, err := l.maker.Varies(ctx, base.c); !varies {
			return err
		}
	}
	return fmt.Errorf("the inputs of %s did not grow from size %d to %d; it should go by its arguments, SEED and SIZE",
		l.Problem.Generator.Name, base.Size, top.Size)
}
