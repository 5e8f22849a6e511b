package problem

import (
	"cmp"
	"fmt"
	"math"
)

const (
	fullScore = 100
	// pointsSlack forgives a checker that prints a third as 0.3333333.
	pointsSlack = 1e-6
)

// native is the Format of problems.toml.
type native struct {
	unit  string             // the value of checker_points
	worth map[string]float64 // of each case, when the unit is "points"
}

func newNative(p *Problem, unit string) *native {
	n := &native{unit: unit}
	if unit != "points" {
		return n
	}
	n.worth = map[string]float64{}
	groups, groupOf := scoredGroups(p)
	sizes := map[string]float64{}
	for _, c := range p.Cases {
		sizes[groupOf(c)]++
	}
	each := map[string]float64{}
	for _, g := range groups {
		if each[g.Name] = g.Points; g.PerCase {
			each[g.Name] /= sizes[g.Name]
		}
	}
	for _, c := range p.Cases {
		n.worth[c.Name] = each[groupOf(c)]
	}
	return n
}

func (*native) Name() string     { return "native" }
func (*native) Extras() []string { return nil }

// CheckerPoints returns the value of checker_points.
func (n *native) CheckerPoints() string { return n.unit }

// scoredGroups returns the groups that count. Where the problem's own do not,
// all cases form one group with no name.
func scoredGroups(p *Problem) (groups []Group, groupOf func(Case) string) {
	if p.Scoring == "points" && len(p.Groups) > 0 {
		return p.Groups, func(c Case) string { return c.Group }
	}
	return []Group{{Points: fullScore, PerCase: p.Scoring == "points"}}, func(Case) string { return "" }
}

// Full reports whether the checker gave the outcome all that its case is worth.
func (n *native) Full(_ *Problem, o Outcome) bool {
	verdict, _, _ := n.weigh(o)
	return verdict == AC
}

// weigh returns an outcome's verdict and its share of the case, once the
// checker's points are taken into account. A fault explains a new JE.
func (n *native) weigh(o Outcome) (verdict Verdict, share float64, fault string) {
	switch {
	case o.Verdict != AC && o.Verdict != WA:
		return o.Verdict, 0, ""
	case o.Points != nil:
		most := map[string]float64{"share": 1, "percent": 100, "points": n.worth[o.Case]}[n.unit]
		if share = *o.Points / most; most == 0 { // a case worth nothing passes with any points
			share = min(math.Ceil(*o.Points), 1)
		}
		fault = fmt.Sprintf("the checker gave case %s %v points, but checker_points = %q allows 0 to %v; correct the checker or that key",
			o.Case, *o.Points, n.unit, most)
	case o.Share != nil:
		share = *o.Share
		fault = fmt.Sprintf("the checker gave case %s the multiplier %v; make it give 0 to 1", o.Case, share)
	case o.Verdict == AC:
		share = 1
	}
	switch {
	case math.Abs(share-1) <= pointsSlack:
		return AC, 1, ""
	case 0 <= share && share < 1:
		return WA, share, ""
	}
	return JE, 0, fault
}

// combine adds a later verdict to those so far: JE outranks everything, then
// the first failure, then AC.
func combine(soFar, next Verdict) Verdict {
	if next == JE || soFar == SKIP || soFar == AC && next != SKIP {
		return next
	}
	return soFar
}

// tally sums up the cases of one group.
type tally struct {
	verdict       Verdict
	cases, passed int
	sum, worst    float64
}

func (n *native) Score(p *Problem, outcomes []Outcome) Score {
	type result struct {
		verdict Verdict
		share   float64
	}
	score := Score{Verdict: SKIP}
	results := make(map[string]result, len(outcomes))
	for _, o := range outcomes {
		verdict, share, fault := n.weigh(o)
		score.Verdict, score.Message = combine(score.Verdict, verdict), cmp.Or(score.Message, fault)
		results[o.Case] = result{verdict, share}
	}
	groups, groupOf := scoredGroups(p)
	tallies := map[string]tally{}
	for _, c := range p.Cases {
		t := cmp.Or(tallies[groupOf(c)], tally{verdict: SKIP, worst: 1})
		r := results[c.Name]
		delete(results, c.Name)
		t.verdict = combine(t.verdict, cmp.Or(r.verdict, SKIP))
		t.cases, t.sum, t.worst = t.cases+1, t.sum+r.share, min(t.worst, r.share)
		if r.verdict == AC {
			t.passed++
		}
		tallies[groupOf(c)] = t
	}
	// What is left judges the submission as a whole.
	forfeit := p.Scoring != "points" && score.Verdict != AC
	for _, r := range results {
		forfeit = forfeit || r.verdict != AC && r.verdict != SKIP
	}
	blocked := blockedGroups(groups, tallies)
	for _, g := range groups {
		s := tallies[g.Name].score(g, blocked[g.Name])
		if forfeit {
			s.Points = 0
		}
		score.Points, score.Max = score.Points+s.Points, score.Max+s.Max
		if g.Name != "" {
			score.Groups = append(score.Groups, s)
		}
	}
	return score
}

func (t tally) score(g Group, blocked bool) GroupScore {
	s := GroupScore{Name: g.Name, Verdict: SKIP, Max: g.Points}
	if blocked || t.cases == 0 {
		return s
	}
	if t.verdict != AC || t.passed == t.cases {
		s.Verdict = t.verdict
	}
	if s.Points = g.Points * t.worst; g.PerCase && t.passed < t.cases {
		s.Points = g.Points * t.sum / float64(t.cases)
	}
	return s
}

// blockedGroups finds the groups that need, however indirectly, one that did
// not pass.
func blockedGroups(groups []Group, tallies map[string]tally) map[string]bool {
	neededBy := map[string][]string{}
	var failed []string
	for _, g := range groups {
		for _, need := range g.Needs {
			neededBy[need] = append(neededBy[need], g.Name)
		}
		if t := tallies[g.Name]; t.passed < t.cases {
			failed = append(failed, g.Name)
		}
	}
	blocked := map[string]bool{}
	for i := 0; i < len(failed); i++ {
		for _, name := range neededBy[failed[i]] {
			if !blocked[name] {
				blocked[name], failed = true, append(failed, name)
			}
		}
	}
	return blocked
}
