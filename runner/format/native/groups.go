package native

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/files/tomlfile"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

const maxGroups, maxPoints = 1000, 1e9

var aggregates = []problem.Aggregate{problem.All, problem.Min, problem.Max, problem.Sum, problem.Average}

// checkName vets the name of a group or case, which is shown and typed.
func checkName(table tomlfile.Value) error {
	name := table.Name()
	if strings.TrimSpace(name) == "" || len(name) > 200 || strings.ContainsFunc(name, unicode.IsControl) {
		return table.Errorf("a name is 1 to 200 bytes of visible text; rename it")
	}
	return nil
}

func (l *loader) readPoints() error {
	if l.spec.Points == nil {
		return nil
	}
	l.p.Points = *l.spec.Points
	if !(l.p.Points > 0 && l.p.Points <= maxPoints) {
		return l.key("points").Errorf("%v is out of range; give a number above 0, up to 1e9", l.p.Points)
	}
	return nil
}

func (l *loader) readGroups() error {
	tables, err := l.spec.Group.Entries()
	if err != nil {
		return err
	}
	if len(tables) > maxGroups {
		return l.spec.Group.Errorf("there are more than %d groups; use fewer, with per_case = true", maxGroups)
	}
	for _, table := range tables {
		var g struct {
			Points     float64   `toml:"points"`
			PerCase    bool      `toml:"per_case"`
			Needs      []literal `toml:"needs"`
			Aggregate  string    `toml:"aggregate"`
			Scorer     *string   `toml:"scorer"`
			ScorerArgs []literal `toml:"scorer_args"`

			Validator     paths     `toml:"validator"`
			ValidatorArgs []literal `toml:"validator_args"`
			Constraints   literals  `toml:"constraints"`
			InputFormat   string    `toml:"input_format"`
		}
		if err := cmp.Or(checkName(table), table.Decode(&g)); err != nil {
			return err
		}
		if g.Points < 0 || g.Points > maxPoints {
			return table.Get("points").Errorf("%v is out of range; give a number from 0 to 1e9", g.Points)
		}
		group := problem.Group{Name: table.Name(), Points: g.Points, PerCase: g.PerCase, Needs: texts(g.Needs)}
		group.InputFormat, group.Constraints = g.InputFormat, texts(g.Constraints)
		if g.Aggregate != "" {
			if group.Aggregate, err = choose(g.Aggregate, aggregates...); err != nil {
				return blame(table.Get("aggregate"), err)
			}
		}
		if g.Scorer != nil {
			if _, err := l.files.Require(*g.Scorer); err != nil {
				return blame(table.Get("scorer"), err)
			}
			group.Scorer, group.ScorerArgs = l.files.source(*g.Scorer), texts(g.ScorerArgs)
		}
		if group.Validators, err = l.groupValidators(table, g.Validator, texts(g.ValidatorArgs)); err != nil {
			return err
		}
		l.p.Groups = append(l.p.Groups, group)
	}
	var subtasks []*read.Subtask
	for i, g := range l.p.Groups {
		for j, need := range g.Needs {
			if g.Needs[j], err = l.groupName(need); err != nil {
				return blame(tables[i].Get("needs"), err)
			}
		}
		subtasks = append(subtasks, &read.Subtask{Group: g})
	}
	if _, cycle := read.NeededFirst(subtasks); cycle != nil {
		needs := l.spec.Group.Get(cycle[0]).Get("needs")
		return needs.Errorf("%s is a cycle; remove one of these needs", strings.Join(cycle, " needs "))
	}
	if len(tables) > 0 && !l.sets("scoring") {
		l.p.Scoring = problem.Points
	}
	return nil
}

// groupValidators returns the calls that a group adds. Arguments with no program are for the problem's validators.
func (l *loader) groupValidators(table tomlfile.Value, names paths, args []string) ([]problem.Validator, error) {
	var calls []problem.Validator
	for _, name := range names {
		if _, err := l.files.Require(name); err != nil {
			return nil, blame(table.Get("validator"), err)
		}
		calls = append(calls, problem.Validator{Program: l.files.source(name), Args: args})
	}
	if names != nil || args == nil {
		return calls, nil
	}
	if len(l.p.Validators) == 0 {
		return nil, table.Get("validator_args").Errorf("there is no validator to give them to; " +
			"set this group's validator, or the problem's")
	}
	for i := range l.p.Validators {
		calls = append(calls, problem.Validator{Program: &l.p.Validators[i], Args: args})
	}
	return calls, nil
}

// groupName returns the group's own spelling of name.
func (l *loader) groupName(name string) (string, error) {
	var names []string
	for _, g := range l.p.Groups {
		if strings.EqualFold(g.Name, name) {
			return g.Name, nil
		}
		names = append(names, g.Name)
	}
	fix := text.Suggest(name, names)
	if names == nil {
		fix = fmt.Sprintf("add the table [problem.%s.group.NAME] to %s", l.p.ID, setFile)
	}
	return "", fmt.Errorf("there is no group %.40q; %s", name, fix)
}

// leaveOutSamples applies score_samples = false, by which a sample neither earns points nor loses them.
func (l *loader) leaveOutSamples() {
	if l.spec.ScoreSamples == nil || *l.spec.ScoreSamples {
		return
	}
	if l.p.Scoring != problem.Points || l.p.TakesScores() {
		if l.sets("score_samples") {
			l.warnAt(l.key("score_samples"),
				`has no effect, as it needs scoring = "points" and cases of a fixed worth; remove it`)
		}
		return
	}
	paid := map[string]bool{}
	for _, g := range l.p.Groups {
		paid[g.Name] = g.Points > 0
	}
	for i, c := range l.p.Cases {
		if !c.Sample {
			continue
		}
		c.Points = nil
		if len(l.p.Groups) == 0 {
			c.Points = new(0.0)
		}
		// A group that is worth nothing keeps its samples, since others may need it.
		kept := slices.DeleteFunc(c.Groups(), func(name string) bool { return paid[name] })
		c.Group, c.AlsoIn = "", nil
		if len(kept) > 0 {
			c.Group, c.AlsoIn = kept[0], kept[1:]
		}
		l.p.Cases[i] = c
	}
}

func (l *loader) warnOfGroups() {
	if len(l.p.Groups) == 0 {
		return
	}
	if l.p.Scoring != problem.Points {
		l.warnAt(l.key("scoring"), `the groups' points do not count; write scoring = "points" if they should`)
		return
	}
	members := l.p.CasesByGroup()
	for _, g := range l.p.Groups {
		table := l.spec.Group.Get(g.Name)
		stated, sharers := problem.StatedPoints(members[g.Name])
		least := 0.0
		if sharers == 0 && len(members[g.Name]) > 0 { // no case takes the rest
			least = g.Points
		}
		if g.Combines() == problem.Sum && !problem.Within(stated, least, g.Points) {
			const unequal = "is worth %g, but the points of its cases add up to %g; make them agree"
			l.lacks(problem.NoMarks, table.Errorf(unequal, g.Points, stated))
		}
		const empty = "has no cases, so nobody can score it; give some cases group = %q"
		if len(members[g.Name]) == 0 && g.Points > 0 {
			l.lacks(problem.NoMarks, table.Errorf(empty, g.Name))
		} else if len(members[g.Name]) == 0 {
			l.warnAt(table, empty, g.Name)
		}
	}
	if i := slices.IndexFunc(l.p.Cases, func(c problem.Case) bool { return c.Group == "" && !c.Sample }); i >= 0 {
		l.lacks(problem.NoMarks, fmt.Errorf("%s: cases such as %q are in no group and score nothing; give them a group",
			l.files.Shown(l.home+"/"+casesFile), l.p.Cases[i].Name))
	}
}

// lacks notes a gap. The problem still opens, so that its author can go on with it.
func (l *loader) lacks(level problem.Level, reason error, keys ...string) {
	l.p.Gaps = append(l.p.Gaps, problem.Gap{Level: level, Reason: reason.Error(), Keys: keys})
}
