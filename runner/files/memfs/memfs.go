// Package memfs makes file systems whose folders are in memory. A file's bytes may be there too,
// or in a zip, or in another file system.
package memfs

import (
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"syscall"
)

// FS is a folder, or a file in one. The zero value is an empty folder. It follows no link.
type FS struct {
	file     File // nil for a folder
	children map[string]*FS
	refusal  error // see [FS.Refuse]
}

// Of returns a file system that holds the contents, by their paths.
func Of(contents map[string][]byte) *FS {
	top := new(FS)
	for name, content := range contents {
		top.Add(name, Bytes(content))
	}
	return top
}

// Add puts a file at a path, or a folder if file is nil, and returns how many entries that made.
// Of two files with one name the later wins, and a folder wins over a file.
func (f *FS) Add(name string, file File) (made int) {
	if name == "." {
		return 0
	}
	first, rest, isNested := strings.Cut(name, "/")
	if f.children == nil {
		f.children = map[string]*FS{}
	}
	child := f.children[first]
	switch {
	case child == nil:
		child, made = &FS{file: file}, 1
		f.children[first] = child
	case child.file != nil:
		child.file = file
	}
	if isNested {
		child.file = nil
		made += child.Add(rest, file)
	}
	return made
}

// Refuse makes it an error to open a folder that has been added, or to use anything in it.
func (f *FS) Refuse(name string, reason error) {
	if found, err := f.find(name); err == nil {
		found.refusal = reason
	}
}

func (f *FS) find(name string) (*FS, error) {
	if name == "." {
		return f, nil
	}
	for part := range strings.SplitSeq(name, "/") {
		if f.refusal != nil {
			return nil, f.refusal
		}
		f = f.children[part]
		if f == nil {
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		}
	}
	return f, nil
}

// Stat implements [fs.StatFS].
func (f *FS) Stat(name string) (fs.FileInfo, error) {
	found, err := f.find(name)
	if err != nil {
		return nil, err
	} else if found.file == nil {
		return folderInfo(name), nil
	}
	about, err := found.file.Stat()
	if err != nil {
		return nil, err
	}
	return Renamed(about, name), nil
}

func folderInfo(name string) fs.FileInfo { return Renamed(info{mode: fs.ModeDir | 0o555}, name) }

// Open implements [fs.FS].
func (f *FS) Open(name string) (fs.File, error) {
	found, err := f.find(name)
	switch {
	case err != nil:
		return nil, err
	case found.refusal != nil:
		return nil, found.refusal
	case found.file != nil:
		return found.file.Open(name)
	}
	return &openFolder{found, name, slices.Sorted(maps.Keys(found.children))}, nil
}

type openFolder struct {
	folder *FS
	name   string
	unread []string
}

func (o *openFolder) Stat() (fs.FileInfo, error) { return folderInfo(o.name), nil }
func (o *openFolder) Close() error               { return nil }

func (o *openFolder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: o.name, Err: syscall.EISDIR}
}

func (o *openFolder) ReadDir(n int) (entries []fs.DirEntry, _ error) {
	if n > 0 && len(o.unread) == 0 {
		return nil, io.EOF
	}
	for ; len(o.unread) > 0 && (n <= 0 || len(entries) < n); o.unread = o.unread[1:] {
		about, err := o.folder.Stat(o.unread[0])
		if err != nil {
			return entries, err
		}
		entries = append(entries, fs.FileInfoToDirEntry(about))
	}
	return entries, nil
}
