package runner

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/format"
	"example.com/cpjudge/runner/format/native"
	"example.com/cpjudge/runner/problem"
)

type (
	// Contest is a folder or zip of packages or of plain folders of tests, or a problem set.
	Contest = format.Contest
	// ContestProblem is one of its problems, which [Open] finds by its Name.
	ContestProblem = format.Entry
)

// OpenContest reads the contest at path. It returns nil if there is none, as when path is one problem.
func OpenContest(path string) (*Contest, error) {
	if contest, err := openPackages(path); contest != nil || err != nil || exists(filepath.Join(path, setFile)) {
		return contest, err
	}
	found, err := format.OpenPlainContest(path, runLister)
	return withNames(path, found), err
}

// openPackages is OpenContest for a set or packages alone. Folders of tests may lie anywhere, even beside a source.
func openPackages(path string) (*Contest, error) {
	if !exists(filepath.Join(path, setFile)) {
		found, err := format.OpenContest(path, format.MaxContestDepth, runLister)
		return withNames(path, found), err
	}
	set, _, err := FindSet(path, nil)
	if err != nil || len(set.IDs()) == 0 {
		return nil, err
	}
	return &Contest{Problems: ProblemsOf(set, path)}, nil
}

// ProblemsOf returns those of the set at path.
func ProblemsOf(set *native.Set, path string) (problems []ContestProblem) {
	for _, id := range set.IDs() {
		open := func() (*problem.Problem, error) { return set.Load(id) }
		problems = append(problems, ContestProblem{Name: under(path, id), ID: id, Open: open})
	}
	return problems
}

// ContestHere returns the contest that the current folder plainly is: one with a list of its problems, or with
// several folders that are packages. It returns nil if it is none, or if it belongs to a problem set.
func ContestHere() (*Contest, error) {
	if _, root, _ := FindSet(".", nil); root != "" { // whoever reads the set reports its faults
		return nil, nil
	}
	found, err := format.OpenContest(".", 1, runLister)
	if found == nil || found.Listed {
		return withNames(".", found), err
	}
	folders := 0
	for _, entry := range found.Problems {
		if info, err := os.Stat(entry.Path); err == nil && info.IsDir() {
			folders++
		}
	}
	if folders < 2 {
		return nil, nil
	}
	return withNames(".", found), nil
}

// withNames names the problems of the contest at path, which may be nil.
func withNames(path string, contest *Contest) *Contest {
	for i := 0; contest != nil && i < len(contest.Problems); i++ {
		p := &contest.Problems[i]
		p.Name = under(path, p.Path)
		if !exists(p.Name) {
			p.Name = under(path, p.ID)
		}
	}
	return contest
}

// under joins a path and a name so that the result is not taken for an id.
func under(path, name string) string { return strings.TrimSuffix(path, "/") + "/" + name }

// inContest returns the problem that a name such as contest.zip/B, or B in a contest's folder, stands for; nil if none.
// It looks only if opening the name in other ways ended in notFound.
func inContest(name string, notFound error) *ContestProblem {
	if !errors.Is(notFound, fs.ErrNotExist) {
		return nil
	}
	var contest *Contest // one that cannot be read has no such problem
	path, word := filepath.Split(name)
	if path == "" {
		contest, _ = ContestHere()
	} else {
		contest, _ = OpenContest(filepath.Clean(path))
	}
	for i := 0; contest != nil && word != "" && i < len(contest.Problems); i++ {
		if p := &contest.Problems[i]; strings.EqualFold(p.ID, word) || strings.EqualFold(p.Letter, word) {
			return p
		}
	}
	return nil
}

// runLister runs the program that lists a package's tests. Nobody has asked to run that package's
// code yet, so there must be a sandbox. The cache keeps the list the same from one command to the next.
func runLister(source *problem.Source) (problem.Data, error) {
	r, err := New(Options{Jobs: 1, RequireSandbox: true})
	if _, lacking := errors.AsType[*program.NoSandboxError](err); lacking {
		return nil, errors.New(`it is run only in a sandbox, and there is none here; ` +
			`put sandbox = "off" in your config.toml, or run it yourself and save what it prints`)
	} else if err != nil {
		return nil, err
	}
	defer r.Close()
	lister := &problem.Problem{InputRules: problem.InputRules{Generator: source}}
	c, err := r.Load(lister).Input(context.Background(), problem.Case{})
	if err != nil {
		return nil, err
	}
	const most = 64 << 20
	printed, err := c.Input.Head(most) // closing may trim it from the cache
	return problem.Text(string(printed)), err
}
