package stress

import (
	"context"
	"slices"
	"testing"
	"time"
)

func TestTheLowestDecisiveTrialWins(t *testing.T) {
	laterEnded := make(chan struct{})
	var taken []int
	race{
		jobs: 3,
		run: func(ctx context.Context, c *trial) bool {
			switch c.size {
			case 2:
				<-laterEnded
			case 3:
				<-ctx.Done() // it ends only because 2 is decisive
			case 9:
				close(laterEnded)
			}
			return c.size == 2 || c.size >= 9
		},
		take: func(c *trial) bool { taken = append(taken, c.size); return true },
	}.over(t.Context(), func(yield func(*trial) bool) {
		for n := 0; yield(&trial{size: n}); n++ {
		}
	})
	if !slices.Equal(taken, []int{0, 1, 2}) {
		t.Errorf("took %v", taken)
	}
}

func TestSizesStartSmallAndReachTheLargest(t *testing.T) {
	for _, maxSize := range []int{1, 7, 100, 200_000} {
		seen := map[int]bool{}
		for round := range 8000 {
			size := sizeOf(round, maxSize, (&tester{}).random(uint64(round)))
			if size < 1 || size > maxSize || round < 50 && size > 5 {
				t.Fatalf("round %d has size %d of %d", round, size, maxSize)
			}
			seen[size] = seen[size] || round > 2000
		}
		if !seen[maxSize] || !seen[min(maxSize, 3)] {
			t.Errorf("late rounds up to %d lack the largest size or the small ones", maxSize)
		}
	}
}

func TestAnOverdueSearchWaitsOnlyWhereAVerdictMayCome(t *testing.T) {
	for _, test := range []struct {
		role            string
		waited, slowest time.Duration
		goesOn          bool
		notes           int
		blamed          bool
	}{
		{role: submission, waited: time.Minute, goesOn: true},
		{role: "reference", waited: 3 * time.Second, goesOn: true},
		{role: "reference", waited: time.Minute, slowest: 5 * time.Second, notes: 1},
		{role: "generator", waited: time.Minute, blamed: true},
	} {
		search := &tester{Options: Options{OnProgress: func(Progress) {}}, slowest: test.slowest}
		round := &trial{}
		round.stage.Store(&stage{role: test.role, since: time.Now().Add(-test.waited)})
		if !search.watch([]*trial{round}, false) {
			t.Errorf("%+v: it stopped early", test)
		}
		goesOn := search.watch([]*trial{round}, true)
		if goesOn != test.goesOn || len(search.report.Notes) != test.notes || (search.report.Fault != nil) != test.blamed {
			t.Errorf("%+v: goes on %v, with %+v", test, goesOn, search.report)
		}
	}
}
