package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"example.com/cpjudge"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/report"
)

const emptySet = `format = 1

[defaults]
time_limit = "1s"
memory_limit = "256MiB"
`

func initCommand(a *app) *cobra.Command {
	var examples bool
	cmd := &cobra.Command{
		Use:     "init [DIR]",
		Short:   "Start a problem set",
		Example: "  judge init\n  judge init practice --examples",
		Args:    arity(0, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			dir, next := append(args, ".")[0], "judge new ID"
			files := map[string][]byte{"problems.toml": []byte(emptySet)}
			if examples {
				files, next = filesOf(cpjudge.Bundle, "."), "judge list"
			}
			if err := create(dir, files); err != nil {
				return err
			}
			if dir != "." {
				next = report.Command("cd", asArgument(dir)) + " && " + next
			}
			a.out.Linef("made %s; next: %s", filepath.Join(dir, "problems.toml"), next)
			return a.printJSON(madeIn(dir, "", files))
		},
	}
	cmd.Flags().BoolVar(&examples, "examples", false, "copy the bundled problems into it")
	a.jsonFlag(cmd)
	return cmd
}

// made is the JSON document of init and new.
type made struct {
	record.Header
	Problem string   `json:"problem,omitempty"`
	Files   []string `json:"files"`
}

func madeIn(dir, id string, files map[string][]byte) made {
	paths := lists.Map(slices.Sorted(maps.Keys(files)), func(name string) string { return filepath.Join(dir, name) })
	return made{record.Header{Schema: record.Schema}, id, paths}
}

// filesOf reads an embedded folder, which cannot fail.
func filesOf(fsys fs.FS, dir string) map[string][]byte {
	files := map[string][]byte{}
	_ = fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(fsys, name)
		}
		return err
	})
	return files
}

// create writes new files below dir, or none if any is there already.
func create(dir string, files map[string][]byte) error {
	for name := range files {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("%s exists already, so nothing was written; choose another name or folder", filepath.Join(dir, name))
		}
	}
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, content, 0o666)); err != nil {
			return err
		}
	}
	return nil
}
