package generate

import (
	"math"
	"slices"

	"example.com/cpjudge/runner/input/model"
)

// maxPasses ends the narrowing of hints that creep towards each other.
const maxPasses = 12

// hint is a condition that the generator plans by: a rule, or what follows from one.
type hint struct {
	test   *model.Expr
	text   string
	scope  *model.Scope
	order  int
	guards []*model.Variable
	used   []*model.Variable
	// A certain hint holds even if its repeats have no rounds.
	isCertain bool
	// shares marks one that divides a sum evenly among these variables. It applies in some plans, where it can hold.
	shares []*model.Variable
}

// solver finds the values that a variable may take, given those before it, such that those after it can follow.
type solver struct {
	*model.State
	start, now []interval      // by variable: before any value is known, and as narrowed
	order      int             // values before this one are known
	sharing    *model.Variable // the one for which sums are divided evenly, if any
	jitter     float64
	branch     func() int // if set, it chooses one side of each ||

	floor   int // variables in shallower scopes are not narrowed
	changed bool
	broken  *hint
}

// nothingKnown is the order at which a solver works out what holds for every input.
const nothingKnown = -1

// narrow applies the hints, with x, if it is not nil, in an interval. It reports whether they can all hold.
func (s *solver) narrow(hints []*hint, used []*model.Variable, x *model.Variable, within interval) bool {
	for _, v := range used {
		s.now[v.ID] = s.start[v.ID]
		if v.Order < s.order {
			s.now[v.ID] = pointOf(s.Values[v.ID], v.Kind)
		}
	}
	if x != nil {
		s.now[x.ID] = s.start[x.ID].meet(within)
		if s.now[x.ID].isEmpty() {
			return false
		}
	}
	s.changed = true
	for pass := 0; pass < maxPasses && s.changed; pass++ {
		s.changed = false
		for _, h := range hints {
			if !s.apply(h) {
				s.broken = h
				return false
			}
		}
	}
	return true
}

func (s *solver) apply(h *hint) bool {
	for _, guard := range h.guards {
		if guard.Order >= s.order || s.Values[guard.ID].Int == 0 {
			return true
		}
	}
	if h.shares != nil && !slices.Contains(h.shares, s.sharing) {
		return true
	}
	optional := s.maybeEmpty(h.scope, h.isCertain)
	s.floor = 0
	if optional != nil {
		s.floor = optional.Depth
	}
	if s.require(h.test) || h.shares != nil {
		return true
	} else if optional == nil {
		return false
	}
	// It cannot hold, so its scope must have no rounds.
	s.floor = 0
	return optional.Count == nil || s.maybeEmpty(optional.Parent, false) != nil || s.confine(optional.Count, atMost(0))
}

// maybeEmpty returns the innermost scope around a hint that is still to come and may have no round, or nil.
func (s *solver) maybeEmpty(in *model.Scope, onlyAlternatives bool) *model.Scope {
	for ; in.Parent != nil && in.First > s.order; in = in.Parent {
		if in.Count == nil || !onlyAlternatives && s.of(in.Count).lo < 1 {
			return in
		}
	}
	return nil
}

// require narrows the variables of a condition, and reports whether it may be true.
func (s *solver) require(e *model.Expr) bool {
	switch {
	case e.Op == model.OpAnd:
		return s.require(e.Args[0]) && s.require(e.Args[1])
	case e.Op == model.OpOr:
		return s.requireEither(e)
	case !e.IsComparison() || e.Args[0].Kind == model.Word:
		return true
	}
	left, right := e.Args[0], e.Args[1]
	a, b, gap := s.of(left), s.of(right), 0.0
	if e.Op != model.OpAtMost && left.Kind == model.Integer && right.Kind == model.Integer {
		gap = 1
	}
	switch e.Op {
	case model.OpEqual:
		return s.confine(left, b) && s.confine(right, a)
	case model.OpUnequal:
		return s.confine(left, without(a, b, gap)) && s.confine(right, without(b, a, gap))
	}
	return s.confine(left, atMost(b.hi-gap)) && s.confine(right, atLeast(a.lo+gap))
}

// without takes a single value off either end of an interval.
func without(a, single interval, gap float64) interval {
	if single.isPoint() && a.lo == single.lo {
		a.lo += gap
	} else if single.isPoint() && a.hi == single.lo {
		a.hi -= gap
	}
	return a
}

func (s *solver) requireEither(e *model.Expr) bool {
	if s.branch != nil {
		return s.require(e.Args[s.branch()])
	}
	before, changed := slices.Clone(s.now), s.changed
	firstHolds := s.require(e.Args[0])
	first := slices.Clone(s.now)
	copy(s.now, before)
	secondHolds := s.require(e.Args[1])
	for i := range s.now {
		if firstHolds && secondHolds {
			s.now[i] = s.now[i].join(first[i])
		} else if firstHolds {
			s.now[i] = first[i]
		} else if !secondHolds {
			s.now[i] = before[i]
		}
	}
	s.changed = changed || !slices.Equal(before, s.now)
	return firstHolds || secondHolds
}

// of returns the values that an expression may have.
func (s *solver) of(e *model.Expr) interval {
	switch v := e.Variable; e.Op {
	case model.OpConstant:
		return pointOf(e.Constant, e.Kind)
	case model.OpVariable:
		return s.now[v.ID]
	case model.OpItem:
		return s.ofItem(e)
	case model.OpAbs:
		return s.of(e.Args[0]).absolute()
	case model.OpRound:
		if v.Order < s.order {
			return pointOf(s.Values[v.ID], model.Integer)
		}
		return point(1)
	case model.OpUnknown:
		return atLeast(0)
	case model.OpJitter:
		return point(s.jitter)
	case model.OpAnyRound:
		return s.inAnyRound(e.Args[0], v.Scope)
	case model.OpTotal:
		if v.IsCompleteAt(s.order) {
			return s.now[v.ID]
		} else if s.order > e.Args[1].Variable.Order { // past its term, in a round that is not the last
			return everything()
		}
		return s.of(e.Args[0])
	}
	return s.of(e.Args[0]).combine(e, s.of(e.Args[1]))
}

func (s *solver) ofItem(e *model.Expr) interval {
	v := e.Variable
	if v.Order >= s.order && e.IsPaired {
		return s.now[v.ID]
	}
	if index := model.LastOf(e.Args...); v.KeptBy.Last < s.order && (index == nil || index.Order < s.order) {
		s.IsUndefined = false
		if found := s.Leaf(e); !s.IsUndefined {
			return pointOf(*found, e.Kind)
		}
	}
	return s.start[v.ID]
}

// inAnyRound takes the values inside a scope for those of any round.
func (s *solver) inAnyRound(e *model.Expr, outer *model.Scope) interval {
	isOuter := e.Op == model.OpVariable && e.Variable.Scope.Depth <= outer.Depth
	switch {
	case s.order == nothingKnown, e.Op == model.OpConstant, isOuter:
		return s.of(e)
	case e.Variable != nil:
		return s.start[e.Variable.ID]
	case e.Op == model.OpAbs:
		return s.inAnyRound(e.Args[0], outer).absolute()
	}
	return s.inAnyRound(e.Args[0], outer).combine(e, s.inAnyRound(e.Args[1], outer))
}

// confine narrows the variables of an expression so that it lies in an interval, and reports whether it can.
func (s *solver) confine(e *model.Expr, to interval) bool {
	was := s.of(e)
	if e.Kind == model.Integer {
		to = to.whole()
	}
	to = to.meet(was)
	if to.isEmpty() {
		return false
	} else if to == was {
		return true
	}
	switch v := e.Variable; e.Op {
	case model.OpVariable, model.OpItem:
		if v.Order >= s.order && v.Scope.Depth >= s.floor && (e.Op == model.OpVariable || e.IsPaired) {
			s.now[v.ID], s.changed = to, true
		}
	case model.OpAbs:
		return s.confine(e.Args[0], interval{-to.hi, to.hi})
	case model.OpTotal:
		return s.order > e.Args[1].Variable.Order || s.confine(e.Args[0], to)
	case model.OpAdd, model.OpSubtract, model.OpMultiply, model.OpMin, model.OpMax:
		return s.confineOperands(e, to)
	}
	return true
}

func (s *solver) confineOperands(e *model.Expr, to interval) bool {
	left, right := e.Args[0], e.Args[1]
	a, b := s.of(left), s.of(right)
	// Far from zero, a difference of near numbers is too rough to narrow by.
	if slack := max(finite(to.lo), finite(to.hi)) / exactFloats; slack >= 1 {
		to = to.plus(interval{-4 * slack, 4 * slack})
	}
	switch e.Op {
	case model.OpAdd:
		return s.confine(left, to.minus(b)) && s.confine(right, to.minus(a))
	case model.OpSubtract:
		return s.confine(left, to.plus(b)) && s.confine(right, a.minus(to))
	case model.OpMultiply:
		return s.confine(left, to.over(b)) && s.confine(right, to.over(a))
	case model.OpMin:
		return s.confine(left, atLeast(to.lo)) && s.confine(right, atLeast(to.lo))
	}
	return s.confine(left, atMost(to.hi)) && s.confine(right, atMost(to.hi))
}

func finite(x float64) float64 {
	if math.IsInf(x, 0) {
		return 0
	}
	return math.Abs(x)
}
