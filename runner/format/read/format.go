// Package read holds what the readers of all formats share: a package's files, its configuration and its programs,
// and the ways to add subtasks, submissions and notes to a problem.
package read

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"example.com/cpjudge/runner/problem"
)

// Format says how the packages of one format are recognised, and how they are read.
type Format struct {
	Recognises func(*Tree) bool
	Read       func(*Tree) (*problem.Problem, error)
	// OwnsPairs means that its tests could pass for a plain folder's, which they must not.
	OwnsPairs bool
}

// Unsupported is the error for a problem that could only be judged by rules other than its own.
func Unsupported(file, feature string, args ...any) error {
	feature = fmt.Sprintf(feature, args...)
	return fmt.Errorf("%s: %w: %s; judge this problem with its own tools", file, ErrUnsupported, feature)
}

// ErrUnsupported is wrapped by the errors of [Unsupported].
var ErrUnsupported = errors.New("not supported")

// foreignMarkers are the files by which some formats that are not read are known.
// Where the name is a common one, the file must hold one of the words too.
var foreignMarkers = []struct {
	format, glob string
	words        []string
}{
	{AnotherTool, "config.yaml", []string{"time:", "memory:"}},
	{AnotherTool, "problem.json", nil},
	{AnotherTool, "info.toml", nil},
	{"task-maker's TOML", "task.toml", nil},
	{"Terry", "managers/generator.*", nil},
	{"UOJ", "problem.conf", nil},
	{"rbx", "problem.rbx.yml", nil},
	{"sinol", "config.yml", []string{"sinol_", "time_limit", "memory_limit", "scores:"}},
	{"sinol", "prog/*ingen.*", nil},
	{"sinol", "makefile.in", []string{"ID"}},
	{"tcframe", "spec.cpp", []string{"tcframe", "BaseProblemSpec"}},
	{"LemonLime", "*.cdf", nil},
}

// AnotherTool stands for a format that has no known name.
const AnotherTool = "another tool"

// Sign is a file that shows a format which is not read. The zero one shows nothing.
type Sign struct{ Format, File string }

// KnownSign returns the sign, in dir, of one of the formats that are known by name and not read.
func KnownSign(t *Tree, dir string) Sign {
	inDir, err := fs.Sub(t.FS, dir)
	if err != nil {
		return Sign{}
	}
	for _, m := range foreignMarkers {
		found, _ := fs.Glob(inDir, m.glob) // the patterns are well formed
		for _, name := range found {
			name = path.Join(dir, name)
			content, _ := t.Text(name) // a marker that cannot be read has no words
			isThere := func(word string) bool { return bytes.Contains(content, []byte(word)) }
			if m.words == nil || slices.ContainsFunc(m.words, isThere) {
				return Sign{m.format, name}
			}
		}
	}
	return Sign{}
}
