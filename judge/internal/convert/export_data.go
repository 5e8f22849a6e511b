package convert

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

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
	dialogue, err := c.task().Dialogue(ctx, sample)
	if err != nil {
		c.warn("the sample %s has no dialogue, since %v", sample.Name, err)
		return ""
	} else if dialogue == "" {
		c.warn("the sample %s has no dialogue; store one, or add a reference", sample.Name)
	}
	return dialogue
}

// writeDialogues shows each interactive sample as its dialogue. The case itself becomes
// secret, since its input is the interactor's, unless the format can hide that.
func (e *exporter) writeDialogues(ctx context.Context) error {
	for i, c := range e.cases {
		if !c.Sample || !e.p.Talks() {
			continue
		}
		dialogue := e.dialogueOf(ctx, c)
		if dialogue != "" && e.Modern {
			e.cases[i].Dialogue = problem.Text(dialogue)
			continue
		}
		e.cases[i].Sample = false
		if dialogue == "" {
			continue
		}
		if err := e.write("data/sample/"+ordered(i, len(e.cases), c.Name)+".interaction", problem.Text(dialogue)); err != nil {
			return err
		}
	}
	return nil
}

func (e *exporter) writeData() error {
	if e.Modern {
		return e.writeModernData()
	}
	samples := e.casesWhere(func(c problem.Case) bool { return c.Sample })
	others := e.casesWhere(func(c problem.Case) bool { return !c.Sample })
	var root, sample, secret testGroup
	if len(others) == 0 {
		others = e.cases // a package must have some
	}
	if e.p.Scoring == problem.Points {
		root, secret = e.scoredTree()
		sample = e.allOrNothing("sample", samples, 0)
	} else {
		sample, secret = e.filled(testGroup{name: "sample"}, samples), e.filled(testGroup{name: "secret"}, others)
	}
	if root.groups = []testGroup{secret}; len(samples) > 0 {
		root.groups = append(root.groups, sample)
	}
	return e.writeGroup("data", root)
}

func (e *exporter) writeGroup(dir string, g testGroup) error {
	if g.Grader+g.Rules != "" {
		if err := e.writeYAML(dir+"/testdata.yaml", g); err != nil {
			return err
		}
	}
	for i, c := range g.cases {
		if err := e.writeCase(dir+"/"+ordered(i, len(g.cases), c.Name), c); err != nil {
			return err
		}
	}
	for _, sub := range g.groups {
		if err := e.writeGroup(dir+"/"+sub.name, sub); err != nil {
			return err
		}
	}
	return nil
}

func (e *exporter) writeCase(name string, c problem.Case) error {
	if c.Answer == nil {
		c.Answer = problem.Text("")
	}
	return cmp.Or(e.write(name+".in", c.Input), e.write(name+".ans", c.Answer))
}

// ordered names the i-th of n things so that they sort as they stand.
func ordered(i, n int, name string) string {
	name = strings.TrimPrefix(strings.TrimPrefix(name, "secret/"), "sample/")
	name = fmt.Sprintf("%0*d-%s", len(fmt.Sprint(n)), i+1, strings.ReplaceAll(portable(name), ".", "_"))
	return name[:min(len(name), 100)]
}

// scoredTree says the groups in the terms of the legacy default grader.
func (e *exporter) scoredTree() (root, secret testGroup) {
	groups := e.scoredGroups()
	secret = testGroup{name: "secret", OnReject: "continue", Grader: graderFlags("sum", e.isLenient())}
	var total float64
	for i, g := range groups {
		s := e.sharesOf(g)
		sub := e.scoredGroup(g, s)
		sub.name = ordered(i, len(groups), folderOf(g))
		secret.groups, total = append(secret.groups, sub), total+s.best
	}
	secret.Range = rangeUpTo(total)
	root = testGroup{OnReject: "continue", Grader: graderFlags("sum", false), Range: secret.Range}
	if e.isLenient() {
		root.Grader += " ignore_sample"
	}
	return root, secret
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

// scoredGroup repeats the cases that g needs, as the format has no dependencies.
func (e *exporter) scoredGroup(g problem.Group, s shares) testGroup {
	cases, needs, isOneList := e.casesOf(g.Name), e.needsOf(g), s.mode == problem.Min
	needed := e.casesWhere(func(c problem.Case) bool {
		groups := c.Groups()
		isNeeded := slices.ContainsFunc(groups, func(name string) bool { return slices.Contains(needs, name) })
		return isNeeded && (!isOneList || !slices.Contains(groups, g.Name)) // one list has each case once
	})
	if isOneList {
		return e.allOrNothing("", append(needed, cases...), s.best)
	}
	own := e.caseByCase(cases, s)
	if len(needed) == 0 {
		return own
	}
	both := e.allOrNothing("", nil, s.best)
	both.groups = []testGroup{e.allOrNothing("needs", needed, s.best), own}
	return both
}

// caseByCase gives each case a folder, since DOMjudge pays accept_score only for a whole one.
func (e *exporter) caseByCase(cases []problem.Case, s shares) testGroup {
	mode, scale := s.mode, 1.0
	isRounded := func(worth float64) bool { return !hasPlaces(worth, graderPlaces) }
	if mode == "sum" && slices.ContainsFunc(s.worths, isRounded) {
		mode, scale = "avg", float64(len(cases)) // so that three thirds are not rounded one by one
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
	g := testGroup{name: name, OnReject: "break", Grader: graderFlags("min", false)}
	g.Accept, g.Range = &points, rangeUpTo(points)
	return e.filled(g, cases)
}

// filled puts the cases in g, or in folders below it where they need different flags, which only a folder can give.
func (e *exporter) filled(g testGroup, cases []problem.Case) testGroup {
	var parts []testGroup
	for _, c := range cases {
		part := g
		if e.weighs {
			part.Worth = fullMarksFlag(e.evaluator.Worth(c.Name))
		}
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
	case g.name == "sample" && !e.weighs: // samples are shown from one folder, and their groups check them again
		g.cases = cases
	default:
		g.groups = parts
	}
	return g
}
