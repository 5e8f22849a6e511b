package describe

import (
	"fmt"
	"math"
	"slices"
)

const (
	// A value with no bounds lies from 1 to smallBound.
	smallBound = 10
	// A value that bounds others is taken for a size, like the number of nodes, if it is at most this.
	largestSize = 1_000_000
	// From this SIZE on, values take their whole range.
	fullRangeSize = 64
)

// planner holds all that generating needs to know, and that is the same for every input.
type planner struct {
	*model
	hints  []*hint
	guides []guide // by variable
	graphs map[*scope][]*graphPlan
	static *solver // its start holds each variable's range

	picked      []*variable // those that the generator chooses, in order
	unbounded   []Unbounded
	isReachable []bool // by rule
	impossible  error
}

// guide says how one variable's value is found.
type guide struct {
	hints []*hint
	used  []*variable
	// Its range stays the same for one round of this scope.
	steadyIn  *scope
	hasChoice bool // a hint has ||

	isSized      bool  // SIZE caps it
	isCapAssumed bool  // no constraint bounds it from above
	isLesser     bool  // of two on its line, as l is in l <= r
	isExactShare bool  // of a sum that must equal something
	trend        int64 // 1 if it may not fall, and -1 if it may not rise
	isStrict     bool
	unique       *member
	howMany      *expr
	step, rest   int64 // it leaves this rest when it is divided by step
	graph        *graphPlan
	pathIn       *graphPlan // it is one of the nodes of that graph's laterPath
	letters      []rune
}

func newPlanner(m *model) *planner {
	p := &planner{model: m, guides: make([]guide, 2*len(m.variables)), graphs: map[*scope][]*graphPlan{}}
	for _, v := range m.variables {
		if v.isWritten {
			p.picked = append(p.picked, v.parts()...)
		}
	}
	for _, s := range m.scopes {
		if s.isOpen {
			p.picked = append(p.picked, s.count.variable)
		}
	}
	slices.SortFunc(p.picked, func(a, b *variable) int { return a.order - b.order })
	p.addHints()
	p.boundAll()
	for _, r := range p.rules {
		p.isReachable = append(p.isReachable, r.reach != nil && p.canReach(r))
	}
	for _, s := range m.scopes {
		if s.count != nil {
			p.addHint("the count "+s.count.String()+" is not negative", apply(opAtMost, number(0), s.count), s.parent)
		}
	}
	p.settle()
	p.addBudgets()
	for _, h := range p.hints {
		h.used = h.variables()
	}
	for _, v := range p.picked {
		p.relate(v)
		p.classify(v)
	}
	return p
}

// settle finds each variable's range from the hints so far.
func (p *planner) settle() {
	start := make([]interval, len(p.variables))
	for _, v := range p.variables {
		if start[v.id] = everything(); v.total != nil {
			start[v.id] = v.total.start().point(v.kind)
		}
	}
	p.static = &solver{state: &state{}, start: start, now: slices.Clone(start), order: nothingKnown}
	if !p.static.restrict(p, nil, interval{}) && p.impossible == nil {
		p.impossible = fmt.Errorf("nothing can satisfy %s, with the other constraints", p.static.broken.text)
	}
}

// restrict narrows the ranges for all that follows, if x can lie in the interval.
func (s *solver) restrict(p *planner, x *variable, within interval) bool {
	holds := s.narrow(p.hints, p.variables, x, within)
	if holds {
		copy(s.start, s.now)
	}
	return holds
}

// boundAll gives small bounds to the values that lack them.
func (p *planner) boundAll() {
	p.settle()
	for _, v := range p.picked {
		was := p.static.start[v.id]
		if v.kind == word || v.among != nil || p.impossible != nil || !math.IsInf(was.hi-was.lo, 0) {
			continue
		}
		bounded := was
		if math.IsInf(was.lo, 0) {
			if bounded.lo = 1; was.hi < 1 {
				bounded.lo = was.hi - smallBound + 1
			}
		}
		if math.IsInf(was.hi, 0) {
			bounded.hi = max(smallBound, bounded.lo+smallBound-1)
		}
		least, most := number(toInteger(math.Ceil(bounded.lo))), number(toInteger(math.Floor(bounded.hi)))
		constraint := v.name
		if math.IsInf(was.lo, 0) {
			constraint = least.String() + " <= " + constraint
			p.addHint(constraint, apply(opAtMost, least, valueOf(v)), v.scope)
		}
		if math.IsInf(was.hi, 0) {
			constraint += " <= " + most.String()
			p.guides[v.id].isCapAssumed = !v.isRuledBy
			p.addHint(constraint, apply(opAtMost, valueOf(v), most), v.scope)
		}
		found := Unbounded{v.name, constraint}
		if !p.countsLines(v) && !v.isRuledBy && !slices.Contains(p.unbounded, found) {
			p.unbounded = append(p.unbounded, found)
		}
		p.settle()
	}
}

func (p *planner) countsLines(v *variable) bool {
	return slices.ContainsFunc(p.scopes, func(s *scope) bool { return s.isOpen && s.count.variable == v })
}

// variables returns those that have a say in a hint, or in whether its scope has rounds.
func (h *hint) variables() []*variable {
	var all []*variable
	var visit func(e *expr, deepest int)
	visit = func(e *expr, deepest int) {
		if v := e.variable; v != nil && v.scope.depth <= deepest && !slices.Contains(all, v) {
			all = append(all, v)
		}
		for i, arg := range e.args {
			if e.op == opAnyTime {
				visit(arg, e.variable.scope.depth)
			} else if e.op != opTotal || i == 0 {
				visit(arg, deepest)
			}
		}
	}
	visit(h.test, maxDepth)
	for s := h.scope; s != nil; s = s.parent {
		if s.count != nil {
			visit(s.count, maxDepth)
		}
	}
	return all
}

// relate finds the hints that bear on x, by themselves or through values that come after it.
func (p *planner) relate(x *variable) {
	g := &p.guides[x.id]
	g.used, g.steadyIn = []*variable{x}, p.scopes[0]
	steadyAsLongAs := func(v *variable) {
		if s := commonScope(v.scope, x.scope); s.depth > g.steadyIn.depth {
			g.steadyIn = s
		}
	}
	isTaken := make([]bool, len(p.hints))
	for i := 0; i < len(g.used); i++ {
		v := g.used[i]
		if v.total != nil {
			for _, t := range v.total.terms {
				steadyAsLongAs(t.anchor)
			}
		}
		if v.order < x.order {
			steadyAsLongAs(v)
			continue
		}
		for j, h := range p.hints {
			if isTaken[j] || h.order < x.order || !slices.Contains(h.used, v) {
				continue
			}
			isTaken[j], g.hints = true, append(g.hints, h)
			g.hasChoice = g.hasChoice || h.test.op == opOr
			for _, other := range h.used {
				if !slices.Contains(g.used, other) {
					g.used = append(g.used, other)
				}
			}
		}
	}
}

// classify reads what else the layout and the rules say of how to choose v.
func (p *planner) classify(v *variable) {
	g := &p.guides[v.id]
	if v.kind == word {
		g.letters = v.alphabet()
	}
	if v.scope.repeat() != nil {
		g.howMany = howMany(v)
	}
	g.isStrict = g.isStrict || g.trend != 0 && g.unique != nil && len(g.unique.values) == 1
	g.isSized = slices.ContainsFunc(p.variables, func(other *variable) bool { return other.length == v }) ||
		slices.ContainsFunc(p.scopes, func(s *scope) bool { return s.count != nil && slices.Contains(s.count.variables(), v) })
	for _, r := range p.rules {
		if r.test.op == opEqual && r.test.args[0].op == opRemainder && r.test.args[1].op == opConstant {
			if parts := r.test.args[0].args; parts[0].op == opVariable && parts[0].variable == v && parts[1].op == opConstant {
				g.step, g.rest = parts[1].constant.n, r.test.args[1].constant.n
			}
		}
		if r.test.op != opLess && r.test.op != opAtMost || r.order <= v.order {
			continue
		}
		g.isLesser = g.isLesser || r.test.args[0].variable == v && r.scope.depth == v.scope.depth
		boundsInner := r.scope.depth > v.scope.depth && slices.Contains(r.test.args[1].variables(), v)
		g.isSized = g.isSized || boundsInner && v.kind == integer && p.static.start[v.id].hi <= largestSize
	}
	for _, plans := range p.graphs {
		for _, plan := range plans {
			g.isSized = g.isSized || slices.Contains(plan.last.variables(), v)
		}
	}
}

// MaxSize returns the SIZE at which the generator reaches every bound.
func (d *Description) MaxSize() int {
	p, size := d.planner(), float64(fullRangeSize)
	for _, v := range p.picked {
		if p.guides[v.id].isSized {
			size = max(size, p.static.start[v.id].hi)
		}
	}
	return int(min(size, math.MaxInt32))
}

func toInteger(x float64) int64 {
	switch {
	case x >= math.MaxInt64:
		return math.MaxInt64
	case x <= math.MinInt64:
		return math.MinInt64
	}
	return int64(x)
}
