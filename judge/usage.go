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
	"example.com/cpjudge/runner/files/text"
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
		if near := nearestFlag(cmd, unknown.GetSpecifiedName()); near != "" {
			return fmt.Errorf("%w; did you mean --%s?", err, near)
		}
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		err = fmt.Errorf("--%s cannot be %.40q", invalid.GetFlag().Name, invalid.GetValue()) // pflag would quote strconv
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// listFlags take every word up to the next flag.
var listFlags = []string{"--args", "--generate", "--merge"}

// gatherLists rewrites "--args 1 -2" as "--args=1 --args=-2", which is how pflag takes a list.
func gatherLists(words []string) (gathered []string) {
	if !slices.ContainsFunc(words, func(word string) bool { return slices.Contains(listFlags, word) }) {
		return words
	}
	cmd, _, _ := rootCommand(&app{}).Find(words) // an unknown command is reported when it is run
	cmd.InitDefaultHelpFlag()
	// A generator may have long flags of its own.
	endsList := func(list, word string) bool {
		return word == "--" || isFlagOf(cmd, word) || list != "--generate" && strings.HasPrefix(word, "--")
	}
	list := ""
	for i, word := range words {
		switch {
		case word == "--":
			return append(gathered, words[i:]...)
		case list != "" && strings.HasPrefix(word, list+"="):
			gathered = append(gathered, word)
		case list != "" && !endsList(list, word):
			gathered = append(gathered, list+"="+word)
		case !slices.Contains(listFlags, word):
			list, gathered = "", append(gathered, word)
		case i+1 < len(words) && (!endsList(word, words[i+1]) || strings.HasPrefix(words[i+1], word+"=")):
			list = word
		default: // left last, it is reported as lacking a value; here it would take the next flag for one
			return append(gathered, word)
		}
	}
	return gathered
}

// isFlagOf reports whether a word is one of the command's flags: --name, --name=x, -j, -j=4 or -j4.
func isFlagOf(cmd *cobra.Command, word string) bool {
	name, _, _ := strings.Cut(word, "=")
	if long, ok := strings.CutPrefix(name, "--"); ok {
		return cmd.Flag(long) != nil
	}
	name = strings.TrimRight(name, "0123456789")
	return len(name) == 2 && name[0] == '-' && cmd.Flags().ShorthandLookup(name[1:]) != nil
}

// nearestFlag returns the command's flag that a name may be a slip for, or "".
func nearestFlag(cmd *cobra.Command, name string) string {
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	if len(name) <= 1 {
		return ""
	}
	return text.Nearest(name, names)
}

// completeProblem offers problem ids for the first argument, and files otherwise.
func completeProblem(_ *cobra.Command, args []string, prefix string) (ids []string, _ cobra.ShellCompDirective) {
	if set, _, err := runner.FindSet(".", cpjudge.Bundle); err == nil && len(args) == 0 {
		ids = slices.DeleteFunc(slices.Clone(set.IDs()), func(id string) bool { return !strings.HasPrefix(id, prefix) })
	}
	return ids, cobra.ShellCompDirectiveDefault
}
