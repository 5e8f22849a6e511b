package native

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/tomlfile"
	"example.com/cpjudge/runner/problem"
)

// folder adds the native format's habits to a [confine.Folder].
type folder struct{ *confine.Folder }

func (f folder) sub(name string) folder { return folder{f.Sub(name)} }

func (f folder) source(name string) *problem.Source {
	return &problem.Source{FS: f.FS, Path: f.Path(name), Name: f.Shown(name)}
}

// file returns a regular file that must exist.
func (f folder) file(name string) (problem.Data, error) {
	switch info, err := f.Require(name); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%q is not a regular file; name one that is", f.Shown(name))
	}
	return problem.File(f.FS, f.Path(name)), nil
}

func (f folder) readTOML(name string) ([]byte, error) {
	data, err := problem.File(f.FS, f.Path(name)).Head(tomlfile.MaxSize + 1)
	return data, f.Unreadable(name, err)
}

// programName returns the name of a folder, or of a source less its extension. It is "" for any other file.
func (f folder) programName(name string) string {
	switch {
	case f.HasDir(name):
		return path.Base(name)
	case filename.HasExtension(name, "", ".md", ".txt", ".h", ".hpp", ".in", ".out", ".ans", ".exe"):
		return ""
	}
	return filename.Stem(name)
}

// find looks for a program at its usual place: the folder name, or a file of
// that name with any extension. It returns nil if there is none.
func (f folder) find(name string) (*problem.Source, error) {
	dir, base := path.Split(name)
	names, err := f.Names(dir)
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
