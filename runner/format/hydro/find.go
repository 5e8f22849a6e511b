package hydro

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
)

// The names by which Hydro knows an input: a1.in or a2-1.in, in which 2 is the subtask; a.in1; and 1-a.in.
var (
	numberedName = text.Regexp(`^([\w.-]*?(?:(\d*)[-_])?(\d+))\.(?:in|IN|txt|TXT|in\.txt|IN\.TXT)$`)
	suffixedName = text.Regexp(`^(\D*)\.(?:in|IN)(\d+)$`)
	groupedName  = text.Regexp(`^(\D*(\d+)[-_](\d+))\.(?:in|IN)$`)
	prefixedName = text.Regexp(`^((\d+)[-_].*)\.(?:in|IN)$`)
)

// nameGuess is what an input's name says.
type nameGuess struct {
	subtask, id string // no subtask means that the tests score one by one
	outputs     []string
}

func guessTest(file string) (guesses []nameGuess) {
	outputs := func(base string, extensions ...string) (names []string) {
		for _, extension := range extensions {
			for _, name := range []string{base + "." + extension, base + "." + strings.ToUpper(extension)} {
				names = append(names, name, strings.NewReplacer("input", "output", "INPUT", "OUTPUT").Replace(name))
			}
		}
		return slices.DeleteFunc(names, func(name string) bool { return name == file })
	}
	if m := numberedName().FindStringSubmatch(strings.TrimPrefix(file, "input/")); m != nil {
		base := strings.TrimSuffix(file, m[0]) + m[1]
		guesses = append(guesses, nameGuess{m[2], m[3], outputs(base, "out", "out.txt", "ans", "ans.txt", "txt")})
	}
	if m := suffixedName().FindStringSubmatch(file); m != nil {
		guesses = append(guesses, nameGuess{"", m[2], outputs(m[1], "ou"+m[2], "out"+m[2])})
	}
	if m := groupedName().FindStringSubmatch(file); m != nil {
		guesses = append(guesses, nameGuess{m[2], m[3], outputs(m[1], "out", "ans")})
	}
	if m := prefixedName().FindStringSubmatch(file); m != nil {
		guesses = append(guesses, nameGuess{"", m[2], outputs(m[1], "out", "ans")})
	}
	return guesses
}

// findSubtasks pairs the files by their names, where config.yaml lists no cases. Its subtasks keep their settings.
func (r *reader) findSubtasks(given []*subtaskConfig) ([]*subtaskConfig, error) {
	exists := map[string]bool{}
	for _, dir := range []string{".", "input", "output"} {
		for _, it := range r.Items(path.Join(r.dir, dir)) {
			exists[path.Join(dir, it.Name())] = true
		}
	}
	files := slices.SortedFunc(maps.Keys(exists), read.CompareNatural)
	subtasks := slices.DeleteFunc(given, func(s *subtaskConfig) bool { return s.ID == nil })
	byID := map[int]*subtaskConfig{}
	for _, s := range subtasks {
		byID[*s.ID] = s
	}
	paired := map[string]bool{}
	for _, file := range files {
		guesses := guessTest(file)
		isThere := func(name string) bool { return exists[name] }
		i := slices.IndexFunc(guesses, func(g nameGuess) bool { return slices.ContainsFunc(g.outputs, isThere) })
		if i < 0 {
			continue
		}
		guess := guesses[i]
		subtask, _ := strconv.Atoi(cmp.Or(guess.subtask, "1")) // both are digits
		id, _ := strconv.Atoi(guess.id)
		if byID[subtask] == nil {
			byID[subtask] = &subtaskConfig{ID: &subtask}
			if guess.subtask == "" {
				byID[subtask].Type = "sum"
			}
			subtasks = append(subtasks, byID[subtask])
		}
		output := guess.outputs[slices.IndexFunc(guess.outputs, isThere)]
		byID[subtask].Cases = append(byID[subtask].Cases, caseConfig{Input: file, Output: output, ID: &id})
		paired[read.BaseOf(file)], paired[read.BaseOf(output)] = true, true
	}
	if len(paired) == 0 {
		return nil, fmt.Errorf("%s lists no cases, and there are no pairs such as 1.in and 1.out beside it", r.file)
	}
	for _, file := range files {
		if !paired[read.BaseOf(file)] {
			r.noteUnpaired(file)
		}
	}
	return subtasks, nil
}

// noteUnpaired tells of a file that looks like half of a test.
func (r *reader) noteUnpaired(file string) {
	name, extension := path.Join(r.dir, file), strings.ToLower(path.Ext(file))
	isNumbered := len(guessTest(read.BaseOf(file)+".in")) > 0
	switch {
	case isNumbered && extension == ".in":
		r.MarkIncomplete("%s has no output; add it, or remove the input", name)
	case isNumbered && (extension == ".out" || extension == ".ans"):
		r.MarkIncomplete("%s has no input; add it, or remove the output", name)
	case extension == ".in":
		r.Warn("%s is left out, as on Hydro, since its name has no number", name)
	}
}
