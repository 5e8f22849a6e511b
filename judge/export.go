package main

import (
	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/convert"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

func exportCommand(a *app) *cobra.Command {
	var options convert.ExportOptions
	cmd := &cobra.Command{
		Use:   "export PROBLEM PATH",
		Short: "Write an ICPC package for DOMjudge or Kattis",
		Long: `Write the problem as an ICPC package, with every input and answer, in a new
folder or, if PATH ends in .zip, a zip. The package gives the same verdicts;
whatever it cannot express is named.`,
		Example: `  judge export cat-and-mouse catandmouse.zip
  judge export pairs contest/pairs --accept-partial`,
		Args:              arity(2, 2),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.convert(args[0], "exported", func(r *runner.Runner, p *problem.Problem) (*convert.Result, error) {
				return convert.Export(cmd.Context(), r, p, args[1], options)
			})
		},
	}
	cmd.Flags().BoolVar(&options.AcceptPartial, "accept-partial", false, "accept partly right solutions, as Kattis needs")
	a.jsonFlag(cmd)
	a.runnerFlags(cmd)
	a.problemFlags(cmd)
	return cmd
}
