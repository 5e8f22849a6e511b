package formats

import (
	"strings"

	"example.com/cpjudge/runner/problem"
)

// failsOnly expects some case to fail, and only in the given ways.
func failsOnly(ways ...problem.Verdict) problem.Expectation {
	return problem.Expectation{Permitted: append(verdicts{problem.AC}, ways...), Required: ways}
}

var polygonTags = map[string]problem.Expectation{
	"main":                            failsOnly(),
	"accepted":                        failsOnly(),
	"wrong-answer":                    failsOnly(problem.WA),
	"presentation-error":              failsOnly(problem.WA),
	"time-limit-exceeded":             failsOnly(problem.TLE),
	"memory-limit-exceeded":           failsOnly(problem.MLE),
	"time-limit-exceeded-or-accepted": {Permitted: verdicts{problem.AC, problem.TLE}},
	"rejected":                        failsOnly(problem.WA, problem.TLE, problem.MLE, problem.RE),
	"failed":                          failsOnly(problem.WA, problem.TLE, problem.MLE, problem.RE),

	"time-limit-exceeded-or-memory-limit-exceeded": failsOnly(problem.TLE, problem.MLE),
}

// polygonAlso says which of our verdicts one in a tag also stands for.
var polygonAlso = also{problem.WA: problem.OLE, problem.TLE: problem.OLE}

func (r *polygonReader) readSolutions() error {
	for _, solution := range r.x.Solutions {
		if solution.Tag == "do-not-run" {
			continue
		}
		source, err := r.source(solution.polygonProgram)
		if err != nil {
			r.skip("%v", err)
			continue
		}
		if _, known := polygonTags[solution.Tag]; !known {
			r.warn("%s is left out: its tag %.40q is unknown", source.Name, solution.Tag)
			continue
		}
		if strings.Contains(strings.ToLower(solution.Source.Type), "pypy3") {
			source.Language = "pypy"
		}
		s := r.addSubmission(source, solution.Tag, r.expectations(solution), polygonAlso)
		if s.Label == "main" || s.Want == problem.AC && r.p.Reference == nil {
			r.p.Reference = source
		}
	}
	for _, c := range r.p.Cases {
		if c.Answer == nil && r.p.Reference == nil {
			return polygonError("test %s has no answer, and there is no main solution to make one; download the full package", c.Name)
		}
	}
	return nil
}

// expectations lets a group's own tag replace what the solution's permits there.
func (r *polygonReader) expectations(solution polygonSolution) problem.Expectations {
	whole := polygonTags[solution.Tag]
	if len(solution.ExtraTags) == 0 {
		return problem.Expectations{whole}
	}
	tagged := map[string]bool{}
	all := problem.Expectations{{Required: whole.Required}}
	for _, extra := range solution.ExtraTags {
		e, known := polygonTags[extra.Tag]
		if !known && extra.Tag != "do-not-run" {
			r.warn("%s: the unknown tag %.40q for group %.40q is ignored", solution.Source.Path, extra.Tag, extra.Group)
			continue
		}
		tagged[extra.Group] = true
		e.Where = "group " + extra.Group
		e.Cases = r.casesWhere(func(c problem.Case) bool { return r.tests[c.Name].Group == extra.Group })
		all = append(all, e)
	}
	untagged := r.casesWhere(func(c problem.Case) bool { return !tagged[r.tests[c.Name].Group] })
	return append(all, problem.Expectation{Permitted: whole.Permitted, Cases: untagged})
}
