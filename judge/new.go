package main

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/runner"
)

// starter is a small whole problem to edit, with its programs in three languages.
//
//go:embed starter
var starter embed.FS

func newCommand(a *app) *cobra.Command {
	var language string
	cmd := &cobra.Command{
		Use:   "new ID",
		Short: "Start a problem",
		Long: `Add a small working problem to the nearest set, or to a new set here. It has a
statement, two cases, a reference, a generator and a validator for you to edit.`,
		Example: "  judge new pairs\n  judge new pairs --lang cpp",
		Args:    arity(1, 1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.newProblem(args[0], language) },
	}
	cmd.Flags().StringVar(&language, "lang", "go", "`language` of its programs: go, cpp or python")
	return cmd
}

func (a *app) newProblem(id, language string) error {
	if !regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`).MatchString(id) {
		return fmt.Errorf("%q cannot be an id; use up to 64 letters, digits, - and _", id)
	}
	file, ok := map[string]string{"go": "main.go", "cpp": "main.cpp", "python": "main.py"}[language]
	if !ok {
		return fmt.Errorf("--lang cannot be %q here; use go, cpp or python, and replace the programs with any language later", language)
	}
	set, root, err := runner.FindSet(".", nil)
	if root != "" && err != nil {
		return err
	} else if root != "" && slices.ContainsFunc(set.IDs(), func(taken string) bool { return strings.EqualFold(taken, id) }) {
		return fmt.Errorf("this set has a problem %s already; choose another id", id)
	}
	home := path.Join("problems", id)
	files := map[string][]byte{}
	for from, to := range map[string]string{
		"statement.md":          path.Join(home, "statement.md"),
		"cases.toml":            path.Join(home, "cases.toml"),
		"reference." + language: path.Join("solutions", id, file),
		"generator." + language: path.Join(home, "generator", file),
		"validator." + language: path.Join(home, "validator", file),
	} {
		content, err := starter.ReadFile("starter/" + from + ".txt")
		if err != nil {
			return err
		}
		files[to] = bytes.ReplaceAll(content, []byte("{id}"), []byte(id))
	}
	here, _ := os.Getwd()
	root, _ = filepath.Rel(here, cmp.Or(root, here)) // both are absolute
	if err := create(root, files); err != nil {
		return err
	}
	keys := []casefile.Key{{Name: "title", Value: id}, {Name: "max_size", Value: int64(200000)}}
	if err := casefile.AppendProblem(filepath.Join(root, "problems.toml"), id, keys); err != nil {
		return err
	}
	a.out.Linef("added %s to %s, and made:", id, filepath.Join(root, "problems.toml"))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		a.out.Linef("  %s", filepath.Join(root, name))
	}
	a.out.Linef("edit them, then: judge verify %s", id)
	return nil
}
