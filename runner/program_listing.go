package runner

import (
	"maps"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
)

// Listing is what the build of a source sees.
type Listing struct {
	Language string
	// Files holds the source, named as its compiler needs, and the headers that it includes.
	Files    map[string][]byte
	Sources  []string // the files handed to the compiler
	Entry    string   // the main file, or Java's main class if that is stated
	Includes []string // the folders among Files that hold headers from the problem's Include
	Function bool     // Build would wrap it, to be called as the problem's function
}

// Grader returns the files that Build lays over a submission in a language, and the
// names of those that call the submission.
func (r *Runner) Grader(p *problem.Problem, language string) (files map[string]problem.Data, callers []string) {
	table, _ := r.host.Languages(p) // Build reports the error
	l := table[table.Canonical(language)]
	if l == nil {
		return nil, nil
	}
	files = maps.Clone(table.GraderFiles(l, p.Grader))
	for name := range files {
		if toolchain.IsGrader(p, name) {
			callers = append(callers, name)
		}
	}
	return files, callers
}

// List reads src as Build would, and builds nothing.
func (r *Runner) List(p *problem.Problem, src problem.Source) (*Listing, error) {
	unit, function, err := r.host.Read(p, src)
	if err != nil {
		return nil, err
	}
	return &Listing{unit.Language.ID, unit.Files, unit.Sources, unit.Entry, unit.Includes, function}, nil
}
