package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"example.com/cpjudge/runner/build/config"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format"
	"example.com/cpjudge/runner/format/native"
	"example.com/cpjudge/runner/format/plain"
	"example.com/cpjudge/runner/problem"
)

// Open opens a problem in any format. name is an id in the nearest problems.toml
// upward, else an id in bundle, which may be nil, else the path of a folder or
// zip, else a contest's path followed by a slash and a letter or id.
// If it is none of these, the error wraps [fs.ErrNotExist].
func Open(name string, bundle fs.FS) (*problem.Problem, error) {
	if exists(name) && (strings.Contains(name, "/") || strings.HasPrefix(name, ".")) {
		return openPath(name)
	}
	set, root, err := FindSet(".", bundle)
	var p *problem.Problem
	if err == nil {
		p, err = set.Load(name)
	}
	if errors.Is(err, fs.ErrNotExist) && root != "" {
		if set, bundleErr := bundled(bundle); bundleErr == nil {
			if p, bundleErr := set.Load(name); bundleErr == nil {
				return p, nil
			}
		}
	}
	if (set == nil || errors.Is(err, fs.ErrNotExist)) && exists(name) {
		return openPath(name)
	}
	if entry := inContest(name, err); entry != nil {
		return entry.Open()
	}
	return p, err
}

func openPath(path string) (*problem.Problem, error) {
	dir, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	root := filepath.Dir(filepath.Dir(dir))
	inProblems := filepath.Base(filepath.Dir(dir)) == "problems"
	if inProblems && exists(filepath.Join(root, setFile)) && exists(filepath.Join(dir, "cases.toml")) {
		set, _, err := FindSet(root, nil)
		if err != nil {
			return nil, err
		}
		return set.Load(filepath.Base(dir))
	}
	if IsPage(path) {
		return Statement{Texts: []Text{TextAt(path)}}.Open()
	} else if info, err := os.Stat(path); err == nil && !info.IsDir() && !filename.IsZip(path) {
		return nil, text.Errorf(fs.ErrNotExist,
			"%s is a file, not a problem: name a problem's id, folder, zip or page", path)
	}
	p, err := format.Open(path, runLister)
	if err == nil {
		return withStatement(p, path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		contest, _ := openPackages(path) // its faults show when it is taken whole
		if contest != nil && exists(filepath.Join(path, setFile)) {
			return nil, fmt.Errorf("%s is a set; name one of its problems, such as %s",
				path, strings.TrimPrefix(contest.Problems[0].Name, "./"))
		} else if contest != nil {
			return nil, fmt.Errorf("%s holds several problems; name one, such as %s", path, contest.Problems[0].Name)
		}
	}
	return p, err
}

// OpenFor opens the problem that a source is meant for: the one named like the
// source or a folder that it is in, else the cases beside it, else the package around it.
// The current folder's set comes before the source's own.
func OpenFor(source string, bundle fs.FS) (*problem.Problem, error) {
	path, err := filepath.Abs(source)
	if err != nil {
		return nil, err
	}
	dir := filepath.Dir(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		dir = path
	}
	names := upward(strings.TrimSuffix(path, filepath.Ext(path)))
	for _, from := range []string{".", dir} { // a contestant may have handed in a set too
		if set, root, err := FindSet(from, nil); root != "" && err != nil {
			return nil, err
		} else if root != "" {
			below := slices.IndexFunc(names, func(name string) bool { return name == root })
			if id := namedLike(set, names[:max(min(2, len(names)), below)]); id != "" {
				return set.Load(id)
			}
		}
	}
	beside, err := format.OpenBeside(dir, filepath.Base(path), runLister)
	hasAnswers := err == nil && slices.ContainsFunc(beside.Cases, func(c problem.Case) bool { return c.Answer != nil })
	if set, bundleErr := bundled(bundle); bundleErr == nil && !hasAnswers {
		if id := namedLike(set, names[:min(2, len(names))]); id != "" {
			return set.Load(id)
		}
	}
	// Where each source has its own tests, a statement among them may be another's.
	if err == nil && filepath.Base(beside.Dir) != filename.Stem(path) {
		return withStatement(beside, dir)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return beside, err
	}
	for _, above := range upward(dir) {
		if format.IsPackage(above) {
			return format.Open(above, runLister)
		} else if above == dir && len(FindTexts(dir)) > 0 { // a statement here is nearer than any package
			break
		}
	}
	return nil, text.Errorf(fs.ErrNotExist, "cannot tell which problem %s solves: "+
		"none is named like it or its folder, and it has no tests\n%s\n"+
		"name the problem first (judge list shows them), add a test with judge add, or only run it with judge exec",
		source, plain.Sought(filepath.Base(path)))
}

// Blank returns a problem with the default limits: what [OpenFor] will find
// for the source once these cases are pairs of files beside it.
func Blank(source string, cases ...problem.Case) (*problem.Problem, error) {
	dir, err := filepath.Abs(source)
	if info, statErr := os.Stat(dir); statErr != nil || !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	p := plain.New(dir, cases)
	p.ID = filepath.Base(dir)
	return p, err
}

// Unstarted returns the problem of a folder of tests that is yet to be made.
func Unstarted(tests string) *problem.Problem {
	p := plain.New(tests, nil)
	p.ID = filepath.Clean(tests)
	return p
}

// InNearestSet returns a problem that is in no set with the language tables of the nearest, if there is one.
func InNearestSet(p problem.Problem) *problem.Problem {
	if _, root, _ := FindSet(".", nil); root != "" { // its other faults do not matter
		p.Dir, p.Languages = root, problem.File(os.DirFS(root), setFile)
	}
	return &p
}

// ToRunAlone returns a problem for a source that is only run, not judged. It is built as for p, with other limits.
func ToRunAlone(p problem.Problem, limits problem.Limits) *problem.Problem {
	p.Limits = limits
	if p.IsOutputOnly() {
		p.Kind = problem.Batch{}
	}
	return &p
}

// namedLike returns the id that the first of the paths to match is named after, however it is spelt.
func namedLike(set *native.Set, paths []string) string {
	fold := func(name string) string {
		return strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(name))
	}
	for _, path := range paths {
		if slices.Contains(set.IDs(), filepath.Base(path)) {
			return filepath.Base(path)
		}
		for _, id := range set.IDs() {
			if fold(id) == fold(filepath.Base(path)) {
				return id
			}
		}
	}
	return ""
}

// OpenSource names the file or folder at path as a source. Links in its folder
// are followed only while they stay inside.
func OpenSource(path string) (problem.Source, error) {
	real, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		return problem.Source{}, text.Errorf(fs.ErrNotExist, "there is no file or folder %s", path)
	} else if errors.Is(err, syscall.ENOTDIR) {
		return problem.Source{}, fmt.Errorf("there is no file or folder %s; if it is in a zip, unpack that", path)
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return problem.Source{}, fmt.Errorf("cannot read %s: %w", path, pathErr.Err)
	} else if err != nil {
		return problem.Source{}, err
	}
	dir, name := filepath.Dir(real), filepath.Base(real)
	if info, err := os.Stat(real); err == nil && info.IsDir() {
		dir, name = real, "."
	}
	fsys, err := confine.OpenNamed(dir)
	return problem.Source{FS: fsys, Path: name, Name: path}, err
}

// OpenOwnSource is OpenSource for a source of the user's, which may use their libraries.
func OpenOwnSource(path string) (problem.Source, error) {
	src, err := OpenSource(path)
	if err == nil {
		src.OwnPath, err = filepath.Abs(path)
	}
	return src, err
}

// CheckReach returns an error if a problem in the folder that the user named may not name the file at path.
func CheckReach(named, path string) error {
	reach, err := config.Reach(named)
	if err != nil {
		return err
	}
	return reach.Check(path)
}
