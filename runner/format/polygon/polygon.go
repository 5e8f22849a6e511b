// Package polygon reads the packages of Polygon.
package polygon

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// reader reads a Polygon package.
type reader struct {
	*read.Reader
	x     xmlProblem
	tests map[string]xmlTest // by case
}

// Format is Polygon's.
var Format = read.Format{Read: readProblem, Recognises: func(t *read.Tree) bool { return t.Has(xmlFile) }}

func readProblem(t *read.Tree) (*problem.Problem, error) {
	p := &problem.Problem{Format: "polygon", Protocol: "testlib", Scoring: problem.PassFail, Limits: read.DefaultLimits}
	r := &reader{Reader: read.NewReader(t, p), tests: map[string]xmlTest{}}
	content, err := t.Text(xmlFile)
	if err != nil {
		return nil, err
	}
	if err := read.DecodeXML(content, &r.x); errors.Is(err, io.EOF) {
		return nil, xmlError("there is no <problem> element; download the package again")
	} else if err != nil {
		return nil, xmlError("%v", err)
	}
	r.readNames()
	return r.Finish(r.readFiles, r.readPrograms, r.readRuns, r.readTestsets, r.readSolutions)
}

func (r *reader) readNames() {
	if id := r.x.ShortName; fs.ValidPath(id) && id != "." && !strings.Contains(id, "/") {
		r.P.ID = id
	}
	for _, name := range r.x.Names {
		if r.P.Title == "" || name.Language == "english" {
			r.P.Title = name.Value
		}
	}
	for _, s := range r.x.Statements {
		if s.Type == "application/x-tex" && r.Has(s.Path) && (r.P.Statement == nil || s.Language == "english") {
			r.P.Statement = problem.File(r.FS, s.Path)
		}
	}
}

func (r *reader) readFiles() error {
	if r.IsDir("files") {
		files, err := fs.Sub(r.FS, "files")
		if err != nil {
			return err
		}
		r.P.Include = []fs.FS{files}
		r.Items("files") // listing it refuses the links that lead out
	}
	for _, file := range r.x.Resources {
		for _, asset := range file.Assets {
			if asset.Name != "solution" {
				continue
			}
			name, err := r.locate(file.Path)
			if err != nil {
				return err
			}
			for kind := range strings.SplitSeq(file.ForType, ";") {
				r.AddGraderFile(languageTyped(kind), path.Base(name), problem.File(r.FS, name))
			}
		}
	}
	for _, own := range r.P.Grader {
		maps.Copy(own, r.P.Grader[""]) // a file for any type adds to a language's own
	}
	named := func(name, stdio string) string {
		name = strings.TrimSpace(name)
		if name == stdio {
			return ""
		}
		return name
	}
	return r.NameFiles(xmlFile, named(r.x.Judging.InputFile, "stdin"), named(r.x.Judging.OutputFile, "stdout"))
}

func (r *reader) readPrograms() (err error) {
	if r.x.Scorer != nil {
		return read.Unsupported(xmlFile, "a scorer")
	}
	if r.x.Checker == nil {
		if r.FirstFile("check.*", "checker.*", "files/check.*", "files/checker.*") != nil {
			return xmlError("the package has a checker, but <assets> does not name it; download the package again")
		}
		r.Warn("%s names no checker, so outputs are compared by tokens", xmlFile)
		r.P.Checker.Name = "tokens"
	} else if r.P.Checker.Program, err = r.source(*r.x.Checker); err != nil {
		return err
	}
	if r.x.Interactor != nil {
		interactor, err := r.source(r.x.Interactor.xmlProgram)
		if err != nil {
			return err
		}
		r.P.Kind = problem.Interactive{Interactor: interactor}
	}
	r.RequireFiles()
	for _, validator := range slices.Concat(r.x.Validators, r.x.Validator) {
		r.AddValidator(r.source(validator))
	}
	return nil
}

// readRuns reads how often a solution is run on a test. Unless it lists its runs, an interactor has only the first.
func (r *reader) readRuns() error {
	count, err := strconv.Atoi(cmp.Or(strings.TrimSpace(r.x.Judging.RunCount), "1"))
	if err != nil {
		return xmlError("run-count must be a whole number")
	}
	if count <= 1 {
		return nil
	}
	keys := kind.Keys{Passes: count, Interactor: r.P.Interactor()}
	if r.P.Talks() {
		runs := r.x.Interactor.Runs
		for i, run := range runs {
			if read.Number(run) != float64(i+1) {
				return read.Unsupported(xmlFile, "an interactor that skips an earlier run")
			}
		}
		if len(runs) < count {
			keys.InteractivePasses = max(1, len(runs))
		}
	}
	return keys.Settle(r.P)
}

// cleanPath returns a path in problem.xml as a name in the package.
func cleanPath(given string) (string, error) {
	name := path.Clean(strings.ReplaceAll(strings.TrimSpace(given), `\`, "/"))
	if !fs.ValidPath(name) || name == "." {
		return "", xmlError("the path %.80q does not name a file inside the package", given)
	}
	return name, nil
}

// locate is cleanPath for a file that must be there.
func (r *reader) locate(given string) (string, error) {
	name, err := cleanPath(given)
	if err != nil {
		return "", err
	}
	if _, err := r.Data(name); err != nil {
		return "", fmt.Errorf("%s names a file that cannot be read: %w", xmlFile, err)
	}
	return name, nil
}

func (r *reader) source(program xmlProgram) (*problem.Source, error) {
	name, err := r.locate(program.Source.Path)
	if err != nil {
		return nil, err
	}
	language, err := r.Language(confine.Item{Path: name})
	if typed := languageTyped(program.Source.Type); typed != "" && typed != language.ID {
		language = read.Stated(typed)
	}
	standard := standardTyped(program.Source.Type)
	return &problem.Source{FS: r.FS, Path: name, Name: name, Language: language.Override, Standard: standard}, err
}

var typedStandard = text.Regexp(`(?i)^(?:cpp\..*g\+\+(\d\d)|rust\.?(20\d\d))$`)

// standardTyped returns the standard of a type such as cpp.g++17 or cpp.gcc14-64-msys2-g++23; "" if it states none.
func standardTyped(kind string) string {
	if strings.HasPrefix(strings.ToLower(strings.TrimSpace(kind)), "delphi") {
		return "Delphi"
	}
	if match := typedStandard().FindStringSubmatch(strings.TrimSpace(kind)); match != nil {
		return match[1] + match[2]
	}
	return ""
}

// languageTyped returns the language of a type such as cpp.g++17 or java11.
func languageTyped(kind string) string {
	family, version, _ := strings.Cut(strings.ToLower(strings.TrimSpace(kind)), ".")
	family = strings.TrimRight(family, "0123456789*")
	switch {
	case family == "python" && strings.HasPrefix(strings.TrimPrefix(version, "pypy"), "2"):
		return "python2"
	case family == "pas":
		return "pascal"
	}
	return toolchain.BuiltIn().Canonical(family)
}
