package intake

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"syscall"
	"time"
)

// view is a bundle as a file system. It opens only the files that the bundle
// lists, so no include and no link reaches another contestant's.
type view struct {
	nodes   map[string]*node
	folders map[string][]string // the paths in each
}

func viewOf(nodes map[string]*node) view {
	v := view{nodes, map[string][]string{".": nil}}
	for _, own := range slices.Sorted(maps.Keys(nodes)) {
		if own != "." {
			v.folders[path.Dir(own)] = append(v.folders[path.Dir(own)], own)
		}
	}
	return v
}

func (v view) isFolder(name string) bool {
	return name == "." || v.nodes[name] != nil && v.nodes[name].isFolder()
}

func (v view) Open(name string) (fs.File, error) {
	if v.isFolder(name) {
		return folder(path.Base(name)), nil
	} else if n := v.nodes[name]; n != nil {
		return n.fsys.Open(n.path)
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

func (v view) ReadDir(name string) (entries []fs.DirEntry, _ error) {
	if !v.isFolder(name) {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: fs.ErrNotExist}
	}
	for _, own := range v.folders[name] {
		entries = append(entries, entry{v, own})
	}
	return entries, nil
}

// entry is a path in a view.
type entry struct {
	view view
	own  string
}

func (e entry) Name() string               { return path.Base(e.own) }
func (e entry) IsDir() bool                { return e.view.isFolder(e.own) }
func (e entry) Info() (fs.FileInfo, error) { return fs.Stat(e.view, e.own) }

func (e entry) Type() fs.FileMode {
	if e.IsDir() {
		return fs.ModeDir
	}
	return 0
}

// folder is an open folder of that name, and its own [fs.FileInfo].
type folder string

func (f folder) Stat() (fs.FileInfo, error) { return f, nil }
func (f folder) Read([]byte) (int, error)   { return 0, syscall.EISDIR }
func (f folder) Close() error               { return nil }
func (f folder) Name() string               { return string(f) }
func (f folder) Size() int64                { return 0 }
func (f folder) Mode() fs.FileMode          { return fs.ModeDir | 0o555 }
func (f folder) ModTime() time.Time         { return time.Time{} }
func (f folder) IsDir() bool                { return true }
func (f folder) Sys() any                   { return nil }
