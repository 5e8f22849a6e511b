package describe

import (
	"slices"
	"strings"
)

func (e *expr) isCollective() bool {
	return e.isCall("distinct", "sorted", "permutation", "rectangular", "tree", "connected", "simple", "dag", "reaches")
}

// addCollective compiles a constraint on all the values of a name together.
func (c *compiler) addCollective(e *expr) {
	text := strings.TrimSpace(c.text)
	switch {
	case !e.isCollective():
	case e.isCall("distinct"):
		c.addSet(c.tuples(e, e.args), text, false)
	case e.isCall("sorted"):
		for _, v := range c.repeated(e.wants(1, "sorted(a)").args[0]) {
			c.imply(text, apply(opAtMost, c.previousOf(v, e.at), valueOf(v)))
		}
	case e.isCall("permutation"):
		for _, v := range c.repeated(e.wants(1, "permutation(a)").args[0]) {
			c.addPermutation(v, text, e.at)
		}
	case e.isCall("rectangular"):
		row := &expr{op: opSubscript, args: []*expr{e.wants(1, "rectangular(grid)").args[0], {name: "_"}}, at: e.at}
		for _, length := range c.readings(&expr{op: opCall, name: "len", args: []*expr{row}, at: e.at}) {
			c.imply(text, apply(opEqual, c.previousOf(length.variable, e.at), length))
		}
	default:
		c.addGraph(e, text)
	}
}

func (c *compiler) repeated(e *expr) []*variable {
	found := c.each(e)
	if found[0].scope.repeat() == nil {
		fail(e.at, "%s has only one value", found[0].name)
	}
	return found
}

// tuples resolves the arguments of a call together, once for each way to take their names.
func (c *compiler) tuples(call *expr, args []*expr) (tuples [][]*expr) {
	if len(args) == 0 {
		fail(call.at, "%s needs a name", call.name)
	}
	// Comparing each with itself joins them in one expression, whatever their kinds.
	joined := &expr{op: opEqual, args: []*expr{args[0], args[0]}, at: call.at}
	for _, arg := range args[1:] {
		joined = &expr{op: opAnd, args: []*expr{joined, {op: opEqual, args: []*expr{arg, arg}, at: arg.at}}, at: call.at}
	}
	for _, reading := range c.readings(joined) {
		anchor := lastOf(reading)
		if anchor == nil || reading.hasTotal() {
			fail(call.at, "%s takes names of the input", call.name)
		}
		reading = c.paired(reading, anchor)
		c.checkVisible(reading, anchor)
		var tuple []*expr
		for _, same := range conjuncts(reading) {
			tuple = append(tuple, same.args[0])
		}
		tuples = append(tuples, tuple)
	}
	if len(tuples) == 1 && lastOf(tuples[0]...).scope.repeat() == nil {
		fail(call.at, "these have only one value each; to keep two apart, write a != b")
	}
	return tuples
}

func (m *model) newSet(within *scope) int {
	within.sets = append(within.sets, m.setCount)
	m.setCount++
	return m.setCount - 1
}

// addSet keeps the tuples distinct, each from its own other values and from the others'.
func (c *compiler) addSet(tuples [][]*expr, text string, isUnordered bool) {
	within := c.scopes[0]
	if s := lastOf(tuples[0]...).scope; s.repeat() != nil {
		within = s.block()
	}
	set := c.newSet(within)
	for _, tuple := range tuples {
		anchor := lastOf(tuple...)
		anchor.members = append(anchor.members, &member{set: set, values: tuple, distinct: text, isUnordered: isUnordered})
	}
}

// howMany returns the number of a repeated variable's values in its block; nil if that is not known when the first comes.
func howMany(v *variable) (count *expr) {
	path := v.scope.below(v.scope.block())
	for _, s := range path {
		if s.count == nil || slices.ContainsFunc(s.count.variables(), func(used *variable) bool { return path[0].encloses(used.scope) }) {
			return nil
		} else if count == nil {
			count = s.count
		} else {
			count = apply(opMultiply, count, s.count)
		}
	}
	return count
}

// addPermutation starts at 1, unless the constraints give another least value.
func (c *compiler) addPermutation(v *variable, text string, at int) {
	count, least := howMany(v), c.limit(v, false)
	if count == nil || v.kind != integer || v.scope.isOpen {
		fail(at, "a permutation is made of integers, whose number is given before them")
	}
	if least == nil {
		least = number(1)
		c.imply(text, apply(opAtMost, least, valueOf(v)))
	}
	c.imply(text, apply(opLess, valueOf(v), apply(opAdd, least, count)))
	c.addSet([][]*expr{{valueOf(v)}}, text, false)
}

func (c *compiler) addGraph(e *expr, text string) {
	if e.isCall("reaches") {
		e.wants(4, "reaches(u, v, 1, n)")
	} else {
		e.wants(2, e.name+"(u, v)")
	}
	for _, tuple := range c.tuples(e, e.args[:2]) {
		g := c.graphOf(tuple[0], tuple[1], e)
		switch e.name {
		case "simple":
			g.isSimple = true
			c.imply(text, apply(opUnequal, tuple[0], tuple[1]))
			c.addSet([][]*expr{tuple[:2]}, text, true)
		case "reaches":
			c.addPath(g, e, text)
		default:
			g.properties = append(g.properties, property{name: e.name, text: text})
		}
	}
}

// addPath checks reaches when the edges end or, if its two nodes come later, once those are known.
func (c *compiler) addPath(g *graph, call *expr, text string) {
	ends := []*expr{c.readings(call.args[2])[0], c.readings(call.args[3])[0]}
	for inner := range apply(opAdd, ends...).all {
		if inner.kind != integer || inner.op == opCall || inner.op == opItem || inner.variable != nil && !inner.variable.scope.encloses(g.scope.parent) {
			fail(call.at, "the two nodes of reaches are integers that have one value for the whole graph")
		}
	}
	if last := lastOf(ends...); last == nil || last.order < g.firstScope().first {
		g.properties = append(g.properties, property{call.name, text, ends[0], ends[1]})
		return
	} else if last.order < g.scope.last || last.scope != g.scope.parent {
		fail(call.at, "the two nodes of reaches come before the edges, or after them in the same block")
	}
	g.laterPath = apply(opReaches, ends...)
	g.laterPath.graph = g
	c.imply(text, g.laterPath)
}

// graphOf returns the one graph with these ends. Its nodes are all that either may be.
func (c *compiler) graphOf(from, to *expr, call *expr) *graph {
	anchor := lastOf(from, to)
	for _, end := range []*expr{from, to} {
		isName := end.op == opVariable && end.variable.isWritten || end.isPaired
		if !isName || end.kind != integer || end.variable.scope.count == nil || from.variable == to.variable || from.variable.scope.depth != end.variable.scope.depth {
			fail(call.at, "%s takes the two ends of an edge, which are integers on lines such as m: u v", call.name)
		}
	}
	for _, g := range anchor.scope.graphs {
		if g.from.variable == from.variable && g.to.variable == to.variable {
			return g
		}
	}
	g := &graph{from: from, to: to, scope: anchor.scope}
	limits := [4]*expr{c.limit(from.variable, false), c.limit(to.variable, false), c.limit(from.variable, true), c.limit(to.variable, true)}
	if slices.Contains(limits[:], nil) {
		fail(call.at, "%s needs to know the nodes; bound both ends by what comes before them, as in 1 <= u, v <= n", call.name)
	}
	g.first, g.last = apply(opMin, limits[0], limits[1]), apply(opMax, limits[2], limits[3])
	if limits[2].String() == limits[3].String() {
		g.last = limits[2]
	}
	anchor.scope.graphs = append(anchor.scope.graphs, g)
	return g
}
