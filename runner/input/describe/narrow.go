package describe

import (
	"math"
	"slices"
)

// maxPasses ends the narrowing of hints that creep towards each other.
const maxPasses = 12

// hint is a condition that the generator plans by: a rule, or what follows from one.
type hint struct {
	test   *expr
	text   string
	scope  *scope
	order  int
	guards []*variable
	used   []*variable
	// A certain hint holds even if its repeats have no rounds.
	isCertain bool
	// shares marks one that divides a sum evenly. It applies only to these variables, in some plans, and where it can hold.
	shares []*variable
}

// solver finds the values that a variable may take, given those before it, such that those after it can follow.
type solver struct {
	*state
	start, now []interval // by variable: before any value is known, and as narrowed
	order      int        // values before this one are known
	sharing    *variable  // the one for which sums are divided evenly, if any
	dice       float64
	branch     func() int // if set, it chooses one side of each ||

	floor   int // variables in shallower scopes are not narrowed
	changed bool
	broken  *hint
}

// nothingKnown is the order at which a solver works out what holds for every input.
const nothingKnown = -1

// narrow applies the hints, with x, if it is not nil, in an interval. It reports whether they can all hold.
func (s *solver) narrow(hints []*hint, used []*variable, x *variable, within interval) bool {
	for _, v := range used {
		if s.now[v.id] = s.start[v.id]; v.order < s.order {
			s.now[v.id] = s.values[v.id].point(v.kind)
		}
	}
	if x != nil {
		if s.now[x.id] = s.start[x.id].meet(within); s.now[x.id].isEmpty() {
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
		if guard.order >= s.order || s.values[guard.id].n == 0 {
			return true
		}
	}
	if h.shares != nil && !slices.Contains(h.shares, s.sharing) {
		return true
	}
	doubtful := s.doubtful(h.scope, h.isCertain)
	if s.floor = 0; doubtful != nil {
		s.floor = doubtful.depth
	}
	if s.require(h.test) || h.shares != nil {
		return true
	} else if doubtful == nil {
		return false
	}
	// It cannot hold, so its scope must have no rounds.
	s.floor = 0
	return doubtful.count == nil || s.doubtful(doubtful.parent, false) != nil || s.confine(doubtful.count, atMost(0))
}

// doubtful returns the innermost scope around a hint that is still to come and may have no round; nil if there is none.
func (s *solver) doubtful(in *scope, onlyAlternatives bool) *scope {
	for ; in.parent != nil && in.first > s.order; in = in.parent {
		if in.count == nil || !onlyAlternatives && s.of(in.count).lo < 1 {
			return in
		}
	}
	return nil
}

// require narrows the variables of a condition, and reports whether it may be true.
func (s *solver) require(e *expr) bool {
	switch {
	case e.op == opAnd:
		return s.require(e.args[0]) && s.require(e.args[1])
	case e.op == opOr:
		return s.requireEither(e)
	case !e.isComparison() || e.args[0].kind == word:
		return true
	}
	left, right := e.args[0], e.args[1]
	a, b, gap := s.of(left), s.of(right), 0.0
	if e.op != opAtMost && left.kind == integer && right.kind == integer {
		gap = 1
	}
	switch e.op {
	case opEqual:
		return s.confine(left, b) && s.confine(right, a)
	case opUnequal:
		return s.confine(left, without(a, b, gap)) && s.confine(right, without(b, a, gap))
	}
	return s.confine(left, atMost(b.hi-gap)) && s.confine(right, atLeast(a.lo+gap))
}

// without takes a single value off either end of an interval.
func without(a, single interval, gap float64) interval {
	if single.lo == single.hi && a.lo == single.lo {
		a.lo += gap
	} else if single.lo == single.hi && a.hi == single.lo {
		a.hi -= gap
	}
	return a
}

func (s *solver) requireEither(e *expr) bool {
	if s.branch != nil {
		return s.require(e.args[s.branch()])
	}
	before, changed := slices.Clone(s.now), s.changed
	firstHolds := s.require(e.args[0])
	first := slices.Clone(s.now)
	copy(s.now, before)
	secondHolds := s.require(e.args[1])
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
func (s *solver) of(e *expr) interval {
	switch v := e.variable; e.op {
	case opConstant:
		return e.constant.point(e.kind)
	case opVariable:
		return s.now[v.id]
	case opItem:
		return s.ofItem(e)
	case opAbs:
		return s.of(e.args[0]).absolute()
	case opRound:
		if v.order < s.order {
			return s.values[v.id].point(integer)
		}
		return point(1)
	case opUnknown:
		return atLeast(0)
	case opDice:
		return point(s.dice)
	case opAnyTime:
		return s.atAnyTime(e.args[0], v.scope)
	case opTotal:
		if v.isCompleteAt(s.order) {
			return s.now[v.id]
		} else if s.order > e.args[1].variable.order { // past its term, in a round that is not the last
			return everything()
		}
		return s.of(e.args[0])
	}
	return s.of(e.args[0]).combine(e, s.of(e.args[1]))
}

func (s *solver) ofItem(e *expr) interval {
	v := e.variable
	if v.order >= s.order && e.isPaired {
		return s.now[v.id]
	}
	if index := lastOf(e.args...); v.keptBy.last < s.order && (index == nil || index.order < s.order) {
		s.isUndefined = false
		if found := s.leaf(e); !s.isUndefined {
			return found.point(e.kind)
		}
	}
	return s.start[v.id]
}

// atAnyTime takes the values inside a scope for those of any round.
func (s *solver) atAnyTime(e *expr, outer *scope) interval {
	switch {
	case s.order == nothingKnown, e.op == opConstant, e.op == opVariable && e.variable.scope.depth <= outer.depth:
		return s.of(e)
	case e.variable != nil:
		return s.start[e.variable.id]
	case e.op == opAbs:
		return s.atAnyTime(e.args[0], outer).absolute()
	}
	return s.atAnyTime(e.args[0], outer).combine(e, s.atAnyTime(e.args[1], outer))
}

// confine narrows the variables of an expression so that it lies in an interval, and reports whether it can.
func (s *solver) confine(e *expr, to interval) bool {
	was := s.of(e)
	if e.kind == integer {
		to = to.whole()
	}
	if to = to.meet(was); to.isEmpty() {
		return false
	} else if to == was {
		return true
	}
	switch v := e.variable; e.op {
	case opVariable, opItem:
		if v.order >= s.order && v.scope.depth >= s.floor && (e.op == opVariable || e.isPaired) {
			s.now[v.id], s.changed = to, true
		}
	case opAbs:
		return s.confine(e.args[0], interval{-to.hi, to.hi})
	case opTotal:
		return s.order > e.args[1].variable.order || s.confine(e.args[0], to)
	case opAdd, opSubtract, opMultiply, opMin, opMax:
		return s.confineOperands(e, to)
	}
	return true
}

func (s *solver) confineOperands(e *expr, to interval) bool {
	left, right := e.args[0], e.args[1]
	a, b := s.of(left), s.of(right)
	// Far from zero, a difference of near numbers is too rough to narrow by.
	if slack := max(finite(to.lo), finite(to.hi)) / exactFloats; slack >= 1 {
		to = to.plus(interval{-4 * slack, 4 * slack})
	}
	switch e.op {
	case opAdd:
		return s.confine(left, to.minus(b)) && s.confine(right, to.minus(a))
	case opSubtract:
		return s.confine(left, to.plus(b)) && s.confine(right, a.minus(to))
	case opMultiply:
		return s.confine(left, to.over(b)) && s.confine(right, to.over(a))
	case opMin:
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
