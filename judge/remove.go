package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner/problem"
)

func removeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "remove PROBLEM CASE...",
		Short: "Remove test cases",
		Long: `Take cases out of cases.toml, and delete those of their files in data/ that no
other case uses. CASE is a name, a glob, or the name of a table with a count.
If any names no case, nothing is removed.`,
		Example: `  judge remove pairs case-3 random-7
  judge remove pairs 'old-*'`,
		Args:              arity(2, -1),
		ValidArgsFunction: completeProblem,
		RunE:              func(_ *cobra.Command, args []string) error { return a.remove(args[0], args[1:]) },
	}
	a.jsonFlag(cmd)
	return cmd
}

func (a *app) remove(name string, words []string) error {
	return a.editCases(name, func(p *problem.Problem, file *casefile.File) error {
		var names []string
		for _, word := range words {
			found, err := casesToRemove(p, file, word)
			if err != nil {
				return fmt.Errorf("%w\nnothing was removed", err)
			}
			names = append(names, found...)
		}
		names, err := file.Remove(names...)
		if err != nil {
			return err
		}
		a.out.Removed(p, names)
		return a.printJSON(report.RemovedDocument(p, names))
	})
}

func casesToRemove(p *problem.Problem, file *casefile.File, word string) ([]string, error) {
	if names := file.CasesOf(word); names != nil {
		return names, nil
	}
	cases, _, err := selectCases(p, []string{word})
	if err != nil {
		return nil, err
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s is the judge's own test of a function, and is not in cases.toml", word)
	}
	// Numbers move up as cases go, so the same command again would take another one.
	if _, err := strconv.Atoi(word); err == nil {
		return nil, fmt.Errorf("%s has no case named %s; to remove the one at that place in the list, name it: %s",
			p.ID, word, cases[0].Name)
	}
	return namesOf(cases), nil
}
