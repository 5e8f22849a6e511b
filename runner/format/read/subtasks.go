package read

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/runner/problem"
)

// The limits on what a list of tests may stand for.
const (
	MaxTests       = 20_000
	maxSubtasks    = 1000
	maxMemberships = 1_000_000 // of cases in subtasks, in all
)

// Subtask is a group, and the indexes of its cases.
type Subtask struct {
	problem.Group
	Cases []int
}

// Include adds the cases that the subtask lacks.
func (s *Subtask) Include(cases []int) {
	s.Cases = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Cases, cases))))
}

// CheckSize refuses a list of tests that has grown past the limits.
func CheckSize(tests, subtasks int) error {
	switch {
	case tests > MaxTests:
		return fmt.Errorf("there are more than the limit of %d tests", MaxTests)
	case subtasks > maxSubtasks:
		return fmt.Errorf("there are more than the limit of %d subtasks", maxSubtasks)
	case tests*subtasks > maxMemberships:
		return fmt.Errorf("the tests times the subtasks are more than the limit of %d", maxMemberships)
	}
	return nil
}

// Namer gives cases names that differ, in any letter case.
type Namer map[string]bool

// Name returns the wanted name, with a number if that is taken.
func (taken Namer) Name(wanted string) string {
	name := wanted
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s-%d", wanted, n)
	}
	taken[strings.ToLower(name)] = true
	return name
}

// SetSubtasks scores the problem by the subtasks, and puts its cases in them.
func (r *Reader) SetSubtasks(subtasks []*Subtask) error {
	r.P.Scoring = problem.Points
	taken := map[string]bool{}
	for _, s := range subtasks {
		switch {
		case !IsPoints(s.Points):
			return fmt.Errorf("the points of the subtask %.40q must be a number from 0 up", s.Name)
		case taken[strings.ToLower(s.Name)]:
			return fmt.Errorf("two subtasks are named %.40q; rename one", s.Name)
		case len(s.Cases) == 0 && s.Points > 0:
			r.MarkIncomplete("the subtask %.40q has points but no tests; add some, or remove it", s.Name)
		}
		taken[strings.ToLower(s.Name)] = true
		r.AddGroup(s)
	}
	return nil
}

// AddCase appends a case to the problem, and to a subtask.
func (r *Reader) AddCase(s *Subtask, c problem.Case) {
	s.Cases = append(s.Cases, len(r.P.Cases))
	r.P.Cases = append(r.P.Cases, c)
}

// NeededFirst moves each subtask that an earlier one needs to before that one.
// If there is no such order, it returns them as they are, with a chain of needs that ends where it starts.
func NeededFirst(subtasks []*Subtask) (ordered []*Subtask, cycle []string) {
	byName := map[string]*Subtask{}
	for _, s := range subtasks {
		byName[s.Name] = s
	}
	entered, placed := map[*Subtask]bool{}, map[*Subtask]bool{}
	var place func(s *Subtask, chain []string)
	place = func(s *Subtask, chain []string) {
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

// AddGroup adds a subtask to the problem's groups, and puts its cases in it.
func (r *Reader) AddGroup(s *Subtask) {
	r.P.Groups = append(r.P.Groups, s.Group)
	for _, i := range s.Cases {
		if c := &r.P.Cases[i]; c.Group == "" {
			c.Group = s.Name
		} else {
			c.AlsoIn = append(c.AlsoIn, s.Name)
		}
	}
}
