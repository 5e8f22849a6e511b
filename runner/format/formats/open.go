// Package formats reads problems that other tools wrote: plain folders of pairs, the packages
// of ICPC, Polygon, CMS, TPS, Library Checker, Hydro and DMOJ, and contests of those. A reader turns files into a
// [problem.Problem], which is only data, so the runner knows no format.
package formats

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/config"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

// RunFunc runs a package's program in a sandbox, and returns what it printed.
type RunFunc func(*problem.Source) (problem.Data, error)

// Open reads the problem in a folder or zip. The error wraps [fs.ErrNotExist]
// only when there is no problem there at all.
func Open(name string, run RunFunc) (*problem.Problem, error) {
	reach, err := config.Reach(name)
	if err != nil {
		return nil, err
	}
	return openWithin(reach, name, run)
}

// openWithin is [Open] for a problem that may lie below the folder which the user named.
func openWithin(reach *confine.Reach, name string, run RunFunc) (*problem.Problem, error) {
	t, dir, err := openTree(reach, name)
	if err != nil {
		return nil, err
	}
	t.run = run
	p, err := read(t)
	if err != nil {
		return nil, failure(name, err)
	}
	id := filepath.Base(dir)
	if dir == "" {
		id = filename.Stem(name)
	}
	finish(p, t, id, dir)
	return p, nil
}

// openTree returns the files of a folder with its absolute path, or those of a zip with "".
func openTree(reach *confine.Reach, name string) (t *tree, dir string, err error) {
	if err := reach.Check(name); err != nil {
		return nil, "", err
	}
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		zip, err := confine.Open(name)
		if err != nil {
			return nil, "", err
		}
		if t, err = unwrap(newTree(zip)); err != nil {
			return nil, "", failure(name, err)
		}
		return t, "", nil
	}
	if dir, err = filepath.Abs(name); err != nil {
		return nil, "", failure(name, err)
	}
	outer := func(relative string) fs.FS { return reach.View(filepath.Join(dir, relative)) }
	return &tree{Folder: confine.Folder{FS: &confine.Watch{FS: reach.View(dir)}}, outer: outer}, dir, nil
}

// OpenBeside reads the tests that go with the source file sourceName in dir. Its errors are as for [Open].
func OpenBeside(dir, sourceName string, run RunFunc) (*problem.Problem, error) {
	reach, err := config.Reach(dir, filepath.Join(dir, filepath.Base(sourceName)))
	if err != nil {
		return nil, err
	}
	t, abs, err := openTree(reach, dir)
	if err != nil {
		return nil, err
	}
	t.run = run
	if reader := readerFor(t); reader != nil && reader.ownsPairs {
		return openWithin(reach, dir, run)
	}
	p, err := readBeside(t, filepath.Join(abs, filepath.Base(sourceName)))
	p, err = checkForeign(t, p, err)
	if err = cmp.Or(t.Refused(), err); err != nil {
		return nil, failure(dir, err)
	}
	finish(p, t, filepath.Base(abs), abs)
	return p, nil
}

// read returns the problem at the top of t, with a Dir relative to t.
func read(t *tree) (p *problem.Problem, err error) {
	if reader := readerFor(t); reader != nil {
		p, err = reader.read(t)
	} else {
		p, err = readPlain(t)
		p, err = checkForeign(t, p, err)
	}
	if err = cmp.Or(t.Refused(), err); err != nil {
		return nil, err
	}
	return p, nil
}

// unwrap enters the folder that a zip was made of, if that is all it holds.
func unwrap(t *tree) (*tree, error) {
	top, err := t.List(".")
	if err != nil || len(top) != 1 || !top[0].IsDir || slices.Contains([]string{"data", "input", "in", "testdata"}, top[0].Path) {
		return t, err
	}
	sub, err := fs.Sub(t.FS, top[0].Path)
	return newTree(sub), err
}

// finish fills in what is the same for every reader.
func finish(p *problem.Problem, t *tree, id, dir string) {
	p.Warnings = append(t.warnings, p.Warnings...)
	if p.ID == "" {
		p.ID = id
	}
	if p.Title == "" {
		p.Title = p.ID
	}
	if dir == "" {
		p.Dir = ""
	} else {
		p.Dir = filepath.Join(dir, p.Dir)
	}
}

// noProblem is the one error of the readers that is [fs.ErrNotExist].
type noProblem struct{}

func (noProblem) Unwrap() error { return fs.ErrNotExist }

func (noProblem) Error() string {
	return "no problem.yaml, problem.xml or other package's file, and no pairs such as 1.in and 1.out, there or in test/, tests/, samples/, in/, or folders such as test01/ or subtask1/"
}

// failure cuts the chain of err, so that a file missing from a package is not
// taken for a missing package.
func failure(name string, err error) error {
	if errors.Is(err, noProblem{}) {
		return fmt.Errorf("%s: %w", name, err)
	}
	return fmt.Errorf("%s: %v", name, err)
}

// unsupported is the error for a problem that could only be judged by rules
// other than its own.
func unsupported(file, feature string) error {
	return fmt.Errorf("%s: %w: %s; judge this problem with its own tools", file, errUnsupported, feature)
}

var errUnsupported = errors.New("not supported")

// baseOf returns the whole of name without its extension.
func baseOf(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
