package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math/bits"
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

// stress is a test that goes through rounds, with what they have tested.
type stress struct {
	*tester
	slowest        time.Duration // that the problem's own programs have taken over a round
	inputs         map[problem.Digest]bool
	latest         map[int]problem.Digest // the input, by SIZE
	repeats        int                    // rounds with the same input as the last of their SIZE
	early          []*Candidate           // the first rounds with different inputs
	firstLeftOut   *Fault
	firstUndecided *Candidate

	answersDiffer, answered bool // the second means that one was more than white space
}

// sizeOf returns a round's SIZE. The ceiling rises by one in ten rounds up to 20,
// and then doubles every hundred. A quarter of the rounds are at the ceiling; the
// rest are spread over the orders of magnitude below, where rare cases are likelier.
func sizeOf(round, maxSize int, random uint64) int {
	ceiling := min(maxSize, 1+round/10)
	if round >= 200 {
		ceiling = min(maxSize, (20+round%100/5)<<min(round/100-2, 32))
	}
	if round%4 == 0 {
		return ceiling
	}
	top := min(ceiling, 4<<(random>>32%uint64(max(1, bits.Len(uint(ceiling))-1))))
	return top - int(random%(1<<32))%(top-top/5)
}

// risingSizes yields one candidate, and then more for as long as there is time.
func (t *tester) risingSizes() iter.Seq[*Candidate] {
	return func(yield func(*Candidate) bool) {
		start := time.Now()
		for n := 0; n == 0 || time.Since(start) < t.For; n++ {
			if !yield(t.Nth(uint64(2*n), sizeOf(n, t.MaxSize, t.random(uint64(2*n+1))))) {
				return
			}
		}
	}
}

// run tries the candidates up to the first failure or fault.
func (s *stress) run(ctx context.Context, rounds iter.Seq[*Candidate]) {
	start := time.Now()
	s.inputs, s.latest = map[problem.Digest]bool{}, map[int]problem.Digest{}
	Loop[*Candidate]{
		Jobs: s.Task.Runner.Jobs(),
		Run: func(ctx context.Context, c *Candidate) bool {
			if s.Generate(ctx, c) {
				s.try(ctx, c)
			}
			return c.failure != nil || c.Fault != nil && !c.Fault.LeftOut
		},
		Take: func(c *Candidate) bool {
			s.count(c)
			s.progress(Progress{Rounds: s.report.Runs, Size: s.report.Size})
			return s.report.LeftOut < hopeless || s.report.LeftOut < s.report.Runs
		},
		Watch: func(running []*Candidate, decided bool) bool {
			return s.watch(running, !decided && time.Since(start) > s.For)
		},
	}.Over(ctx, rounds)
	s.report.Elapsed = time.Since(start)
}

// count takes in the next round.
func (s *stress) count(c *Candidate) {
	report := &s.report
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
	if s.latest[c.Size] == c.Digest {
		s.repeats++
	}
	if !s.inputs[c.Digest] && len(s.early) < maxRepeated {
		s.early = append(s.early, c)
	}
	s.inputs[c.Digest], s.latest[c.Size] = true, c.Digest
	s.answersDiffer = s.answersDiffer || c.Printed != s.early[0].Printed
	s.answered = s.answered || strings.TrimSpace(c.Printed) != ""
	report.Size, report.Different = max(report.Size, c.Size), len(s.inputs)
	report.Found, report.Fault = c.failure, c.Fault
}

// watch ends a search that is overdue and waits only for the problem's own programs.
// A run of the submission always gets its verdict.
func (s *stress) watch(running []*Candidate, overdue bool) bool {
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
