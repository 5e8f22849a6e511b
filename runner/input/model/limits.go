package model

import "slices"

// BoundsFromAbove reports whether the rule is about its lesser side: that of a total, or else of the later value.
func (r *Rule) BoundsFromAbove() bool {
	low, high := LastOf(r.Test.Args[0]), LastOf(r.Test.Args[1])
	return high == nil || low != nil && high.Total == nil && (low.Total != nil || low.Order > high.Order)
}

// Sides returns what a bound is about, and its value.
func (r *Rule) Sides() (bounded, limit *Expr) {
	if r.BoundsFromAbove() {
		return r.Tight.Args[0], r.Tight.Args[1]
	}
	return r.Tight.Args[1], r.Tight.Args[0]
}

// IsPlainlyValid is a short cut through a variable's rules.
func (s *State) IsPlainlyValid(v *Variable) bool {
	return v.HasPlainBounds && v.Least <= s.Values[v.ID].Int && s.Values[v.ID].Int <= v.Most
}

// HasFixedCount reports whether s is a repeat whose count stays the same throughout an outer scope.
func (s *Scope) HasFixedCount(outer *Scope) bool {
	return s.Count != nil && !s.Count.Uses(func(v *Variable) bool { return outer.Encloses(v.Scope) })
}

// CountInBlock returns how many values a repeated variable has in its block; nil if that is not known at the first.
func CountInBlock(v *Variable) (count *Expr) {
	path := v.Scope.PathFrom(v.Scope.Block())
	for _, s := range path {
		switch {
		case !s.HasFixedCount(path[0]):
			return nil
		case count == nil:
			count = s.Count
		default:
			count = count.Times(s.Count)
		}
	}
	return count
}

// LastOf returns the variable that is the last to get its value; nil if there is none.
func LastOf(values ...*Expr) (last *Variable) {
	for _, e := range values {
		for inner := range e.All {
			if inner.Op == OpVariable && (last == nil || inner.Variable.Order > last.Order) {
				last = inner.Variable
			}
		}
	}
	return last
}

// Limit returns the least or the greatest value that the rules allow a repeated variable, in terms of values outside
// its repeat; nil if they set none. It follows a chain such as u <= v <= n, through the variables given.
func (m *Model) Limit(v *Variable, upper bool, through ...*Variable) (found *Expr) {
	isInner := func(used *Variable) bool {
		return used.Order > v.Scope.InnermostRepeat().First || !used.Scope.Encloses(v.Scope) || used.Total != nil
	}
	for _, r := range m.Rules {
		bound := r.BoundOn(v, upper)
		isPaired := slices.ContainsFunc(r.Test.Args, func(arg *Expr) bool { return arg.IsPaired })
		isBeside := v.Scope == r.Scope || isPaired && r.Scope.Depth == v.Scope.Depth
		if bound == nil || !isBeside || r.Guards != nil {
			continue
		}
		next := bound.Variable
		if next != nil && next.Scope.Depth == v.Scope.Depth && len(through) < 4 && !slices.Contains(through, next) {
			bound = m.Limit(next, upper, append(through, v)...)
		}
		if bound == nil || bound.Kind != Integer || bound.Uses(isInner) {
			continue
		}
		step, tighter := OpAdd, OpMax
		if upper {
			step, tighter = OpSubtract, OpMin
		}
		if r.Test.Op == OpLess {
			bound = Apply(step, bound, Number(1))
		}
		if found != nil {
			bound = Apply(tighter, found, bound)
		}
		found = bound
	}
	return found
}

// BoundOn returns what the rule compares v with, if it has v alone on one side and bounds it from above or below.
func (r *Rule) BoundOn(v *Variable, upper bool) *Expr {
	if !r.Test.IsComparison() || r.Test.Op == OpUnequal {
		return nil
	}
	for side, e := range r.Test.Args {
		other := r.Test.Args[1-side]
		if e.Variable == v && (e.Op == OpVariable || e.IsPaired) && (r.Test.Op == OpEqual || upper == (side == 0)) {
			return other
		}
	}
	return nil
}
