package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/cpjudge"
	"example.com/cpjudge/judge/internal/convert"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

func importCommand(a *app) *cobra.Command {
	var id string
	var lossy bool
	cmd := &cobra.Command{
		Use:   "import PATH",
		Short: "Make a native problem of a package, a folder of tests or a page",
		Long: `Copy a package, a contest of packages, a folder of tests or a saved statement
into the nearest problems.toml, or into a new one here. Nothing is overwritten.
An import that could change a verdict or a score is refused, unless --lossy.`,
		Example: `  judge import contest/hello.zip
  judge import contest/
  judge import page.html
  judge import test --id abc100-a --time-limit 2s --tolerance 1e-6`,
		Args: arity(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := args[0]
			if _, err := os.Stat(path); err != nil {
				return fmt.Errorf("there is no folder, zip or page %s", path)
			} else if filepath.Base(path) == path {
				path = "./" + path // or it would be taken for an id
			}
			root, err := nearestSet()
			if err != nil {
				return err
			}
			contest, err := contestNamed(path)
			if err != nil {
				return err
			} else if contest != nil && id != "" {
				return fmt.Errorf("--id names one problem, but %s holds %d", args[0], len(contest.Problems))
			}
			set := convert.OpenSet(root)
			write := func(task *runner.Task, _ int) (*convert.Result, error) {
				if task.Problem.Format == problem.Examples && a.function == "" {
					return nil, fmt.Errorf("%s does not name its function; name it with --function", args[0])
				}
				name := cmp.Or(id, convert.Slug(task.Problem.ID))
				result, err := set.Add(cmd.Context(), task, name, lossy)
				if err == nil && contest == nil {
					err = set.Save()
				}
				if errors.Is(err, convert.ErrTaken) {
					err = fmt.Errorf("%w; choose another id with --id", err)
				}
				return result, err
			}
			if contest != nil {
				check := func(task *runner.Task) error { return set.Check(task, lossy) }
				err := a.convertAll(contest, "imported", check, write)
				return cmp.Or(set.Save(), err)
			}
			return a.convert(path, "imported", write)
		},
	}
	cmd.Flags().StringVar(&id, "id", "", "the new problem's `id` (default: after the package)")
	a.functionFlag(cmd)
	a.convertFlags(cmd, &lossy)
	return cmd
}

// nearestSet returns the folder of the nearest problems.toml, or else this one.
func nearestSet() (string, error) {
	_, root, err := runner.FindSet(".", cpjudge.Bundle)
	if err != nil || root == "" {
		return ".", err
	}
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	return filepath.Rel(here, root)
}
