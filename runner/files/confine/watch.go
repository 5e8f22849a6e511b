package confine

import (
	"errors"
	"io/fs"
	"os"
	"sync"
)

// Watch is a file system that remembers what was out of reach. Readers pass over files
// that they cannot use, and this keeps them from making another problem of what is left.
type Watch struct {
	FS fs.FS

	mu      sync.Mutex
	refused []*OutOfReach
}

// Refused returns the error for the first path that was wanted and out of reach; nil if there was none.
func (w *Watch) Refused() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, e := range w.refused {
		if !e.harmless {
			return e
		}
	}
	return nil
}

// peek is [fs.Stat] for one who only sorts files from folders. It answers for what is
// out of reach too, and a [Watch] does not count the question.
func peek(fsys fs.FS, name string) (fs.FileInfo, error) {
	info, err := fs.Stat(fsys, name)
	if e, ok := errors.AsType[*OutOfReach](err); ok {
		e.harmless = true
		return os.Stat(e.Target)
	}
	return info, err
}

func watched[T any](w *Watch, use func(fs.FS, string) (T, error), name string) (T, error) {
	value, err := use(w.FS, name)
	if e, ok := errors.AsType[*OutOfReach](err); ok {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.refused = append(w.refused, e)
	}
	return value, err
}

// Open implements [fs.FS].
func (w *Watch) Open(name string) (fs.File, error) { return watched(w, fs.FS.Open, name) }

// ReadDir implements [fs.ReadDirFS].
func (w *Watch) ReadDir(name string) ([]fs.DirEntry, error) { return watched(w, fs.ReadDir, name) }

// Stat implements [fs.StatFS].
func (w *Watch) Stat(name string) (fs.FileInfo, error) { return watched(w, fs.Stat, name) }

// Lstat implements [fs.ReadLinkFS].
func (w *Watch) Lstat(name string) (fs.FileInfo, error) { return watched(w, fs.Lstat, name) }

// ReadLink implements [fs.ReadLinkFS].
func (w *Watch) ReadLink(name string) (string, error) { return watched(w, fs.ReadLink, name) }
