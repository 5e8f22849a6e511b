package main

import (
	"github.com/spf13/cobra"

	"example.com/cpjudge"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner"
)

func listCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:               "list [PROBLEM]",
		Short:             "List the problems, or one problem's cases",
		Example:           "  judge list\n  judge list cat-and-mouse",
		Args:              arity(0, 1),
		ValidArgsFunction: completeProblem,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.listProblems()
			}
			p, err := a.open(args[0])
			if err != nil {
				return err
			}
			a.warn(p)
			a.out.Cases(p)
			return a.printJSON(report.CatalogueOf(report.SummaryOf(p, true)))
		},
	}
	a.jsonFlag(cmd)
	return cmd
}

func (a *app) listProblems() error {
	set, _, err := runner.FindSet(".", cpjudge.Bundle)
	if err != nil {
		return err
	}
	var exit status
	var summaries []report.Summary
	for _, id := range set.IDs() {
		if p, err := set.Load(id); err != nil {
			a.out.Error(err)
			exit = broken
		} else {
			summaries = append(summaries, report.SummaryOf(p, false))
		}
	}
	if len(set.IDs()) == 0 {
		a.out.Notef("this set has no problems yet; start one with judge new ID")
	}
	a.out.Problems(summaries)
	if err := a.printJSON(report.CatalogueOf(summaries...)); err != nil {
		return err
	}
	return exit.orNil()
}
