package generate

import (
	"slices"

	"example.com/cpjudge/runner/input/model"
)

// Unbounded is a value that lacks a bound, and the one that the generator takes for it.
type Unbounded struct{ Name, Constraint string }

// canReach is false for a bound that the other constraints keep values away from, as u < v does with 1 <= v.
func (p *Planner) canReach(r *model.Rule) bool {
	if r.Tight.Uses(func(v *model.Variable) bool { return v.Total != nil }) {
		return true
	}
	hints := append(slices.Clone(p.hints), &hint{test: r.Tight, scope: p.Scopes[0]})
	for s := r.Scope.InnermostRepeat(); s != nil; s = s.Parent.InnermostRepeat() {
		hints = append(hints, &hint{test: model.Number(0).Less(s.Count), scope: p.Scopes[0]})
	}
	_, limit := r.Sides()
	// Ranges cannot show that u < v <= n keeps u from n, unless n has one value.
	last := model.LastOf(limit)
	if holds := p.static.narrow(hints, p.Variables, nil, interval{}); !holds || last == nil {
		return holds
	}
	ends := p.static.now[last.ID]
	holdsAt := func(x float64) bool { return p.static.narrow(hints, p.Variables, last, point(x)) }
	return holdsAt(ends.lo) || holdsAt(ends.hi)
}
