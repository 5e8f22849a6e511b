package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"example.com/cpjudge/judge/internal/author"
	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/judge/internal/harden"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

type hardenFlags struct {
	searchFlags
	output string
}

func hardenCommand(a *app) *cobra.Command {
	f := &hardenFlags{searchFlags: searchFlags{app: a}}
	cmd := &cobra.Command{
		Use:   "harden PROBLEM",
		Short: "Find cases that make a problem's tests stronger",
		Long: `Find a few small cases whose answers differ, a few of the largest, the bounds
that no case reaches, and a case for each wrong submission that still passes.
Nothing is written without --save or --output.`,
		Example: `  judge harden pairs                     # only show what it finds
  judge harden pairs --for 5m --save
  judge harden hello --output hello/data/secret   # for a package`,
		Args:              arity(1, 1),
		ValidArgsFunction: completeProblem,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), args[0]) },
	}
	f.add(cmd, "1m")
	cmd.Flags().StringVar(&f.output, "output", "", "write the cases as pairs of files into this `folder`")
	a.jsonFlag(cmd)
	a.runnerFlags(cmd)
	a.problemFlags(cmd)
	return cmd
}

// check reads the flags, and says what the problem lacks for hardening.
func (f *hardenFlags) check(p *problem.Problem) error {
	switch gap := p.Unfit(); {
	case gap != nil && (gap.Level > problem.OnlySamples || gap.Level == problem.OnlySamples && f.output == ""):
		return fmt.Errorf("%s cannot be hardened: %w", p.ID, gap)
	case p.Scoring.Optimises() || p.IsOutputOnly():
		return fmt.Errorf("%s has no right and wrong programs to tell apart, so it cannot be hardened", p.ID)
	case p.Undecidable() != nil:
		return fmt.Errorf("%s cannot be hardened: %w", p.ID, p.Undecidable())
	case p.Reference == nil:
		return fmt.Errorf("%s has no reference solution; name one with --reference", p.ID)
	case !p.CanGenerate():
		return fmt.Errorf("%s cannot make inputs; "+
			"give it input_format and constraints or a generator, as keys or as flags", p.ID)
	}
	if f.output != "" {
		if err := cmp.Or(checkSure(p), os.MkdirAll(f.output, 0o777), unix.Access(f.output, unix.W_OK)); err != nil {
			return fmt.Errorf("--output: %w", err)
		}
	}
	return f.read(p)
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
		f.use(ctx, task)
		view.Assumed = f.Assumed()
		options := harden.Options{Maker: f.Maker, For: f.limit, Groups: f.groups, OnProgress: view.Progress}
		f.out.Progressf("%s: starting…", task.Problem.ID)
		f.out.Expect(f.limit)
		result, err := harden.Run(ctx, options)
		if err != nil {
			return err
		}
		var saveErr error
		if f.save && len(result.Cases) > 0 {
			f.out.Progressf("saving…")
			// What was found before an interruption is kept too.
			view.Saved, saveErr = f.addAll(context.WithoutCancel(ctx), result.Cases)
		}
		if f.output != "" {
			saveErr = errors.Join(saveErr, f.writePairs(view, result.Cases))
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

func (f *hardenFlags) addAll(ctx context.Context, cases []*harden.Case) ([]casefile.Case, error) {
	p := f.Task.Problem
	// A table can give arguments only to what the problem itself generates with.
	canGenerate := p.Format == problem.Native && !f.overrides.ChangesGeneration() && p.Inferred == nil
	tables := make([]casefile.Case, len(cases))
	for i, c := range cases {
		tables[i] = casefile.Case{Name: c.Name, Input: c.Input, Raw: p.Checker.Name == "exact"}
		if c.IsRecipe && canGenerate {
			tables[i].Input, tables[i].Generate = nil, c.Generate
		} else if p.Function != nil {
			if err := author.WithValues(p.Function, &tables[i], nil); err != nil {
				return nil, err
			}
		}
	}
	if err := f.writer.Add(ctx, tables); err != nil {
		return nil, fmt.Errorf("--save: %w", err)
	}
	return tables, nil
}

// writePairs adds the cases to the folder that --output names. It replaces no file, so a case may get another name.
func (f *hardenFlags) writePairs(view *report.Harden, cases []*harden.Case) error {
	pairs := make([]casefile.Case, len(cases))
	for i, c := range cases {
		pairs[i] = casefile.Case{Name: c.Name, Input: c.Input, Answer: c.Answer}
		if c.Answer == nil { // a package needs the file even so
			pairs[i].Answer = problem.Text("")
		}
	}
	names, err := casefile.AppendPackagePairs(f.output, pairs...)
	if err != nil {
		return fmt.Errorf("--output: %w", err)
	}
	view.Folder, view.Written = f.output, names
	return nil
}
