package convert

import (
	"maps"
	"math"
	"path"
	"slices"
	"strconv"

	"example.com/cpjudge/runner/format/native"
	"example.com/cpjudge/runner/problem"
)

// flattenScoring takes the tree from a copy of the problem, and has its groups and keys score alike if they can.
func (c *conversion) flattenScoring(p *problem.Problem) {
	if p.ScoreTree == nil {
		return
	}
	p.ScoreTree = nil
	if p.Scoring.Optimises() && p.CheckerPoints != problem.AnyScore {
		c.lose("the ranking by the lowest score")
		p.Scoring = problem.Points // its cases get no scores to add up
	}
	probes := probesOf(c.p)
	for _, acceptsPartial := range []bool{false, true} {
		for _, unit := range []problem.Unit{p.CheckerPoints, problem.Bounded} {
			flat := *p
			flat.CheckerPoints = unit
			err := native.SetKey(&flat, "accept_partial", strconv.FormatBool(acceptsPartial))
			if err == nil && scoreAlike(c.p, &flat, probes) {
				*p, c.acceptsPartial = flat, acceptsPartial
				return
			}
		}
	}
	if p.Scoring == problem.Points && len(p.Groups) == 0 && p.CheckerPoints != problem.AnyScore {
		c.lose("the scoring rules of the test groups; the cases would share 100 points equally")
	} else {
		c.lose("the rules by which the test groups give the verdict and the score")
	}
	c.isRescored = true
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
	isScored := func(part *problem.ScoreTree) bool { return part.Scorer != nil }
	hasScorers := slices.ContainsFunc(slices.Collect(original.Tree().All()), isScored)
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
