package formats

import (
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

func (r *cmsReader) readSolutions() (err error) {
	if r.p.Reference, err = r.find("sol/solution", "sol/soluzione"); err != nil {
		return err
	}
	items, err := r.List("sol")
	for _, it := range items {
		name := strings.ToLower(filename.Stem(it.Path))
		isHandedOut := name == "grader" || name == "stub" || strings.HasPrefix(name, "template")
		if it.IsDir || toolchain.LanguageOf(it.Path) == "" || isHandedOut || isPascalLibrary(it.Path) {
			continue
		}
		source, err := r.program(it.Path)
		if err != nil {
			r.skip("%v", err)
			continue
		}
		label, all := "unchecked", r.checksIn(it.Path)
		if name == "solution" || name == "soluzione" {
			label, all = "solution", append(all, passesAll)
		} else if len(all) > 0 {
			label = "checked"
		}
		r.addSubmission(source, label, all, olympiadAlso)
	}
	unanswered := slices.IndexFunc(r.p.Cases, func(c problem.Case) bool { return c.Answer == nil })
	if unanswered >= 0 && r.p.Reference == nil && r.p.Checker.Program != nil { // other formats' checkers may need none
		r.askFor("reference", "output/output%d.txt is missing, and there is no sol/solution.* to make it", unanswered)
	}
	return err
}

// What olympiads expect of a solution on a subtask. They go by its worst case.
var (
	passesAll = problem.Expectation{Permitted: verdicts{problem.AC}}
	earnsPart = problem.Expectation{
		Permitted: verdicts{problem.AC, problem.WA}, Required: verdicts{problem.WA}, WrongEarns: "something",
	}
)

// earnsNothing expects a case to fail outright, in one of the ways.
func earnsNothing(ways ...problem.Verdict) problem.Expectation {
	return problem.Expectation{Required: ways, WrongEarns: "nothing"}
}

var taskMakerChecks = map[string]problem.Expectation{
	"accepted":                 passesAll,
	"partial-score":            earnsPart,
	"wrong-answer":             earnsNothing(problem.WA),
	"time-limit-exceeded":      earnsNothing(problem.TLE),
	"wall-time-limit-exceeded": earnsNothing(problem.TLE),
	"memory-limit-exceeded":    earnsNothing(problem.MLE),
	"runtime-error":            earnsNothing(problem.RE),
	"zero":                     earnsNothing(problem.WA, problem.TLE, problem.RE),
}

var checkLine = text.Regexp(`@check-([\w-]*)(:?)(.*)`)

// checksIn returns what a solution's lines such as "@check-accepted: small*" expect of it.
func (r *cmsReader) checksIn(file string) (all problem.Expectations) {
	content, _ := r.content(file) // making a program of it has reported the fault
	for _, line := range checkLine().FindAllStringSubmatch(string(content), -1) {
		e, known := taskMakerChecks[line[1]]
		if !known || line[2] == "" {
			r.skip("%s: %s is no check that task-maker knows", file, strings.TrimSpace(line[0]))
			continue
		}
		patterns, _, _ := strings.Cut(line[3], " */")
		for pattern := range strings.FieldsSeq(patterns) {
			before := len(all)
			for _, g := range r.p.Groups {
				if matches, _ := path.Match(pattern, g.Name); matches { // a bad pattern matches nothing
					all = append(all, r.expectationOn(g.Name, e))
				}
			}
			if len(all) == before {
				r.warn("%s: %.40q in @check-%s matches no subtask", file, pattern, line[1])
			}
		}
	}
	return all
}
