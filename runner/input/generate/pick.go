package generate

import (
	"math"

	"example.com/cpjudge/runner/input/model"
)

const (
	// A real number whose decimals are not stated gets so many.
	usualDecimals = 3
	// How far a value that breaks a rule looks for a neighbour that does not.
	nearNeighbours, farNeighbours = 16, 1024
	redraws                       = 8
)

// domain is the range that a variable has at present, in its units: a real number counts in its last decimal.
type domain struct {
	lo, hi  int64
	isFound bool
	round   uint64 // of the scope in which it stays the same; 0 if it has not been worked out
}

// scale returns how many units make 1. A real number has no more decimals than a float64 holds exactly.
func (p *Planner) scale(v *model.Variable) float64 {
	if v.Kind != model.Decimal {
		return 1
	}
	places, size := float64(v.Decimals), p.static.start[v.ID].absolute().hi
	if places < 0 {
		places = usualDecimals
	}
	for places > 0 && model.Product(size, model.Power(10, places)) >= exactFloats/16 || places > 22 {
		places--
	}
	return model.Power(10, places)
}

// units returns the ends of an interval. They err on the wide side, where rounding leaves them in doubt.
func (p *Planner) units(v *model.Variable, within interval) (lo, hi int64) {
	scale := p.scale(v)
	within = interval{model.Product(within.lo, scale), model.Product(within.hi, scale)}
	slack := func(x float64) float64 {
		if v.Kind == model.Decimal || math.Abs(x) >= exactFloats {
			return model.Product(finite(x), 0x1p-51)
		}
		return 0
	}
	return toInteger(math.Ceil(within.lo - slack(within.lo))), toInteger(math.Floor(within.hi + slack(within.hi)))
}

// tighten moves each end of a range inward, until the hints allow it.
func (g *generator) tighten(v *model.Variable, hints []*hint, used []*model.Variable, lo, hi int64) (int64, int64) {
	scale := g.scale(v)
	allows := func(from, to int64) bool {
		return g.solver.narrow(hints, used, v, interval{float64(from) / scale, float64(to) / scale})
	}
	if lo >= hi {
		return lo, hi
	}
	lo = firstTrue(lo, hi, func(n int64) bool { return allows(lo, n) })
	return lo, lastTrue(lo, hi, func(n int64) bool { return allows(n, hi) })
}

func (g *generator) domainOf(v *model.Variable) domain {
	traits, d := &g.traits[v.ID], &g.domains[v.ID]
	if round := g.Rounds[traits.constantIn.ID]; d.round != round || traits.constantIn == v.Scope {
		*d = g.findDomain(v, traits.isSize || traits.constantIn != v.Scope || v.Scope.Parent == nil)
		d.round = round
	}
	return *d
}

// findDomain tightens the range too, if it is asked to be thorough.
func (g *generator) findDomain(v *model.Variable, isThorough bool) domain {
	traits, s := &g.traits[v.ID], g.solver
	s.order, s.sharing = v.Order, nil
	if (g.shares || g.isRationed(v)) && !g.isScattered(v) {
		s.sharing, s.jitter = v, float64(g.next()>>11)/exactFloats
	}
	if !s.narrow(traits.hints, traits.used, v, everything()) {
		s.sharing = nil
		if !s.narrow(traits.hints, traits.used, v, everything()) {
			if s.broken != nil {
				g.broken = s.broken.text
			}
			return domain{}
		}
	}
	lo, hi := g.units(v, s.now[v.ID])
	if isThorough {
		lo, hi = g.tighten(v, traits.hints, traits.used, lo, hi)
	}
	if v.Kind == model.Integer && max(model.Magnitude(lo), model.Magnitude(hi)) >= exactFloats {
		lo, hi = g.exactEnds(v, lo, hi)
	}
	return domain{lo: lo, hi: hi, isFound: lo <= hi}
}

// exactEnds applies the plain bounds, which an interval holds only roughly when they are large.
func (g *generator) exactEnds(v *model.Variable, lo, hi int64) (int64, int64) {
	for _, r := range v.Rules {
		gap := int64(0)
		if r.Test.Op == model.OpLess {
			gap = 1
		}
		isExact := func(bound *model.Expr) bool {
			if bound == nil || bound.Kind != model.Integer || r.Guards != nil {
				return false
			}
			last := model.LastOf(bound)
			return last == nil || last.Order < v.Order
		}
		if bound := r.BoundOn(v, false); isExact(bound) {
			lo = max(lo, g.Combine(model.OpAdd, g.Int(bound), gap))
		}
		if bound := r.BoundOn(v, true); isExact(bound) {
			hi = min(hi, g.Combine(model.OpSubtract, g.Int(bound), gap))
		}
	}
	return lo, hi
}

func (g *generator) positionOf(v *model.Variable) position {
	s := v.Scope.InnermostRepeat()
	if s == nil {
		return position{0, 1, g.salts[v.ID]}
	}
	at := position{g.Values[s.Index.ID].Int - 1, g.Counts[s.ID], g.salts[v.ID]}
	if count := g.traits[v.ID].countInBlock; v.EarlierCount != nil && count != nil {
		at.index, at.count = g.Values[v.EarlierCount.ID].Int, g.Int(count)
	}
	if s.Depth > 1 {
		at.salt = mix(at.salt + g.Rounds[s.Block().ID])
	}
	return at
}

// admits reports whether the value that a variable has now could be committed.
func (g *generator) admits(v *model.Variable) bool {
	for i := 0; !g.IsPlainlyValid(v) && i < len(v.Rules); i++ {
		if !g.Holds(v.Rules[i]) {
			g.broken = v.Rules[i].Text
			return false
		}
	}
	for _, m := range v.Members {
		if _, isTaken := g.Sets[m.Set][g.KeyOf(m)]; isTaken && m.Distinct != "" {
			g.broken = m.Distinct
			return false
		}
	}
	return true
}

func (g *generator) try(v *model.Variable, n int64) bool {
	if v.Kind == model.Decimal {
		g.Values[v.ID].Real = float64(n) / g.scale(v)
	} else {
		g.Values[v.ID].Int = n
	}
	return g.admits(v)
}

// pickNumber gives a variable a value that its rules admit. A retry takes no notice of the shape.
func (g *generator) pickNumber(v *model.Variable, isRetry bool) bool {
	traits := &g.traits[v.ID]
	if v.NodeOf != nil {
		nodes := g.Kept[v.NodeOf.ID]
		return len(nodes) > 0 && g.try(v, nodes[g.intN(len(nodes))].Int)
	}
	if v.Scope.IsTree && v.Scope.Count.Variable.SearchTree != "" {
		return g.try(v, g.ordered[g.Values[v.Scope.Index.ID].Int-1])
	}
	if plan := traits.graph; plan != nil && !isRetry {
		if edges, index := g.built[plan], g.Values[v.Scope.Index.ID].Int-1; index < int64(len(edges)) {
			return g.try(v, edges[index][traits.end])
		}
	}
	d := g.domainOf(v)
	if !d.isFound {
		return false
	}
	if traits.pathIn != nil && !isRetry && !g.shapes[v.ID].isEnd() && g.try(v, g.pathEnd(v, traits.pathIn)) {
		return true
	}
	n := g.between(d.lo, d.hi)
	if !isRetry || traits.trend != 0 {
		n = g.shaped(v, d)
	}
	if traits.modulus > 0 {
		n = snap(n, traits.modulus, traits.remainder, d)
	}
	return g.try(v, n) || g.repair(v, n, d)
}

// isRationed reports whether v counts letters of which there is a fixed number in all.
func (p *Planner) isRationed(v *model.Variable) bool {
	return p.traits[v.ID].hasExactSum && v.Counted != nil
}

func (g *generator) isScattered(v *model.Variable) bool {
	return g.shapes[v.ID] == scatteredShape && g.isRationed(v)
}

// shaped returns the value that the plan asks for.
func (g *generator) shaped(v *model.Variable, d domain) int64 {
	traits, form, at := &g.traits[v.ID], g.shapes[v.ID], g.positionOf(v)
	if left := max(1, at.count-at.index); g.isScattered(v) { // each line that is left has the same chance
		return max(d.lo, (d.hi+g.between(0, left-1))/left)
	} else if g.isRationed(v) {
		return d.hi
	}
	radius := g.repeatedRadius
	if v.Scope.InnermostRepeat() == nil || v.Scope.IsBlock {
		radius = g.singleRadius
	}
	lo, hi := d.lo, d.hi
	if !traits.isSize && radius < 1<<62 {
		if traits.unique != nil || traits.isStrict {
			radius += uint64(at.count)
		}
		lo, hi = nearZero(lo, hi, uint64(min(1<<62, model.Product(float64(radius), g.scale(v)))))
	}
	if traits.trend != 0 {
		return g.onTrend(v, form, at, lo, hi, d)
	}
	if n, isSet := g.trapped(v, form, at, lo, hi); isSet {
		return n
	}
	if traits.unique != nil && len(traits.unique.Values) == 1 && uint64(at.index) <= uint64(hi-lo) {
		switch form {
		case leastShape:
			return lo + at.index
		case greatestShape:
			return hi - at.index
		}
	}
	return g.draw(form, at, lo, hi)
}

// onTrend returns the next value of a sorted list, with room left for the rest.
func (g *generator) onTrend(v *model.Variable, form shape, at position, lo, hi int64, d domain) int64 {
	traits := &g.traits[v.ID]
	rising := sortedShape
	if traits.trend < 0 {
		rising = reversedShape
	}
	var n int64
	switch form {
	case leastShape, greatestShape, equalShape:
		n = g.draw(form, at, lo, hi)
	case fewShape, extremesShape, periodicShape:
		steps := 1 + int64(at.salt%3)
		n = lo + int64(uint64(hi-lo)/uint64(steps))*g.draw(rising, at, 0, steps)
	case smallShape, mostlyShape:
		lo, hi = nearZero(lo, hi, uint64(2*at.count))
		n = g.draw(rising, at, lo, hi)
	case highShape:
		n = g.draw(rising, at, hi-int64(min(uint64(hi-lo), uint64(at.count-1))), hi)
	default:
		n = g.draw(rising, at, lo, hi)
	}
	var gap int64
	if traits.isStrict {
		gap = traits.trend
	}
	room := gap * (at.count - 1 - at.index)
	n = min(max(n, d.lo-min(room, 0)), d.hi-max(room, 0))
	if g.Values[v.EarlierCount.ID].Int == 0 {
		return n
	}
	previous := g.Values[v.Previous.ID].Int
	if v.Kind == model.Decimal {
		previous = toInteger(math.Round(model.Product(g.Values[v.Previous.ID].Real, g.scale(v))))
	}
	if traits.trend > 0 {
		return max(n, previous+gap)
	}
	return min(n, previous+gap)
}

// snap returns a near number that has a remainder.
func snap(n, modulus, remainder int64, d domain) int64 {
	n += remainder - n%modulus
	if n > d.hi {
		return n - modulus
	} else if n < d.lo {
		return n + modulus
	}
	return n
}

// repair looks for another value, where the one that the plan asks for breaks a rule.
func (g *generator) repair(v *model.Variable, n int64, d domain) bool {
	traits := &g.traits[v.ID]
	try := func(n int64) bool {
		g.effort++
		return d.lo <= n && n <= d.hi && g.try(v, n)
	}
	neighbours := func(from, to int64) bool {
		for by := from; by <= to && uint64(by) <= uint64(d.hi-d.lo); by++ {
			if try(n+by) || try(n-by) {
				return true
			}
		}
		return false
	}
	if traits.unique != nil && g.broken == traits.unique.Distinct && v.Kind == model.Integer {
		if g.shapes[v.ID] == anyShape && try(g.between(d.lo, d.hi)) || try(g.nextFree(v, n, d)) {
			return true
		}
	}
	for i := 0; i < redraws && traits.hasChoice; i++ {
		g.solver.branch = func() int { return g.intN(2) }
		branch := g.findDomain(v, false)
		g.solver.branch = nil
		g.effort += len(traits.hints)
		if branch.isFound && try(g.shaped(v, branch)) {
			return true
		}
	}
	if neighbours(1, nearNeighbours) {
		return true
	}
	g.effort += 64 * len(traits.hints)
	if traits.constantIn == v.Scope {
		d = g.findDomain(v, true)
		if !d.isFound {
			return false
		}
	}
	for range redraws {
		if try(g.shaped(v, d)) || try(g.between(d.lo, d.hi)) {
			return true
		}
	}
	n = min(max(n, d.lo), d.hi)
	return neighbours(0, farNeighbours) || try(d.lo) || try(d.hi)
}

// nextFree goes up from n, and round the range, to a value that is not taken. It notes in the set how far each
// taken value is from a free one, so that it never walks a stretch twice.
func (g *generator) nextFree(v *model.Variable, n int64, d domain) int64 {
	m := g.traits[v.ID].unique
	set, width := g.Sets[m.Set], uint64(d.hi-d.lo)+1
	type stop struct {
		key  model.Key
		gone uint64
	}
	var stops []stop
	gone := uint64(0)
	for gone < width || width == 0 {
		g.Values[v.ID].Int = n + int64(gone)
		if gone > uint64(d.hi-n) {
			g.Values[v.ID].Int -= int64(width)
		}
		k := g.KeyOf(m)
		skip, isTaken := set[k]
		if !isTaken {
			break
		}
		stops = append(stops, stop{k, gone})
		gone += 1 + uint64(skip)
	}
	for _, passed := range stops {
		set[passed.key] = int64(gone - passed.gone - 1)
	}
	return g.Values[v.ID].Int
}
