package describe

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// request is the generator's arguments.
type request struct {
	seed     uint64
	size     int64
	isShaped bool // otherwise the seed chooses the shapes
	shape    shape
	own      []ownShape
}

// ownShape is an argument such as n=min.
type ownShape struct {
	variable *variable
	shape    shape
}

func (p *planner) readRequest(args []string) (r request, err error) {
	const usage = "a description takes SEED and SIZE, which are whole numbers, and then any shapes, such as sorted or n=min"
	if len(args) < 2 {
		return r, fmt.Errorf("%s; got %q", usage, args)
	}
	r.seed, err = strconv.ParseUint(args[0], 10, 64)
	size, sizeErr := strconv.ParseUint(args[1], 10, 31)
	if err != nil || sizeErr != nil {
		return r, fmt.Errorf("%s; got %.40q", usage, args)
	}
	r.size, r.isShaped = max(1, int64(size)), len(args) > 2
	var names []string
	for _, v := range p.picked {
		names = append(names, v.name)
	}
	for _, arg := range args[2:] {
		at := strings.LastIndex(arg, "=")
		name, word := strings.TrimSpace(arg[:max(0, at)]), strings.ToLower(strings.TrimSpace(arg[at+1:]))
		found := slices.Index(shapeNames(), word)
		switch {
		case found < 0:
			return r, fmt.Errorf("there is no shape %.40q; %s", word, text.Suggest(word, shapeNames()))
		case at < 0:
			r.shape = shape(found)
		case !slices.Contains(names, name):
			return r, fmt.Errorf("there is no %.40q in the input; %s", name, text.Suggest(name, names))
		}
		for _, v := range p.picked {
			if at >= 0 && v.name == name {
				r.own = append(r.own, ownShape{v, shape(found)})
			}
		}
	}
	return r, nil
}

// plan is what one attempt has settled before it makes its first value.
type plan struct {
	shapes []shape  // by variable
	salts  []uint64 // likewise
	// The values that are no sizes lie within these of zero: those that stand alone, and those that are repeated.
	singleReach, repeatedReach uint64
	shares                     bool  // sums are divided evenly
	choices                    shape // of alternatives
	choiceSalt                 uint64
}

// makePlan also narrows the solver's ranges. Later attempts ask for less.
func (g *generator) makePlan(r request, attempt int) {
	g.plan = plan{
		shapes: make([]shape, len(g.variables)), salts: make([]uint64, len(g.variables)),
		singleReach: math.MaxUint64, repeatedReach: math.MaxUint64, shares: true,
	}
	g.choiceSalt = g.next()
	copy(g.solver.start, g.static.start)
	g.solver.order = nothingKnown
	var sizes []*variable
	for _, v := range g.picked {
		if g.salts[v.id] = g.next(); g.guides[v.id].isSized {
			sizes = append(sizes, v)
			lo, _ := g.feasible(v)
			g.solver.restrict(g.planner, v, atMost(float64(max(lo, r.size+int64(attempt/4)))))
		}
	}
	const exactAttempts = 4
	switch {
	case r.isShaped && attempt < exactAttempts:
		g.planShape(r, sizes)
	case r.isShaped && attempt%2 == 0:
		for _, v := range sizes {
			g.shapes[v.id] = highShape
		}
	default:
		g.planAtRandom(r.size, sizes, attempt < exactAttempts)
	}
}

// feasible returns the ends of a variable's range, in all inputs that the plan so far allows.
func (g *generator) feasible(v *variable) (lo, hi int64) {
	lo, hi = g.units(v, g.solver.start[v.id])
	return g.shave(v, g.hints, g.variables, lo, hi)
}

// pin fixes a variable at one end of its range, so that those before it leave room for that.
func (g *generator) pin(v *variable, end shape) {
	g.shapes[v.id] = end
	lo, hi := g.feasible(v)
	if end == leastShape {
		hi = lo
	}
	if step := g.guides[v.id].step; v.kind == integer && magnitude(hi) < exactFloats && step == 0 {
		g.solver.restrict(g.planner, v, point(float64(hi)))
	}
}

func (g *generator) planShape(r request, sizes []*variable) {
	for _, v := range g.picked {
		switch g.shapes[v.id] = r.shape; {
		case r.shape == widestShape && g.guides[v.id].isLesser:
			g.shapes[v.id] = leastShape
		case r.shape == widestShape:
			g.shapes[v.id] = greatestShape
		case r.shape.isOfGraphs() && g.guides[v.id].graph == nil && !v.scope.isTree && !v.boundsByIndex():
			g.shapes[v.id] = anyShape
		}
	}
	if r.shape == sortedShape || r.shape == reversedShape || r.shape == mostlyShape {
		g.choices = r.shape
	}
	for _, own := range r.own {
		v := own.variable
		isEnd := own.shape == leastShape || own.shape == greatestShape
		if g.shapes[v.id] = own.shape; isEnd && v.kind != word && (g.guides[v.id].isSized || v.scope.repeat() == nil) {
			g.pin(v, own.shape)
		}
		sizes = slices.DeleteFunc(sizes, func(size *variable) bool { return size == v })
	}
	for _, v := range g.picked {
		if graph := g.guides[v.id].graph; graph != nil && (r.shape == denseShape || r.shape == sparseShape || r.shape.isOfGraphs()) {
			g.planDensity(graph, r.shape == denseShape)
		}
	}
	switch r.shape {
	case leastShape:
		for _, v := range sizes {
			g.pin(v, leastShape)
		}
		return
	case squareShape:
		g.balance(sizes)
	}
	// Inner sizes come first, so that one large test is made where a sum allows only one.
	for depth := maxDepth; depth >= 0; depth-- {
		level := slices.DeleteFunc(slices.Clone(sizes), func(v *variable) bool { return v.scope.depth != depth })
		g.balance(level)
		for _, v := range level {
			g.pin(v, greatestShape)
		}
	}
}

// planDensity asks for the most edges and then the fewest nodes, or for the most nodes and then as many edges as a tree has.
func (g *generator) planDensity(graph *graphPlan, isDense bool) {
	nodes, edges := graph.last.variables(), graph.firstScope().count.variables()
	if isDense {
		nodes, edges = edges, nodes
	}
	for _, v := range nodes {
		if g.pin(v, greatestShape); !isDense && len(edges) == 1 {
			g.solver.restrict(g.planner, edges[0], atLeast(min(g.solver.start[v.id].lo-1, g.solver.start[edges[0].id].hi)))
		}
	}
	for _, v := range edges {
		g.pin(v, leastShape)
	}
}

// balance raises sizes together, as far as they all go, so that a bound on their product makes a square.
func (g *generator) balance(sizes []*variable) {
	if len(sizes) < 2 {
		return
	}
	start, top := slices.Clone(g.solver.start), 0.0
	for _, v := range sizes {
		top = max(top, start[v.id].hi)
	}
	raise := func(level int64) bool {
		copy(g.solver.start, start)
		for _, v := range sizes {
			g.solver.start[v.id].lo = max(start[v.id].lo, min(start[v.id].hi, float64(level)))
		}
		return g.solver.restrict(g.planner, nil, interval{})
	}
	if level := -firstTrue(-toInteger(top), 0, func(n int64) bool { return raise(-n) }); !raise(level) {
		copy(g.solver.start, start)
	}
}

func (g *generator) planAtRandom(size int64, sizes []*variable, pinsOne bool) {
	// A brute force often takes time by the values too, so small inputs start with small ones.
	g.singleReach, g.repeatedReach = 1<<min(size, 63), 1<<min(4*size, 63)
	if g.below(2) == 0 && size < fullRangeSize {
		g.singleReach, g.repeatedReach = uint64(size+1), uint64(size+1)
	}
	g.shares = g.below(3) > 0
	g.choices = []shape{anyShape, anyShape, anyShape, sortedShape, reversedShape, mostlyShape}[g.below(6)]
	isPlain := g.below(3) == 0
	for _, v := range g.picked {
		switch guide := &g.guides[v.id]; {
		case guide.isSized:
			g.shapes[v.id] = []shape{greatestShape, greatestShape, anyShape, anyShape, anyShape, spreadShape, leastShape}[g.below(7)]
		case isPlain, g.below(3) == 0:
		case guide.graph != nil, v.scope.isTree, v.boundsByIndex():
			g.shapes[v.id] = pathShape + shape(g.below(int(deepShape-pathShape)+1))
		case v.scope.repeat() == nil && v.kind != word:
			g.shapes[v.id] = []shape{leastShape, greatestShape, smallShape, spreadShape, spreadShape, highShape}[g.below(6)]
		default:
			g.shapes[v.id] = shape(g.below(int(palindromeShape) + 1))
		}
	}
	sizes = slices.DeleteFunc(sizes, func(v *variable) bool { return g.solver.start[v.id].lo == g.solver.start[v.id].hi })
	if len(sizes) > 0 && pinsOne {
		g.pin(sizes[g.below(len(sizes))], greatestShape)
	}
}

// firstTrue returns the least number from lo to hi for which a test holds, given that it then holds on; hi if there is none.
func firstTrue(lo, hi int64, holds func(int64) bool) int64 {
	if holds(lo) {
		return lo
	}
	for lo < hi {
		if middle := lo + int64(uint64(hi-lo)/2); holds(middle) {
			hi = middle
		} else {
			lo = middle + 1
		}
	}
	return hi
}
