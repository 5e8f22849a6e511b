package formats

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// Links to folders can make a small package look endless, so walks are bounded.
const (
	maxListed = 200_000
	maxDepth  = 32
	maxLinked = 1000    // links to folders
	maxConfig = 4 << 20 // bytes of one YAML, XML or ini file
)

// tree is the file system of a problem while it is being read.
type tree struct {
	fs.FS
	// run runs a program of the package that lists its tests. outer returns a folder by its path from the package, or nil.
	run   RunFunc
	outer func(relative string) fs.FS

	listed, linked int
	listings       map[string][]item   // by folder, so that each is read and counted once
	refusedLink    error               // the first that was wanted, and leads out of a zip
	warnings       []problem.Warning   // about files, whichever reader asked for them
	flat           bool                // the pairs that were read lie in the top folder or in test/, as no other format's own layout has them
	folders        map[string][]string // the names of the folders in each that spelt has looked in
}

// item is a file or folder, with any link followed. A broken link is a file,
// which fails with the reason when it is opened.
type item struct {
	path          string
	isDir, isLink bool
}

func (i item) name() string { return path.Base(i.path) }

// refused returns the error for the first file that a reader wanted and that was out of reach; nil if there was none.
func (t *tree) refused() error {
	if watch, ok := t.FS.(*confine.Watch); ok {
		return watch.Refused()
	}
	return t.refusedLink
}

// want has a link refused when the problem is opened, and not only when the link is read, if it may not be followed.
func (t *tree) want(link string) {
	if _, err := fs.Stat(t.FS, link); errors.Is(err, confine.ErrLeadsOut) && t.refusedLink == nil {
		t.refusedLink = err
	}
}

// has reports whether name is there, even as a link that cannot be followed.
func (t *tree) has(name string) bool {
	info, err := fs.Lstat(t.FS, name)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		t.want(name)
	}
	return err == nil
}

// isDir is true of a folder that is out of reach too, so that a reader which wants it is refused.
func (t *tree) isDir(name string) bool {
	info, err := confine.Peek(t.FS, name)
	return err == nil && info.IsDir()
}

// leadsNowhere reports whether name is a link to nothing, or to something outside its zip.
func (t *tree) leadsNowhere(name string) bool {
	if _, err := fs.ReadLink(t.FS, name); err != nil {
		return false
	}
	_, err := confine.Peek(t.FS, name)
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, confine.ErrLeadsOut)
}

// sharedFolder returns the folder of that name which holds the file: in the package, beside it, or one level further up. It is nil if there is none.
func (t *tree) sharedFolder(name, holds string) fs.FS {
	inside, _ := fs.Sub(t.FS, name) // the name is well formed
	folders := []fs.FS{inside}
	if t.outer != nil {
		folders = append(folders, t.outer("../"+name), t.outer("../../"+name))
	}
	for _, folder := range folders {
		if folder != nil && (&tree{FS: folder}).has(holds) {
			return folder
		}
	}
	return nil
}

// spelt returns the path of a folder in the letter case that it has, or name if there is none.
func (t *tree) spelt(name string) string {
	if t.isDir(name) || name == "." {
		return name
	}
	parent := t.spelt(path.Dir(name))
	if _, known := t.folders[parent]; !known && t.isDir(parent) {
		entries, _ := fs.ReadDir(t.FS, parent) // listing it reports the fault
		names := []string{}
		for _, entry := range entries {
			if !entry.Type().IsRegular() {
				names = append(names, entry.Name())
			}
		}
		if t.folders == nil {
			t.folders = map[string][]string{}
		}
		t.folders[parent] = names
	}
	if i := slices.IndexFunc(t.folders[parent], func(other string) bool { return strings.EqualFold(other, path.Base(name)) }); i >= 0 {
		return path.Join(parent, t.folders[parent][i])
	}
	return name
}

// list returns what dir holds, by name, without hidden files and the litter of
// editors and archivers. A missing folder holds nothing.
func (t *tree) list(dir string) ([]item, error) {
	if _, known := t.listings[dir]; !known {
		items, err := t.readDir(dir)
		if err != nil {
			return nil, err
		}
		if t.listings == nil {
			t.listings = map[string][]item{}
		}
		t.listings[dir] = items
	}
	return slices.Clone(t.listings[dir]), nil
}

func (t *tree) readDir(dir string) ([]item, error) {
	if strings.Count(dir, "/") >= maxDepth {
		return nil, fmt.Errorf("%s: folders nest deeper than the limit of %d; look for a link that loops", dir, maxDepth)
	}
	if t.leadsNowhere(dir) {
		return nil, fmt.Errorf("%s is a link to something that is missing or outside the zip; "+
			"fetch any git submodules, or put a copy there", dir)
	}
	// Stat comes first, because opening a FIFO would block.
	if info, err := fs.Stat(t.FS, dir); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && !info.IsDir() {
		return nil, nil
	}
	entries, err := fs.ReadDir(t.FS, dir)
	if err != nil {
		return nil, err
	}
	if t.listed += len(entries); t.listed > maxListed {
		return nil, fmt.Errorf("%s: the problem has more than the limit of %d files", dir, maxListed)
	}
	var items []item
	for _, e := range entries {
		if filename.IsLitter(e.Name()) {
			continue
		}
		it := item{path.Join(dir, e.Name()), e.IsDir(), e.Type()&fs.ModeSymlink != 0}
		if it.isLink && t.follow(it.path) {
			if t.linked++; t.linked > maxLinked {
				return nil, fmt.Errorf("%s: the problem follows more than the limit of %d links to folders", it.path, maxLinked)
			}
			it.isDir = true
		}
		items = append(items, it)
	}
	return items, nil
}

// follow reports whether a link stands for a folder. Any link in one of a problem's folders may matter to a result.
// At the top there are all kinds of files, so one there is refused only when a reader uses it.
func (t *tree) follow(link string) (isDir bool) {
	if path.Dir(link) != "." {
		t.want(link)
	}
	// One that leads nowhere may have been a folder of tests, so listing it must fail.
	return t.isDir(link) || path.Ext(link) == "" && t.leadsNowhere(link)
}

// files returns the paths of the files under dir, at any depth.
func (t *tree) files(dir string) ([]string, error) {
	items, err := t.list(dir)
	var names []string
	for _, it := range items {
		if !it.isDir {
			names = append(names, it.path)
			continue
		}
		below, err := t.files(it.path)
		if err != nil {
			return nil, err
		}
		names = append(names, below...)
	}
	return names, err
}

// data returns the named file, having checked that it can be reached.
func (t *tree) data(name string) (problem.Data, error) {
	_, err := fs.Stat(t.FS, name)
	return problem.File(t.FS, name), err
}

// text returns a configuration file as clean text; nil if there is none.
func (t *tree) text(name string) ([]byte, error) {
	if !t.has(name) {
		return nil, nil
	}
	b, err := readAtMost(t.FS, name, maxConfig)
	return text.Clean(b), err
}

// linesOf splits clean text at LF, and at the lone CR of some editors.
func linesOf(content []byte) []string {
	return strings.Split(strings.ReplaceAll(string(content), "\r", "\n"), "\n")
}

func readAtMost(fsys fs.FS, name string, limit int64) ([]byte, error) {
	b, err := problem.File(fsys, name).Head(limit + 1)
	if int64(len(b)) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, limit>>20)
	}
	return b, err
}

// isBinary reports whether the file is a compiled program: ELF or Mach-O.
func (t *tree) isBinary(name string) bool {
	head, _ := problem.File(t.FS, name).Head(4) // whoever uses an unreadable file reports it
	return slices.ContainsFunc([]string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}, func(magic string) bool {
		return bytes.Equal(head, []byte(magic))
	})
}
