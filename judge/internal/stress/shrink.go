package stress

import (
	"context"
	"crypto/sha256"
	"fmt"
	"iter"
	"slices"
	"time"

	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

const (
	// triesPerSecond turns the time for shrinking into a budget that no clock affects.
	triesPerSecond = 200
	bytesPerTry    = 20 << 10 // what a large input pays for one more try
	regenerations  = 240      // in one climb through the smaller sizes
	maxEdited      = 4 << 20
	// Sequences of the seed for shrinking, apart from the search's.
	regenerationSeeds, sampleSeeds = 1 << 62, 1 << 63
)

type shrinker struct {
	*tester
	best   *Failure
	size   int // of the last generated input that was kept
	climbs uint64
	budget int // in tries
	tried  map[[sha256.Size]byte]bool
}

func (t *tester) shrink(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, t.ShrinkFor)
	defer cancel()
	s := &shrinker{tester: t, size: t.report.Found.size, budget: tries(t.ShrinkFor), tried: map[[sha256.Size]byte]bool{}}
	s.keep(t.report.Found)
	if t.ShrinkFor == 0 {
		return
	}
	s.progress()
	again := &trial{tester: t, args: s.best.Generate}
	if t.problem.Generator != nil && again.generate(ctx) && again.input != s.best.Input {
		t.note(fmt.Sprintf("%s prints different inputs for the same arguments, so --seed cannot repeat this; seed it with its first argument", t.problem.Generator.Name))
	}
	// Editing gains more from each try, so it is left most of the budget and the time.
	brief, endBrief := context.WithTimeout(ctx, t.ShrinkFor/2)
	perClimb := regenerations
	if t.isChecked() || t.isGuessing() { // otherwise this is the one step that gives a sound input
		perClimb = min(regenerations, t.report.Runs/2)
	}
	s.regenerate(brief, perClimb, s.budget*3/4)
	inTime := brief.Err() == nil
	endBrief()
	if len(s.best.Input) > maxEdited {
		t.note(fmt.Sprintf("the input is larger than %d MiB, so it was only regenerated at smaller sizes", maxEdited>>20))
	} else {
		// Where no edit helps, a fresh input may still be smaller.
		for s.edit(ctx); s.regenerate(ctx, regenerations, 0); s.edit(ctx) {
		}
	}
	if ctx.Err() != nil || !inTime {
		t.note("shrinking ran out of time, so another run may stop elsewhere; raise --shrink-for to go on")
	} else if s.budget <= 0 {
		t.note("shrinking used up its tries; raise --shrink-for to go on")
	}
}

func (s *shrinker) keep(f *Failure) {
	s.best, s.report.Shrunk = f, f
	if s.isChecked() || f.Generate != nil && !s.isGuessing() {
		s.report.Sound = f
	}
}

// regenerate climbs through the smaller sizes for as long as that helps, and reports whether it did.
func (s *shrinker) regenerate(ctx context.Context, perClimb, reserve int) (helped bool) {
	for ; s.budget > reserve; helped = true {
		s.climbs++
		kept := s.keepFirst(ctx, s.smallerSizes(perClimb))
		if kept == nil {
			break
		}
		s.size = kept.size
	}
	return helped
}

func tries(d time.Duration) int { return int(d.Seconds() * triesPerSecond) }

func (s *shrinker) progress() { s.OnProgress(Progress{Best: s.best, Tries: s.report.Tries}) }

// keepFirst keeps and returns the first candidate that is smaller and fails in the same way, if any.
func (s *shrinker) keepFirst(ctx context.Context, candidates iter.Seq[*trial]) (kept *trial) {
	if s.budget <= 0 || ctx.Err() != nil {
		return nil
	}
	same := func(c *trial) bool { return c.failure != nil && c.failure.Result.Verdict == s.best.Result.Verdict }
	race{
		jobs: s.task.Runner.Jobs(),
		run: func(ctx context.Context, c *trial) bool {
			if c.args == nil || c.generate(ctx) && len(c.input) < len(s.best.Input) {
				c.judge(ctx)
			}
			return same(c)
		},
		take: func(c *trial) bool {
			if same(c) {
				kept = c
			}
			s.tried[sha256.Sum256([]byte(c.input))] = true
			s.report.Tries++
			s.budget -= s.cost(c)
			s.progress()
			return s.budget > 0
		},
	}.over(ctx, candidates)
	if kept != nil {
		s.keep(kept.failure)
	}
	return kept
}

// cost is what a candidate takes from the budget. It overrates a run that went
// to its limit, so that the budget runs out before the clock does.
func (s *shrinker) cost(c *trial) int {
	cost := 1 + len(c.input)/bytesPerTry
	if limits := s.program.Limits(s.problem.Limits); c.failure != nil && c.failure.Result.Verdict == problem.TLE {
		if c.failure.Result.Usage.Limit == "wall" {
			limits.Time = limits.Wall
		}
		cost += tries(limits.Time * 3 / 2)
	}
	return cost
}

// smallerSizes climbs to the size of the best input, in steps that are fine at both ends.
func (s *shrinker) smallerSizes(total int) iter.Seq[*trial] {
	sizes := []int{s.size}
	for step := 1; step < s.size; step += 1 + step/2 {
		sizes = append(sizes, step, s.size-step)
	}
	slices.Sort(sizes)
	sizes = slices.Compact(sizes)
	each := min(40, max(1, total/len(sizes)))
	return func(yield func(*trial) bool) {
		for i := range len(sizes) * each {
			if !yield(s.generated(s.random(regenerationSeeds+s.climbs<<16+uint64(i)), sizes[i/each])) {
				return
			}
		}
	}
}

func (s *shrinker) edit(ctx context.Context) {
	choose := func(edits iter.Seq[*input.Edit]) *input.Edit {
		kept := s.keepFirst(ctx, func(yield func(*trial) bool) {
			for e := range edits {
				if !s.tried[sha256.Sum256([]byte(e.Text))] && !yield(&trial{tester: s.tester, input: e.Text, edit: e}) {
					return
				}
			}
		})
		if kept == nil {
			return nil
		}
		return kept.edit
	}
	guide, err := s.guide(ctx)
	if err == nil {
		err = input.Shrink(ctx, s.best.Input, guide, choose)
	}
	if err != nil {
		s.note("the input was only regenerated: " + err.Error())
	}
}
