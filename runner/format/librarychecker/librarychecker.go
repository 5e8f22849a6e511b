// Package librarychecker reads the problems of Library Checker.
package librarychecker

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
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

const infoFile = "info.toml"

// info is info.toml.
type info struct {
	Title, Checker, Verifier string
	TimeLimit                float64
	Params                   map[string]any
	Tests                    []struct {
		Name   string
		Number *int
	}
	Solutions []solutionInfo
}

type solutionInfo struct {
	Name, Expect string
	Function     bool
	Wrong        bool // until expect came, it stood for any failure
	AllowWA      bool `toml:"allow_wa"`
	AllowRE      bool `toml:"allow_re"`
	AllowTLE     bool `toml:"allow_tle"`
}

// reader reads a problem of Library Checker.
type reader struct {
	*read.Reader
	info info
}

var testsTable = text.Regexp(`(?m)^\s*\[\[\s*tests\s*\]\]`)

// Format is Library Checker's.
var Format = read.Format{OwnsPairs: true, Read: readProblem, Recognises: func(t *read.Tree) bool {
	return t.Holds(infoFile, testsTable)
}}

func readProblem(t *read.Tree) (*problem.Problem, error) {
	r := &reader{Reader: read.NewReader(t, &problem.Problem{
		Format: "library-checker", Protocol: "testlib", Scoring: problem.PassFail,
		Limits:          problem.Limits{Memory: 1 << 30, Output: 256 << 20},
		SubmissionRules: problem.SubmissionRules{Defines: []string{"EVAL"}},
	})}
	return r.Finish(r.readInfo, r.readStatement, r.writeParams, r.readPrograms, r.readTests,
		r.readHashes, r.readSolutions)
}

func (r *reader) readInfo() error {
	content, err := r.Text(infoFile)
	if err != nil {
		return err
	}
	var keys map[string]any
	var lists struct{ Tests, Solutions []map[string]any }
	for _, into := range []any{&r.info, &keys, &lists} {
		if err := tomlfile.DecodeLoosely(infoFile, content, into); err != nil {
			return err
		}
	}
	read.WarnUnknown(r.Tree, infoFile, keys, "title timelimit forum checker verifier params tests solutions")
	for _, table := range slices.Concat(lists.Tests, lists.Solutions) {
		read.WarnUnknown(r.Tree, infoFile, table, "name number expect wrong function allow_wa allow_re allow_tle")
	}
	if !read.IsLimit(r.info.TimeLimit) {
		return fmt.Errorf("%s: give a timelimit in seconds", infoFile)
	}
	r.P.Title, r.P.Limits.Time = r.info.Title, read.Positive(r.info.TimeLimit).Seconds()
	return nil
}

func (r *reader) writeParams() error {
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
			return fmt.Errorf("%s: the parameter %.40q must be a number or a string", infoFile, key)
		}
		header = fmt.Appendf(header, "#define %s %s\n", key, value)
	}
	r.Written["params.h"] = header
	return nil
}

// source returns a program, as C++17.
func (r *reader) source(dir string, given ...string) (*problem.Source, error) {
	names := make([]string, len(given))
	for i := range given {
		var err error
		if names[i], _, err = r.File(dir, given[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", infoFile, err)
		}
	}
	source, err := r.Program(names...)
	if err == nil && path.Ext(names[0]) == ".cpp" {
		source.Standard = "17"
	}
	return source, err
}

func (r *reader) readPrograms() (err error) {
	common := r.common()
	if common == nil {
		r.Warn("there is no common/testlib.h here, or within reach in the two folders above; " +
			"if the programs need Library Checker's headers, give their folder with -I")
	} else {
		r.P.Include = append(r.P.Include, common)
	}
	if grader, err := fs.Sub(r.FS, "grader"); err == nil && r.IsDir("grader") {
		r.P.Include = append(r.P.Include, grader)
	}
	if r.P.Checker.Program, err = r.source(".", cmp.Or(r.info.Checker, "checker.cpp")); err != nil {
		return err
	}
	r.AddValidator(r.source(".", cmp.Or(r.info.Verifier, "verifier.cpp")))
	r.P.Reference, err = r.source("sol", "correct.cpp")
	return err
}

func (r *reader) readTests() (err error) {
	names := read.Namer{}
	for _, test := range r.info.Tests {
		if test.Number == nil {
			return fmt.Errorf("%s: say how many tests %.40q makes, with the key number", infoFile, test.Name)
		}
		if err := read.CheckSize(len(r.P.Cases)+min(*test.Number, read.MaxTests+1), 0); err != nil {
			return fmt.Errorf("%s: %w", infoFile, err)
		}
		for i := range *test.Number {
			name := fmt.Sprintf("%s_%02d", filename.Stem(test.Name), i)
			c := problem.Case{Name: names.Name(name), Sample: filename.Stem(test.Name) == "example"}
			if path.Ext(test.Name) == ".in" {
				_, c.Input, err = r.File(path.Join("gen", path.Dir(test.Name)), name+".in")
			} else {
				c.Generate = []string{strconv.Itoa(i)}
				c.Generator, err = r.source("gen", test.Name)
			}
			if err != nil {
				return err
			}
			r.P.Cases = append(r.P.Cases, c)
		}
	}
	return nil
}

func (r *reader) readHashes() error {
	const file = "hash.json"
	if !r.Has(file) {
		r.Skip("there is no %s to check the data against", file)
		return nil
	}
	var hashes map[string]string
	if err := r.JSON(file, &hashes); err != nil {
		return err
	}
	for i, c := range r.P.Cases {
		r.P.Cases[i].Hashes = &problem.Hashes{Input: hashes[c.Name+".in"], Answer: hashes[c.Name+".out"]}
		if hashes[c.Name+".in"] == "" || hashes[c.Name+".out"] == "" {
			r.Warn("%s lacks a hash for %s", file, c.Name)
		}
		delete(hashes, c.Name+".in")
		delete(hashes, c.Name+".out")
	}
	if len(hashes) > 0 {
		r.Warn("%s has a hash for %.60q, which no test makes", file, slices.Sorted(maps.Keys(hashes))[0])
	}
	return nil
}

// The authors' tool sets no memory limit, so a solution that it sees time out may reach ours first.
var also = read.Also{problem.TLE: problem.MLE}

func (r *reader) readSolutions() error {
	for _, solution := range r.info.Solutions {
		names := []string{solution.Name}
		if solution.Function {
			names = append(names, "../grader/grader.cpp")
		}
		source, err := r.source("sol", names...)
		if err != nil {
			r.Skip("%v", err)
			continue
		}
		label, e := "AC", problem.Expectation{Permitted: read.Verdicts{problem.AC}}
		wanted := problem.Verdict(strings.ToUpper(solution.Expect))
		allowed := map[problem.Verdict]bool{
			problem.WA: solution.AllowWA, problem.RE: solution.AllowRE, problem.TLE: solution.AllowTLE,
		}
		if _, known := allowed[wanted]; known {
			allowed[wanted], e.Required = true, read.Verdicts{wanted}
		} else if wanted != "" && wanted != problem.AC {
			return fmt.Errorf("%s: expect must be WA, RE or TLE, not %.40q", infoFile, solution.Expect)
		}
		failures := read.Verdicts{problem.WA, problem.TLE, problem.RE}
		if solution.Wrong {
			e.Required = failures
		}
		for _, verdict := range failures {
			if allowed[verdict] || solution.Wrong {
				e.Permitted = append(e.Permitted, verdict)
				label += " or " + string(verdict)
			}
		}
		r.AddSubmission(source, cmp.Or(string(wanted), label), problem.Expectations{e}, read.OlympiadAlso, also)
	}
	return nil
}

// common returns the folder of shared headers: in the package, beside it, or one level further up; or else nil.
func (r *reader) common() fs.FS {
	inside, _ := fs.Sub(r.FS, "common") // the name is well formed
	folders := []fs.FS{inside}
	if r.Outer != nil {
		folders = append(folders, r.Outer("../common"), r.Outer("../../common"))
	}
	for _, folder := range folders {
		if folder != nil && read.NewTree(folder).Has("testlib.h") {
			return folder
		}
	}
	return nil
}
