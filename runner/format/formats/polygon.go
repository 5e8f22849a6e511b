package formats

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
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// polygonReader reads a Polygon package.
type polygonReader struct {
	*gatherer
	x     polygonXML
	tests map[string]polygonTest // by case
}

// polygonFormat is Polygon's.
var polygonFormat = aFormat{read: readPolygon, recognises: func(t *tree) bool { return t.Has(polygonFile) }}

func readPolygon(t *tree) (*problem.Problem, error) {
	p := &problem.Problem{Format: "polygon", Protocol: "testlib", Scoring: problem.PassFail, Limits: defaultLimits}
	r := &polygonReader{gatherer: newGatherer(t, p), tests: map[string]polygonTest{}}
	content, err := t.text(polygonFile)
	if err != nil {
		return nil, err
	}
	if err := decodeXML(content, &r.x); errors.Is(err, io.EOF) {
		return nil, polygonError("there is no <problem> element; download the package again")
	} else if err != nil {
		return nil, polygonError("%v", err)
	}
	r.readNames()
	return r.finish(r.readFiles, r.readPrograms, r.readRuns, r.readTestsets, r.readSolutions)
}

func (r *polygonReader) readNames() {
	if id := r.x.ShortName; fs.ValidPath(id) && id != "." && !strings.Contains(id, "/") {
		r.p.ID = id
	}
	for _, name := range r.x.Names {
		if r.p.Title == "" || name.Language == "english" {
			r.p.Title = name.Value
		}
	}
	for _, s := range r.x.Statements {
		if s.Type == "application/x-tex" && r.Has(s.Path) && (r.p.Statement == nil || s.Language == "english") {
			r.p.Statement = problem.File(r.FS, s.Path)
		}
	}
}

func (r *polygonReader) readFiles() error {
	if r.IsDir("files") {
		files, err := fs.Sub(r.FS, "files")
		if err != nil {
			return err
		}
		r.p.Include = []fs.FS{files}
		if _, err := r.List("files"); err != nil { // it names the links that lead out
			return err
		}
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
				r.addGraderFile(languageTyped(kind), path.Base(name), problem.File(r.FS, name))
			}
		}
	}
	for _, own := range r.p.Grader {
		maps.Copy(own, r.p.Grader[""]) // a file for any type adds to a language's own
	}
	named := func(name, stdio string) string {
		name = strings.TrimSpace(name)
		if name == stdio {
			return ""
		}
		return name
	}
	return r.nameFiles(polygonFile, named(r.x.Judging.InputFile, "stdin"), named(r.x.Judging.OutputFile, "stdout"))
}

func (r *polygonReader) readPrograms() (err error) {
	if r.x.Scorer != nil {
		return unsupported(polygonFile, "a scorer")
	}
	if r.x.Checker == nil {
		if r.firstFile("check.*", "checker.*", "files/check.*", "files/checker.*") != nil {
			return polygonError("the package has a checker, but <assets> does not name it; download the package again")
		}
		r.warn("%s names no checker, so outputs are compared by tokens", polygonFile)
		r.p.Checker.Name = "tokens"
	} else if r.p.Checker.Program, err = r.source(*r.x.Checker); err != nil {
		return err
	}
	if r.x.Interactor != nil {
		interactor, err := r.source(r.x.Interactor.polygonProgram)
		if err != nil {
			return err
		}
		r.p.Kind = problem.Interactive{Interactor: interactor}
	}
	r.requireFiles()
	for _, validator := range slices.Concat(r.x.Validators, r.x.Validator) {
		r.addValidator(r.source(validator))
	}
	return nil
}

// readRuns reads how often a solution is run on a test. Unless it lists its runs, an interactor has only the first.
func (r *polygonReader) readRuns() error {
	count, err := strconv.Atoi(cmp.Or(strings.TrimSpace(r.x.Judging.RunCount), "1"))
	if err != nil {
		return polygonError("run-count must be a whole number")
	}
	if count <= 1 {
		return nil
	}
	keys := kind.Keys{Passes: count, Interactor: r.p.Interactor()}
	if r.p.Talks() {
		runs := r.x.Interactor.Runs
		for i, run := range runs {
			if number(run) != float64(i+1) {
				return unsupported(polygonFile, "an interactor that skips an earlier run")
			}
		}
		if len(runs) < count {
			keys.InteractivePasses = max(1, len(runs))
		}
	}
	return keys.Settle(r.p)
}

// cleanPath returns a path in problem.xml as a name in the package.
func cleanPath(given string) (string, error) {
	name := path.Clean(strings.ReplaceAll(strings.TrimSpace(given), `\`, "/"))
	if !fs.ValidPath(name) || name == "." {
		return "", polygonError("the path %.80q does not name a file inside the package", given)
	}
	return name, nil
}

// locate is cleanPath for a file that must be there.
func (r *polygonReader) locate(given string) (string, error) {
	name, err := cleanPath(given)
	if err != nil {
		return "", err
	}
	if _, err := r.data(name); err != nil {
		return "", fmt.Errorf("%s names a file that cannot be read: %w", polygonFile, err)
	}
	return name, nil
}

func (r *polygonReader) source(program polygonProgram) (*problem.Source, error) {
	name, err := r.locate(program.Source.Path)
	if err != nil {
		return nil, err
	}
	language, err := r.language(confine.Item{Path: name})
	if typed := languageTyped(program.Source.Type); typed != "" && typed != language.name {
		language = stated(typed)
	}
	return &problem.Source{FS: r.FS, Path: name, Name: name, Language: language.override(), Standard: standardTyped(program.Source.Type)}, err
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
