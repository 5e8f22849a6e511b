package formats

import (
	"cmp"
	"math"
	"slices"

	"example.com/cpjudge/runner/problem"
)

func (r *icpcReader) scoring() bool { return r.config.is("scoring") }

// parts splits what is below n into its groups and its own cases. In 2025-09 a
// folder is a group only if it is under secret/ and has a file that says so.
func (r *icpcReader) parts(n *node) (groups []*node, cases []string) {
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

// weighedTree follows the rules of 2025-09. A group also needs what the groups above it need.
func (r *icpcReader) weighedTree(n *node, needs []string) *problem.ScoreTree {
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
