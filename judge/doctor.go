package main

import (
	"errors"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

func doctorCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "doctor",
		Short:   "Report the sandbox level, and test each language",
		Example: "  judge doctor\n  judge doctor --sandbox landlock",
		Args:    arity(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withRunner(func(r *runner.Runner) error {
				a.out.Progressf("building and running a self-test in each language…")
				d, err := r.Diagnose(cmd.Context(), runner.InNearestSet(problem.Problem{}))
				if err != nil {
					return err
				}
				a.out.Diagnosis(r.Sandbox(), d)
				if err := a.printJSON(report.DiagnosisOf(r, d)); err != nil {
					return err
				}
				for _, language := range d.Languages {
					if language.Err != nil && !errors.Is(language.Err, runner.ErrNotInstalled) {
						return failed
					}
				}
				return nil
			})
		},
	}
	a.jsonFlag(cmd)
	a.runnerFlags(cmd)
	return cmd
}
