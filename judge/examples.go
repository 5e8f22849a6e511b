package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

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
	if a.examples == "" {
		e.Dir = filepath.Dir(sources[0])
	}
	return a.problemOf(e, sources)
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
	path := a.overrides.Reference
	if reference, err := runner.OpenSource(path); path != "" && err == nil { // its flag reports the error
		e.Sources = append(e.Sources, reference)
	}
	return e.Open()
}

// withExamples gives a problem that was named the cases of --examples in place of its own.
func (a *app) withExamples(p *problem.Problem) (*problem.Problem, error) {
	switch {
	case a.function != "":
		return nil, fmt.Errorf("--function is for a source with examples; %s takes its signature from problems.toml", p.ID)
	case a.examples == "":
		return p, nil
	case p.Function == nil:
		return nil, fmt.Errorf("--examples: %s has no function signature; leave out its name", p.ID)
	}
	read, err := runner.Examples{Name: a.examples, Text: fileData(a.examples)}.In(*p)
	if err != nil {
		return nil, errors.New(err.Error()) // a missing file is no missing problem
	}
	return read, nil
}
