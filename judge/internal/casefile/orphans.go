package casefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"example.com/cpjudge/runner/files/confine"
)

const (
	dataDir = "data"
	// pendingName lists the files that a change may leave without a case, each followed by NUL. A writer
	// lists them first, so if it is killed on either side of replacing cases.toml, the next one can clear up.
	pendingName = ".judge-pending"
)

// mayOrphan puts files, given relative to cases.toml, on the list that sweep goes by.
func (s *store) mayOrphan(files ...string) error {
	if len(files) == 0 {
		return nil
	}
	list, err := os.OpenFile(filepath.Join(s.dir, pendingName), os.O_WRONLY|os.O_CREATE|os.O_APPEND|syscall.O_NOFOLLOW, 0o666)
	if err != nil {
		return err
	}
	_, err = list.WriteString(strings.Join(files, "\x00") + "\x00")
	return errors.Join(err, list.Close())
}

// sweep deletes the listed files that are under data/ and that no case of the set uses.
func (f *File) sweep() error {
	listPath := filepath.Join(f.store.dir, pendingName)
	list, err := readFile(listPath)
	if list == nil {
		return err
	}
	files := strings.Split(string(list), "\x00")
	files = files[:len(files)-1] // what follows the last NUL is empty, or was cut short
	if err := f.deleteUnused(files); err != nil {
		return fmt.Errorf("files that no case needs may be left in %s: %w", filepath.Join(f.store.dir, dataDir), err)
	}
	return os.Remove(listPath)
}

func (f *File) deleteUnused(files []string) error {
	data, err := os.OpenRoot(filepath.Join(f.store.dir, dataDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer data.Close()
	if err := f.doc.checkUnchanged(); err != nil {
		return err
	}
	used := uses{}
	used.add(f.store.dir, f.doc.tables)
	names := map[string]fileID{}
	for _, file := range files {
		name, inData := strings.CutPrefix(file, dataDir+"/")
		// Lstat also fails where a link leads out of the folder.
		if info, err := data.Lstat(name); inData && err == nil && !info.IsDir() && used[idOf(info)] == 0 {
			names[name] = idOf(info)
		}
	}
	if len(names) == 0 {
		return nil
	}
	if err := used.addNeighbours(f.store.dir); err != nil {
		return err
	}
	for name, id := range names {
		if used[id] > 0 {
			continue
		}
		if err := data.Remove(name); err != nil {
			return err
		}
	}
	_ = syscall.Rmdir(data.Name()) // only if it is empty
	return nil
}

// fileOf returns the path that a key of a case's table gives, relative to dir; "" if there is none.
func fileOf(dir string, table any, key string) string {
	given, _ := valueOf(table, key).(string)
	if given == "" {
		return ""
	}
	base, _ := filepath.Abs(dir) // without these, Rel gives ""
	full, _ := filepath.Abs(confine.Under(dir, given))
	file, _ := filepath.Rel(base, full)
	return file
}

// filesOf returns the files that a case's table names, relative to dir.
func filesOf(dir string, table any) []string {
	files := []string{fileOf(dir, table, "input_file"), fileOf(dir, table, "answer_file")}
	return slices.DeleteFunc(files, func(file string) bool { return file == "" })
}

// fileID is the same for every spelling of a file's path.
type fileID struct{ device, inode uint64 }

func idOf(info fs.FileInfo) fileID {
	stat := info.Sys().(*syscall.Stat_t)
	return fileID{uint64(stat.Dev), stat.Ino}
}

// uses counts how often cases name each file. Naming a link counts for its target too.
type uses map[fileID]int

func (u uses) add(dir string, tables map[string]any) {
	for _, table := range tables {
		for _, file := range filesOf(dir, table) {
			path := filepath.Join(dir, file)
			own, err := os.Lstat(path)
			if err != nil {
				continue
			}
			u[idOf(own)]++
			if target, err := os.Stat(path); err == nil && !os.SameFile(own, target) {
				u[idOf(target)]++
			}
		}
	}
}

// addNeighbours counts the uses by the set's other problems, as an easy and a hard version may share data.
func (u uses) addNeighbours(dir string) error {
	entries, err := os.ReadDir(filepath.Dir(dir))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		other := filepath.Join(filepath.Dir(dir), entry.Name())
		if info, err := os.Stat(other); err != nil || !info.IsDir() || entry.Name() == filepath.Base(dir) {
			continue
		}
		path := filepath.Join(other, "cases.toml")
		text, err := readFile(path)
		if err != nil {
			return err
		}
		root, err := parse(text)
		if err != nil {
			return fmt.Errorf("cannot tell whether %s uses the same files: %v; correct it", path, err)
		}
		tables, _ := valueOf(root, "case").(map[string]any)
		u.add(other, tables)
	}
	return nil
}
