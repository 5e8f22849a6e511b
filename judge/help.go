package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/cpjudge/judge/internal/report"
)

// A page of help fits two screens of a classic terminal.
const (
	helpColumns = 80
	helpLines   = 48
)

// flagGroups sorts the flags that mean the same in every command that has them.
var flagGroups = []struct{ title, names string }{
	{"Limits", "time-limit memory-limit"},
	{"Checking", "checker tolerance ignore-case order answers scoring checker-points protocol"},
	{"Problem", "examples function interactor tool input-file output-file require-files"},
	{"Building", "debug lang include build-flags python as encoding"},
	{"Running", "jobs sandbox json color"},
}

// flagsTopic is "judge help flags". It gets its flags only when it is shown, as every run builds the commands.
func flagsTopic() *cobra.Command {
	return &cobra.Command{
		Use:   "flags",
		Short: "Explain the flags that commands share",
		Long:  "Each command's help says which of these it takes. Those that are named like a\nkey of problems.toml replace that key.",
	}
}

// sharedFlags returns a flag for each name in flagGroups.
func sharedFlags() *pflag.FlagSet {
	a, cmd := &app{}, &cobra.Command{}
	a.judgingFlags(cmd)
	a.colourFlag(cmd)
	cmd.Flags().AddFlagSet(cmd.PersistentFlags())
	return cmd.Flags()
}

// helpOf returns a command's help. The shared flags are explained where there is room, and otherwise named.
func helpOf(cmd *cobra.Command) string {
	if cmd.IsAdditionalHelpTopicCommand() {
		return joinSections(cmd.Long, explainGroups(sharedFlags()))
	}
	own, shared := ownHelp(cmd)
	if whole := joinSections(own, explainGroups(shared)); strings.Count(whole, "\n") <= helpLines {
		return whole
	}
	return joinSections(own, nameGroups(shared))
}

// ownHelp returns the part of the help that no other command has, and the flags that it leaves out.
func ownHelp(cmd *cobra.Command) (help string, shared *pflag.FlagSet) {
	about := cmp.Or(cmd.Long, cmd.Short+".")
	usage := strings.TrimSuffix(cmd.UseLine(), " [flags]")
	if cmd.HasAvailableSubCommands() {
		usage += " COMMAND"
	}
	own, shared := splitFlags(cmd)
	examples, flags := section("Examples:", cmd.Example), section("Flags:", explain(own))
	return joinSections("Usage: "+usage, about, examples, listCommands(cmd), flags), shared
}

// splitFlags tells a command's own flags from the shared ones. A name alone does not, as new has a --lang of its own.
func splitFlags(cmd *cobra.Command) (own []*pflag.Flag, shared *pflag.FlagSet) {
	all, shared := sharedFlags(), pflag.NewFlagSet("shared", pflag.ContinueOnError)
	flags := cmd.Flags()
	flags.AddFlagSet(cmd.InheritedFlags())
	flags.SortFlags = false // they are declared in the order of use
	flags.VisitAll(func(f *pflag.Flag) {
		switch same := all.Lookup(f.Name); {
		case f.Hidden || f.Name == "help":
		case same != nil && same.Usage == f.Usage:
			shared.AddFlag(f)
		default:
			own = append(own, f)
		}
	})
	return own, shared
}

func listCommands(parent *cobra.Command) string {
	var sections []string
	for _, group := range slices.Concat(parent.Groups(), []*cobra.Group{{Title: "Commands:"}}) {
		var rows []string
		for _, cmd := range parent.Commands() {
			if cmd.GroupID == group.ID && cmd.IsAvailableCommand() {
				rows = append(rows, row(cmd.Name(), 12, cmd.Short))
			}
		}
		sections = append(sections, section(group.Title, strings.Join(rows, "\n")))
	}
	return joinSections(sections...)
}

func explainGroups(flags *pflag.FlagSet) string {
	var sections []string
	for _, group := range flagGroups {
		sections = append(sections, section(group.title+":", explain(lookUp(flags, group.names))))
	}
	return joinSections(sections...)
}

func nameGroups(flags *pflag.FlagSet) string {
	var rows []string
	for _, group := range flagGroups {
		var names []string
		for _, f := range lookUp(flags, group.names) {
			names = append(names, "--"+f.Name)
		}
		if names != nil {
			rows = append(rows, row(group.title, 10, strings.Join(names, " ")))
		}
	}
	return section(`Shared flags, which "judge help flags" explains:`, strings.Join(rows, "\n"))
}

func lookUp(flags *pflag.FlagSet, names string) (found []*pflag.Flag) {
	for name := range strings.FieldsSeq(names) {
		if f := flags.Lookup(name); f != nil {
			found = append(found, f)
		}
	}
	return found
}

func explain(flags []*pflag.Flag) string {
	var rows []string
	for _, f := range flags {
		value, usage := pflag.UnquoteUsage(f)
		name := strings.TrimSpace("--" + f.Name + " " + strings.ToUpper(value))
		if f.Shorthand != "" {
			name = "-" + f.Shorthand + ", " + name
		}
		if !slices.Contains([]string{"", "0", "false", "[]"}, f.DefValue) {
			usage += " (default: " + f.DefValue + ")"
		}
		rows = append(rows, row(name, 25, usage))
	}
	return strings.Join(rows, "\n")
}

// row puts a name in a column of that width, and wraps the text beside it.
func row(name string, width int, text string) string {
	margin := strings.Repeat(" ", 2+width)
	return fmt.Sprintf("  %-*s", width, name+"  ") + strings.Join(report.Wrap(text, helpColumns-len(margin)), "\n"+margin)
}

func section(title, body string) string {
	if body == "" {
		return ""
	}
	return title + "\n" + body
}

// joinSections puts a blank line between those that are not empty, and ends the last line.
func joinSections(sections ...string) string {
	var kept []string
	for _, s := range sections {
		if s != "" {
			kept = append(kept, strings.TrimRight(s, "\n")+"\n")
		}
	}
	return strings.Join(kept, "\n")
}
