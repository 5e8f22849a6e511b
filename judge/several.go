package main

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"example.com/cpjudge"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/format"
	"example.com/cpjudge/runner/problem"
)

// problemsNamed returns the problems that the names stand for, a contest's one by one.
// With no names, they are the package or the contest in this folder, or else the set.
func (a *app) problemsNamed(names []string) (problems []runner.ContestProblem, err error) {
	if len(names) == 0 {
		if contest, err := runner.ContestHere(); contest != nil || err != nil {
			return a.problemsOf(contest), err
		} else if names, err = namesHere(); err != nil {
			return nil, err
		}
	}
	for _, name := range names {
		contest, err := contestNamed(name)
		if err != nil {
			return nil, err
		} else if contest == nil {
			open := func() (*problem.Problem, error) { return runner.Open(name, cpjudge.Bundle) }
			contest = &runner.Contest{Problems: []runner.ContestProblem{{Name: name, ID: filename.TrimZip(filepath.Base(name)), Open: open}}}
		}
		problems = append(problems, a.problemsOf(contest)...)
	}
	return problems, nil
}

// contestNamed returns the contest at a path; nil if there is none, or if the name is a problem's id too.
func contestNamed(name string) (*runner.Contest, error) {
	if !exists(name) {
		return nil, nil
	}
	set, _, err := runner.FindSet(".", cpjudge.Bundle)
	if err == nil && slices.ContainsFunc(set.IDs(), func(id string) bool { return strings.EqualFold(id, name) }) {
		return nil, nil
	}
	return runner.OpenContest(name)
}

// problemsOf passes on what was untidy in a contest, which may be nil.
func (a *app) problemsOf(contest *runner.Contest) []runner.ContestProblem {
	if contest == nil {
		return nil
	}
	for _, warning := range contest.Warnings {
		a.out.Warnf("%s", warning)
	}
	return contest.Problems
}

// openOne is open for one of several problems.
func (a *app) openOne(one runner.ContestProblem) (*problem.Problem, error) {
	p, err := untilInterrupted(a.cmd.Context(), one.Open)
	if err != nil {
		return nil, err
	}
	return a.overrides.Apply(p)
}

// namesHere returns the package in this folder, or else every id of the set.
func namesHere() ([]string, error) {
	if format.IsPackage(".") && !exists("problems.toml") {
		return []string{"."}, nil
	}
	set, _, err := runner.FindSet(".", cpjudge.Bundle)
	if err != nil {
		return nil, err
	} else if len(set.IDs()) == 0 {
		return nil, errors.New("this set has no problems yet; start one with judge new ID")
	}
	return set.IDs(), nil
}
