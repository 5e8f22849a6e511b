package convert

import (
	"maps"
	"math"
	"path"
	"slices"

	"example.com/cpjudge/runner/format/native"
	"example.com/cpjudge/runner/problem"
)

// flattenScoring replaces a problem that a tree scores by one that groups and keys score alike, if there is one.
func (c *conversion) flattenScoring() {
	if c.p.ScoreTree == nil {
		return
	}
	plain := *c.p
	plain.ScoreTree = nil
	if plain.Scoring.Optimises() && plain.CheckerPoints != problem.AnyScore {
		c.lose("the ranking by the lowest score")
		plain.Scoring = problem.Points // its cases get no scores to add up
	}
	bounded := plain
	bounded.CheckerPoints = problem.Bounded
	probes := probesOf(c.p)
	for _, accepts := range []string{"false", "true"} {
		for _, flat := range []problem.Problem{plain, bounded} {
			if native.SetKey(&flat, "accept_partial", accepts) == nil && scoreAlike(c.p, &flat, probes) {
				c.p, c.acceptsPartial = &flat, accepts == "true"
				return
			}
		}
	}
	if plain.Scoring == problem.Points && len(plain.Groups) == 0 && plain.CheckerPoints != problem.AnyScore {
		c.lose("the scoring rules of the test groups; the cases would share 100 points equally")
	} else {
		c.lose("the rules by which the test groups give the verdict and the score")
	}
	c.p, c.isRescored = &plain, true
}

// A probe gives the outcome of a made-up submission on the case at an index.
type probe func(index int) problem.Outcome

// probesOf returns made-up submissions that pass or fail each group, in whole or in part.
func probesOf(p *problem.Problem) []probe {
	const maxGroups = 100 // each probe visits every case
	members := map[string][]int{}
	for i, c := range p.Cases {
		group := c.Group + "\n" + path.Dir(c.Name)
		members[group] = append(members[group], i)
	}
	failing := func(fails func(int) bool) probe {
		return func(i int) problem.Outcome {
			o := problem.Outcome{Case: p.Cases[i].Name, Verdict: problem.AC}
			if fails(i) {
				o.Verdict = problem.WA
			} else if p.TakesScores() {
				o.Points = new(float64(1 + i%3))
			}
			return o
		}
	}
	passing, evaluator := failing(func(int) bool { return false }), problem.NewEvaluator(p)
	probes := []probe{passing, failing(func(int) bool { return true })}
	groups := slices.Sorted(maps.Keys(members))
	for at := 0; at < len(groups); at += 1 + len(groups)/maxGroups {
		cases := members[groups[at]]
		first, last := cases[0], cases[len(cases)-1]
		probes = append(probes,
			failing(func(i int) bool { return i == first }),
			failing(func(i int) bool { return i == last }),
			failing(func(i int) bool { return i != first }),
			failing(func(i int) bool { return i < first || i > last }),
		)
		if worth := evaluator.Worth(p.Cases[first].Name); p.HasJury() && !math.IsInf(worth, 0) {
			probes = append(probes, func(i int) problem.Outcome {
				o := passing(i)
				if i == first {
					o.Points = new(worth / 2)
				}
				return o
			})
		}
	}
	return probes
}

// scoreAlike reports whether the copy gives each probe the original's verdict and points.
func scoreAlike(original, copied *problem.Problem, probes []probe) bool {
	before, after := problem.NewEvaluator(original), problem.NewEvaluator(copied)
	hasScorers := false
	for part := range original.Tree().All() {
		hasScorers = hasScorers || part.Scorer != nil
	}
	outcomes := make([]problem.Outcome, len(original.Cases))
	for n, outcomeOf := range probes {
		for i := range outcomes {
			outcomes[i] = outcomeOf(i)
		}
		want, got := before.Score(outcomes, standInScorer), after.Score(outcomes, standInScorer)
		// The first probe passes every case, which only made-up numbers can put out of range.
		counts := want.Verdict != problem.JE || n == 0 && !original.TakesScores() && !hasScorers
		if counts && (got.Verdict != want.Verdict || math.Abs(got.Points-want.Points) > 1e-6) {
			return false
		}
	}
	return true
}

// standInScorer depends on all of its parts, so that two scorers agree only if they are told the same.
func standInScorer(_ *problem.ScoreTree, parts []problem.GroupScore) (problem.GroupScore, error) {
	said := problem.GroupScore{Verdict: problem.AC}
	for _, part := range parts {
		said.Points = (said.Points + part.Points) / 1024 // this stays within most ranges
		if part.Verdict != problem.AC {
			said.Verdict = part.Verdict
		}
	}
	return said, nil
}
