package native

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/files/tomlfile"
	"example.com/cpjudge/runner/problem"
)

// folder resolves the paths that a TOML file in it gives. Its errors wrap
// nothing, so that a missing file is never taken for a missing problem.
type folder struct {
	fsys       fs.FS
	dir, label string
}

func under(dir, name string) string {
	name = strings.ReplaceAll(name, `\`, "/") // as typed on Windows
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

func (f folder) path(name string) string  { return path.Join(".", under(f.dir, name)) }
func (f folder) shown(name string) string { return under(f.label, name) }
func (f folder) sub(name string) folder   { return folder{f.fsys, f.path(name), f.shown(name)} }

func (f folder) source(name string) *problem.Source {
	return &problem.Source{FS: f.fsys, Path: f.path(name), Name: f.shown(name)}
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// has reports whether name is there, even if it cannot be read.
func (f folder) has(name string) bool {
	_, err := fs.Lstat(f.fsys, f.path(name))
	return !isAbsent(err)
}

func (f folder) unreadable(name string, err error) error {
	if e, ok := errors.AsType[*confine.OutOfReach](err); ok {
		return e
	} else if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot read %q: %v; check the path and its permissions", f.shown(name), err)
}

func (f folder) stat(name string) (fs.FileInfo, error) {
	if strings.TrimSpace(name) == "" {
		return nil, errors.New("the path is empty; give one, or remove the key")
	}
	info, err := fs.Stat(f.fsys, f.path(name))
	switch {
	case isAbsent(err):
		fix := "create it, or correct the path, which is relative to this file"
		siblings, _ := f.list(path.Dir(name)) // only for the hint
		if nearest := text.Nearest(path.Base(name), siblings); nearest != "" && nearest != path.Base(name) {
			fix = fmt.Sprintf("did you mean %q?", path.Join(path.Dir(name), nearest))
		}
		return nil, fmt.Errorf("%q does not exist; %s", f.shown(name), fix)
	case err != nil:
		return nil, f.unreadable(name, err)
	}
	return info, nil
}

func (f folder) isDir(name string) bool {
	info, err := fs.Stat(f.fsys, f.path(name))
	return err == nil && info.IsDir()
}

// file returns a regular file that must exist.
func (f folder) file(name string) (problem.Data, error) {
	switch info, err := f.stat(name); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%q is not a regular file; name one that is", f.shown(name))
	}
	return problem.File(f.fsys, f.path(name)), nil
}

func (f folder) parse(name string) (tomlfile.Value, []byte, error) {
	data, err := f.readTOML(name)
	if err != nil {
		return tomlfile.Value{}, nil, err
	}
	root, err := tomlfile.Parse(f.shown(name), data)
	return root, data, err
}

func (f folder) readTOML(name string) ([]byte, error) {
	data, err := problem.File(f.fsys, f.path(name)).Head(tomlfile.MaxSize + 1)
	if err != nil {
		return nil, f.unreadable(name, err)
	}
	return data, nil
}

// list returns the sorted names in a folder, if it is there, less the litter.
func (f folder) list(dir string) ([]string, error) {
	if !f.isDir(dir) {
		return nil, nil
	}
	entries, err := fs.ReadDir(f.fsys, f.path(dir))
	if err != nil {
		return nil, f.unreadable(dir, err)
	}
	var names []string
	for _, e := range entries {
		if !filename.IsLitter(e.Name()) {
			names = append(names, e.Name())
		}
	}
	return names, nil
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

// programName returns the name of a folder, or of a source less its extension. It is "" for any other file.
func (f folder) programName(name string) string {
	switch {
	case f.isDir(name):
		return path.Base(name)
	case hasExtension(name, "", ".md", ".txt", ".h", ".hpp", ".in", ".out", ".ans", ".exe"):
		return ""
	}
	return strings.TrimSuffix(path.Base(name), path.Ext(name))
}

// find looks for a program at its usual place: the folder name, or a file of
// that name with any extension. It returns nil if there is none.
func (f folder) find(name string) (*problem.Source, error) {
	dir, base := path.Split(name)
	names, err := f.list(dir)
	if err != nil {
		return nil, err
	}
	var found []string
	for _, n := range names {
		if strings.HasPrefix(n, base) && f.programName(dir+n) == base {
			found = append(found, dir+n)
		}
	}
	switch {
	case len(found) > 1:
		return nil, fmt.Errorf("both %q and %q could be meant; set this key to one of them", found[0], found[1])
	case len(found) == 1:
		return f.source(found[0]), nil
	case slices.Contains(names, base): // beside a source, this would be its compiled form
		return f.source(name), nil
	}
	return nil, nil
}
