package confine

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"
)

// View returns the folder at an absolute path as a file system in which only what is within reach can be used.
// It implements [fs.StatFS], [fs.ReadDirFS] and [fs.ReadLinkFS].
func (r *Reach) View(dir string) fs.FS { return &view{reach: r, top: dir} }

type view struct {
	reach   *Reach
	top     string
	folders sync.Map // each one's path with its links followed, so that a file costs one system call
}

// place is a file or folder that is within reach.
type place struct {
	root, path string
	info       fs.FileInfo
}

// find follows the links in name, the last one only if follow. With an error it describes no file.
func (v *view) find(name string, follow bool) (p place, err error) {
	if !fs.ValidPath(name) {
		return p, fs.ErrInvalid
	}
	dir, err := v.realFolder(path.Dir(name))
	if err != nil {
		return p, err
	}
	p.path = filepath.Join(dir, path.Base(name))
	if p.info, err = os.Lstat(p.path); err != nil {
		return p, err
	}
	if follow && p.info.Mode()&fs.ModeSymlink != 0 {
		if p.info, err = os.Stat(p.path); err != nil {
			return p, err
		}
		if p.path, err = filepath.EvalSymlinks(p.path); err != nil {
			return place{}, err
		}
	}
	if !follow && shows(v.reach.named, dir) { // a hidden file may mark its folder by being there
		return p, nil
	}
	p.root, err = v.reach.rootOf(filepath.Join(v.top, name), p.path)
	if err != nil {
		return place{}, err
	}
	return p, nil
}

func (v *view) realFolder(name string) (string, error) {
	if known, ok := v.folders.Load(name); ok {
		return known.(string), nil
	}
	dir, err := filepath.EvalSymlinks(filepath.Join(v.top, name))
	if err == nil {
		v.folders.Store(name, dir)
	}
	return dir, err
}

func (v *view) Open(name string) (file fs.File, _ error) {
	p, err := v.find(name, true)
	switch rest, _ := below(p.root, p.path); {
	case err != nil:
	case !p.info.IsDir() && !p.info.Mode().IsRegular(): // opening a FIFO would block
		err = errSpecial
	case p.path == p.root:
		file, err = os.Open(p.path)
	default:
		file, err = os.OpenInRoot(p.root, rest) // this holds even if a link has been swapped in
	}
	if err != nil {
		return nil, pathError("open", name, err)
	}
	return file, nil
}

// ReadDir leaves out what is hidden.
func (v *view) ReadDir(name string) ([]fs.DirEntry, error) {
	p, err := v.find(name, true)
	if err != nil {
		return nil, pathError("open", name, err)
	}
	entries, err := os.ReadDir(p.path)
	hidden := func(entry fs.DirEntry) bool { return path.Base(name) != cphFolder && isHidden(entry.Name()) }
	return slices.DeleteFunc(entries, hidden), pathError("open", name, err)
}

func (v *view) Stat(name string) (fs.FileInfo, error) {
	p, err := v.find(name, true)
	return p.info, pathError("stat", name, err)
}

func (v *view) Lstat(name string) (fs.FileInfo, error) {
	p, err := v.find(name, false)
	return p.info, pathError("lstat", name, err)
}

func (v *view) ReadLink(name string) (string, error) {
	p, err := v.find(name, false)
	if err != nil {
		return "", pathError("readlink", name, err)
	}
	return os.Readlink(p.path)
}
