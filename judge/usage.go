package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/cpjudge"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// arity checks the number of arguments; most is -1 for no limit.
func arity(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: %s\nsee %s --help for examples", cmd.UseLine(), cmd.CommandPath())
		}
		return nil
	}
}

func flagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if near := problem.Nearest(unknown.GetSpecifiedName(), names); near != "" && len(unknown.GetSpecifiedName()) > 1 {
			return fmt.Errorf("%w; did you mean --%s?", err, near)
		}
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// listFlags take every word up to the next long flag.
var listFlags = []string{"--args", "--generate", "--merge"}

// gatherLists rewrites "--args 1 -2" as "--args=1 --args=-2", which is how pflag takes a list.
func gatherLists(words []string) (gathered []string) {
	list := ""
	for i, word := range words {
		switch {
		case word == "--":
			return append(gathered, words[i:]...)
		case slices.Contains(listFlags, word) && i+1 < len(words) && !strings.HasPrefix(words[i+1], "--"):
			list = word
		case list != "" && !strings.HasPrefix(word, "--"):
			gathered = append(gathered, list+"="+word)
		default:
			list, gathered = "", append(gathered, word)
		}
	}
	return gathered
}

// completeProblem offers problem ids for the first argument, and files otherwise.
func completeProblem(_ *cobra.Command, args []string, prefix string) (ids []string, _ cobra.ShellCompDirective) {
	if set, _, err := runner.FindSet(".", cpjudge.Bundle); err == nil && len(args) == 0 {
		ids = slices.DeleteFunc(slices.Clone(set.IDs()), func(id string) bool { return !strings.HasPrefix(id, prefix) })
	}
	return ids, cobra.ShellCompDirectiveDefault
}
