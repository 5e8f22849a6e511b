// Package tps reads the tasks of the IOI's Task Preparation System, and its exports. CMS's rules judge them.
package tps

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/format/cms"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// reader reads a task of the IOI's Task Preparation System.
type reader struct {
	*read.Reader
	config   config
	exported bool // it has tests/ and subtasks/, in place of gen/ and subtasks.json
}

// Format is TPS's.
var Format = read.Format{OwnsPairs: true, Read: readProblem, Recognises: func(t *read.Tree) bool {
	return t.Has(configFile) && (t.Has("subtasks.json") || t.IsDir("subtasks") || t.IsDir("graders"))
}}

func readProblem(t *read.Tree) (*problem.Problem, error) {
	r := &reader{Reader: cms.Start(t, "tps"), exported: !t.Has("subtasks.json")}
	r.P.Statement = t.FirstFile("statement/index.md", "statement/*.md")
	readTests := r.readTests
	if r.exported {
		readTests = r.readExportedTests
	}
	return cms.Finish(r.Reader, r.readConfig, r.readJury, r.readGraders, readTests, r.readSolutions)
}

// readGraders reads grader/LANGUAGE/, or an export's graders/.
func (r *reader) readGraders() error {
	if !*cmp.Or(r.config.HasGrader, new(!r.P.IsOutputOnly())) {
		return nil
	}
	pattern := "grader/*/*"
	if r.exported {
		pattern = "graders/*"
	}
	var takesPipes, takesMore bool
	for _, name := range r.Glob(pattern) {
		language := toolchain.LanguageOf(name)
		if !read.IsCode(name) || filename.Stem(name) == "manager" || r.isSpare(name) {
			continue
		}
		isRenamed := filename.Stem(name) == r.config.GraderName && !toolchain.IsGrader(r.P, name)
		if isRenamed && !lex.IsHeader(name) && read.LanguageRank(language) > 0 { // only a linker finds main by itself
			return read.Unsupported(name, "a grader in this language that is not named grader or stub")
		}
		content, err := r.Content(name)
		if err != nil {
			return err
		}
		r.AddGraderFile("", path.Base(name), problem.File(r.FS, name))
		if lex.IsHeader(name) { // it says nothing of the stub, and may be the manager's testlib.h
			continue
		}
		if !slices.Contains(r.P.AllowedLanguages, language) {
			r.P.AllowedLanguages = append(r.P.AllowedLanguages, language)
		}
		// A stub is given two pipes by name and then its number, or only its number.
		takesPipes = takesPipes || strings.Contains(string(content), "argv[2]")
		takesMore = takesMore || strings.Contains(string(content), "argv[3]")
	}
	if talk, ok := r.P.Kind.(problem.Communication); ok && r.config.UserIO != "std_io" && takesPipes {
		talk.FIFOs, talk.NumbersLoneProcess = true, takesMore // the first stubs refuse a third argument
		r.P.Kind = talk
	}
	if r.config.HasGrader != nil && r.P.AllowedLanguages == nil {
		return fmt.Errorf("%s has no grader; add one, or set has_grader to false in %s", path.Dir(pattern), configFile)
	}
	cms.AddModuleName(r.P, cmp.Or(r.config.Code, r.config.Name, "solution"))
	return nil
}

// isSpare reports whether a source lies beside its language's grader, so that TPS does not build it.
func (r *reader) isSpare(name string) bool {
	grader := path.Join(path.Dir(name), r.config.GraderName+path.Ext(name))
	return name != grader && r.Has(grader) && !lex.IsHeader(name) && !cms.IsPascalLibrary(name)
}

var verdicts = map[string]problem.Expectation{
	"model_solution":               cms.PassesAll,
	"correct":                      cms.PassesAll,
	"partially_correct":            cms.EarnsPart,
	"incorrect":                    cms.EarnsNothing(problem.WA),
	"protocol_violation":           cms.EarnsNothing(problem.WA),
	"time_limit":                   cms.EarnsNothing(problem.TLE),
	"memory_limit":                 cms.EarnsNothing(problem.RE),
	"runtime_error":                cms.EarnsNothing(problem.RE),
	"time_limit_and_runtime_error": cms.EarnsNothing(problem.TLE, problem.RE),
	"failed":                       {Required: read.Verdicts{problem.WA, problem.TLE, problem.RE}},
}

// solutionConfig is what solutions.json says of one: its verdict on every subtask, but for the exceptions.
type solutionConfig struct {
	Verdict string
	Except  map[string]string
}

func (r *reader) readSolutions() error {
	const file = "solutions.json"
	var solutions map[string]solutionConfig
	if r.Has(file) {
		if err := r.JSON(file, &solutions); err != nil {
			return err
		}
	}
	if r.exported && solutions == nil {
		if err := r.readExportedSolutions(); err != nil {
			return err
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(solutions), read.CompareNatural) {
		found, _, err := r.File("solution", name)
		if err != nil {
			r.Skip("%s: %v", file, err)
			continue
		}
		source, err := r.Program(found)
		if err != nil {
			return err
		}
		solution := solutions[name]
		r.AddSubmission(source, solution.Verdict, r.expectations(name, solution), read.OlympiadAlso)
		if solution.Verdict == "model_solution" {
			r.P.Reference = source
		}
	}
	unanswered := slices.ContainsFunc(r.P.Cases, func(c problem.Case) bool { return c.Answer == nil })
	if unanswered && r.P.Reference == nil && (!r.P.Talks() || r.P.Checker.Program != nil) {
		return fmt.Errorf("%s names no model_solution that is there, so nothing can make the answers", file)
	}
	return nil
}

// readExportedSolutions takes only the model solution. An export does not say which subtasks the others fail.
func (r *reader) readExportedSolutions() error {
	others := 0
	for _, name := range r.Glob("solutions/*/*") {
		if toolchain.LanguageOf(name) == "" {
			continue
		} else if path.Dir(name) != "solutions/model_solution" {
			others++
			continue
		}
		source, err := r.Program(name)
		if err != nil {
			return err
		}
		r.AddSubmission(source, "model_solution", problem.Expectations{cms.PassesAll}, read.OlympiadAlso)
		r.P.Reference = source
	}
	if others > 0 {
		const why = "the export does not say which subtasks the %d more in solutions/ pass"
		r.Skip("only the model solution runs: "+why, others)
	}
	return nil
}

func (r *reader) expectations(name string, solution solutionConfig) (all problem.Expectations) {
	isCorrect := func(verdict string) bool { return verdict == "correct" || verdict == "model_solution" }
	if isCorrect(solution.Verdict) && len(solution.Except) == 0 {
		return problem.Expectations{cms.PassesAll}
	}
	for _, subtask := range slices.Sorted(maps.Keys(solution.Except)) {
		if !slices.ContainsFunc(r.P.Groups, func(g problem.Group) bool { return g.Name == subtask }) {
			r.Warn("solutions.json: %s has an exception for %.40q, which is no subtask", name, subtask)
		}
	}
	for _, g := range r.P.Groups {
		verdict := cmp.Or(solution.Except[g.Name], solution.Verdict)
		e, known := verdicts[verdict]
		switch {
		case !known:
			r.Skip("solutions.json: the verdict %.40q of %s is unknown", verdict, name)
		// Few authors say that a wrong solution passes the samples.
		case g.Points > 0 || isCorrect(verdict) || solution.Except[g.Name] != "":
			all = append(all, r.ExpectationOn(g.Name, e))
		}
	}
	return all
}
