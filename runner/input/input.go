// Package input describes, validates, generates, guesses and shrinks the inputs of a problem.
//
// It is the front of a package for each stage. A layout, or the types in [signature], is compiled by [syntax] to a
// [model], which validates a text or reads it into a tree of values. [generate] makes inputs from a model, [shrink]
// edits a tree, [guess] makes a description from samples, and [python] writes a model as a validator.
package input

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/cpjudge/runner/input/generate"
	"example.com/cpjudge/runner/input/guess"
	"example.com/cpjudge/runner/input/model"
	"example.com/cpjudge/runner/input/python"
	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/input/syntax"
)

// The types of the stages that callers meet.
type (
	Spec      = syntax.Spec
	Error     = syntax.Error
	Invalid   = model.Invalid
	Value     = model.Value
	Size      = generate.Size
	Unbounded = generate.Unbounded
)

// MaxBytes bounds a generated input.
const MaxBytes = generate.MaxBytes

// ErrFiltered is for a caller that has a validator program, and finds that it rejects all that is generated.
var ErrFiltered = errors.New("the validator rejects nearly all that the description gives")

// Description is a compiled Spec. It is safe for concurrent use.
type Description struct {
	spec    Spec
	model   *model.Model
	planner func() *generate.Planner
	atSize  func(seed, size int) Spec // if set, it gives the one to generate by
}

// Compile returns the description, or an [*Error].
func Compile(spec Spec) (*Description, error) {
	spec.Constraints = slices.Clone(spec.Constraints)
	m, err := syntax.Compile(spec)
	if err != nil {
		return nil, err
	}
	return &Description{spec: spec, model: m, planner: sync.OnceValue(func() *generate.Planner {
		again, _ := syntax.Compile(spec) // it has compiled once
		return generate.NewPlanner(again)
	})}, nil
}

// Guess returns the simplest description of plain inputs that fits all the samples.
func Guess(samples []string) (Spec, error) { return guess.Layout(samples) }

// GuessFunction describes arguments that look like the samples. It has no upper bounds, but those that SIZE sets.
func GuessFunction(arguments *signature.Type, samples []string) (*Description, error) {
	guessed, err := guess.Arguments(arguments, samples)
	if err != nil {
		return nil, err
	}
	d, err := Compile(guessed.Spec)
	if err == nil {
		d.atSize = guessed.At
	}
	return d, err
}

// With returns the description with further constraints.
func (d *Description) With(constraints ...string) (*Description, error) {
	spec := d.spec
	spec.Constraints = slices.Concat(spec.Constraints, constraints)
	return Compile(spec)
}

// Validate returns an [*Invalid] if the input does not fit, and any other error if it cannot be read.
func (d *Description) Validate(input io.Reader) error { return d.model.Validate(input) }

// Allows reports whether a text is valid.
func (d *Description) Allows(text string) bool { return d.Validate(strings.NewReader(text)) == nil }

// Read takes a valid input apart, to be edited and written back.
func (d *Description) Read(text string) (*Value, error) { return d.model.Read(text) }

// Python returns a validator program that accepts what Validate does.
func (d *Description) Python() string { return python.Validator(d.model) }

// Generate returns the input for the arguments SEED, SIZE and any shapes. The same ones always give the same bytes.
func (d *Description) Generate(args []string) ([]byte, error) {
	if d.atSize == nil || len(args) < 2 {
		return d.planner().Generate(args)
	}
	seed, _ := strconv.Atoi(args[0]) // the planner reports a bad one
	size, _ := strconv.Atoi(args[1])
	m, err := syntax.Compile(d.atSize(max(0, seed), max(1, size)))
	if err != nil {
		return nil, err
	}
	return generate.NewPlanner(m).Generate(args)
}

// Shapes returns arguments for Generate, each of which gives another kind of input.
func (d *Description) Shapes() [][]string { return d.planner().Shapes() }

// MaxSize returns the SIZE at which Generate reaches every bound.
func (d *Description) MaxSize() int { return d.planner().MaxSize() }

// Sizes returns the counts and lengths that SIZE raises, as they are in the input of the shape "random".
func (d *Description) Sizes(size int) []Size { return d.planner().Sizes(size) }

// Unbounded lists the values that lack a bound.
func (d *Description) Unbounded() []Unbounded { return d.planner().Unbounded }

// Assumed returns the constraints that Generate keeps those to.
func (d *Description) Assumed() (constraints []string) {
	for _, open := range d.Unbounded() {
		constraints = append(constraints, open.Constraint)
	}
	return constraints
}

// Bound is an end of a value's range.
type Bound struct {
	Constraint int // the index of the one that sets it
	Name       string
	IsMaximum  bool
	Value      string // a number, or an expression such as n - 1
	Reached    bool
}

// Bounds returns all that some input could reach, and says which this valid one does.
func (d *Description) Bounds(input io.Reader) (bounds []Bound, err error) {
	reached, err := d.model.Reached(input)
	if err != nil {
		return nil, err
	}
	for _, r := range d.model.Rules {
		if r.Tight != nil && d.planner().IsReachable[r.ID] {
			name, end := r.Sides()
			bound := Bound{r.Constraint, name.String(), r.BoundsFromAbove(), end.String(), reached[r.ID]}
			bounds = append(bounds, bound)
		}
	}
	return bounds, nil
}
