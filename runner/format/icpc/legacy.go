package icpc

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// grading holds the keys of the legacy default grader, as text; "" is the default.
type grading struct {
	OnReject string `yaml:"on_reject"`
	Grader   string `yaml:"grading"`
	Flags    string `yaml:"grader_flags"`
	Accept   string `yaml:"accept_score"`
	Reject   string `yaml:"reject_score"`
	Range    string
}

func (g grading) check(file string) error {
	low, high := g.bounds()
	for _, key := range []struct {
		name, want string
		ok         bool
	}{
		{"grading", "default or custom", slices.Contains([]string{"", "default", "custom"}, g.Grader)},
		{"on_reject", "break or continue", g.OnReject == "" || g.OnReject == "break" || g.OnReject == "continue"},
		{"accept_score", "a number", problem.IsScore(g.accept())},
		{"reject_score", "a number", problem.IsScore(g.reject())},
		{"range", "two numbers, the lower first", low <= high},
	} {
		if !key.ok {
			return fmt.Errorf("%s: %s must be %s", file, key.name, key.want)
		}
	}
	return nil
}

// override applies the keys that problem.yaml once held. In problemtools they outrank those of every group.
func (g *grading) override(by grading) {
	g.Accept, g.Reject, g.Range = cmp.Or(by.Accept, g.Accept), cmp.Or(by.Reject, g.Reject), cmp.Or(by.Range, g.Range)
	g.OnReject = cmp.Or(map[string]string{"first_error": "break", "grade": "continue"}[by.OnReject], g.OnReject)
}

func (g grading) accept() float64 { return read.Number(cmp.Or(g.Accept, "1")) }

func (g grading) reject() float64 { return read.Number(cmp.Or(g.Reject, "0")) }

func (g grading) bounds() (low, high float64) {
	f := strings.Fields(cmp.Or(g.Range, "-inf +inf"))
	if len(f) != 2 {
		return math.NaN(), math.NaN()
	}
	return read.Number(f[0]), read.Number(f[1])
}

// last returns the last of modes among the flags; the first mode is the default.
func (g grading) last(modes ...string) string {
	mode := modes[0]
	for flag := range strings.FieldsSeq(g.Flags) {
		if slices.Contains(modes, flag) {
			mode = flag
		}
	}
	return mode
}

func (g grading) has(flag string) bool { return g.last("", flag) == flag }

func (g grading) scoreMode() string { return g.last("sum", "avg", "min", "max") }

// graded returns the children that count towards n.
func (n *node) graded() []*node {
	if n.name == "." && n.has("ignore_sample") && n.child("secret") != nil {
		return []*node{n.child("secret")}
	}
	return n.children
}

// gradedTree follows problemtools' legacy grader, which passes the score of a rejected group upward.
func (r *reader) gradedTree(n *node) *problem.ScoreTree {
	if n.isCase {
		leaf := &problem.ScoreTree{Name: n.name, IsCase: true, Unit: problem.NoPoints}
		leaf.Max, leaf.Rejected = n.accept(), n.reject()
		if r.config.is("score") {
			leaf.Unit, leaf.Max = problem.AnyScore, math.Inf(1)
		} else if !r.legacy {
			leaf.Unit = problem.AnyScore // if the validator writes one
		}
		return leaf
	}
	group := &problem.ScoreTree{
		Name: n.name, Max: r.best(n), Aggregate: problem.Aggregate(n.scoreMode()),
		VerdictRule: problem.VerdictRule(n.last("worst_error", "first_error", "always_accept")),
		AcceptAny:   n.has("accept_if_any_accepted"),
		Break:       n.OnReject != "continue", LastOnly: n.name == "." && n.has("ignore_sample"),
	}
	for _, child := range n.children {
		if len(child.cases()) > 0 {
			group.Parts = append(group.Parts, r.gradedTree(child))
		}
		group.Shown = group.Shown || child.isCase && r.scoring()
	}
	if n.Grader == "custom" { // the flags are then its own
		group.Scorer, group.ScorerArgs = r.scorer, strings.Fields(n.Flags)
		group.VerdictRule, group.AcceptAny, group.LastOnly = problem.FirstError, false, false
		if len(group.Parts) == 1 && group.Parts[0].Shown { // it only rescales that part
			group.Shown, group.Parts[0].Shown = true, false
		}
	}
	if r.scoring() {
		low, high := n.bounds()
		group.Range = []float64{low, high}
	}
	return group
}

// best returns the most that n can score; 0 if the package does not say.
func (r *reader) best(n *node) float64 {
	_, high := n.bounds()
	if r.config.is("score") || n.Grader == "custom" && !n.isCase {
		if problem.IsScore(high) {
			return high
		}
		return 0
	}
	if n.isCase {
		return n.accept()
	}
	var sum float64
	var scores []float64
	for _, child := range n.graded() {
		if child.isCase || len(child.children) > 0 {
			scores = append(scores, r.best(child))
			sum += scores[len(scores)-1]
		}
	}
	if len(scores) == 0 {
		return 0
	}
	mean := sum / float64(len(scores))
	byMode := map[string]float64{"sum": sum, "avg": mean, "min": slices.Min(scores), "max": slices.Max(scores)}
	return min(high, read.Rounded(byMode[n.scoreMode()]))
}

// gradedGroups converts the grader's rules to groups. It returns false if groups cannot express them.
func (r *reader) gradedGroups(n *node) (groups []problem.Group, ok bool) {
	mode, keepsOn := n.scoreMode(), n.OnReject == "continue"
	if n.Grader == "custom" {
		return r.scoredGroup(n)
	}
	if !slices.ContainsFunc(n.children, func(c *node) bool { return !c.isCase }) {
		g := problem.Group{Name: n.name, Points: r.best(n), PerCase: mode != "min"}
		if r.config.is("score") {
			g.Aggregate, g.PerCase = problem.Aggregate(mode), keepsOn
			return []problem.Group{g}, n.reject() == 0
		}
		return []problem.Group{g}, n.reject() == 0 && (g.Points == 0 || mode == "min" || keepsOn && mode != "max")
	}
	ok = (mode == "sum" || len(n.graded()) == 1) && (keepsOn || len(n.children) == 1)
	for _, child := range n.children {
		if child.isCase {
			return nil, false
		}
		below, fits := r.gradedGroups(child)
		if !slices.Contains(n.graded(), child) {
			below, fits = []problem.Group{{Name: child.name}}, true
			if r.config.is("score") {
				below[0].Aggregate = problem.All // of no points
			}
		}
		groups, ok = append(groups, below...), ok && fits
	}
	return groups, ok
}

// scoredGroup is gradedGroups for a custom grader. A group can express one that rescales a single default group.
func (r *reader) scoredGroup(n *node) ([]problem.Group, bool) {
	if len(n.children) != 1 || n.children[0].isCase || !r.config.is("score") {
		return nil, false
	}
	groups, ok := r.gradedGroups(n.children[0])
	if !ok || len(groups) != 1 || groups[0].Scorer != nil {
		return nil, false
	}
	g := &groups[0]
	g.Name, g.Points, g.Scorer, g.ScorerArgs = n.name, r.best(n), r.scorer, strings.Fields(n.Flags)
	return groups, true
}
