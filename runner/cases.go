package runner

import (
	"context"
	"errors"
	"fmt"
	"io"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/task"
)

// Resolve returns the case as a submission meets it: its text is normalised, and
// an input or answer that is not stored is made, or taken from the cache. The
// answer stays nil only if the case needs none or cannot have one.
func (r *Runner) Resolve(ctx context.Context, p *problem.Problem, c problem.Case) (problem.Case, error) {
	return r.task(p).Resolve(ctx, c)
}

// Generate runs the generator with the case's arguments, and writes the input. It uses no cache.
func (r *Runner) Generate(ctx context.Context, p *problem.Problem, c problem.Case, input io.Writer) error {
	return r.task(p).Generate(ctx, c, input)
}

// Solve runs the reference on the case's input, with ten times the problem's
// time, and writes the answer. It uses no cache.
func (r *Runner) Solve(ctx context.Context, p *problem.Problem, c problem.Case, answer io.Writer) error {
	return r.task(p).Solve(ctx, c, answer)
}

// Explain writes the reference's walk-through of a case.
func (r *Runner) Explain(ctx context.Context, p *problem.Problem, c problem.Case, w io.Writer) error {
	return r.task(p).Explain(ctx, c, w)
}

// Dialogue shows an interactive case as the lines that pass, each after ">" if the submission
// writes it and "<" if it reads it. If none is stored it records the reference's; failing that, it is "".
func (r *Runner) Dialogue(ctx context.Context, p *problem.Problem, c problem.Case) (string, error) {
	return r.task(p).Dialogue(ctx, c)
}

// Validate checks the case's input against the function's signature, the description and every validator, as a member
// of each of its groups, and any answer against the answer validators. It returns why the case is
// invalid, or "" if it is valid. Warnings go to [Options.OnWarning].
func (r *Runner) Validate(ctx context.Context, p *problem.Problem, c problem.Case) (reason string, err error) {
	found, err := r.Validation(ctx, p, c)
	for _, warning := range found.Warnings {
		r.warn(warning)
	}
	return found.Reason, err
}

// Validation is what the validators said of a case.
type Validation struct {
	Reason   string   // why the case is invalid; "" if it is valid
	Warnings []string // of validators that could not be told the case's groups
}

// Validation is Validate for a caller that shows the warnings itself.
func (r *Runner) Validation(ctx context.Context, p *problem.Problem, c problem.Case) (Validation, error) {
	found, err := r.task(p).ValidateOnce(ctx, c, r.memory())
	return Validation(found), err
}

func (r *Runner) memory() task.Memory {
	if !r.options.Remember {
		return task.Memory{}
	}
	return task.Memory{Validations: &r.validations, Fresh: r.options.Fresh}
}

// Bound is an end of the range that a description or a testlib validator allows a variable, or a feature that the validator declares.
type Bound struct {
	Group   string // the group that the validator was checking; "" for the problem as a whole
	Name    string
	Kind    string // "minimum", "maximum" or "feature"
	Value   string // "" if it varies, or is not given
	Reached bool
}

// Bounds returns those that the validators hold a valid case to. A validator that does not use testlib gives none.
func (r *Runner) Bounds(ctx context.Context, p *problem.Problem, c problem.Case) ([]Bound, error) {
	found, err := r.task(p).Bounds(ctx, c, r.memory())
	bounds := make([]Bound, len(found))
	for i, b := range found {
		bounds[i] = Bound(b)
	}
	return bounds, err
}

// Digest hashes what p judges and scores by: its rules, cases and programs. It
// runs nothing, and is the same wherever p is kept and whatever is installed.
func (r *Runner) Digest(p *problem.Problem) (string, error) {
	key, err := r.task(p).RulesKey(&r.digests)
	if r.options.Python != "" {
		key = cache.Key(key, r.options.Python)
	}
	return key, err
}

// Check judges an output as if a submission had printed it for the case.
func (r *Runner) Check(ctx context.Context, p *problem.Problem, c problem.Case, output problem.Data) (Result, error) {
	jury, err := r.task(p).Jury(ctx)
	if err != nil {
		return Result{}, err
	}
	if c, err = r.Resolve(ctx, p, c); err != nil {
		return Result{}, err
	}
	outcome, err := jury.Check(ctx, c, output)
	return Result{Outcome: problem.NewEvaluator(p).Weigh(outcome)}, err
}

// SelfCheck runs the tests that a package has for its own validators, and
// returns how many there are and a line for each that fails.
func (r *Runner) SelfCheck(ctx context.Context, p *problem.Problem) (count int, failures []string, err error) {
	for _, check := range p.SelfChecks {
		var reason string
		if check.Output == nil {
			reason, err = r.Validate(ctx, p, check.Case)
		} else {
			var result Result
			if result, err = r.Check(ctx, p, check.Case, check.Output); result.Verdict == problem.JE {
				err = errors.New(result.Message)
			} else if result.Failed() {
				reason = result.Message
			}
		}
		switch count++; {
		case ctx.Err() != nil:
			return count, failures, ctx.Err()
		case err != nil:
			failures = append(failures, fmt.Sprintf("%s: %v", check.Case.Name, err))
		case check.Valid && reason != "":
			failures = append(failures, fmt.Sprintf("%s is declared valid, but is rejected: %s", check.Case.Name, reason))
		case !check.Valid && reason == "":
			failures = append(failures, check.Case.Name+" is declared invalid, but is accepted")
		}
	}
	return count, failures, nil
}
