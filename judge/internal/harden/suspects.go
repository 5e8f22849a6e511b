package harden

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

const (
	// A suspect meets the largest cases after so many small inputs, unless it is said to be slow.
	smallFirst = 4 * batch
	// exhausted marks a suspect that has met every input.
	exhausted     = -1
	maxShrinkTime = 2 * time.Second
	// A mutant that takes this many times as long as its original, and this much more, is taken to loop.
	loopFactor, loopMargin = 5, 100 * time.Millisecond
)

// oneByOne leaves the other slots to the other suspects.
var oneByOne = runner.JudgeOptions{FailFast: true, Serial: true, NoDialogue: true}

func (s *Suspect) subject() search.Subject { return search.Subject{Program: s.Program, Files: s.Files} }

// judge returns a suspect's first failure, and whether it could be judged.
// usual is how long a mutant's original takes on such inputs; 0 gives it the whole limit.
func (h *hardener) judge(
	ctx context.Context, s *Suspect, usual time.Duration, inputs ...*search.Candidate,
) (failure *search.Failure, ok bool) {
	task := h.Task
	if usual > 0 {
		task = task.WithTimeLimit(min(h.problem.Limits.Time, loopFactor*usual+loopMargin))
	}
	failure, err := s.subject().FirstFailure(ctx, task, oneByOne, inputs...)
	if err != nil {
		h.recordError(ctx, &h.report.Fault, fmt.Errorf("%s cannot be judged: %w", s.Source, err))
	}
	return failure, err == nil
}

// search gives each uncaught suspect the same time, so that a slow one cannot starve the rest. The right
// solutions take part too, as a failure of theirs is a disagreement.
func (h *hardener) search(ctx context.Context) {
	suspects := lists.Filter(h.report.Suspects, (*Suspect).isUncaught)
	for _, s := range suspects { // an earlier search may have left one taken, or done with all the cases that it had
		s.isBusy = false
		if s.smallTried == exhausted {
			s.smallTried = maxPool
		}
	}
	for _, right := range h.right {
		suspects = append(suspects, new(right.Suspect))
	}
	h.each(ctx, h.Task.Runner.Jobs(), func(int) {
		for s := h.nextSuspect(suspects, nil); s != nil && ctx.Err() == nil; s = h.nextSuspect(suspects, s) {
			began := time.Now()
			h.try(ctx, s)
			spent := time.Since(began)
			if s.Want != problem.AC && !s.IsMutant() {
				spent /= 4 // the author's own are known to be wrong, so they get more
			}
			s.spent += spent
		}
	})
}

// nextSuspect gives one back, and takes the one that has had the least time.
func (h *hardener) nextSuspect(suspects []*Suspect, done *Suspect) (next *Suspect) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if done != nil {
		done.isBusy = false
	}
	left := 0
	for _, s := range suspects {
		if !s.isBusy && (s.catchers != nil || s.smallTried == exhausted) {
			continue
		}
		if s.Want != problem.AC {
			left++
		}
		if !s.isBusy && (next == nil || s.spent < next.spent) {
			next = s
		}
	}
	h.OnProgress("searching; still uncaught", left)
	if next == nil || left == 0 && next.smallTried >= smallFirst {
		return nil
	}
	next.isBusy = true
	return next
}

// try takes a suspect one step further: through a case that is kept anyway, or a batch of small inputs.
func (h *hardener) try(ctx context.Context, s *Suspect) {
	kept := h.bounds
	if s.Want == problem.TLE || s.Want == problem.MLE || s.smallTried >= smallFirst {
		kept = slices.Concat(h.bounds, h.largest)
	}
	if s.Want == problem.AC || s.keptTried >= len(kept) {
		h.trySmall(ctx, s)
		return
	}
	c := kept[s.keptTried]
	failure, _ := h.judge(ctx, s, 0, c.Candidate)
	if ctx.Err() == nil {
		s.keptTried++
	}
	if h.catches(ctx, s, failure) {
		s.catchers = []*Case{c}
	}
}

func (h *hardener) trySmall(ctx context.Context, s *Suspect) {
	inputs := h.inputsFrom(ctx, cmp.Or(h.pools[s.Group], h.pools[""]), s.smallTried)
	var usual time.Duration
	if s.IsMutant() {
		usual = max(time.Millisecond, s.original.quickest)
	}
	failure, ok := h.judge(ctx, s, usual, inputs...)
	s.hasMetSmall = s.hasMetSmall || ok && len(inputs) > 0
	switch {
	case ctx.Err() != nil:
	case len(inputs) == 0 && s.smallTried < smallFirst:
		s.smallTried = smallFirst // there are few inputs, but the largest are still to come
	case len(inputs) == 0:
		s.smallTried = exhausted
	case failure == nil:
		s.smallTried += len(inputs)
	case s.Want == problem.AC:
		h.disagree(s, failure)
		s.smallTried = exhausted
	default:
		s.smallTried += slices.Index(inputs, failure.Candidate) + 1
		if failure.Result.Verdict == problem.TLE && usual > 0 { // only the real limit counts
			failure, _ = s.subject().FirstFailure(ctx, h.Task, oneByOne, failure.Candidate)
		}
		if !h.catches(ctx, s, failure) {
			return
		}
		if found := h.newCase(ctx, failure.Candidate, "catches", ""); found != nil {
			s.catchers, s.failure = []*Case{found}, failure
		}
	}
}

// shrink makes the failing inputs small, from the largest. It leaves a TLE, as each try would take the whole limit.
func (h *hardener) shrink(ctx context.Context) {
	isQuick := func(s *Suspect) bool { return s.failure != nil && s.failure.Result.Verdict != problem.TLE }
	caught := lists.Filter(h.report.Suspects, isQuick)
	slices.SortStableFunc(caught, func(a, b *Suspect) int { return cmp.Compare(b.failure.Bytes, a.failure.Bytes) })
	deadline, _ := ctx.Deadline()
	for i, s := range caught {
		h.progress("shrinking", i)
		share := min(maxShrinkTime, time.Until(deadline)/time.Duration(len(caught)-i+1))
		if ctx.Err() != nil || share <= 0 {
			return
		}
		smaller := h.Shrink(ctx, s.subject(), s.failure, share)
		if smaller == s.failure {
			continue
		}
		if found := h.newCase(ctx, smaller.Candidate, "catches", ""); found != nil && h.catches(ctx, s, smaller) {
			s.catchers = []*Case{found}
		}
	}
}

// crossCheck tries each suspect on the inputs that caught the others, so that few of those are needed.
func (h *hardener) crossCheck(ctx context.Context) {
	caught := lists.Filter(h.report.Suspects, func(s *Suspect) bool { return s.failure != nil })
	found := lists.Map(caught, func(s *Suspect) *Case { return s.catchers[0] })
	h.each(ctx, len(caught), func(i int) {
		h.progress("choosing the cases", i)
		s := caught[i]
		for j, c := range found {
			if j == i || s.failure.Result.Verdict == problem.TLE {
				continue
			}
			failure, _ := s.subject().FirstFailure(ctx, h.Task, oneByOne, c.Candidate) // an error catches nothing
			if h.catches(ctx, s, failure) {
				s.catchers = append(s.catchers, c)
			}
		}
	})
}
