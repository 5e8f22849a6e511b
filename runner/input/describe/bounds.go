package describe

import (
	"io"
	"math"
	"slices"
)

// Bound is an end of a value's range.
type Bound struct {
	Constraint int // the index of the one that sets it
	Name       string
	IsMaximum  bool
	Value      string // a number, or an expression such as n - 1
	Reached    bool
}

// whenReached returns the condition under which the rule, if it is a bound, leaves no room.
func (r *rule) whenReached() *expr {
	if r.test.op != opLess && r.test.op != opAtMost || r.guards != nil {
		return nil
	}
	low, high := r.test.args[0], r.test.args[1]
	switch {
	case low.kind == word:
		return nil
	case r.test.op == opAtMost:
		return apply(opEqual, low, high)
	case low.kind == decimal || high.kind == decimal:
		return nil
	case r.boundsFromAbove():
		return apply(opEqual, low, shifted(high, -1))
	}
	return apply(opEqual, shifted(low, 1), high)
}

func shifted(e *expr, by int64) *expr {
	if e.op == opConstant {
		return number(e.constant.n + by)
	} else if by < 0 {
		return apply(opSubtract, e, number(-by))
	}
	return apply(opAdd, e, number(by))
}

// boundsFromAbove reports whether the rule is about its lesser side: that of a total, or else of the later value.
func (r *rule) boundsFromAbove() bool {
	low, high := lastOf(r.test.args[0]), lastOf(r.test.args[1])
	return high == nil || low != nil && high.total == nil && (low.total != nil || low.order > high.order)
}

// Bounds returns all that some input could reach, and says which this valid one does.
func (d *Description) Bounds(input io.Reader) ([]Bound, error) {
	r := newReader(d.model, input)
	r.reached = make([]bool, len(d.model.rules))
	if err := r.read(); err != nil {
		return nil, err
	}
	var bounds []Bound
	for _, rule := range d.model.rules {
		if rule.reach == nil || !d.planner().isReachable[rule.id] {
			continue
		}
		sides := slices.Clone(rule.reach.args)
		if !rule.boundsFromAbove() {
			slices.Reverse(sides)
		}
		bounds = append(bounds, Bound{rule.constraint, sides[0].String(), rule.boundsFromAbove(), sides[1].String(), r.reached[rule.id]})
	}
	return bounds, nil
}

// Unbounded is a value that lacks a bound, and the one that the generator takes for it.
type Unbounded struct{ Name, Constraint string }

// Unbounded lists such values.
func (d *Description) Unbounded() []Unbounded { return d.planner().unbounded }

// canReach is false for a bound that the other constraints keep values away from, as u < v does with 1 <= v.
func (p *planner) canReach(r *rule) bool {
	if slices.ContainsFunc(r.reach.variables(), func(v *variable) bool { return v.total != nil }) {
		return true
	}
	hints := append(slices.Clone(p.hints), &hint{test: r.reach, scope: p.scopes[0]})
	for s := r.scope.repeat(); s != nil; s = s.parent.repeat() {
		hints = append(hints, &hint{test: apply(opLess, number(0), s.count), scope: p.scopes[0]})
	}
	limit := r.reach.args[0]
	if r.boundsFromAbove() {
		limit = r.reach.args[1]
	}
	// Ranges cannot show that u < v <= n keeps u from n, unless n has one value.
	last := lastOf(limit)
	if holds := p.static.narrow(hints, p.variables, nil, interval{}); !holds || last == nil {
		return holds
	}
	ends := p.static.now[last.id]
	return p.static.narrow(hints, p.variables, last, point(ends.lo)) || p.static.narrow(hints, p.variables, last, point(ends.hi))
}

func (v *variable) findPlainBounds() {
	v.least, v.most, v.hasPlainBounds = math.MinInt64, math.MaxInt64, v.kind == integer && v.isWritten
	for _, r := range v.rules {
		isNumber := func(e *expr) bool {
			return e != nil && e.op == opConstant && e.kind == integer && r.test.op == opAtMost
		}
		if bound := r.boundOn(v, false); isNumber(bound) {
			v.least = max(v.least, bound.constant.n)
		} else if bound := r.boundOn(v, true); isNumber(bound) {
			v.most = min(v.most, bound.constant.n)
		} else {
			v.hasPlainBounds = false
		}
	}
}

// isPlainlyValid is a short cut through a variable's rules.
func (s *state) isPlainlyValid(v *variable) bool {
	return v.hasPlainBounds && v.least <= s.values[v.id].n && s.values[v.id].n <= v.most
}
