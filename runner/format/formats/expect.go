package formats

import (
	"slices"

	"example.com/cpjudge/runner/problem"
)

// verdicts is a set of verdicts; an empty one allows any.
type verdicts = []problem.Verdict

// also says which of our verdicts each of a format's own stands for, besides itself.
type also map[problem.Verdict]problem.Verdict

// addSubmission adds one, and returns it. The expectations are in the format's own verdicts.
func (g *gatherer) addSubmission(
	source *problem.Source, label string, all problem.Expectations, meanings ...also,
) problem.Submission {
	s := problem.Submission{Source: *source, Label: label, Want: wanted(all)}
	for _, e := range all {
		for _, set := range []*[]problem.Verdict{&e.Permitted, &e.Required, &e.Overall} {
			for _, v := range *set {
				for _, other := range meanings {
					if other[v] != "" && !slices.Contains(*set, other[v]) {
						*set = append(slices.Clip(*set), other[v])
					}
				}
			}
		}
		s.Expected = append(s.Expected, e)
	}
	g.p.Submissions = append(g.p.Submissions, s)
	return s
}

// wanted returns the one verdict that the expectations leave, if they do.
func wanted(all problem.Expectations) problem.Verdict {
	if slices.ContainsFunc(all, func(e problem.Expectation) bool { return e.NotPoints != nil }) {
		return ""
	}
	for _, e := range all {
		if len(e.Overall) == 1 && e.Groups == nil {
			return e.Overall[0]
		}
		if e.Cases != nil {
			continue
		}
		failures := slices.DeleteFunc(slices.Clone(e.Permitted), func(v problem.Verdict) bool { return v == problem.AC })
		if len(e.Permitted) > 0 && len(failures) == 0 {
			return problem.AC
		}
		if len(failures) == 1 && (len(e.Permitted) == 1 || slices.Equal(e.Required, failures)) {
			return failures[0]
		}
	}
	return ""
}

// casesWhere returns the names of the cases that pass the test.
func (g *gatherer) casesWhere(test func(problem.Case) bool) map[string]bool {
	names := map[string]bool{}
	for _, c := range g.p.Cases {
		if test(c) {
			names[c.Name] = true
		}
	}
	return names
}

// expectationOn returns e, as it is about one group's cases.
func (g *gatherer) expectationOn(group string, e problem.Expectation) problem.Expectation {
	e.Where = group
	e.Cases = g.casesWhere(func(c problem.Case) bool { return c.Group == group || slices.Contains(c.AlsoIn, group) })
	return e
}

// olympiadAlso is for the tools that have no verdicts for too much output or memory.
var olympiadAlso = also{problem.WA: problem.OLE, problem.TLE: problem.OLE, problem.RE: problem.MLE}
