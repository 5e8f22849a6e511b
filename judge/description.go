package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/input/describe"
	"example.com/cpjudge/runner/problem"
)

// described holds the flags that describe an input.
type described struct {
	inputFormat string
	where       []string
	unflagged   *problem.Problem // the latest problem as it was, if a flag has changed how it generates
}

func (a *app) descriptionFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.inputFormat, "input-format", "", "the input's `layout`, such as 'n; a[n]'")
	cmd.Flags().StringArrayVar(&a.where, "where", nil, "a `constraint` on the input, such as '1 <= n <= 8'")
}

func (d *described) isGiven() bool { return d.inputFormat != "" || len(d.where) > 0 }

// describe adds the flags' constraints to the problem's. A new layout has other names, so it replaces those too.
func (d *described) describe(p *problem.Problem) error {
	if !d.isGiven() {
		return nil
	}
	d.unflagged = new(*p)
	p.Groups = slices.Clone(p.Groups)
	if d.inputFormat != "" {
		p.InputFormat, p.Constraints = d.inputFormat, nil
		for i := range p.Groups {
			p.Groups[i].InputFormat, p.Groups[i].Constraints = "", nil
		}
	}
	p.Constraints = slices.Concat(p.Constraints, d.where)
	_, err := p.Description()
	mistake, isMistake := errors.AsType[*describe.Error](err)
	switch {
	case err == nil:
		return nil
	case isMistake && mistake.Constraint >= 0:
		return fmt.Errorf("--where: %w", err)
	}
	return fmt.Errorf("--input-format: %w", err)
}

// chooseGenerator settles what makes new inputs: --generator, or else a description in flags, or else what the problem has.
func (d *described) chooseGenerator(p *problem.Problem, given string) error {
	if given == "" && !d.isGiven() {
		return nil
	}
	if !d.isGiven() {
		d.unflagged = new(*p)
	}
	for i, c := range p.Cases {
		if c.Input == nil && c.Generator == nil {
			p.Cases[i].Generator = p.Generator
		}
	}
	if given == "" {
		p.Generator = nil
	}
	return setGenerator(p, given)
}

// keepCases makes the inputs that the problem's own description gives, if flags have put something else in its place.
func (d *described) keepCases(ctx context.Context, r *runner.Runner, p *problem.Problem) error {
	own := d.unflagged
	if own == nil || own.Generator != nil {
		return nil
	}
	for i, c := range p.Cases {
		if c.Input != nil || c.Generator != nil {
			continue
		}
		c.Answer = problem.Text("") // so that the reference need not run
		made, err := r.Resolve(ctx, own, c)
		if err != nil {
			return fmt.Errorf("the case %s: %w", c.Name, err)
		}
		p.Cases[i].Input = made.Input
	}
	return nil
}

// setGenerator takes --generator for a path if there is such a file, and otherwise for a generator's name.
func setGenerator(p *problem.Problem, given string) error {
	if given == "" || exists(given) || len(p.Generators) == 0 {
		return setOwn(&p.Generator, "--generator", given)
	}
	name, err := p.FindGenerator(given)
	if err != nil {
		return fmt.Errorf("--generator: %w", err)
	}
	p.Generator = p.Generators[name]
	return nil
}
