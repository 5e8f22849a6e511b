package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/author"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

type showFlags struct {
	*app
	explain, input, answer, description bool
	template                            string
	args                                []string
}

func showCommand(a *app) *cobra.Command {
	f := &showFlags{app: a}
	cmd := &cobra.Command{
		Use:   "show PROBLEM [CASE]",
		Short: "Show a statement, a case, a description or a template",
		Long: `Show a problem's statement and samples, or one of its cases. CASE is a name or
a number from judge list. A source may stand for its problem.`,
		Example: `  judge show cat-and-mouse
  judge show cat-and-mouse sample-1 --explain
  judge show hungry-cat --explain < input.txt
  judge show page.html --description
  judge show a.cpp 2 --input | judge exec a.cpp
  judge show cat-and-mouse --template rust > a.rs`,
		Args:              arity(0, 2),
		ValidArgsFunction: completeProblem,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.show(cmd.Context(), args) },
	}
	cmd.Flags().BoolVar(&f.explain, "explain", false, "walk through the case, or the input on stdin")
	cmd.Flags().StringVar(&f.template, "template", "", "print a starting point in this `language`")
	cmd.Flags().StringArrayVar(&f.args, "args", nil, "for --explain, the arguments as `JSON...`")
	cmd.Flags().BoolVar(&f.input, "input", false, "print only the case's input")
	cmd.Flags().BoolVar(&f.answer, "answer", false, "print only the case's answer")
	cmd.Flags().BoolVar(&f.description, "description", false, "print the description of the input, as TOML")
	cmd.Flags().StringArrayVar(&a.overrides.Where, "where", nil, "for --description, a `constraint` that corrects it")
	a.functionFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("description", "explain", "template", "input", "answer")
	a.jsonFlag(cmd)
	a.runnerFlags(cmd)
	return cmd
}

func (f *showFlags) show(ctx context.Context, args []string) error {
	if f.description {
		return f.showDescription(args)
	} else if f.overrides.Where != nil {
		return errors.New("--where goes with --description")
	}
	p, err := f.problem(args)
	if err != nil {
		return err
	}
	f.warn(p)
	if (f.input || f.answer) && len(args) < 2 {
		return errors.New("--input and --answer need a case after the problem; judge list PROBLEM shows them")
	}
	if f.args != nil && (!f.explain || len(args) > 1 || p.Function == nil) {
		return errors.New("--args goes with --explain, in place of a case, for a problem with a function signature")
	}
	if len(args) == 1 && !f.explain && f.template == "" {
		summary := report.SummaryOf(p, true)
		if summary.Statement, err = textOf(p.Statement); err != nil {
			return err
		}
		if err := f.addDialogues(ctx, p, summary.Cases); err != nil {
			return err
		}
		f.out.Statement(p, summary)
		return f.printJSON(report.CatalogueOf(summary))
	}
	return f.withRunner(func(r *runner.Runner) error {
		shown := report.Shown{Header: record.HeaderOf(r), Problem: p.ID}
		if f.template != "" {
			shown.Template, err = r.Template(p, f.template)
		} else {
			err = f.showCase(ctx, r.Load(p), args[1:], &shown)
		}
		if err != nil {
			return err
		}
		f.out.Text(shown.Template + shown.Explanation)
		return f.printJSON(shown)
	})
}

// showDescription prints the problem's own, or else what its statement and its samples give.
func (f *showFlags) showDescription(args []string) error {
	if len(args) != 1 {
		return errors.New("--description takes a problem, a page or a source, and no case")
	}
	f.overrides.Infers, f.overrides.AlwaysInfers = runner.FromSamples, true
	p, err := f.openOrFor(args[0])
	if err != nil {
		return err
	}
	f.warn(p)
	description := report.DescriptionOf(p)
	f.out.Text(description.TOML())
	return f.printJSON(description)
}

// problem opens the one that the arguments name. A template needs none.
func (f *showFlags) problem(args []string) (*problem.Problem, error) {
	if len(args) > 0 {
		return f.openOrFor(args[0])
	} else if f.template == "" {
		return nil, arity(1, 2)(f.cmd, args)
	}
	return runner.InNearestSet(problem.Problem{}), nil
}

// addDialogues gives each interactive sample its dialogue. One that cannot be recorded costs only a warning.
func (f *showFlags) addDialogues(ctx context.Context, p *problem.Problem, cases []report.CaseSummary) error {
	if !p.Talks() {
		return nil
	}
	return f.withRunner(func(r *runner.Runner) error {
		task := r.Load(p)
		for i, c := range p.Cases {
			if !c.Sample {
				continue
			}
			f.out.Progressf("recording %s…", c.Name)
			dialogue, err := task.Dialogue(ctx, c)
			if err == nil {
				cases[i].Dialogue = dialogue
			} else if ctx.Err() == nil {
				f.out.Warnf("%s: %v", c.Name, err)
			}
		}
		return ctx.Err()
	})
}

func (f *showFlags) showCase(ctx context.Context, task *runner.Task, name []string, shown *report.Shown) error {
	c, err := f.caseToShow(ctx, task, name)
	if err != nil {
		return err
	}
	shown.Case = c.Name
	if f.explain {
		var text strings.Builder
		f.out.Progressf("running the reference…")
		err = task.Explain(ctx, c, &text)
		shown.Explanation = text.String()
		return err
	}
	if c.Sample && task.Problem.Talks() { // its input is the interactor's secret
		if f.input || f.answer {
			return fmt.Errorf("%s is an interactive sample, which has only a dialogue to show", c.Name)
		}
		if shown.Dialogue, err = task.Dialogue(ctx, c); err == nil {
			f.out.Text(cmp.Or(shown.Dialogue, report.NoDialogue))
		}
		return err
	}
	test, err := task.Answer(ctx, c)
	if err != nil {
		return err
	}
	c = test.Case
	switch {
	case f.answer && c.Answer == nil:
		return fmt.Errorf("%s has no answer", c.Name)
	case f.answer:
		c.Input = nil
	case f.input:
		c.Answer = nil
	}
	if f.json {
		var answerErr error
		shown.Input, err = textOf(c.Input)
		shown.Answer, answerErr = textOf(c.Answer)
		return errors.Join(err, answerErr)
	}
	if f.input {
		return f.out.Data(c.Input)
	} else if f.answer {
		return f.out.Data(c.Answer)
	}
	return f.out.Case(task.Problem, c)
}

func (f *showFlags) caseToShow(ctx context.Context, task *runner.Task, name []string) (c problem.Case, err error) {
	p := task.Problem
	if len(name) == 0 && p.Explain == nil {
		return c, nil // Explain says what is missing, before anybody types an input
	} else if len(name) == 0 {
		if f.args != nil {
			c.Input, _, err = author.Args(p.Function, strings.Join(f.args, " "))
		} else {
			c.Input, err = f.readData(ctx, "-", "the input")
		}
		if err != nil {
			return c, err
		}
		return c, (&author.Author{Task: task}).CheckInput(ctx, c)
	}
	cases, _, err := selectCases(p, name)
	if err != nil {
		return c, err
	} else if len(cases) == 0 {
		return c, fmt.Errorf("%s has no data of its own: it calls a function on several other cases in one process", runner.ReuseCase)
	} else if len(cases) > 1 {
		return c, fmt.Errorf("%q matches %d cases; name one, such as %s", name[0], len(cases), cases[0].Name)
	}
	return cases[0], nil
}

func textOf(data problem.Data) (string, error) {
	if data == nil {
		return "", nil
	}
	text, err := data.Normalised().Head(maxData)
	return string(text), err
}
