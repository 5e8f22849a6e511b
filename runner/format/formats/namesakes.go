package formats

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/problem"
)

// unusedNamesakes returns the files that share an input's name and are not used, as one of them may be meant for its answer.
func unusedNamesakes(t *tree, pairs []pair) (unused []string) {
	used, stems, folders := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, p := range pairs {
		input := p.files[roleInput]
		used[input], used[p.answer()], used[p.ownOutput] = true, true, true
		stems[pathStem(input)], folders[path.Dir(input)] = true, true
	}
	for dir := range folders {
		items, _ := t.List(dir) // reading the pairs has listed it
		for _, it := range items {
			isOwnOutput := strings.EqualFold(path.Ext(it.Path), ".out") && holdsOutputs(t, dir)
			if stems[pathStem(it.Path)] && !used[it.Path] && !it.IsDir && !isOwnOutput && !isProgram(t, it.Path) {
				unused = append(unused, it.Path)
			}
		}
	}
	slices.SortFunc(unused, compareNatural)
	return unused
}

func pathStem(name string) string { return strings.ToLower(baseOf(name)) }

func isProgram(t *tree, name string) bool {
	return isCode(name) || strings.EqualFold(path.Ext(name), ".exe") || t.isBinary(name)
}

// dropOwnOutputs takes from the pairs each output that one of the sources names, since running that by hand writes it.
// It returns a note for each.
func dropOwnOutputs(t *tree, pairs []pair, sources []string) (notes []problem.Warning) {
	for _, source := range sources {
		code, _ := problem.File(t.FS, source).Head(maxConfig) // its build reports the fault
		quoted := quotedIn(code)
		for i, p := range pairs {
			output := p.files[roleOutput]
			if output == "" || output != p.answer() {
				continue
			}
			// Sources often join the name from two parts, as in TASK ".out".
			if name := strings.ToLower(output); quoted[name] || quoted[path.Ext(name)] && quoted[pathStem(name)] {
				pairs[i].files[roleOutput], pairs[i].ownOutput = "", output
				notes = append(notes, problem.Warningf("%s is not taken for the answer, since %s"+
					" names that file and may have written it; keep the right answer in an .ans file or expected_output.txt", output, source))
			}
		}
	}
	return notes
}

// quotedIn returns, in lower case, every piece of the code that lies between two quotes.
func quotedIn(code []byte) map[string]bool {
	quoted := map[string]bool{}
	for piece := range bytes.FieldsFuncSeq(bytes.ToLower(code), func(r rune) bool { return r == '"' || r == '\'' }) {
		quoted[strings.TrimPrefix(string(piece), "./")] = true
	}
	return quoted
}
