// Package syntax compiles the description of an input to a model: a layout or a signature, and constraints.
package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/cpjudge/runner/input/model"
	"example.com/cpjudge/runner/input/signature"
)

// The limits on a description.
const (
	maxLayoutBytes     = 10_000
	maxConstraintBytes = 1000
	maxConstraints     = 500
	maxNesting         = 32 // of an expression
	maxVariables       = 2000
	maxRules           = 2000
)

// Spec is a description as its author gives it.
type Spec struct {
	Layout    string
	Arguments *signature.Type // of a function, in place of Layout
	// IsLoose asks for a model that only takes inputs apart. Its layout may have a[*], for the rest of a line.
	IsLoose     bool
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

// mistake is what the parsers panic with, so that they need not pass errors up through every rule of the grammar.
type mistake struct {
	at      int // a byte offset
	message string
}

func fail(at int, format string, args ...any) { panic(mistake{at, fmt.Sprintf(format, args...)}) }

// attempt runs a step, and returns its mistake, if it has one.
func attempt(step func()) (found *mistake) {
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case mistake:
			found = &caught
		default:
			panic(caught)
		}
	}()
	step()
	return nil
}

// catch runs a step on one text, and turns its mistake into an error.
func catch(constraint int, text string, step func()) error {
	found := attempt(step)
	if found == nil {
		return nil
	}
	before := text[:min(found.at, len(text))]
	line := 1 + strings.Count(before, "\n")
	column := 1 + utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:])
	return &Error{Constraint: constraint, Line: line, Column: column, Text: text, Message: found.message}
}

// Compile returns the model, or an [*Error].
func Compile(spec Spec) (*model.Model, error) {
	c := newCompiler()
	c.IsFunction, c.IsLoose = spec.Arguments != nil, spec.IsLoose
	parsed := make([][]*model.Expr, len(spec.Constraints))
	for i, text := range spec.Constraints {
		err := catch(i, text, func() {
			if i == maxConstraints {
				fail(0, "there are more than %d constraints", maxConstraints)
			}
			parsed[i] = model.Conjuncts(parseConstraint(text))
		})
		if err != nil {
			return nil, err
		}
	}
	read := func() { c.readLayout(spec.Layout) }
	if c.IsFunction {
		read = func() { c.readSignature(spec.Arguments, slices.Concat(parsed...)) }
	}
	if err := catch(-1, spec.Layout, read); err != nil {
		return nil, err
	}
	// Each pass needs what the one before has learnt from all the constraints.
	for _, pass := range []func(*model.Expr){c.declare, c.infer, c.addConstraint, c.addCollective} {
		for i, parts := range parsed {
			c.constraint, c.text = i, strings.TrimSpace(spec.Constraints[i])
			for _, part := range parts {
				if err := catch(i, spec.Constraints[i], func() { pass(part) }); err != nil {
					return nil, err
				}
			}
		}
	}
	for _, v := range c.Variables {
		findPlainBounds(v)
	}
	return c.Model, catch(-1, spec.Layout, c.checkLayout)
}

// compiler builds a model.
type compiler struct {
	*model.Model
	scope *model.Scope // the one that is being read
	order int
	// names holds the variables that a name stands for; in several alternatives, there is one in each.
	names map[string][]*model.Variable
	// lengths holds those of a function's lists, by name and depth, and columns the items of their rows.
	lengths, columns map[subscripted][]*model.Variable

	// The constraint that is being compiled.
	constraint int
	text       string
}

type subscripted struct {
	name  string
	index int
}

func newCompiler() *compiler {
	c := &compiler{
		Model: &model.Model{}, constraint: -1, names: map[string][]*model.Variable{},
		lengths: map[subscripted][]*model.Variable{}, columns: map[subscripted][]*model.Variable{},
	}
	c.scope = &model.Scope{Last: 1 << 62}
	c.Scopes = []*model.Scope{c.scope}
	return c
}
