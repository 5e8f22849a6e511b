package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/spf13/cobra"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// execLimits leave room for a contest in which the contestant runs the tests.
var execLimits = problem.Limits{Time: time.Hour, Memory: 4 << 30}

func execCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "exec SOURCE [-- ARG...]",
		Short: "Build a source and run it on your own input",
		Long: `Build a source and run it in the sandbox, on the judge's own stdin and stdout.
Its time and memory go to stderr. It gets an hour of CPU time and 4 GiB, and its
output is not cut. The exit status is 1 if it does not compile, or fails.`,
		Example: `  judge exec a.cpp
  judge exec a.cpp < big.in > out.txt
  judge exec gen.py -- 7 1000 > test/big.in`,
		Args: arity(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.exec(cmd.Context(), args[0], args[1:]) },
	}
	a.runnerFlags(cmd)
	cmd.Flags().Lookup("jobs").Hidden = true
	a.limitFlags(cmd)
	a.sourceFlags(cmd)
	a.debugFlag(cmd)
	return cmd
}

func (a *app) exec(ctx context.Context, path string, args []string) error {
	sources, err := a.sources(nil, []string{path})
	if err != nil {
		return err
	}
	p, err := a.surroundings(path)
	if err != nil {
		return err
	}
	return a.withRunner(func(r *runner.Runner) error {
		programs, err := a.buildAll(ctx, r.Load(p), sources)
		if err != nil {
			return err
		}
		program, view := programs[0], a.out.Exec(os.Stdout, os.Stderr)
		if program.Failure != "" {
			view.End(program, runner.Usage{}, problem.Outcome{Verdict: problem.CE, Message: program.Failure})
			return failed
		}
		limits := program.Limits(p.Limits)
		usage, err := r.Stream(ctx, program, args, limits, view.Streams(os.Stdin))
		if err != nil {
			return err
		}
		outcome := problem.Outcome{Verdict: problem.AC}
		if !usage.OK() {
			outcome = program.Verdict(usage, limits)
		}
		view.End(program, usage, outcome)
		return statusOf(outcome.Verdict).orNil()
	})
}

// surroundings returns what a source is built with: its problem's grader, signature, headers and languages, if it has a problem.
func (a *app) surroundings(source string) (*problem.Problem, error) {
	p, err := a.loadFor(source)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) && a.cmd.Context().Err() == nil {
			a.out.Warnf("%s is built without its problem: %v", source, err)
		}
		if p, err = runner.Blank(source); err != nil {
			return nil, err
		}
		p = runner.InNearestSet(*p)
	}
	return a.overrides.Apply(runner.ToRunAlone(*p, execLimits))
}
