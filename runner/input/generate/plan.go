package generate

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/model"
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
	variable *model.Variable
	shape    shape
}

func (p *Planner) readRequest(args []string) (r request, err error) {
	const usage = "a description takes SEED and SIZE, which are whole numbers, " +
		"and then any shapes, such as sorted or n=min"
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
		names = append(names, v.Name)
	}
	for _, arg := range args[2:] {
		at := strings.LastIndex(arg, "=")
		name, word := strings.TrimSpace(arg[:max(0, at)]), strings.ToLower(strings.TrimSpace(arg[at+1:]))
		found := slices.Index(shapeNames, word)
		switch {
		case found < 0:
			return r, fmt.Errorf("there is no shape %.40q; %s", word, text.Suggest(word, shapeNames))
		case at < 0:
			r.shape = shape(found)
		case !slices.Contains(names, name):
			return r, fmt.Errorf("there is no %.40q in the input; %s", name, text.Suggest(name, names))
		}
		for _, v := range p.picked {
			if at >= 0 && v.Name == name {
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
	singleRadius, repeatedRadius uint64
	shares                       bool  // sums are divided evenly
	choices                      shape // of alternatives
	choiceSalt                   uint64
}

// makePlan also narrows the solver's ranges. Later attempts ask for less.
func (g *generator) makePlan(r request, attempt int) {
	g.plan = plan{
		shapes: make([]shape, len(g.Variables)), salts: make([]uint64, len(g.Variables)),
		singleRadius: math.MaxUint64, repeatedRadius: math.MaxUint64, shares: true,
	}
	g.choiceSalt = g.next()
	copy(g.solver.start, g.static.start)
	g.solver.order = nothingKnown
	var sizes []*model.Variable
	for _, v := range g.picked {
		g.salts[v.ID] = g.next()
		if g.traits[v.ID].isSize {
			sizes = append(sizes, v)
			lo, _ := g.feasible(v)
			g.solver.restrict(g.Planner, v, atMost(float64(max(lo, r.size+int64(attempt/4)))))
		}
	}
	const exactAttempts = 4
	switch {
	case r.isShaped && attempt < exactAttempts:
		g.planShape(r, sizes)
	case r.isShaped && attempt%2 == 0:
		for _, v := range sizes {
			g.shapes[v.ID] = highShape
		}
	default:
		g.planAtRandom(r.size, sizes, attempt < exactAttempts)
	}
}

// feasible returns the ends of a variable's range, in all inputs that the plan so far allows.
func (g *generator) feasible(v *model.Variable) (lo, hi int64) {
	lo, hi = g.units(v, g.solver.start[v.ID])
	return g.tighten(v, g.hints, g.Variables, lo, hi)
}

// pin fixes a variable at one end of its range, so that those before it leave room for that.
func (g *generator) pin(v *model.Variable, end shape) {
	g.shapes[v.ID] = end
	lo, hi := g.feasible(v)
	if end == leastShape {
		hi = lo
	}
	if v.Kind == model.Integer && model.Magnitude(hi) < exactFloats && g.traits[v.ID].modulus == 0 {
		g.solver.restrict(g.Planner, v, point(float64(hi)))
	}
}

func (g *generator) planShape(r request, sizes []*model.Variable) {
	for _, v := range g.picked {
		g.shapes[v.ID] = r.shape
		switch {
		case r.shape == widestShape && g.traits[v.ID].isLesser:
			g.shapes[v.ID] = leastShape
		case r.shape == widestShape:
			g.shapes[v.ID] = greatestShape
		case r.shape.isOfGraphs() && !g.isStructure(v):
			g.shapes[v.ID] = anyShape
		}
	}
	if r.shape == sortedShape || r.shape == reversedShape || r.shape == mostlyShape {
		g.choices = r.shape
	}
	for _, own := range r.own {
		v := own.variable
		g.shapes[v.ID] = own.shape
		if own.shape.isEnd() && v.Kind != model.Word && (g.traits[v.ID].isSize || v.Scope.InnermostRepeat() == nil) {
			g.pin(v, own.shape)
		}
		sizes = slices.DeleteFunc(sizes, func(size *model.Variable) bool { return size == v })
	}
	setsDensity := r.shape == denseShape || r.shape == sparseShape || r.shape.isOfGraphs()
	for _, v := range g.picked {
		if graph := g.traits[v.ID].graph; graph != nil && setsDensity {
			g.planDensity(graph, r.shape == denseShape)
		} else if graph != nil && r.shape.hasWeights() {
			g.planRoomForTrap(graph)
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
	for depth := model.MaxDepth; depth >= 0; depth-- {
		level := slices.DeleteFunc(slices.Clone(sizes), func(v *model.Variable) bool { return v.Scope.Depth != depth })
		g.balance(level)
		for _, v := range level {
			g.pin(v, greatestShape)
		}
	}
}

// planDensity asks for the most edges and then the fewest nodes, or for the most nodes and then a tree's edges.
func (g *generator) planDensity(graph *graphPlan, isDense bool) {
	nodes, edges := graph.Last.Variables(), graph.FirstScope().Count.Variables()
	if isDense {
		nodes, edges = edges, nodes
	}
	for _, v := range nodes {
		g.pin(v, greatestShape)
		if !isDense && len(edges) == 1 {
			start := g.solver.start
			g.solver.restrict(g.Planner, edges[0], atLeast(min(start[v.ID].lo-1, start[edges[0].ID].hi)))
		}
	}
	for _, v := range edges {
		g.pin(v, leastShape)
	}
}

// balance raises sizes together, as far as they all go, so that a bound on their product makes a square.
func (g *generator) balance(sizes []*model.Variable) {
	if len(sizes) < 2 {
		return
	}
	start, top := slices.Clone(g.solver.start), 0.0
	for _, v := range sizes {
		top = max(top, start[v.ID].hi)
	}
	raise := func(level int64) bool {
		copy(g.solver.start, start)
		for _, v := range sizes {
			g.solver.start[v.ID].lo = max(start[v.ID].lo, min(start[v.ID].hi, float64(level)))
		}
		return g.solver.restrict(g.Planner, nil, interval{})
	}
	if !raise(lastTrue(0, toInteger(top), raise)) {
		copy(g.solver.start, start)
	}
}

func (g *generator) planAtRandom(size int64, sizes []*model.Variable, pinsOne bool) {
	// A brute force often takes time by the values too, so small inputs start with small ones.
	g.singleRadius, g.repeatedRadius = 1<<min(size, 63), 1<<min(4*size, 63)
	if g.intN(2) == 0 && size < fullRangeSize {
		g.singleRadius, g.repeatedRadius = uint64(size+1), uint64(size+1)
	}
	g.shares = g.intN(3) > 0
	g.choices = g.oneOf(anyShape, anyShape, anyShape, sortedShape, reversedShape, mostlyShape)
	isPlain := g.intN(3) == 0
	for _, v := range g.picked {
		switch {
		case g.traits[v.ID].isSize:
			g.shapes[v.ID] = g.oneOf(greatestShape, greatestShape, anyShape, anyShape, anyShape,
				spreadShape, leastShape)
		case isPlain, g.intN(3) == 0:
		case g.isStructure(v):
			g.shapes[v.ID] = pathShape + shape(g.intN(int(deepShape-pathShape)+1))
		case v.Scope.InnermostRepeat() == nil && v.Kind != model.Word:
			g.shapes[v.ID] = g.oneOf(leastShape, greatestShape, smallShape, spreadShape, spreadShape, highShape)
		default:
			g.shapes[v.ID] = shape(g.intN(int(palindromeShape) + 1))
		}
	}
	sizes = slices.DeleteFunc(sizes, func(v *model.Variable) bool { return g.solver.start[v.ID].isPoint() })
	if len(sizes) > 0 && pinsOne {
		g.pin(sizes[g.intN(len(sizes))], greatestShape)
	}
}

func (r *random) oneOf(shapes ...shape) shape { return shapes[r.intN(len(shapes))] }

// lastTrue is firstTrue from the other end. Complementing reverses the order of int64 and, unlike -n, cannot overflow.
func lastTrue(lo, hi int64, holds func(int64) bool) int64 {
	return ^firstTrue(^hi, ^lo, func(n int64) bool { return holds(^n) })
}

// firstTrue returns the least number from lo to hi at which a test starts to hold; hi if it never does.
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
