package memfs

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"time"
)

// File is where the bytes of a file come from. The file system gives it its name.
type File interface {
	Stat() (fs.FileInfo, error)
	Open(name string) (fs.File, error)
}

// Bytes returns a file with that content.
func Bytes(content []byte) File {
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }
	return Stream(int64(len(content)), 0o444, time.Time{}, open)
}

// Stream returns a file whose bytes are read when they are needed.
func Stream(size int64, mode fs.FileMode, modified time.Time, open func() (io.ReadCloser, error)) File {
	return stream{info{size, mode, modified}, open}
}

type stream struct {
	info info
	open func() (io.ReadCloser, error)
}

func (s stream) Stat() (fs.FileInfo, error) { return s.info, nil }

func (s stream) Open(name string) (fs.File, error) {
	r, err := s.open()
	if err != nil {
		return nil, err
	}
	return openFile{r, Renamed(s.info, name)}, nil
}

type openFile struct {
	io.ReadCloser
	info fs.FileInfo
}

func (f openFile) Stat() (fs.FileInfo, error) { return f.info, nil }

// Borrowed is a file of another file system.
type Borrowed struct {
	FS   fs.FS
	Path string
}

// Stat implements [File].
func (b Borrowed) Stat() (fs.FileInfo, error) { return fs.Stat(b.FS, b.Path) }

// Open implements [File].
func (b Borrowed) Open(string) (fs.File, error) { return b.FS.Open(b.Path) }

// Overlay is a file system in which regular files may have other contents.
type Overlay struct {
	Base fs.FS
	// Content returns nil for a file that stays as it is.
	Content func(name string) ([]byte, error)
}

// holder returns the file system in which a file is as it should be.
func (o Overlay) holder(name string) (fs.FS, error) {
	about, err := fs.Stat(o.Base, name)
	if err != nil || !about.Mode().IsRegular() {
		return o.Base, nil
	}
	content, err := o.Content(name)
	if content == nil {
		return o.Base, err
	}
	return Of(map[string][]byte{name: content}), err
}

// Open implements [fs.FS].
func (o Overlay) Open(name string) (fs.File, error) {
	holder, err := o.holder(name)
	if err != nil {
		return nil, err
	}
	return holder.Open(name)
}

// Stat implements [fs.StatFS], so that nobody opens a FIFO to ask what it is.
func (o Overlay) Stat(name string) (fs.FileInfo, error) {
	holder, err := o.holder(name)
	if err != nil {
		return nil, err
	}
	return fs.Stat(holder, name)
}

// info is an [fs.FileInfo] that has yet to be [Renamed].
type info struct {
	size     int64
	mode     fs.FileMode
	modified time.Time
}

func (i info) Name() string       { return "" }
func (i info) Size() int64        { return i.size }
func (i info) Mode() fs.FileMode  { return i.mode }
func (i info) ModTime() time.Time { return i.modified }
func (i info) IsDir() bool        { return i.mode.IsDir() }
func (i info) Sys() any           { return nil }

// Renamed describes a file as if it lay at another path.
func Renamed(about fs.FileInfo, name string) fs.FileInfo { return renamed{about, path.Base(name)} }

type renamed struct {
	fs.FileInfo
	name string
}

func (r renamed) Name() string { return r.name }
