package runner

import (
	"context"

	"example.com/cpjudge/runner/problem"
)

// Check judges an output as if a submission had printed it for the case.
func (t *Task) Check(ctx context.Context, c problem.Case, output problem.Data) (Result, error) {
	jury, err := t.buildJury(ctx)
	if err != nil {
		return Result{}, err
	}
	test, err := t.Answer(ctx, c)
	if err != nil {
		return Result{}, err
	}
	outcome, err := jury.Check(ctx, test, output)
	return Result{Outcome: t.evaluator().Weigh(outcome)}, err
}
