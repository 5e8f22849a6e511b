package sandbox

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// scratch is a run's only writable folder.
type scratch struct {
	path     string
	root     *os.Root
	dir      *os.File
	size     int64
	mounted  bool        // a tmpfs that enforces size itself
	readOnly bool        // the program may write nothing
	clean    unix.Stat_t // the folder's state when it was last emptied
}

func (s *scratch) open(path string, size int64, mounted bool) (err error) {
	s.path, s.size, s.mounted = path, size, mounted
	if s.root, err = os.OpenRoot(path); err != nil {
		return err
	}
	if s.dir, err = s.root.Open("."); err != nil {
		return err
	}
	return s.reset()
}

// reset dates the empty folder far back, so that any change to it shows however
// coarse the clock is.
func (s *scratch) reset() error {
	mode, old := fs.FileMode(0o700), time.Unix(1e9, 0)
	if s.mounted {
		mode = 0o777 // the program may be another user
	}
	if s.readOnly {
		mode &= readable
	}
	return errors.Join(os.Chmod(s.path, mode), os.Chtimes(s.path, old, old), unix.Fstat(int(s.dir.Fd()), &s.clean))
}

func (s *scratch) touched() bool {
	var now unix.Stat_t
	return unix.Fstat(int(s.dir.Fd()), &now) != nil || now.Mtim != s.clean.Mtim || now.Ctim != s.clean.Ctim ||
		now.Mode != s.clean.Mode || now.Size != s.clean.Size
}

func (s *scratch) empty() error {
	if !s.touched() {
		return nil
	}
	return unfiltered(func() error {
		entries, err := os.ReadDir(s.path)
		if s.readOnly {
			err = errors.Join(err, os.Chmod(s.path, 0o700))
		}
		for _, entry := range entries {
			err = errors.Join(err, RemoveAll(filepath.Join(s.path, entry.Name())))
		}
		return errors.Join(err, s.reset())
	})
}

func (s *scratch) remove() {
	if s.path != "" && !s.mounted {
		_ = unfiltered(func() error { return RemoveAll(s.path) }) // the judge tries again
	}
}

// unfiltered runs f off the main thread, whose seccomp filter may forbid chmod.
func unfiltered(f func() error) error {
	done := make(chan error)
	go func() { done <- f() }()
	return <-done
}

// full reports whether the program has written more than it may.
func (s *scratch) full(t *tree) bool {
	if s.mounted {
		var disk unix.Statfs_t
		return unix.Fstatfs(int(s.dir.Fd()), &disk) == nil && (disk.Bavail == 0 || disk.Ffree == 0)
	}
	used, files := t.unlinked(s), 0
	if s.touched() {
		_ = unfiltered(func() error { // what vanishes meanwhile takes no space
			return fs.WalkDir(s.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
				if files++; files > maxScratchFiles {
					return fs.SkipAll
				} else if err != nil {
					return nil
				} else if info, err := entry.Info(); err == nil {
					if used += info.Size(); info.IsDir() && info.Mode()&0o500 != 0o500 {
						_ = s.root.Chmod(name, 0o700) // or it could hide any amount
					}
				}
				return nil
			})
		})
	}
	return used > s.size || files > maxScratchFiles
}

const maxScratchFiles = 4096

// hostIsFull reports whether the disk under the folder may have refused a write that the run was entitled to.
func (s *scratch) hostIsFull(failed bool) bool {
	if s.mounted || !failed && !s.touched() {
		return false
	}
	var disk unix.Statfs_t
	if unix.Fstatfs(int(s.dir.Fd()), &disk) != nil {
		return false
	}
	free := int64(disk.Bavail) * int64(disk.Bsize)
	// A program that failed may have removed what it could not finish.
	return free < 64<<10 || disk.Files > 0 && disk.Ffree == 0 || failed && s.touched() && free < min(s.size, 64<<20)
}

const readable = 0o555

// fill readies the folder for a run; see Command.Put and Command.Links.
func (s *scratch) fill(names []string, fds []int, links []string) error {
	switch {
	case len(names)+len(links) == 0:
		return nil
	case !s.readOnly:
		return errors.Join(s.put(names, fds), s.link(links))
	}
	return unfiltered(func() error {
		if err := errors.Join(os.Chmod(s.path, 0o700), s.put(names, fds), s.link(links)); err != nil {
			return err
		}
		return filepath.WalkDir(s.path, func(name string, _ fs.DirEntry, err error) error {
			return errors.Join(err, os.Chmod(name, readable))
		})
	})
}

func (s *scratch) put(names []string, fds []int) error {
	defer unix.Umask(unix.Umask(0)) // the program may be another user
	for _, name := range names {
		if err := s.root.MkdirAll(path.Dir(name), 0o777); err != nil {
			return err
		}
		if strings.HasSuffix(name, "/") {
			continue
		}
		file, err := s.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o777)
		if err != nil {
			return err
		}
		_, err = io.CopyBuffer(struct{ io.Writer }{file}, &fromStart{fd: fds[0]}, copyBuffer[:])
		if err = errors.Join(err, file.Close()); err != nil {
			return err
		}
		fds = fds[1:]
	}
	return nil
}

// link takes pairs of a name and its target. A name is taken already where the folder ignores letter case.
func (s *scratch) link(pairs []string) error {
	for pair := range slices.Chunk(pairs, 2) {
		if err := s.root.Symlink(pair[1], pair[0]); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

var copyBuffer [64 << 10]byte

// fromStart reads a file without moving the offset that it shares with stdin.
type fromStart struct {
	fd     int
	offset int64
}

func (f *fromStart) Read(p []byte) (int, error) {
	n, err := unix.Pread(f.fd, p, f.offset)
	if err != nil {
		return 0, err
	} else if n == 0 {
		return 0, io.EOF
	}
	f.offset += int64(n)
	return n, nil
}

// RemoveAll is [os.RemoveAll] for a folder in which a program may have taken
// away its owner's permissions.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error { // RemoveAll reports what remains
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}
