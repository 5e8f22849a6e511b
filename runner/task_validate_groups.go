package runner

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
)

// maxProbed bounds the groups that are tried to learn how a validator takes its arguments.
const maxProbed = 8

// groupFlag returns the flag that tells a validator a group, or "".
// Other formats give their validators' arguments themselves.
func (t *Task) groupFlag() string {
	if t.Problem.Format != problem.Native {
		return ""
	}
	return protocol.Named(t.Problem.Protocol).GroupFlag
}

// groupsToTell returns the groups of a case that a call is repeated for. Only the problem's own
// validators are told, and not of a group that gives them arguments of its own.
func (t *Task) groupsToTell(v problem.Validator, c problem.Test) (groups []problem.Group) {
	isProblems := slices.ContainsFunc(t.Problem.Validators, func(src problem.Source) bool {
		return src.Name == v.Program.Name
	})
	if t.groupFlag() == "" || !isProblems || len(v.Args) > 0 {
		return nil
	}
	names := c.Groups()
	hasArgs := func(own problem.Validator) bool { return own.Program.Name == v.Program.Name && len(own.Args) > 0 }
	for _, g := range t.Problem.Groups {
		if slices.Contains(names, g.Name) && !slices.ContainsFunc(g.Validators, hasArgs) {
			groups = append(groups, g)
		}
	}
	return groups
}

// validateInput makes a call as it stands, and then for each group that it is told of.
// The first run keeps a validator that misreads the flag from passing what it would reject.
func (t *Task) validateInput(ctx context.Context, v problem.Validator, c problem.Test) (found Validation, err error) {
	groups := t.groupsToTell(v, c)
	found.Reason, err = t.runValidator(ctx, v.Program, "validator", inputCommand(v, c))
	if err != nil || found.Reason != "" && (len(groups) == 0 || !t.needsGroup(ctx, v, c)) {
		return found, cmp.Or(err, ctx.Err())
	}
	for _, g := range groups {
		reason, err := t.runValidator(ctx, v.Program, "validator", inputCommand(v, c, t.groupFlag(), g.Name))
		switch {
		case reason == "" && err == nil:
		case t.takesGroup(ctx, v, c):
			if err != nil {
				return Validation{}, err
			}
			return Validation{Reason: fmt.Sprintf("for the group %s, %s", g.Name, reason)}, nil
		case ctx.Err() != nil: // an interrupted run says nothing of the validator
			return Validation{}, ctx.Err()
		case len(g.Validators) == 0:
			warning := fmt.Sprintf("the validator %s fails whenever it is given %s NAME, "+
				"so it does not check that a case is in the right group", v.Program.Name, t.groupFlag())
			return Validation{Warnings: []string{warning}}, nil
		}
	}
	return Validation{}, nil
}

// takesGroup reports whether a validator accepts anything when it is given the flag. An exit
// status alone does not say whether it objects to the input or to its arguments.
func (t *Task) takesGroup(ctx context.Context, v problem.Validator, c problem.Test) bool {
	for _, g := range t.probedGroups() {
		member, ok := t.firstCase(g)
		if !ok {
			member = c.Case
		}
		if t.accepts(ctx, v, member, t.groupFlag(), g.Name) {
			return true
		}
	}
	return t.accepts(ctx, v, c.Case, t.groupFlag(), "") // to testlib, this is the same as no group
}

// needsGroup reports whether a validator accepts nothing without the flag, and does its work with it.
func (t *Task) needsGroup(ctx context.Context, v problem.Validator, c problem.Test) bool {
	for _, g := range t.probedGroups() {
		if member, ok := t.firstCase(g); ok && t.accepts(ctx, v, member) {
			return false
		}
	}
	return t.takesGroup(ctx, v, c) && !t.accepts(ctx, v, problem.Case{Input: problem.Text("")}, t.groupFlag(), c.Group)
}

// probedGroups returns the last groups, which tend to allow the most.
func (t *Task) probedGroups() []problem.Group {
	return t.Problem.Groups[max(0, len(t.Problem.Groups)-maxProbed):]
}

func (t *Task) firstCase(g problem.Group) (problem.Case, bool) {
	for _, c := range t.Problem.Cases {
		if c.Group == g.Name || slices.Contains(c.AlsoIn, g.Name) {
			return c, true
		}
	}
	return problem.Case{}, false
}

func (t *Task) accepts(ctx context.Context, v problem.Validator, c problem.Case, args ...string) bool {
	test, err := t.Input(ctx, c)
	if err != nil {
		return false
	}
	reason, err := t.runValidator(ctx, v.Program, "validator", inputCommand(v, test, args...))
	return reason == "" && err == nil
}
