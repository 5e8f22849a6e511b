package author

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Writable says why cases cannot be added to a problem, if they cannot.
func Writable(p *problem.Problem) error {
	switch {
	case p.Format == problem.Native && p.Dir == "":
		return fmt.Errorf("%s is bundled in the judge and cannot be changed; copy it here with judge init --examples", p.ID)
	case p.Format == problem.Examples && p.Dir == "":
		return errors.New("cases are added only to the examples.txt or the testcases.txt beside the source; leave out --examples")
	case p.Format == problem.Page:
		return errors.New("cases are not added to a page; " +
			"put it beside the source as statement.html, .md or .txt, or use judge import")
	case p.Dir == "" || p.Format.IsPackage():
		return fmt.Errorf("%s is a package, which the judge never writes to; make it a problem of your own with judge import", p.ID)
	}
	return nil
}

// Edit locks a problem's cases.toml, to change the cases that it has.
func Edit(p *problem.Problem) (*casefile.File, error) {
	if err := Writable(p); err != nil {
		return nil, err
	}
	if p.Format != problem.Native {
		return nil, fmt.Errorf("%s has its tests in plain files, with no cases.toml; change its files yourself, or make it a problem with judge import", p.ID)
	}
	return casefile.Open(casesPath(p))
}

func casesPath(p *problem.Problem) string {
	return filepath.Join(p.Dir, "problems", p.ID, "cases.toml")
}

// Keep saves a case whose input and answer are known to be good, and completes its name and groups.
func (a *Author) Keep(ctx context.Context, c casefile.Case) (casefile.Case, error) {
	additions := []addition{{&c, a.casesOf(c)}}
	if err := a.place(ctx, additions); err != nil {
		return c, err
	}
	if len(a.Groups) > 0 {
		if err := a.CheckInput(ctx, casesIn(additions)[0].Case); err != nil {
			return c, fmt.Errorf("in %s, %w", strings.Join(a.Groups, " and "), err)
		}
	}
	tables := []casefile.Case{c}
	err := save(a.Problem, tables)
	return tables[0], err
}

// save adds cases to a writable problem, and gives each its name.
func save(p *problem.Problem, cases []casefile.Case) (err error) {
	var names []string
	switch p.Format {
	case problem.Plain:
		names, err = casefile.AppendPairs(p.Dir, cases...)
	case problem.Examples:
		names, err = saveExamples(p, cases)
	default:
		names, err = casefile.Append(casesPath(p), cases...)
	}
	for i, name := range names {
		cases[i].Name = name
	}
	return err
}

func saveExamples(p *problem.Problem, cases []casefile.Case) (names []string, _ error) {
	for i := range cases {
		if err := WithValues(p.Function, &cases[i], nil); err != nil {
			return nil, err
		}
		names = append(names, fmt.Sprint("example-", len(p.Cases)+i+1))
	}
	return names, casefile.AppendExamples(cmp.Or(runner.FindExamples(p.Dir), filepath.Join(p.Dir, "examples.txt")), p.Function, cases...)
}
