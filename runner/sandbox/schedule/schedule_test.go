package schedule

import (
	"cmp"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/cpjudge/runner/sandbox/slots"
)

func TestResultsComeInOrder(t *testing.T) {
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
