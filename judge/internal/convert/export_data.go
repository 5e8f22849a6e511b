package convert

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/problem"
)

// testGroup is a folder under data/. Its exported fields are its testdata.yaml.
type testGroup struct {
	OnReject string   `yaml:"on_reject,omitempty"`
	Grader   string   `yaml:"grader_flags,omitempty"`
	Accept   *float64 `yaml:"accept_score,omitempty"`
	Range    string   `yaml:",omitempty"`
	Worth    string   `yaml:"output_validator_flags,omitempty"`
	Rules    string   `yaml:"input_validator_flags,omitempty"`

	name   string
	cases  []problem.Case
	groups []testGroup
}

// dialogueOf returns an interactive sample's dialogue, or warns and returns "".
func (c *conversion) dialogueOf(ctx context.Context, sample problem.Case) string {
	dialogue, err := c.task.Dialogue(ctx, sample)
	if err != nil {
		c.warn("the sample %s has no dialogue, since %v", sample.Name, err)
		return ""
	}
	c.warnIf(dialogue == "", "the sample %s has no dialogue; store one, or add a reference", sample.Name)
	return dialogue
}

// writeDialogues shows each interactive sample as its dialogue. The case itself becomes
// secret, since its input is the interactor's, unless the format can hide that.
func (e *exporter) writeDialogues(ctx context.Context) {
	for i, c := range e.cases {
		if !c.Sample || !e.p.Talks() {
			continue
		}
		dialogue := e.dialogueOf(ctx, c)
		e.cases[i].Dialogue, e.cases[i].Sample = problem.Text(dialogue), dialogue != "" && e.Modern
		if dialogue != "" && !e.Modern {
			e.writeText("data/sample/"+ordered(i, len(e.cases), c.Name)+".interaction", dialogue)
		}
	}
}

func (e *exporter) writeData() {
	samples := e.casesWhere(func(c problem.Case) bool { return c.Sample })
	others := e.casesWhere(func(c problem.Case) bool { return !c.Sample })
	if len(others) == 0 {
		others = e.cases // a package must have some
	}
	switch {
	case e.Modern:
		e.writeModernData(samples, others)
	case e.p.Scoring == problem.Points:
		e.writeScoredData(samples)
	default:
		e.writeGroup("data", e.filled(testGroup{name: "secret"}, others))
		e.writeGroup("data", e.filled(testGroup{name: "sample"}, samples))
	}
}

func (e *exporter) writeGroup(parent string, g testGroup) {
	dir := path.Join(parent, g.name)
	if g.Grader+g.Rules != "" {
		e.writeYAML(dir+"/testdata.yaml", g)
	}
	for i, c := range g.cases {
		e.writeCase(dir+"/"+ordered(i, len(g.cases), c.Name), c)
	}
	for _, sub := range g.groups {
		e.writeGroup(dir, sub)
	}
}

func (e *exporter) writeCase(name string, c problem.Case) {
	if c.Answer == nil {
		c.Answer = problem.Text("")
	}
	e.write(name+".in", c.Input)
	e.write(name+".ans", c.Answer)
}

// ordered names the i-th of n things so that they sort as they stand.
func ordered(i, n int, name string) string {
	name = strings.TrimPrefix(strings.TrimPrefix(name, "secret/"), "sample/")
	name = fmt.Sprintf("%0*d-%s", len(fmt.Sprint(n)), i+1, strings.ReplaceAll(portable(name), ".", "_"))
	return name[:min(len(name), 100)]
}

// writeScoredData says the groups in the terms of the legacy default grader.
func (e *exporter) writeScoredData(samples []problem.Case) {
	subtasks := e.subtasks()
	secret := testGroup{name: "secret", OnReject: "continue", Grader: graderFlags(problem.Sum, e.isLenient())}
	var total float64
	for i, s := range subtasks {
		sub := e.scoredGroup(s)
		sub.name = ordered(i, len(subtasks), folderOf(s.Group))
		secret.groups = append(secret.groups, sub)
		total += s.best
	}
	secret.Range = rangeUpTo(total)
	root := testGroup{OnReject: "continue", Grader: graderFlags(problem.Sum, false), Range: secret.Range}
	if e.isLenient() {
		root.Grader += " ignore_sample"
	}
	e.writeGroup("data", root)
	e.writeGroup("data", secret)
	if len(samples) > 0 {
		e.writeGroup("data", e.allOrNothing("sample", samples, 0))
	}
}

// graderPlaces is the number of decimal places that the grader rounds each group's score to.
const graderPlaces = 6

func rangeUpTo(points float64) string {
	scale := math.Pow10(graderPlaces)
	return "0 " + decimal(math.Ceil(points*scale-1e-3)/scale)
}

func graderFlags(mode problem.Aggregate, acceptsAny bool) string {
	if acceptsAny {
		mode += " accept_if_any_accepted"
	}
	return "first_error " + string(mode)
}

// scoredGroup repeats the cases that a subtask needs, as the format has no dependencies.
func (e *exporter) scoredGroup(s subtask) testGroup {
	needs, isOneList := e.p.WithNeeds(s.Needs...), s.mode == problem.Min
	needed := e.casesWhere(func(c problem.Case) bool {
		groups := c.Groups()
		isNeeded := slices.ContainsFunc(groups, func(name string) bool { return slices.Contains(needs, name) })
		return isNeeded && (!isOneList || !slices.Contains(groups, s.Name)) // one list has each case once
	})
	// A copy of a case is validated only for its own subtask, or that would fall into many folders.
	needed = lists.Map(needed, func(c problem.Case) problem.Case { return c.InGroup("needed") })
	s.cases = lists.Map(s.cases, func(c problem.Case) problem.Case { return c.InGroup(s.Name) })
	if isOneList {
		return e.allOrNothing("", append(needed, s.cases...), s.best)
	}
	own := e.caseByCase(s)
	if len(needed) == 0 {
		return own
	}
	both := e.allOrNothing("", nil, s.best)
	both.groups = []testGroup{e.allOrNothing("needs", needed, s.best), own}
	return both
}

// caseByCase gives each case a folder, since DOMjudge pays accept_score only for a whole one.
func (e *exporter) caseByCase(s subtask) testGroup {
	cases, mode, scale := s.cases, s.mode, 1.0
	if mode == problem.Sum && !s.fits(graderPlaces) {
		mode, scale = problem.Average, float64(len(cases)) // so that three thirds are not rounded one by one
	}
	acceptsAny := e.AcceptPartial || e.acceptsPartial && len(e.p.Groups) == 0
	g := testGroup{name: "own", OnReject: "continue", Grader: graderFlags(mode, acceptsAny), Range: rangeUpTo(s.best)}
	for i, c := range cases {
		points := math.Round(s.worths[i]*scale*1e9) / 1e9
		g.groups = append(g.groups, e.allOrNothing(ordered(i, len(cases), c.Name), cases[i:i+1], points))
	}
	return g
}

func (e *exporter) allOrNothing(name string, cases []problem.Case, points float64) testGroup {
	g := testGroup{name: name, OnReject: "break", Grader: graderFlags(problem.Min, false)}
	g.Accept, g.Range = &points, rangeUpTo(points)
	return e.filled(g, cases)
}

// filled puts the cases in g, or in folders below it where they need different flags, which only a folder can give.
func (e *exporter) filled(g testGroup, cases []problem.Case) testGroup {
	var parts []testGroup
	for _, c := range cases {
		part := g
		part.Worth = strings.Join(e.worthFlags(c), " ")
		part.Rules = strings.Join(e.groupFlags(c), " ")
		if n := len(parts); n == 0 || parts[n-1].Worth != part.Worth || parts[n-1].Rules != part.Rules {
			part.name = ordered(n, len(cases), cmp.Or(c.Group, "ungrouped"))
			parts = append(parts, part)
		}
		last := &parts[len(parts)-1]
		last.cases = append(last.cases, c)
	}
	switch {
	case len(parts) == 1:
		g.Worth, g.Rules, g.cases = parts[0].Worth, parts[0].Rules, cases
	case g.name == "sample" && e.weigher == nil:
		g.cases = cases // samples are shown from one folder, and their groups check them again
	default:
		g.groups = parts
	}
	return g
}
