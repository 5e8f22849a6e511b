package formats

import (
	"fmt"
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

// setSubtasks scores the problem by the subtasks, and puts its cases in them.
func (g *gatherer) setSubtasks(subtasks []*subtask) error {
	g.p.Scoring = problem.Points
	taken := map[string]bool{}
	for _, s := range subtasks {
		switch {
		case !isPoints(s.Points):
			return fmt.Errorf("the points of the subtask %.40q must be a number from 0 up", s.Name)
		case taken[strings.ToLower(s.Name)]:
			return fmt.Errorf("two subtasks are named %.40q; rename one", s.Name)
		case len(s.cases) == 0 && s.Points > 0:
			g.markIncomplete("the subtask %.40q has points but no tests; add some, or remove it", s.Name)
		}
		taken[strings.ToLower(s.Name)] = true
		g.addGroup(s)
	}
	return nil
}

// addCase appends a case to the problem, and to a subtask.
func (g *gatherer) addCase(s *subtask, c problem.Case) {
	s.cases = append(s.cases, len(g.p.Cases))
	g.p.Cases = append(g.p.Cases, c)
}

// neededFirst moves each subtask that an earlier one needs to before that one.
// If there is no such order, it returns them as they are, with a chain of needs that ends where it starts.
func neededFirst(subtasks []*subtask) (ordered []*subtask, cycle []string) {
	byName := map[string]*subtask{}
	for _, s := range subtasks {
		byName[s.Name] = s
	}
	entered, placed := map[*subtask]bool{}, map[*subtask]bool{}
	var place func(s *subtask, chain []string)
	place = func(s *subtask, chain []string) {
		switch {
		case placed[s] || cycle != nil:
		case entered[s]:
			cycle = append(chain[slices.Index(chain, s.Name):], s.Name)
		default:
			entered[s] = true
			for _, need := range s.Needs {
				place(byName[need], append(chain, s.Name))
			}
			placed[s] = true
			ordered = append(ordered, s)
		}
	}
	for _, s := range subtasks {
		place(s, nil)
	}
	if cycle != nil {
		return subtasks, cycle
	}
	return ordered, nil
}

// addGroup adds a subtask to the problem's groups, and puts its cases in it.
func (g *gatherer) addGroup(s *subtask) {
	g.p.Groups = append(g.p.Groups, s.Group)
	for _, i := range s.cases {
		if c := &g.p.Cases[i]; c.Group == "" {
			c.Group = s.Name
		} else {
			c.AlsoIn = append(c.AlsoIn, s.Name)
		}
	}
}
