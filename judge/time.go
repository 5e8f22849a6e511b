package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/judge/internal/timing"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

type timeFlags struct {
	*app
	cases                []string
	budget               string
	growth, suggestLimit bool
}

func timeCommand(a *app) *cobra.Command {
	f := &timeFlags{app: a}
	cmd := &cobra.Command{
		Use:   "time [PROBLEM] [SOURCE...]",
		Short: "Time and compare solutions, fit their growth, or suggest a limit",
		Long: `Run each source again and again, one program at a time, checking every output,
until the figures settle or the time budget ends. Several sources take turns,
and each is compared with the first. With no source, time the reference. With no
problem, find it as run does.`,
		Example: `  judge time cat-and-mouse a.cpp
  judge time cat-and-mouse a.cpp b.cpp --case 'sample-*' --for 30s
  judge time pairs a.py --growth
  judge time a.cpp --growth --generator gen.py --max-size 200000
  judge time contest/hello.zip --suggest-limit`,
		ValidArgsFunction: completeProblem,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), args) },
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.cases, "case", nil, "time only this name, `glob` or number")
	flags.StringVar(&f.budget, "for", "", "stop after this `time` (default: 10s, or more for slow programs)")
	flags.BoolVar(&f.growth, "growth", false, "fit how time and memory grow with the input's size")
	f.generatorFlags(cmd)
	a.referenceFlag(cmd)
	a.examplesFlags(cmd)
	a.descriptionFlags(cmd)
	flags.BoolVar(&f.suggestLimit, "suggest-limit", false, "find the limits that suit the submissions")
	a.jsonFlag(cmd)
	a.runnerFlags(cmd)
	flags.Lookup("jobs").Hidden = true
	a.problemFlags(cmd)
	a.sourceFlags(cmd)
	return cmd
}

// check refuses flags that contradict each other, and returns the budget.
func (f *timeFlags) check() (budget time.Duration, err error) {
	switch {
	case f.growth && f.suggestLimit:
		return 0, errors.New("--growth and --suggest-limit are separate jobs; give one of them")
	case f.growth && len(f.cases) > 0:
		return 0, errors.New("--growth makes its own cases; leave out --case")
	case !f.growth && (f.overrides.ChangesGeneration() || f.overrides.MaxSize != 0):
		return 0, errors.New("--generator, --max-size, --input-format and --where work only with --growth")
	case f.budget != "":
		if budget, err = problem.ParseTime(f.budget); err != nil {
			return 0, fmt.Errorf("--for: %w", err)
		}
	}
	if f.options.Jobs > 1 {
		f.out.Warnf("--jobs is ignored: programs that run side by side slow each other")
	}
	f.options.Jobs = 1
	return budget, nil
}

func (f *timeFlags) run(ctx context.Context, args []string) error {
	budget, err := f.check()
	if err != nil {
		return err
	}
	if args, err = f.orLoneSource(args); err != nil {
		return err
	}
	if f.growth {
		f.overrides.Infers = runner.FromStatement
	}
	p, named, paths, err := f.openWithSources(args)
	if err != nil {
		return err
	}
	f.warn(p)
	if err := f.checkCases(p); err != nil {
		return err
	}
	cases, reuse, err := selectCases(p, f.cases)
	if err != nil {
		return err
	} else if len(cases) == 0 && !f.growth {
		return fmt.Errorf("%s has no cases to time; choose others, or add one with judge add", p.ID)
	}
	return f.withRunner(func(r *runner.Runner) error {
		task := r.Load(p)
		programs, err := f.programs(ctx, task, paths)
		if err == nil && !f.suggestLimit { // there the limit is the question
			task, err = f.readyToJudge(ctx, task)
		}
		if err != nil {
			return err
		}
		view := report.Timing{Printer: f.out, Problem: task.Problem, Again: func(program *runner.Program, name string) string {
			i := slices.Index(programs, program)
			if i < 0 || name == "" || f.growth {
				return ""
			}
			words := append([]string{"run"}, named...)
			if len(paths) > 0 {
				words = append(words, asArgument(paths[i]))
			}
			return f.repeat(append(words, "--case", name)...)
		}}
		timer := &timing.Timer{Task: task, Budget: budget, Progress: f.out.Countf}
		f.out.Progressf("timing…")
		f.out.Expect(cmp.Or(budget, timing.DefaultBudget))
		document := &report.TimingDocument{Header: record.HeaderOf(r), Problem: p.ID}
		if err := f.measure(ctx, timer, programs, cases, reuse, view, document); err != nil {
			return err
		}
		if err := f.printJSON(document); err != nil {
			return err
		}
		var exit status
		if document.IsInconclusive() {
			exit = broken
		}
		for _, verdict := range document.Verdicts() {
			exit = max(exit, statusOf(verdict))
		}
		return exit.orNil()
	})
}

// checkCases keeps the samples of a package that lacks its other cases from passing for the whole problem.
func (f *timeFlags) checkCases(p *problem.Problem) error {
	switch gap := p.Unfit(); {
	case gap == nil || gap.Level < problem.OnlySamples:
	case f.suggestLimit:
		return fmt.Errorf("no limit can be suggested for %s: %w", p.ID, gap)
	case gap.Level == problem.OnlySamples && !f.growth:
		f.out.Warnf("only the samples and other cases at hand are timed: %v", gap)
	}
	return nil
}

// programs builds the sources.
func (f *timeFlags) programs(ctx context.Context, task *runner.Task, paths []string) ([]*runner.Program, error) {
	if f.suggestLimit && len(paths) == 0 {
		return nil, nil
	}
	programs, err := f.buildOrReference(ctx, task, paths)
	if err != nil {
		return nil, err
	}
	for _, program := range programs {
		if program.Outputs != nil {
			return nil, fmt.Errorf("%s holds outputs, which take no time; give what makes them", program.Name)
		}
	}
	return programs, nil
}

// measure does the job that the flags ask for, and gives the result to the view and the document.
func (f *timeFlags) measure(ctx context.Context, timer *timing.Timer, programs []*runner.Program, cases []problem.Case, reuse bool,
	view report.Timing, document *report.TimingDocument) error {
	switch {
	case f.growth:
		view.Assumed = (&search.Maker{Task: timer.Task, Template: timer.Problem.TemplateCase()}).Assumed()
		growths, err := timer.Grow(ctx, programs)
		if err != nil {
			return err
		}
		view.Growths(growths)
		document.AddGrowths(growths)
	case f.suggestLimit:
		advice, err := timer.SuggestLimit(ctx, programs, cases)
		if err != nil {
			return err
		}
		view.Advice(advice)
		document.AddAdvice(advice)
	default:
		measurement, err := timer.Measure(ctx, programs, cases, reuse)
		if err != nil {
			return err
		}
		view.Measurement(measurement)
		document.AddMeasurement(measurement)
	}
	return nil
}
