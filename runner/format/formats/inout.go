package formats

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/filename"
)

// AtCoder's downloads, among others, keep the inputs in in/ under any names, and the answers in out/ under the same.

func isInFolder(dir string) bool { return strings.EqualFold(path.Base(dir), "in") }

// addBareInputs adds the files of in/ that have none of the namings, or elsewhere the numbers from 0000.txt up.
func addBareInputs(t *tree, dir string, items []confine.Item, found map[pair]pair) {
	inFolder := isInFolder(dir)
	if !inFolder && !t.Has(path.Join(dir, "0000.txt")) {
		return
	}
	for _, it := range items {
		name, extension := filename.Stem(it.Path), strings.ToLower(path.Ext(it.Path))
		_, _, isPaired := classify(it.Name())
		isData := extension == ".txt" || inFolder && slices.Contains([]string{"", ".dat", ".input"}, extension)
		if it.IsDir || isPaired || !isData || !inFolder && leadingDigits(name) < len(name) || strings.EqualFold(name, "readme") {
			continue
		}
		key := pair{name: it.Name(), naming: len(namings)}
		p := pair{name: name, naming: key.naming}
		p.files[roleInput] = it.Path
		found[key] = p
	}
}

// addAnswersApart gives the inputs of in/ their answers from out/, unless that holds a program's own outputs.
func addAnswersApart(t *tree, dir string, found map[pair]pair) error {
	if !isInFolder(dir) {
		return nil
	}
	out := t.spelt(path.Join(dir, "..", "out"))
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
