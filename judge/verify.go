package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/judge/internal/verify"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

type verifyFlags struct {
	*app
	html, junit     string
	strict, verbose bool
}

func verifyCommand(a *app) *cobra.Command {
	f := &verifyFlags{app: a}
	cmd := &cobra.Command{
		Use:   "verify [PROBLEM|CONTEST...]",
		Short: "Check the problems themselves",
		Long: `Check that every input is valid and different, the generator is deterministic,
the checker rejects garbage, the reference passes, and each file under
submissions/ gets what its folder says. With no problem, check the whole set.
Results are remembered, so only what has changed runs again.

In a grid of cases, a dot is AC and a letter starts another verdict. A dash is a
case that no expectation depends on. judge list PROBLEM numbers the cases.`,
		Example: `  judge verify
  judge verify cat-and-mouse --html cases.html
  judge verify contest/ --strict --junit verify.xml`,
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkTargets(args, f.htmlTarget(), f.junitTarget()); err != nil {
				return err
			}
			problems, err := a.problemsNamed(args)
			if err != nil {
				return err
			}
			a.options.Remember, a.overrides.KeepsGenerator = true, true
			return a.withRunner(func(r *runner.Runner) error { return f.verifyAll(cmd.Context(), r, problems) })
		},
	}
	cmd.Flags().BoolVarP(&f.verbose, "verbose", "v", false, "run and show every case, and fold no warnings")
	cmd.Flags().BoolVar(&f.strict, "strict", false, "fail on a warning too")
	cmd.Flags().StringVar(&f.html, "html", "", "also write a page with every case's result to this `file`")
	cmd.Flags().StringVar(&f.junit, "junit", "", "also write JUnit XML to this `file`")
	a.freshFlag(cmd)
	a.jsonFlag(cmd)
	a.runnerFlags(cmd)
	a.problemFlags(cmd)
	a.descriptionFlags(cmd)
	return cmd
}

func (f *verifyFlags) htmlTarget() target  { return target{"--html", f.html, report.VerifiedPage} }
func (f *verifyFlags) junitTarget() target { return target{"--junit", f.junit, report.JUnitReport} }

func (f *verifyFlags) verifyAll(ctx context.Context, r *runner.Runner, problems []runner.ContestProblem) error {
	var exit status
	var lines []report.VerifiedLine
	var page report.VerifyPage
	var suites report.VerifySuites
	document := report.Verification{Header: record.HeaderOf(r)}
	for i, one := range problems {
		if i > 0 {
			f.out.Linef("")
		}
		p, result, err := f.verify(ctx, r, one)
		switch {
		case ctx.Err() != nil:
			f.out.Interrupted(one.Name, p, result)
			return ctx.Err()
		case err != nil:
			f.out.Error(err)
			p, exit = &problem.Problem{ID: one.Name, Letter: one.Letter}, broken
			result = &verify.Result{Findings: []verify.Finding{{Level: verify.Error, Check: "load", Message: err.Error()}}}
		case result.Fails():
			exit = max(exit, failed)
			fallthrough
		default:
			f.out.Verified(p, result, f.verbose)
		}
		document.Add(p, result)
		suites.Add(p, result)
		if f.html != "" {
			page.Add(p, result)
		}
		lines = append(lines, f.out.VerifiedLine(one.ID, p, result))
	}
	if len(problems) > 1 {
		f.out.VerifiedLines(lines)
	}
	err := errors.Join(f.htmlTarget().write(page.Write), f.junitTarget().write(suites.Write), f.printJSON(document))
	return cmp.Or(err, exit.orNil())
}

func (f *verifyFlags) verify(ctx context.Context, r *runner.Runner, one runner.ContestProblem) (*problem.Problem, *verify.Result, error) {
	p, err := f.openOne(one)
	if err != nil {
		return nil, nil, err
	}
	task := r.Load(p)
	if len(p.Cases) > 0 {
		defer verify.BuildAhead(ctx, task)()
		if task, err = f.readyToJudge(ctx, task); err != nil {
			return nil, nil, err
		}
	}
	f.out.Progressf("%s: reading the cases…", p.ID)
	result, err := verify.Problem(ctx, task, verify.Options{
		EveryCase: f.verbose || f.json || f.html != "", Strict: f.strict,
		OnProgress: func(stage string, done, of int) { f.out.Countf("%s: %s %d/%d", p.ID, stage, done+1, of) },
	})
	for i, found := range result.Findings {
		if found.Uncaught != nil {
			result.Findings[i].Message += f.catchAdvice(one.Name, p, found.Uncaught, len(result.Lax) > 0)
		}
	}
	return task.Problem, result, err
}

// catchAdvice gives the command most likely to find a case that a wrong submission fails.
// It never picks a group: either the validators decide that or, if they are lax, the author must.
func (f *verifyFlags) catchAdvice(name string, p *problem.Problem, s *problem.Submission, lax bool) string {
	advice, group := "; look for one with:\n", []string(nil)
	if lax {
		advice, group = "; look for one with this, naming a group that allows any input:\n", []string{"--group", "GROUP"}
	}
	words := append([]string{"stress", name, s.Source.Name, "--save"}, group...)
	switch {
	case p.Format != problem.Native:
		words = []string{"stress", name, filepath.Join(name, s.Source.Name)}
	case (s.Want == problem.TLE || s.Want == problem.MLE) && p.CanGenerate() && (p.MaxSize > 0 || p.Generator == nil):
		const further = "\nif that finds none, it takes a generator of your own"
		return advice + f.repeat(append([]string{"harden", name, "--save"}, group...)...) + further
	}
	if !p.CanGenerate() {
		words = append(words, "--generator", "GENERATOR")
	}
	return advice + f.repeat(words...)
}
