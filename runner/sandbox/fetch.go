package sandbox

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// fetched is the files that a run left, and their names, each ended by a NUL.
type fetched struct {
	fds     []int
	names   []byte
	touched bool // the scratch folder is not as it was made
}

func (s *scratch) fetch(names []string, loose bool) (found fetched, err error) {
	var left []string
	found.touched = s.touched()
	if loose && found.touched {
		left = s.list()
	}
	add := func(name string, _ fs.DirEntry, _ error) error { // what cannot be read counts as missing
		if fd, ok := s.get(spelling(name, left)); ok {
			found.fds, found.names = append(found.fds, fd), append(append(found.names, name...), 0)
		}
		if len(found.fds) > maxFiles {
			return fmt.Errorf("a program left more than the limit of %d files in %s", maxFiles, path.Dir(name))
		}
		return nil
	}
	for _, name := range names {
		if folder, isFolder := strings.CutSuffix(name, "/"); isFolder {
			err = cmp.Or(err, fs.WalkDir(s.root.FS(), folder, add))
		} else {
			err = cmp.Or(err, add(name, nil, nil))
		}
	}
	for _, name := range left {
		found.names = append(append(found.names, name...), 0)
	}
	return found, err
}

// list returns the names of some regular files at the top of the folder.
func (s *scratch) list() (names []string) {
	const most = 32
	entries, _ := fs.ReadDir(s.root.FS(), ".") // what cannot be read counts as missing
	for _, entry := range entries {
		if entry.Type().IsRegular() && len(names) < most {
			names = append(names, entry.Name())
		}
	}
	return names
}

// spelling returns name, unless the list has it only in another letter case.
func spelling(name string, list []string) string {
	i := slices.IndexFunc(list, func(other string) bool { return strings.EqualFold(name, other) })
	if i < 0 || slices.Contains(list, name) {
		return name
	}
	return list[i]
}

// get opens a regular file that the program left, following no link out.
func (s *scratch) get(name string) (fd int, ok bool) {
	if info, err := s.root.Stat(name); err != nil || !info.Mode().IsRegular() {
		return 0, false
	}
	file, err := s.root.Open(name)
	if err != nil {
		return 0, false
	}
	defer file.Close()
	fd, err = unix.Dup(int(file.Fd()))
	return fd, err == nil
}
