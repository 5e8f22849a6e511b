package plain

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// unusedNamesakes returns the unused files that share an input's name, as one may be meant for its answer.
func unusedNamesakes(t *read.Tree, pairs []pair) (unused []string) {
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
	slices.SortFunc(unused, read.CompareNatural)
	return unused
}

func pathStem(name string) string { return strings.ToLower(read.BaseOf(name)) }

func isProgram(t *read.Tree, name string) bool {
	return read.IsCode(name) || strings.EqualFold(path.Ext(name), ".exe") || t.IsBinary(name)
}

// dropOwnOutputs takes from the pairs each output that one of the sources names, since running that by hand writes it.
// It returns a note for each.
func dropOwnOutputs(t *read.Tree, pairs []pair, sources []string) (notes []problem.Warning) {
	for _, source := range sources {
		code, _ := problem.File(t.FS, source).Head(read.MaxConfig) // its build reports the fault
		quoted := quotedIn(code)
		for i, p := range pairs {
			output := p.files[roleOutput]
			if output == "" || output != p.answer() {
				continue
			}
			// Sources often join the name from two parts, as in TASK ".out".
			if name := strings.ToLower(output); quoted[name] || quoted[path.Ext(name)] && quoted[pathStem(name)] {
				pairs[i].files[roleOutput], pairs[i].ownOutput = "", output
				const why = "%s is not taken for the answer, since %s names that file and may have written it; " +
					"keep the right answer in an .ans file or expected_output.txt"
				notes = append(notes, problem.Warningf(why, output, source))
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

var (
	juryFile = text.Regexp(`(?i)^(\w*chk|check|\w*checker|interactor|interactive|communicator|graders?|` +
		`manager|scorer|spj|judger?|output_validators?|stubs?|implementer|require)$`)
	generatorFile = text.Regexp(`(?i)^(gen|generate|\w*generators?|generatore|gen_\w+|\w+_gen)$`)
)

// programNamed returns the first source, or folder with one, in the dirs whose stem fits; "" if there is none.
func programNamed(t *read.Tree, fits func(stem string) bool, dirs ...string) string {
	for _, dir := range dirs {
		items, _ := t.List(dir) // reading the pairs has listed the folder that matters
		for _, it := range items {
			if !fits(filename.Stem(it.Path)) {
				continue
			}
			inner := []string{it.Path}
			if it.IsDir {
				inner, _ = t.Files(it.Path) // likewise
			}
			isBuilt := !it.IsDir && path.Ext(it.Path) == "" && t.IsBinary(it.Path) && it.Name() != "judge"
			if isBuilt || slices.ContainsFunc(inner, read.IsCode) {
				return it.Path
			}
		}
	}
	return ""
}

// JuryIn returns the first program in the dirs that is named like the jury's and unlike the source; "" if none is.
func JuryIn(t *read.Tree, source string, dirs ...string) string {
	return programNamed(t, func(name string) bool {
		return juryFile().MatchString(name) && !strings.EqualFold(name, filename.Stem(source))
	}, dirs...)
}

// noteJury keeps pairs from being compared by tokens while a checker or an interactor lies unused in one of the dirs.
func (r *Folder) noteJury(source string, dirs ...string) {
	if program := JuryIn(r.Tree, source, dirs...); program != "" && r.P.Checker.Program == nil {
		r.AskFor("checker", "%s looks like a program of the jury, "+
			"and nothing says whether to use it or a comparison such as tokens", program)
	}
}

// noteGenerator keeps samples from standing for a problem whose other cases have yet to be made.
func (r *Folder) noteGenerator() {
	if slices.ContainsFunc(r.P.Cases, func(c problem.Case) bool { return !c.Sample }) {
		return
	}
	if program := programNamed(r.Tree, generatorFile().MatchString, ".", r.P.Dir); program != "" {
		r.MarkIncomplete("there are only samples, and %s may make the other cases; put those beside the samples",
			program)
	}
}
