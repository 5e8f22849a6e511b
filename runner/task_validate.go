package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
)

// Validation is what the validators said of a case.
type Validation struct {
	Reason   string   // why the case is invalid; "" if it is valid
	OfAnswer bool     // the reason is an answer validator's
	Warnings []string // of validators that could not be told the case's groups
}

// Validate checks a case's input against the function's signature, the description and every validator, as a member
// of each of its groups, and any answer against the answer validators. It returns why the case is
// invalid, or "" if it is valid. Warnings go to [Options.OnWarning].
func (t *Task) Validate(ctx context.Context, c problem.Case) (reason string, err error) {
	found, err := t.Validation(ctx, c)
	for _, warning := range found.Warnings {
		t.Runner.warn(warning)
	}
	return found.Reason, err
}

// Validation is Validate for a caller that shows the warnings itself.
func (t *Task) Validation(ctx context.Context, c problem.Case) (Validation, error) {
	test, err := t.Input(ctx, c)
	if err != nil {
		return Validation{}, err
	}
	return remembered(ctx, t, test, "valid", func() (Validation, bool, error) {
		found, err := t.validate(ctx, test)
		return found, found.Reason == "", err
	})
}

// validate stops at the first objection.
func (t *Task) validate(ctx context.Context, c problem.Test) (found Validation, err error) {
	if found.Reason, err = kind.SignatureMismatch(t.Problem, c); found.Reason != "" || err != nil {
		return found, err
	}
	if found.Reason, err = t.descriptionMismatch(c); found.Reason != "" || err != nil {
		return found, err
	}
	for _, v := range t.validatorsOf(c.Case) {
		said, err := t.validateInput(ctx, v, c)
		found.Reason, found.Warnings = said.Reason, append(found.Warnings, said.Warnings...)
		if found.Reason != "" || err != nil {
			return found, err
		}
	}
	if c.Answer == nil {
		return found, nil
	}
	files := map[string]problem.Data{"input": c.Input}
	maps.Copy(files, c.Files)
	for i := 0; i < len(t.Problem.AnswerValidators) && found.Reason == "" && err == nil; i++ {
		command := program.Command{
			Args: append([]string{"input"}, c.AnswerValidatorArgs...), Stdin: c.Answer, Files: files,
		}
		found.Reason, err = t.runValidator(ctx, &t.Problem.AnswerValidators[i], "answer validator", command)
	}
	found.OfAnswer = found.Reason != ""
	return found, err
}

// inputCommand returns the run of a validator on a case's input, with further arguments.
func inputCommand(v problem.Validator, c problem.Test, args ...string) program.Command {
	command := program.Command{Args: slices.Concat(v.Args, args), Stdin: c.Input, Files: map[string]problem.Data{}}
	maps.Copy(command.Files, v.Files)
	maps.Copy(command.Files, c.Files)
	for _, variable := range v.Env {
		command.Env = append(command.Env, strings.ReplaceAll(variable, "{case}", c.Name))
	}
	if slices.Contains(v.Args, protocol.ToolInput) {
		command.Files[protocol.ToolInput] = c.Input
	}
	return command
}

// validatorsOf returns the calls that check a case's input: the problem's, and then its groups', each once.
func (t *Task) validatorsOf(c problem.Case) (calls []problem.Validator) {
	p := t.Problem
	for i := range p.Validators {
		calls = append(calls, problem.Validator{Program: &p.Validators[i]})
		if i < len(c.ValidatorArgs) {
			calls[i].Args = c.ValidatorArgs[i]
		}
	}
	groups := c.Groups()
	for _, g := range p.Groups {
		for _, v := range g.Validators {
			if slices.Contains(groups, g.Name) && !hasCall(calls, v) {
				calls = append(calls, v)
			}
		}
	}
	return calls
}

func hasCall(calls []problem.Validator, v problem.Validator) bool {
	return slices.ContainsFunc(calls, func(other problem.Validator) bool {
		return other.Program.Name == v.Program.Name && slices.Equal(other.Args, v.Args) &&
			slices.Equal(other.Env, v.Env)
	})
}

// validator builds one. It returns nil for a script in a language of validators
// that is not installed, as few machines have those.
func (t *Task) validator(ctx context.Context, src *problem.Source, role string) (*Program, error) {
	built, err := t.own(ctx, src, role)
	if errors.Is(err, toolchain.ErrMissing) {
		if unit, _, readErr := t.Runner.host.Read(t.Problem, *src); readErr == nil && unit.Language.Validates {
			return nil, nil
		}
	}
	return built, err
}

// lacksModule finds how Python ends a program that never got to look at its input.
var lacksModule = text.Regexp(`(?m)^(ImportError|ModuleNotFoundError): `)

func (t *Task) runValidator(
	ctx context.Context, src *problem.Source, role string, command program.Command,
) (reason string, err error) {
	validator, err := t.validator(ctx, src, role)
	if validator == nil || err != nil {
		return "", err
	}
	valid, onlyValidates := protocol.Named(t.Problem.Protocol).Valid, validator.Language.Validates
	if onlyValidates {
		valid, command.Args = 0, nil
	}
	var said strings.Builder
	own, raised := program.OwnLimits, t.Problem.JuryLimits
	command.Stdout, command.Start = cmp.Or[io.Writer](command.Stdout, &said), program.Shared
	command.Limits = problem.Limits{
		Time: max(own.Time, raised.Time), Memory: max(own.Memory, raised.Memory), Output: 8 << 20,
	}
	usage, err := t.Runner.host.Run(ctx, validator, command)
	usage.Stderr = cmp.Or(usage.Stderr, fmt.Sprintf("%.2000s", said.String()))
	switch {
	case err != nil:
		return "", err
	case usage.Limit != "", onlyValidates && usage.Exit > 1, usage.Exit == 1 && lacksModule().MatchString(usage.Stderr):
		return "", fmt.Errorf("the %s %s %s", role, validator.Name, usage.Failure())
	case usage.Exit != valid || usage.Signal != "":
		return fmt.Sprintf("the %s %s %s", role, validator.Name, usage.Failure()), nil
	}
	return "", nil
}
