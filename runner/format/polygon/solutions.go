package polygon

import (
	"strings"

	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// failsOnly expects some case to fail, and only in the given ways.
func failsOnly(ways ...problem.Verdict) problem.Expectation {
	return problem.Expectation{Permitted: append(read.Verdicts{problem.AC}, ways...), Required: ways}
}

var tags = map[string]problem.Expectation{
	"main":                            failsOnly(),
	"accepted":                        failsOnly(),
	"wrong-answer":                    failsOnly(problem.WA),
	"presentation-error":              failsOnly(problem.WA),
	"time-limit-exceeded":             failsOnly(problem.TLE),
	"memory-limit-exceeded":           failsOnly(problem.MLE),
	"time-limit-exceeded-or-accepted": {Permitted: read.Verdicts{problem.AC, problem.TLE}},
	"rejected":                        failsOnly(problem.WA, problem.TLE, problem.MLE, problem.RE),
	"failed":                          failsOnly(problem.WA, problem.TLE, problem.MLE, problem.RE),

	"time-limit-exceeded-or-memory-limit-exceeded": failsOnly(problem.TLE, problem.MLE),
}

// also says which of our verdicts one in a tag also stands for.
var also = read.Also{problem.WA: problem.OLE, problem.TLE: problem.OLE}

func (r *reader) readSolutions() error {
	for _, solution := range r.x.Solutions {
		if solution.Tag == "do-not-run" {
			continue
		}
		source, err := r.source(solution.xmlProgram)
		if err != nil {
			r.Skip("%v", err)
			continue
		}
		if _, known := tags[solution.Tag]; !known {
			r.Warn("%s is left out: its tag %.40q is unknown", source.Name, solution.Tag)
			continue
		}
		if strings.Contains(strings.ToLower(solution.Source.Type), "pypy3") {
			source.Language = "pypy"
		}
		s := r.AddSubmission(source, solution.Tag, r.expectations(solution), also)
		if s.Label == "main" || s.Want == problem.AC && r.P.Reference == nil {
			r.P.Reference = source
		}
	}
	for _, c := range r.P.Cases {
		if c.Answer == nil && r.P.Reference == nil {
			return xmlError("test %s has no answer, and there is no main solution to make one; "+
				"download the full package", c.Name)
		}
	}
	return nil
}

// expectations lets a group's own tag replace what the solution's permits there.
func (r *reader) expectations(solution xmlSolution) problem.Expectations {
	whole := tags[solution.Tag]
	if len(solution.ExtraTags) == 0 {
		return problem.Expectations{whole}
	}
	tagged := map[string]bool{}
	all := problem.Expectations{{Required: whole.Required}}
	for _, extra := range solution.ExtraTags {
		e, known := tags[extra.Tag]
		if !known && extra.Tag != "do-not-run" {
			r.Warn("%s: the unknown tag %.40q for group %.40q is ignored", solution.Source.Path, extra.Tag, extra.Group)
			continue
		}
		tagged[extra.Group] = true
		e.Where = "group " + extra.Group
		e.Cases = r.CasesWhere(func(c problem.Case) bool { return r.tests[c.Name].Group == extra.Group })
		all = append(all, e)
	}
	untagged := r.CasesWhere(func(c problem.Case) bool { return !tagged[r.tests[c.Name].Group] })
	return append(all, problem.Expectation{Permitted: whole.Permitted, Cases: untagged})
}
