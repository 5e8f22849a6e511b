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
	batch = 16
	// A right solution meets at least so many small inputs, if there is time.
	leastChecked  = 16 * batch
	maxClimbs     = 400
	maxShrinkTime = 2 * time.Second
)

// effort is what has been tried on a suspect.
type effort struct {
	isBusy bool
	// It has met so many of the kept cases, of the small inputs, and of the climber's.
	keptTried, smallTried, climbs int
	onSmall, onLarge              time.Duration
	climber                       *search.Climber
}

func (e *effort) spent() time.Duration { return e.onSmall + e.onLarge }

// oneByOne leaves the other slots to the other suspects.
var oneByOne = runner.JudgeOptions{FailFast: true, Serial: true, NoDialogue: true}

func (s *Suspect) subject() search.Subject { return search.Subject{Program: s.Program} }

// judge returns a suspect's first failure, and whether it could be judged.
func (h *hardener) judge(ctx context.Context, s *Suspect, inputs ...*search.Candidate) (*search.Failure, bool) {
	failure, err := s.subject().FirstFailure(ctx, h.Task, oneByOne, inputs...)
	if err != nil {
		h.recordError(ctx, &h.report.Fault, fmt.Errorf("%s cannot be judged: %w", s.Source, err))
	}
	return failure, err == nil
}

// search gives each uncaught suspect the same time, so that a slow one cannot starve the rest. The right
// solutions take part too, as a failure of theirs is a disagreement.
func (h *hardener) search(ctx context.Context) {
	suspects := append(lists.Filter(h.report.Suspects, (*Suspect).isUncaught), h.right...)
	h.each(ctx, h.Task.Runner.Jobs(), func(int) {
		for s := h.nextSuspect(suspects, nil); s != nil && ctx.Err() == nil; s = h.nextSuspect(suspects, s) {
			h.try(ctx, s)
		}
	})
}

// hasMore reports whether anything is left to try on a suspect.
func (h *hardener) hasMore(s *Suspect) bool {
	if s.Want == problem.AC {
		return s.smallTried < min(leastChecked, len(h.pools[""]))
	}
	return s.catchers == nil && (s.smallTried < len(h.pools[s.Group]) || s.climbs < maxClimbs)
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
		if !s.isBusy && !h.hasMore(s) {
			continue
		}
		if s.Want != problem.AC {
			left++
		}
		if !s.isBusy && (next == nil || s.spent() < next.spent()) {
			next = s
		}
	}
	h.OnProgress("searching; still uncaught", left)
	if next != nil {
		next.isBusy = true
	}
	return next
}

// try takes a suspect one step further: through a case that is kept anyway, a batch of small inputs or a large one.
func (h *hardener) try(ctx context.Context, s *Suspect) {
	began, hasSmall := time.Now(), s.smallTried < len(h.pools[s.Group])
	switch {
	case s.Want != problem.AC && s.keptTried < len(h.kept):
		h.tryKept(ctx, s)
	case s.Want == problem.AC, hasSmall && (s.onSmall <= s.onLarge || s.climbs >= maxClimbs):
		h.trySmall(ctx, s)
		s.onSmall += time.Since(began)
		return
	default:
		h.tryLarge(ctx, s)
	}
	s.onLarge += time.Since(began)
}

func (h *hardener) tryKept(ctx context.Context, s *Suspect) {
	c := h.kept[s.keptTried]
	failure, _ := h.judge(ctx, s, c.Candidate)
	if h.catches(ctx, s, failure) {
		s.catchers = []*Case{c}
	}
	if ctx.Err() == nil {
		s.keptTried++
	}
}

func (h *hardener) trySmall(ctx context.Context, s *Suspect) {
	pool := h.pools[s.Group]
	inputs := pool[s.smallTried:min(s.smallTried+batch, len(pool))]
	switch failure, _ := h.judge(ctx, s, inputs...); {
	case failure == nil:
		s.smallTried += len(inputs)
	case s.Want == problem.AC:
		h.disagree(s, failure)
		s.smallTried = len(pool)
	default:
		s.smallTried += slices.Index(inputs, failure.Candidate) + 1
		h.credit(ctx, s, failure)
	}
}

// tryLarge climbs towards the inputs that cost this suspect the most.
func (h *hardener) tryLarge(ctx context.Context, s *Suspect) {
	if s.climber == nil {
		s.climber = h.makerFor(s.Group).Climber(ctx, h.literals)
	}
	c := s.climber.Next()
	s.climbs++
	if c == nil {
		s.climbs = maxClimbs
		return
	}
	h.work(ctx, s.climber, c, func() {
		failure, _ := s.subject().Measure(ctx, h.Task, oneByOne, c) // an error catches nothing
		h.credit(ctx, s, failure)
	})
	s.climber.Learn(c)
}

// credit makes a case of a failure, if it is one that counts.
func (h *hardener) credit(ctx context.Context, s *Suspect, failure *search.Failure) {
	if !h.catches(ctx, s, failure) {
		return
	}
	if found := h.newCase(ctx, failure.Candidate, "catches"); found != nil {
		s.catchers, s.failure = []*Case{found}, failure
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
		if smaller := h.Shrink(ctx, s.subject(), s.failure, share); smaller != nil && smaller != s.failure {
			h.credit(ctx, s, smaller)
		}
	}
}

// crossCheck tries each suspect on the inputs that caught the others, so that few of those are needed. It has no
// deadline, since a suspect may be called a survivor only when it has met every case.
func (h *hardener) crossCheck(ctx context.Context) {
	caught := lists.Filter(h.report.Suspects, func(s *Suspect) bool { return s.failure != nil })
	found := lists.Map(caught, func(s *Suspect) *Case { return s.catchers[0] })
	h.each(ctx, len(h.report.Suspects), func(i int) {
		h.progress("choosing the cases", i)
		s := h.report.Suspects[i]
		for s.isUncaught() && s.keptTried < len(h.kept) && ctx.Err() == nil {
			h.tryKept(ctx, s)
		}
		for _, c := range found {
			isQuick := s.failure != nil && s.failure.Result.Verdict != problem.TLE
			if !s.isUncaught() && !isQuick || slices.Contains(s.catchers, c) {
				continue
			}
			if failure, _ := h.judge(ctx, s, c.Candidate); h.catches(ctx, s, failure) {
				s.catchers = append(s.catchers, c)
			}
		}
	})
	if ctx.Err() != nil && slices.ContainsFunc(h.report.Suspects, (*Suspect).isUncaught) {
		h.untested("the submissions that still pass may not have met every new case")
	}
}
