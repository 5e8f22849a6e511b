package search

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

// Role is the part that a program plays.
type Role string

// The roles, in the order in which a candidate meets them. The jury's is named for the programs that it has.
const (
	Generator       Role = "generator"
	Validator       Role = "validator"
	Reference       Role = "reference"
	AnswerValidator Role = "answer validator"
	Submission      Role = "submission"
)

// Fault is a failure of anything but the submission.
type Fault struct {
	Role     Role
	Err      error
	Generate []string
	Input    string // empty if the generator gave none
	// Invalid is a validator's reason, if one rejected the input or, with OfAnswer, its answer.
	Invalid  string
	OfAnswer bool
	// LeftOut means that no program is wrong, and the search may go on without this input.
	LeftOut bool
}

// Candidate is an input on its way through the problem's programs. Each step of a [Maker] reports whether the
// candidate passed, and otherwise sets its Fault.
type Candidate struct {
	problem.Case                // Generate is nil if the input was given
	Size         int            // the SIZE in Generate, or else the length of its longest list
	Digest       problem.Digest // of the input
	Bytes        int64
	Printed      string // by the reference, even where that is no answer
	Fault        *Fault
	// IsSkipped means that it came to nothing, through no fault: it is not new, not valid, or not worth its time.
	IsSkipped bool
	// Rejection is set if it is skipped because the description gave nothing that it and the validator programs accept.
	Rejection error
	// IsTooHard means that the reference cannot do it.
	IsTooHard bool
	// Cost is the share of the time limit that a program used on it, plus that of the memory limit.
	Cost float64

	make        func(context.Context, *Candidate) bool // gives it its input, if the generator does not
	isEdit      bool                                   // that function made it, and had it validated
	sibling     string                                 // the input on the other side of a step in the answer
	usage       runner.Usage                           // of the program that was tried on it
	output      string                                 // the start of what that printed
	isNew       bool                                   // no earlier round had its input
	stage       atomic.Pointer[stage]
	edit        *input.Edit // that gave the input, if any
	isUndecided bool        // that program's output differs, and may be right
	failure     *Failure    // of the program that was tried on it
}

// stage is the program that a candidate is with.
type stage struct {
	role  Role
	since time.Time
	spent time.Duration // in the stages before
}

func (c *Candidate) enter(role Role) {
	next := &stage{role: role, since: time.Now()}
	if last := c.stage.Load(); last != nil {
		next.spent = last.spent + next.since.Sub(last.since)
	}
	c.stage.Store(next)
}

// check makes an error the fault of the current stage, and reports whether there was none.
func (c *Candidate) check(err error) bool {
	if err != nil {
		c.Fault = &Fault{Role: c.stage.Load().role, Err: err, Generate: c.Generate, Input: c.Text()}
	}
	return err == nil
}

func (c *Candidate) setInput(text []byte) {
	c.Input, c.Digest, c.Bytes = problem.Text(string(text)), sha256.Sum256(text), int64(len(text))
}

// Text returns the input, or "" if there is none yet.
func (c *Candidate) Text() string {
	if c.Input == nil {
		return ""
	}
	text, _ := c.Input.Head(c.Bytes) // it has been read for its digest
	return string(text)
}

// Resolve returns a case as a candidate, with the input and the answer that it has as a test. Nothing is validated.
func Resolve(ctx context.Context, task *runner.Task, recipe problem.Case) (*Candidate, error) {
	test, err := task.Answer(ctx, recipe)
	if err != nil {
		return nil, err
	}
	c := &Candidate{Case: test.Case}
	if c.Answer != nil {
		head, _ := c.Answer.Head(64 << 10) // whoever judges by it reports an error
		c.Printed = string(head)
	}
	c.Digest, c.Bytes, err = c.Input.Digest()
	return c, err
}

// inputBuffer bounds an input that is held in memory.
type inputBuffer struct{ strings.Builder }

func (b *inputBuffer) Write(p []byte) (int, error) {
	if b.Len()+len(p) > input.MaxBytes {
		return 0, fmt.Errorf("the generator printed more than %d MiB; lower --max-size", input.MaxBytes>>20)
	}
	return b.Builder.Write(p)
}

// Generate gives a candidate its input.
func (m *Maker) Generate(ctx context.Context, c *Candidate) bool {
	c.enter(Generator)
	if c.make != nil {
		c.IsSkipped = !c.make(ctx, c) && c.Fault == nil
		c.make, c.isEdit = nil, true // it holds the parent, and so every input before that
		return !c.IsSkipped && c.Fault == nil
	}
	text, err := m.generate(ctx, c.Case)
	if errors.Is(err, input.ErrFiltered) || errors.Is(err, input.ErrTooRare) {
		c.IsSkipped, c.Rejection = true, err
		return false
	}
	if err == nil {
		c.setInput(text)
	}
	return c.check(err)
}

func (m *Maker) generate(ctx context.Context, c problem.Case) ([]byte, error) {
	var printed inputBuffer
	if err := m.Task.Offer(ctx, c, &printed); err != nil {
		return nil, err
	}
	if p := m.Task.Problem; p.Generator == nil || p.KeepsBytes(c) {
		return []byte(printed.String()), nil
	}
	return problem.Text(printed.String()).Normalised().Head(2 * input.MaxBytes)
}

// Varies reports whether the generator gives another input when it is called with a candidate's arguments again.
func (m *Maker) Varies(ctx context.Context, c *Candidate) (bool, error) {
	again := m.Template
	again.Generate = c.Generate
	text, err := m.generate(ctx, again)
	return err == nil && sha256.Sum256(text) != c.Digest, err
}

// Validate asks the validators, and the answer validators if there is an answer. What they reject is the fault of
// whatever made the input.
func (m *Maker) Validate(ctx context.Context, c *Candidate) bool {
	role, what := Validator, "an invalid input"
	if c.Answer != nil {
		role, what = AnswerValidator, "an input whose answer is invalid"
	}
	c.enter(role)
	if c.Answer == nil && (c.isEdit || c.Generate != nil && m.Task.Problem.Generator == nil) {
		return true // that was done as it was made
	}
	reason, err := m.Task.Validate(ctx, c.Case)
	if reason == "" {
		return c.check(err)
	}
	maker, program := "the description", m.Task.Problem.Generator
	if program != nil {
		maker = "the generator " + program.Name
	}
	c.enter(Generator)
	c.check(fmt.Errorf("%s made %s: %s", maker, what, reason))
	c.Fault.Invalid, c.Fault.OfAnswer = reason, c.Answer != nil
	// A description cannot keep a promise about the answer, such as that there is a solution.
	c.Fault.LeftOut = m.isInferred() || c.Answer != nil && (program == nil || c.isEdit)
	return false
}

// Solve runs any reference, and validates the answer if the problem takes that from it.
func (m *Maker) Solve(ctx context.Context, c *Candidate) bool {
	p := m.Task.Problem
	c.enter(Reference)
	if p.Reference == nil {
		return true
	}
	err := m.solve(ctx, c)
	c.IsTooHard = errors.Is(err, runner.ErrTooHard)
	if c.IsTooHard {
		return false
	} else if !c.check(err) {
		c.Fault.LeftOut = m.isInferred() // the statement probably forbids this input
		return false
	}
	return c.Answer == nil || len(p.AnswerValidators) == 0 || m.Validate(ctx, c)
}

func (m *Maker) solve(ctx context.Context, c *Candidate) error {
	var printed strings.Builder
	if err := m.Task.SolveWithin(ctx, c.Case, m.Patience, &printed); err != nil {
		return err
	}
	c.Printed = printed.String()
	p := m.Task.Problem
	if m.isInferred() && p.Function != nil { // a reference often returns Python's None for an input that has no answer
		if _, err := p.Function.ReadResults(strings.NewReader(c.Printed)); err != nil {
			return fmt.Errorf("the reference gave no result of the signature's type: %w", err)
		}
	}
	if m.isInferred() && exceeds(c.Printed, p.Inferred.MaxAnswer) {
		return errors.New("the answer is larger than the statement promises")
	}
	if p.MakesAnswers() {
		c.Answer = problem.Text(c.Printed)
	}
	return nil
}

// exceeds reports whether a text has a number beyond a bound, which is none if it is 0.
func exceeds(text string, bound float64) bool {
	return bound > 0 && slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		x, err := strconv.ParseFloat(word, 64)
		return err == nil && (x > bound || x < -bound-1)
	})
}

// LeaveOut says why the statement may forbid a candidate's input.
func (c *Candidate) LeaveOut(reason string) {
	c.enter(Reference)
	c.check(errors.New(reason))
	c.Fault.LeftOut = true
}

// Store moves a candidate's input and answer into the runner's cache, where they take no memory.
func (m *Maker) Store(c *Candidate) (err error) {
	c.Printed = startOf(c.Printed)
	c.Input, _, err = m.Task.Store(c.Input)
	if err == nil && c.Answer != nil {
		c.Answer, _, err = m.Task.Store(c.Answer)
	}
	return err
}
