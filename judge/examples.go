package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// pasted holds the flags that make a problem of a statement, or of examples from LeetCode.
type pasted struct{ examples, function string }

func (a *app) examplesFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.examples, "examples", "", "take the cases from this `file`: a page, or examples")
	a.functionFlag(cmd)
}

func (a *app) functionFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.function, "function", "", "a function's `header` or name, where it is unclear")
}

// statementFor returns the one that --examples names, or else what lies beside the sources.
func (a *app) statementFor(sources []string) (runner.Statement, error) {
	s := runner.Statement{Function: a.function}
	if a.examples != "" {
		s.Texts = []runner.Text{runner.TextAt(a.examples)}
		return s, nil
	}
	s.Dir = filepath.Dir(sources[0])
	files := runner.FindTexts(s.Dir)
	for _, file := range files {
		if err := runner.CheckReach(s.Dir, file); err != nil {
			return s, err
		}
		s.Texts = append(s.Texts, runner.TextAt(file))
	}
	for _, source := range sources[1:] {
		if others := runner.FindTexts(filepath.Dir(source)); len(others) > 0 && !slices.Equal(others, files) {
			return s, errMixed
		}
	}
	return s, nil
}

// openPage opens a statement that is named as the problem. The sources may tell a function's signature.
func (a *app) openPage(path string, sources []string) (*problem.Problem, error) {
	if a.examples != "" {
		return nil, fmt.Errorf("--examples: %s has cases of its own; give one of the two", path)
	}
	p, err := a.problemOf(runner.Statement{Texts: []runner.Text{runner.TextAt(path)}, Function: a.function}, sources)
	if err == nil && len(sources) > 0 {
		p, err = a.withOwnTests(p, path, sources[0])
	}
	if err != nil {
		return nil, err
	}
	return a.overrides.Apply(p)
}

// withOwnTests takes a page for the statement of the problem that a contestant keeps for a source, if that has its samples.
// Any other tests may be another problem's.
func (a *app) withOwnTests(page *problem.Problem, path, source string) (*problem.Problem, error) {
	const leftOut = "the tests in %s are left out, as they may be another problem's; " +
		"to judge them too, put the page beside the source as statement%s"
	if page.Function != nil {
		examples := runner.FindExamples(filepath.Dir(source))
		if examples != "" && disk.PlaceOf(examples) != disk.PlaceOf(path) {
			a.out.Warnf(leftOut, examples, filepath.Ext(path))
		}
		return page, nil
	}
	own, err := a.loadFor(source)
	switch {
	case err != nil, own.Reference != nil, own.Format.IsPackage(), len(own.Cases) == 0:
	case runner.HasSamplesOf(own, page):
		return runner.WithPage(own, path)
	case own.Format == problem.Plain:
		a.out.Warnf(leftOut, filepath.Base(own.Dir), filepath.Ext(path))
	default:
		a.out.Warnf("the tests of %s are left out, as they lack this page's samples", own.ID)
	}
	return page, nil
}

// problemOf opens a statement with the functions in the sources and the reference.
func (a *app) problemOf(e runner.Statement, sources []string) (*problem.Problem, error) {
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
	}
	read, err := runner.Statement{Texts: []runner.Text{runner.TextAt(a.examples)}}.In(*p)
	if err != nil {
		return nil, errors.New(err.Error()) // a missing file is no missing problem
	}
	return read, nil
}
