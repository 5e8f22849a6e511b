package intake

import (
	"cmp"
	"slices"
	"time"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
)

// Try is one program that a student handed in.
type Try struct {
	Source problem.Source
	// Alone, if set, is its first file without the others.
	// It is built if Source does not build, or first if AloneFirst is set.
	Alone      *problem.Source
	AloneFirst bool
	Language   string
	Start      string   // the path of its first file
	Parts      []string // those of the others
	Drafts     []string // those that turn out to be no parts

	// Problems are those that its name or else its folder's speaks for, and Around is the latter.
	Problems []string
	Around   string
	Evidence Evidence
	// IsSpare means that it is more likely a tool, a draft or a part of another program than a solution.
	IsSpare bool
	// IsGuessed means that its language is, so that a failure proves nothing.
	IsGuessed bool
	IsQuiet   bool     // it is spare and came with a repository, so nobody need be told of it
	Nearest   string   // the problem whose id its name may misspell
	Heading   string   // its first lines, in which its author may give their name
	Personal  []string // the words of its own name that may be somebody's
	order

	first *node
}

// Relabelled returns the try in the language that its text suggests, and whether that is another than its extension's.
func (t Try) Relabelled() (Try, bool) {
	if t.Source.Language != "" || t.Language == Outputs {
		return t, false
	}
	language := toolchain.LanguageIn(t.first.head(sniffed))
	isSame := t.Language == language || t.Language == toolchain.FactsOf(language).SubsetOf
	isOther := language != "" && t.Language != "" && !isSame
	t.Language, t.Source.Language = language, language
	return t, isOther
}

// Evidence is how well its names say which problem a try is for.
type Evidence int

// The kinds of evidence, from the weakest.
const (
	Unnamed  Evidence = iota
	ByFolder          // or by there being only one problem
	ByWord            // its own name holds the problem's, and more
	ByName
)

// Problem returns the id of the one problem that the names speak for, or "".
func (t Try) Problem() string { return naming.Name{Problems: t.Problems}.Problem() }

// order places a try among a student's others.
type order struct {
	steps    []naming.Version // of each name in its path
	serial   int64            // the system's own order of uploads; 0 if there is none
	modified time.Time
	byClock  bool // the time is that of the upload, and the number in its name says nothing
}

func (o order) last() naming.Version { return o.steps[len(o.steps)-1] }

// Certainty is how far an order can be trusted.
type Certainty int

// The certainties, from the least.
const (
	Unknown   Certainty = iota
	Faint               // by depth or by the files' times, which copying changes
	Suggested           // by such words as "final" and "old"
	Sure                // by ids, dates or versions
)

// Compare is negative if a was handed in before b.
func Compare(a, b Try) (int, Certainty) {
	byNames, certainty := compareNames(a.order, b.order)
	const copying = time.Minute // files that were copied or unpacked together differ by less
	byClock := 0
	if a.modified.Sub(b.modified).Abs() > copying {
		byClock = a.modified.Compare(b.modified)
	}
	byUpload := 0
	switch {
	case a.serial != 0 && b.serial != 0:
		byUpload = cmp.Compare(a.serial, b.serial)
	case a.byClock && b.byClock:
		byUpload = byClock
	}
	// Files that are uploaded together have an order too, so that counts only between versions of one thing.
	x, y := a.last(), b.last()
	isSame := x.Bare == y.Bare && x.Number == y.Number || a.Evidence == ByName && b.Evidence == ByName
	x.Copy, y.Copy, x.Lean, y.Lean = 0, 0, a.lean(0), b.lean(0)
	switch byVersion, _ := naming.Compare(x, y); {
	case byUpload != 0 && isSame && byUpload*byVersion >= 0:
		return byUpload, Sure
	case byUpload != 0 && byUpload*byVersion >= 0:
		return byUpload, Suggested
	case byUpload != 0:
		return byUpload, Faint
	case byNames != 0:
		return byNames, certainty
	}
	if faint := cmp.Or(cmp.Compare(len(b.steps), len(a.steps)), byClock); faint != 0 {
		return faint, Faint
	}
	return 0, Unknown
}

// compareNames goes by the first names in which two paths differ.
func compareNames(a, b order) (int, Certainty) {
	for i := range min(len(a.steps), len(b.steps)) {
		x, y := a.steps[i], b.steps[i]
		if x == y {
			continue
		}
		switch order, isSure := naming.Compare(x, y); {
		case order == 0:
		case a.byClock && b.byClock && x.Copy != y.Copy:
			return order, Faint
		case isSure && a.lean(i+1) == b.lean(i+1):
			return order, Sure
		default:
			return order, Suggested
		}
		break
	}
	return cmp.Compare(a.lean(0), b.lean(0)), Suggested
}

// lean adds up such words as "final" and "old", from a step on.
func (o order) lean(from int) (sum int) {
	for _, step := range o.steps[from:] {
		sum += step.Lean
	}
	return sum
}

// IsVersionOf reports whether the paths of two tries differ only in their versions.
func (t Try) IsVersionOf(other Try) bool {
	named := func(o order) []naming.Version {
		return lists.Filter(o.steps, func(v naming.Version) bool { return v.Bare != "" })
	}
	return slices.EqualFunc(named(t.order), named(other.order), naming.Version.IsVersionOf)
}

// HasVersion reports whether its path states a version or a date. A copy's number may be on any file of the same name.
func (t Try) HasVersion() bool {
	return slices.ContainsFunc(t.steps, func(v naming.Version) bool { return v.HasNumber && !v.IsLoose || v.Date != "" })
}

// Reorder takes a name with no number for the newest and not the first, where another try says that it is version 1.
func Reorder(tries []Try) {
	isFirst := func(t Try) bool { return t.last().HasNumber && t.last().Number <= 1 }
	if !slices.ContainsFunc(tries, isFirst) {
		return
	}
	for i, t := range tries {
		if !t.last().HasNumber && t.last().Lean == 0 {
			tries[i].steps = slices.Clone(t.steps)
			tries[i].steps[len(t.steps)-1].Lean++
		}
	}
}
