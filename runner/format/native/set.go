// Package native reads the judge's own format: problems.toml, and each problem's folder with its cases.toml.
package native

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/files/tomlfile"
	"example.com/cpjudge/runner/problem"
)

const (
	setFile       = "problems.toml"
	currentFormat = 1
)

// An id names folders and is typed as an argument.
func isSafeID(id string) bool {
	for i, r := range id {
		mayFollow := unicode.IsMark(r) || strings.ContainsRune(".+-", r)
		if !unicode.In(r, unicode.L, unicode.N) && r != '_' && (i == 0 || !mayFollow) {
			return false
		}
	}
	return id != "" && utf8.RuneCountInString(id) <= 100
}

// Set is a problems.toml and the folders beside it. It is safe for concurrent use.
type Set struct {
	files    folder
	diskDir  string
	text     problem.Data
	defaults tomlfile.Value
	settings settings // the built-in ones under [defaults]
	problems []tomlfile.Value
}

// OpenSet reads problems.toml in the folder dir of fsys. Paths in the set may
// lead wherever fsys allows, and its root stands for "/". diskDir becomes
// [problem.Problem.Dir], and label is how messages name the folder. A mistake in one
// problem is left for [Set.Load] to report.
func OpenSet(fsys fs.FS, dir, diskDir, label string) (*Set, error) {
	s := &Set{files: folder{confine.FolderAt(fsys, dir, label)}, diskDir: diskDir, settings: builtInSettings}
	data, err := s.files.readTOML(setFile)
	if err != nil {
		return nil, err
	}
	root, err := tomlfile.Parse(s.files.Shown(setFile), data)
	if err != nil {
		return nil, err
	}
	s.text = problem.Text(string(data))
	var tables struct{ Format, Defaults, Language, Problem tomlfile.Value }
	if err := cmp.Or(checkFormat(root.Get("format")), root.Decode(&tables)); err != nil {
		return nil, err
	}
	s.defaults = tables.Defaults
	if err := s.defaults.Decode(&s.settings); err != nil {
		return nil, err
	}
	if s.problems, err = tables.Problem.Entries(); err != nil {
		return nil, err
	}
	return s, nil
}

func checkFormat(v tomlfile.Value) error {
	format := currentFormat
	switch err := v.Decode(&format); {
	case err != nil:
		return err
	case format > currentFormat:
		return v.Errorf("format %d is newer than this judge, which reads format %d; install a newer judge",
			format, currentFormat)
	case format < currentFormat:
		return v.Errorf("there is no format %d; write format = %d", format, currentFormat)
	}
	return nil
}

// IDs lists the problems in file order, broken ones included.
func (s *Set) IDs() []string {
	ids := make([]string, len(s.problems))
	for i, table := range s.problems {
		ids[i] = table.Name()
	}
	return ids
}

// Letter returns that of the problem with an id, without loading it. It is "" if there is none.
func (s *Set) Letter(id string) string {
	if i := s.find(id, tomlfile.Value.Name); i >= 0 {
		return letterOf(s.problems[i])
	}
	return ""
}

func (s *Set) find(name string, nameOf func(tomlfile.Value) string) int {
	isNamed := func(table tomlfile.Value) bool { return strings.EqualFold(nameOf(table), name) }
	return slices.IndexFunc(s.problems, isNamed)
}

func letterOf(table tomlfile.Value) string {
	var letter literal
	_ = table.Get("letter").Decode(&letter) // Load reports a mistake
	return string(letter)
}

// Load reads the problem with the given id, or else letter, in any letter case. The error wraps
// [fs.ErrNotExist] only if the set has no such problem.
func (s *Set) Load(id string) (*problem.Problem, error) {
	i := s.find(id, tomlfile.Value.Name)
	if i < 0 && id != "" {
		i = s.find(id, letterOf)
	}
	if i < 0 {
		ids := slices.DeleteFunc(s.IDs(), func(id string) bool { return !isSafeID(id) })
		where := s.files.Shown(setFile) + " has no problem"
		if s.diskDir == "" {
			where = "there is no file, folder or bundled problem"
		}
		return nil, text.Errorf(fs.ErrNotExist, "%s %q; %s", where, id, text.Suggest(id, ids))
	}
	table := s.problems[i]
	if !isSafeID(table.Name()) {
		return nil, table.Errorf("an id has up to 100 letters, digits and _ . + -, " +
			"and starts with a letter or digit; rename the problem")
	}
	watched, watch := *s, &confine.Watch{FS: s.files.FS}
	if s.diskDir != "" { // a bundled set has nothing around it
		watched.files = s.files.sub(".") // a copy
		watched.files.FS = watch
	}
	l := loader{Set: &watched, table: table, spec: spec{settings: s.settings}}
	err := l.load()
	if refused := watch.Refused(); refused != nil {
		return nil, table.Errorf("%v", refused)
	} else if err != nil {
		return nil, err
	}
	return l.p, nil
}
