package formats

import (
	"slices"

	"example.com/cpjudge/runner/problem"
)

// verdicts is a set of verdicts; an empty one allows any.
type verdicts []problem.Verdict

// expect sets what is expected of a submission. The expectations are in the format's
// own verdicts, and also says which of ours each of those stands for besides itself.
func expect(s *problem.Submission, all problem.Expectations, also ...map[problem.Verdict]problem.Verdict) {
	s.Want = wanted(all)
	for _, e := range all {
		for _, set := range []*[]problem.Verdict{&e.Permitted, &e.Required, &e.Overall} {
			for _, v := range *set {
				for _, other := range also {
					if other[v] != "" && !slices.Contains(*set, other[v]) {
						*set = append(slices.Clip(*set), other[v])
					}
				}
			}
		}
		s.Expected = append(s.Expected, e)
	}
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
func casesWhere(p *problem.Problem, test func(name string) bool) map[string]bool {
	names := map[string]bool{}
	for _, c := range p.Cases {
		if test(c.Name) {
			names[c.Name] = true
		}
	}
	return names
}
