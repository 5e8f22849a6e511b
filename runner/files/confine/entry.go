package confine

import (
	"archive/zip"
	"io"
	"io/fs"
	"maps"
	"slices"
	"syscall"
	"time"
)

// entry is a file, link or folder of a zip, and its own [fs.FileInfo].
type entry struct {
	name     string
	file     *zip.File // nil for a folder
	children map[string]*entry
	tooDeep  bool
}

func newFolder(name string) *entry { return &entry{name: name, children: map[string]*entry{}} }

func (e *entry) Name() string { return e.name }
func (e *entry) IsDir() bool  { return e.file == nil }
func (e *entry) Sys() any     { return nil }

func (e *entry) Size() int64 {
	if e.IsDir() {
		return 0
	}
	return int64(e.file.UncompressedSize64)
}

// Mode keeps only what matters: whether this is a link, and whether it can be
// run. Zips made from a pipe, for one, call their files FIFOs.
func (e *entry) Mode() fs.FileMode {
	if e.IsDir() {
		return fs.ModeDir | 0o555
	}
	return e.file.Mode()&(fs.ModeSymlink|0o111) | 0o444
}

func (e *entry) ModTime() time.Time {
	if e.IsDir() {
		return time.Time{}
	}
	return e.file.Modified
}

func (e *entry) list() []fs.DirEntry {
	var list []fs.DirEntry
	for _, name := range slices.Sorted(maps.Keys(e.children)) {
		list = append(list, fs.FileInfoToDirEntry(e.children[name]))
	}
	return list
}

type openFile struct {
	io.ReadCloser
	entry *entry
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.entry, nil }

type openFolder struct {
	entry  *entry
	unread []fs.DirEntry
}

func (f *openFolder) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *openFolder) Close() error               { return nil }

func (f *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.entry.name, Err: syscall.EISDIR}
}

func (f *openFolder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.unread) {
		n = len(f.unread)
	}
	list := f.unread[:n:n]
	f.unread = f.unread[n:]
	return list, nil
}
