package problem

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

const defaultPoints = 100

// ScoreTree is the rule that turns outcomes into points: a case, or a group of parts.
type ScoreTree struct {
	Name   string
	IsCase bool
	Max    float64 // what it is worth; infinite if there is no bound
	// Unit says how a case takes a number from the checker. That of the root serves cases that are not in the tree.
	Unit     Unit
	Rejected float64 // the points of a case that fails

	Parts     []*ScoreTree
	Aggregate Aggregate
	Needs     []string  // groups that must pass for this one to score
	Range     []float64 // if set, the least and the most points of a group that passes
	Shown     bool      // it is listed in [Score.Groups]

	// VerdictRule may be empty. At the root, the verdict is then that of the first case to fail.
	VerdictRule VerdictRule
	AcceptAny   bool // the group is accepted if any part is
	Break       bool // the parts after one that fails do not count
	LastOnly    bool // only the last part that was judged counts
	// Scorer, if set, is a program that gives the verdict and the points in place of
	// VerdictRule and Aggregate. It is called as a grader of ICPC's legacy format is.
	Scorer     *Source
	ScorerArgs []string
}

// Tree returns the one tree that scores the problem: its own, or else that which its groups stand for.
func (p *Problem) Tree() *ScoreTree {
	if p.ScoreTree != nil {
		return p.ScoreTree
	}
	return p.treeOfGroups()
}

// FullScore returns what a problem with no groups is worth. Cases that leave nothing to share decide that themselves.
func (p *Problem) FullScore() float64 {
	full := cmp.Or(p.Points, defaultPoints)
	if stated, sharers := StatedPoints(p.Cases); p.Scoring == Points && (stated > full || stated > 0 && sharers == 0) {
		return finite(stated)
	}
	return full
}

// StatedPoints adds up those of the cases that say what they are worth, and counts the others.
func StatedPoints(cases []Case) (stated float64, sharers int) {
	for _, c := range cases {
		if c.Points != nil {
			stated += *c.Points
		} else {
			sharers++
		}
	}
	return stated, sharers
}

// CasesByGroup returns the cases of each group, and under "" those that are in none.
func (p *Problem) CasesByGroup() map[string][]Case {
	members := map[string][]Case{}
	for _, c := range p.Cases {
		members[c.Group] = append(members[c.Group], c)
		for _, name := range c.AlsoIn {
			members[name] = append(members[name], c)
		}
	}
	return members
}

func (p *Problem) treeOfGroups() *ScoreTree {
	unit := cmp.Or(p.CheckerPoints, Share)
	switch {
	case p.Scoring.Optimises():
		return Group{PerCase: true}.tree(p.Cases, AnyScore)
	case p.Scoring != Points:
		root := Group{Points: p.FullScore()}.tree(p.Cases, unit)
		root.Aggregate = ByVerdict
		if p.Format == Native {
			root.Aggregate = All // it pays nothing for a run of only some cases
		}
		return root
	case len(p.Groups) == 0 && unit == AnyScore:
		return Group{PerCase: true}.tree(p.Cases, unit)
	case len(p.Groups) == 0:
		return Group{Points: p.FullScore(), PerCase: true}.tree(p.Cases, unit)
	}
	members := p.CasesByGroup()
	root := &ScoreTree{Unit: unit, Aggregate: Sum}
	for _, g := range slices.Concat(p.Groups, []Group{{Aggregate: All}}) { // the last is for cases in no group
		part := g.tree(members[g.Name], unit)
		if g.Scorer != nil {
			part = &ScoreTree{
				Name: g.Name, Max: part.Max, Parts: []*ScoreTree{part}, Scorer: g.Scorer, ScorerArgs: g.ScorerArgs,
			}
			part.Parts[0].Name += "/"
		}
		part.Needs, part.Shown = g.Needs, g.Name != ""
		root.Parts = append(root.Parts, part)
		root.Max += part.Max
	}
	return root
}

// Combines returns how the group combines its cases.
func (g Group) Combines() Aggregate {
	if g.PerCase {
		return cmp.Or(g.Aggregate, Sum)
	}
	return cmp.Or(g.Aggregate, Min)
}

func (g Group) tree(cases []Case, unit Unit) *ScoreTree {
	tree := &ScoreTree{Name: g.Name, Max: g.Points, Unit: unit, Aggregate: g.Combines()}
	each := g.each(cases)
	if unit == AnyScore {
		each, tree.Break = math.Inf(1), !g.PerCase
		if g.Points == 0 && tree.Aggregate != All {
			tree.Max = math.Inf(1)
		}
	}
	leaves := make([]ScoreTree, len(cases))
	for i, c := range cases {
		leaves[i] = ScoreTree{Name: c.Name, IsCase: true, Max: *cmp.Or(c.Points, &each), Unit: unit}
		tree.Parts = append(tree.Parts, &leaves[i])
	}
	return tree
}

// each returns what a case of the group is worth, unless it says so itself.
func (g Group) each(cases []Case) float64 {
	if mode := g.Combines(); mode != Sum && mode != All {
		return g.Points
	}
	stated, sharers := StatedPoints(cases)
	return max(0, g.Points-stated) / float64(max(1, sharers))
}

// LenientTree returns the tree that the groups stand for, under Kattis's rule for the verdict:
// a submission is accepted if any part that counts is.
func (p *Problem) LenientTree() *ScoreTree {
	isSecret := map[string]bool{}
	for _, c := range p.Cases {
		isSecret[c.Name] = !c.Sample
	}
	plain := p.treeOfGroups()
	samples := &ScoreTree{Name: "/samples", Aggregate: Sum}
	counted := &ScoreTree{Name: "/secret", Max: plain.Max, Aggregate: Sum, AcceptAny: true}
	for _, part := range plain.Parts {
		hasSecret := slices.ContainsFunc(part.CaseNames(), func(name string) bool { return isSecret[name] })
		if hasSecret || part.Max > 0 {
			counted.Parts = append(counted.Parts, part)
		} else {
			samples.Parts = append(samples.Parts, part)
		}
	}
	parts := []*ScoreTree{samples, counted}
	return &ScoreTree{
		Max: plain.Max, Unit: plain.Unit, Parts: parts, Aggregate: Sum, VerdictRule: FirstError, LastOnly: true,
	}
}

// All yields the tree and every part below it, each before its own parts. The tree may be nil.
func (tree *ScoreTree) All() iter.Seq[*ScoreTree] {
	return func(yield func(*ScoreTree) bool) {
		if tree != nil {
			tree.walk(yield)
		}
	}
}

func (tree *ScoreTree) walk(yield func(*ScoreTree) bool) (goOn bool) {
	return yield(tree) && !slices.ContainsFunc(tree.Parts, func(part *ScoreTree) bool { return !part.walk(yield) })
}

// CaseNames returns those of the cases in the tree, in order.
func (tree *ScoreTree) CaseNames() (names []string) {
	for part := range tree.All() {
		if part.IsCase {
			names = append(names, part.Name)
		}
	}
	return names
}
