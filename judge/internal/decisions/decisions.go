// Package decisions reads the file in which a coach settles what a download leaves open, and writes its questions.
package decisions

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/tomlfile"
)

// File is all that a coach has decided. The zero value decides nothing.
type File struct {
	Counts  []Count
	Marks   []Mark
	Ignored []Ignored
	Same    []Same
	Folders []Folder
}

// Line is where a decision stands in its file.
type Line struct{ value tomlfile.Value }

// Errorf returns an error that names the file, the line and the key.
func (l Line) Errorf(format string, args ...any) error { return l.value.Errorf(format, args...) }

// Count says that a file is a student's solution to a problem or, with no path, that they have none.
type Count struct {
	Line
	Contestant, Problem, Path string
}

// Mark is given by hand.
type Mark struct {
	Line
	Contestant, Problem string
	Points              float64
	Reason              string
}

// Ignored is a file or folder that is no part of the class.
type Ignored struct {
	Line
	Path string
}

// Same says that a contestant is another one, or several who worked together. With no others, they are nobody else.
type Same struct {
	Line
	Contestant string
	Others     []string
}

// Folder says whether one holds several students' folders, or is one student's.
type Folder struct {
	Line
	Path      string
	IsSection bool
}

// Parse reads a file of decisions. It does not know whether they fit the class.
func Parse(name string, data []byte) (*File, error) {
	var tables struct{ Count, Mark, Ignore, Same, Folder tomlfile.Value }
	if err := tomlfile.Decode(name, data, &tables); err != nil {
		return nil, err
	}
	f := &File{}
	return f, errors.Join(
		eachCell(tables.Count, f.addCount),
		eachCell(tables.Mark, f.addMark),
		each(tables.Ignore, f.addIgnored),
		each(tables.Same, f.addSame),
		each(tables.Folder, f.addFolder),
	)
}

// Lines returns the decisions in a form that does not depend on how the file was written.
func (f *File) Lines() (lines []string) {
	for _, c := range f.Counts {
		lines = append(lines, CountLine(c.Contestant, c.Problem, c.Path))
	}
	for _, m := range f.Marks {
		lines = append(lines, fmt.Sprint(MarkLine(m.Contestant, m.Problem), m.Points, m.Reason))
	}
	for _, i := range f.Ignored {
		lines = append(lines, IgnoreLine(i.Path))
	}
	for _, s := range f.Same {
		lines = append(lines, SameLine(s.Contestant, s.Others...))
	}
	for _, folder := range f.Folders {
		lines = append(lines, fmt.Sprint(folder.Path, folder.IsSection))
	}
	return slices.Sorted(slices.Values(lines))
}

func each(table tomlfile.Value, add func(tomlfile.Value) error) error {
	entries, err := table.Entries()
	for _, entry := range entries {
		err = errors.Join(err, add(entry))
	}
	return err
}

// eachCell visits a table of contestants, of whom each has a table of problems.
func eachCell(table tomlfile.Value, add func(contestant string, cell tomlfile.Value) error) error {
	return each(table, func(row tomlfile.Value) error {
		return each(row, func(cell tomlfile.Value) error { return add(row.Name(), cell) })
	})
}

func (f *File) addCount(contestant string, cell tomlfile.Value) error {
	count := Count{Line: Line{cell}, Contestant: contestant, Problem: cell.Name()}
	err := cell.Decode(&count.Path)
	f.Counts = append(f.Counts, count)
	return err
}

func (f *File) addMark(contestant string, cell tomlfile.Value) error {
	var given struct {
		Points *float64
		Reason string
	}
	switch err := cell.Decode(&given); {
	case err != nil:
		return err
	case given.Points == nil || *given.Points < 0 || math.IsNaN(*given.Points) || math.IsInf(*given.Points, 0):
		return cell.Errorf(`needs its points, from 0 up, as in { points = 70, reason = "…" }`)
	case strings.TrimSpace(given.Reason) == "":
		return cell.Errorf("needs a reason, which the reports show")
	}
	f.Marks = append(f.Marks, Mark{Line{cell}, contestant, cell.Name(), *given.Points, strings.TrimSpace(given.Reason)})
	return nil
}

func (f *File) addIgnored(entry tomlfile.Value) error {
	var isIgnored bool
	err := entry.Decode(&isIgnored)
	if isIgnored {
		f.Ignored = append(f.Ignored, Ignored{Line{entry}, entry.Name()})
	}
	return err
}

func (f *File) addSame(entry tomlfile.Value) error {
	same := Same{Line: Line{entry}, Contestant: entry.Name()}
	if entry.Decode(&same.Others) != nil {
		var other string
		if entry.Decode(&other) != nil {
			return entry.Errorf("must be a name, or a list of those who worked together")
		}
		same.Others = []string{other}
	}
	same.Others = slices.DeleteFunc(same.Others, func(name string) bool { return strings.TrimSpace(name) == "" })
	f.Same = append(f.Same, same)
	return nil
}

func (f *File) addFolder(entry tomlfile.Value) error {
	var kind string
	if err := entry.Decode(&kind); err != nil {
		return err
	}
	kind = strings.ToLower(strings.TrimSpace(kind))
	if kind != section && kind != student {
		return entry.Errorf("must be %q or %q", student, section)
	}
	f.Folders = append(f.Folders, Folder{Line{entry}, entry.Name(), kind == section})
	return nil
}

const student, section = "student", "section"
