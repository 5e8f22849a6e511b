package describe

import "math"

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

// places returns the decimals of a generated real number, which a float64 must hold exactly.
func (p *planner) places(v *variable) int {
	places, size := v.decimals, p.static.start[v.id].absolute().hi
	if places < 0 {
		places = usualDecimals
	}
	for places > 0 && times(size, power(10, float64(places))) >= exactFloats/16 || places > 22 {
		places--
	}
	return places
}

func (p *planner) scale(v *variable) float64 {
	if v.kind != decimal {
		return 1
	}
	return power(10, float64(p.places(v)))
}

// units returns the ends of an interval. They err on the wide side, where rounding leaves them in doubt.
func (p *planner) units(v *variable, within interval) (lo, hi int64) {
	scale := p.scale(v)
	within = interval{times(within.lo, scale), times(within.hi, scale)}
	slack := func(x float64) float64 {
		if v.kind == decimal || math.Abs(x) >= exactFloats {
			return times(finite(x), 0x1p-51)
		}
		return 0
	}
	return toInteger(math.Ceil(within.lo - slack(within.lo))), toInteger(math.Floor(within.hi + slack(within.hi)))
}

// shave moves each end of a range inward, until the hints allow it.
func (g *generator) shave(v *variable, hints []*hint, used []*variable, lo, hi int64) (int64, int64) {
	scale := g.scale(v)
	allows := func(from, to int64) bool {
		return g.solver.narrow(hints, used, v, interval{float64(from) / scale, float64(to) / scale})
	}
	if lo >= hi {
		return lo, hi
	}
	lo = firstTrue(lo, hi, func(n int64) bool { return allows(lo, n) })
	return lo, ^firstTrue(^hi, ^lo, func(n int64) bool { return allows(^n, hi) })
}

func (g *generator) domainOf(v *variable) domain {
	guide, d := &g.guides[v.id], &g.domains[v.id]
	if round := g.rounds[guide.steadyIn.id]; d.round != round || guide.steadyIn == v.scope {
		*d = g.findDomain(v, guide.isSized || guide.steadyIn != v.scope || v.scope.parent == nil)
		d.round = round
	}
	return *d
}

// findDomain shaves the range too, if it is asked to be thorough.
func (g *generator) findDomain(v *variable, isThorough bool) domain {
	guide, s := &g.guides[v.id], g.solver
	if s.order, s.sharing = v.order, nil; g.shares || guide.isExactShare && v.counted != nil {
		s.sharing, s.dice = v, float64(g.next()>>11)/exactFloats
	}
	if !s.narrow(guide.hints, guide.used, v, everything()) {
		if s.sharing = nil; !s.narrow(guide.hints, guide.used, v, everything()) {
			if s.broken != nil {
				g.failed = s.broken.text
			}
			return domain{}
		}
	}
	lo, hi := g.units(v, s.now[v.id])
	if isThorough {
		lo, hi = g.shave(v, guide.hints, guide.used, lo, hi)
	}
	if v.kind == integer && max(magnitude(lo), magnitude(hi)) >= exactFloats {
		lo, hi = g.exactEnds(v, lo, hi)
	}
	return domain{lo: lo, hi: hi, isFound: lo <= hi}
}

// exactEnds applies the plain bounds, which an interval holds only roughly when they are large.
func (g *generator) exactEnds(v *variable, lo, hi int64) (int64, int64) {
	for _, r := range v.rules {
		gap := int64(0)
		if r.test.op == opLess {
			gap = 1
		}
		isExact := func(bound *expr) bool {
			if bound == nil || bound.kind != integer || r.guards != nil {
				return false
			}
			last := lastOf(bound)
			return last == nil || last.order < v.order
		}
		if bound := r.boundOn(v, false); isExact(bound) {
			lo = max(lo, g.combine(opAdd, g.integer(bound), gap))
		}
		if bound := r.boundOn(v, true); isExact(bound) {
			hi = min(hi, g.combine(opSubtract, g.integer(bound), gap))
		}
	}
	return lo, hi
}

func (g *generator) positionOf(v *variable) position {
	s := v.scope.repeat()
	if s == nil {
		return position{0, 1, g.salts[v.id]}
	}
	at := position{g.values[s.index.id].n - 1, g.counts[s.id], g.salts[v.id]}
	if count := g.guides[v.id].howMany; v.earlier != nil && count != nil {
		at.index, at.count = g.values[v.earlier.id].n, g.integer(count)
	}
	if s.depth > 1 {
		at.salt = mix(at.salt + g.rounds[s.block().id])
	}
	return at
}

// admits reports whether the value that a variable has now could be committed.
func (g *generator) admits(v *variable) bool {
	for i := 0; i < len(v.rules) && !g.isPlainlyValid(v); i++ {
		if !g.holds(v.rules[i]) {
			g.failed = v.rules[i].text
			return false
		}
	}
	for _, m := range v.members {
		if _, isTaken := g.sets[m.set][g.keyOf(m)]; isTaken && m.distinct != "" {
			g.failed = m.distinct
			return false
		}
	}
	return true
}

func (g *generator) try(v *variable, n int64) bool {
	if v.kind == decimal {
		g.values[v.id].x = float64(n) / g.scale(v)
	} else {
		g.values[v.id].n = n
	}
	return g.admits(v)
}

// pickNumber gives a variable a value that its rules admit. A retry takes no notice of the shape.
func (g *generator) pickNumber(v *variable, isRetry bool) bool {
	guide := &g.guides[v.id]
	if v.among != nil {
		nodes := g.kept[v.among.id]
		return len(nodes) > 0 && g.try(v, nodes[g.below(len(nodes))].n)
	}
	if plan := guide.graph; plan != nil && !isRetry {
		if edges, index := g.built[plan], g.values[v.scope.index.id].n-1; index < int64(len(edges)) {
			return g.try(v, edges[index][plan.end(v)])
		}
	}
	d := g.domainOf(v)
	if !d.isFound {
		return false
	}
	if guide.pathIn != nil && !isRetry && g.shapes[v.id] != leastShape && g.shapes[v.id] != greatestShape && g.try(v, g.pathEnd(v, guide.pathIn)) {
		return true
	}
	n := g.between(d.lo, d.hi)
	if !isRetry || guide.trend != 0 {
		n = g.shaped(v, d)
	}
	if guide.step > 0 {
		n = snap(n, guide.step, guide.rest, d)
	}
	return g.try(v, n) || g.repair(v, n, d)
}

// shaped returns the value that the plan asks for.
func (g *generator) shaped(v *variable, d domain) int64 {
	guide, form, at := &g.guides[v.id], g.shapes[v.id], g.positionOf(v)
	if guide.isExactShare && v.counted != nil {
		return d.hi
	}
	reach := g.repeatedReach
	if v.scope.repeat() == nil || v.scope.isBlock {
		reach = g.singleReach
	}
	lo, hi := d.lo, d.hi
	if !guide.isSized && reach < 1<<62 {
		if guide.unique != nil || guide.isStrict {
			reach += uint64(at.count)
		}
		lo, hi = nearZero(lo, hi, uint64(min(1<<62, times(float64(reach), g.scale(v)))))
	}
	if guide.trend != 0 {
		return g.onTrend(v, form, at, lo, hi, d)
	}
	if guide.unique != nil && len(guide.unique.values) == 1 && uint64(at.index) <= uint64(hi-lo) {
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
func (g *generator) onTrend(v *variable, form shape, at position, lo, hi int64, d domain) int64 {
	guide := &g.guides[v.id]
	rising := sortedShape
	if guide.trend < 0 {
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
	if guide.isStrict {
		gap = guide.trend
	}
	room := gap * (at.count - 1 - at.index)
	n = min(max(n, d.lo-min(room, 0)), d.hi-max(room, 0))
	if g.values[v.earlier.id].n == 0 {
		return n
	}
	previous := g.values[v.previous.id].n
	if v.kind == decimal {
		previous = toInteger(math.Round(times(g.values[v.previous.id].x, g.scale(v))))
	}
	if guide.trend > 0 {
		return max(n, previous+gap)
	}
	return min(n, previous+gap)
}

// snap returns a near number that leaves a rest when it is divided by a step.
func snap(n, step, rest int64, d domain) int64 {
	if n += rest - n%step; n > d.hi {
		return n - step
	} else if n < d.lo {
		return n + step
	}
	return n
}

// repair looks for another value, where the one that the plan asks for breaks a rule.
func (g *generator) repair(v *variable, n int64, d domain) bool {
	guide := &g.guides[v.id]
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
	if guide.unique != nil && g.failed == guide.unique.distinct && v.kind == integer {
		if g.shapes[v.id] == anyShape && try(g.between(d.lo, d.hi)) || try(g.nextFree(v, n, d)) {
			return true
		}
	}
	for i := 0; i < redraws && guide.hasChoice; i++ {
		g.solver.branch = func() int { return g.below(2) }
		branch := g.findDomain(v, false)
		if g.solver.branch, g.effort = nil, g.effort+len(guide.hints); branch.isFound && try(g.shaped(v, branch)) {
			return true
		}
	}
	if neighbours(1, nearNeighbours) {
		return true
	}
	if g.effort += 64 * len(guide.hints); guide.steadyIn == v.scope {
		if d = g.findDomain(v, true); !d.isFound {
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

// nextFree goes up from n, and round the range, to a value that is not taken. It leaves notes, so that it never walks a stretch twice.
func (g *generator) nextFree(v *variable, n int64, d domain) int64 {
	m := g.guides[v.id].unique
	set, width := g.sets[m.set], uint64(d.hi-d.lo)+1
	type stop struct {
		key  key
		gone uint64
	}
	var stops []stop
	gone := uint64(0)
	for gone < width || width == 0 {
		g.values[v.id].n = n + int64(gone)
		if gone > uint64(d.hi-n) {
			g.values[v.id].n -= int64(width)
		}
		k := g.keyOf(m)
		skip, isTaken := set[k]
		if !isTaken {
			break
		}
		stops, gone = append(stops, stop{k, gone}), gone+1+uint64(skip)
	}
	for _, passed := range stops {
		set[passed.key] = int64(gone - passed.gone - 1)
	}
	return g.values[v.id].n
}
