// Package hydro reads the problems of Hydro.
package hydro

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/native"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// config is config.yaml.
type config struct {
	limitKeys `yaml:",inline"`

	Type                                    read.Keyword
	Filename                                string
	CheckerType                             read.Keyword `yaml:"checker_type"`
	Checker, Interactor, Manager, Validator programConfig
	Processes                               int        `yaml:"num_processes"`
	Passes                                  int        `yaml:"multi_pass"`
	UserFiles                               read.Words `yaml:"user_extra_files"`
	JudgeFiles                              read.Words `yaml:"judge_extra_files"`
	Langs                                   read.Words
	Redirect                                string
	TimeRates                               map[string]float64 `yaml:"time_limit_rate"`
	MemoryRates                             map[string]float64 `yaml:"memory_limit_rate"`
	Cases                                   []caseConfig
	Subtasks                                []*subtaskConfig
	Others                                  map[string]yaml.Node `yaml:",inline"`
}

// programConfig is the name of a file, which may come with a language.
type programConfig struct{ File, Lang string }

func (p *programConfig) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.ScalarNode {
		p.File = n.Value
		return nil
	}
	type plain programConfig
	return n.Decode((*plain)(p))
}

// reader reads a problem as Hydro exports it, or only its test data.
type reader struct {
	*read.Reader
	config    config
	dir, file string // of the data, and of its configuration

	names read.Namer
	index map[string]int // of each case, by all that it is made of: a test in several subtasks may be one case
}

var (
	// Export is a problem as the site exports it. Its problem.yaml would pass for ICPC's.
	Export = read.Format{OwnsPairs: true, Read: readProblem, Recognises: isExport}
	// TestData is its test data alone, which is known only by a file with a common name.
	TestData = read.Format{OwnsPairs: true, Read: readProblem, Recognises: isData}
)

func isExport(t *read.Tree) bool {
	return t.Has("testdata/config.yaml") || t.Has("problem.yaml") && t.IsDir("testdata") && !t.Has("data")
}

var configKey = text.Regexp(
	`(?m)^[\s\x{a0}]*(time|memory|checker|checker_type|subtasks|cases|interactor|filename)[\s\x{a0}]*:`)

func isData(t *read.Tree) bool {
	if t.Holds("config.yaml", configKey) {
		return true
	}
	hasConfig := t.Holds("config.yml", configKey) || t.Holds("testdata/config.yml", configKey)
	return hasConfig && read.KnownSign(t, ".").File == "" // other tools use this name too
}

func readProblem(t *read.Tree) (*problem.Problem, error) {
	p := &problem.Problem{
		Format: "hydro", Protocol: "testlib", Checker: problem.Checker{Name: "trimmed"}, CheckerPoints: problem.Floor,
	}
	r := &reader{Reader: read.NewReader(t, p), dir: ".", names: read.Namer{}, index: map[string]int{}}
	if t.IsDir("testdata") {
		r.dir = "testdata"
	}
	p.Statement = t.FirstFile("problem_en.md", "problem.md", "problem_*.md")
	return r.Finish(r.readConfig, r.readJury, r.readExtraFiles, r.readSubtasks)
}

func (r *reader) readConfig() error {
	var about struct{ Title string }
	if _, err := r.YAML("problem.yaml", &about); err != nil {
		return err
	}
	r.P.Title, r.file = about.Title, path.Join(r.dir, "config.yaml")
	if other := path.Join(r.dir, "config.yml"); !r.Has(r.file) && r.Has(other) {
		r.file = other
	} else if ini := path.Join(r.dir, "config.ini"); !r.Has(r.file) && r.Has(ini) {
		return read.Unsupported(ini, "this older form of config.yaml")
	}
	c := &r.config
	if _, err := r.YAML(r.file, c); err != nil {
		return err
	}
	switch {
	case !slices.Contains([]read.Keyword{"", "default", "interactive", "communication"}, c.Type):
		return read.Unsupported(r.file, "the type %.40s", c.Type)
	case c.Passes > 1:
		return read.Unsupported(r.file, "multi_pass")
	case c.Redirect != "":
		return read.Unsupported(r.file, "redirect, which takes another problem's data")
	}
	r.readLanguages()
	const harmless = "detail score subType target key"
	if err := cmp.Or(r.CheckUnknown(r.file, c.Others, harmless, *c), r.readRates()); err != nil {
		return err
	}
	r.P.Limits = c.over(problem.Limits{Time: time.Second, Memory: 256 << 20, Output: read.DefaultLimits.Output})
	if c.Filename == "" || c.Type != "" && c.Type != "default" {
		return nil
	}
	r.P.RequireFiles = true
	return r.NameFiles(r.file, c.Filename+".in", c.Filename+".out")
}

func (r *reader) source(key string, given programConfig) (*problem.Source, error) {
	if given.File == "" {
		return nil, fmt.Errorf("%s: the key %s is missing; name the program", r.file, key)
	}
	name, _, err := r.File(r.dir, given.File)
	if err != nil {
		return nil, fmt.Errorf("%s: %s: %w", r.file, key, err)
	}
	source, err := r.Program(name)
	if err != nil {
		return nil, err
	}
	content, _ := r.Content(name) // it has been read
	if variable := siteVariable().Find(content); variable != nil {
		return nil, read.Unsupported(name, "the environment variable %s", variable)
	}
	language, standard := languageNamed(given.Lang)
	source.Standard = standard
	if language == "python2" {
		source.Language = language
	}
	return source, nil
}

// siteVariable finds one of those in which the site tells the jury's programs about the submission and the case.
var siteVariable = text.Regexp(`\bHYDRO_(TESTCASE|TIME_USAGE|MEMORY_USAGE|LANG|USER|DOMAIN|RECORD|CONTEST)\b`)

func (r *reader) readJury() (err error) {
	c := r.config
	switch c.Type {
	case "interactive":
		var talk problem.Interactive
		talk.Interactor, err = r.source("interactor", c.Interactor)
		r.P.Protocol, r.P.Kind = "hydro", talk
	case "communication":
		talk := problem.Communication{Processes: c.Processes, NumbersLoneProcess: true}
		talk.Manager, err = r.source("manager", c.Manager)
		r.P.Protocol, r.P.Kind = "hydro-manager", talk
	default:
		err = r.readChecker()
	}
	if c.Validator.File == "" || err != nil {
		return err
	} else if r.P.Protocol == "icpc" {
		r.Skip("%s: the validator does not run beside a kattis checker", r.file)
		return nil
	}
	validator, err := r.source("validator", c.Validator)
	if err == nil {
		r.P.Validators = []problem.Source{*validator}
	}
	return err
}

// protocols gives the protocol for each checker_type that has a program.
var protocols = map[read.Keyword]string{
	"testlib": "hydro", "hustoj": "hustoj", "qduoj": "hustoj", "syzoj": "syzoj", "lemon": "lemon", "kattis": "icpc",
}

func (r *reader) readChecker() error {
	c := r.config
	kind, file := cmp.Or(c.CheckerType, "default"), c.Checker.File
	switch {
	case kind == "default" || kind == "strict":
		if kind == "strict" {
			r.P.Checker.Args = []string{"strict"}
		}
		if file != "" {
			r.Warn("%s: the checker is not used, because checker_type is %s", r.file, kind)
		}
		return nil
	case protocols[kind] == "":
		return read.Unsupported(r.file, "the checker_type %.40s", kind)
	case kind == "testlib" && !strings.Contains(file, ".") && native.SetKey(r.P, "checker", file) == nil: // built in
		return nil
	}
	program, err := r.source("checker", c.Checker)
	if err != nil {
		return err
	}
	r.P.Protocol, r.P.Checker = protocols[kind], problem.Checker{Program: program}
	switch kind {
	case "qduoj":
		r.P.Checker.Args = []string{"input", "output"}
	case "lemon":
		r.P.CheckerPoints = problem.CasePoints
	case "kattis":
		if source, _ := r.Content(program.Name); strings.Contains(string(source), "score.txt") { // it has been read
			return read.Unsupported(program.Name, "a kattis checker that gives points to a rejected output")
		}
	}
	return nil
}

// readExtraFiles takes headers and data for the submission, and headers for the jury, which finds those beside it.
func (r *reader) readExtraFiles() error {
	for _, given := range r.config.JudgeFiles {
		if !lex.IsHeader(given) {
			return read.Unsupported(r.file, "%.40q in judge_extra_files, which is no header", given)
		}
	}
	for _, given := range r.config.UserFiles {
		name, data, err := r.File(r.dir, given)
		if err != nil {
			return fmt.Errorf("%s: user_extra_files: %w", r.file, err)
		} else if toolchain.LanguageOf(name) != "" {
			return read.Unsupported(r.file, "%.40q in user_extra_files, which is a source or a script", given)
		}
		r.AddGraderFile("", path.Base(name), data)
	}
	return nil
}

// variants are Hydro's names for what are languages of their own here.
var variants = map[string]string{"py.py2": "python2", "py.pypy3": "pypy", "py3": "python"}

var statedStandard = text.Regexp(`^cc\.cc(\d\d)`)

// languageNamed returns the language, and any standard, of a name such as cc.cc17o2.
func languageNamed(name string) (id, standard string) {
	if match := statedStandard().FindStringSubmatch(name); match != nil {
		standard = match[1]
	}
	family, _, _ := strings.Cut(name, ".") // it is the extension too
	return cmp.Or(variants[name], toolchain.LanguageOf("a."+family), family), standard
}

// readLanguages gives a submission the best terms that its author could have chosen among its language's variants.
func (r *reader) readLanguages() {
	for _, name := range r.config.Langs {
		id, standard := languageNamed(name)
		// A source's extension does not tell Python's variants apart.
		ids := map[string][]string{"py": {"python", "python2"}, "py.pypy3": {"python"}}[name]
		if ids == nil {
			ids = []string{id}
		}
		for _, id := range ids {
			if !slices.Contains(r.P.AllowedLanguages, id) {
				r.P.AllowedLanguages = append(r.P.AllowedLanguages, id)
			}
		}
		if yearOf(standard) > yearOf(r.P.Standards[id]) {
			r.P.Standards = map[string]string{id: standard} // only C++ has any
		}
	}
}

// yearOf orders the standards of C++, after the empty one.
func yearOf(standard string) string {
	return cmp.Or(map[string]string{"": "0", "98": "1998"}[standard], "20"+standard)
}

func (r *reader) readRates() error {
	c := r.config
	names := slices.Concat(slices.Collect(maps.Keys(c.TimeRates)), slices.Collect(maps.Keys(c.MemoryRates)))
	if len(names) == 0 {
		return nil
	}
	if len(c.Langs) > 0 { // a rate is for one name exactly, so those of other variants do not count
		names = c.Langs
	}
	slices.Sort(names)
	rates := map[string]problem.Rate{}
	for _, name := range names {
		time, memory := cmp.Or(c.TimeRates[name], 1), cmp.Or(c.MemoryRates[name], 1)
		if !read.IsLimit(time) || !read.IsLimit(memory) {
			return fmt.Errorf("%s: the rates of %.40q must be numbers from 0.001 to %d", r.file, name, read.MaxLimit)
		}
		id, _ := languageNamed(name)
		rates[id] = problem.Rate{Time: max(rates[id].Time, time), Memory: max(rates[id].Memory, memory)}
	}
	unchanged := problem.Rate{Time: 1, Memory: 1}
	maps.DeleteFunc(rates, func(_ string, rate problem.Rate) bool { return rate == unchanged })
	if _, given := rates["python"]; given { // the variants would otherwise take it
		rates["pypy"], rates["python2"] = cmp.Or(rates["pypy"], unchanged), cmp.Or(rates["python2"], unchanged)
	}
	if len(rates) > 0 {
		r.P.Rates = rates
	}
	return nil
}
