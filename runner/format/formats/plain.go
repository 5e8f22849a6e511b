package formats

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/runner/problem"
)

// defaultLimits apply where a problem states none.
var defaultLimits = problem.Limits{Time: 10 * time.Second, Memory: 1 << 30, Output: 64 << 20}

// testFolders are where a problem's pairs may be, besides its own folder.
var testFolders = []string{"test", "tests", "in", "tools/in", "samples", "sample"}

// plainFolder is a problem that was read from pairs.
type plainFolder struct {
	*gatherer
	flat bool // they lie in the top folder or in test/, as no other format's own layout has them
}

func keepAll(pairs []pair) []pair { return pairs }

// readPlain reads the pairs at the top of t, or else in the first of its folders of tests that has any.
func readPlain(t *tree) (*plainFolder, error) {
	dir, pairs, err := firstPairs(t, append([]string{"."}, testFolders...), nil, keepAll)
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
	r, err := plainProblem(t, dir, pairs, cphFile(t, ""), sources)
	if err != nil {
		return nil, err
	}
	if owners := ownersOf(pairs); len(owners) > 1 {
		reason := "the cases are named after several problems (" + strings.Join(owners, ", ") + "); give only the source, to take its own"
		r.p.Gaps = append(r.p.Gaps, problem.Gap{Level: problem.NoVerdicts, Reason: reason})
	}
	r.noteJury("", ".", dir)
	r.noteGenerator()
	return r, nil
}

// firstPairs returns the first of dirs that has pairs to keep, and those. With none, it returns test.
func firstPairs(t *tree, dirs []string, sources map[string]bool, keep func([]pair) []pair) (dir string, pairs []pair, err error) {
	for _, dir = range dirs {
		dir = t.spelt(dir)
		if pairs, err = findPairs(t, dir, sources); err != nil {
			return dir, nil, err
		}
		pairs = keep(pairs)
		if len(pairs) > 0 {
			return dir, pairs, nil
		}
	}
	return "test", nil, nil
}

// plainProblem makes a problem of the pairs and of cph's file, if there are either. New cases will go to dir.
// The sources are those that may have been run by hand there.
func plainProblem(t *tree, dir string, pairs []pair, cph string, sources []string) (*plainFolder, error) {
	if len(pairs) == 0 && cph == "" {
		return nil, errNoProblem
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
	r := &plainFolder{gatherer: newGatherer(t, Plain(dir, cases))}
	hasLoosePair := slices.ContainsFunc(pairs, func(p pair) bool { return !p.nested })
	r.flat = hasLoosePair && slices.Contains([]string{".", "test", "tests"}, top)
	r.p.Warnings = notes
	if unused := unusedNamesakes(t, pairs); unused != nil {
		r.warn("named like an input, but not used: %.300s; to make one the answer, end its name in .ans", strings.Join(unused, ", "))
	}
	nameFilesAsInFolders(r.p, pairs)
	if cph != "" {
		err = r.addCph(cph)
	}
	return r, cmp.Or(err, applyCMSTask(r.gatherer))
}

// Plain returns the problem that a folder of pairs stands for.
func Plain(dir string, cases []problem.Case) *problem.Problem {
	return &problem.Problem{
		Dir: dir, Limits: defaultLimits, Checker: problem.Checker{Name: "tokens"},
		Protocol: "testlib", Scoring: problem.PassFail, Cases: cases, Format: problem.Plain,
	}
}

// errNoProblem is the one error of any reader that is [fs.ErrNotExist].
var errNoProblem error = noProblem{}

type noProblem struct{}

func (noProblem) Unwrap() error { return fs.ErrNotExist }

func (noProblem) Error() string {
	return "no problem.yaml, problem.xml or other package's file, and no pairs such as 1.in and 1.out, " +
		"there or in test/, tests/, samples/, in/, or folders such as test01/ or subtask1/"
}
