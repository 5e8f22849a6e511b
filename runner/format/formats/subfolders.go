package formats

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// Themis keeps a folder for each test, and LemonLime one for each subtask. A contest has one for
// each problem, so only a folder that is named as tests are, and holds no source, is taken.
var (
	testFolder   = text.Regexp(`(?i)^(?:(?:t|test|case|test[-_ ]?case|st|sub|subtask|group|set|batch)[-_. ]?)?\d+$`)
	sampleFolder = text.Regexp(`(?i)^(?:sample|example)s?$`)
)

// pairsBelow returns the pairs in the folders of tests among the items. sources has the stems of those that they might be named after.
func pairsBelow(t *tree, items []confine.Item, sources map[string]bool) (pairs []pair, err error) {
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
	slices.SortFunc(folders, func(a, b confine.Item) int { return compareNatural(strings.ToLower(a.Path), strings.ToLower(b.Path)) })
	for _, folder := range folders {
		inner, err := t.List(folder.Path)
		if err != nil {
			return nil, err
		} else if slices.ContainsFunc(inner, func(it confine.Item) bool { return isCode(it.Path) }) {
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
