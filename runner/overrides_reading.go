package runner

import (
	"fmt"
	"slices"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

// Inference is what a command may go by, where a problem has no description.
type Inference uint8

// The choices.
const (
	FromNothing   Inference = iota
	FromStatement           // and only if it has one
	FromSamples             // and from its statement, if it has one
)

// infer gives a problem the description that its statement and its samples show, as Where corrects it.
func (o Overrides) infer(p *problem.Problem) (isDone bool, err error) {
	if !o.needsDescription(p) {
		return false, nil
	}
	reading, err := readDescription(p)
	switch {
	case o.Infers == FromStatement && (err != nil || !reading.HasStatement):
		return false, nil // the command says what it lacks
	case err != nil:
		return false, fmt.Errorf("%s has no generator, and %v; "+
			"describe the input with --input-format, or name one with --generator", p.ID, err)
	}
	constraints, assumed, err := reading.Corrected(o.Where)
	if err != nil {
		return false, fmt.Errorf("--where: %w", err)
	}
	p.InputFormat, p.Constraints = reading.Layout, slices.Concat(constraints, assumed)
	p.Inferred = &problem.Inferred{
		HasStatement: reading.HasStatement, IsCorrected: o.Where != nil, Unread: reading.Unread, Assumed: assumed,
		MaxAnswer: reading.MaxAnswer, Refusals: reading.Refusals,
	}
	return true, nil
}

func (o Overrides) needsDescription(p *problem.Problem) bool {
	switch {
	case o.Infers == FromNothing, o.InputFormat != "", p.InputFormat != "", len(p.Constraints) > 0:
		return false
	case slices.ContainsFunc(p.Groups, problem.Group.IsDescribed), o.Generator != "" && p.Function != nil:
		return false
	}
	return o.Where != nil || o.AlwaysInfers || p.Generator == nil && o.Generator == ""
}

func readDescription(p *problem.Problem) (*input.Reading, error) {
	var statement *page.Page
	if p.Statement != nil {
		content, err := p.Statement.Normalised().Head(page.MaxBytes + 1)
		if err == nil {
			statement, err = page.Parse("", content)
		}
		if err != nil {
			return nil, fmt.Errorf("its statement cannot be read: %w", err)
		}
	}
	var arguments *signature.Type
	if p.Function != nil {
		arguments, _ = p.Function.Types()
	}
	return input.Read(statement, arguments, p.SmallInputs())
}
