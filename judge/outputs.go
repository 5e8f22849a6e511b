package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner/format/plain"
	"example.com/cpjudge/runner/problem"
)

// claimOutputs makes the folder that --output names, if it does, and marks it. One with other files is refused, as they may be answers.
func claimOutputs(dir string) error {
	marker := filepath.Join(dir, plain.OutputMarker)
	if dir == "" || exists(marker) {
		return nil
	}
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 {
		return fmt.Errorf("--output: %s holds files that --output did not write, which may be answers; name a new or an empty folder", dir)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(dir, 0o777)
	}
	if err == nil {
		err = os.WriteFile(marker, []byte("judge run --output wrote this folder. While this file is here, nothing in it is taken for an answer.\n"), 0o666)
	}
	if err != nil {
		return fmt.Errorf("--output: %w", err)
	}
	return nil
}

// outputName makes a source's path, or a case's name that would leave the folder, one name.
func outputName(path string) string {
	return strings.ReplaceAll(strings.ReplaceAll(filepath.Clean(path), "../", "up/"), "/", "_")
}

// keepOutput writes CASE.out, which is how an output-only problem takes it.
func keepOutput(dir, name string, output problem.Data) error {
	if name += ".out"; !filepath.IsLocal(name) {
		name = outputName(name)
	}
	path := filepath.Join(dir, name)
	return cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), target{"--output", path, report.Output}.write(output.CopyTo))
}
