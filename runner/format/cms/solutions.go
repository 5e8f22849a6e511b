package cms

import (
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

func (r *reader) readSolutions() (err error) {
	if r.P.Reference, err = r.Find("sol/solution", "sol/soluzione"); err != nil {
		return err
	}
	items, err := r.List("sol")
	for _, it := range items {
		name := strings.ToLower(filename.Stem(it.Path))
		isHandedOut := name == "grader" || name == "stub" || strings.HasPrefix(name, "template")
		if it.IsDir || toolchain.LanguageOf(it.Path) == "" || isHandedOut || IsPascalLibrary(it.Path) {
			continue
		}
		source, err := r.Program(it.Path)
		if err != nil {
			r.Skip("%v", err)
			continue
		}
		label, all := "unchecked", r.checksIn(it.Path)
		if name == "solution" || name == "soluzione" {
			label, all = "solution", append(all, PassesAll)
		} else if len(all) > 0 {
			label = "checked"
		}
		r.AddSubmission(source, label, all, read.OlympiadAlso)
	}
	unanswered := slices.IndexFunc(r.P.Cases, func(c problem.Case) bool { return c.Answer == nil })
	if unanswered >= 0 && r.P.Reference == nil && r.P.Checker.Program != nil { // other formats' checkers may need none
		r.AskFor("reference", "output/output%d.txt is missing, and there is no sol/solution.* to make it", unanswered)
	}
	return err
}

// What olympiads expect of a solution on a subtask. They go by its worst case.
var (
	PassesAll = problem.Expectation{Permitted: read.Verdicts{problem.AC}}
	EarnsPart = problem.Expectation{
		Permitted: read.Verdicts{problem.AC, problem.WA}, Required: read.Verdicts{problem.WA}, WrongEarns: "something",
	}
)

// EarnsNothing expects a case to fail outright, in one of the ways.
func EarnsNothing(ways ...problem.Verdict) problem.Expectation {
	return problem.Expectation{Required: ways, WrongEarns: "nothing"}
}

var taskMakerChecks = map[string]problem.Expectation{
	"accepted":                 PassesAll,
	"partial-score":            EarnsPart,
	"wrong-answer":             EarnsNothing(problem.WA),
	"time-limit-exceeded":      EarnsNothing(problem.TLE),
	"wall-time-limit-exceeded": EarnsNothing(problem.TLE),
	"memory-limit-exceeded":    EarnsNothing(problem.MLE),
	"runtime-error":            EarnsNothing(problem.RE),
	"zero":                     EarnsNothing(problem.WA, problem.TLE, problem.RE),
}

var checkLine = text.Regexp(`@check-([\w-]*)(:?)(.*)`)

// checksIn returns what a solution's lines such as "@check-accepted: small*" expect of it.
func (r *reader) checksIn(file string) (all problem.Expectations) {
	content, _ := r.Content(file) // making a program of it has reported the fault
	for _, line := range checkLine().FindAllStringSubmatch(string(content), -1) {
		e, known := taskMakerChecks[line[1]]
		if !known || line[2] == "" {
			r.Skip("%s: %s is no check that task-maker knows", file, strings.TrimSpace(line[0]))
			continue
		}
		patterns, _, _ := strings.Cut(line[3], " */")
		for pattern := range strings.FieldsSeq(patterns) {
			before := len(all)
			for _, g := range r.P.Groups {
				if matches, _ := path.Match(pattern, g.Name); matches { // a bad pattern matches nothing
					all = append(all, r.ExpectationOn(g.Name, e))
				}
			}
			if len(all) == before {
				r.Warn("%s: %.40q in @check-%s matches no subtask", file, pattern, line[1])
			}
		}
	}
	return all
}
