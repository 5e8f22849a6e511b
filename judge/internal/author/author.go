// Package author decides which cases may be added to a problem and to which groups, and keeps their answers up to date.
package author

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Author changes the cases of one problem.
type Author struct {
	*runner.Task
	Groups []string // for new cases; with none, the validators choose
	Force  bool     // overrule the validators and the reference, and refresh samples too
	Warn   func(format string, args ...any)
}

// addition is a table on its way into the problem.
type addition struct {
	*casefile.Case
	cases []problem.Case // those that it stands for, without answers
}

// newCase is one of an addition's cases.
type newCase struct {
	problem.Case
	table *casefile.Case
}

// casesIn returns the additions' cases, in the groups that they have so far.
func casesIn(additions []addition) (cases []newCase) {
	for _, one := range additions {
		for _, c := range one.cases {
			c.Group, c.AlsoIn = one.Group, one.AlsoIn
			cases = append(cases, newCase{c, one.Case})
		}
	}
	return cases
}

// Add checks the cases and completes their names, groups and answers. It saves all of them, or none.
func (a *Author) Add(ctx context.Context, tables []casefile.Case) error {
	additions := make([]addition, len(tables))
	for i := range tables {
		if err := a.checkForm(&tables[i]); err != nil {
			return about(tables[i].Name, len(tables), err)
		}
		additions[i] = addition{&tables[i], a.casesOf(tables[i])}
	}
	if err := a.place(ctx, additions); err != nil {
		return err
	}
	cases := casesIn(additions)
	err := a.Runner.Each(ctx, len(cases), func(i int) error {
		return about(cases[i].Name, len(cases), a.vet(ctx, cases[i], len(cases)))
	})
	if err != nil {
		return err
	}
	if err := a.warnOfDuplicates(ctx, cases); err != nil {
		return err
	}
	return save(a.Problem, tables)
}

// about says which case an error is about, if there are several.
func about(name string, cases int, err error) error {
	if err == nil || cases == 1 {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// checkForm tidies a table, and refuses what would keep the problem from loading, which even Force must not add.
func (a *Author) checkForm(c *casefile.Case) error {
	p := a.Problem
	if p.Function != nil && strings.EqualFold(c.Name, runner.ReuseCase) {
		return fmt.Errorf("the name %s is taken by the case that calls a function many times; choose another", c.Name)
	}
	if err := tidy(p, c); err != nil || p.Function == nil {
		return err
	}
	return checkShape(p.Function, c.Input, c.Answer)
}

func (a *Author) casesOf(table casefile.Case) []problem.Case {
	c := problem.Case{Name: table.Name, Input: table.Input, Generate: table.Generate, Generator: a.Problem.Generators[table.Generator], Raw: table.Raw}
	if table.Count == 0 {
		return []problem.Case{c}
	}
	cases := make([]problem.Case, table.Count)
	for i := range cases {
		c.Name = problem.SeriesName(cmp.Or(table.Name, "new"), i+1)
		c.Generate = problem.SeriesArgs(table.Generate, i+1)
		cases[i] = c
	}
	return cases
}

// vet validates the input of one case among some, and finds or checks its answer.
func (a *Author) vet(ctx context.Context, n newCase, among int) error {
	p, c, table := a.Problem, n.Case, n.table
	given := table.Answer != nil
	// object turns a reason not to add the case into an error or, where it may be overruled, a warning.
	object := func(reason error) error {
		if reason == nil || ctx.Err() != nil {
			return ctx.Err()
		} else if !a.Force && (!given || !errors.Is(reason, runner.ErrNotInstalled)) {
			return fmt.Errorf("%w\nnothing was added; --force keeps the case anyway", reason)
		}
		a.Warn("%v", about(c.Name, among, reason))
		return nil
	}
	if err := object(a.CheckInput(ctx, c)); err != nil {
		return err
	}
	if p.Talks() || !p.MakesAnswers() {
		return nil
	}
	var err error
	if table.Generate != nil { // the cache keeps its answer, until the reference changes
		var test problem.Test
		test, err = a.Answer(ctx, c)
		c = test.Case
	} else {
		c.Answer, err = Spool(func(w io.Writer) error { return a.Solve(ctx, c, w) })
	}
	switch {
	case err != nil && !given:
		return fmt.Errorf("%w\nmend that, or give the answer with --answer", err)
	case err != nil:
		return object(err)
	case given && p.IsMultiPass(): // no one output shows that its answer is right
		return nil
	case given:
		return object(a.contradiction(ctx, c, table.Answer))
	case table.Generate != nil:
		return nil
	}
	table.Answer = c.Answer
	if table.Args != nil {
		table.Returns, err = ValueOf(p.Function, c.Answer)
	} else if p.Function != nil {
		err = checkShape(p.Function, nil, c.Answer)
	}
	return err
}

// CheckInput returns an error for an input that is not valid.
func (a *Author) CheckInput(ctx context.Context, c problem.Case) error {
	reason, err := a.Validate(ctx, c)
	if reason != "" {
		return fmt.Errorf("the input is not valid: %s", reason)
	}
	return err
}

// contradiction checks a given answer as if it were an output for a case that has the reference's.
func (a *Author) contradiction(ctx context.Context, c problem.Case, given problem.Data) error {
	result, err := a.Check(ctx, c, given)
	if err != nil || !result.Failed() {
		return err
	}
	theirs, _ := c.Answer.Head(200) // both have just been read
	yours, _ := given.Head(200)
	return fmt.Errorf("the reference contradicts the answer (%s)\ngiven:     %q\nreference: %q",
		result.Message, strings.TrimSpace(string(yours)), strings.TrimSpace(string(theirs)))
}
