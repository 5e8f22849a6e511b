package main

import (
	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner"
)

func cleanCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "clean",
		Short:   "Empty the cache",
		Long:    "Remove built programs, generated cases and kept results, except those that a\nrunning judge is using.",
		Example: "  judge clean",
		Args:    arity(0, 0),
		RunE: func(*cobra.Command, []string) error {
			a.options.Sandbox = "off" // nothing runs
			return a.withRunner(func(r *runner.Runner) error {
				dir, freed, err := r.Clean()
				if err == nil {
					a.out.Linef("removed %s from %s", report.Size(freed), dir)
				}
				return err
			})
		},
	}
}
