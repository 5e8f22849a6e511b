package cms

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

func (r *reader) readScoring() error {
	task := r.task
	if task.Inputs != 0 && task.Inputs != len(r.P.Cases) {
		return fmt.Errorf("%s: n_input is %d, but gen/ lists %d tests; make them agree",
			task.file, task.Inputs, len(r.P.Cases))
	}
	kind := strings.TrimPrefix(strings.ToLower(task.ScoreType), "group")
	givesShares := r.P.HasJury()
	switch hasParameters := task.Parameters.Kind != 0; {
	case kind == "mul" && givesShares, !slices.Contains([]string{"", "sum", "min", "mul"}, kind):
		return read.Unsupported(task.file, "the score type %.40s", task.ScoreType)
	case hasParameters && task.file == taskMakerFile:
		return fmt.Errorf("%s: task-maker makes score_type_parameters from gen/; remove that key", task.file)
	case hasParameters && (kind == "" || task.Inputs == 0 && r.Has("gen/GEN")): // CMS would go by that file
		return fmt.Errorf("%s: CMS takes score_type_parameters only beside score_type and n_input; "+
			"give all three, with n_input: %d, or remove that key", task.file, len(r.P.Cases))
	case hasParameters:
		if err := r.readParameters(kind); err != nil {
			return read.YAMLError(task.file, err)
		}
	case kind != "":
		for _, s := range r.subtasks {
			s.PerCase = kind == "sum"
		}
	case len(r.subtasks) == 1 && r.needsTaskMaker(): // CMS would take the minimum
		r.subtasks[0].PerCase = true
	}
	if first := r.subtasks[0]; first.Points == 0 && len(r.subtasks) > 1 { // by custom, the samples
		for _, i := range first.Cases {
			r.P.Cases[i].Sample = true
		}
	}
	return cmp.Or(SetPrecision(r.P, task.file, task.Precision), r.SetSubtasks(r.subtasks))
}

// readParameters replaces the subtasks by those of score_type_parameters.
// They keep their names and validators if they are as many.
func (r *reader) readParameters(kind string) error {
	parameters, listed := &r.task.Parameters, r.subtasks
	if each := read.Number(parameters.Value); kind == "sum" && problem.IsScore(each) {
		r.subtasks = wholeTask(read.Rounded(each * float64(len(r.P.Cases))))
		for _, s := range listed {
			r.subtasks[0].Include(s.Cases)
		}
	} else if err := r.readGroupParameters(parameters, kind == "sum"); err != nil {
		return err
	}
	if len(listed) == len(r.subtasks) {
		for i, s := range r.subtasks {
			s.Name, s.Validators = listed[i].Name, listed[i].Validators
		}
	} else if slices.ContainsFunc(listed, func(s *read.Subtask) bool { return s.Validators != nil }) {
		r.Skip("the validator does not run, as score_type_parameters has other subtasks than gen/ tells it of")
	}
	return nil
}

func (r *reader) readGroupParameters(parameters *yaml.Node, perCase bool) error {
	if parameters.Kind != yaml.SequenceNode || len(parameters.Content) == 0 {
		return read.Expected(parameters, "a list of subtasks, such as [[30, 5], [70, 10]]")
	}
	r.subtasks = nil
	next := 0
	for i, one := range parameters.Content {
		var given struct {
			Points yaml.Node `yaml:"max_score"`
			Tests  yaml.Node `yaml:"testcases"`
		}
		if one.Kind == yaml.SequenceNode && len(one.Content) >= 2 {
			given.Points, given.Tests = *one.Content[0], *one.Content[1]
		} else if err := one.Decode(&given); err != nil || given.Tests.Kind == 0 {
			return read.Expected(one, "a subtask's points and its tests")
		}
		s := new(read.Subtask)
		s.Name, s.Points, s.PerCase = subtaskName(i), read.Number(given.Points.Value), perCase
		isIn, err := testsNamed(&given.Tests, &next)
		if err := cmp.Or(err, read.CheckSize(len(r.P.Cases), i+1)); err != nil {
			return err
		}
		for test := range r.P.Cases {
			if isIn(test) {
				s.Cases = append(s.Cases, test)
			}
		}
		r.subtasks = append(r.subtasks, s)
	}
	return nil
}

// testsNamed reads a number of tests that follow those before, a pattern for their names, or a list of those.
func testsNamed(n *yaml.Node, next *int) (isIn func(test int) bool, err error) {
	codename := func(test int) string { return fmt.Sprintf("%03d", test) }
	switch {
	case n.Kind == yaml.SequenceNode:
		names := map[string]bool{}
		for _, name := range n.Content {
			names[name.Value] = true
		}
		return func(test int) bool { return names[codename(test)] }, nil
	case n.ShortTag() == "!!int":
		var count int
		err = n.Decode(&count)
		first := *next
		*next += count
		return func(test int) bool { return first <= test && test < first+count }, err
	}
	pattern, err := regexp.Compile("^(?:" + n.Value + ")")
	if err != nil {
		return nil, read.Expected(n, "a number of tests, or a regular expression with no lookaround")
	}
	return func(test int) bool { return pattern.MatchString(codename(test)) }, nil
}
