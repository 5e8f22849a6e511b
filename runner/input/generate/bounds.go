package generate

import (
	"math"
	"slices"

	"example.com/cpjudge/runner/input/model"
)

// Size is a count or a length, as it is in the largest input.
type Size struct {
	Name  string
	Value int
	// IsAssumed means that no constraint bounds it from above, so that the generator keeps it small.
	IsAssumed bool
	// IsCrowded means that the other sizes leave it no more room, as a sum of lengths does with the number of tests.
	IsCrowded bool
}

// MaxSize returns the SIZE at which the generator reaches every bound.
func (p *Planner) MaxSize() int {
	size := float64(fullRangeSize)
	for _, v := range p.picked {
		if p.traits[v.ID].isSize {
			size = max(size, p.static.start[v.ID].hi)
		}
	}
	return int(min(size, math.MaxInt32))
}

// Sizes returns those that SIZE raises, in the input that the shape "random" makes at a SIZE.
func (p *Planner) Sizes(size int) (sizes []Size) {
	g := &generator{Planner: p}
	if g.impossible != nil {
		return nil
	}
	g.reset()
	g.makePlan(request{size: int64(size), isShaped: true}, 0)
	for _, v := range g.picked {
		room := g.static.start[v.ID]
		if !g.traits[v.ID].isSize || room.isPoint() {
			continue
		}
		_, value := g.feasible(v)
		found := Size{v.Name, int(value), g.traits[v.ID].isCapAssumed, float64(value) < min(room.hi, float64(size))}
		if i := slices.IndexFunc(sizes, func(s Size) bool { return s.Name == v.Name }); i < 0 {
			sizes = append(sizes, found)
		} else if found.Value > sizes[i].Value { // alternatives may share a name
			sizes[i] = found
		}
	}
	return sizes
}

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

// Range returns the least and the greatest value that the constraints allow. An end that they leave open is infinite.
func (p *Planner) Range(v *model.Variable) (least, most float64) {
	least, most = p.static.start[v.ID].lo, p.static.start[v.ID].hi
	if p.traits[v.ID].lacksLeast {
		least = math.Inf(-1)
	}
	if p.traits[v.ID].lacksMost {
		most = math.Inf(1)
	}
	return least, most
}
