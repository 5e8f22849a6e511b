package read

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// RunFunc runs a package's program in a sandbox, and returns what it printed.
type RunFunc func(*problem.Source) (problem.Data, error)

// MaxConfig bounds the bytes of one YAML, XML or ini file.
const MaxConfig = 4 << 20

// Tree is the files of a problem while it is being read.
type Tree struct {
	confine.Folder
	Run      RunFunc                     // for a program of the package that lists its tests
	Outer    func(relative string) fs.FS // returns a folder by its path from the package, or nil
	Warnings []problem.Warning           // about files, whichever reader asked for them

	folders map[string][]string // the names of the folders in each that spelt has looked in
	failure error
}

// Fail saves the first error, if err is one. The reader may go on as if the file were empty: its result is dropped.
func (t *Tree) Fail(err error) {
	if err != nil && t.failure == nil {
		t.failure = cmp.Or(t.Refused(), err)
	}
}

// Err returns the error that Fail saved, or else that for a file which was wanted and is out of reach.
func (t *Tree) Err() error { return cmp.Or(t.failure, t.Refused()) }

// Items is List for a folder without which the problem cannot be read. After any failure, folders are empty.
func (t *Tree) Items(dir string) []confine.Item {
	if t.failure != nil {
		return nil
	}
	items, err := t.List(dir)
	t.Fail(err)
	return items
}

// NewTree returns a tree with nothing around it, in which no program can run.
func NewTree(fsys fs.FS) *Tree {
	return &Tree{Folder: confine.Folder{FS: fsys}, folders: map[string][]string{}}
}

// Spelt returns the path of a folder in the letter case that it has, or name if there is none.
func (t *Tree) Spelt(name string) string {
	if t.IsDir(name) || name == "." {
		return name
	}
	parent := t.Spelt(path.Dir(name))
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

// Data returns the named file, having checked that it can be reached.
func (t *Tree) Data(name string) (problem.Data, error) {
	_, err := fs.Stat(t.FS, name)
	return problem.File(t.FS, name), err
}

// Text returns a configuration file as clean text; nil if there is none.
func (t *Tree) Text(name string) ([]byte, error) {
	if !t.Has(name) {
		return nil, nil
	}
	b, err := AtMost(t.FS, name, MaxConfig)
	return text.Clean(b), err
}

// EachLine reads the lines of a file's clean text, which end in LF or in the lone CR of some editors.
func EachLine(file string, content []byte, readLine func(string) error) error {
	for i, line := range strings.Split(strings.ReplaceAll(string(content), "\r", "\n"), "\n") {
		if err := readLine(line); err != nil {
			return fmt.Errorf("%s: line %d: %w", file, i+1, err)
		}
	}
	return nil
}

// AtMost reads a file, unless it is larger than the limit.
func AtMost(fsys fs.FS, name string, limit int64) ([]byte, error) {
	b, err := problem.File(fsys, name).Head(limit + 1)
	if int64(len(b)) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, limit>>20)
	}
	return b, err
}

// IsBinary reports whether the file is a compiled program.
func (t *Tree) IsBinary(name string) bool {
	head, _ := problem.File(t.FS, name).Head(4) // whoever uses an unreadable file reports it
	return toolchain.IsBinary(head)
}

// File returns a file that a configuration names, relative to dir.
func (t *Tree) File(dir, given string) (name string, data problem.Data, err error) {
	name = path.Join(dir, strings.ReplaceAll(strings.TrimSpace(given), `\`, "/"))
	if !fs.ValidPath(name) {
		return "", nil, fmt.Errorf("the path %.80q does not name a file inside the package", given)
	}
	if !t.Has(name) {
		return "", nil, fmt.Errorf("the file %.80q is missing", name)
	}
	data, err = t.Data(name)
	return name, data, err
}

// Optional returns a file, or nil if it is not there.
func (t *Tree) Optional(name string) problem.Data {
	if !t.Has(name) {
		return nil
	}
	return problem.File(t.FS, name)
}

// FirstFile returns the first file that matches one of the patterns; nil if none does.
func (t *Tree) FirstFile(patterns ...string) problem.Data {
	for _, pattern := range patterns {
		if names := t.Glob(pattern); len(names) > 0 {
			return problem.File(t.FS, names[0])
		}
	}
	return nil
}

// Glob returns the paths that match a well-formed pattern.
func (t *Tree) Glob(pattern string) []string {
	names, _ := fs.Glob(t.FS, pattern)
	return names
}

// Holds reports whether a configuration file is there, can be read, and has the pattern.
func (t *Tree) Holds(name string, pattern func() *regexp.Regexp) bool {
	content, _ := t.Text(name)
	return content != nil && pattern().Match(content)
}

// BaseOf returns the whole of name without its extension.
func BaseOf(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// CompareNatural orders runs of digits by their value, so 2 comes before 10.
func CompareNatural(a, b string) int {
	for x, y := a, b; x != "" && y != ""; {
		m, n := LeadingDigits(x), LeadingDigits(y)
		var order int
		if m > 0 && n > 0 {
			u, v := strings.TrimLeft(x[:m], "0"), strings.TrimLeft(y[:n], "0")
			order = cmp.Or(cmp.Compare(len(u), len(v)), cmp.Compare(u, v))
		} else {
			m, n, order = 1, 1, cmp.Compare(x[0], y[0])
		}
		x, y = x[m:], y[n:]
		if order == 0 && (x == "" || y == "") {
			order = cmp.Compare(len(x), len(y))
		}
		if order != 0 {
			return order
		}
	}
	return cmp.Compare(a, b)
}

func LeadingDigits(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }

// CompareFolded is [CompareNatural] in any letter case.
func CompareFolded(a, b string) int { return CompareNatural(strings.ToLower(a), strings.ToLower(b)) }
