package search

import (
	"context"
	"slices"
	"testing"
	"time"
)

func TestTheLowestDecisiveItemWins(t *testing.T) {
	laterEnded := make(chan struct{})
	var taken []int
	Loop[int]{
		Jobs: 3,
		Run: func(ctx context.Context, n int) bool {
			switch n {
			case 2:
				<-laterEnded
			case 3:
				<-ctx.Done() // it ends only because 2 is decisive
			case 9:
				close(laterEnded)
			}
			return n == 2 || n >= 9
		},
		Take: func(n int) bool { taken = append(taken, n); return true },
	}.Over(t.Context(), func(yield func(int) bool) {
		for n := 0; yield(n); n++ {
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
			size := sizeUpTo(ceilingOf(round, maxSize), seeded(1, uint64(round)))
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
		role            Role
		waited, slowest time.Duration
		goesOn          bool
		notes           int
		isFault         bool
	}{
		{role: Submission, waited: time.Minute, goesOn: true},
		{role: "reference", waited: 3 * time.Second, goesOn: true},
		{role: "reference", waited: time.Minute, slowest: 5 * time.Second, notes: 1},
		{role: "generator", waited: time.Minute, isFault: true},
	} {
		search := &Search{tester: &tester{}, slowest: test.slowest}
		round := &Candidate{}
		round.stage.Store(&stage{role: test.role, since: time.Now().Add(-test.waited)})
		if !search.watch([]*Candidate{round}, false) {
			t.Errorf("%+v: it stopped early", test)
		}
		goesOn := search.watch([]*Candidate{round}, true)
		if goesOn != test.goesOn || len(search.report.Notes) != test.notes || (search.report.Fault != nil) != test.isFault {
			t.Errorf("%+v: goes on %v, with %+v", test, goesOn, search.report)
		}
	}
}
