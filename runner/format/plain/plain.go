// Package plain reads tests that are in no package: pairs of files in a folder or beside a source, and those of cph.
package plain

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/cms"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// TestFolders are where a problem's pairs may be, besides its own folder.
var TestFolders = []string{"test", "tests", "in", "tools/in", "samples", "sample"}

// Folder is a problem that was read from pairs.
type Folder struct {
	*read.Reader
	Flat bool // they lie in the top folder or in test/, as no other format's own layout has them
}

// Read reads the pairs at the top of t, or else in the first of its folders of tests that has any.
func Read(t *read.Tree) (*Folder, error) {
	dir, pairs, err := firstPairs(t, append([]string{"."}, TestFolders...), new(sorter))
	if err != nil {
		return nil, err
	}
	top, _ := t.List(".") // firstPairs has listed it
	var sources []string
	for _, it := range top {
		if !it.IsDir && read.IsCode(it.Path) {
			sources = append(sources, it.Path)
		}
	}
	r, err := newFolder(t, dir, pairs, cphFile(t, ""), sources)
	if err != nil {
		return nil, err
	}
	if owners := ownersOf(pairs); len(owners) > 1 {
		reason := "the cases are named after several problems (" + strings.Join(owners, ", ") + "); " +
			"give only the source, to take its own"
		r.P.Gaps = append(r.P.Gaps, problem.Gap{Level: problem.NoVerdicts, Reason: reason})
	}
	r.noteJury("", ".", dir)
	r.noteGenerator()
	return r, nil
}

// firstPairs returns the first of dirs that has pairs to keep, and those. With none, it returns test.
func firstPairs(t *read.Tree, dirs []string, s *sorter) (dir string, pairs []pair, err error) {
	for _, dir = range dirs {
		dir = t.Spelt(dir)
		if pairs, err = findPairs(t, dir, s.sources); err != nil {
			return dir, nil, err
		}
		pairs = s.keep(pairs)
		if len(pairs) > 0 {
			return dir, pairs, nil
		}
	}
	return "test", nil, nil
}

// newFolder makes a problem of the pairs and of cph's file, if there are either. New cases will go to dir.
// The sources are those that may have been run by hand there.
func newFolder(t *read.Tree, dir string, pairs []pair, cph string, sources []string) (*Folder, error) {
	if len(pairs) == 0 && cph == "" {
		return nil, ErrNoProblem
	}
	var notes []problem.Warning
	if !slices.ContainsFunc(pairs, func(p pair) bool { return p.files[roleInput] == "" }) {
		notes = dropOwnOutputs(t, pairs, sources)
	}
	cases, err := casesOf(t, pairs)
	if err != nil {
		return nil, err
	}
	top, _, _ := strings.Cut(dir, "/")
	r := &Folder{Reader: read.NewReader(t, New(dir, cases))}
	hasLoosePair := slices.ContainsFunc(pairs, func(p pair) bool { return !p.nested })
	r.Flat = hasLoosePair && slices.Contains([]string{".", "test", "tests"}, top)
	r.P.Warnings = notes
	if unused := unusedNamesakes(t, pairs); unused != nil {
		r.Warn("named like an input, but not used: %.300s; to make one the answer, end its name in .ans",
			strings.Join(unused, ", "))
	}
	nameFilesAsInFolders(r.P, pairs)
	if cph != "" {
		err = r.addCph(cph)
	}
	return r, cmp.Or(err, cms.ApplyToPairs(r.Reader))
}

// New returns the problem that a folder of pairs stands for.
func New(dir string, cases []problem.Case) *problem.Problem {
	return &problem.Problem{
		Dir: dir, Limits: read.DefaultLimits, Checker: problem.Checker{Name: "tokens"},
		Protocol: "testlib", Scoring: problem.PassFail, Cases: cases, Format: problem.Plain,
	}
}

// ErrNoProblem is the one error of any reader that is [fs.ErrNotExist].
var ErrNoProblem = text.Errorf(fs.ErrNotExist,
	"no problem.yaml, problem.xml or other package's file, and no pairs such as 1.in and 1.out, "+
		"there or in test/, tests/, samples/, in/, or folders such as test01/ or subtask1/")

// IsAnswered reports whether t is a plain folder with answered tests of its own.
func IsAnswered(t *read.Tree) bool {
	r, err := Read(t)
	return err == nil && r.Flat && slices.ContainsFunc(r.P.Cases, func(c problem.Case) bool { return c.Answer != nil })
}

// HasPairs is true of faulty pairs too, so that their problem is reported and not left out.
func HasPairs(t *read.Tree) bool {
	_, err := Read(t)
	return !errors.Is(err, ErrNoProblem)
}

// Sought says where the tests of a source with this file name are looked for.
func Sought(name string) string {
	return strings.NewReplacer("NAME", filename.Stem(name), "FILE", name).Replace(
		"looked for pairs such as 1.in and 1.out, 1.inp, input1.txt, I.1, NAME_input0.txt or NAME_sample_input.txt, " +
			"beside it and in test/, tests/, samples/, NAME/ or data/NAME/; " +
			"for folders such as test01/ or subtask1/ there; for in/ with or without out/; and for .cph/.FILE_*.prob")
}

// ReadBeside reads the tests of the source at an absolute path, whose folder is t.
func ReadBeside(t *read.Tree, source string) (*Folder, error) {
	beside, err := t.List(".")
	if err != nil {
		return nil, err
	}
	own := filename.Stem(source)
	s := &sorter{own: strings.ToLower(own), sources: map[string]bool{strings.ToLower(own): true}}
	for _, it := range beside {
		if !it.IsDir && toolchain.LanguageOf(it.Path) != "" {
			s.sources[strings.ToLower(filename.Stem(it.Path))] = true
		}
	}
	dir, pairs, err := firstPairs(t, []string{path.Join("test", own), path.Join("tests", own)}, new(sorter))
	if err == nil && pairs == nil {
		ownFolders := []string{own, path.Join("data", own), path.Join("samples", own)}
		dirs := slices.Concat(TestFolders[:2], []string{"."}, TestFolders[2:], ownFolders)
		dir, pairs, err = firstPairs(t, dirs, s)
	}
	if err != nil {
		return nil, err
	}
	if dir != "." { // an editor goes on saving its tests beside the source
		loose, _ := pairsAmong(t, ".", beside) // other files there are no longer tests, whatever is wrong with them
		pairs = append(slices.DeleteFunc(loose, func(p pair) bool { return p.owner != s.own }), pairs...)
	}
	allItsOwn := !slices.ContainsFunc(pairs, func(p pair) bool { return p.owner != s.own })
	if len(s.sources) > 1 && allItsOwn && (dir == "." || dir == "test") {
		dir = path.Join("test", own) // so that a new case is this source's alone
	}
	r, err := newFolder(t, dir, pairs, cphFile(t, source), []string{filepath.Base(source)})
	if err != nil {
		return nil, err
	}
	if len(s.others) > 0 {
		r.Warn("left out the cases named after other sources: %s", strings.Join(s.others, ", "))
	}
	r.noteJury(filepath.Base(source), dir) // above its tests, the folder is the user's, with whatever they keep there
	return r, nil
}

// sorter handles a whole contest kept in one folder, where b1.in goes with b.cpp and not with a.cpp.
type sorter struct {
	own     string
	sources map[string]bool // by stem, in lower case as is own
	others  []string        // the cases that were last left out on a guess
}

// keep returns the pairs that are for the source. The zero sorter keeps all.
func (s *sorter) keep(pairs []pair) []pair {
	if s.sources == nil {
		return pairs
	}
	// A lone name that no source has is the problem's.
	if owners := ownersOf(pairs); len(owners) > 1 || len(owners) == 1 && s.sources[owners[0]] {
		pairs = slices.DeleteFunc(pairs, func(p pair) bool { return p.owner != "" && p.owner != s.own })
	}
	var kept []pair
	guessed := map[string]bool{}
	s.others = nil
	for _, p := range pairs {
		owner := s.guessOwner(strings.ToLower(p.name))
		if owner != "" {
			guessed[owner] = true
		}
		if owner == "" || owner == s.own || p.owner == s.own {
			kept = append(kept, p)
		} else {
			s.others = append(s.others, p.name)
		}
	}
	if len(guessed) < 2 { // they are everybody's, since brute.cpp then solves the same problem
		kept, s.others = pairs, nil
	}
	return kept
}

// guessOwner returns the longest of the sources that is the first word of name.
func (s *sorter) guessOwner(name string) (owner string) {
	if read.LeadingDigits(name) > 0 {
		return "" // 1.cpp and 2.cpp may as well be two attempts
	}
	for i, r := range name + "." {
		if !unicode.IsLetter(r) && s.sources[name[:i]] {
			owner = name[:i]
		}
	}
	return owner
}

func ownersOf(pairs []pair) []string {
	owners := map[string]bool{}
	for _, p := range pairs {
		owners[p.owner] = true
	}
	delete(owners, "")
	return slices.Sorted(maps.Keys(owners))
}
