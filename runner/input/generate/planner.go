package generate

import (
	"fmt"
	"math"
	"slices"

	"example.com/cpjudge/runner/input/model"
)

const (
	// A value with no bounds lies from 1 to smallBound.
	smallBound = 10
	// A value that bounds others is taken for a size, like the number of nodes, if it is at most this.
	largestSize = 1_000_000
	// From this SIZE on, values take their whole range.
	fullRangeSize = 64
)

// Planner holds all that generating needs to know, and that is the same for every input.
type Planner struct {
	*model.Model
	MaxEffort int
	hints     []*hint
	traits    []traits // by variable
	graphs    map[*model.Scope][]*graphPlan
	static    *solver // its start holds each variable's range

	picked      []*model.Variable // those that the generator chooses, in order
	Unbounded   []Unbounded
	IsReachable []bool // by rule, whether it is a bound that some input could meet
	impossible  error
}

// traits is what the rules say of how to choose one variable's value.
type traits struct {
	hints []*hint
	used  []*model.Variable
	// Its range stays the same for one round of this scope.
	constantIn *model.Scope
	hasChoice  bool // a hint has ||

	isSize                bool // SIZE caps it
	isCapAssumed          bool // no constraint bounds it from above
	lacksLeast, lacksMost bool
	isLesser              bool  // of two on its line, as l is in l <= r
	hasExactSum           bool  // it is a term of a sum that must equal something
	trend                 int64 // 1 if it may not fall, and -1 if it may not rise
	isStrict              bool  // nor may it stay the same
	unique                *model.Member
	countInBlock          *model.Expr
	modulus, remainder    int64 // from a rule such as n % 2 == 0
	graph                 *graphPlan
	end                   int        // which one it is, of an edge of that graph
	pathIn                *graphPlan // it is one of the nodes of that graph's LaterPath
	letters               []rune
}

// NewPlanner adds to the model what only generating needs, so it must be given a copy of its own.
func NewPlanner(m *model.Model) *Planner {
	p := &Planner{Model: m, traits: make([]traits, 2*len(m.Variables)), graphs: map[*model.Scope][]*graphPlan{}}
	p.MaxEffort = maxEffort
	for _, v := range m.Variables {
		if v.IsWritten {
			p.picked = append(p.picked, v.Parts()...)
		}
	}
	for _, s := range m.Scopes {
		if s.IsOpen {
			p.picked = append(p.picked, s.Count.Variable)
		}
	}
	slices.SortFunc(p.picked, func(a, b *model.Variable) int { return a.Order - b.Order })
	p.addHints()
	p.boundAll()
	for _, r := range p.Rules {
		p.IsReachable = append(p.IsReachable, r.Tight != nil && p.canReach(r))
	}
	for _, s := range m.Scopes {
		if s.Count != nil {
			p.addHint("the count "+s.Count.String()+" is not negative", model.Number(0).AtMost(s.Count), s.Parent)
		}
	}
	p.propagate()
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

// propagate finds each variable's range from the hints so far.
func (p *Planner) propagate() {
	start := make([]interval, len(p.Variables))
	for _, v := range p.Variables {
		start[v.ID] = everything()
		if v.Total != nil {
			start[v.ID] = pointOf(v.Total.Initial(), v.Kind)
		}
	}
	p.static = &solver{State: &model.State{}, start: start, now: slices.Clone(start), order: nothingKnown}
	if !p.static.restrict(p, nil, interval{}) && p.impossible == nil {
		p.impossible = fmt.Errorf("nothing can satisfy %s, with the other constraints", p.static.broken.text)
	}
}

// restrict narrows the ranges for all that follows, if x can lie in the interval.
func (s *solver) restrict(p *Planner, x *model.Variable, within interval) bool {
	holds := s.narrow(p.hints, p.Variables, x, within)
	if holds {
		copy(s.start, s.now)
	}
	return holds
}

// boundAll gives small bounds to the values that lack them.
func (p *Planner) boundAll() {
	p.propagate()
	for _, v := range p.picked {
		was := p.static.start[v.ID]
		if v.Kind == model.Word || v.NodeOf != nil || p.impossible != nil || !math.IsInf(was.hi-was.lo, 0) {
			continue
		}
		bounded, constraint := was, v.Name
		if math.IsInf(was.lo, 0) {
			bounded.lo = 1
			if was.hi < 1 {
				bounded.lo = was.hi - smallBound + 1
			}
			least := model.Number(toInteger(math.Ceil(bounded.lo)))
			constraint = least.String() + " <= " + constraint
			p.addHint(constraint, least.AtMost(v.Expr()), v.Scope)
		}
		if math.IsInf(was.hi, 0) {
			most := model.Number(toInteger(math.Floor(max(smallBound, bounded.lo+smallBound-1))))
			constraint += " <= " + most.String()
			p.traits[v.ID].isCapAssumed = !v.HasImpliedBounds
			p.addHint(constraint, v.Expr().AtMost(most), v.Scope)
		}
		found := Unbounded{v.Name, constraint}
		p.traits[v.ID].lacksLeast, p.traits[v.ID].lacksMost = math.IsInf(was.lo, 0), math.IsInf(was.hi, 0)
		if !p.countsLines(v) && !v.HasImpliedBounds && !slices.Contains(p.Unbounded, found) {
			p.Unbounded = append(p.Unbounded, found)
		}
		p.propagate()
	}
}

func (p *Planner) countsLines(v *model.Variable) bool {
	return slices.ContainsFunc(p.Scopes, func(s *model.Scope) bool { return s.IsOpen && s.Count.Variable == v })
}

// variables returns those that have a say in a hint, or in whether its scope has rounds.
func (h *hint) variables() []*model.Variable {
	var all []*model.Variable
	var visit func(e *model.Expr, deepest int)
	visit = func(e *model.Expr, deepest int) {
		if v := e.Variable; v != nil && v.Scope.Depth <= deepest && !slices.Contains(all, v) {
			all = append(all, v)
		}
		for i, arg := range e.Args {
			if e.Op == model.OpAnyRound {
				visit(arg, e.Variable.Scope.Depth)
			} else if e.Op != model.OpTotal || i == 0 {
				visit(arg, deepest)
			}
		}
	}
	visit(h.test, model.MaxDepth)
	for s := h.scope; s != nil; s = s.Parent {
		if s.Count != nil {
			visit(s.Count, model.MaxDepth)
		}
	}
	return all
}

// relate finds the hints that bear on x, by themselves or through values that come after it.
func (p *Planner) relate(x *model.Variable) {
	g := &p.traits[x.ID]
	g.used, g.constantIn = []*model.Variable{x}, p.Scopes[0]
	dependOn := func(v *model.Variable) {
		if s := model.CommonScope(v.Scope, x.Scope); s.Depth > g.constantIn.Depth {
			g.constantIn = s
		}
	}
	isTaken := make([]bool, len(p.hints))
	for i := 0; i < len(g.used); i++ {
		v := g.used[i]
		if v.Total != nil {
			for _, t := range v.Total.Terms {
				dependOn(t.Anchor)
			}
		}
		if v.Order < x.Order {
			dependOn(v)
			continue
		}
		for j, h := range p.hints {
			if isTaken[j] || h.order < x.Order || !slices.Contains(h.used, v) {
				continue
			}
			isTaken[j] = true
			g.hints = append(g.hints, h)
			g.hasChoice = g.hasChoice || h.test.Op == model.OpOr
			for _, other := range h.used {
				if !slices.Contains(g.used, other) {
					g.used = append(g.used, other)
				}
			}
		}
	}
}

// classify reads what else the layout and the rules say of how to choose v.
func (p *Planner) classify(v *model.Variable) {
	g := &p.traits[v.ID]
	if v.Kind == model.Word {
		g.letters = alphabetOf(v)
	}
	if v.Scope.InnermostRepeat() != nil {
		g.countInBlock = model.CountInBlock(v)
	}
	g.isStrict = g.isStrict || g.trend != 0 && g.unique != nil && len(g.unique.Values) == 1
	isLength := func(word *model.Variable) bool { return word.Length == v }
	isCount := func(s *model.Scope) bool { return s.Count != nil && slices.Contains(s.Count.Variables(), v) }
	g.isSize = slices.ContainsFunc(p.Variables, isLength) || slices.ContainsFunc(p.Scopes, isCount)
	for _, r := range p.Rules {
		sides := r.Test.Args
		if r.Test.Op == model.OpEqual && sides[0].Op == model.OpRemainder && sides[1].Op == model.OpConstant {
			dividend, divisor := sides[0].Args[0], sides[0].Args[1]
			if dividend.Op == model.OpVariable && dividend.Variable == v && divisor.Op == model.OpConstant {
				g.modulus, g.remainder = divisor.Constant.Int, sides[1].Constant.Int
			}
		}
		if !r.Test.IsOrdering() || r.Order <= v.Order {
			continue
		}
		g.isLesser = g.isLesser || sides[0].Variable == v && r.Scope.Depth == v.Scope.Depth
		boundsInner := r.Scope.Depth > v.Scope.Depth && slices.Contains(sides[1].Variables(), v)
		g.isSize = g.isSize || boundsInner && v.Kind == model.Integer && p.static.start[v.ID].hi <= largestSize
	}
	for _, plans := range p.graphs {
		for _, plan := range plans {
			g.isSize = g.isSize || slices.Contains(plan.Last.Variables(), v)
		}
	}
}
