package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// pasted holds the flags that make a problem of examples from LeetCode.
type pasted struct{ examples, function string }

func (a *app) examplesFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.examples, "examples", "", "take the cases from this `file` of text from LeetCode")
	a.functionFlag(cmd)
}

func (a *app) functionFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.function, "function", "", "the function's `header` or name, where the source leaves it unclear")
}

// examplesFor returns the file of examples for the sources; "" if there is none.
func (a *app) examplesFor(sources []string) (string, error) {
	if a.examples != "" {
		return a.examples, nil
	}
	file := runner.FindExamples(filepath.Dir(sources[0]))
	if file != "" {
		if err := runner.CheckReach(filepath.Dir(file), file); err != nil {
			return "", err
		}
	}
	for _, source := range sources[1:] {
		if other := runner.FindExamples(filepath.Dir(source)); other != "" && other != file {
			return "", errMixed
		}
	}
	return file, nil
}

// openExamples makes a problem of a file, which may be "", and of the functions in the sources and the reference.
func (a *app) openExamples(file string, sources []string) (*problem.Problem, error) {
	e := runner.Examples{Name: file, Function: a.function}
	if file != "" {
		e.Text = fileData(file)
	}
	p, err := a.problemOf(e, sources)
	if err == nil && a.examples == "" { // new cases go to the file that is found there
		p.Dir = filepath.Dir(sources[0])
	}
	return p, err
}

func fileData(path string) problem.Data {
	return problem.File(os.DirFS(filepath.Dir(path)), filepath.Base(path))
}

func (a *app) problemOf(e runner.Examples, sources []string) (*problem.Problem, error) {
	for _, path := range sources {
		src, err := runner.OpenSource(path)
		if err != nil {
			return nil, err
		}
		src.Language, src.Encoding = a.language, a.encoding
		e.Sources = append(e.Sources, src)
	}
	if reference, err := runner.OpenSource(a.reference); a.reference != "" && err == nil { // its flag reports the error
		e.Sources = append(e.Sources, reference)
	}
	return e.Open()
}

// takeExamples gives a problem that was named the cases of --examples in place of its own.
func (a *app) takeExamples(p *problem.Problem) error {
	switch {
	case a.function != "":
		return fmt.Errorf("--function is for a source with examples; %s takes its signature from problems.toml", p.ID)
	case a.examples == "":
		return nil
	case p.Function == nil:
		return fmt.Errorf("--examples: %s has no function signature; leave out its name", p.ID)
	}
	read, err := runner.Examples{Name: a.examples, Text: fileData(a.examples), Function: p.Function.String()}.Open()
	if err == nil {
		p.Cases, p.Groups, p.ScoreTree, p.Scoring = read.Cases, nil, nil, strings.Replace(p.Scoring, "points", "pass-fail", 1)
	}
	return err
}
