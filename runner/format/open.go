package format

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/cpjudge/runner/build/config"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/format/plain"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// Open reads the problem in a folder or zip. The error wraps [fs.ErrNotExist]
// only when there is no problem there at all.
func Open(name string, run read.RunFunc) (*problem.Problem, error) {
	reach, err := config.Reach(name)
	if err != nil {
		return nil, err
	}
	return openWithin(reach, name, run)
}

// openWithin is [Open] for a problem that may lie below the folder which the user named.
func openWithin(reach *confine.Reach, name string, run read.RunFunc) (*problem.Problem, error) {
	t, dir, err := openTree(reach, name, run)
	if err != nil {
		return nil, err
	}
	id := filepath.Base(dir)
	if dir == "" {
		id = filename.Stem(name)
	}
	p, err := Read(t)
	return finish(p, err, name, id, dir)
}

// openTree returns the files of a folder with its absolute path, or those of a zip with "".
func openTree(reach *confine.Reach, name string, run read.RunFunc) (t *read.Tree, dir string, err error) {
	if err := reach.Check(name); err != nil {
		return nil, "", err
	}
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		zip, err := confine.Open(name)
		if err != nil {
			return nil, "", err
		}
		if t, err = unwrap(read.NewTree(zip)); err != nil {
			return nil, "", failure(name, err)
		}
		t.Run = run
		return t, "", nil
	}
	if dir, err = filepath.Abs(name); err != nil {
		return nil, "", failure(name, err)
	}
	t = read.NewTree(&confine.Watch{FS: reach.View(dir)})
	t.Run, t.Outer = run, func(relative string) fs.FS { return reach.View(filepath.Join(dir, relative)) }
	return t, dir, nil
}

// OpenBeside reads the tests that go with the source file sourceName in dir. Its errors are as for [Open].
func OpenBeside(dir, sourceName string, run read.RunFunc) (*problem.Problem, error) {
	reach, err := config.Reach(dir, filepath.Join(dir, filepath.Base(sourceName)))
	if err != nil {
		return nil, err
	}
	t, abs, err := openTree(reach, dir, run)
	if err != nil {
		return nil, err
	}
	if formatOf(t).OwnsPairs {
		return openWithin(reach, dir, run)
	}
	pairs, err := plain.ReadBeside(t, filepath.Join(abs, filepath.Base(sourceName)))
	p, err := checkForeign(t, pairs, err)
	p, err = withNotices(t, p, err)
	return finish(p, err, dir, filepath.Base(abs), abs)
}

// Read returns the problem at the top of t, with a Dir relative to t.
func Read(t *read.Tree) (*problem.Problem, error) {
	if format := formatOf(t); format.Read != nil {
		p, err := format.Read(t)
		return withNotices(t, p, err)
	}
	pairs, err := plain.Read(t)
	p, err := checkForeign(t, pairs, err)
	return withNotices(t, p, err)
}

// withNotices adds to a reader's result what the tree has noticed meanwhile.
func withNotices(t *read.Tree, p *problem.Problem, err error) (*problem.Problem, error) {
	if err := cmp.Or(t.Err(), err); err != nil {
		return nil, err
	}
	p.Warnings = append(t.Warnings, p.Warnings...)
	return p, nil
}

// unwrap enters the folder that a zip was made of, if that is all it holds.
func unwrap(t *read.Tree) (*read.Tree, error) {
	top, err := t.List(".")
	ownFolders := []string{"data", "input", "in", "testdata"}
	if err != nil || len(top) != 1 || !top[0].IsDir || slices.Contains(ownFolders, top[0].Path) {
		return t, err
	}
	sub, err := fs.Sub(t.FS, top[0].Path)
	return read.NewTree(sub), err
}

// finish takes the result of reading what the user calls name, and fills in what is the same for every format.
func finish(p *problem.Problem, err error, name, id, dir string) (*problem.Problem, error) {
	if err != nil {
		return nil, failure(name, err)
	}
	p.ID = cmp.Or(p.ID, id)
	p.Title = cmp.Or(p.Title, p.ID)
	if dir != "" {
		dir = filepath.Join(dir, p.Dir)
	}
	p.Dir = dir
	return p, nil
}

// failure cuts the chain of err, so that a file missing from a package is not
// taken for a missing package.
func failure(name string, err error) error {
	if errors.Is(err, plain.ErrNoProblem) {
		return fmt.Errorf("%s: %w", name, err)
	}
	return fmt.Errorf("%s: %v", name, err)
}

// enter returns the tree of a folder or zip that is inside t.
func enter(t *read.Tree, name string) (*read.Tree, error) {
	if _, err := fs.Stat(t.FS, name); err != nil {
		return nil, err
	} else if t.IsDir(name) {
		sub, err := fs.Sub(t.FS, name)
		return read.NewTree(sub), err
	}
	zip, err := confine.OpenZip(t.FS, name, nil)
	if err != nil {
		return nil, err
	}
	return unwrap(read.NewTree(zip))
}
