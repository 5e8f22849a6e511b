package formats

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/runner/problem"
)

// defaultLimits apply where a problem states none.
var defaultLimits = problem.Limits{Time: 10 * time.Second, Memory: 1 << 30, Output: 64 << 20}

// testFolders are where a problem's pairs may be, besides its own folder.
var testFolders = []string{"test", "tests", "in", "tools/in", "samples", "sample"}

// readPlain reads the pairs at the top of t, or else in the first of its folders of tests that has any.
func readPlain(t *tree) (*problem.Problem, error) {
	dir, pairs, err := firstPairs(t, append([]string{"."}, testFolders...), nil, func(pairs []pair) []pair { return pairs })
	if err != nil {
		return nil, err
	}
	top, _ := t.List(".") // firstPairs has listed it
	var sources []string
	for _, it := range top {
		if !it.IsDir && isCode(it.Path) {
			sources = append(sources, it.Path)
		}
	}
	p, err := plainProblem(t, dir, pairs, cphFile(t, ""), sources)
	if err != nil {
		return nil, err
	}
	if owners := ownersOf(pairs); len(owners) > 1 {
		reason := "the cases are named after several problems (" + strings.Join(owners, ", ") + "); give only the source, to take its own"
		p.Gaps = append(p.Gaps, problem.Gap{Level: problem.NoVerdicts, Reason: reason})
	}
	noteJury(t, p, "", ".", dir)
	noteGenerator(t, p)
	return p, nil
}

// firstPairs returns the first of dirs that has pairs to keep, and those. With none, it returns test.
func firstPairs(t *tree, dirs []string, sources map[string]bool, keep func([]pair) []pair) (dir string, pairs []pair, err error) {
	for _, dir = range dirs {
		dir = t.spelt(dir)
		if pairs, err = findPairs(t, dir, sources); err != nil {
			return dir, nil, err
		}
		if pairs = keep(pairs); len(pairs) > 0 {
			return dir, pairs, nil
		}
	}
	return "test", nil, nil
}

// plainProblem makes a problem of the pairs and of cph's file, if there are either. New cases will go to dir.
// The sources are those that may have been run by hand there.
func plainProblem(t *tree, dir string, pairs []pair, cph string, sources []string) (*problem.Problem, error) {
	if len(pairs) == 0 && cph == "" {
		return nil, noProblem{}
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
	t.flat = slices.Contains([]string{".", "test", "tests"}, top) && slices.ContainsFunc(pairs, func(p pair) bool { return !p.nested })
	p := Plain(dir, cases)
	p.Warnings = notes
	if unused := unusedNamesakes(t, pairs); unused != nil {
		warn(p, "named like an input, but not used: %.300s; to make one the answer, end its name in .ans", strings.Join(unused, ", "))
	}
	nameFilesAsInFolders(p, pairs)
	if cph != "" {
		err = addCph(t, p, cph)
	}
	return p, cmp.Or(err, applyCMSTask(t, p))
}

// Plain returns the problem that a folder of pairs stands for.
func Plain(dir string, cases []problem.Case) *problem.Problem {
	return &problem.Problem{
		Dir: dir, Limits: defaultLimits, Checker: problem.Checker{Name: "tokens"},
		Protocol: "testlib", Scoring: problem.PassFail, Cases: cases, Format: problem.Plain,
	}
}

// Examples returns the problem, as yet with no cases, that examples of a function stand for.
func Examples(function *problem.Signature) *problem.Problem {
	p := Plain("", nil)
	p.ID, p.Title = function.Name, function.Name
	p.Function, p.Checker.Tolerance, p.Format = function, function.Tolerance(), problem.Examples
	return p
}

// applyCMSTask gives plain pairs the limits of a task.yaml beside them. It refuses the programs of CMS, which need its layout.
func applyCMSTask(t *tree, p *problem.Problem) error {
	hasTask := t.Has(path.Join(p.Dir, "task.yaml"))
	if !hasTask && !t.IsDir(path.Join(p.Dir, "input")) {
		return nil
	}
	for _, name := range []string{"check/checker", "cor/correttore", "check/manager", "cor/manager", "sol/grader"} {
		if found := newGatherer(t).named(path.Join(p.Dir, path.Dir(name)), path.Base(name)); len(found) > 0 {
			return fmt.Errorf("%s: this is a program for CMS, whose tasks have a task.yaml, and input/ or gen/, in the folder that you name", found[0])
		}
	}
	if !hasTask {
		return nil
	}
	task, err := readCMSTask(t, p.Dir, p)
	if err == nil && task.ScoreType != "" {
		reason := task.file + " has a score_type, which is read only beside input/ or gen/"
		p.Gaps = append(p.Gaps, problem.Gap{Level: problem.NoMarks, Reason: reason, Keys: []string{"scoring"}})
	}
	return err
}
