package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

type runFlags struct {
	*app
	cases                    []string
	junit, output            string
	failFast, watch, verbose bool
}

func runCommand(a *app) *cobra.Command {
	f := &runFlags{app: a}
	cmd := &cobra.Command{
		Use:        "run [PROBLEM] [SOURCE...]",
		Short:      "Judge solutions",
		SuggestFor: []string{"test"},
		Long: `Build each source and judge it on the problem's cases. PROBLEM is an id, a saved
page, or a folder or zip of tests or of a package. Without it, take the problem
that is named like the source, or else the tests beside the source. With no
source, judge the reference; with neither, the source here that was saved last.`,
		Example: `  judge run a.cpp --watch                # on the tests beside it, at every save
  judge run page.html a.cpp              # on the samples of a saved page
  judge run hello.zip Main.java          # on a package
  judge run a.cpp --case 2 --debug       # one case, with sanitizers
  judge run a.py --python pypy --tolerance 1e-6
  judge run a.cpp --tool 'testing_tool.py -f 1.in COMMAND'   # interactive
  judge run a.cpp --scoring maximize     # a heuristic contest
  judge run two-sum.py --examples page.txt   # a LeetCode function`,
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			f.overrides.KeepsGenerator = true // a description only tells the tests of an input apart
			if err := checkTargets(args, f.junitTarget()); err != nil {
				return err
			}
			if f.watch {
				return f.watchAndRun(cmd.Context(), args)
			}
			if args, err = f.orSourceHere(args); err != nil {
				return err
			}
			return f.run(cmd.Context(), args)
		},
	}
	cmd.Flags().StringArrayVar(&f.cases, "case", nil, "run only this name, `glob` or number")
	cmd.Flags().BoolVar(&f.failFast, "fail-fast", false, "stop at the first failing case")
	cmd.Flags().BoolVar(&f.watch, "watch", false, "judge again whenever a file changes")
	cmd.Flags().BoolVarP(&f.verbose, "verbose", "v", false, "show every case, failure and dialogue in full")
	cmd.Flags().StringVar(&f.junit, "junit", "", "also write JUnit XML to this `file`")
	cmd.Flags().StringVar(&f.output, "output", "", "keep each case's whole output in this `folder`")
	a.referenceFlag(cmd)
	a.descriptionFlags(cmd)
	a.judgingFlags(cmd)
	return cmd
}

func (f *runFlags) run(ctx context.Context, args []string) error {
	jobs := [][]string{args}
	if len(args) == 0 {
		problems, err := f.problemsNamed(nil)
		if err != nil {
			return err
		}
		jobs = lists.Map(problems, func(one runner.ContestProblem) []string { return []string{one.Name} })
	} else if len(args) > 1 && exists(args[0]) {
		if _, _, _, err := f.openWithSources(args); errors.Is(err, errMixed) {
			jobs = slices.Collect(slices.Chunk(args, 1))
		}
	}
	if err := claimOutputs(f.output); err != nil {
		return err
	}
	return f.withRunner(func(r *runner.Runner) error {
		var exit status
		entries := []record.Entry{}
		for i, args := range jobs {
			if i > 0 {
				f.out.Linef("")
			}
			judged, err := f.judge(ctx, r, args, len(jobs) > 1)
			if err != nil && (len(jobs) == 1 || ctx.Err() != nil) {
				return err
			} else if err != nil {
				f.out.Error(err)
				exit = broken
			}
			entries = append(entries, judged...)
		}
		for _, e := range entries {
			exit = max(exit, statusOfEntry(e))
		}
		if err := f.write(r, entries); err != nil {
			return err
		}
		return exit.orNil()
	})
}

func (f *runFlags) judge(ctx context.Context, r *runner.Runner, args []string, oneOfMany bool) (entries []record.Entry, err error) {
	p, named, paths, err := f.openWithSources(args)
	if err = cmp.Or(err, f.checkApart(paths)); err != nil {
		return nil, err
	}
	f.warn(p)
	cases, reuse, err := selectCases(p, f.cases)
	if err != nil {
		return nil, err
	}
	gap := p.Unfit()
	if cases, err = allowedBy(gap, p, cases, len(f.cases) > 0); err != nil {
		return nil, err
	}
	onlySome := len(f.cases) > 0 || gap != nil && gap.Level == problem.OnlySamples
	task := r.Load(p)
	programs, err := f.buildOrReference(ctx, task, paths)
	if err == nil {
		task, err = f.readyToJudge(ctx, task)
	}
	if err != nil {
		return nil, err
	}
	book := f.openScorebook(ctx, task, cases)
	for i, program := range programs {
		again := append([]string{"run"}, named...)
		if len(paths) > 0 {
			again = append(again, asArgument(paths[i]))
		}
		view := f.runView(ctx, task, program, again)
		view.Cases, view.Gap, view.Verbose = cases, gap, f.verbose
		if p.Explain != nil {
			view.Explain = func(name string) string {
				return report.Command("judge", "show", append(named, p.ID)[0], name, "--explain")
			}
		}
		options := runner.JudgeOptions{Cases: cases, Reuse: reuse, FailFast: f.failFast, WholeDialogue: f.verbose}
		if f.output != "" {
			folder := f.output
			if oneOfMany || len(programs) > 1 {
				folder = filepath.Join(folder, outputName(program.Name))
			}
			options.KeepOutput = func(name string, output problem.Data) error { return keepOutput(folder, name, output) }
		}
		if !onlySome && (len(programs) > 1 || len(cases) == 0) {
			options.Cases = nil // the task then keeps its tests for the next program
		} else if len(cases) == 0 && !program.Function && program.Failure == "" {
			return nil, fmt.Errorf("%s was taken as a program, and only a function has the case %s", program.Name, runner.ReuseCase)
		}
		if i > 0 {
			f.out.Linef("")
		}
		source := &sourceRun{task: task, view: view, options: options, book: book, isReference: len(paths) == 0}
		entry, err := f.judgeSource(ctx, source)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	if p.Scoring == problem.Golf && len(entries) > 1 {
		f.out.Ranking(entries)
	}
	if p.Scoring.Optimises() && len(entries) > 1 {
		f.out.Comparison(record.Objective(p.Scoring).Compare(entries), f.verbose || len(cases) <= report.FoldAbove)
	}
	return entries, ctx.Err()
}

// allowedBy returns those of the cases that may be judged in spite of a problem's gap, which may be nil.
func allowedBy(gap *problem.Gap, p *problem.Problem, cases []problem.Case, areNamed bool) ([]problem.Case, error) {
	if gap == nil || gap.Level == problem.NoMarks {
		return cases, nil
	}
	if !areNamed {
		cases = slices.DeleteFunc(slices.Clone(cases), func(c problem.Case) bool { return !c.Sample })
	}
	if gap.Level == problem.NoVerdicts || len(cases) == 0 {
		return nil, fmt.Errorf("%s: %w", p.ID, gap)
	}
	return cases, nil
}

func (f *runFlags) junitTarget() target { return target{"--junit", f.junit, report.JUnitReport} }

func (f *runFlags) write(r *runner.Runner, entries []record.Entry) error {
	err := f.junitTarget().write(func(w io.Writer) error { return report.JUnit(w, entries) })
	return errors.Join(err, f.printJSON(struct {
		record.Header
		Results []record.Entry `json:"results"`
	}{record.HeaderOf(r), entries}))
}
