package formats

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// namings match the files of a pair. The groups are the case's name, the file's
// role and the rest of the name, in the order given beside each.
var namings = []struct {
	pattern          func() *regexp.Regexp
	name, role, rest int
	// owned means that the name starts with that of the source or the problem, as a folder may hold a whole contest.
	owned bool
}{
	{text.Regexp(`(?i)^(.+)\.(inp?|out|ans|expected|sol|cor)(?:(\.\d\w*)|\.txt)?$`), 1, 2, 3, false},                           // X.in, X.in.1
	{text.Regexp(`(?i)^(in|input|out|output|ans|answer|expected(?:[-_ ]?out(?:put)?)?)[-_.]?(\d.*)?\.txt()$`), 2, 1, 3, false}, // input1.txt
	{text.Regexp(`(?i)^(\d+)(?:\.(a))?()$`), 1, 2, 3, false},                                                                   // 01, 01.a
	{text.Regexp(`(?i)^([io])\.(\d+[a-z]?)()$`), 2, 1, 3, false},                                                               // I.1, O.1
	{text.Regexp(`(?i)^(.+_)(input|output)(\d+)\.txt$`), 1, 2, 3, true},                                                        // CompetiTest
	{text.Regexp(`(?i)^((?:.+_)?sample)_(input|output)\.txt()$`), 1, 2, 3, true},                                               // Hacker Cup
}

// The roles of a file. Of the last four, the earliest is the answer: beside
// a file that is named as expected, an output is what some program wrote.
const (
	roleInput = iota
	roleAnswer
	roleExpected
	roleSolved
	roleOutput
	roles
)

// pair holds the paths of one case's files, by role.
type pair struct {
	name   string
	naming int
	owner  string // the source or problem that its naming says it is for, in lower case
	files  [roles]string
	apart  bool // its answer is from out/
	nested bool // it is in a folder of tests below the problem's
	alone  bool // it has that folder to itself

	ownOutput string // the output that it had, which a source may have written
}

func (p pair) answer() string {
	return cmp.Or(p.files[roleAnswer], p.files[roleExpected], p.files[roleSolved], p.files[roleOutput])
}

func classify(file string) (key pair, role int, ok bool) {
	for i, n := range namings {
		m := n.pattern().FindStringSubmatch(file)
		if m == nil {
			continue
		}
		switch word := strings.ToLower(m[n.role]); {
		case strings.HasPrefix(word, "a"):
			role = roleAnswer
		case strings.HasPrefix(word, "e"):
			role = roleExpected
		case word == "sol" || word == "cor":
			role = roleSolved
		case strings.HasPrefix(word, "o"):
			role = roleOutput
		}
		key = pair{name: m[n.name] + m[n.rest], naming: i}
		if n.owned {
			key.owner = strings.ToLower(key.name[:max(0, strings.LastIndex(key.name, "_"))])
		}
		return key, role, true
	}
	return pair{}, 0, false
}

// OutputMarker is the file that marks a folder of a program's own outputs.
const OutputMarker = ".judge-output"

// holdsOutputs reports whether the judge wrote the folder.
func holdsOutputs(t *tree, dir string) bool { return t.Has(path.Join(dir, OutputMarker)) }

// findPairs returns the pairs in dir and in the folders of tests under it, in natural order.
func findPairs(t *tree, dir string, sources map[string]bool) ([]pair, error) {
	items, err := t.List(dir)
	if err != nil {
		return nil, err
	}
	pairs, err := pairsAmong(t, dir, items)
	if err != nil {
		return nil, err
	}
	below, err := pairsBelow(t, items, sources)
	return append(pairs, below...), err
}

// pairsAmong returns the pairs among the items of dir, and in CMS's input/ and output/ there.
func pairsAmong(t *tree, dir string, items []confine.Item) ([]pair, error) {
	found := map[pair]pair{}
	err := addFiles(t, dir, items, found)
	for _, it := range items {
		if name := strings.ToLower(it.Name()); err == nil && it.IsDir && (name == "input" || name == "output") {
			var inner []confine.Item
			if inner, err = t.List(it.Path); err == nil {
				err = addFiles(t, it.Path, inner, found)
			}
		}
	}
	if err != nil {
		return nil, err
	}
	addBareInputs(t, dir, items, found)
	if err := addAnswersApart(t, dir, found); err != nil {
		return nil, err
	}
	// A lone output.txt is what some program left behind, and a lone X.expected is some other test's.
	maps.DeleteFunc(found, func(_, p pair) bool {
		return p.files[roleInput] == "" && (p.name == "" || p.owner != "" || p.files[roleAnswer]+p.files[roleOutput] == "")
	})
	return slices.SortedFunc(maps.Values(found), func(a, b pair) int {
		return cmp.Or(compareNatural(a.name, b.name), cmp.Compare(a.naming, b.naming))
	}), nil
}

// addFiles adds those of a folder's items that have one of the namings.
func addFiles(t *tree, dir string, items []confine.Item, found map[pair]pair) error {
	ownOutputs := holdsOutputs(t, dir)
	for _, it := range items {
		key, role, ok := classify(it.Name())
		if !ok || it.IsDir || role == roleOutput && ownOutputs {
			continue
		}
		// Compilers write a.out, or 1 for 1.cpp, beside the source.
		if (role == roleOutput || path.Ext(it.Path) == "") && t.isBinary(it.Path) {
			continue
		}
		p := cmp.Or(found[key], key)
		if other := p.files[role]; other != "" {
			return fmt.Errorf("%s and %s are the same file of one case; rename or remove one", other, it.Path)
		}
		p.files[role] = it.Path
		found[key] = p
	}
	return nil
}

func casesOf(t *tree, pairs []pair) ([]problem.Case, error) {
	var cases []problem.Case
	taken := map[string]bool{"": true}
	for _, p := range pairs {
		input := p.files[roleInput]
		if input == "" {
			return nil, fmt.Errorf("%s is an answer with no input; add the input or remove it", p.answer())
		}
		lower := strings.ToLower(p.name)
		c := problem.Case{Name: p.name, Sample: strings.HasPrefix(lower, "sample") || strings.HasSuffix(lower, "_sample"), AnswerMayBeOutput: p.apart}
		if taken[c.Name] {
			c.Name = path.Base(input)
		}
		for taken[c.Name] {
			c.Name += "+"
		}
		taken[c.Name] = true
		var err error
		if c.Input, err = t.data(input); err == nil && p.answer() != "" {
			c.Answer, err = t.data(p.answer())
		}
		if err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// compareNatural orders runs of digits by their value, so 2 comes before 10.
func compareNatural(a, b string) int {
	for x, y := a, b; x != "" && y != ""; {
		m, n := leadingDigits(x), leadingDigits(y)
		var order int
		if m > 0 && n > 0 {
			u, v := strings.TrimLeft(x[:m], "0"), strings.TrimLeft(y[:n], "0")
			order = cmp.Or(cmp.Compare(len(u), len(v)), cmp.Compare(u, v))
		} else {
			m, n, order = 1, 1, cmp.Compare(x[0], y[0])
		}
		x, y = x[m:], y[n:]
		if order == 0 && (x == "" || y == "") {
			order = cmp.Compare(len(x), len(y))
		}
		if order != 0 {
			return order
		}
	}
	return cmp.Compare(a, b)
}

func leadingDigits(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }
