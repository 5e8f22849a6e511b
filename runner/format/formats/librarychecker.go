package formats

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/files/tomlfile"
	"example.com/cpjudge/runner/problem"
)

const libraryFile = "info.toml"

// libraryInfo is info.toml.
type libraryInfo struct {
	Title, Checker, Verifier string
	TimeLimit                float64
	Params                   map[string]any
	Tests                    []struct {
		Name   string
		Number *int
	}
	Solutions []librarySolution
}

type librarySolution struct {
	Name, Expect string
	Function     bool
	Wrong        bool // until expect came, it stood for any failure
	AllowWA      bool `toml:"allow_wa"`
	AllowRE      bool `toml:"allow_re"`
	AllowTLE     bool `toml:"allow_tle"`
}

// libraryReader reads a problem of Library Checker.
type libraryReader struct {
	*gatherer
	info libraryInfo
}

var libraryTests = text.Regexp(`(?m)^\s*\[\[\s*tests\s*\]\]`)

// libraryFormat is Library Checker's.
var libraryFormat = aFormat{ownsPairs: true, read: readLibraryChecker, recognises: func(t *tree) bool {
	return t.holds(libraryFile, libraryTests)
}}

func readLibraryChecker(t *tree) (*problem.Problem, error) {
	r := &libraryReader{gatherer: newGatherer(t, &problem.Problem{
		Format: "library-checker", Protocol: "testlib", Scoring: problem.PassFail, Statement: t.optional("task.md"),
		Limits:          problem.Limits{Memory: 1 << 30, Output: 256 << 20},
		SubmissionRules: problem.SubmissionRules{Defines: []string{"EVAL"}},
	})}
	return r.finish(r.readInfo, r.writeParams, r.readPrograms, r.readTests, r.readHashes, r.readSolutions)
}

func (r *libraryReader) readInfo() error {
	content, err := r.text(libraryFile)
	if err != nil {
		return err
	}
	var keys map[string]any
	var lists struct{ Tests, Solutions []map[string]any }
	for _, into := range []any{&r.info, &keys, &lists} {
		if err := tomlfile.DecodeLoosely(libraryFile, content, into); err != nil {
			return err
		}
	}
	warnUnknown(r.tree, libraryFile, keys, "title timelimit forum checker verifier params tests solutions")
	for _, table := range slices.Concat(lists.Tests, lists.Solutions) {
		warnUnknown(r.tree, libraryFile, table, "name number expect wrong function allow_wa allow_re allow_tle")
	}
	if !isLimit(r.info.TimeLimit) {
		return fmt.Errorf("%s: give a timelimit in seconds", libraryFile)
	}
	r.p.Title, r.p.Limits.Time = r.info.Title, positive(r.info.TimeLimit).seconds()
	return nil
}

func (r *libraryReader) writeParams() error {
	header := []byte{}
	for _, key := range slices.Sorted(maps.Keys(r.info.Params)) {
		var value string
		switch v := r.info.Params[key].(type) {
		case int64:
			value = fmt.Sprint("(long long)", v)
		case float64:
			value = strconv.FormatFloat(v, 'e', -1, 64)
		case string:
			value = `"` + v + `"`
		default:
			return fmt.Errorf("%s: the parameter %.40q must be a number or a string", libraryFile, key)
		}
		header = fmt.Appendf(header, "#define %s %s\n", key, value)
	}
	r.written["params.h"] = header
	return nil
}

// source returns a program, as C++17.
func (r *libraryReader) source(dir string, given ...string) (*problem.Source, error) {
	names := make([]string, len(given))
	for i := range given {
		var err error
		if names[i], _, err = r.file(dir, given[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", libraryFile, err)
		}
	}
	source, err := r.program(names...)
	if err == nil && path.Ext(names[0]) == ".cpp" {
		source.Standard = "17"
	}
	return source, err
}

func (r *libraryReader) readPrograms() (err error) {
	common := r.common()
	if common == nil {
		r.warn("there is no common/testlib.h here, or within reach in the two folders above; " +
			"if the programs need Library Checker's headers, give their folder with -I")
	} else {
		r.p.Include = append(r.p.Include, common)
	}
	if grader, err := fs.Sub(r.FS, "grader"); err == nil && r.IsDir("grader") {
		r.p.Include = append(r.p.Include, grader)
	}
	if r.p.Checker.Program, err = r.source(".", cmp.Or(r.info.Checker, "checker.cpp")); err != nil {
		return err
	}
	r.addValidator(r.source(".", cmp.Or(r.info.Verifier, "verifier.cpp")))
	r.p.Reference, err = r.source("sol", "correct.cpp")
	return err
}

func (r *libraryReader) readTests() (err error) {
	names := namer{}
	for _, test := range r.info.Tests {
		if test.Number == nil {
			return fmt.Errorf("%s: say how many tests %.40q makes, with the key number", libraryFile, test.Name)
		}
		if err := checkSize(len(r.p.Cases)+min(*test.Number, maxTests+1), 0); err != nil {
			return fmt.Errorf("%s: %w", libraryFile, err)
		}
		for i := range *test.Number {
			name := fmt.Sprintf("%s_%02d", filename.Stem(test.Name), i)
			c := problem.Case{Name: names.name(name), Sample: filename.Stem(test.Name) == "example"}
			if path.Ext(test.Name) == ".in" {
				_, c.Input, err = r.file(path.Join("gen", path.Dir(test.Name)), name+".in")
			} else {
				c.Generate = []string{strconv.Itoa(i)}
				c.Generator, err = r.source("gen", test.Name)
			}
			if err != nil {
				return err
			}
			r.p.Cases = append(r.p.Cases, c)
		}
	}
	return nil
}

func (r *libraryReader) readHashes() error {
	const file = "hash.json"
	if !r.Has(file) {
		r.skip("there is no %s to check the data against", file)
		return nil
	}
	var hashes map[string]string
	if err := r.json(file, &hashes); err != nil {
		return err
	}
	for i, c := range r.p.Cases {
		r.p.Cases[i].Hashes = &problem.Hashes{Input: hashes[c.Name+".in"], Answer: hashes[c.Name+".out"]}
		if hashes[c.Name+".in"] == "" || hashes[c.Name+".out"] == "" {
			r.warn("%s lacks a hash for %s", file, c.Name)
		}
		delete(hashes, c.Name+".in")
		delete(hashes, c.Name+".out")
	}
	if len(hashes) > 0 {
		r.warn("%s has a hash for %.60q, which no test makes", file, slices.Sorted(maps.Keys(hashes))[0])
	}
	return nil
}

// The authors' tool sets no memory limit, so a solution that it sees time out may reach ours first.
var libraryAlso = also{problem.TLE: problem.MLE}

func (r *libraryReader) readSolutions() error {
	for _, solution := range r.info.Solutions {
		names := []string{solution.Name}
		if solution.Function {
			names = append(names, "../grader/grader.cpp")
		}
		source, err := r.source("sol", names...)
		if err != nil {
			r.skip("%v", err)
			continue
		}
		label, e := "AC", problem.Expectation{Permitted: verdicts{problem.AC}}
		wanted := problem.Verdict(strings.ToUpper(solution.Expect))
		allowed := map[problem.Verdict]bool{problem.WA: solution.AllowWA, problem.RE: solution.AllowRE, problem.TLE: solution.AllowTLE}
		if _, known := allowed[wanted]; known {
			allowed[wanted], e.Required = true, verdicts{wanted}
		} else if wanted != "" && wanted != problem.AC {
			return fmt.Errorf("%s: expect must be WA, RE or TLE, not %.40q", libraryFile, solution.Expect)
		}
		failures := verdicts{problem.WA, problem.TLE, problem.RE}
		if solution.Wrong {
			e.Required = failures
		}
		for _, verdict := range failures {
			if allowed[verdict] || solution.Wrong {
				e.Permitted = append(e.Permitted, verdict)
				label += " or " + string(verdict)
			}
		}
		r.addSubmission(source, cmp.Or(string(wanted), label), problem.Expectations{e}, olympiadAlso, libraryAlso)
	}
	return nil
}

// common returns the folder of shared headers: in the package, beside it, or one level further up; or else nil.
func (r *libraryReader) common() fs.FS {
	inside, _ := fs.Sub(r.FS, "common") // the name is well formed
	folders := []fs.FS{inside}
	if r.outer != nil {
		folders = append(folders, r.outer("../common"), r.outer("../../common"))
	}
	for _, folder := range folders {
		if folder != nil && newTree(folder).Has("testlib.h") {
			return folder
		}
	}
	return nil
}
