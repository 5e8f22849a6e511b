package problem

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"strings"
	"sync"

	"example.com/cpjudge/runner/files/text"
)

// maxData bounds one input or answer.
const maxData = 1 << 30

// Data opens a file's worth of bytes, as often as needed.
type Data func() (io.ReadCloser, error)

// Text returns s as Data.
func Text(s string) Data {
	return func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(s)), nil }
}

// File returns the named file as Data. Opening it fails unless it is a regular
// file of at most 1 GiB.
func File(fsys fs.FS, name string) Data {
	return func() (io.ReadCloser, error) {
		// Stat comes first, because opening a FIFO would block.
		info, err := fs.Stat(fsys, name)
		switch {
		case err != nil:
			return nil, err
		case !info.Mode().IsRegular():
			return nil, fmt.Errorf("%s is not a regular file", info.Name())
		case info.Size() > maxData:
			return nil, fmt.Errorf("%s is larger than the limit of 1 GiB", info.Name())
		}
		return fsys.Open(name)
	}
}

// Normalised returns d as a clean text file: UTF-8 with no BOM, whose lines end in LF.
func (d Data) Normalised() Data {
	return func() (io.ReadCloser, error) {
		r, err := d()
		if err != nil {
			return nil, err
		}
		return struct {
			io.Reader
			io.Closer
		}{text.Normalise(r), r}, nil
	}
}

// Head returns the first n bytes of d, or all of it if it is shorter.
func (d Data) Head(n int64) ([]byte, error) {
	return Read(d, func(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, n)) })
}

// Read opens d for as long as read takes.
func Read[T any](d Data, read func(io.Reader) (T, error)) (none T, _ error) {
	r, err := d()
	if err != nil {
		return none, err
	}
	defer r.Close()
	return read(r)
}

var buffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// CopyTo writes d to w.
func (d Data) CopyTo(w io.Writer) error {
	buffer := buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buffer)
	_, err := Read(d, func(r io.Reader) (int64, error) { return io.CopyBuffer(w, r, buffer[:]) })
	return err
}

// Opened returns a file as Data, which is read from its start without moving its offset. A nil file is empty.
func Opened(file *os.File) Data {
	if file == nil {
		return Text("")
	}
	return func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(file, 0, math.MaxInt64)), nil }
}

// ExcerptAt returns the part around an offset, of as much as can be read.
func (d Data) ExcerptAt(offset int64) *text.Excerpt {
	excerpt, _ := Read(d, func(r io.Reader) (*text.Excerpt, error) { return text.ExcerptAt(r, offset), nil })
	return cmp.Or(excerpt, &text.Excerpt{})
}
