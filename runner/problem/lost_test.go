package problem

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomTree adds the tree's cases to p.
func randomTree(random *rand.Rand, p *Problem, name string, depth int) *ScoreTree {
	if depth == 0 {
		p.Cases = append(p.Cases, Case{Name: name})
		return &ScoreTree{Name: name, IsCase: true, Max: 10, Unit: "share", Rejected: pick(random, 0.0, 0, 3)}
	}
	group := &ScoreTree{
		Name: name, Max: 10, Aggregate: pick(random, Sum, Min, Max, Average, All, ByVerdict),
		VerdictRule: pick(random, FirstError, FirstError, WorstError, AlwaysAccept),
		Break:       random.IntN(2) == 0, AcceptAny: random.IntN(5) == 0, LastOnly: random.IntN(9) == 0,
	}
	for i := range 3 {
		group.Parts = append(group.Parts, randomTree(random, p, fmt.Sprint(name, "/", i), random.IntN(depth)))
	}
	return group
}

func TestSkippingLostCasesKeepsTheVerdictAndThePoints(t *testing.T) {
	random, skipped := rand.New(rand.NewPCG(1, 2)), 0
	for round := range 5000 {
		p := &Problem{Scoring: "points"}
		p.ScoreTree = randomTree(random, p, "root", 3)
		e := NewEvaluator(p)
		var all, some []Outcome
		var lost []string
		for _, c := range p.Cases {
			o := Outcome{Case: c.Name, Verdict: pick(random, AC, AC, AC, WA, TLE, RE)}
			if o.Verdict == WA && random.IntN(2) == 0 {
				o.Points = new(pick(random, 0.25, 0.5))
			}
			if all = append(all, o); slices.Contains(lost, c.Name) {
				o = Outcome{Case: c.Name, Verdict: SKIP}
				skipped++
			}
			some, lost = append(some, o), append(lost, e.Lost(e.Weigh(o))...)
		}
		if want, got := e.Score(all, nil), e.Score(some, nil); got.Verdict != want.Verdict || got.Points != want.Points {
			t.Fatalf("round %d: got %s %g, but %s %g with no case skipped", round, got.Verdict, got.Points, want.Verdict, want.Points)
		}
	}
	if skipped < 5000 {
		t.Errorf("only %d cases were skipped", skipped)
	}
}
