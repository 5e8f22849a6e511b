package harden

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/cpjudge/judge/internal/stress"
	"example.com/cpjudge/runner/problem"
)

const (
	// A suspect meets the largest cases after so many small inputs, unless it is said to be slow.
	smallFirst = 4 * batch
	// exhausted marks a suspect that has met every input.
	exhausted     = -1
	maxShrinkTime = 2 * time.Second
)

// search gives each survivor the same time, so that a slow one cannot starve the rest. The right
// solutions take part too, as a failure of theirs is a disagreement.
func (h *hardener) search(ctx context.Context) {
	suspects := h.survivors()
	for _, s := range suspects { // an earlier search may have left one taken, or done with all the cases that it had
		if s.isBusy = false; s.tried == exhausted {
			s.tried = maxPool
		}
	}
	for _, right := range h.right {
		suspects = append(suspects, right.asSuspect())
	}
	h.workers(func() {
		for s := h.nextSuspect(suspects, nil); s != nil && ctx.Err() == nil; s = h.nextSuspect(suspects, s) {
			began := time.Now()
			h.try(ctx, s)
			if s.spent += time.Since(began); s.Want != problem.AC && !s.IsMutant() {
				s.spent -= time.Since(began) * 3 / 4 // the author's own are known to be wrong, so they get more
			}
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
		if !s.isBusy && (s.catchers != nil || s.tried == exhausted) {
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
	if next == nil || left == 0 && next.tried >= smallFirst {
		return nil
	}
	next.isBusy = true
	return next
}

// try takes a suspect one step further.
func (h *hardener) try(ctx context.Context, s *Suspect) {
	isSlow := s.Want == problem.TLE || s.Want == problem.MLE
	if kept := slices.Concat(h.bounds, h.largest); s.Want != problem.AC && s.met < len(kept) && (isSlow || s.tried >= smallFirst || s.met < len(h.bounds)) {
		c := kept[s.met]
		failure, err := h.firstFailure(ctx, s, []problem.Case{c.Case}, 0)
		if ctx.Err() != nil {
			return
		}
		if s.met++; !h.blame(ctx, err) && failure != nil && h.catches(ctx, s, c.Case, failure.result.Verdict) {
			s.catchers = []*Case{c}
		}
		return
	}
	inputs := h.inputsFrom(ctx, cmp.Or(h.pools[s.Group], h.pools[""]), s.tried)
	if ctx.Err() != nil {
		return
	} else if len(inputs) == 0 {
		if s.tried < smallFirst {
			s.tried = smallFirst // there are few inputs, but the largest are still to come
		} else {
			s.tried = exhausted
		}
		return
	}
	var usual time.Duration
	if s.IsMutant() {
		usual = max(time.Millisecond, s.original.quickest)
	}
	failure, err := h.firstFailure(ctx, s, inputs, usual)
	s.hasMetInputs = s.hasMetInputs || err == nil
	if h.blame(ctx, err) || failure == nil {
		if ctx.Err() == nil {
			s.tried += len(inputs)
		}
		return
	}
	c := inputs[failure.index]
	if s.tried += failure.index + 1; failure.result.Verdict == problem.TLE && usual > 0 { // only the real limit counts
		if failure, _ = h.firstFailure(ctx, s, []problem.Case{c}, 0); failure == nil {
			return
		}
	}
	if s.Want == problem.AC {
		h.disagree(s, c, failure.result)
		s.tried = exhausted
	} else if h.catches(ctx, s, c, failure.result.Verdict) {
		h.witness(ctx, s, c, failure)
	}
}

func (h *hardener) witness(ctx context.Context, s *Suspect, c problem.Case, failed *failure) {
	found, err := h.small(ctx, c)
	if err != nil {
		return
	}
	input, _ := c.Input.Head(found.Bytes) // it is in memory
	found.Reason = "catches"
	s.catchers, s.witness = []*Case{found}, &stress.Failure{Input: string(input), Generate: c.Generate, Result: failed.result}
}

// shrink makes the witnesses small, from the largest. It leaves one that fails by the clock, as each try would take the whole limit.
func (h *hardener) shrink(ctx context.Context) {
	caught := slices.DeleteFunc(slices.Clone(h.report.Suspects), func(s *Suspect) bool { return s.witness == nil || s.witness.Result.Verdict == problem.TLE })
	slices.SortStableFunc(caught, func(a, b *Suspect) int { return cmp.Compare(len(b.witness.Input), len(a.witness.Input)) })
	deadline, _ := ctx.Deadline()
	for i, s := range caught {
		h.progress("shrinking", i)
		share := min(maxShrinkTime, time.Until(deadline)/time.Duration(len(caught)-i+1))
		if ctx.Err() != nil || share <= 0 {
			return
		}
		options := stress.Options{Template: h.Template, Seed: h.Seed, MaxSize: h.MaxSize, ShrinkFor: share, Files: s.Files}
		smaller := stress.Shrink(ctx, h.task, s.Program, s.witness, options)
		if smaller == s.witness {
			continue
		}
		c := h.Template
		c.Name, c.Generate, c.Input, c.Answer = "a shrunk input", smaller.Generate, smaller.Case().Input, smaller.Case().Answer
		if found, err := h.small(ctx, c); err == nil && h.catches(ctx, s, c, smaller.Result.Verdict) {
			found.Reason, s.catchers = "catches", []*Case{found}
		}
	}
}

// crossCheck tries each suspect on the inputs that caught the others, so that few of those are needed.
func (h *hardener) crossCheck(ctx context.Context) {
	var witnesses []*Case
	suspects := slices.DeleteFunc(slices.Clone(h.report.Suspects), func(s *Suspect) bool { return s.witness == nil })
	for _, s := range suspects {
		witnesses = append(witnesses, s.catchers[0])
	}
	h.each(ctx, "choosing the cases", len(suspects), func(i int) {
		s := suspects[i]
		for j, c := range witnesses {
			if j == i || s.witness.Result.Verdict == problem.TLE {
				continue
			}
			failure, _ := h.firstFailure(ctx, s, []problem.Case{c.Case}, 0) // one that cannot be judged is not caught
			if failure != nil && h.catches(ctx, s, c.Case, failure.result.Verdict) {
				s.catchers = append(s.catchers, c)
			}
		}
	})
}
