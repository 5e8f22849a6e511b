package runner

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

// setGeneration changes how inputs are validated and how new ones are made. The problem's own cases stay as they are.
func (o Overrides) setGeneration(p *problem.Problem) error {
	p.MaxSize = cmp.Or(o.MaxSize, p.MaxSize)
	own := new(*p)
	isInferred, err := o.infer(p)
	if err != nil || !o.ChangesGeneration() {
		return err
	}
	replacesGenerator := o.Generator != "" || o.Describes() && !o.KeepsGenerator
	for i, c := range p.Cases {
		switch {
		case c.Input != nil || c.Generator != nil:
		case own.Generator == nil: // even a validator changes what a description makes
			p.Cases[i].DescribedBy = own
		case replacesGenerator:
			p.Cases[i].Generator = own.Generator
		}
	}
	if replacesGenerator {
		p.Generator = nil
	}
	if !isInferred {
		if err := o.setDescription(p); err != nil {
			return err
		}
	}
	return errors.Join(o.setGenerator(p), o.setValidator(p))
}

// setDescription adds constraints to the problem's. A new layout has other names, so it replaces those too.
func (o Overrides) setDescription(p *problem.Problem) error {
	if o.InputFormat != "" {
		p.InputFormat, p.Constraints, p.Groups = o.InputFormat, nil, slices.Clone(p.Groups)
		for i := range p.Groups {
			p.Groups[i].InputFormat, p.Groups[i].Constraints = "", nil
		}
	}
	spec := input.Spec{Layout: p.InputFormat, Constraints: p.Constraints}
	if p.Function != nil {
		spec.Arguments, _ = p.Function.Types()
	}
	p.Constraints = slices.Concat(p.Constraints, input.Translated(spec, o.Where))
	_, err := p.Description()
	if mistake, ok := errors.AsType[*input.Error](err); ok && mistake.Constraint >= 0 {
		return fmt.Errorf("--where: %w", err)
	} else if err != nil {
		return fmt.Errorf("--input-format: %w", err)
	}
	return nil
}

func (o Overrides) setGenerator(p *problem.Problem) (err error) {
	if o.Generator == "" {
		return nil
	} else if exists(o.Generator) || len(p.Generators) == 0 {
		p.Generator = &problem.Source{}
		*p.Generator, err = OpenOwnSource(o.Generator)
	} else {
		var name string
		name, err = p.FindGenerator(o.Generator)
		p.Generator = p.Generators[name]
	}
	if err != nil {
		return fmt.Errorf("--generator: %w", err)
	}
	return nil
}

func (o Overrides) setValidator(p *problem.Problem) error {
	if o.Validator == "" {
		return nil
	}
	src, err := OpenSource(o.Validator)
	if err != nil {
		return fmt.Errorf("--validator: %w", err)
	}
	p.Validators = []problem.Source{src}
	return nil
}
