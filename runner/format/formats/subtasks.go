package formats

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/problem"
)

// The limits on what a list of tests may stand for.
const (
	maxTests       = 20_000
	maxSubtasks    = 1000
	maxMemberships = 1_000_000 // of cases in subtasks, in all
)

// subtask is a group, and the indexes of its cases.
type subtask struct {
	problem.Group
	cases []int
}

// include adds the cases that the subtask lacks.
func (s *subtask) include(cases []int) {
	s.cases = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.cases, cases))))
}

// checkSize refuses a list of tests that has grown past the limits.
func checkSize(tests, subtasks int) error {
	switch {
	case tests > maxTests:
		return fmt.Errorf("there are more than the limit of %d tests", maxTests)
	case subtasks > maxSubtasks:
		return fmt.Errorf("there are more than the limit of %d subtasks", maxSubtasks)
	case tests*subtasks > maxMemberships:
		return fmt.Errorf("the tests times the subtasks are more than the limit of %d", maxMemberships)
	}
	return nil
}

// setSubtasks scores the problem by the subtasks, and puts its cases in them.
func setSubtasks(p *problem.Problem, subtasks []*subtask) error {
	p.Scoring = problem.Points
	taken := map[string]bool{}
	for _, s := range subtasks {
		switch {
		case !isScore(s.Points) || s.Points < 0:
			return fmt.Errorf("the points of the subtask %.40q must be a number from 0 up", s.Name)
		case taken[strings.ToLower(s.Name)]:
			return fmt.Errorf("two subtasks are named %.40q; rename one", s.Name)
		case len(s.cases) == 0 && s.Points > 0:
			markIncomplete(p, "the subtask %.40q has points but no tests; add some, or remove it", s.Name)
		}
		taken[strings.ToLower(s.Name)] = true
		p.Groups = append(p.Groups, s.Group)
		for _, i := range s.cases {
			if c := &p.Cases[i]; c.Group == "" {
				c.Group = s.Name
			} else {
				c.AlsoIn = append(c.AlsoIn, s.Name)
			}
		}
	}
	return nil
}

// expectationOn returns e, as it is about one group's cases.
func expectationOn(p *problem.Problem, group string, e problem.Expectation) problem.Expectation {
	e.Where, e.Cases = group, map[string]bool{}
	for _, c := range p.Cases {
		if c.Group == group || slices.Contains(c.AlsoIn, group) {
			e.Cases[c.Name] = true
		}
	}
	return e
}

// What olympiads expect of a solution on a subtask. They go by its worst case.
var (
	passesAll    = problem.Expectation{Permitted: verdicts{problem.AC}}
	earnsPart    = problem.Expectation{Permitted: verdicts{problem.AC, problem.WA}, Required: verdicts{problem.WA}, WrongEarns: "something"}
	olympiadAlso = map[problem.Verdict]problem.Verdict{problem.WA: problem.OLE, problem.TLE: problem.OLE, problem.RE: problem.MLE}
)

func earnsNothing(ways ...problem.Verdict) problem.Expectation {
	return problem.Expectation{Required: ways, WrongEarns: "nothing"}
}

// namer gives cases names that differ, in any letter case.
type namer map[string]bool

func (taken namer) name(wanted string) string {
	name := wanted
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s-%d", wanted, n)
	}
	taken[strings.ToLower(name)] = true
	return name
}

// file returns a file that a configuration names, relative to dir.
func (t *tree) file(dir, given string) (name string, data problem.Data, err error) {
	name = path.Join(dir, strings.ReplaceAll(strings.TrimSpace(given), `\`, "/"))
	if !fs.ValidPath(name) {
		return "", nil, fmt.Errorf("the path %.80q does not name a file inside the package", given)
	}
	if !t.Has(name) {
		return "", nil, fmt.Errorf("the file %.80q is missing", name)
	}
	data, err = t.data(name)
	return name, data, err
}

// optional returns a file, or nil if it is not there.
func (t *tree) optional(name string) problem.Data {
	if !t.Has(name) {
		return nil
	}
	return problem.File(t.FS, name)
}

// firstFile returns the first file that matches one of the patterns; nil if none does.
func (t *tree) firstFile(patterns ...string) problem.Data {
	for _, pattern := range patterns {
		if names, _ := fs.Glob(t.FS, pattern); len(names) > 0 { // the patterns are well formed
			return problem.File(t.FS, names[0])
		}
	}
	return nil
}

// joined returns the parts that are not nil, one after the other, each as clean text.
func joined(parts ...problem.Data) problem.Data {
	return func() (io.ReadCloser, error) {
		var whole several
		for _, part := range parts {
			if part == nil {
				continue
			}
			r, err := part.Normalised()()
			if err != nil {
				whole.Close()
				return nil, err
			}
			whole = append(whole, r)
		}
		readers := make([]io.Reader, len(whole))
		for i, r := range whole {
			readers[i] = r
		}
		return struct {
			io.Reader
			io.Closer
		}{io.MultiReader(readers...), whole}, nil
	}
}

// several closes files that were only read.
type several []io.ReadCloser

func (all several) Close() error {
	for _, r := range all {
		r.Close()
	}
	return nil
}
