package main

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/judge/internal/starter"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

func newCommand(a *app) *cobra.Command {
	var language, kind string
	cmd := &cobra.Command{
		Use:   "new ID",
		Short: "Start a problem",
		Long: `Add a small working problem to the nearest set, or to a new set here. It has a
statement, four cases, a reference and a description of the input for you to
edit, and whatever else its kind needs. The kinds are batch, checker,
interactive, grader, multi-pass, communication, output-only and optimisation.`,
		Example: "  judge new pairs\n  judge new pairs --lang cpp\n  judge new guess --kind interactive",
		Args:    arity(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			a.options.Sandbox = "off" // nothing runs
			// Without a cache there is no runner, and a language's own id must still work.
			_ = a.withRunner(func(r *runner.Runner) error {
				language = cmp.Or(r.Traits(&problem.Problem{}, language).ID, language)
				return nil
			})
			return a.newProblem(args[0], language, kind)
		},
	}
	cmd.Flags().StringVar(&language, "lang", "go", "`language` of its programs: go, cpp or python")
	cmd.Flags().StringVar(&kind, "kind", "batch", "its `kind`, such as interactive")
	a.jsonFlag(cmd)
	return cmd
}

func (a *app) newProblem(id, language, kind string) error {
	if !regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`).MatchString(id) {
		return fmt.Errorf("%q cannot be an id; use up to 64 letters, digits, - and _", id)
	}
	files, keys, err := starter.Problem(id, language, kind)
	if err != nil {
		return err
	}
	set, root, err := runner.FindSet(".", nil)
	if root != "" && err != nil {
		return err
	} else if root != "" && slices.ContainsFunc(set.IDs(), func(taken string) bool { return strings.EqualFold(taken, id) }) {
		return fmt.Errorf("this set has a problem %s already; choose another id", id)
	}
	here, _ := os.Getwd()
	root, _ = filepath.Rel(here, cmp.Or(root, here)) // both are absolute
	solution := solutionOf(root, id)
	if solution != "" {
		maps.DeleteFunc(files, func(name string, _ []byte) bool { return strings.HasPrefix(name, "solutions/") })
	}
	if err := create(root, files); err != nil {
		return err
	}
	if err := casefile.AppendProblem(filepath.Join(root, "problems.toml"), id, keys); err != nil {
		return err
	}
	a.out.Linef("added %s to %s, and made:", id, filepath.Join(root, "problems.toml"))
	made := madeIn(root, id, files)
	for _, path := range made.Files {
		a.out.Linef("  %s", path)
	}
	if solution != "" {
		a.out.Linef("its reference is %s, which was there already", solution)
	}
	a.out.Linef("edit them, then: judge verify %s", id)
	return a.printJSON(made)
}

// solutionOf returns the source, or the folder with files, that a new problem will take for its reference; "" if there is none.
func solutionOf(root, id string) string {
	entries, _ := os.ReadDir(filepath.Join(root, "solutions")) // most new sets have none
	for _, entry := range entries {
		path := filepath.Join(root, "solutions", entry.Name())
		inner, _ := os.ReadDir(path) // a file has none
		isSource := strings.TrimSuffix(entry.Name(), filepath.Ext(path)) == id && runner.IsSource(path)
		if entry.Name() == id && len(inner) > 0 || isSource {
			return path
		}
	}
	return ""
}
