package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/check"
	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

type checkFlags struct {
	searchFlags
	input string
}

func checkCommand(a *app) *cobra.Command {
	f := &checkFlags{searchFlags: searchFlags{app: a}}
	cmd := &cobra.Command{
		Use:   "check [PROBLEM] [SOURCE]",
		Short: "Look for a reason why a solution would not pass",
		Long: `Judge the samples, run small inputs on the debug build, and run the largest
against the limits. With a reference, compare answers too. The inputs follow the
statement, or the problem's description or generator. With no arguments, take
the source here that was saved last.`,
		Example: `  judge check page.html a.cpp            # by a page that you saved
  judge check a.cpp                      # by the statement.html beside it
  judge check page.html a.cpp --reference brute.py --for 1m
  judge check a.py --input-format 'n; a[n]' --where '1 <= n, a <= 2e5'`,
		ValidArgsFunction: completeProblem,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), args) },
	}
	f.add(cmd, "10s")
	cmd.Flags().StringVar(&f.input, "input", "", "try only the input in this `file`")
	a.jsonFlag(cmd)
	a.runnerFlags(cmd)
	a.problemFlags(cmd)
	a.sourceFlags(cmd)
	a.examplesFlags(cmd)
	return cmd
}

func (f *checkFlags) run(ctx context.Context, args []string) error {
	f.overrides.Infers = runner.FromStatement
	if f.input == "" || f.overrides.Where != nil {
		f.overrides.Infers = runner.FromSamples
	}
	return f.withSubject(ctx, args, f.canCheck, func(s subject) error { return f.check(ctx, s) })
}

func (f *checkFlags) canCheck(p *problem.Problem) error {
	isGuess := p.Inferred != nil && !p.Inferred.HasStatement && !p.Inferred.IsCorrected
	if f.input == "" && (isGuess || !p.CanGenerate()) {
		return fmt.Errorf("nothing says how large the inputs of %s may be; "+
			"save its page and name that first, as in judge check page.html a.cpp, or give --input-format and --where", p.ID)
	}
	return nil
}

func (f *checkFlags) check(ctx context.Context, s subject) error {
	view := &report.Check{Stress: *f.viewOf(s)}
	options := check.Options{
		Maker: f.Maker, Source: s.source, Build: f.build, Program: s.program, For: f.limit,
		OnStage: view.Stage, OnProgress: view.Progress,
	}
	if f.input != "" {
		text, err := f.readInput(ctx)
		if err != nil {
			return fmt.Errorf("--input: %w", err)
		}
		options.Only, view.IsGiven = &text, true
	}
	view.Begin(f.limit)
	result, err := check.Run(ctx, options)
	if err != nil {
		return err
	}
	last := cmp.Or(result.Last, &check.Stage{Report: &search.Report{}})
	var keepErr error
	view.Again, keepErr = f.again(s.args, last)
	saveErr := f.keep(ctx, &view.Stress, f.answered(ctx, last.Report))
	result.Notes = append(result.Notes, f.notesOn(s)...)
	view.End(result)
	return f.end(&view.Stress, last.Report, errors.Join(keepErr, saveErr), func() any {
		return view.Document(f.Task.Runner, result)
	})
}

// readInput returns the one that --input names, if the problem allows it.
func (f *checkFlags) readInput(ctx context.Context) (string, error) {
	given := f.Template
	given.Input = disk.File(f.input)
	test, err := f.Task.Input(ctx, given)
	if err != nil {
		return "", err
	}
	text, err := test.Input.Head(input.MaxBytes + 1)
	if err != nil {
		return "", err
	} else if len(text) > input.MaxBytes {
		return "", fmt.Errorf("%s is larger than %d MiB", f.input, input.MaxBytes>>20)
	}
	reason, err := f.Task.Validate(ctx, given)
	if reason != "" {
		return "", fmt.Errorf("%s is invalid: %s", f.input, reason)
	}
	return string(text), err
}

// answered gives an input that is to be saved the reference's answer, if it lacks one and the reference can do it.
func (f *checkFlags) answered(ctx context.Context, found *search.Report) *search.Report {
	if sound := found.Sound; f.save && sound != nil && sound.Answer == nil {
		f.Solve(ctx, sound.Candidate)
	}
	return found
}

// again returns the command that repeats a failure. The search goes by the clock, so that names the input itself.
func (f *checkFlags) again(args []string, last *check.Stage) (string, error) {
	args = lists.Map(args, asArgument)
	switch {
	case last.Shrunk == nil:
		return f.repeatSearch("check", args), nil
	case last.Name == check.Samples:
		return f.repeat(slices.Concat([]string{"run"}, args, []string{"--case", last.Shrunk.Name})...), nil
	}
	_, path, err := f.Task.Store(last.Shrunk.Input)
	return f.repeat(slices.Concat([]string{"check"}, args, []string{"--input", cmp.Or(f.input, path)})...), err
}
