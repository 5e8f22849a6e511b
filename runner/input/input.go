// Package input describes, validates, generates, guesses and shrinks the inputs of a problem.
//
// It is the front of a package for each stage. A layout, or the types in [signature], is compiled by [syntax] to a
// [model], which validates a text or reads it into a tree of values. [generate] makes inputs from a model, [edit]
// and [shrink] change a tree, and [python] writes a model as a validator. Where nobody has written a description,
// [reading] finds one in the statement, and [guess] has the samples decide the rest.
package input

import (
	"errors"
	"io"
	"slices"
	"strings"
	"sync"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input/generate"
	"example.com/cpjudge/runner/input/model"
	"example.com/cpjudge/runner/input/python"
	"example.com/cpjudge/runner/input/reading"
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
	Reading   = reading.Reading
	Answers   = reading.Answers
)

// MaxBytes bounds a generated input.
const MaxBytes = generate.MaxBytes

// ErrFiltered is for a caller that has a validator program, and finds that it rejects all that is generated.
var ErrFiltered = errors.New("the validator rejects nearly all that the description gives")

// ErrTooRare marks an error from Generate for arguments that gave no valid input.
var ErrTooRare = generate.ErrTooRare

// Description is a compiled Spec. It is safe for concurrent use.
type Description struct {
	spec    Spec
	model   *model.Model
	planner func() *generate.Planner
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

// Read describes the input of a program, or the arguments of a function, by its samples and its page, which may be nil.
func Read(p *page.Page, arguments *signature.Type, samples []string) (*Reading, error) {
	return reading.Read(p, arguments, samples)
}

// ReadAnswers returns what a page says of how outputs compare.
func ReadAnswers(p *page.Page, isFunction bool) Answers { return reading.ReadAnswers(p, isFunction) }

// Translated returns further constraints for a description, of which some may be as a page prints them.
func Translated(spec Spec, constraints []string) []string {
	return reading.Translated(spec, constraints)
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
	return d.planner().Generate(args)
}

// Shapes returns arguments for Generate, each of which gives another kind of input.
func (d *Description) Shapes() [][]string { return d.planner().Shapes() }

// Choices returns, for each name that has some, the arguments that give it a shape of its own.
func (d *Description) Choices() [][]string { return d.planner().Choices() }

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
