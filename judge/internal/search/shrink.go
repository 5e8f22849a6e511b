package search

import (
	"context"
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
	tried  map[problem.Digest]bool
}

// Shrink returns a failure that is as small as the time allows, and still sound. The one given came from the generator.
func (m *Maker) Shrink(ctx context.Context, subject Subject, found *Failure, limit time.Duration) *Failure {
	t := &tester{Options: Options{Maker: *m, ShrinkFor: limit}, subject: subject, problem: m.Task.Problem}
	t.report.Found = found
	t.shrink(ctx)
	return t.report.Sound
}

func (t *tester) shrink(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, t.ShrinkFor)
	defer cancel()
	s := &shrinker{tester: t, budget: tries(t.ShrinkFor), tried: map[problem.Digest]bool{}}
	s.size = max(1, t.report.Found.Size)
	s.keep(t.report.Found)
	if t.ShrinkFor == 0 {
		return
	}
	s.progress(Progress{Best: s.best})
	// Editing gains more from each try, so it is left most of the budget and the time.
	brief, endBrief := context.WithTimeout(ctx, t.ShrinkFor/2)
	perClimb := regenerations
	if t.isChecked() || t.isInferred() { // otherwise this is the one step that gives a sound input
		perClimb = min(regenerations, t.report.Runs/2)
	}
	s.regenerate(brief, perClimb, s.budget*3/4)
	inTime := brief.Err() == nil
	endBrief()
	if s.best.Bytes > maxEdited {
		const format = "the input is larger than %d MiB, so it was only regenerated at smaller sizes"
		t.note(fmt.Sprintf(format, maxEdited>>20))
	} else {
		s.edit(ctx)
		for s.regenerate(ctx, regenerations, 0) { // where no edit helps, a fresh input may still be smaller
			s.edit(ctx)
		}
	}
	if ctx.Err() != nil || !inTime {
		t.note("shrinking ran out of time, so another run may stop elsewhere; raise " + t.ShrinkFlag + " to go on")
	} else if s.budget <= 0 {
		t.note("shrinking used up its tries; raise " + t.ShrinkFlag + " to go on")
	}
}

func tries(d time.Duration) int { return int(d.Seconds() * triesPerSecond) }

func (s *shrinker) keep(f *Failure) {
	s.best, s.report.Shrunk = f, f
	if s.isChecked() || f.Generate != nil && !s.isInferred() {
		s.report.Sound = f
	}
}

// keepFirst keeps the first candidate that is smaller and fails in the same way, and reports whether there was one.
func (s *shrinker) keepFirst(ctx context.Context, candidates iter.Seq[*Candidate]) bool {
	if s.budget <= 0 {
		return false
	}
	before, verdict := s.best, s.best.Result.Verdict
	failsAlike := func(c *Candidate) bool { return c.failure != nil && c.failure.Result.Verdict == verdict }
	Loop[*Candidate]{
		Jobs: s.Task.Runner.Jobs(),
		Run: func(ctx context.Context, c *Candidate) bool {
			if c.edit != nil || s.Generate(ctx, c) && c.Bytes < before.Bytes {
				s.try(ctx, c)
			}
			return failsAlike(c)
		},
		Take: func(c *Candidate) bool {
			if failsAlike(c) {
				s.keep(c.failure)
			}
			s.tried[c.Digest] = s.tried[c.Digest] || c.edit != nil || c.Bytes < before.Bytes // others were not run
			s.report.Tries++
			s.budget -= s.cost(c)
			s.progress(Progress{Best: s.best, Tries: s.report.Tries})
			return s.budget > 0
		},
	}.Over(ctx, candidates)
	return s.best != before
}

// cost is what a candidate takes from the budget. It overrates a run that went
// to its limit, so that the budget runs out before the clock does.
func (s *shrinker) cost(c *Candidate) int {
	cost := 1 + int(c.Bytes/bytesPerTry)
	if c.failure == nil || c.failure.Result.Verdict != problem.TLE {
		return cost
	}
	limits := s.subject.Program.Limits(s.problem.Limits)
	if c.failure.Result.Usage.Limit == "wall" {
		return cost + tries(limits.Wall*3/2)
	}
	return cost + tries(limits.Time*3/2)
}

// regenerate climbs through the smaller sizes for as long as that helps, and reports whether it did.
func (s *shrinker) regenerate(ctx context.Context, perClimb, reserve int) (helped bool) {
	for s.budget > reserve && s.keepFirst(ctx, s.smallerSizes(perClimb)) {
		s.size, helped = s.best.Size, true
	}
	return helped
}

// smallerSizes climbs to the size of the best input, in steps that are fine at both ends, and with new seeds each time.
func (s *shrinker) smallerSizes(total int) iter.Seq[*Candidate] {
	s.climbs++
	sizes := []int{s.size}
	for step := 1; step < s.size; step += 1 + step/2 {
		sizes = append(sizes, step, s.size-step)
	}
	slices.Sort(sizes)
	sizes = slices.Compact(sizes)
	each := min(40, max(1, total/len(sizes)))
	return func(yield func(*Candidate) bool) {
		for i := range len(sizes) * each {
			if !yield(s.Nth(regenerationSeeds+s.climbs<<16+uint64(i), sizes[i/each])) {
				return
			}
		}
	}
}

// edit keeps smaller and smaller edits of the best input, until none fails.
func (s *shrinker) edit(ctx context.Context) {
	choose := func(edits iter.Seq[*input.Edit]) *input.Edit {
		untried := func(yield func(*Candidate) bool) {
			for edit := range edits {
				c := s.Given(edit.Text)
				c.edit, c.Size = edit, min(s.best.Size, len(edit.Text)/2)
				if !s.tried[c.Digest] && !yield(c) {
					return
				}
			}
		}
		if !s.keepFirst(ctx, untried) {
			return nil
		}
		return s.best.edit
	}
	guide, err := s.guide(ctx)
	if err == nil {
		err = input.Shrink(ctx, s.best.Text(), guide, choose)
	}
	if err != nil {
		s.note("the input was only regenerated: " + err.Error())
	}
}
