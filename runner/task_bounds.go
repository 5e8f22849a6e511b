package runner

import (
	"context"
	"slices"
	"strings"

	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
)

// Bound is an end of the range that a description or a testlib validator allows a variable,
// or a feature that the validator declares.
type Bound = protocol.Bound

// Bounds returns those that a valid case is held to: its description's, and then its validators'.
// A validator that does not use testlib gives none.
func (t *Task) Bounds(ctx context.Context, c problem.Case) ([]Bound, error) {
	test, err := t.Input(ctx, c)
	if err != nil {
		return nil, err
	}
	described, err := t.describedBounds(test)
	if err != nil {
		return nil, err
	}
	logged, err := t.loggedBounds(ctx, test)
	return append(described, logged...), err
}

// loggedBounds asks the validators for their overview logs. These runs are apart
// from those of Validate, so that the further argument can change no verdict.
func (t *Task) loggedBounds(ctx context.Context, c problem.Test) ([]Bound, error) {
	if protocol.Named(t.Problem.Protocol).OverviewFlag == "" {
		return nil, nil
	}
	return remembered(ctx, t, c, "bounds", func() (bounds []Bound, keep bool, err error) {
		for _, v := range t.validatorsOf(c.Case) {
			found, err := t.boundsOf(ctx, v, c)
			if err != nil {
				return nil, false, err
			}
			bounds = append(bounds, found...)
		}
		return bounds, true, nil
	})
}

// boundsOf returns a call's bounds for each group that it checks, or else for the problem as a whole.
func (t *Task) boundsOf(ctx context.Context, v problem.Validator, c problem.Test) (bounds []Bound, err error) {
	for _, g := range t.groupsToTell(v, c) {
		found, err := t.overview(ctx, v, c, t.groupFlag(), g.Name)
		if err != nil {
			return nil, err
		}
		bounds = append(bounds, inGroup(found, g.Name)...)
	}
	if len(bounds) > 0 {
		return bounds, nil
	}
	found, err := t.overview(ctx, v, c)
	checked := t.groupsCheckedBy(v, c)
	if len(checked) == 0 {
		return found, err
	}
	for _, name := range checked {
		bounds = append(bounds, inGroup(found, name)...)
	}
	return bounds, err
}

// groupsCheckedBy returns the case's groups that have a call as their own, or that its arguments name, as Polygon's do.
func (t *Task) groupsCheckedBy(v problem.Validator, c problem.Test) (names []string) {
	groups := c.Groups()
	for _, g := range t.Problem.Groups {
		if slices.Contains(groups, g.Name) && hasCall(g.Validators, v) {
			names = append(names, g.Name)
		}
	}
	i := slices.Index(v.Args, protocol.Named(t.Problem.Protocol).GroupFlag)
	if names == nil && i >= 0 && i+1 < len(v.Args) {
		return v.Args[i+1 : i+2]
	}
	return names
}

func (t *Task) overview(ctx context.Context, v problem.Validator, c problem.Test, args ...string) ([]Bound, error) {
	const file = "overview.log"
	var log strings.Builder
	command := inputCommand(v, c, append(args, protocol.Named(t.Problem.Protocol).OverviewFlag, file)...)
	command.Stdout, command.Outputs = &log, []string{file}
	if reason, err := t.runValidator(ctx, v.Program, "validator", command); reason != "" || err != nil {
		return nil, ctx.Err() // the input is valid, so it is the argument that the validator cannot take
	}
	return protocol.ReadOverview(log.String()), nil
}

func inGroup(bounds []Bound, group string) []Bound {
	bounds = slices.Clone(bounds)
	for i := range bounds {
		bounds[i].Group = group
	}
	return bounds
}
