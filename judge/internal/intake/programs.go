package intake

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// programs makes a try of each source that may start a program, with the others that it needs.
func (b *Bundle) programs(sources []*file) (tries []Try) {
	parts, isPart := b.link(sources)
	starts := lists.Filter(sources, func(f *file) bool { return !isPart[f] })
	for _, f := range starts {
		b.inherit(f, parts[f])
	}
	b.rank(starts)
	for _, f := range starts {
		t := b.tryOf(f)
		if len(parts[f]) > 0 {
			isOnly := !slices.ContainsFunc(starts, func(other *file) bool {
				return other != f && !other.isSpare && other.folder == f.folder
			})
			b.addParts(&t, f, parts[f], isOnly && !f.isSpare)
		}
		tries = append(tries, t)
	}
	return tries
}

// inherit lets the source that has main be for the one problem that its parts are named after.
func (b *Bundle) inherit(start *file, parts []*file) {
	named := lists.Filter(parts, func(f *file) bool { return f.evidence >= ByWord })
	isLinked := !b.rules.traits(b.rules.languageOfFile(start.node)).NeedsEntry
	if len(named) != 1 || start.evidence >= ByWord || start.isSpare || !isMain(start.own) && !isLinked {
		return
	}
	if id := named[0].problems[0]; !b.rules.takesFunction(id) && (start.problems == nil || start.problems[0] == id) {
		start.problems, start.evidence, named[0].isSpare = named[0].problems, ByWord, true
	}
}

// rank makes spare each source that a likelier one for the same problem stands beside.
func (b *Bundle) rank(starts []*file) {
	likelihood := func(f *file) int {
		language := b.rules.languageOfFile(f.node)
		switch {
		case f.content == guessed:
			return 1
		case toolchain.FactsOf(language).IsShell:
			return 2
		case f.evidence >= ByWord:
			return 5
		case isMain(f.own):
			return 4
		}
		return 3
	}
	placed := lists.Filter(starts, func(f *file) bool { return len(f.problems) == 1 && !f.isSpare })
	byProblem, _ := lists.Group(placed, func(f *file) string { return f.problems[0] })
	for _, rivals := range byProblem {
		for _, f := range rivals {
			f.isSpare = slices.ContainsFunc(rivals, func(other *file) bool {
				return likelihood(other) > likelihood(f) && (likelihood(f) < 3 || b.isBeside(other, f))
			})
		}
	}
}

// isBeside reports whether a source came with another, and is no earlier or later version of the whole.
func (b *Bundle) isBeside(named, other *file) bool {
	order, _ := compareNames(b.orderOf(named.own), b.orderOf(other.own))
	return order >= 0 && (named.folder == other.folder || zipOf(b, named.own) == zipOf(b, other.own))
}

// zipOf returns the own path of the nearest zip around a file, or ".".
func zipOf(b *Bundle, own string) string {
	for _, dir := range foldersAround(own) {
		if n := b.nodes[dir]; n != nil && n.isZip() {
			return dir
		}
	}
	return "."
}

var mainName = text.Regexp(`(?i)^_*main[\W_\d]*$`)

func isMain(file string) bool { return mainName().MatchString(filename.Stem(file)) }

// tryOf makes a try of one file, or of a folder of outputs.
func (b *Bundle) tryOf(f *file) Try {
	shown := b.shownAs(f.own)
	t := Try{
		Source:   problem.Source{FS: b.whole, Path: f.own, Name: shown, Encoding: b.rules.Encoding},
		Language: b.rules.languageOfFile(f.node), Start: shown, order: b.orderOf(f.own),
		Problems: f.problems, Around: f.around, Evidence: f.evidence,
		IsSpare: f.isSpare, IsGuessed: f.content == guessed && f.language != "", IsQuiet: f.isSpare && b.isRepository,
	}
	t.first, t.Personal, t.Heading = f.node, b.said(f.own).Personal, f.heading()
	t.Source.Language = cmp.Or(b.rules.Language, f.language)
	if f.problems == nil {
		t.Nearest = b.rules.nearest(filename.Stem(f.own))
	}
	dated := f.node
	if b.byClock { // what a zip holds has the times of its author's machine
		top, _, _ := strings.Cut(f.own, "/")
		dated = cmp.Or(b.nodes[top], dated)
	}
	if info, err := fs.Stat(dated.fsys, dated.path); err == nil {
		t.modified = info.ModTime()
	}
	return t
}

func (b *Bundle) orderOf(own string) order {
	top, _, _ := strings.Cut(own, "/")
	o := order{steps: slices.Clone(b.steps), serial: b.serial[top], byClock: b.byClock}
	for _, name := range slices.Backward(append([]string{own}, foldersAround(own)...)) {
		if name != "." {
			o.steps = append(o.steps, b.said(name).Version)
		}
	}
	return o
}

// addParts makes a try's source the folder around its files, with no other program in sight.
// If it is the only one in its problem's folder, it goes by that folder's name.
func (b *Bundle) addParts(t *Try, start *file, parts []*file, isOnly bool) {
	dir, nodes := path.Dir(start.own), maps.Clone(b.nodes)
	maps.DeleteFunc(nodes, func(_ string, n *node) bool { return b.rules.examine(n) != support })
	nodes[start.own] = start.node
	for _, f := range parts {
		dir, nodes[f.own] = commonFolder(dir, path.Dir(f.own)), f.node
		t.Parts = append(t.Parts, f.shown)
	}
	traits := b.rules.traits(t.Language)
	isOutside := func(f *file) bool { return f.folder != start.folder }
	isInFolder := start.around != "" && !slices.ContainsFunc(parts, isOutside)
	t.Alone, t.AloneFirst = new(t.Source), !traits.NeedsEntry && !isInFolder
	t.Source.FS, t.Source.Path = viewOf(nodes), dir
	if isOnly && isInFolder && b.nodes[start.folder] != nil {
		t.Source.Name = b.shownAs(start.folder)
	}
	switch extension := path.Ext(start.own); {
	case traits.NeedsEntry:
		inside := strings.TrimPrefix(start.own, dir+"/")
		t.Source.Entry = strings.TrimSuffix(inside, extension) + strings.ToLower(extension)
	case traits.Driver == "java":
		t.Source.Entry = filename.Stem(start.own)
	}
}

func commonFolder(a, b string) string {
	for a != "." && a != b && !strings.HasPrefix(b, a+"/") {
		a = path.Dir(a)
	}
	return a
}
