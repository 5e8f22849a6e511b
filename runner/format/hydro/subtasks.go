package hydro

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
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/jury/protocol"
	"example.com/cpjudge/runner/problem"
)

// limitKeys may be given for the problem, a subtask or a case.
type limitKeys struct {
	Time   timeLimit
	Memory memoryLimit
}

// over returns the limits, with those that are given replaced.
func (l limitKeys) over(limits problem.Limits) problem.Limits {
	limits.Time, limits.Memory = cmp.Or(time.Duration(l.Time), limits.Time), cmp.Or(int64(l.Memory), limits.Memory)
	return limits
}

type (
	timeLimit   time.Duration
	memoryLimit int64
)

func (t *timeLimit) UnmarshalYAML(n *yaml.Node) error {
	given := strings.TrimSpace(n.Value)
	if problem.IsScore(read.Number(given)) {
		given += "ms"
	} else if strings.HasSuffix(given, "m") { // that is no minute here
		given += "s"
	}
	limit, err := problem.ParseTime(given)
	if err != nil {
		return read.Expected(n, "a time such as 1s or 500ms")
	}
	*t = timeLimit(limit)
	return nil
}

func (m *memoryLimit) UnmarshalYAML(n *yaml.Node) error {
	limit, err := problem.ParseSize(n.Value)
	if err != nil {
		return read.Expected(n, "a size such as 256m")
	}
	*m = memoryLimit(limit)
	return nil
}

type caseConfig struct {
	limitKeys `yaml:",inline"`

	Input, Output string
	Score         read.Worth
	ID            *int
	Others        map[string]yaml.Node `yaml:",inline"`
}

type subtaskConfig struct {
	limitKeys `yaml:",inline"`

	ID     *int
	Type   read.Keyword
	Score  read.Worth
	If     read.Words
	Cases  []caseConfig
	Others map[string]yaml.Node `yaml:",inline"`
}

func (r *reader) readSubtasks() (err error) {
	given := slices.DeleteFunc(r.config.Subtasks, func(s *subtaskConfig) bool { return s == nil })
	if len(r.config.Cases) > 0 {
		given = []*subtaskConfig{{Type: "sum", Cases: r.config.Cases}}
	}
	if !slices.ContainsFunc(given, func(s *subtaskConfig) bool { return len(s.Cases) > 0 }) {
		if given, err = r.findSubtasks(given); err != nil {
			return err
		}
	}
	sortByID(given, func(s **subtaskConfig) **int { return &(*s).ID })
	shareOut(100, given, func(s **subtaskConfig) *read.Worth { return &(*s).Score })
	var subtasks []*read.Subtask
	for _, s := range given {
		made, err := r.readSubtask(s, given)
		if err := cmp.Or(err, read.CheckSize(len(r.P.Cases), len(given))); err != nil {
			return fmt.Errorf("%s: subtask %d: %w", r.file, *s.ID, err)
		}
		subtasks = append(subtasks, made)
	}
	subtasks, _ = read.NeededFirst(subtasks) // only subtasks of one name can form a cycle, and those are refused next
	return r.SetSubtasks(subtasks)
}

// sortByID numbers the items that have no id by their place, and then sorts them.
func sortByID[T any](items []T, id func(*T) **int) {
	for i := range items {
		*id(&items[i]) = cmp.Or(*id(&items[i]), new(i+1))
	}
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(**id(&a), **id(&b)) })
}

// shareOut gives the rest of the total, in whole points, to the items that have none. The last get the odd points.
func shareOut[T any](total read.Worth, items []T, score func(*T) *read.Worth) {
	var unscored []*read.Worth
	for i := range items {
		total -= *score(&items[i])
		if *score(&items[i]) == 0 {
			unscored = append(unscored, score(&items[i]))
		}
	}
	left, n := float64(max(total, 0)), float64(len(unscored))
	for i, points := range unscored {
		*points = read.Worth(math.Floor(left / n))
		if float64(i) >= n-math.Mod(left, n) {
			*points++
		}
	}
}

func (r *reader) readSubtask(s *subtaskConfig, all []*subtaskConfig) (*read.Subtask, error) {
	if err := r.CheckUnknown(r.file, s.Others, "", *s); err != nil {
		return nil, err
	}
	made := &read.Subtask{Group: problem.Group{Name: fmt.Sprint("subtask", *s.ID), Points: float64(s.Score)}}
	sortByID(s.Cases, func(c *caseConfig) **int { return &c.ID })
	switch s.Type {
	case "sum":
		made.PerCase = true
		shareOut(s.Score, s.Cases, func(c *caseConfig) *read.Worth { return &c.Score })
	case "max":
		made.Aggregate = problem.Max
	case "min", "":
	default:
		return nil, fmt.Errorf("the type must be min, max or sum, not %.40q", s.Type)
	}
	for _, need := range s.If {
		i := slices.IndexFunc(all, func(other *subtaskConfig) bool { return strconv.Itoa(*other.ID) == need })
		switch {
		case i < 0:
			r.Warn("%s: subtask %d depends on %.40q, which is no subtask; Hydro ignores it", r.file, *s.ID, need)
		case *all[i].ID >= *s.ID && len(all[i].If) > 0: // Hydro would follow only some of that chain
			return nil, read.Unsupported("if", "depending on a subtask that is not earlier and has an if of its own")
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
		made.Cases, sum = append(made.Cases, i), sum+float64(given.Score)
	}
	made.Include(nil) // a test may be listed twice
	if made.PerCase && len(s.Cases) > 0 {
		made.Points = read.Rounded(sum) // its cases may have been given more or less than it was
	}
	return made, nil
}

func (r *reader) add(given caseConfig, s *subtaskConfig) (index int, err error) {
	if err := r.CheckUnknown(r.file, given.Others, "", given); err != nil {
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
	limits := given.over(s.over(r.P.Limits))
	if limits != r.P.Limits {
		c.Limits = &problem.Limits{Time: limits.Time, Memory: limits.Memory}
	}
	if r.P.Protocol == "lemon" {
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
	c.Name = r.names.Name(cmp.Or(filename.Stem(given.Input), "case"))
	if c.Points == nil {
		r.index[key] = len(r.P.Cases)
	}
	r.P.Cases = append(r.P.Cases, c)
	return len(r.P.Cases) - 1, nil
}

// data returns a case's file, which is empty if the case names none.
func (r *reader) data(name string) (problem.Data, error) {
	if name == "" || name == "/dev/null" {
		return problem.Text(""), nil
	}
	_, data, err := r.File(r.dir, name)
	return data, err
}
