package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.com/cpjudge"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// open opens a problem by name, with the flags applied.
func (a *app) open(name string) (*problem.Problem, error) {
	if runner.IsPage(name) {
		return a.openPage(name, nil)
	}
	p, err := a.load(name)
	if err != nil {
		return nil, err
	}
	return a.overrides.Apply(p)
}

func (a *app) load(name string) (*problem.Problem, error) {
	return untilInterrupted(a.cmd.Context(), func() (*problem.Problem, error) { return runner.Open(name, cpjudge.Bundle) })
}

// loadFor opens the problem that a source is meant for.
func (a *app) loadFor(source string) (*problem.Problem, error) {
	return untilInterrupted(a.cmd.Context(), func() (*problem.Problem, error) { return runner.OpenFor(source, cpjudge.Bundle) })
}

// openOrFor is open for a name that may also be a source's.
func (a *app) openOrFor(name string) (*problem.Problem, error) {
	p, _, _, err := a.openWithSources([]string{name})
	return p, err
}

// untilInterrupted abandons work on Ctrl-C. That suits a read, which cannot be cancelled.
func untilInterrupted[T any](ctx context.Context, work func() (T, error)) (none T, _ error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if fault := recover(); fault != nil {
				err = bug(fault)
			}
			done <- err
		}()
		value, err = work()
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// openWithSources reads "[PROBLEM] SOURCE...". named is the PROBLEM word, if there is one.
func (a *app) openWithSources(args []string) (p *problem.Problem, named, paths []string, err error) {
	if !runner.IsPage(args[0]) {
		return a.openOther(args)
	}
	p, err = a.openPage(args[0], args[1:])
	if !errors.Is(err, fs.ErrNotExist) {
		return p, args[:1:1], args[1:], err
	}
	// A text with no samples may be a source or an output instead, but hardly before another source.
	precedesSource := len(args) > 1 && a.language == "" && exists(args[1]) && !runner.IsPage(args[1])
	if strings.EqualFold(path.Ext(args[0]), ".txt") && !precedesSource {
		if p, named, paths, otherErr := a.openOther(args); !errors.Is(otherErr, fs.ErrNotExist) || a.language != "" {
			return p, named, paths, otherErr
		}
	}
	return nil, nil, nil, errors.New(err.Error()) // the file is there
}

// openOther is openWithSources where the first word names no page.
func (a *app) openOther(args []string) (p *problem.Problem, named, paths []string, err error) {
	p, err = a.open(args[0])
	if _, statErr := os.Stat(args[0]); !errors.Is(err, fs.ErrNotExist) {
		if err == nil {
			p, err = a.withExamples(p)
		}
		return p, args[:1:1], args[1:], err
	} else if statErr != nil && (path.Ext(args[0]) != "" || strings.Contains(args[0], "/")) {
		return nil, nil, nil, fmt.Errorf("there is no file or folder %s", args[0])
	} else if statErr != nil {
		return nil, nil, nil, err
	}
	if last := args[len(args)-1]; !exists(last) {
		if _, err := runner.Open(last, cpjudge.Bundle); err == nil {
			return nil, nil, nil, fmt.Errorf("the problem comes first: put %s before %s", last, args[0])
		}
	}
	if a.pasted != (pasted{}) {
		return a.openPasted(args)
	}
	p, err = a.loadFor(args[0])
	if errors.Is(err, fs.ErrNotExist) && len(runner.FindTexts(filepath.Dir(args[0]))) > 0 {
		return a.openPasted(args)
	}
	if errors.Is(err, fs.ErrNotExist) && a.overrides.Tool != "" { // neither this nor an interactor needs a test
		p, err = runner.Blank(args[0])
	} else if errors.Is(err, fs.ErrNotExist) && a.overrides.Interactor != "" {
		p, err = runner.Blank(args[0], problem.Case{Name: "no-input", Input: problem.Text("")})
	}
	if errors.Is(err, fs.ErrNotExist) && exists(filepath.Join(args[0], "problems.toml")) {
		err = fmt.Errorf("%s is a set with no problems yet; start one with judge new ID", args[0])
	}
	if err != nil {
		return nil, nil, nil, err
	}
	for _, source := range args[1:] {
		// A source that names no problem goes with the first.
		if other, err := runner.OpenFor(source, cpjudge.Bundle); err == nil && (other.ID != p.ID || other.Dir != p.Dir || len(other.Cases) != len(p.Cases)) {
			return nil, nil, nil, errMixed
		}
	}
	p, err = a.overrides.Apply(p)
	return p, nil, args, err
}

// openPasted is openWithSources for sources whose cases are in a statement, or are examples.
func (a *app) openPasted(args []string) (p *problem.Problem, named, paths []string, err error) {
	statement, err := a.statementFor(args)
	if err == nil {
		p, err = a.problemOf(statement, args)
	}
	if err != nil {
		return nil, nil, nil, err
	}
	p, err = a.overrides.Apply(p)
	return p, nil, args, err
}

var errMixed = errors.New("these sources are for different problems; give one at a time, or name the problem first")

// warn passes on what was untidy in a problem.
func (a *app) warn(p *problem.Problem) {
	for _, warning := range p.Warnings {
		a.out.Warnf("%s: %s", p.ID, warning)
	}
}

// warnOfGaps names what a problem lacks, in a command that only describes it.
func (a *app) warnOfGaps(p *problem.Problem) {
	for _, gap := range p.AllGaps() {
		if gap.Keys == nil || gap.Level == problem.NoVerdicts {
			a.out.Warnf("%s: %v", p.ID, &gap)
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
