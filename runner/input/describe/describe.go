// Package describe compiles the description of an input, and validates and generates inputs by it.
//
// A layout or a signature becomes a tree of nodes, and each constraint becomes rules that hang on the
// last value that they need. One walker goes through that tree and checks the rules, whether the
// values come from a text or from the generator. So what is generated is valid by the same code.
package describe

import (
	"fmt"
	"slices"
	"sync"

	"example.com/cpjudge/runner/input/typetree"
)

// The limits on a description.
const (
	maxLayoutBytes     = 10_000
	maxConstraintBytes = 1000
	maxConstraints     = 500
	maxDepth           = 8  // of repeats
	maxNesting         = 32 // of an expression
	maxVariables       = 2000
	maxRules           = 2000
)

// Spec is a description as its author gives it.
type Spec struct {
	Layout      string
	Arguments   *typetree.Type // of a function, in place of Layout
	Constraints []string
}

// Error is a mistake in a description.
type Error struct {
	Constraint   int // its index, or -1 for the layout
	Line, Column int // from 1
	Text         string
	Message      string
}

func (e *Error) Error() string {
	if e.Constraint < 0 {
		return fmt.Sprintf("line %d of the layout, column %d: %s", e.Line, e.Column, e.Message)
	}
	return fmt.Sprintf("%.80q, column %d: %s", e.Text, e.Column, e.Message)
}

// Description is a compiled Spec. It is safe for concurrent use.
type Description struct {
	model *model
	// planner is a second copy, with what only generating needs.
	planner func() *planner
}

// Compile returns the description, or an [*Error].
func Compile(spec Spec) (*Description, error) {
	spec.Constraints = slices.Clone(spec.Constraints)
	m, err := compile(spec)
	if err != nil {
		return nil, err
	}
	return &Description{model: m, planner: sync.OnceValue(func() *planner {
		again, _ := compile(spec) // it has compiled once
		return newPlanner(again)
	})}, nil
}

// mistake is what the parsers panic with, so that they need not pass errors up through every rule of the grammar.
type mistake struct {
	at      int // a byte offset
	message string
}

func fail(at int, format string, args ...any) { panic(mistake{at, fmt.Sprintf(format, args...)}) }

// attempt runs a step on one text, and turns its mistake into an error.
func attempt(constraint int, text string, step func()) (err error) {
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case mistake:
			line, column := place(text, caught.at)
			err = &Error{Constraint: constraint, Line: line, Column: column, Text: text, Message: caught.message}
		default:
			panic(caught)
		}
	}()
	step()
	return nil
}

func place(text string, offset int) (line, column int) {
	line, column = 1, 1
	for _, r := range text[:min(offset, len(text))] {
		if column++; r == '\n' {
			line, column = line+1, 1
		}
	}
	return line, column
}

func compile(spec Spec) (*model, error) {
	c := newCompiler()
	parsed := make([][]*expr, len(spec.Constraints))
	// each runs a step on all the parts of all constraints.
	each := func(step func(*expr)) error {
		for i, text := range spec.Constraints {
			c.constraint, c.text = i, text
			err := attempt(i, text, func() {
				for _, part := range parsed[i] {
					step(part)
				}
			})
			if err != nil {
				return err
			}
		}
		return nil
	}
	for i, text := range spec.Constraints {
		err := attempt(i, text, func() {
			if i == maxConstraints {
				fail(0, "there are more than %d constraints", maxConstraints)
			}
			parsed[i] = conjuncts(parseConstraint(text))
		})
		if err != nil {
			return nil, err
		}
	}
	err := attempt(-1, spec.Layout, func() {
		if spec.Arguments != nil {
			c.readSignature(spec.Arguments, slices.Concat(parsed...))
		} else {
			c.readLayout(spec.Layout)
		}
	})
	for _, step := range []func(*expr){c.declare, c.infer, c.addConstraint, c.addCollective} {
		if err == nil {
			err = each(step)
		}
	}
	if err == nil {
		err = attempt(-1, spec.Layout, c.checkLayout)
	}
	for _, v := range c.variables {
		v.findPlainBounds()
	}
	return c.model, err
}
