package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

type stressFlags struct {
	searchFlags
	shrinkTime string
	shrinkFor  time.Duration
}

func stressCommand(a *app) *cobra.Command {
	f := &stressFlags{searchFlags: searchFlags{app: a}}
	cmd := &cobra.Command{
		Use:   "stress [PROBLEM] [SOURCE]",
		Short: "Find an input that a solution fails on, and shrink it",
		Long: `Judge a solution on generated inputs, from small sizes up, until it fails, and
then make that input as small as it will go. The inputs come from a generator,
called as "generator SEED SIZE", or from a description. With neither, the judge
reads the statement, or guesses from the samples. The same --seed gives the same
result. With no arguments, take the one source here that no flag names.`,
		Example: `  judge stress vault-raid a.cpp
  judge stress page.html a.cpp --reference brute.py
  judge stress a.cpp --reference brute.py
  judge stress a.cpp --reference b.py --input-format 'n; a[n]' --where 'n <= 8'
  judge stress a.cpp --reference brute.py --generator gen.py --max-size 8
  judge stress pairs a.cpp --for 1m --seed 2 --save`,
		ValidArgsFunction: completeProblem,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), args) },
	}
	f.add(cmd, "10s")
	cmd.Flags().StringVar(&f.shrinkTime, "shrink-for", "30s", "stop shrinking after this `time`; 0 turns it off")
	a.judgingFlags(cmd)
	return cmd
}

func (f *stressFlags) run(ctx context.Context, args []string) (err error) {
	if none, parseErr := time.ParseDuration(f.shrinkTime); parseErr != nil || none != 0 {
		f.shrinkFor, err = problem.ParseTime(f.shrinkTime)
	}
	if err != nil {
		return fmt.Errorf("--shrink-for: %w", err)
	}
	f.overrides.Infers = runner.FromSamples
	return f.withSubject(ctx, args, checkReference, func(s subject) error { return f.stress(ctx, s) })
}

// checkReference asks for one if the problem needs it.
func checkReference(p *problem.Problem) error {
	if p.Reference == nil && !p.JudgesAlone() {
		return fmt.Errorf("%s has no reference solution to compare with; name one with --reference", p.ID)
	}
	return nil
}

func (f *stressFlags) stress(ctx context.Context, s subject) error {
	view := f.viewOf(s)
	view.Begin(f.limit)
	options := search.Options{Maker: f.Maker, ShrinkFor: f.shrinkFor, ShrinkFlag: "--shrink-for", OnProgress: view.Progress}
	result, err := search.Stress(ctx, s.program, f.LiteralsOf(s.source), f.limit, options)
	if err != nil {
		return err
	}
	result.Notes = append(result.Notes, f.notesOn(s)...)
	saveErr := f.keep(ctx, view, result)
	var longer []string // with time to spare for getting as far
	if result.Elapsed > 3*time.Second {
		longer = []string{"--for", fmt.Sprintf("%.0fs", min(3*result.Elapsed, time.Hour).Seconds())}
	}
	view.Again = f.repeatSearch("stress", lists.Map(s.args, asArgument), longer...)
	view.End(result)
	return f.end(view, result, saveErr, func() any { return view.Document(f.Task.Runner, result) })
}
