package icpc

import (
	"cmp"
	"errors"
	"math"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

// readScoring checks the groups, and converts them to a score tree and, if it can, to native groups.
func (r *reader) readScoring() error {
	weighed := r.root.any(func(n *node) bool {
		return n.MaxScore+n.Aggregation+n.Scoring.Score+n.Scoring.Aggregation != "" || len(n.needs()) > 0
	})
	paid := r.root.any(func(n *node) bool { return n.Accept+n.Reject != "" || n.Grader == "custom" })
	switch {
	case !r.scoring() || !weighed:
	case r.legacy:
		return errors.New("the groups are scored by keys of 2025-09, such as max_score; " +
			"set problem_format_version in problem.yaml, or use the legacy keys")
	case paid:
		return errors.New("the groups are scored both by legacy keys, such as accept_score, " +
			"and by those of 2025-09, such as max_score; keep one kind")
	}
	r.graded = r.legacy || !weighed && r.root.any(func(n *node) bool { return n.grading != grading{} })
	if r.graded && !r.legacy {
		r.Warn("the groups use the legacy keys, so they are scored by the legacy rules")
	}
	if r.graded && r.root.any(func(n *node) bool { return n.Grader == "custom" }) {
		var err error
		if r.scorer, err = r.customGrader(); err != nil {
			return err
		}
	}
	if !r.scoring() {
		if r.graded {
			r.P.ScoreTree = &problem.ScoreTree{Max: 100, Aggregate: problem.ByVerdict, VerdictRule: problem.FirstError}
			r.P.ScoreTree.Parts = []*problem.ScoreTree{r.gradedTree(r.root)}
		}
		return nil
	}
	r.P.Scoring = problem.Points
	groups, fits := []problem.Group(nil), true
	if r.graded {
		r.P.ScoreTree = r.gradedTree(r.root)
		groups, fits = r.gradedGroups(r.root)
		fits = fits && !r.config.minimises()
		if r.config.is("score") {
			r.P.CheckerPoints = problem.AnyScore
		}
		if r.config.minimises() {
			r.P.Scoring = problem.Minimize
		}
	} else {
		r.P.ScoreTree, r.P.CheckerPoints = &problem.ScoreTree{Name: ".", Aggregate: problem.Sum}, problem.CasePoints
		seen := map[string]bool{"sample": true}
		for _, n := range r.root.children {
			if err := r.checkGroup(n, true, seen); err != nil {
				return err
			}
			part := r.weighedTree(n, nil)
			r.P.ScoreTree.Parts = append(r.P.ScoreTree.Parts, part)
			r.P.ScoreTree.Max += part.Max
			below, ok := r.weighedGroups(n)
			groups, fits = append(groups, below...), fits && ok
		}
	}
	if fits {
		r.setGroups(groups)
	}
	return nil
}

func (n *node) any(test func(*node) bool) bool {
	return test(n) || slices.ContainsFunc(n.children, func(child *node) bool { return child.any(test) })
}

// checkGroup refuses what 2025-09 gives no meaning; seen holds the earlier groups.
func (r *reader) checkGroup(n *node, mayBeUnbounded bool, seen map[string]bool) error {
	groups, cases := r.parts(n)
	limit, mode := n.maxScore(), n.aggregation()
	unbounded := math.IsInf(limit, 1)
	switch {
	case !slices.Contains([]string{"pass-fail", "sum", "min"}, mode):
		return n.errorf("score_aggregation must be pass-fail, sum or min")
	case !unbounded && !read.IsPoints(limit):
		return n.errorf("max_score must be a number from 0 up, or unbounded")
	case unbounded && (!mayBeUnbounded || mode == "pass-fail"):
		return n.errorf("this group cannot be unbounded; give it a max_score")
	case len(groups) > 0 && len(cases) > 0:
		return n.errorf("%s is in no group, though others beside it are; move it, or give its folder a test_group.yaml",
			cases[0])
	}
	for _, need := range n.needs() {
		if !seen[need] {
			return n.errorf("require_pass names %.40q; name sample or an earlier group, such as secret/group1", need)
		}
	}
	for _, sub := range groups {
		if err := r.checkGroup(sub, unbounded, seen); err != nil {
			return err
		}
	}
	seen[n.name] = true
	return nil
}

// weighedGroups converts a group of 2025-09 to native groups. It returns false if they cannot express it.
func (r *reader) weighedGroups(n *node) (groups []problem.Group, ok bool) {
	subgroups, _ := r.parts(n)
	if len(subgroups) == 0 {
		g := problem.Group{Name: n.name, Points: n.maxScore(), PerCase: n.aggregation() == "sum", Needs: n.needs()}
		return []problem.Group{g}, problem.IsScore(g.Points)
	}
	ok = n.aggregation() == "sum"
	for _, sub := range subgroups {
		below, fits := r.weighedGroups(sub)
		for _, g := range below {
			g.Needs = slices.Concat(n.needs(), g.Needs)
			groups = append(groups, g)
		}
		ok = ok && fits
	}
	return groups, ok
}

// setGroups puts each case in the nearest group above it, and keeps the groups
// that then have cases.
func (r *reader) setGroups(groups []problem.Group) {
	known, used := map[string]bool{}, map[string]bool{}
	for _, g := range groups {
		known[g.Name] = true
	}
	for i, c := range r.P.Cases {
		for dir := path.Dir(c.Name); dir != "."; dir = path.Dir(dir) {
			if known[dir] {
				r.P.Cases[i].Group, used[dir] = dir, true
				break
			}
		}
	}
	groups = slices.DeleteFunc(groups, func(g problem.Group) bool { return !used[g.Name] })
	for _, g := range groups {
		needs := g.Needs
		g.Needs = nil
		for _, other := range groups { // to need a folder is to need every group in it
			isIn := func(need string) bool { return strings.HasPrefix(other.Name+"/", need+"/") }
			if slices.ContainsFunc(needs, isIn) {
				g.Needs = append(g.Needs, other.Name)
			}
		}
		r.P.Groups = append(r.P.Groups, g)
	}
}

func (r *reader) scoring() bool { return r.config.is("scoring") }

// parts splits what is below n into its groups and its own cases. In 2025-09 a
// folder is a group only if it is under secret/ and has a file that says so.
func (r *reader) parts(n *node) (groups []*node, cases []string) {
	for _, child := range n.children {
		if !child.isCase && (r.graded || n == r.root || n.name != "sample" && child.file != "") {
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
		return read.Number(given)
	}
}

func (n *node) aggregation() string {
	if n.name == "secret" {
		return cmp.Or(n.Aggregation, n.Scoring.Aggregation, "sum")
	}
	return cmp.Or(n.Aggregation, n.Scoring.Aggregation, "pass-fail")
}

func (n *node) needs() []string { return slices.Concat(n.RequirePass, n.Scoring.RequirePass) }

// weighedTree follows the rules of 2025-09. A group also needs what the groups above it need.
func (r *reader) weighedTree(n *node, needs []string) *problem.ScoreTree {
	groups, cases := r.parts(n)
	limit, mode := n.maxScore(), n.aggregation()
	tree := &problem.ScoreTree{
		Name: n.name, Max: limit, Aggregate: problem.Aggregate(mode), Range: []float64{0, limit},
		Needs: slices.Concat(needs, n.needs()), Shown: len(cases) > 0,
	}
	leaf := problem.ScoreTree{IsCase: true, Unit: problem.Bounded, Max: limit}
	switch mode {
	case "sum":
		leaf.Max /= float64(len(cases))
	case "pass-fail":
		tree.Aggregate, leaf.Unit = problem.All, problem.Forbidden
	}
	if n.name == "sample" {
		leaf.Unit = problem.NoPoints // a validator cannot tell samples apart, so it may score them
	}
	for _, name := range cases {
		leaf.Name = name
		tree.Parts = append(tree.Parts, new(leaf))
	}
	for _, sub := range groups {
		tree.Parts = append(tree.Parts, r.weighedTree(sub, tree.Needs))
	}
	return tree
}
