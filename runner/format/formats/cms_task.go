package formats

import (
	"cmp"
	"fmt"
	"path"

	"go.yaml.in/yaml/v3"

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

// readCMSTask reads the task.yaml in dir, and gives p its title, limits and named files.
func readCMSTask(t *tree, dir string, p *problem.Problem) (*cmsTask, error) {
	task := &cmsTask{file: path.Join(dir, "task.yaml"), Infile: new("input.txt"), Outfile: new("output.txt"), Total: 100}
	if source := path.Join(dir, taskMakerFile); t.Has(source) {
		task = &cmsTask{file: source, UserIO: "std_io", Total: 100}
	}
	if _, err := t.yaml(task.file, task); err != nil {
		return nil, err
	}
	p.Title = cmp.Or(task.Title, task.OldTitle)
	if task.OutputOnly {
		p.Kind = problem.OutputOnly{}
	}
	p.Limits.Time = cmp.Or(cmp.Or(task.Time, task.OldTime).seconds(), p.Limits.Time)
	p.Limits.Memory = cmp.Or(cmp.Or(task.Memory, task.OldMemory).mebibytes(), p.Limits.Memory)
	return task, nameFiles(p, task.file, *cmp.Or(task.Infile, new("")), *cmp.Or(task.Outfile, new("")))
}

// newCMSProblem returns a problem with the rules that CMS has for every task, whichever tool prepared it.
func newCMSProblem(f problem.Format) *problem.Problem {
	return &problem.Problem{
		Protocol: "cms", Limits: defaultLimits, Checker: problem.Checker{Name: "lines"}, CheckerPoints: problem.Multiplier,
		SubmissionRules: problem.SubmissionRules{Defines: []string{"EVAL"}, OnlyDefines: true}, Format: f,
	}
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

// requireFiles leaves a submission only the named files, where it has no interactor to talk to.
func requireFiles(p *problem.Problem) {
	if p.Talks() || p.IsOutputOnly() {
		p.InputFile, p.OutputFile = "", ""
	}
	p.RequireFiles = p.InputFile != "" || p.OutputFile != ""
}
