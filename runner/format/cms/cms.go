// Package cms reads the tasks of CMS and task-maker. It also has the rules of CMS for other tools that target it.
package cms

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// reader reads a task in the format of CMS's importer, with what task-maker adds to it.
type reader struct {
	*read.Reader
	task     *taskConfig
	subtasks []*read.Subtask
	// constraints are the files that generators and validators may read.
	constraints map[string]problem.Data
}

// Format is CMS's.
var Format = read.Format{OwnsPairs: true, Read: readProblem, Recognises: func(t *read.Tree) bool {
	return (t.Has("task.yaml") || t.Has(taskMakerFile)) && (t.IsDir("input") || t.IsDir("gen"))
}}

func readProblem(t *read.Tree) (_ *problem.Problem, err error) {
	r := &reader{Reader: Start(t, "cms")}
	if r.task, err = readTask(r.Reader, "."); err != nil {
		return nil, err
	}
	if err := t.CheckUnknown(r.task.file, r.task.Others, unreadKeys, *r.task); err != nil {
		return nil, err
	}
	r.P.TimeIsGuessed = cmp.Or(r.task.Time, r.task.OldTime) == 0 && !r.P.IsOutputOnly()
	r.P.Statement = t.FirstFile("statement/english.md", "statement/english.tex", "statement/statement.md",
		"statement/statement.tex", "testo/*.md", "testo/*.tex", "statement/*.tex")
	return Finish(r.Reader,
		r.readJury, r.readGraders, r.readConstraints, r.readTests, r.readScoring, r.readSolutions)
}

// needsTaskMaker reports whether the task has a file that CMS cannot read. Where the two differ, that decides.
func (r *reader) needsTaskMaker() bool { return r.task.file == taskMakerFile || r.Has(casesFile) }

func (r *reader) readJury() (err error) {
	if found := slices.Concat(r.Named("check", "controller"), r.Named("cor", "controller")); len(found) > 0 {
		return read.Unsupported(found[0], "task-maker's controllers")
	}
	if r.task.OutputOnlyCases+r.task.OptionalCases != "" {
		return read.Unsupported(r.task.file, "tasks that take both a program and outputs (BatchAndOutput)")
	}
	var manager *problem.Source
	if !r.P.IsOutputOnly() {
		if manager, err = r.Find("check/manager", "cor/manager"); err != nil {
			return err
		}
	}
	if manager == nil {
		checker, err := r.Find("check/checker", "cor/correttore")
		if checker != nil {
			r.P.Checker = problem.Checker{Program: checker}
		}
		return err
	}
	if !slices.Contains([]read.Keyword{"", "std_io", "fifo_io"}, r.task.UserIO) {
		return fmt.Errorf("%s: user_io must be std_io or fifo_io", r.task.file)
	}
	fifos := r.task.UserIO == "fifo_io" || r.task.UserIO == "" && (len(r.graders(true)) > 0 || r.needsTaskMaker())
	r.P.Kind = problem.Communication{Manager: manager, Processes: r.task.Processes, FIFOs: fifos}
	return nil
}

// graders returns the sources that call a submission: stubs if there is a manager and it has any.
func (r *reader) graders(hasManager bool) []string {
	found := r.Named("sol", "grader")
	if stubs := r.Named("sol", "stub"); len(stubs) > 0 && (hasManager || len(found) == 0) {
		found = stubs
	}
	return slices.DeleteFunc(found, func(name string) bool { return !read.IsCode(name) })
}

// IsPascalLibrary reports whether a file is a unit that goes with a grader.
func IsPascalLibrary(name string) bool { return strings.HasSuffix(name, "lib.pas") }

func (r *reader) readGraders() error {
	graders := r.graders(r.P.Talks())
	items, err := r.List("sol")
	for _, it := range items {
		isLibrary := lex.IsHeader(it.Path) || IsPascalLibrary(it.Path)
		if slices.Contains(graders, it.Path) || len(graders) > 0 && isLibrary {
			r.AddGraderFile("", it.Name(), problem.File(r.FS, it.Path))
		}
	}
	AddModuleName(r.P, cmp.Or(r.task.Name, r.task.OldName, "solution"))
	return err
}

// readConstraints supplies the Python modules that task-maker makes of gen/constraints.yaml.
func (r *reader) readConstraints() error {
	for _, name := range []string{"gen/limiti.yaml", "gen/constraints.yaml"} {
		if !r.Has(name) {
			continue
		}
		var values map[string]any
		if _, err := r.YAML(name, &values); err != nil {
			return err
		}
		encoded, err := json.Marshal(values)
		if err != nil {
			return fmt.Errorf("%s: every key must be a name", name)
		}
		for _, module := range []string{"gen/limiti.py", "gen/constraints.py"} {
			if !r.Has(module) {
				r.Written[module] = fmt.Appendf(nil, "globals().update(__import__(\"json\").loads(%+q))\n", encoded)
			}
		}
		if r.constraints == nil {
			r.constraints = map[string]problem.Data{}
		}
		r.constraints[path.Base(name)] = problem.File(r.FS, name).Normalised()
	}
	return nil
}

// taskConfig is task.yaml, in the keys of CMS and of task-maker.
type taskConfig struct {
	Name       string
	Title      string
	OldName    string        `yaml:"nome_breve"`
	OldTitle   string        `yaml:"nome"`
	Time       read.Positive `yaml:"time_limit"`
	Memory     read.Positive `yaml:"memory_limit"`
	OldTime    read.Positive `yaml:"timeout"`
	OldMemory  read.Positive `yaml:"memlimit"`
	Infile     *string
	Outfile    *string
	OutputOnly read.Boolean `yaml:"output_only"`
	Processes  int          `yaml:"num_processes"`
	UserIO     read.Keyword `yaml:"user_io"`

	Precision  int        `yaml:"score_precision"`
	Inputs     int        `yaml:"n_input"`
	Total      read.Worth `yaml:"total_value"`
	ScoreType  string     `yaml:"score_type"`
	Parameters yaml.Node  `yaml:"score_type_parameters"`

	OutputOnlyCases string               `yaml:"output_only_testcases"`
	OptionalCases   string               `yaml:"output_optional_testcases"`
	Others          map[string]yaml.Node `yaml:",inline"`

	file string
}

// unreadKeys are the keys that have no bearing on one submission's score.
const unreadKeys = "primary_language version note feedback_level score_mode public_testcases risultati difficulty " +
	"syllabuslevel token_mode token_max_number token_min_interval token_gen_initial token_gen_number " +
	"token_gen_interval token_gen_max token_total token_initial token_gen_time token_max " +
	"max_submission_number max_user_test_number min_submission_interval min_user_test_interval"

// taskMakerFile is what task-maker makes task.yaml from.
const taskMakerFile = "task.yaml.orig"

// Start returns a reader with the rules that CMS has for every task, whichever tool prepared it.
func Start(t *read.Tree, format problem.Format) *read.Reader {
	return read.NewReader(t, &problem.Problem{
		Format: format, Protocol: "cms", Limits: read.DefaultLimits,
		Checker: problem.Checker{Name: "lines"}, CheckerPoints: problem.Multiplier,
		SubmissionRules: problem.SubmissionRules{Defines: []string{"EVAL"}, OnlyDefines: true},
	})
}

// Finish runs the steps, and returns the task if it can be judged here.
func Finish(r *read.Reader, all ...func() error) (*problem.Problem, error) {
	if err := read.Steps(all...); err != nil {
		return nil, err
	}
	r.RequireFiles()
	return r.P, cmp.Or(kind.CheckSettings(r.P), r.CheckModules())
}

// maxPrecision is as many decimal places as a score keeps anyway.
const maxPrecision = 9

// SetPrecision has scores rounded as the score_precision in a file says.
func SetPrecision(p *problem.Problem, file string, places int) error {
	if places < 0 {
		return fmt.Errorf("%s: score_precision must be a number of decimal places, from 0 up", file)
	}
	p.ScorePrecision = new(min(places, maxPrecision))
	return nil
}

// AddModuleName lets a Python grader import the submission under the task's name, as CMS and TPS have it.
func AddModuleName(p *problem.Problem, task string) {
	files := p.Grader[""]
	isPython := func(name string) bool { return path.Ext(name) == ".py" }
	hasPython := slices.ContainsFunc(slices.Collect(maps.Keys(files)), isPython)
	if hasPython && task != "solution" && fs.ValidPath(task) && files[task+".py"] == nil {
		files[task+".py"] = problem.Text("import sys\nimport solution\nsys.modules[__name__] = solution\n")
	}
}

// readTask reads the task.yaml in dir, and gives the problem its title, limits and named files.
func readTask(r *read.Reader, dir string) (*taskConfig, error) {
	task := &taskConfig{file: path.Join(dir, "task.yaml"), Total: 100}
	task.Infile, task.Outfile = new("input.txt"), new("output.txt")
	if source := path.Join(dir, taskMakerFile); r.Has(source) {
		task = &taskConfig{file: source, UserIO: "std_io", Total: 100}
	}
	if _, err := r.YAML(task.file, task); err != nil {
		return nil, err
	}
	r.P.Title = cmp.Or(task.Title, task.OldTitle)
	if task.OutputOnly {
		r.P.Kind = problem.OutputOnly{}
	}
	r.P.Limits.Time = cmp.Or(cmp.Or(task.Time, task.OldTime).Seconds(), r.P.Limits.Time)
	r.P.Limits.Memory = cmp.Or(cmp.Or(task.Memory, task.OldMemory).Mebibytes(), r.P.Limits.Memory)
	return task, r.NameFiles(task.file, *cmp.Or(task.Infile, new("")), *cmp.Or(task.Outfile, new("")))
}

// ApplyToPairs gives plain pairs the limits of a task.yaml beside them. CMS's programs need its own layout.
func ApplyToPairs(r *read.Reader) error {
	hasTask := r.Has(path.Join(r.P.Dir, "task.yaml"))
	if !hasTask && !r.IsDir(path.Join(r.P.Dir, "input")) {
		return nil
	}
	for _, name := range []string{"check/checker", "cor/correttore", "check/manager", "cor/manager", "sol/grader"} {
		if found := r.Named(path.Join(r.P.Dir, path.Dir(name)), path.Base(name)); len(found) > 0 {
			return fmt.Errorf("%s: this is a program for CMS, whose tasks have a task.yaml, and input/ or gen/, "+
				"in the folder that you name", found[0])
		}
	}
	if !hasTask {
		return nil
	}
	task, err := readTask(r, r.P.Dir)
	if err == nil && task.ScoreType != "" {
		reason := task.file + " has a score_type, which is read only beside input/ or gen/"
		r.P.Gaps = append(r.P.Gaps, problem.Gap{Level: problem.NoMarks, Reason: reason, Keys: []string{"scoring"}})
	}
	return err
}
