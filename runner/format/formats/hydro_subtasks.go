package formats

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
)

// hydroLimits may be given for the problem, a subtask or a case.
type hydroLimits struct {
	Time   hydroTime
	Memory hydroMemory
}

// over returns the limits, with those that are given replaced.
func (l hydroLimits) over(limits problem.Limits) problem.Limits {
	limits.Time, limits.Memory = cmp.Or(time.Duration(l.Time), limits.Time), cmp.Or(int64(l.Memory), limits.Memory)
	return limits
}

type (
	hydroTime   time.Duration
	hydroMemory int64
)

func (t *hydroTime) UnmarshalYAML(n *yaml.Node) error {
	given := strings.TrimSpace(n.Value)
	if problem.IsScore(number(given)) {
		given += "ms"
	} else if strings.HasSuffix(given, "m") { // that is no minute here
		given += "s"
	}
	limit, err := problem.ParseTime(given)
	if err != nil {
		return expected(n, "a time such as 1s or 500ms")
	}
	*t = hydroTime(limit)
	return nil
}

func (m *hydroMemory) UnmarshalYAML(n *yaml.Node) error {
	limit, err := problem.ParseSize(n.Value)
	if err != nil {
		return expected(n, "a size such as 256m")
	}
	*m = hydroMemory(limit)
	return nil
}

type hydroCase struct {
	hydroLimits `yaml:",inline"`

	Input, Output string
	Score         worth
	ID            *int
	Others        map[string]yaml.Node `yaml:",inline"`
}

type hydroSubtask struct {
	hydroLimits `yaml:",inline"`

	ID     *int
	Type   keyword
	Score  worth
	If     words
	Cases  []hydroCase
	Others map[string]yaml.Node `yaml:",inline"`
}

func (r *hydroReader) readSubtasks() (err error) {
	given := slices.DeleteFunc(r.config.Subtasks, func(s *hydroSubtask) bool { return s == nil })
	if len(r.config.Cases) > 0 {
		given = []*hydroSubtask{{Type: "sum", Cases: r.config.Cases}}
	}
	if !slices.ContainsFunc(given, func(s *hydroSubtask) bool { return len(s.Cases) > 0 }) {
		if given, err = r.findSubtasks(given); err != nil {
			return err
		}
	}
	sortByID(given, func(s **hydroSubtask) **int { return &(*s).ID })
	shareOut(100, given, func(s **hydroSubtask) *worth { return &(*s).Score })
	var subtasks []*subtask
	for _, s := range given {
		made, err := r.readSubtask(s, given)
		if err := cmp.Or(err, checkSize(len(r.p.Cases), len(given))); err != nil {
			return fmt.Errorf("%s: subtask %d: %w", r.file, *s.ID, err)
		}
		subtasks = append(subtasks, made)
	}
	subtasks, _ = neededFirst(subtasks) // only subtasks of one name can form a cycle, and those are refused next
	return r.setSubtasks(subtasks)
}

// sortByID numbers the items that have no id by their place, and then sorts them.
func sortByID[T any](items []T, id func(*T) **int) {
	for i := range items {
		*id(&items[i]) = cmp.Or(*id(&items[i]), new(i+1))
	}
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(**id(&a), **id(&b)) })
}

// shareOut gives what is left of the total, in whole points, to the items that have none. The last ones get the odd points.
func shareOut[T any](total worth, items []T, score func(*T) *worth) {
	var unscored []*worth
	for i := range items {
		total -= *score(&items[i])
		if *score(&items[i]) == 0 {
			unscored = append(unscored, score(&items[i]))
		}
	}
	left, n := float64(max(total, 0)), float64(len(unscored))
	for i, points := range unscored {
		*points = worth(math.Floor(left / n))
		if float64(i) >= n-math.Mod(left, n) {
			*points++
		}
	}
}

func (r *hydroReader) readSubtask(s *hydroSubtask, all []*hydroSubtask) (*subtask, error) {
	if err := r.checkUnknown(r.file, s.Others, "", *s); err != nil {
		return nil, err
	}
	made := &subtask{Group: problem.Group{Name: fmt.Sprint("subtask", *s.ID), Points: float64(s.Score)}}
	sortByID(s.Cases, func(c *hydroCase) **int { return &c.ID })
	switch s.Type {
	case "sum":
		made.PerCase = true
		shareOut(s.Score, s.Cases, func(c *hydroCase) *worth { return &c.Score })
	case "max":
		made.Aggregate = problem.Max
	case "min", "":
	default:
		return nil, fmt.Errorf("the type must be min, max or sum, not %.40q", s.Type)
	}
	for _, need := range s.If {
		i := slices.IndexFunc(all, func(other *hydroSubtask) bool { return strconv.Itoa(*other.ID) == need })
		switch {
		case i < 0:
			r.warn("%s: subtask %d depends on %.40q, which is no subtask; Hydro ignores it", r.file, *s.ID, need)
		case *all[i].ID >= *s.ID && len(all[i].If) > 0: // Hydro would follow only some of that chain
			return nil, unsupported("if", "depending on a subtask that is not earlier and has an if of its own")
		default:
			made.Needs = append(made.Needs, "subtask"+need)
		}
	}
	var sum float64
	for _, given := range s.Cases {
		i, err := r.add(given, s)
		if err != nil {
			return nil, err
		}
		made.cases, sum = append(made.cases, i), sum+float64(given.Score)
	}
	made.include(nil) // a test may be listed twice
	if made.PerCase && len(s.Cases) > 0 {
		made.Points = rounded(sum) // its cases may have been given more or less than it was
	}
	return made, nil
}

func (r *hydroReader) add(given hydroCase, s *hydroSubtask) (index int, err error) {
	if err := r.checkUnknown(r.file, given.Others, "", given); err != nil {
		return 0, err
	}
	var c problem.Case
	points := float64(given.Score)
	if s.Type != "sum" {
		points = float64(min(cmp.Or(given.Score, s.Score), s.Score))
	}
	if s.Type == "sum" || points != float64(s.Score) {
		c.Points = &points
	}
	limits := given.over(s.over(r.p.Limits))
	if limits != r.p.Limits {
		c.Limits = &problem.Limits{Time: limits.Time, Memory: limits.Memory}
	}
	if r.p.Protocol == "lemon" {
		c.CheckerArgs = protocol.LemonArgs(strconv.FormatFloat(points, 'f', -1, 64))
	}
	key := fmt.Sprintf("%q %q %v %q", given.Input, given.Output, limits, c.CheckerArgs)
	if i, made := r.index[key]; made && c.Points == nil {
		return i, nil
	}
	if c.Input, err = r.data(given.Input); err != nil {
		return 0, err
	}
	if c.Answer, err = r.data(given.Output); err != nil {
		return 0, err
	}
	c.Name = r.names.name(cmp.Or(filename.Stem(given.Input), "case"))
	if c.Points == nil {
		r.index[key] = len(r.p.Cases)
	}
	r.p.Cases = append(r.p.Cases, c)
	return len(r.p.Cases) - 1, nil
}

// data returns a case's file, which is empty if the case names none.
func (r *hydroReader) data(name string) (problem.Data, error) {
	if name == "" || name == "/dev/null" {
		return problem.Text(""), nil
	}
	_, data, err := r.tree.file(r.dir, name)
	return data, err
}
