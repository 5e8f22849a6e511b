package formats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/cpjudge/runner/problem"
)

// scorer scores one submission to an ICPC package.
type scorer struct {
	tally
	f      *icpc
	groups map[string]problem.GroupScore
	fault  error
}

func (s *scorer) fail(err error) {
	if s.fault == nil {
		s.fault = err
	}
}

func (f *icpc) scoring() bool { return f.config.is("scoring") }

func (f *icpc) Score(_ *problem.Problem, outcomes []problem.Outcome) problem.Score {
	score, _ := f.score(outcomes)
	return score
}

// score also returns the result of every group, at any depth.
func (f *icpc) score(outcomes []problem.Outcome) (problem.Score, map[string]problem.GroupScore) {
	s := &scorer{tally: tallyOf(outcomes), f: f, groups: map[string]problem.GroupScore{}}
	score := problem.Score{Verdict: verdictOf(outcomes)}
	if f.graded {
		root := s.grade(f.root)
		score.Points, score.Max = root.Points, root.Max
		if score.Verdict != problem.JE && root.Verdict != problem.SKIP {
			score.Verdict = root.Verdict
		}
	} else if f.scoring() {
		for _, n := range f.root.children {
			result := s.weigh(n)
			score.Points, score.Max = result.Points, result.Max // secret comes last
		}
	}
	if s.fault != nil {
		score.Verdict, score.Message = problem.JE, s.fault.Error()
	}
	if !f.scoring() {
		return allOrNothing(score), nil
	}
	score.Groups = f.shown(f.root, s.groups)
	if score.Verdict == problem.JE {
		score.Points = 0
	}
	return score, s.groups
}

// shown returns the results of the groups below n that hold cases themselves.
func (f *icpc) shown(n *node, results map[string]problem.GroupScore) (groups []problem.GroupScore) {
	subgroups, cases := f.parts(n)
	if len(cases) > 0 {
		result, ok := results[n.name]
		if !ok { // a rejection broke off before it
			result = problem.GroupScore{Name: n.name, Verdict: problem.SKIP, Max: f.best(n)}
		}
		groups = append(groups, result)
	}
	for _, sub := range subgroups {
		groups = append(groups, f.shown(sub, results)...)
	}
	return groups
}

// parts splits what is below n into its groups and its own cases. In 2025-09 a
// folder is a group only if it is under secret/ and has a file that says so.
func (f *icpc) parts(n *node) (groups []*node, cases []string) {
	for _, child := range n.children {
		if !child.isCase && (f.graded || n == f.root || n.name != "sample" && child.file != "") {
			groups = append(groups, child)
		} else {
			cases = append(cases, child.cases()...)
		}
	}
	return groups, cases
}

// maxScore is infinite for an unbounded group.
func (n *node) maxScore() float64 {
	switch given := cmp.Or(n.MaxScore, n.Scoring.Score); {
	case n.name == "sample":
		return 0
	case given == "" && n.name == "secret":
		return 100
	case given == "" || given == "unbounded":
		return math.Inf(1)
	default:
		return number(given)
	}
}

func (n *node) aggregation() string {
	if n.name == "secret" {
		return cmp.Or(n.Aggregation, n.Scoring.Aggregation, "sum")
	}
	return cmp.Or(n.Aggregation, n.Scoring.Aggregation, "pass-fail")
}

func (n *node) needs() []string { return slices.Concat(n.RequirePass, n.Scoring.RequirePass) }

// weigh scores a group by the rules of 2025-09.
func (s *scorer) weigh(n *node) problem.GroupScore {
	limit, mode, all := n.maxScore(), n.aggregation(), n.cases()
	groups, cases := s.f.parts(n)
	var scores []float64
	for _, sub := range groups {
		scores = append(scores, s.weigh(sub).Points)
	}
	each := limit
	if mode == "sum" {
		each /= float64(len(cases))
	}
	for _, name := range cases {
		if n.name == "sample" {
			break // a validator cannot tell samples apart, so it may score them
		}
		points, err := caseScore(s.outcome(name), each, mode)
		if err != nil {
			s.fail(fmt.Errorf("%s: the output validator %w", name, err))
		}
		scores = append(scores, points)
	}
	result := problem.GroupScore{Name: n.name, Verdict: s.verdict(all), Points: aggregate(mode, scores)}
	if isScore(limit) {
		result.Max = limit
	}
	passed := result.Verdict == problem.AC && s.judgedAll(all)
	if mode == "pass-fail" {
		if result.Points = 0; passed {
			result.Points = limit
		}
	}
	if !within(result.Points, 0, limit) {
		s.fail(n.errorf("the score %g is above max_score", result.Points))
	}
	s.groups[n.name] = result
	s.passed[n.name], s.blocked[n.name] = passed || len(all) == 0, failed(result.Verdict)
	for _, need := range n.needs() {
		if !s.passed[need] {
			s.withhold(n, s.blocked[need])
		}
	}
	return s.groups[n.name]
}

// withhold takes the points from n and its groups, because a group that n needs
// has failed or, if not blocked, was not judged in full.
func (s *scorer) withhold(n *node, blocked bool) {
	result := s.groups[n.name]
	if result.Points = 0; blocked {
		result.Verdict, s.blocked[n.name] = problem.SKIP, true
	}
	s.groups[n.name], s.passed[n.name] = result, false
	groups, _ := s.f.parts(n)
	for _, sub := range groups {
		s.withhold(sub, blocked)
	}
}

// caseScore returns what a case worth limit has scored.
func caseScore(o problem.Outcome, limit float64, mode string) (float64, error) {
	wrote := o.Points != nil || o.Share != nil
	var fault string
	switch {
	case o.Verdict == problem.WA && wrote:
		fault = "rejected it, yet wrote a score"
	case o.Verdict != problem.AC:
		return 0, nil
	case mode == "pass-fail" && wrote:
		fault = "wrote a score in a pass-fail group"
	case o.Points != nil && o.Share != nil:
		fault = "wrote both score.txt and score_multiplier.txt"
	case o.Points != nil:
		if isScore(*o.Points) && within(*o.Points, 0, limit) {
			return *o.Points, nil
		}
		fault = fmt.Sprintf("wrote %g in score.txt, outside 0 to %g", *o.Points, limit)
	case !isScore(limit):
		fault = "wrote no score.txt, which an unbounded group needs"
	case o.Share == nil:
		return limit, nil
	case *o.Share >= 0 && *o.Share <= 1:
		return limit * *o.Share, nil
	default:
		fault = fmt.Sprintf("wrote %g in score_multiplier.txt, outside 0 to 1", *o.Share)
	}
	return 0, errors.New(fault)
}
