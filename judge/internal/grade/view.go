package grade

import (
	"io/fs"
	"path"
	"slices"
)

// view is the part of the folder that belongs to one contestant. It opens only
// the paths that it lists, none of which has a link in it, so no include and no
// link reaches another contestant's files.
type view struct {
	fsys  fs.FS
	paths map[string]string // by the name that they go by
}

func (v view) Open(name string) (fs.File, error) {
	if target, ok := v.paths[name]; ok {
		return v.fsys.Open(target)
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

func (v view) ReadDir(name string) ([]fs.DirEntry, error) {
	if _, ok := v.paths[name]; !ok {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: fs.ErrNotExist}
	}
	entries, err := fs.ReadDir(v.fsys, name)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return v.paths[path.Join(name, e.Name())] == "" }), err
}
