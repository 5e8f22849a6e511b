package formats

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// maxConfig bounds the bytes of one YAML, XML or ini file.
const maxConfig = 4 << 20

// tree is the files of a problem while it is being read.
type tree struct {
	confine.Folder
	run      RunFunc                     // for a program of the package that lists its tests
	outer    func(relative string) fs.FS // returns a folder by its path from the package, or nil
	warnings []problem.Warning           // about files, whichever reader asked for them

	folders map[string][]string // the names of the folders in each that spelt has looked in
}

// newTree returns a tree with nothing around it, in which no program can run.
func newTree(fsys fs.FS) *tree {
	return &tree{Folder: confine.Folder{FS: fsys}, folders: map[string][]string{}}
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
		t.folders[parent] = names
	}
	for _, other := range t.folders[parent] {
		if strings.EqualFold(other, path.Base(name)) {
			return path.Join(parent, other)
		}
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

// eachLine reads the lines of a file's clean text, which end in LF or in the lone CR of some editors.
func eachLine(file string, content []byte, readLine func(string) error) error {
	for i, line := range strings.Split(strings.ReplaceAll(string(content), "\r", "\n"), "\n") {
		if err := readLine(line); err != nil {
			return fmt.Errorf("%s: line %d: %w", file, i+1, err)
		}
	}
	return nil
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
	return slices.Contains([]string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"}, string(head))
}

// file returns a file that a configuration names, relative to dir.
func (t *tree) file(dir, given string) (name string, data problem.Data, err error) {
	name = path.Join(dir, strings.ReplaceAll(strings.TrimSpace(given), `\`, "/"))
	if !fs.ValidPath(name) {
		return "", nil, fmt.Errorf("the path %.80q does not name a file inside the package", given)
	}
	if !t.Has(name) {
		return "", nil, fmt.Errorf("the file %.80q is missing", name)
	}
	data, err = t.data(name)
	return name, data, err
}

// optional returns a file, or nil if it is not there.
func (t *tree) optional(name string) problem.Data {
	if !t.Has(name) {
		return nil
	}
	return problem.File(t.FS, name)
}

// firstFile returns the first file that matches one of the patterns; nil if none does.
func (t *tree) firstFile(patterns ...string) problem.Data {
	for _, pattern := range patterns {
		if names := t.glob(pattern); len(names) > 0 {
			return problem.File(t.FS, names[0])
		}
	}
	return nil
}

// glob returns the paths that match a well-formed pattern.
func (t *tree) glob(pattern string) []string {
	names, _ := fs.Glob(t.FS, pattern)
	return names
}

// holds reports whether a configuration file is there, can be read, and has the pattern.
func (t *tree) holds(name string, pattern func() *regexp.Regexp) bool {
	content, _ := t.text(name)
	return content != nil && pattern().Match(content)
}
