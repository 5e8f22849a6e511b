package formats

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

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
	if g.Grader == "custom" {
		return unsupported(file, "custom graders")
	}
	low, high := g.bounds()
	for _, key := range []struct {
		name, want string
		ok         bool
	}{
		{"grading", "default or custom", g.Grader == "" || g.Grader == "default"},
		{"on_reject", "break or continue", g.OnReject == "" || g.OnReject == "break" || g.OnReject == "continue"},
		{"accept_score", "a number", isScore(g.accept())},
		{"reject_score", "a number", isScore(g.reject())},
		{"range", "two numbers, the lower first", low <= high},
	} {
		if !key.ok {
			return fmt.Errorf("%s: %s must be %s", file, key.name, key.want)
		}
	}
	return nil
}

// number is NaN unless s is one.
func number(s string) float64 {
	x, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

func (g grading) accept() float64 { return number(cmp.Or(g.Accept, "1")) }
func (g grading) reject() float64 { return number(cmp.Or(g.Reject, "0")) }

func (g grading) bounds() (low, high float64) {
	f := strings.Fields(cmp.Or(g.Range, "-inf +inf"))
	if len(f) != 2 {
		return math.NaN(), math.NaN()
	}
	return number(f[0]), number(f[1])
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
func (g grading) scoreMode() string    { return g.last("sum", "avg", "min", "max") }

// graded returns the children that count towards n.
func (n *node) graded() []*node {
	if n.name == "." && n.has("ignore_sample") && n.child("secret") != nil {
		return []*node{n.child("secret")}
	}
	return n.children
}

// grade follows the reference implementation, which passes the score of a
// rejected group upward. The verdict is SKIP if nothing below n was judged.
func (s *scorer) grade(n *node) problem.GroupScore {
	if n.isCase {
		return s.gradeCase(n)
	}
	var verdicts []problem.Verdict
	var scores []float64
	for _, child := range n.children {
		got := s.grade(child)
		if got.Verdict == problem.SKIP {
			continue
		}
		if n.name == "." && n.has("ignore_sample") {
			verdicts, scores = nil, nil // only the last child that ran counts
		}
		verdicts, scores = append(verdicts, got.Verdict), append(scores, got.Points)
		if got.Verdict != problem.AC && n.OnReject != "continue" {
			break
		}
	}
	result := problem.GroupScore{Name: n.name, Verdict: problem.SKIP, Max: s.f.best(n)}
	if len(verdicts) > 0 {
		result.Verdict, result.Points = n.verdict(verdicts), aggregate(n.scoreMode(), scores)
	}
	if low, high := n.bounds(); s.f.scoring() && result.Verdict == problem.AC && s.judgedAll(n.cases()) && !within(result.Points, low, high) {
		s.fail(n.errorf("the score %g is outside the range %s", result.Points, n.Range))
	}
	s.groups[n.name] = result
	return result
}

func (s *scorer) gradeCase(n *node) problem.GroupScore {
	o := s.outcome(n.name)
	result := problem.GroupScore{Verdict: o.Verdict, Points: n.reject()}
	switch {
	case o.Verdict != problem.AC:
	case !s.f.validatorScores(o):
		result.Points = n.accept()
	case o.Points == nil || !isScore(*o.Points):
		s.fail(fmt.Errorf("%s: the output validator accepted it without a number in score.txt", n.name))
	default:
		result.Points = *o.Points
	}
	return result
}

// validatorScores reports whether the score of an accepted case is score.txt.
func (f *icpc) validatorScores(o problem.Outcome) bool {
	return f.config.is("score") || !f.legacy && o.Points != nil
}

var worstFirst = []problem.Verdict{problem.JE, problem.RE, problem.MLE, problem.TLE, problem.OLE, problem.WA, problem.AC}

func (g grading) verdict(of []problem.Verdict) problem.Verdict {
	mode := g.last("worst_error", "first_error", "always_accept")
	first := slices.IndexFunc(of, failed)
	switch {
	case first < 0, mode == "always_accept", g.has("accept_if_any_accepted") && slices.Contains(of, problem.AC):
		return problem.AC
	case mode == "first_error":
		return of[first]
	}
	return slices.MinFunc(of, func(a, b problem.Verdict) int { return slices.Index(worstFirst, a) - slices.Index(worstFirst, b) })
}

// best returns the most that n can score; 0 if the package does not say.
func (f *icpc) best(n *node) float64 {
	_, high := n.bounds()
	if f.config.is("score") {
		if isScore(high) {
			return high
		}
		return 0
	}
	if n.isCase {
		return n.accept()
	}
	var scores []float64
	for _, child := range n.graded() {
		if child.isCase || len(child.children) > 0 {
			scores = append(scores, f.best(child))
		}
	}
	return min(high, aggregate(n.scoreMode(), scores))
}

// gradedGroups says the grader's rules as native groups, if they can be said so.
func (f *icpc) gradedGroups(n *node) (groups []problem.Group, ok bool) {
	mode, keepsOn := n.scoreMode(), n.OnReject == "continue"
	if !slices.ContainsFunc(n.children, func(c *node) bool { return !c.isCase }) {
		g := problem.Group{Name: n.name, Points: f.best(n), PerCase: mode != "min"}
		return []problem.Group{g}, n.reject() == 0 && (g.Points == 0 || mode == "min" || keepsOn && mode != "max")
	}
	ok = (mode == "sum" || len(n.graded()) == 1) && (keepsOn || len(n.children) == 1)
	for _, child := range n.children {
		if child.isCase {
			return nil, false
		}
		below, fits := f.gradedGroups(child)
		if !slices.Contains(n.graded(), child) {
			below, fits = []problem.Group{{Name: child.name}}, true
		}
		groups, ok = append(groups, below...), ok && fits
	}
	return groups, ok
}
