package runner

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/harness"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/format/examples"
	"example.com/cpjudge/runner/problem"
)

// Examples are the text of a LeetCode problem's page, or of leetgo's testcases.txt.
type Examples struct {
	Name string       // of the text, for errors
	Text problem.Data // nil for a problem with no cases
	// Function is a header in any of the functions' languages, a signature, or the name of one of the
	// Sources' functions. If it is empty, the Sources' own declarations give the signature.
	Function string
	Sources  []problem.Source
	Dir      string // the folder to whose file of examples new cases go; "" if there is none
}

// Open makes a problem with a case for each example.
func (e Examples) Open() (*problem.Problem, error) {
	var sources []examples.Source
	for _, src := range e.Sources {
		unit, err := toolchain.BuiltIn().Read(src)
		// Its build reports any error.
		if err == nil && len(unit.Sources) == 1 && harness.Supports(unit.Language.Family()) {
			text := unit.Files[unit.Sources[0]]
			sources = append(sources, examples.Source{Name: src.Name, Language: unit.Language.Family(), Text: text})
		}
	}
	if sources == nil && e.Function == "" && len(e.Sources) > 0 {
		return nil, fmt.Errorf("%s: examples are for a function in one file of "+
			"C, C++, Go, Java, JavaScript, Python or Rust; for a whole program, give --function", e.Sources[0].Name)
	}
	p, err := examples.Open(e.Name, e.Text, e.Function, sources)
	if err == nil {
		p.Dir = e.Dir
	}
	return p, err
}

// In returns a problem that has a function with the examples in place of its own cases.
func (e Examples) In(p problem.Problem) (*problem.Problem, error) {
	e.Function = p.Function.String()
	read, err := e.Open()
	if err != nil {
		return nil, err
	}
	p.Cases, p.Groups, p.ScoreTree = read.Cases, nil, nil
	if p.Scoring == problem.Points {
		p.Scoring = problem.PassFail
	}
	return &p, nil
}

// FindExamples returns the path of the examples.txt or the testcases.txt in a folder, or "".
func FindExamples(dir string) string {
	entries, _ := os.ReadDir(dir) // there are none in a folder that cannot be read
	for _, name := range []string{"examples.txt", "testcases.txt"} {
		isIt := func(entry os.DirEntry) bool { return strings.EqualFold(entry.Name(), name) }
		if i := slices.IndexFunc(entries, isIt); i >= 0 {
			return filepath.Join(dir, entries[i].Name())
		}
	}
	return ""
}
