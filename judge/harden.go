package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/author"
	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/judge/internal/harden"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

type hardenFlags struct {
	*app
	harden.Options
	budget string
	save   bool
}

func hardenCommand(a *app) *cobra.Command {
	f := &hardenFlags{app: a}
	cmd := &cobra.Command{
		Use:   "harden PROBLEM",
		Short: "Find the cases that a problem lacks",
		Long: `Put mistakes into the right solutions, and find a few small cases that catch
those which today's cases miss. Add the bounds that no case reaches, and a
largest case of each shape. Nothing is written without --save.`,
		Example: `  judge harden pairs
  judge harden pairs --for 5m --save
  judge harden hello.zip --input-format 'n' --where '1 <= n <= 1e9'`,
		Args:              arity(1, 1),
		ValidArgsFunction: completeProblem,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), args[0]) },
	}
	cmd.Flags().StringVar(&f.budget, "for", "1m", "stop after this `time`")
	f.searchFlags(cmd, &f.Seed, &f.save, &f.Groups)
	a.referenceFlag(cmd)
	a.descriptionFlags(cmd)
	a.jsonFlag(cmd)
	a.runnerFlags(cmd)
	a.problemFlags(cmd)
	return cmd
}

// check reads the flags, and says what the problem lacks for hardening.
func (f *hardenFlags) check(p *problem.Problem) (err error) {
	f.For, err = problem.ParseTime(f.budget)
	if err != nil {
		return fmt.Errorf("--for: %w", err)
	}
	f.Groups, err = author.GroupsNamed(p, f.Groups)
	if err != nil {
		return err
	}
	switch gap := p.Unfit(); {
	case gap != nil && gap.Level >= problem.OnlySamples:
		return fmt.Errorf("%s cannot be hardened: %w", p.ID, gap)
	case p.Scoring.Optimises() || p.IsOutputOnly():
		return fmt.Errorf("%s has no right and wrong programs to tell apart, so it cannot be hardened", p.ID)
	case p.Answers != "" && !p.HasJury():
		return fmt.Errorf("%s may have several right answers, so it needs a --checker or --answers one", p.ID)
	case p.Reference == nil:
		return fmt.Errorf("%s has no reference solution; name one with --reference", p.ID)
	case !p.CanGenerate():
		return fmt.Errorf("%s cannot make inputs; "+
			"give it input_format and constraints or a generator, as keys or as flags", p.ID)
	}
	f.MaxSize = p.LargestSize()
	if f.save {
		return checkSave(p, f.Groups)
	}
	return nil
}

func (f *hardenFlags) run(ctx context.Context, name string) error {
	f.overrides.Infers = runner.FromStatement
	p, err := f.open(name)
	if err != nil {
		return err
	}
	f.warn(p)
	if err := f.check(p); err != nil {
		return err
	}
	return f.withRunner(func(r *runner.Runner) error {
		task, err := f.readyToJudge(ctx, r.Load(p))
		if err != nil {
			return err
		}
		view := &report.Harden{Printer: f.out, Problem: task.Problem, Seed: f.Seed, CanSave: author.Writable(p) == nil}
		f.OnProgress = view.Progress
		writer := &author.Author{Task: task, Groups: f.Groups, Warn: f.out.Warnf}
		f.Task, f.Template = task, writer.Template(ctx, f.MaxSize)
		view.Assumed = f.Assumed()
		result, err := harden.Run(ctx, f.Options)
		if err != nil {
			return err
		}
		var saveErr error
		if f.save && len(result.Cases) > 0 {
			f.out.Progressf("saving…")
			// What was found before an interruption is kept too.
			view.Saved, saveErr = f.keep(context.WithoutCancel(ctx), writer, result.Cases)
		}
		view.End(result)
		if err := errors.Join(result.Fault, saveErr, f.printJSON(view.Document(r, result))); err != nil {
			return err
		}
		switch {
		case len(result.Disagreements) > 0:
			return failed
		case len(result.Cases) == 0 && !result.IsComplete():
			return broken
		}
		return nil
	})
}

func (f *hardenFlags) keep(ctx context.Context, writer *author.Author, cases []*harden.Case) ([]casefile.Case, error) {
	p := writer.Problem
	// A table can give arguments only to what the problem itself generates with.
	canGenerate := p.Format == problem.Native && !f.overrides.ChangesGeneration() && p.Inferred == nil
	tables := make([]casefile.Case, len(cases))
	for i, c := range cases {
		tables[i] = casefile.Case{Name: c.Name, Input: c.Input, Raw: p.Checker.Name == "exact"}
		if c.IsLarge && canGenerate {
			tables[i].Input, tables[i].Generate = nil, c.Generate
			if c.NeedsGroup {
				tables[i].Group = c.Group
			}
		} else if p.Function != nil {
			if err := author.WithValues(p.Function, &tables[i], nil); err != nil {
				return nil, err
			}
		}
	}
	if err := writer.Add(ctx, tables); err != nil {
		return nil, fmt.Errorf("--save: %w", err)
	}
	return tables, nil
}
