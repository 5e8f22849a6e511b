package intake

import (
	"cmp"
	"fmt"
	"path"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/filename"
)

// maxSources bounds those of a bundle that are read to see how they fit together.
const maxSources = 200

// Work is what a bundle holds.
type Work struct {
	Tries  []Try
	Unread []Unread
	Strays []record.Stray // the files that cannot be for any problem
}

// Unread is a file that gives no try, though it may be somebody's solution.
type Unread struct {
	record.Stray
	Problems []string // those that it may be for; nil for any
	// IsOpaque means that it may hide a later try. IsIdle means that it matters only if nothing else was handed in.
	IsOpaque, IsIdle bool
}

// file is one of a bundle's, with what the names say of it.
type file struct {
	*node
	own      string
	problems []string
	evidence Evidence
	around   string // the problem of the nearest folder that names one
	folder   string // that folder's own path
	isSpare  bool
}

// ReadAll finds the Work of every bundle side by side, as most of it is waiting for files.
func (c *Class) ReadAll() {
	var reading errgroup.Group
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for _, b := range c.Bundles {
		reading.Go(func() error {
			b.read()
			return nil
		})
	}
	_ = reading.Wait() // what cannot be read is part of the work
}

// read finds the bundle's programs, and its files that are part of none.
func (b *Bundle) read() {
	w := &b.Work
	b.whole = viewOf(b.nodes)
	for _, stray := range b.strays {
		if stray.Unreadable {
			w.Unread = append(w.Unread, Unread{Stray: stray, Problems: b.problemsOfStray(stray), IsOpaque: true})
		} else {
			w.Strays = append(w.Strays, stray)
		}
	}
	files := b.takeOutputs(w, b.nameFiles())
	var sources []*file
	for _, f := range files {
		if b.rules.examine(f.node) >= guessed {
			sources = append(sources, f)
		} else {
			b.setAside(w, f)
		}
	}
	if len(sources) > maxSources {
		reason := fmt.Sprintf("it has more than %d sources, so only those named after a problem are read", maxSources)
		stray := record.Stray{Path: b.Shown, Reason: reason, Unreadable: true}
		w.Unread = append(w.Unread, Unread{Stray: stray, IsOpaque: true})
		sources = lists.Filter(sources, func(f *file) bool { return f.evidence == ByName })
		sources = sources[:min(len(sources), maxSources)]
	}
	w.Tries = append(w.Tries, b.programs(sources)...)
}

// problemsOfStray returns the problem that a file which could not be opened was handed in for, or nil.
// An archive's own name is not enough, as it may hold more than it says.
func (b *Bundle) problemsOfStray(stray record.Stray) []string {
	id := b.Section.problem
	if b.rules.languageOf(stray.Path) != "" {
		id = cmp.Or(b.rules.Read(filename.Stem(stray.Path)).Problem(), id)
	}
	if id == "" {
		return nil
	}
	return []string{id}
}

// nameFiles gives each file the problems of its own name, or else of the nearest folder's.
// A folder that holds a source for another problem than its own speaks for none.
func (b *Bundle) nameFiles() (files []*file) {
	isMixed := map[string]bool{}
	for _, own := range b.files {
		if b.rules.examine(b.nodes[own]) < guessed {
			continue
		}
		inner := b.said(own).Problem()
		for _, dir := range foldersAround(own) {
			id := b.problemOf(dir)
			isMixed[dir] = isMixed[dir] || inner != "" && id != "" && id != inner
			inner = cmp.Or(inner, id)
		}
	}
	for _, own := range b.files {
		said := b.said(own)
		f := &file{node: b.nodes[own], own: own, problems: said.Problems, isSpare: said.IsTool}
		for _, dir := range foldersAround(own) {
			if f.around, f.folder = b.problemOf(dir), dir; f.around != "" {
				break
			}
			f.isSpare = f.isSpare || dir != "." && b.said(dir).IsTool && !said.IsExact
		}
		isPlaced := f.around != "" && (f.folder != "." || b.problem != "") // and is not merely for the only problem
		switch {
		case said.IsExact && !isPlaced, isPlaced && f.around == said.Problem() && (said.IsExact || !said.ByLetter):
			f.evidence = ByName
		case said.Problems != nil:
			f.evidence = ByWord
		case f.around != "" && !isMixed[f.folder]:
			f.problems, f.evidence = []string{f.around}, ByFolder
		}
		graded := lists.Filter(f.problems, b.rules.isGraded)
		switch {
		case len(graded) > 0 || f.problems == nil:
		case f.evidence == ByWord: // it may only sound like a problem that is not graded now
			f.problems, f.evidence, f.isSpare = nil, Unnamed, true
		default:
			continue
		}
		files = append(files, f)
	}
	return files
}

// foldersAround returns the own paths of those around a file, from the nearest to the bundle's own.
func foldersAround(own string) (folders []string) {
	for own != "." {
		own = path.Dir(own)
		folders = append(folders, own)
	}
	return folders
}

// problemOf returns the id of the problem that one of the bundle's folders is for, or "".
func (b *Bundle) problemOf(dir string) string {
	switch {
	case dir != ".":
		return b.said(dir).Problem()
	case b.problem != "" || b.Section.isForAnother || b.Name == "":
		return b.problem
	}
	return b.rules.onlyProblem()
}

// setAside lists a file that is no source, unless it plainly came with one.
func (b *Bundle) setAside(w *Work, f *file) {
	what := b.rules.examine(f.node)
	stray := record.Stray{Path: f.shown, Reason: "it is not a source"}
	switch {
	case what == foreign:
		stray.Reason = "it is in no known language; name one with --lang, or add a [language.NAME] table"
		stray.Unreadable = true
		w.Unread = append(w.Unread, Unread{Stray: stray, Problems: f.problems})
	case f.evidence < ByWord && (b.isRepository || what == support && (lex.IsHeader(f.own) || path.Dir(f.own) != ".")):
	case what == document && !strings.EqualFold(filename.Stem(f.own), "readme"):
		isIdle := f.evidence == Unnamed && (!mayHoldCode(f.own) || strings.Count(f.own, "/") > 1)
		w.Unread = append(w.Unread, Unread{Stray: stray, Problems: f.problems, IsIdle: isIdle})
	default:
		w.Strays = append(w.Strays, stray)
	}
}
