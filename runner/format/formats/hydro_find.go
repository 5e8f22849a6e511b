package formats

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// The names by which Hydro knows an input: a1.in or a2-1.in, in which 2 is the subtask; a.in1; and 1-a.in.
var (
	hydroNumbered = text.Regexp(`^([\w.-]*?(?:(\d*)[-_])?(\d+))\.(?:in|IN|txt|TXT|in\.txt|IN\.TXT)$`)
	hydroSuffixed = text.Regexp(`^(\D*)\.(?:in|IN)(\d+)$`)
	hydroGrouped  = text.Regexp(`^(\D*(\d+)[-_](\d+))\.(?:in|IN)$`)
	hydroPrefixed = text.Regexp(`^((\d+)[-_].*)\.(?:in|IN)$`)
)

// hydroGuess is what an input's name says.
type hydroGuess struct {
	subtask, id string // no subtask means that the tests score one by one
	outputs     []string
}

func guessHydroTest(file string) (guesses []hydroGuess) {
	outputs := func(base string, extensions ...string) (names []string) {
		for _, extension := range extensions {
			for _, name := range []string{base + "." + extension, base + "." + strings.ToUpper(extension)} {
				names = append(names, name, strings.NewReplacer("input", "output", "INPUT", "OUTPUT").Replace(name))
			}
		}
		return slices.DeleteFunc(names, func(name string) bool { return name == file })
	}
	if m := hydroNumbered().FindStringSubmatch(strings.TrimPrefix(file, "input/")); m != nil {
		base := strings.TrimSuffix(file, m[0]) + m[1]
		guesses = append(guesses, hydroGuess{m[2], m[3], outputs(base, "out", "out.txt", "ans", "ans.txt", "txt")})
	}
	if m := hydroSuffixed().FindStringSubmatch(file); m != nil {
		guesses = append(guesses, hydroGuess{"", m[2], outputs(m[1], "ou"+m[2], "out"+m[2])})
	}
	if m := hydroGrouped().FindStringSubmatch(file); m != nil {
		guesses = append(guesses, hydroGuess{m[2], m[3], outputs(m[1], "out", "ans")})
	}
	if m := hydroPrefixed().FindStringSubmatch(file); m != nil {
		guesses = append(guesses, hydroGuess{"", m[2], outputs(m[1], "out", "ans")})
	}
	return guesses
}

// findSubtasks pairs the files by their names, where config.yaml lists no cases. Subtasks that it has keep their settings.
func (r *hydroReader) findSubtasks(given []*hydroSubtask) ([]*hydroSubtask, error) {
	var files []string
	for _, dir := range []string{".", "input", "output"} {
		items, err := r.List(path.Join(r.dir, dir))
		if err != nil {
			return nil, err
		}
		for _, it := range items {
			files = append(files, path.Join(dir, it.Name()))
		}
	}
	slices.SortFunc(files, compareNatural)
	exists := map[string]bool{}
	for _, file := range files {
		exists[file] = true
	}
	subtasks := slices.DeleteFunc(given, func(s *hydroSubtask) bool { return s.ID == nil })
	byID := map[int]*hydroSubtask{}
	for _, s := range subtasks {
		byID[*s.ID] = s
	}
	paired := map[string]bool{}
	for _, file := range files {
		guesses := guessHydroTest(file)
		isThere := func(name string) bool { return exists[name] }
		i := slices.IndexFunc(guesses, func(g hydroGuess) bool { return slices.ContainsFunc(g.outputs, isThere) })
		if i < 0 {
			continue
		}
		guess := guesses[i]
		subtask, _ := strconv.Atoi(cmp.Or(guess.subtask, "1")) // both are digits
		id, _ := strconv.Atoi(guess.id)
		if byID[subtask] == nil {
			byID[subtask] = &hydroSubtask{ID: &subtask, Type: map[bool]keyword{true: "sum", false: "min"}[guess.subtask == ""]}
			subtasks = append(subtasks, byID[subtask])
		}
		output := guess.outputs[slices.IndexFunc(guess.outputs, isThere)]
		byID[subtask].Cases = append(byID[subtask].Cases, hydroCase{Input: file, Output: output, ID: &id})
		paired[baseOf(file)], paired[baseOf(output)] = true, true
	}
	if len(paired) == 0 {
		return nil, fmt.Errorf("%s lists no cases, and there are no pairs such as 1.in and 1.out beside it", r.file)
	}
	for _, file := range files {
		if !paired[baseOf(file)] {
			r.noteUnpaired(file)
		}
	}
	return subtasks, nil
}

// noteUnpaired tells of a file that looks like half of a test.
func (r *hydroReader) noteUnpaired(file string) {
	name, extension := path.Join(r.dir, file), strings.ToLower(path.Ext(file))
	isNumbered := len(guessHydroTest(baseOf(file)+".in")) > 0
	switch {
	case isNumbered && extension == ".in":
		r.markIncomplete("%s has no output; add it, or remove the input", name)
	case isNumbered && (extension == ".out" || extension == ".ans"):
		r.markIncomplete("%s has no input; add it, or remove the output", name)
	case extension == ".in":
		r.warn("%s is left out, as on Hydro, since its name has no number", name)
	}
}
