package formats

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
	"example.com/cpjudge/runner/problem"
)

// tpsReader reads a task of the IOI's Task Preparation System.
type tpsReader struct {
	*gatherer
	config   tpsConfig
	exported bool // it has tests/ and subtasks/, in place of gen/ and subtasks.json
}

// tpsFormat is TPS's.
var tpsFormat = aFormat{ownsPairs: true, read: readTPS, recognises: func(t *tree) bool {
	return t.Has(tpsFile) && (t.Has("subtasks.json") || t.IsDir("subtasks") || t.IsDir("graders"))
}}

func readTPS(t *tree) (*problem.Problem, error) {
	r := &tpsReader{gatherer: startCMS(t, "tps"), exported: !t.Has("subtasks.json")}
	r.p.Statement = t.firstFile("statement/index.md", "statement/*.md")
	readTests := r.readTests
	if r.exported {
		readTests = r.readExportedTests
	}
	return finishCMS(r.gatherer, r.readConfig, r.readJury, r.readGraders, readTests, r.readSolutions)
}

// readGraders reads grader/LANGUAGE/, or an export's graders/.
func (r *tpsReader) readGraders() error {
	if !*cmp.Or(r.config.HasGrader, new(!r.p.IsOutputOnly())) {
		return nil
	}
	pattern := "grader/*/*"
	if r.exported {
		pattern = "graders/*"
	}
	var takesPipes, takesMore bool
	for _, name := range r.glob(pattern) {
		language := toolchain.LanguageOf(name)
		if !isCode(name) || filename.Stem(name) == "manager" || r.isSpare(name) {
			continue
		}
		isRenamed := filename.Stem(name) == r.config.GraderName && !toolchain.IsGrader(r.p, name)
		if isRenamed && !lex.IsHeader(name) && languageRank(language) > 0 { // only a linker finds main by itself
			return unsupported(name, "a grader in this language that is not named grader or stub")
		}
		content, err := r.content(name)
		if err != nil {
			return err
		}
		r.addGraderFile("", path.Base(name), problem.File(r.FS, name))
		if lex.IsHeader(name) { // it says nothing of the stub, and may be the manager's testlib.h
			continue
		}
		if !slices.Contains(r.p.AllowedLanguages, language) {
			r.p.AllowedLanguages = append(r.p.AllowedLanguages, language)
		}
		// A stub is given two pipes by name and then its number, or only its number.
		takesPipes = takesPipes || strings.Contains(string(content), "argv[2]")
		takesMore = takesMore || strings.Contains(string(content), "argv[3]")
	}
	if talk, ok := r.p.Kind.(problem.Communication); ok && r.config.UserIO != "std_io" && takesPipes {
		talk.FIFOs, talk.NumbersLoneProcess = true, takesMore // the first stubs refuse a third argument
		r.p.Kind = talk
	}
	if r.config.HasGrader != nil && r.p.AllowedLanguages == nil {
		return fmt.Errorf("%s has no grader; add one, or set has_grader to false in %s", path.Dir(pattern), tpsFile)
	}
	addModuleName(r.p, cmp.Or(r.config.Code, r.config.Name, "solution"))
	return nil
}

// isSpare reports whether a source lies beside its language's grader, so that TPS does not build it.
func (r *tpsReader) isSpare(name string) bool {
	grader := path.Join(path.Dir(name), r.config.GraderName+path.Ext(name))
	return name != grader && r.Has(grader) && !lex.IsHeader(name) && !isPascalLibrary(name)
}

var tpsVerdicts = map[string]problem.Expectation{
	"model_solution":               passesAll,
	"correct":                      passesAll,
	"partially_correct":            earnsPart,
	"incorrect":                    earnsNothing(problem.WA),
	"protocol_violation":           earnsNothing(problem.WA),
	"time_limit":                   earnsNothing(problem.TLE),
	"memory_limit":                 earnsNothing(problem.RE),
	"runtime_error":                earnsNothing(problem.RE),
	"time_limit_and_runtime_error": earnsNothing(problem.TLE, problem.RE),
	"failed":                       {Required: verdicts{problem.WA, problem.TLE, problem.RE}},
}

// tpsSolution is what solutions.json says of one: its verdict on every subtask, but for the exceptions.
type tpsSolution struct {
	Verdict string
	Except  map[string]string
}

func (r *tpsReader) readSolutions() error {
	const file = "solutions.json"
	var solutions map[string]tpsSolution
	if r.Has(file) {
		if err := r.json(file, &solutions); err != nil {
			return err
		}
	}
	if r.exported && solutions == nil {
		if err := r.readExportedSolutions(); err != nil {
			return err
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(solutions), compareNatural) {
		found, _, err := r.file("solution", name)
		if err != nil {
			r.skip("%s: %v", file, err)
			continue
		}
		source, err := r.program(found)
		if err != nil {
			return err
		}
		solution := solutions[name]
		r.addSubmission(source, solution.Verdict, r.expectations(name, solution), olympiadAlso)
		if solution.Verdict == "model_solution" {
			r.p.Reference = source
		}
	}
	unanswered := slices.ContainsFunc(r.p.Cases, func(c problem.Case) bool { return c.Answer == nil })
	if unanswered && r.p.Reference == nil && (!r.p.Talks() || r.p.Checker.Program != nil) {
		return fmt.Errorf("%s names no model_solution that is there, so nothing can make the answers", file)
	}
	return nil
}

// readExportedSolutions takes only the model solution. An export loses the exceptions, so even one in correct/ may fail a subtask.
func (r *tpsReader) readExportedSolutions() error {
	others := 0
	for _, name := range r.glob("solutions/*/*") {
		if toolchain.LanguageOf(name) == "" {
			continue
		} else if path.Dir(name) != "solutions/model_solution" {
			others++
			continue
		}
		source, err := r.program(name)
		if err != nil {
			return err
		}
		r.addSubmission(source, "model_solution", problem.Expectations{passesAll}, olympiadAlso)
		r.p.Reference = source
	}
	if others > 0 {
		const why = "the export does not say which subtasks the %d more in solutions/ pass"
		r.skip("only the model solution runs: "+why, others)
	}
	return nil
}

func (r *tpsReader) expectations(name string, solution tpsSolution) (all problem.Expectations) {
	isCorrect := func(verdict string) bool { return verdict == "correct" || verdict == "model_solution" }
	if isCorrect(solution.Verdict) && len(solution.Except) == 0 {
		return problem.Expectations{passesAll}
	}
	for _, subtask := range slices.Sorted(maps.Keys(solution.Except)) {
		if !slices.ContainsFunc(r.p.Groups, func(g problem.Group) bool { return g.Name == subtask }) {
			r.warn("solutions.json: %s has an exception for %.40q, which is no subtask", name, subtask)
		}
	}
	for _, g := range r.p.Groups {
		verdict := cmp.Or(solution.Except[g.Name], solution.Verdict)
		e, known := tpsVerdicts[verdict]
		switch {
		case !known:
			r.skip("solutions.json: the verdict %.40q of %s is unknown", verdict, name)
		// Few authors say that a wrong solution passes the samples.
		case g.Points > 0 || isCorrect(verdict) || solution.Except[g.Name] != "":
			all = append(all, r.expectationOn(g.Name, e))
		}
	}
	return all
}
