// Package intake reads a class's files as they arrived: who handed in what, and what the names say of each program.
// It runs nothing, and leaves it to its caller to tell who is who and to weigh the evidence.
package intake

import (
	"io/fs"
	"slices"
	"sync"

	"golang.org/x/text/encoding"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// Download is a folder or zip with the work of a class.
type Download struct {
	Name     string // of the folder or zip
	FS       fs.FS
	Layout   string            // a pattern or a layout's name; if empty, the layout is recognised
	ZipNames encoding.Encoding // of the names in zips that are not UTF-8; may be nil
	// Language and Encoding override every source's own.
	Language, Encoding string

	Problems []*problem.Problem
	// Others are the set's problems that are not graded now. Files for them are no strays.
	Others []naming.Problem

	// Skip are the paths in it that the command itself reads or writes.
	Skip []string
	// IsReport, which may be nil, reports whether the judge wrote a file.
	IsReport func(problem.Data) bool
	// Listed, which may be nil, returns the students of the roster who surely go by a name.
	Listed func(name string) []int
	// IsSection gives the coach's word on whether a folder holds other students' folders.
	IsSection func(path string) (is, isDecided bool)
}

// Class is what a download holds.
type Class struct {
	Layout  string         // as reports name it; empty for folders and files named by the usual rules
	Bundles []*Bundle      // in the order found
	Strays  []record.Stray // files that are nobody's, and no programs
	// GuessedName is a name in a zip that was not UTF-8, if there was one and no encoding was given.
	GuessedName string

	paths  func() *paths
	copies func() map[string][]string
}

// rules are what reading a download needs to know of the problems.
type rules struct {
	Download
	*naming.Catalogue
	named  []naming.Problem // the graded ones, and then the others
	runner *runner.Runner
}

// Read finds what was handed in.
func Read(r *runner.Runner, d Download) (*Class, error) {
	var problems []naming.Problem
	for _, p := range d.Problems {
		problems = append(problems, naming.Problem{ID: p.ID, Letter: p.Letter, Title: p.Title})
	}
	problems = append(problems, d.Others...)
	rules := &rules{d, naming.NewCatalogue(problems), problems, r}
	tree := newTree(d)
	tree.list(tree.top)
	if tree.top.err != nil {
		return nil, tree.top.err
	}
	reader := &reader{
		rules: rules, tree: tree, class: &Class{}, layouts: layouts(),
		seen: map[string]bool{}, places: map[string]int{}, parts: map[string]bool{},
		crowds: map[*node]crowd{}, shapes: map[string]int{},
	}
	if err := reader.readTop(); err != nil {
		return nil, err
	}
	class := reader.class
	class.GuessedName = tree.guessed
	class.paths, class.copies = sync.OnceValue(class.index), sync.OnceValue(class.findCopies)
	return class, nil
}

func (r *rules) isGraded(id string) bool {
	return slices.ContainsFunc(r.Problems, func(p *problem.Problem) bool { return p.ID == id })
}

// problem returns the graded problem with an id, or else the first, whose languages stand in for the others'.
func (r *rules) problem(id string) *problem.Problem {
	return r.Problems[max(0, slices.IndexFunc(r.Problems, func(p *problem.Problem) bool { return p.ID == id }))]
}

// onlyProblem returns the id of the problem, if just one is graded.
func (r *rules) onlyProblem() string {
	if len(r.Problems) != 1 {
		return ""
	}
	return r.Problems[0].ID
}

// languageOf returns the language that a file's extension stands for in any of the problems, or "".
func (r *rules) languageOf(file string) string {
	for _, p := range r.Problems {
		if language := r.runner.Language(p, file); language != "" {
			return language
		}
	}
	return ""
}

func (r *rules) traits(language string) runner.LanguageTraits {
	for _, p := range r.Problems {
		if traits := r.runner.Traits(p, language); traits.ID != "" {
			return traits
		}
	}
	return runner.LanguageTraits{NeedsEntry: true}
}

func (r *rules) listed(name string) int {
	if r.Listed == nil {
		return 0
	}
	return len(r.Listed(name))
}

// areListedAlike reports whether the roster has two names for one student, such as an id and a login.
func (r *rules) areListedAlike(a, b string) bool {
	isA := func(entry int) bool { return slices.Contains(r.Listed(a), entry) }
	return r.listed(a) > 0 && slices.ContainsFunc(r.Listed(b), isA)
}

func (r *rules) ids() []string {
	return lists.Map(r.Problems, func(p *problem.Problem) string { return p.ID })
}

// takesFunction reports whether a solution to a problem needs no main.
func (r *rules) takesFunction(id string) bool {
	p := r.problem(id)
	return p.Function != nil || len(p.Grader) > 0 && !p.GraderIsLibrary
}
