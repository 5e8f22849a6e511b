package confine

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"syscall"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
)

// Folder holds the files of a set or a package while it is read. With only FS set, a name is a path in FS.
// See [FolderAt] for names that a person has typed.
type Folder struct {
	fs.FS
	dir, label string
	walk
}

// FolderAt returns the folder dir of fsys, which messages call label. A name in it may be absolute, or have .. or \.
func FolderAt(fsys fs.FS, dir, label string) *Folder {
	return &Folder{FS: fsys, dir: path.Clean(dir), label: label}
}

// Under returns the clean path of a name that was typed in a file in dir.
func Under(dir, name string) string {
	name = strings.ReplaceAll(name, `\`, "/") // as typed on Windows
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

// Path returns the path of a name in FS.
func (f *Folder) Path(name string) string {
	if f.dir == "" {
		return name
	}
	return path.Join(".", Under(f.dir, name))
}

// Shown returns the path of a name as messages give it.
func (f *Folder) Shown(name string) string { return Under(f.label, name) }

// Sub returns a folder in f.
func (f *Folder) Sub(name string) *Folder { return FolderAt(f.FS, f.Path(name), f.Shown(name)) }

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Has reports whether name is surely there, even as a link that cannot be followed.
func (f *Folder) Has(name string) bool {
	info, err := fs.Lstat(f.FS, f.Path(name))
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		f.Want(name)
	}
	return err == nil
}

// Lacks reports whether name is surely not there. In a folder that cannot be read, neither this nor Has is true.
func (f *Folder) Lacks(name string) bool {
	_, err := fs.Lstat(f.FS, f.Path(name))
	return isAbsent(err)
}

// HasDir reports whether name is a folder that may be used. Asking about what is out of reach counts as wanting it.
func (f *Folder) HasDir(name string) bool {
	info, err := fs.Stat(f.FS, f.Path(name))
	return err == nil && info.IsDir()
}

// Require describes a file that must be there.
func (f *Folder) Require(name string) (fs.FileInfo, error) {
	if strings.TrimSpace(name) == "" {
		return nil, errors.New("the path is empty; give one, or remove the key")
	}
	info, err := fs.Stat(f.FS, f.Path(name))
	if !isAbsent(err) {
		return info, f.Unreadable(name, err)
	}
	fix := "create it, or correct the path, which is relative to this file"
	siblings, _ := f.Names(path.Dir(name)) // only for the hint
	if nearest := text.Nearest(path.Base(name), siblings); nearest != "" && nearest != path.Base(name) {
		fix = fmt.Sprintf("did you mean %q?", path.Join(path.Dir(name), nearest))
	}
	return nil, fmt.Errorf("%q does not exist; %s", f.Shown(name), fix)
}

// Names returns the sorted names in a folder, if it is there, less the litter. Unlike List, it follows no link in it.
func (f *Folder) Names(dir string) (names []string, _ error) {
	if !f.HasDir(dir) {
		return nil, nil
	}
	entries, err := fs.ReadDir(f.FS, f.Path(dir))
	for _, e := range entries {
		if !filename.IsLitter(e.Name()) {
			names = append(names, e.Name())
		}
	}
	return names, f.Unreadable(dir, err)
}

// Unreadable words an error, which may be nil, from reading name.
// It wraps nothing, so that a missing file is never taken for a missing problem.
func (f *Folder) Unreadable(name string, err error) error {
	if err == nil {
		return nil
	} else if e, ok := errors.AsType[*OutOfReach](err); ok {
		return e
	} else if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot read %q: %v; check the path and its permissions", f.Shown(name), err)
}
