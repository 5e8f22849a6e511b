// Package disk reads, writes and locks the user's files, so that a judge which is killed or races with others loses nothing.
package disk

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"example.com/cpjudge/runner/problem"
)

// File returns the data at a path that the user gave. Unlike [problem.File], it takes a pipe too.
func File(path string) problem.Data {
	return func() (io.ReadCloser, error) { return os.Open(path) }
}

// Create writes a new file, and leaves none if that fails.
func Create(path string, mode fs.FileMode, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	buffer := bufio.NewWriter(file)
	err = cmp.Or(write(buffer), buffer.Flush(), file.Sync(), file.Close())
	if err != nil {
		os.Remove(path)
	}
	return err
}

// Replace leaves at path either the old file or the whole new one, with the old one's mode.
// draft names the file beside it that is written first, which nobody else may be using.
func Replace(path, draft string, write func(io.Writer) error) error {
	draft = filepath.Join(filepath.Dir(path), draft)
	os.Remove(draft) // a writer that was killed may have left it
	defer os.Remove(draft)
	mode := fs.FileMode(0o666)
	old, statErr := os.Stat(path)
	if statErr == nil {
		mode = old.Mode()
	}
	if err := Create(draft, mode, write); err != nil {
		return err
	}
	if statErr == nil { // undo the umask
		if err := os.Chmod(draft, mode); err != nil {
			return err
		}
	}
	return os.Rename(draft, path)
}

// Lock waits for a lock on a folder, which leaves no file behind. Closing the result unlocks it.
func Lock(dir string) (io.Closer, error) { return lock(dir, syscall.LOCK_EX) }

// TryLock is Lock, but fails where that would wait.
func TryLock(dir string) (io.Closer, error) { return lock(dir, syscall.LOCK_EX|syscall.LOCK_NB) }

func lock(dir string, how int) (io.Closer, error) {
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	err = syscall.EINTR
	for errors.Is(err, syscall.EINTR) {
		err = syscall.Flock(int(file.Fd()), how)
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// PlaceOf returns one name for all the paths that lead to a file, which need not exist.
func PlaceOf(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	} else if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(dir, filepath.Base(path))
	}
	abs, _ := filepath.Abs(path) // without a current folder, writing fails too
	return cmp.Or(abs, path)
}

// StateDir returns a folder for what the judge remembers and could not make again. It may not exist yet.
func StateDir(name string) (string, error) {
	if dir := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "judge", name), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state", "judge", name), err
}
