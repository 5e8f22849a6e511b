package verify

import (
	"context"
	"errors"

	"example.com/cpjudge/runner/problem"
)

// runSelfChecks runs the tests that a package has for its own validators.
func (v *verifier) runSelfChecks(ctx context.Context) {
	before := len(v.Findings)
	for _, check := range v.p.SelfChecks {
		switch reason, err := v.objection(ctx, check); {
		case err != nil:
			v.add(Error, "self-checks", "%s: %v", check.Case.Name, err)
		case check.Valid && reason != "":
			v.add(Error, "self-checks", "%s is declared valid, but is rejected: %s", check.Case.Name, reason)
		case !check.Valid && reason == "":
			v.add(Error, "self-checks", "%s is declared invalid, but is accepted", check.Case.Name)
		}
	}
	if len(v.p.SelfChecks) > 0 && len(v.Findings) == before {
		v.add(Passed, "self-checks", "the package's tests of its validators pass")
	}
}

// objection returns why the validators reject what a check is about, or "".
func (v *verifier) objection(ctx context.Context, check problem.SelfCheck) (string, error) {
	if check.Output == nil {
		return v.task.Validate(ctx, check.Case)
	}
	result, err := v.task.Check(ctx, check.Case, check.Output)
	if result.Verdict == problem.JE {
		return "", errors.New(result.Message)
	} else if result.Failed() {
		return result.Message, err
	}
	return "", err
}
