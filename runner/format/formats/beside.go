package formats

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/filename"
)

// Sought says where the tests of a source with this file name are looked for.
func Sought(name string) string {
	return strings.NewReplacer("NAME", filename.Stem(name), "FILE", name).Replace(
		"looked for pairs such as 1.in and 1.out, 1.inp, input1.txt, I.1, NAME_input0.txt or NAME_sample_input.txt, " +
			"beside it and in test/, tests/, samples/, NAME/ or data/NAME/; for folders such as test01/ or subtask1/ there; " +
			"for in/ with or without out/; and for .cph/.FILE_*.prob")
}

// readBeside reads the tests of the source at an absolute path, whose folder is t.
func readBeside(t *tree, source string) (*plainFolder, error) {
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
	dir, pairs, err := firstPairs(t, []string{path.Join("test", own), path.Join("tests", own)}, nil, keepAll)
	if err == nil && pairs == nil {
		dirs := append(slices.Insert(slices.Clone(testFolders), 2, "."), own, path.Join("data", own), path.Join("samples", own))
		dir, pairs, err = firstPairs(t, dirs, s.sources, s.keep)
	}
	if err != nil {
		return nil, err
	}
	if dir != "." { // an editor goes on saving its tests beside the source
		loose, _ := pairsAmong(t, ".", beside) // other files there are no longer tests, whatever is wrong with them
		pairs = append(slices.DeleteFunc(loose, func(p pair) bool { return p.owner != s.own }), pairs...)
	}
	if len(s.sources) > 1 && !slices.ContainsFunc(pairs, func(p pair) bool { return p.owner != s.own }) && (dir == "." || dir == "test") {
		dir = path.Join("test", own) // so that a new case is this source's alone
	}
	r, err := plainProblem(t, dir, pairs, cphFile(t, source), []string{filepath.Base(source)})
	if err != nil {
		return nil, err
	}
	if len(s.others) > 0 {
		r.warn("left out the cases named after other sources: %s", strings.Join(s.others, ", "))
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

// keep returns the pairs that are for the source.
func (s *sorter) keep(pairs []pair) []pair {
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
	if leadingDigits(name) > 0 {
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
