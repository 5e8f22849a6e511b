package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

// So many inputs are offered to the validator programs, or so many bytes, before one is given up.
const maxOffers, maxOfferedBytes = 100, 256 << 20

// isDescribed reports whether the description makes a case's input, as no program does.
func (t *Task) isDescribed(c problem.Case) bool {
	return c.Generator == nil && t.Problem.Generator == nil && t.Problem.CanGenerate()
}

// Offer is Generate for a search: with the warmest start, and giving up with [input.ErrFiltered]
// if a validator rejects a description's first input.
func (t *Task) Offer(ctx context.Context, c problem.Case, input io.Writer) error {
	if t.isDescribed(c) {
		return t.generateDescribed(ctx, c, input, 1)
	}
	return t.generate(ctx, c, input, nil, program.Shared)
}

// generateDescribed heeds a case's groups only if it must, so that joining one that
// allows the input does not change it.
func (t *Task) generateDescribed(ctx context.Context, c problem.Case, w io.Writer, offers int) error {
	made, err := t.firstAccepted(ctx, c.InGroup(""), offers)
	mayYetPass := offers < maxOffers && errors.Is(err, input.ErrFiltered) // and then Generate would give that input
	if c.Group != "" && !mayYetPass {
		if reason, _ := t.objection(ctx, c, made); err != nil || reason != "" {
			made, err = t.firstAccepted(ctx, c, offers)
		}
	}
	if err == nil {
		_, err = w.Write(made)
	}
	return err
}

func (t *Task) objection(ctx context.Context, c problem.Case, input []byte) (string, error) {
	c.Answer, c.Raw = nil, true
	c.Input = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(input)), nil }
	found, err := t.validate(ctx, problem.Test{Case: c})
	return found.Reason, err
}

// firstAccepted generates from a series of seeds, until the validator programs accept an input.
func (t *Task) firstAccepted(ctx context.Context, c problem.Case, offers int) ([]byte, error) {
	description, err := t.Problem.Description(c.Groups()...)
	if err != nil {
		return nil, err
	}
	var reason string
	for size, args := 0, slices.Clone(c.Generate); offers > 0 && size < maxOfferedBytes; offers-- {
		made, err := description.Generate(args)
		if err != nil {
			return nil, fmt.Errorf("the description gives no input: %w", err)
		} else if len(t.validatorsOf(c)) == 0 {
			return made, nil
		}
		if reason, err = t.objection(ctx, c, made); reason == "" {
			return made, err
		}
		seed, _ := strconv.ParseUint(args[0], 10, 64) // Generate has read it
		args[0], size = strconv.FormatUint(seed+1<<32, 10), size+len(made)
	}
	return nil, fmt.Errorf("%w for the arguments %v; add its rules as constraints, or write a generator: %s",
		input.ErrFiltered, c.Generate, reason)
}

// withDescription gives an input to the description for one group, or for none, if there is such.
func (t *Task) withDescription(c problem.Test, group string, use func(*input.Description, io.Reader) error) error {
	description, err := t.Problem.Description(group)
	if description == nil {
		return err
	}
	input, err := c.Input()
	if err != nil {
		return err
	}
	defer input.Close()
	return use(description, input)
}

// describedGroups returns "" for the problem's own description, and then those of a case's groups that add to it.
func (t *Task) describedGroups(c problem.Test) []string {
	names, groups := []string{""}, c.Groups()
	for _, g := range t.Problem.Groups {
		if !slices.Contains(groups, g.Name) || !g.IsDescribed() {
			continue
		} else if g.InputFormat != "" {
			names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
		}
		names = append(names, g.Name)
	}
	return names
}

// descriptionMismatch says how an input breaks its description, or returns "".
func (t *Task) descriptionMismatch(c problem.Test) (reason string, err error) {
	if t.Problem.Inferred != nil {
		return "", nil
	}
	for _, group := range t.describedGroups(c) {
		err := t.withDescription(c, group, (*input.Description).Validate)
		switch invalid, isInvalid := errors.AsType[*input.Invalid](err); {
		case isInvalid && group != "":
			return fmt.Sprintf("for the group %s, %v", group, invalid), nil
		case isInvalid:
			return invalid.Error(), nil
		case err != nil:
			return "", err
		}
	}
	return "", nil
}

// describedBounds gives a group only those that it sets itself.
func (t *Task) describedBounds(c problem.Test) (bounds []Bound, err error) {
	for _, group := range t.describedGroups(c) {
		err := t.withDescription(c, group, func(description *input.Description, input io.Reader) error {
			found, err := description.Bounds(input)
			for _, b := range found {
				kind := "minimum"
				if b.IsMaximum {
					kind = "maximum"
				}
				if group == "" || b.Constraint >= len(t.Problem.Constraints) {
					bounds = append(bounds, Bound{
						Group: group, Name: b.Name, Kind: kind, Value: b.Value, Reached: b.Reached,
					})
				}
			}
			return err
		})
		if _, isInvalid := errors.AsType[*input.Invalid](err); err != nil && !isInvalid {
			return nil, err
		}
	}
	return bounds, nil
}
