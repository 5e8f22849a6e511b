package main

import (
	"github.com/spf13/cobra"

	"example.com/cpjudge"
	"example.com/cpjudge/judge/internal/history"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner"
)

func listCommand(a *app) *cobra.Command {
	var showsHistory bool
	cmd := &cobra.Command{
		Use:               "list [PROBLEM|CONTEST]",
		Short:             "List the problems, or one problem's cases",
		Long:              "List the problems of the set or contest, or one problem's cases with their\nnumbers. A source may stand for its problem.",
		Example:           "  judge list\n  judge list cat-and-mouse\n  judge list a.cpp\n  judge list ioi-2022/\n  judge list tools --history",
		Args:              arity(0, 1),
		ValidArgsFunction: completeProblem,
		RunE: func(_ *cobra.Command, args []string) error {
			if showsHistory {
				return a.listHistory(args)
			} else if len(args) == 0 {
				return a.listHere()
			}
			if contest, err := contestNamed(args[0]); err != nil {
				return err
			} else if contest != nil {
				return a.listProblems(a.problemsOf(contest))
			}
			p, err := a.openOrFor(args[0])
			if err != nil {
				return err
			}
			a.warn(p)
			a.warnOfGaps(p)
			a.out.Cases(p)
			return a.printJSON(report.CatalogueOf(report.SummaryOf(p, true)))
		},
	}
	cmd.Flags().BoolVar(&showsHistory, "history", false, "list the scores of runs on an optimisation problem")
	a.jsonFlag(cmd)
	return cmd
}

func (a *app) listHistory(args []string) error {
	p, err := a.openOrFor(a.meant(append(args, ".")[0]))
	if err != nil {
		return err
	}
	h, err := history.Open(p)
	if err != nil {
		return err
	} else if h.Damaged > 0 {
		a.out.Warnf("%s: some runs in its history cannot be read, and are left out", p.ID)
	}
	runs := h.Summaries()
	a.out.History(p.ID, runs)
	return a.printJSON(struct {
		record.Header
		Problem string           `json:"problem"`
		Runs    []record.PastRun `json:"runs"`
	}{record.Header{Schema: record.Schema}, p.ID, runs})
}

func (a *app) listHere() error {
	if contest, err := runner.ContestHere(); err != nil {
		return err
	} else if contest != nil {
		return a.listProblems(a.problemsOf(contest))
	}
	set, _, err := runner.FindSet(".", cpjudge.Bundle)
	if err != nil {
		return err
	}
	problems := runner.ProblemsOf(set, ".")
	if len(problems) == 0 {
		a.out.Notef("this set has no problems yet; start one with judge new ID")
	}
	return a.listProblems(problems)
}

func (a *app) listProblems(problems []runner.ContestProblem) error {
	var exit status
	var summaries []report.Summary
	for _, one := range problems {
		switch p, err := untilInterrupted(a.cmd.Context(), one.Open); {
		case a.cmd.Context().Err() != nil:
			return a.cmd.Context().Err()
		case err != nil:
			a.out.Error(err)
			exit = broken
		default:
			a.warnOfGaps(p)
			summaries = append(summaries, report.SummaryOf(p, false))
		}
	}
	a.out.Problems(summaries)
	if err := a.printJSON(report.CatalogueOf(summaries...)); err != nil {
		return err
	}
	return exit.orNil()
}
