package convert

import (
	"cmp"
	"math"
	"slices"

	"example.com/cpjudge/judge/internal/lists"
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

// subtasks returns the groups that have cases.
func (e *exporter) subtasks() (all []subtask) {
	groups := slices.Clone(e.p.Groups)
	if len(groups) == 0 {
		groups = []problem.Group{{Points: e.p.FullScore(), PerCase: true}}
	} else if slices.ContainsFunc(e.cases, isLoose) {
		groups = append(groups, problem.Group{Aggregate: problem.All})
	}
	for _, g := range groups {
		if cases := e.casesOf(g.Name); len(cases) > 0 {
			all = append(all, newSubtask(g, cases))
		} else {
			e.warn("left out, having no cases: the group %s", g.Name)
		}
	}
	return all
}

// isLoose reports whether a case is secret and in no group.
func isLoose(c problem.Case) bool { return c.Group == "" && !c.Sample }

func folderOf(g problem.Group) string { return cmp.Or(g.Name, "ungrouped") }

// subtask is a group, with how it scores when each of its cases is right or wrong.
type subtask struct {
	problem.Group
	cases []problem.Case
	// mode combines the worths of the cases that pass. The minimum is all or nothing.
	mode   problem.Aggregate
	worths []float64 // of each case
	best   float64
}

func newSubtask(g problem.Group, cases []problem.Case) subtask {
	s := subtask{Group: g, cases: cases, mode: g.Combines()}
	// The evaluator knows a case's worth in its first group, so it is shown this one alone.
	g.Name, g.Needs, g.Scorer = folderOf(g), nil, nil
	alone := &problem.Problem{Scoring: problem.Points, Groups: []problem.Group{g}}
	var outcomes []problem.Outcome
	for _, c := range cases {
		alone.Cases = append(alone.Cases, c.InGroup(g.Name))
		outcomes = append(outcomes, problem.Outcome{Case: c.Name, Verdict: problem.AC})
	}
	evaluator := problem.NewEvaluator(alone)
	s.worths = lists.Map(alone.Cases, func(c problem.Case) float64 { return evaluator.Worth(c.Name) })
	s.best = evaluator.Score(outcomes, nil).Points
	if s.mode == problem.All || s.best == 0 || len(s.worths) == 1 {
		s.mode = problem.Min
	}
	return s
}

// isPlain reports whether the group's points are all or nothing, or else shared equally.
func (s subtask) isPlain() bool {
	isShared := s.mode != problem.Max && slices.Min(s.worths) == slices.Max(s.worths)
	return math.Abs(s.best-s.Points) < 1e-6 && (s.mode == problem.Min || isShared)
}

// fits reports whether every score of the group can be written with that many decimal places.
func (s subtask) fits(places int) bool {
	divisor := 1.0
	switch s.mode {
	case problem.Min:
		return hasPlaces(s.best, places)
	case problem.Average:
		divisor = float64(len(s.worths))
	}
	return !slices.ContainsFunc(s.worths, func(worth float64) bool { return !hasPlaces(worth/divisor, places) })
}
