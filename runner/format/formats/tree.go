package formats

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// maxConfig bounds the bytes of one YAML, XML or ini file.
const maxConfig = 4 << 20

// tree is the file system of a problem while it is being read.
type tree struct {
	confine.Folder
	// run runs a program of the package that lists its tests. outer returns a folder by its path from the package, or nil.
	run   RunFunc
	outer func(relative string) fs.FS

	warnings []problem.Warning   // about files, whichever reader asked for them
	flat     bool                // the pairs that were read lie in the top folder or in test/, as no other format's own layout has them
	folders  map[string][]string // the names of the folders in each that spelt has looked in
}

func newTree(fsys fs.FS) *tree { return &tree{Folder: confine.Folder{FS: fsys}} }

// sharedFolder returns the folder of that name which holds the file: in the package, beside it, or one level further up. It is nil if there is none.
func (t *tree) sharedFolder(name, holds string) fs.FS {
	inside, _ := fs.Sub(t.FS, name) // the name is well formed
	folders := []fs.FS{inside}
	if t.outer != nil {
		folders = append(folders, t.outer("../"+name), t.outer("../../"+name))
	}
	for _, folder := range folders {
		if folder != nil && newTree(folder).Has(holds) {
			return folder
		}
	}
	return nil
}

// spelt returns the path of a folder in the letter case that it has, or name if there is none.
func (t *tree) spelt(name string) string {
	if t.IsDir(name) || name == "." {
		return name
	}
	parent := t.spelt(path.Dir(name))
	if _, known := t.folders[parent]; !known && t.IsDir(parent) {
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

// data returns the named file, having checked that it can be reached.
func (t *tree) data(name string) (problem.Data, error) {
	_, err := fs.Stat(t.FS, name)
	return problem.File(t.FS, name), err
}

// text returns a configuration file as clean text; nil if there is none.
func (t *tree) text(name string) ([]byte, error) {
	if !t.Has(name) {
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
