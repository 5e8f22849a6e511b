package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/cpjudge/runner/problem"
)

const (
	// patience is how long one program may run before it counts as holding up the search.
	patience = 2 * time.Second
	// hang is how long it may run, once the search is overdue, if earlier rounds gave no warning.
	hang = 10 * time.Second
	// hopeless is how many inputs may be left out, before any is taken.
	hopeless = 200
)

// Search tries a program in rounds, and holds what they have tested.
type Search struct {
	*tester
	slowest        time.Duration // that the problem's own programs have taken over a round
	firstRejection error
	latest         map[int]problem.Digest // the input, by SIZE
	repeats        int                    // rounds with the same input as the last of their SIZE
	early          []*Candidate           // the first rounds with different inputs
	firstLeftOut   *Fault
	firstUndecided *Candidate

	answersDiffer, answered bool // the second means that one was more than white space
}

// Run tries a source's candidates up to the first failure or fault. It starts new ones for as long as there is time,
// and at least one.
func (s *Search) Run(ctx context.Context, source Source, limit time.Duration) {
	start := time.Now()
	rounds := func(yield func(*Candidate) bool) {
		for c := range All(source) {
			if !yield(c) || time.Since(start) >= limit {
				return
			}
		}
	}
	Loop[*Candidate]{
		Jobs: s.Task.Runner.Jobs(),
		Run: func(ctx context.Context, c *Candidate) bool {
			source.Work(ctx, c, func() { s.try(ctx, c) })
			return c.failure != nil || c.Fault != nil && !c.Fault.LeftOut
		},
		Take: func(c *Candidate) bool {
			s.count(c)
			source.Learn(c)
			s.progress(Progress{Rounds: s.report.Runs, Size: s.report.Size})
			return s.report.LeftOut < hopeless || s.report.LeftOut < s.report.Runs
		},
		Watch: func(running []*Candidate, decided bool) bool {
			return s.watch(running, !decided && time.Since(start) > limit)
		},
	}.Over(ctx, rounds)
	s.report.Elapsed += time.Since(start)
}

// count takes in the next round.
func (s *Search) count(c *Candidate) {
	report := &s.report
	switch {
	case c.Rejection != nil:
		s.firstRejection = cmp.Or(s.firstRejection, c.Rejection)
		return
	case c.IsTooHard:
		report.TooHard++
		return
	case c.IsSkipped:
		return
	}
	report.Runs++
	if c.Fault != nil && c.Fault.LeftOut {
		report.LeftOut++
		s.firstLeftOut = cmp.Or(s.firstLeftOut, c.Fault)
		return
	}
	if last := c.stage.Load(); last.role == Submission {
		s.slowest = max(s.slowest, last.spent)
	}
	if c.isUndecided {
		report.Undecided++
		s.firstUndecided = cmp.Or(s.firstUndecided, c)
	}
	report.Time, report.Memory = max(report.Time, c.usage.CPU), max(report.Memory, c.usage.Memory)
	if s.latest[c.Size] == c.Digest {
		s.repeats++
	}
	if !s.report.Inputs[c.Digest] && len(s.early) < maxRepeated {
		s.early = append(s.early, c)
	}
	s.report.Inputs[c.Digest], s.latest[c.Size] = true, c.Digest
	s.answersDiffer = s.answersDiffer || c.Printed != s.early[0].Printed
	s.answered = s.answered || strings.TrimSpace(c.Printed) != ""
	report.Size, report.Bytes = max(report.Size, c.Size), max(report.Bytes, c.Bytes)
	report.Found, report.Fault = c.failure, c.Fault
}

// watch ends a search that is overdue and waits only for the problem's own programs.
// A run of the submission always gets its verdict.
func (s *Search) watch(running []*Candidate, overdue bool) bool {
	var oldest *stage
	for i, c := range running {
		now := c.stage.Load()
		isSlow := now != nil && time.Since(now.since) > patience
		overdue = overdue && isSlow && now.role != Submission
		if isSlow && i == 0 {
			oldest = now
			s.progress(Progress{Rounds: s.report.Runs, Size: c.Size, Waiting: now.role})
		}
	}
	if !overdue {
		return true
	}
	c, waited := running[0], time.Since(oldest.since)
	message := fmt.Sprintf("the %s was still running on size %d after %.0f s", oldest.role, c.Size, waited.Seconds())
	switch {
	case s.slowest > max(patience/10, waited/50): // it has been slowing down with size
		s.note(message + "; a lower --max-size gives more rounds")
	case waited > hang:
		err := errors.New(message + "; if it is only slow, lower --max-size or raise --for")
		s.report.Runs++
		s.report.Fault = &Fault{Role: oldest.role, Err: err, Generate: c.Generate}
		if oldest.role != Generator { // which may yet set the input
			s.report.Fault.Input = c.Text()
		}
	default:
		return true
	}
	return false
}
