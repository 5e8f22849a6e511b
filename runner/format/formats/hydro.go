package formats

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/native"
	"example.com/cpjudge/runner/problem"
)

// hydroConfig is config.yaml.
type hydroConfig struct {
	hydroLimits `yaml:",inline"`

	Type                                    keyword
	Filename                                string
	CheckerType                             keyword `yaml:"checker_type"`
	Checker, Interactor, Manager, Validator hydroProgram
	Processes                               int   `yaml:"num_processes"`
	Passes                                  int   `yaml:"multi_pass"`
	UserFiles                               words `yaml:"user_extra_files"`
	JudgeFiles                              words `yaml:"judge_extra_files"`
	Langs                                   words
	Redirect                                string
	TimeRates                               map[string]float64 `yaml:"time_limit_rate"`
	MemoryRates                             map[string]float64 `yaml:"memory_limit_rate"`
	Cases                                   []hydroCase
	Subtasks                                []*hydroSubtask
	Others                                  map[string]yaml.Node `yaml:",inline"`
}

// hydroProgram is the name of a file, which may come with a language.
type hydroProgram struct{ File, Lang string }

func (p *hydroProgram) UnmarshalYAML(n *yaml.Node) error {
	if n.Kind == yaml.ScalarNode {
		p.File = n.Value
		return nil
	}
	type plain hydroProgram
	return n.Decode((*plain)(p))
}

// hydroReader reads a problem as Hydro exports it, or only its test data.
type hydroReader struct {
	*gatherer
	config    hydroConfig
	dir, file string // of the data, and of its configuration

	names namer
	index map[string]int // of each case, by all that it is made of: a test in several subtasks may be one case
}

var (
	// hydroExport is a problem as the site exports it. Its problem.yaml would pass for ICPC's.
	hydroExport = aFormat{ownsPairs: true, read: readHydro, recognises: isExport}
	// hydroData is its test data alone, which is known only by a file with a common name.
	hydroData = aFormat{ownsPairs: true, read: readHydro, recognises: isData}
)

func isExport(t *tree) bool {
	return t.Has("testdata/config.yaml") || t.Has("problem.yaml") && t.IsDir("testdata") && !t.Has("data")
}

var hydroKey = text.Regexp(
	`(?m)^[\s\x{a0}]*(time|memory|checker|checker_type|subtasks|cases|interactor|filename)[\s\x{a0}]*:`)

func isData(t *tree) bool {
	if t.holds("config.yaml", hydroKey) {
		return true
	}
	hasConfig := t.holds("config.yml", hydroKey) || t.holds("testdata/config.yml", hydroKey)
	return hasConfig && knownFormat(t, ".").file == "" // other tools use this name too
}

func readHydro(t *tree) (*problem.Problem, error) {
	p := &problem.Problem{
		Format: "hydro", Protocol: "testlib", Checker: problem.Checker{Name: "trimmed"}, CheckerPoints: problem.Floor,
	}
	r := &hydroReader{gatherer: newGatherer(t, p), dir: ".", names: namer{}, index: map[string]int{}}
	if t.IsDir("testdata") {
		r.dir = "testdata"
	}
	p.Statement = t.firstFile("problem_en.md", "problem.md", "problem_*.md")
	return r.finish(r.readConfig, r.readJury, r.readExtraFiles, r.readSubtasks)
}

func (r *hydroReader) readConfig() error {
	var about struct{ Title string }
	if _, err := r.yaml("problem.yaml", &about); err != nil {
		return err
	}
	r.p.Title, r.file = about.Title, path.Join(r.dir, "config.yaml")
	if other := path.Join(r.dir, "config.yml"); !r.Has(r.file) && r.Has(other) {
		r.file = other
	} else if ini := path.Join(r.dir, "config.ini"); !r.Has(r.file) && r.Has(ini) {
		return unsupported(ini, "this older form of config.yaml")
	}
	c := &r.config
	if _, err := r.yaml(r.file, c); err != nil {
		return err
	}
	switch {
	case !slices.Contains([]keyword{"", "default", "interactive", "communication"}, c.Type):
		return unsupported(r.file, fmt.Sprintf("the type %.40s", c.Type))
	case c.Passes > 1:
		return unsupported(r.file, "multi_pass")
	case c.Redirect != "":
		return unsupported(r.file, "redirect, which takes another problem's data")
	}
	if err := r.checkUnknown(r.file, c.Others, "detail score subType target key", *c); err != nil {
		return err
	}
	if err := r.readLanguages(); err != nil {
		return err
	}
	r.p.Limits = c.over(problem.Limits{Time: time.Second, Memory: 256 << 20, Output: defaultLimits.Output})
	if c.Filename == "" || c.Type != "" && c.Type != "default" {
		return nil
	}
	r.p.RequireFiles = true
	return r.nameFiles(r.file, c.Filename+".in", c.Filename+".out")
}

func (r *hydroReader) source(key string, given hydroProgram) (*problem.Source, error) {
	if given.File == "" {
		return nil, fmt.Errorf("%s: the key %s is missing; name the program", r.file, key)
	}
	name, _, err := r.tree.file(r.dir, given.File)
	if err != nil {
		return nil, fmt.Errorf("%s: %s: %w", r.file, key, err)
	}
	source, err := r.program(name)
	if err != nil {
		return nil, err
	}
	content, _ := r.content(name) // it has been read
	if variable := hydroVariable().Find(content); variable != nil {
		return nil, unsupported(name, fmt.Sprintf("the environment variable %s", variable))
	}
	language, standard := hydroLanguage(given.Lang)
	source.Standard = standard
	if language == "python2" {
		source.Language = language
	}
	return source, nil
}

// hydroVariable finds one of those in which the site tells the jury's programs about the submission and the case.
var hydroVariable = text.Regexp(`\bHYDRO_(TESTCASE|TIME_USAGE|MEMORY_USAGE|LANG|USER|DOMAIN|RECORD|CONTEST)\b`)

func (r *hydroReader) readJury() (err error) {
	c := r.config
	switch c.Type {
	case "interactive":
		var talk problem.Interactive
		talk.Interactor, err = r.source("interactor", c.Interactor)
		r.p.Protocol, r.p.Kind = "hydro", talk
	case "communication":
		talk := problem.Communication{Processes: c.Processes, NumbersLoneProcess: true}
		talk.Manager, err = r.source("manager", c.Manager)
		r.p.Protocol, r.p.Kind = "hydro-manager", talk
	default:
		err = r.readChecker()
	}
	if c.Validator.File == "" || err != nil {
		return err
	} else if r.p.Protocol == "icpc" {
		r.skip("%s: the validator does not run beside a kattis checker", r.file)
		return nil
	}
	validator, err := r.source("validator", c.Validator)
	if err == nil {
		r.p.Validators = []problem.Source{*validator}
	}
	return err
}

// hydroProtocols gives the protocol for each checker_type that has a program.
var hydroProtocols = map[keyword]string{"testlib": "hydro", "hustoj": "hustoj", "qduoj": "hustoj", "syzoj": "syzoj", "lemon": "lemon", "kattis": "icpc"}

func (r *hydroReader) readChecker() error {
	c := r.config
	kind := cmp.Or(c.CheckerType, "default")
	switch {
	case kind == "default" || kind == "strict":
		if kind == "strict" {
			r.p.Checker.Args = []string{"strict"}
		}
		if c.Checker.File != "" {
			r.warn("%s: the checker is not used, because checker_type is %s", r.file, kind)
		}
		return nil
	case hydroProtocols[kind] == "":
		return unsupported(r.file, fmt.Sprintf("the checker_type %.40s", kind))
	case kind == "testlib" && !strings.Contains(c.Checker.File, ".") && native.SetKey(r.p, "checker", c.Checker.File) == nil:
		return nil
	}
	program, err := r.source("checker", c.Checker)
	if err != nil {
		return err
	}
	r.p.Protocol, r.p.Checker = hydroProtocols[kind], problem.Checker{Program: program}
	switch kind {
	case "qduoj":
		r.p.Checker.Args = []string{"input", "output"}
	case "lemon":
		r.p.CheckerPoints = problem.CasePoints
	case "kattis":
		if source, _ := r.content(program.Name); strings.Contains(string(source), "score.txt") { // it has been read
			return unsupported(program.Name, "a kattis checker that gives points to a rejected output")
		}
	}
	return nil
}

// readExtraFiles takes headers and data for the submission, and headers for the jury, which finds those beside it.
func (r *hydroReader) readExtraFiles() error {
	for _, given := range r.config.JudgeFiles {
		if !lex.IsHeader(given) {
			return unsupported(r.file, fmt.Sprintf("%.40q in judge_extra_files, which is no header", given))
		}
	}
	for _, given := range r.config.UserFiles {
		name, data, err := r.tree.file(r.dir, given)
		if err != nil {
			return fmt.Errorf("%s: user_extra_files: %w", r.file, err)
		} else if toolchain.LanguageOf(name) != "" {
			return unsupported(r.file, fmt.Sprintf("%.40q in user_extra_files, which is a source or a script", given))
		}
		r.addGraderFile("", path.Base(name), data)
	}
	return nil
}
