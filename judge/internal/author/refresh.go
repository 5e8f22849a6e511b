package author

import (
	"context"
	"fmt"
	"io"
	"reflect"
	"slices"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/runner/problem"
)

// Change is a stored answer that is not the reference's.
type Change struct {
	Case string `json:"case"`
	Difference
	Kept bool `json:"kept"` // it is a sample's, and so was left alone

	answer casefile.Case
}

// Refresh gives those of the cases that store an answer the reference's. It returns how many do,
// and what differed. If the reference fails on any, nothing changes.
func (a *Author) Refresh(ctx context.Context, file *casefile.File, cases []problem.Case) (stored int, changes []Change, err error) {
	switch p := a.Problem; {
	case p.Reference == nil:
		return 0, nil, fmt.Errorf("%s has no reference solution to take the answers from; name one with --reference", p.ID)
	case !p.MakesAnswers():
		return 0, nil, fmt.Errorf("in a problem of the kind of %s, the reference's output is not an answer, so there is nothing to refresh", p.ID)
	}
	cases = slices.DeleteFunc(slices.Clone(cases), func(c problem.Case) bool { return c.Answer == nil })
	found := make([]*Change, len(cases))
	err = a.Runner.Each(ctx, len(cases), func(i int) (err error) {
		if found[i], err = a.answerAgain(ctx, cases[i]); err != nil {
			return fmt.Errorf("%s: %w\nnothing was changed", cases[i].Name, err)
		}
		return nil
	})
	if err != nil {
		return 0, nil, err
	}
	var answers []casefile.Case
	for i, change := range found {
		if change == nil {
			continue
		}
		change.Kept = cases[i].Sample && !a.Force
		changes = append(changes, *change)
		if change.Kept {
			continue
		}
		answers = append(answers, change.answer)
		if cases[i].OtherAnswers != nil {
			a.Warn("%s: or_returns stays as it is; check that its results are still right", change.Case)
		}
	}
	return len(cases), changes, file.SetAnswers(answers...)
}

// answerAgain returns nil if the reference gives the answer that the case has.
func (a *Author) answerAgain(ctx context.Context, c problem.Case) (*Change, error) {
	p := a.Problem
	old, err := a.Input(ctx, c)
	if err != nil {
		return nil, err
	}
	c.Answer, c.OtherAnswers = nil, nil
	answer, err := Spool(func(w io.Writer) error { return a.Solve(ctx, c, w) })
	if err != nil {
		return nil, err
	}
	if !p.KeepsBytes(c) {
		if answer, err = asText(answer); err == nil {
			old.Answer, err = asText(old.Answer)
		}
		if err != nil {
			return nil, err
		}
	}
	change := &Change{Case: c.Name, answer: casefile.Case{Name: c.Name, Answer: answer}}
	if p.Function != nil {
		if change.answer.Returns, err = ValueOf(p.Function, answer); err != nil {
			return nil, err
		}
		for _, right := range append([]problem.Data{old.Answer}, old.OtherAnswers...) {
			if value, err := ValueOf(p.Function, right); err == nil && reflect.DeepEqual(value, change.answer.Returns) {
				return nil, nil
			}
		}
	}
	if change.Difference, err = firstDifference(old.Answer, answer); err != nil || change.Line == 0 {
		return nil, err
	}
	return change, nil
}
