package stress

import (
	"context"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"strconv"
	"time"
)

const (
	// patience is how long one program may run before it counts as holding up the search.
	patience = 2 * time.Second
	// hang is how long it may run, once the search is overdue, if earlier rounds gave no warning.
	hang = 10 * time.Second
)

// sizeOf returns a round's SIZE. The ceiling rises by one in ten rounds up to 20,
// and then doubles every hundred. A quarter of the rounds are at the ceiling; the
// rest are spread over the orders of magnitude below, where rare cases are likelier.
func sizeOf(round, maxSize int, random uint64) int {
	ceiling := 1 + round/10
	if round >= 200 {
		ceiling = (20 + round%100/5) << min(round/100-2, 32)
	}
	if ceiling = min(ceiling, maxSize); round%4 == 0 {
		return ceiling
	}
	top := min(ceiling, 4<<(random>>32%uint64(max(1, bits.Len(uint(ceiling))-1))))
	return top - int(random%(1<<32))%(top-top/5)
}

// random returns the nth number of the seed's sequence.
func (t *tester) random(n uint64) uint64 { return rand.NewPCG(t.Seed, n).Uint64() }

// generated returns a trial of the generator's. Its SEED fits an int in any language.
func (t *tester) generated(random uint64, size int) *trial {
	return &trial{tester: t, size: size, args: []string{strconv.FormatUint(random>>33, 10), strconv.Itoa(size)}}
}

func (t *tester) search(ctx context.Context) {
	start, report := time.Now(), &t.report
	rounds := func(yield func(*trial) bool) {
		for n := 0; n == 0 || time.Since(start) < t.For; n++ {
			if !yield(t.generated(t.random(uint64(2*n)), sizeOf(n, t.MaxSize, t.random(uint64(2*n+1))))) {
				return
			}
		}
	}
	race{
		jobs: t.task.Runner.Jobs(),
		run: func(ctx context.Context, round *trial) bool {
			if round.started = time.Now(); round.generate(ctx) {
				round.judge(ctx)
			}
			return round.failure != nil || round.fault != nil
		},
		take: func(round *trial) bool {
			report.Runs++
			if last := round.stage.Load(); last.role == submission {
				t.slowest = max(t.slowest, last.since.Sub(round.started))
			}
			t.count(round)
			report.Found, report.Fault = round.failure, round.fault
			t.OnProgress(Progress{Rounds: report.Runs, Size: report.Size})
			return report.LeftOut < hopeless || report.LeftOut < report.Runs
		},
		watch: func(running []*trial, decided bool) bool {
			return t.watch(running, !decided && time.Since(start) > t.For)
		},
	}.over(ctx, rounds)
	report.Elapsed = time.Since(start)
}

// watch ends a search that is overdue and waits only for the problem's own programs.
// A run of the submission always gets its verdict.
func (t *tester) watch(running []*trial, overdue bool) bool {
	var oldest *stage
	for i, round := range running {
		now := round.stage.Load()
		slow := now != nil && time.Since(now.since) > patience
		if overdue = overdue && slow && now.role != submission; slow && i == 0 {
			oldest = now
			t.OnProgress(Progress{Rounds: t.report.Runs, Size: round.size, Waiting: now.role})
		}
	}
	if !overdue {
		return true
	}
	round, waited := running[0], time.Since(oldest.since)
	message := fmt.Sprintf("the %s was still running on size %d after %.0f s", oldest.role, round.size, waited.Seconds())
	switch {
	case t.slowest > max(patience/10, waited/50): // it has been slowing down with size
		t.note(message + "; a lower --max-size gives more rounds")
	case waited > hang:
		t.report.Runs++
		t.report.Fault = &Fault{Role: oldest.role, Generate: round.args, Input: oldest.input,
			Message: message + "; if it is only slow, lower --max-size or raise --for"}
	default:
		return true
	}
	return false
}
