package confine

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/filename"
)

// Links to folders can make a small package look endless, so walks are bounded.
const (
	MaxListed  = 200_000
	maxNesting = 32
	maxLinked  = 1000 // links to folders
)

// walk is what a [Folder] has seen so far.
type walk struct {
	listed, linked int
	listings       map[string][]Item // by folder, so that each is read and counted once
	refusedLink    error             // the first that was wanted, and leads out of a zip
}

// Item is a file or folder, with any link followed. A broken link is a file,
// which fails with the reason when it is opened.
type Item struct {
	Path          string
	IsDir, IsLink bool
}

// Name returns the last part of its path.
func (i Item) Name() string { return path.Base(i.Path) }

// Refused returns the error for the first file that was wanted and out of reach; nil if there was none.
func (f *Folder) Refused() error {
	if watch, ok := f.FS.(*Watch); ok {
		return watch.Refused()
	}
	return f.refusedLink
}

// Want has a link that may not be followed refused when the problem is opened, and not only when the link is read.
func (f *Folder) Want(link string) {
	if _, err := fs.Stat(f.FS, f.Path(link)); errors.Is(err, errLeadsOut) && f.refusedLink == nil {
		f.refusedLink = err
	}
}

// IsDir is true of a folder that is out of reach too, so that a reader which wants it is refused.
func (f *Folder) IsDir(name string) bool {
	info, err := peek(f.FS, f.Path(name))
	return err == nil && info.IsDir()
}

// LeadsNowhere reports whether name is a link to nothing, or to something outside its zip.
func (f *Folder) LeadsNowhere(name string) bool {
	if _, err := fs.ReadLink(f.FS, f.Path(name)); err != nil {
		return false
	}
	_, err := peek(f.FS, f.Path(name))
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, errLeadsOut)
}

// List returns what dir holds, by name, without hidden files and the litter of
// editors and archivers. A missing folder holds nothing.
func (f *Folder) List(dir string) ([]Item, error) {
	if _, known := f.listings[dir]; !known {
		items, err := f.readDir(dir)
		if err != nil {
			return nil, err
		}
		if f.listings == nil {
			f.listings = map[string][]Item{}
		}
		f.listings[dir] = items
	}
	return slices.Clone(f.listings[dir]), nil
}

func (f *Folder) readDir(dir string) ([]Item, error) {
	if strings.Count(dir, "/") >= maxNesting {
		return nil, fmt.Errorf("%s: folders nest deeper than the limit of %d; look for a link that loops", dir, maxNesting)
	}
	if f.LeadsNowhere(dir) {
		return nil, fmt.Errorf("%s is a link to something that is missing or outside the zip; "+
			"fetch any git submodules, or put a copy there", dir)
	}
	// Stat comes first, because opening a FIFO would block.
	if info, err := fs.Stat(f.FS, f.Path(dir)); isAbsent(err) || err == nil && !info.IsDir() {
		return nil, nil
	}
	entries, err := fs.ReadDir(f.FS, f.Path(dir))
	if err != nil {
		return nil, err
	}
	f.listed += len(entries)
	if f.listed > MaxListed {
		return nil, fmt.Errorf("%s: the problem has more than the limit of %d files", dir, MaxListed)
	}
	var items []Item
	for _, e := range entries {
		if filename.IsLitter(e.Name()) {
			continue
		}
		it := Item{path.Join(dir, e.Name()), e.IsDir(), e.Type()&fs.ModeSymlink != 0}
		if it.IsLink && f.follow(it.Path) {
			f.linked++
			if f.linked > maxLinked {
				return nil, fmt.Errorf("%s: the problem follows more than the limit of %d links to folders", it.Path, maxLinked)
			}
			it.IsDir = true
		}
		items = append(items, it)
	}
	return items, nil
}

// follow reports whether a link stands for a folder. Any link in one of a problem's folders may matter to a result.
// At the top there are all kinds of files, so one there is refused only when a reader uses it.
func (f *Folder) follow(link string) (isDir bool) {
	if path.Dir(link) != "." {
		f.Want(link)
	}
	// One that leads nowhere may have been a folder of tests, so listing it must fail.
	return f.IsDir(link) || path.Ext(link) == "" && f.LeadsNowhere(link)
}

// Files returns the paths of the files under dir, at any depth.
func (f *Folder) Files(dir string) ([]string, error) {
	items, err := f.List(dir)
	var names []string
	for _, it := range items {
		if !it.IsDir {
			names = append(names, it.Path)
			continue
		}
		below, err := f.Files(it.Path)
		if err != nil {
			return nil, err
		}
		names = append(names, below...)
	}
	return names, err
}
