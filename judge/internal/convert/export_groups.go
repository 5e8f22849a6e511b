package convert

import (
	"cmp"
	"math"
	"slices"

	"example.com/cpjudge/runner/problem"
)

func (e *exporter) casesWhere(test func(problem.Case) bool) []problem.Case {
	return slices.DeleteFunc(slices.Clone(e.cases), func(c problem.Case) bool { return !test(c) })
}

func (e *exporter) casesOf(group string) []problem.Case {
	return e.casesWhere(func(c problem.Case) bool {
		if len(e.p.Groups) == 0 {
			return !c.Sample || c.Points == nil || *c.Points > 0 // a sample may be left out of the points
		}
		return slices.Contains(c.Groups(), group) || c.Group == group
	})
}

// scoredGroups returns the groups that have cases.
func (e *exporter) scoredGroups() (kept []problem.Group) {
	groups := slices.Clone(e.p.Groups)
	if len(groups) == 0 {
		groups = []problem.Group{{Points: 100, PerCase: true}}
	} else if slices.ContainsFunc(e.cases, func(c problem.Case) bool { return c.Group == "" && !c.Sample }) {
		groups = append(groups, problem.Group{Aggregate: problem.All})
	}
	for _, g := range groups {
		if len(e.casesOf(g.Name)) == 0 {
			e.warn("left out, having no cases: the group %s", g.Name)
			continue
		}
		kept = append(kept, g)
	}
	return kept
}

func folderOf(g problem.Group) string { return cmp.Or(g.Name, "ungrouped") }

// needsOf returns the groups that g needs, however indirectly.
func (c *conversion) needsOf(g problem.Group) []string {
	names := slices.Clone(g.Needs)
	for i := 0; i < len(names); i++ {
		at := slices.IndexFunc(c.p.Groups, func(other problem.Group) bool { return other.Name == names[i] })
		for _, need := range c.p.Groups[at].Needs {
			if !slices.Contains(names, need) {
				names = append(names, need)
			}
		}
	}
	return names
}

// shares says how a group scores when each of its cases is right or wrong.
type shares struct {
	// mode is the sum, average or maximum of the worths of the cases that pass; or the minimum, which is all or nothing.
	mode   problem.Aggregate
	worths []float64 // of each case
	best   float64
}

func (e *exporter) sharesOf(g problem.Group) shares {
	s := shares{mode: g.Combines()}
	// The evaluator knows a case's worth in its first group, so it is shown this one alone.
	alone := &problem.Problem{Scoring: problem.Points, Cases: e.casesOf(g.Name)}
	g.Name, g.Needs, g.Scorer = folderOf(g), nil, nil
	alone.Groups = []problem.Group{g}
	outcomes := make([]problem.Outcome, len(alone.Cases))
	for i := range alone.Cases {
		alone.Cases[i].Group, alone.Cases[i].AlsoIn = g.Name, nil
		outcomes[i] = problem.Outcome{Case: alone.Cases[i].Name, Verdict: problem.AC}
	}
	evaluator := problem.NewEvaluator(alone)
	for _, c := range alone.Cases {
		s.worths = append(s.worths, evaluator.Worth(c.Name))
	}
	s.best = evaluator.Score(outcomes, nil).Points
	if s.mode == problem.All || s.best == 0 || len(s.worths) == 1 {
		s.mode = problem.Min
	}
	return s
}

func (s shares) areEqual() bool { return slices.Min(s.worths) == slices.Max(s.worths) }

// isPlain reports whether the group's points are all or nothing, or else shared equally.
func (s shares) isPlain(g problem.Group) bool {
	return math.Abs(s.best-g.Points) < 1e-6 && (s.mode == problem.Min || s.mode != problem.Max && s.areEqual())
}

// steps returns the numbers of which every score of the group is a sum.
func (s shares) steps() []float64 {
	steps := slices.Clone(s.worths)
	switch s.mode {
	case "min":
		return []float64{s.best}
	case "avg":
		for i := range steps {
			steps[i] /= float64(len(steps))
		}
	}
	return steps
}
