package plain

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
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
	// X.in, X.in.1
	{text.Regexp(`(?i)^(.+)\.(inp?|out|ans|expected|sol|cor)(?:(\.\d\w*)|\.txt)?$`), 1, 2, 3, false},
	// input1.txt
	{text.Regexp(`(?i)^(in|input|out|output|ans|answer|expected(?:[-_ ]?out(?:put)?)?)` +
		`[-_.]?(\d.*)?\.txt()$`), 2, 1, 3, false},
	{text.Regexp(`(?i)^(\d+)(?:\.(a))?()$`), 1, 2, 3, false},                     // 01, 01.a
	{text.Regexp(`(?i)^([io])\.(\d+[a-z]?)()$`), 2, 1, 3, false},                 // I.1, O.1
	{text.Regexp(`(?i)^(.+_)(input|output)(\d+)\.txt$`), 1, 2, 3, true},          // CompetiTest
	{text.Regexp(`(?i)^((?:.+_)?sample)_(input|output)\.txt()$`), 1, 2, 3, true}, // Hacker Cup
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

// OutputMarker is the file that marks a folder of a program's own outputs, which are never taken for answers.
const OutputMarker = ".judge-output"

// holdsOutputs reports whether the judge wrote the folder.
func holdsOutputs(t *read.Tree, dir string) bool { return t.Has(path.Join(dir, OutputMarker)) }

// findPairs returns the pairs in dir and in the folders of tests under it, in natural order.
func findPairs(t *read.Tree, dir string, sources map[string]bool) ([]pair, error) {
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
func pairsAmong(t *read.Tree, dir string, items []confine.Item) ([]pair, error) {
	found := map[pair]pair{}
	if err := addFiles(t, dir, items, found); err != nil {
		return nil, err
	}
	for _, it := range items {
		if name := strings.ToLower(it.Name()); it.IsDir && (name == "input" || name == "output") {
			inner, err := t.List(it.Path)
			if err := cmp.Or(err, addFiles(t, it.Path, inner, found)); err != nil {
				return nil, err
			}
		}
	}
	addBareInputs(t, dir, items, found)
	if err := addAnswersApart(t, dir, found); err != nil {
		return nil, err
	}
	// A lone output.txt is what some program left behind, and a lone X.expected is some other test's.
	maps.DeleteFunc(found, func(_, p pair) bool {
		isStray := p.name == "" || p.owner != "" || p.files[roleAnswer]+p.files[roleOutput] == ""
		return p.files[roleInput] == "" && isStray
	})
	return slices.SortedFunc(maps.Values(found), func(a, b pair) int {
		return cmp.Or(read.CompareNatural(a.name, b.name), cmp.Compare(a.naming, b.naming))
	}), nil
}

// addFiles adds those of a folder's items that have one of the namings.
func addFiles(t *read.Tree, dir string, items []confine.Item, found map[pair]pair) error {
	ownOutputs := holdsOutputs(t, dir)
	for _, it := range items {
		key, role, ok := classify(it.Name())
		if !ok || it.IsDir || role == roleOutput && ownOutputs {
			continue
		}
		// Compilers write a.out, or 1 for 1.cpp, beside the source.
		if (role == roleOutput || path.Ext(it.Path) == "") && t.IsBinary(it.Path) {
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

func casesOf(t *read.Tree, pairs []pair) ([]problem.Case, error) {
	var cases []problem.Case
	taken := map[string]bool{"": true}
	for _, p := range pairs {
		input := p.files[roleInput]
		if input == "" {
			return nil, fmt.Errorf("%s is an answer with no input; add the input or remove it", p.answer())
		}
		lower := strings.ToLower(p.name)
		c := problem.Case{Name: p.name, AnswerMayBeOutput: p.apart}
		c.Sample = strings.HasPrefix(lower, "sample") || strings.HasSuffix(lower, "_sample")
		if taken[c.Name] {
			c.Name = path.Base(input)
		}
		for taken[c.Name] {
			c.Name += "+"
		}
		taken[c.Name] = true
		var err error
		if c.Input, err = t.Data(input); err == nil && p.answer() != "" {
			c.Answer, err = t.Data(p.answer())
		}
		if err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// AtCoder's downloads, among others, keep the inputs in in/ under any names, and the answers in out/ under the same.

func isInFolder(dir string) bool { return strings.EqualFold(path.Base(dir), "in") }

// addBareInputs adds the files of in/ that have none of the namings, or elsewhere the numbers from 0000.txt up.
func addBareInputs(t *read.Tree, dir string, items []confine.Item, found map[pair]pair) {
	inFolder := isInFolder(dir)
	if !inFolder && !t.Has(path.Join(dir, "0000.txt")) {
		return
	}
	for _, it := range items {
		name, extension := filename.Stem(it.Path), strings.ToLower(path.Ext(it.Path))
		_, _, isPaired := classify(it.Name())
		isData := extension == ".txt" || inFolder && slices.Contains([]string{"", ".dat", ".input"}, extension)
		isNumber := read.LeadingDigits(name) == len(name)
		if it.IsDir || isPaired || !isData || !inFolder && !isNumber || strings.EqualFold(name, "readme") {
			continue
		}
		key := pair{name: it.Name(), naming: len(namings)}
		p := pair{name: name, naming: key.naming}
		p.files[roleInput] = it.Path
		found[key] = p
	}
}

// addAnswersApart gives the inputs of in/ their answers from out/, unless that holds a program's own outputs.
func addAnswersApart(t *read.Tree, dir string, found map[pair]pair) error {
	if !isInFolder(dir) {
		return nil
	}
	out := t.Spelt(path.Join(dir, "..", "out"))
	// The tools of an optimisation contest make in/ from seeds.txt, and there are no answers.
	if holdsOutputs(t, out) || strings.EqualFold(dir, "tools/in") || t.Has(path.Join(dir, "..", "seeds.txt")) {
		return nil
	}
	items, err := t.List(out)
	byFile, byCase := map[string]string{}, map[string]string{}
	for _, it := range items {
		if !it.IsDir {
			byFile[strings.ToLower(it.Name())], byCase[caseNameOf(it.Path)] = it.Path, it.Path
		}
	}
	for key, p := range found {
		input := p.files[roleInput]
		if input == "" || p.answer() != "" {
			continue
		}
		p.files[roleAnswer] = cmp.Or(byFile[strings.ToLower(path.Base(input))], byCase[caseNameOf(input)])
		p.apart = p.answer() != ""
		found[key] = p
	}
	return err
}

// caseNameOf is the same for in/1.in and out/1.out, or in/input1.txt and out/output1.txt.
func caseNameOf(file string) string {
	if key, _, ok := classify(path.Base(file)); ok {
		return strings.ToLower(key.name)
	}
	return strings.ToLower(filename.Stem(file))
}

// Themis keeps a folder for each test, and LemonLime one for each subtask. A contest has one for
// each problem, so only a folder that is named as tests are, and holds no source, is taken.
var (
	testFolder   = text.Regexp(`(?i)^(?:(?:t|test|case|test[-_ ]?case|st|sub|subtask|group|set|batch)[-_. ]?)?\d+$`)
	sampleFolder = text.Regexp(`(?i)^(?:sample|example)s?$`)
)

// pairsBelow returns the pairs in the folders of tests among the items, unless those are named after sources.
func pairsBelow(t *read.Tree, items []confine.Item, sources map[string]bool) (pairs []pair, err error) {
	var folders []confine.Item
	numbered := false
	for _, it := range items {
		if !it.IsDir {
			continue
		}
		switch isTests := testFolder().MatchString(it.Name()); {
		case isTests && sources[strings.ToLower(it.Name())]:
			return nil, nil
		case isTests || sampleFolder().MatchString(it.Name()):
			folders, numbered = append(folders, it), numbered || isTests
		}
	}
	if !numbered {
		return nil, nil
	}
	slices.SortFunc(folders, func(a, b confine.Item) int { return read.CompareFolded(a.Path, b.Path) })
	for _, folder := range folders {
		inner, err := t.List(folder.Path)
		if err != nil {
			return nil, err
		} else if slices.ContainsFunc(inner, func(it confine.Item) bool { return read.IsCode(it.Path) }) {
			continue
		}
		found, err := findPairs(t, folder.Path, nil)
		if err != nil {
			return nil, err
		}
		for _, p := range found {
			if len(found) == 1 {
				p.name, p.alone = "", true
			}
			p.name, p.owner, p.nested = path.Join(folder.Name(), p.name), "", true
			pairs = append(pairs, p)
		}
	}
	return pairs, nil
}

// nameFilesAsInFolders lets a submission use the files that every test's own folder has, as under Themis.
func nameFilesAsInFolders(p *problem.Problem, pairs []pair) {
	var input, output string
	for _, one := range pairs {
		if !one.alone {
			continue
		}
		name := path.Base(one.files[roleInput])
		if input != "" && !strings.EqualFold(input, name) {
			return
		}
		input, output = name, cmp.Or(output, one.files[roleOutput])
	}
	if input != "" {
		p.InputFile, p.OutputFile = input, path.Base(cmp.Or(output, filename.Stem(input)+".out"))
	}
}
