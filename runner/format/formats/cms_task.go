package formats

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

// cmsTask is task.yaml, in the keys of CMS and of task-maker.
type cmsTask struct {
	Name       string
	Title      string
	OldName    string   `yaml:"nome_breve"`
	OldTitle   string   `yaml:"nome"`
	Time       positive `yaml:"time_limit"`
	Memory     positive `yaml:"memory_limit"`
	OldTime    positive `yaml:"timeout"`
	OldMemory  positive `yaml:"memlimit"`
	Infile     *string
	Outfile    *string
	OutputOnly boolean `yaml:"output_only"`
	Processes  int     `yaml:"num_processes"`
	UserIO     keyword `yaml:"user_io"`

	Precision  int       `yaml:"score_precision"`
	Inputs     int       `yaml:"n_input"`
	Total      worth     `yaml:"total_value"`
	ScoreType  string    `yaml:"score_type"`
	Parameters yaml.Node `yaml:"score_type_parameters"`

	OutputOnlyCases string               `yaml:"output_only_testcases"`
	OptionalCases   string               `yaml:"output_optional_testcases"`
	Others          map[string]yaml.Node `yaml:",inline"`

	file string
}

// cmsUnread are the keys that have no bearing on one submission's score.
const cmsUnread = "primary_language version note feedback_level score_mode public_testcases risultati difficulty " +
	"syllabuslevel token_mode token_max_number token_min_interval token_gen_initial token_gen_number " +
	"token_gen_interval token_gen_max token_total token_initial token_gen_time token_max " +
	"max_submission_number max_user_test_number min_submission_interval min_user_test_interval"

// taskMakerFile is what task-maker makes task.yaml from.
const taskMakerFile = "task.yaml.orig"

// startCMS returns a reader with the rules that CMS has for every task, whichever tool prepared it.
func startCMS(t *tree, format problem.Format) *gatherer {
	return newGatherer(t, &problem.Problem{
		Format: format, Protocol: "cms", Limits: defaultLimits,
		Checker: problem.Checker{Name: "lines"}, CheckerPoints: problem.Multiplier,
		SubmissionRules: problem.SubmissionRules{Defines: []string{"EVAL"}, OnlyDefines: true},
	})
}

// finishCMS runs the steps, and returns the task if it can be judged here.
func finishCMS(r *gatherer, all ...func() error) (*problem.Problem, error) {
	if err := steps(all...); err != nil {
		return nil, err
	}
	r.requireFiles()
	return r.p, cmp.Or(kind.Check(r.p), r.checkModules())
}

// maxPrecision is as many decimal places as a score keeps anyway.
const maxPrecision = 9

func setPrecision(p *problem.Problem, file string, places int) error {
	if places < 0 {
		return fmt.Errorf("%s: score_precision must be a number of decimal places, from 0 up", file)
	}
	p.ScorePrecision = new(min(places, maxPrecision))
	return nil
}

// addModuleName lets a Python grader import the submission under the task's name, as CMS and TPS have it.
func addModuleName(p *problem.Problem, task string) {
	files := p.Grader[""]
	isPython := func(name string) bool { return path.Ext(name) == ".py" }
	hasPython := slices.ContainsFunc(slices.Collect(maps.Keys(files)), isPython)
	if hasPython && task != "solution" && fs.ValidPath(task) && files[task+".py"] == nil {
		files[task+".py"] = problem.Text("import sys\nimport solution\nsys.modules[__name__] = solution\n")
	}
}

// readCMSTask reads the task.yaml in dir, and gives the problem its title, limits and named files.
func readCMSTask(r *gatherer, dir string) (*cmsTask, error) {
	task := &cmsTask{file: path.Join(dir, "task.yaml"), Infile: new("input.txt"), Outfile: new("output.txt"), Total: 100}
	if source := path.Join(dir, taskMakerFile); r.Has(source) {
		task = &cmsTask{file: source, UserIO: "std_io", Total: 100}
	}
	if _, err := r.yaml(task.file, task); err != nil {
		return nil, err
	}
	r.p.Title = cmp.Or(task.Title, task.OldTitle)
	if task.OutputOnly {
		r.p.Kind = problem.OutputOnly{}
	}
	r.p.Limits.Time = cmp.Or(cmp.Or(task.Time, task.OldTime).seconds(), r.p.Limits.Time)
	r.p.Limits.Memory = cmp.Or(cmp.Or(task.Memory, task.OldMemory).mebibytes(), r.p.Limits.Memory)
	return task, r.nameFiles(task.file, *cmp.Or(task.Infile, new("")), *cmp.Or(task.Outfile, new("")))
}

// applyCMSTask gives plain pairs the limits of a task.yaml beside them. It refuses the programs of CMS, which need its layout.
func applyCMSTask(r *gatherer) error {
	hasTask := r.Has(path.Join(r.p.Dir, "task.yaml"))
	if !hasTask && !r.IsDir(path.Join(r.p.Dir, "input")) {
		return nil
	}
	for _, name := range []string{"check/checker", "cor/correttore", "check/manager", "cor/manager", "sol/grader"} {
		if found := r.named(path.Join(r.p.Dir, path.Dir(name)), path.Base(name)); len(found) > 0 {
			return fmt.Errorf("%s: this is a program for CMS, whose tasks have a task.yaml, and input/ or gen/, in the folder that you name", found[0])
		}
	}
	if !hasTask {
		return nil
	}
	task, err := readCMSTask(r, r.p.Dir)
	if err == nil && task.ScoreType != "" {
		reason := task.file + " has a score_type, which is read only beside input/ or gen/"
		r.p.Gaps = append(r.p.Gaps, problem.Gap{Level: problem.NoMarks, Reason: reason, Keys: []string{"scoring"}})
	}
	return err
}
