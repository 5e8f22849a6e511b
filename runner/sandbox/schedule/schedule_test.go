package schedule

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/cpjudge/runner/sandbox/slots"
)

func TestKnownAndNeedlessJobsDoNotRun(t *testing.T) {
	for _, queue := range []bool{false, true} {
		var failed atomic.Bool
		var got []string
		plan := Plan[int]{
			Pool: slots.NewPool(3), Workers: 3, Queue: queue, Known: make([]*int, 10),
			New: func(i int) Job[int] { return Ready(i) },
			Done: func(i int, _ *int) bool {
				failed.CompareAndSwap(false, i == 2)
				return i == 7
			},
			Skip: func(i int) bool { return failed.Load() && (i == 3 || i == 4) },
			Emit: func(_ int, result *int) { got = append(got, fmt.Sprint(*cmp.Or(result, new(-1)))) },
		}
		plan.Known[1], plan.Known[9] = new(100), new(900)
		if err := Run(t.Context(), plan); err != nil || strings.Join(got, " ") != "0 100 2 -1 -1 5 6 7 -1 -1" {
			t.Errorf("got %v, %v", got, err)
		}
	}
}

// bench runs jobs that sleep. The tests are in synctest's bubbles, where a sleep takes no real time
// and ends only when every goroutine waits, so the order of events is the same in every run.
type bench struct {
	lengths []time.Duration
	events  chan string // "+N" as a job starts, "-N" as it ends, "xN" as it is cancelled
	emitted []int       // -1 for a job that was skipped
}

type sleeper struct {
	*bench
	i int
}

func (s sleeper) Start(*slots.Slot) int64 {
	s.events <- fmt.Sprint("+", s.i)
	return 0
}

func (s sleeper) Finish(ctx context.Context, _ *slots.Slot) (time.Duration, bool) {
	select {
	case <-time.After(s.lengths[s.i]):
		s.events <- fmt.Sprint("-", s.i)
	case <-ctx.Done():
		s.events <- fmt.Sprint("x", s.i)
	}
	return s.lengths[s.i], true
}

func (s sleeper) Result(context.Context) int { return s.i }

// newBench plans jobs of these lengths. Those that are listed in failing stop the run.
func newBench(workers int, lengths []time.Duration, failing ...int) (*bench, Plan[int]) {
	b := &bench{lengths: lengths, events: make(chan string, 2*len(lengths))}
	return b, Plan[int]{
		Pool: slots.NewPool(workers), Workers: workers, Known: make([]*int, len(lengths)),
		New:  func(i int) Job[int] { return sleeper{b, i} },
		Done: func(i int, _ *int) bool { return slices.Contains(failing, i) },
		Emit: func(_ int, result *int) { b.emitted = append(b.emitted, *cmp.Or(result, new(-1))) },
	}
}

// history returns the events that start with one of the marks.
func (b *bench) history(marks string) string {
	close(b.events)
	var kept []string
	for event := range b.events {
		if strings.Contains(marks, event[:1]) {
			kept = append(kept, event)
		}
	}
	return strings.Join(kept, " ")
}

func seconds(counts ...time.Duration) []time.Duration {
	for i := range counts {
		counts[i] *= time.Second
	}
	return counts
}

func TestJobsThatEndOutOfOrder(t *testing.T) {
	for name, test := range map[string]struct {
		failing          []int
		endings, emitted string
	}{
		"results come in order":          {nil, "-2 -1 -0 -3", "[0 1 2 3]"},
		"a failure cancels later jobs":   {[]int{1}, "-2 -1 x3 -0", "[0 1 -1 -1]"},
		"the lowest failure is the last": {[]int{2, 0}, "-2 -1 -0", "[0 -1 -1 -1]"},
	} {
		synctest.Test(t, func(t *testing.T) {
			b, plan := newBench(3, seconds(3, 2, 1, 9), test.failing...)
			err := Run(t.Context(), plan)
			endings := b.history("-x")
			if err != nil || endings != test.endings || fmt.Sprint(b.emitted) != test.emitted {
				t.Errorf("%s: ended as %s and emitted %v, %v", name, endings, b.emitted, err)
			}
		})
	}
}

func TestAJobThatRanIsStillSkipped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, plan := newBench(2, seconds(5, 1, 1))
		var firstEnded atomic.Bool
		plan.Done = func(i int, _ *int) bool {
			firstEnded.CompareAndSwap(false, i == 0)
			return false
		}
		plan.Skip = func(i int) bool { return i == 1 && firstEnded.Load() }
		err := Run(t.Context(), plan)
		if endings := b.history("-"); err != nil || endings != "-1 -2 -0" || fmt.Sprint(b.emitted) != "[0 -1 2]" {
			t.Errorf("ended as %s and emitted %v, %v", endings, b.emitted, err)
		}
	})
}

func TestOnlyQuickJobsAreQueued(t *testing.T) {
	for _, test := range []struct {
		queue  bool
		length time.Duration
		want   string
	}{
		{true, quick, "+0 -0 +1 +2 -1 +3 -2 -3"},
		{true, 2 * quick, "+0 -0 +1 -1 +2 -2 +3 -3"},
		{false, quick, "+0 -0 +1 -1 +2 -2 +3 -3"},
	} {
		synctest.Test(t, func(t *testing.T) {
			b, plan := newBench(1, slices.Repeat([]time.Duration{test.length}, 4))
			plan.Queue = test.queue
			err := Run(t.Context(), plan)
			if got := b.history("+-"); err != nil || got != test.want {
				t.Errorf("%+v: got %s, %v", test, got, err)
			}
		})
	}
}

func TestCancellingEndsTheJobsAndEmitsNoneOfThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
		defer cancel()
		b, plan := newBench(1, seconds(1, 9, 1))
		err := Run(ctx, plan)
		got := b.history("+-x")
		if !errors.Is(err, context.DeadlineExceeded) || got != "+0 -0 +1 x1" || fmt.Sprint(b.emitted) != "[0]" {
			t.Errorf("got %s and emitted %v, %v", got, b.emitted, err)
		}
	})
}

func TestAPanicIsTheJudgesFault(t *testing.T) {
	_, plan := newBench(1, seconds(0))
	plan.New = func(int) Job[int] { panic("oops") }
	if err := Run(t.Context(), plan); !strings.Contains(fmt.Sprint(err), "not in any submission: oops") {
		t.Errorf("got %v", err)
	}
}
