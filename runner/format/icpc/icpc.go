// Package icpc reads the packages of ICPC, Kattis and DOMjudge, in the legacy version and in 2025-09.
package icpc

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// reader reads an ICPC/Kattis package.
type reader struct {
	*read.Reader
	config config
	legacy bool
	// programs is the package with its constants filled in.
	programs fs.FS
	root     *node
	ini      []byte // DOMjudge's file, if there is one
	// graded says that the groups follow the legacy default grader, as they do
	// in some packages labelled with a later version.
	graded bool
	scorer *problem.Source // the custom grader, if a group uses it
}

var (
	// Format is a package with a problem.yaml.
	Format = read.Format{Read: readProblem, Recognises: func(t *read.Tree) bool { return t.Has("problem.yaml") }}
	// Bare is one without. A Polygon package that was made ready for DOMjudge would pass for it.
	Bare = read.Format{Read: readProblem, Recognises: isBare}
)

func isBare(t *read.Tree) bool { return t.Has(iniFile) || t.Has("data/secret") }

func readProblem(t *read.Tree) (*problem.Problem, error) {
	r := &reader{programs: t.FS, Reader: read.NewReader(t, &problem.Problem{
		Format: "icpc", Protocol: "icpc", Checker: problem.Checker{Name: "icpc"},
		Scoring: problem.PassFail, CheckerPoints: problem.NoPoints,
	})}
	return r.Finish(
		r.readConfig, r.readStatement, r.readOutputValidator, r.readKind, r.readLimits, r.readInputValidators,
		r.readIncluded, r.readData, r.checkGenerated, r.checkSecret, r.readSpecialPrograms, r.readScoring,
		r.readSubmissions,
	)
}

// readIncluded reads the files that are laid over each submission.
func (r *reader) readIncluded() error {
	for _, folder := range r.Items("include") {
		language := folder.Name()
		if language == "default" {
			language = ""
		}
		names, err := r.Files(folder.Path)
		r.Fail(err)
		for _, name := range names {
			r.AddGraderFile(language, strings.TrimPrefix(name, folder.Path+"/"), problem.File(r.programs, name))
			r.P.GraderIsLibrary = true
		}
	}
	// problemtools gives every language the default files too. 2025-09 lets a language's own code replace theirs.
	for _, own := range r.P.Grader {
		for name, data := range r.P.Grader[""] {
			if own[name] == nil && (r.legacy || !read.IsCode(name)) {
				own[name] = data
			}
		}
	}
	return nil
}

var problemName = text.Regexp(`\\problemname\{([^{}\\$]+)\}`)

// readStatement picks English over other languages, and Markdown over LaTeX.
func (r *reader) readStatement() error {
	for _, ending := range []string{"en.md", "md", "en.tex", "tex", "*.md", "*.tex"} {
		for _, dir := range []string{"statement/", "problem_statement/"} {
			if names := r.Glob(dir + "problem." + ending); len(names) > 0 {
				r.P.Statement = problem.File(r.programs, names[0])
				head, _ := r.P.Statement.Head(4096) // judging needs no statement
				if m := problemName().FindSubmatch(head); m != nil {
					r.P.Title = cmp.Or(r.P.Title, strings.TrimSpace(string(m[1])))
				}
				return nil
			}
		}
	}
	return nil
}

// readOutputValidator accepts either version's folder, as real packages mix them.
func (r *reader) readOutputValidator() error {
	custom := r.config.is("custom") || r.config.is("interactive") || r.config.is("multi-pass")
	dir, other := "output_validator", "output_validators"
	if r.legacy {
		dir, other = other, dir
	}
	if !r.Has(dir) && r.Has(other) {
		r.Warn("%s/ should be named %s/ in this version of the format", other, dir)
		dir = other
		custom = custom || len(r.config.Validation) == 0
	}
	if !custom && !r.Has(dir) {
		return nil
	}
	if r.legacy && !custom && r.config.is("default") {
		r.Warn("%s/ is not used, because problem.yaml says validation: default", dir)
		return nil
	}
	switch found := r.programsIn(dir, dir == "output_validator"); {
	case len(found) > 0 && r.legacy && !custom:
		return fmt.Errorf("problem.yaml does not say whether %s/ is used; "+
			"add validation: custom, or validation: default", dir)
	case len(found) > 1:
		return read.Unsupported(dir, "several output validators that must all accept")
	case len(found) == 0 && custom:
		return fmt.Errorf("problem.yaml asks for an output validator, but %s/ holds no program; add its source", dir)
	case len(found) == 0:
		if len(r.Items(dir)) > 0 {
			return fmt.Errorf("%s/ holds no source and no build or run script; add one, or remove the folder", dir)
		}
	case r.config.is("interactive"):
		r.P.Kind = problem.Interactive{Interactor: &found[0]}
	default:
		r.P.Checker = problem.Checker{Program: &found[0]}
	}
	return nil
}

func (r *reader) readKind() error {
	keys := kind.Keys{OutputOnly: r.config.is("submit-answer"), Interactor: r.P.Interactor()}
	if r.config.is("multi-pass") {
		keys.Passes = max(2, int(r.config.Limits.Passes))
	}
	return keys.Settle(r.P)
}

func (r *reader) readInputValidators() error {
	r.P.Validators = append(r.programsIn("input_validators", false), r.programsIn("input_format_validators", false)...)
	if r.Has("static_validator") {
		r.Skip("static_validator: validators of this kind are not supported")
	}
	r.P.AnswerValidators = r.programsIn("answer_validators", false)
	return nil
}

// customGrader returns the package's grader, for the groups that ask for it.
func (r *reader) customGrader() (*problem.Source, error) {
	found := r.programsIn("graders", false)
	switch {
	case len(found) == 0:
		return nil, errors.New("a testdata.yaml says grading: custom, but graders/ holds no program; add its source")
	case len(found) > 1:
		return nil, read.Unsupported("graders", "several graders")
	}
	return &found[0], nil
}

// programsIn returns the validators in dir. If itself, dir may be the program.
func (r *reader) programsIn(dir string, itself bool) (found []problem.Source) {
	items := r.Items(dir)
	if itself && slices.ContainsFunc(items, isSourceOrScript) {
		items = []confine.Item{{Path: dir, IsDir: true}}
	}
	for _, it := range slices.DeleteFunc(items, isDashed) {
		if strings.EqualFold(path.Ext(it.Path), ".viva") {
			r.Skip("%s: VIVA validators are not supported", it.Path)
			continue
		}
		source := problem.Source{FS: r.programs, Path: it.Path, Name: it.Path, Language: "script"}
		language, err := r.Language(it)
		r.Fail(err)
		if !it.IsDir || !r.Has(it.Path+"/build") && !r.Has(it.Path+"/run") {
			if language.ID == "" {
				r.Warn("%s is no source, so it is left out", it.Path)
				continue
			}
			source.Language = language.Override
		}
		found = append(found, source)
	}
	return found
}

func isSourceOrScript(it confine.Item) bool {
	return !it.IsDir && (it.Name() == "build" || it.Name() == "run" || toolchain.LanguageOf(it.Path) != "")
}

// isDashed reports whether the format has the file ignored for its leading dash.
func isDashed(it confine.Item) bool { return strings.HasPrefix(it.Name(), "-") }
