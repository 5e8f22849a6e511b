package syntax

import (
	"slices"

	"example.com/cpjudge/runner/input/model"
)

var collectives = []string{
	"distinct", "sorted", "permutation", "rectangular", "tree", "connected", "simple", "dag", "reaches", "bst",
}

// addCollective compiles a constraint on all the values of a name together.
func (c *compiler) addCollective(e *model.Expr) {
	text := c.text
	switch {
	case !e.IsCall(collectives...):
	case e.IsCall("distinct"):
		c.addSet(c.tuples(e, e.Args), text, false)
	case e.IsCall("sorted"):
		for _, v := range c.repeated(withArguments(e, 1, "sorted(a)").Args[0]) {
			c.imply(text, c.previousOf(v, e.At).AtMost(v.Expr()))
		}
	case e.IsCall("permutation"):
		for _, v := range c.repeated(withArguments(e, 1, "permutation(a)").Args[0]) {
			c.addPermutation(v, text, e.At)
		}
	case e.IsCall("rectangular"):
		grid := withArguments(e, 1, "rectangular(grid)").Args[0]
		row := parsed(model.OpSubscript, e.At, grid, &model.Expr{Op: model.OpName, Name: "_"})
		for _, length := range c.resolveAll(parsedCall("len", e.At, row)) {
			c.imply(text, c.previousOf(length.Variable, e.At).Equal(length))
		}
	case e.IsCall("bst"):
		for _, v := range c.variablesOf(withArguments(e, 1, "bst(root)").Args[0]) {
			if !v.Scope.IsTree || v.Scope.IsNary {
				fail(e.At, "bst takes a function's *TreeNode")
			}
			v.Scope.Count.Variable.SearchTree = text
			c.addSet([][]*model.Expr{{v.Expr()}}, text, false)
		}
	case e.IsCall("tree") && len(e.Args) == 1:
		for _, v := range c.repeated(e.Args[0]) {
			c.addParents(v, text, e.At)
		}
	default:
		c.addGraph(e, text)
	}
}

func (c *compiler) repeated(e *model.Expr) []*model.Variable {
	found := c.variablesOf(e)
	if found[0].Scope.InnermostRepeat() == nil {
		fail(e.At, "%s has only one value", found[0].Name)
	}
	return found
}

// tuples resolves the arguments of a call together, once for each way to take their names.
func (c *compiler) tuples(call *model.Expr, args []*model.Expr) (tuples [][]*model.Expr) {
	if len(args) == 0 {
		fail(call.At, "%s needs a name", call.Name)
	}
	// Comparing each with itself joins them in one expression, whatever their kinds.
	joined := parsed(model.OpEqual, call.At, args[0], args[0])
	for _, arg := range args[1:] {
		joined = parsed(model.OpAnd, call.At, joined, parsed(model.OpEqual, arg.At, arg, arg))
	}
	for _, reading := range c.resolveAll(joined) {
		anchor := model.LastOf(reading)
		if anchor == nil || reading.HasTotal() {
			fail(call.At, "%s takes names of the input", call.Name)
		}
		reading = c.paired(reading, anchor)
		c.checkVisible(reading, anchor)
		var tuple []*model.Expr
		for _, same := range model.Conjuncts(reading) {
			tuple = append(tuple, same.Args[0])
		}
		tuples = append(tuples, tuple)
	}
	if len(tuples) == 1 && model.LastOf(tuples[0]...).Scope.InnermostRepeat() == nil {
		fail(call.At, "these have only one value each; to keep two apart, write a != b")
	}
	return tuples
}

func (c *compiler) newSet(within *model.Scope) int {
	within.Sets = append(within.Sets, c.SetCount)
	c.SetCount++
	return c.SetCount - 1
}

// addSet keeps the tuples distinct, each from its own other values and from the others'.
func (c *compiler) addSet(tuples [][]*model.Expr, text string, isUnordered bool) {
	within := c.Scopes[0]
	if s := model.LastOf(tuples[0]...).Scope; s.InnermostRepeat() != nil {
		within = s.Block()
	}
	set := c.newSet(within)
	for _, tuple := range tuples {
		anchor := model.LastOf(tuple...)
		member := &model.Member{Set: set, Values: tuple, Distinct: text, IsUnordered: isUnordered}
		anchor.Members = append(anchor.Members, member)
	}
}

// addPermutation starts at 1, unless the constraints give another least value.
func (c *compiler) addPermutation(v *model.Variable, text string, at int) {
	count, least := model.CountInBlock(v), c.Limit(v, false)
	if count == nil || v.Kind != model.Integer || v.Scope.IsOpen {
		fail(at, "a permutation is made of integers, whose number is given before them")
	}
	if least == nil {
		least = model.Number(1)
		c.imply(text, least.AtMost(v.Expr()))
	}
	c.imply(text, v.Expr().Less(least.Plus(count)))
	c.addSet([][]*model.Expr{{v.Expr()}}, text, false)
}

// addParents takes a list for the parents of all nodes but the first, which is 1 unless the constraints give another.
func (c *compiler) addParents(v *model.Variable, text string, at int) {
	if v.Kind != model.Integer || v.Scope.Count == nil || v.Scope.IsOpen {
		fail(at, "a tree's parents are a list of integers, as in n; p[n-1]")
	}
	first := c.Limit(v, false)
	if first == nil {
		first = model.Number(1)
		c.imply(text, first.AtMost(v.Expr()))
	}
	g := &model.Graph{From: v.Expr(), To: first.Plus(v.Scope.Index.Expr()), Scope: v.Scope, IsParents: true}
	g.First, g.Last = first, first.Plus(v.Scope.Count)
	g.Properties = []model.Property{{Name: "tree", Text: text}}
	c.imply(text, v.Expr().AtMost(g.Last))
	v.Scope.Graphs = append(v.Scope.Graphs, g)
}

func (c *compiler) addGraph(e *model.Expr, text string) {
	if e.IsCall("reaches") {
		withArguments(e, 4, "reaches(u, v, 1, n)")
	} else {
		withArguments(e, 2, e.Name+"(u, v)")
	}
	for _, tuple := range c.tuples(e, e.Args[:2]) {
		g := c.graphOf(tuple[0], tuple[1], e)
		switch e.Name {
		case "simple":
			g.IsSimple = true
			c.imply(text, model.Apply(model.OpUnequal, tuple[0], tuple[1]))
			c.addSet([][]*model.Expr{tuple[:2]}, text, true)
		case "reaches":
			c.addPath(g, e, text)
		default:
			g.Properties = append(g.Properties, model.Property{Name: e.Name, Text: text})
		}
	}
}

// addPath checks reaches when the edges end or, if its two nodes come later, once those are known.
func (c *compiler) addPath(g *model.Graph, call *model.Expr, text string) {
	ends := []*model.Expr{c.resolveAll(call.Args[2])[0], c.resolveAll(call.Args[3])[0]}
	for inner := range ends[0].Plus(ends[1]).All {
		varies := inner.Variable != nil && !inner.Variable.Scope.Encloses(g.Scope.Parent)
		if inner.Kind != model.Integer || inner.Op == model.OpCall || inner.Op == model.OpItem || varies {
			fail(call.At, "the two nodes of reaches are integers that have one value for the whole graph")
		}
	}
	if last := model.LastOf(ends...); last == nil || last.Order < g.FirstScope().First {
		path := model.Property{Name: call.Name, Text: text, Source: ends[0], Target: ends[1]}
		g.Properties = append(g.Properties, path)
		return
	} else if last.Order < g.Scope.Last || last.Scope != g.Scope.Parent {
		fail(call.At, "the two nodes of reaches come before the edges, or after them in the same block")
	}
	g.LaterPath = model.Apply(model.OpReaches, ends...)
	g.LaterPath.Graph = g
	c.imply(text, g.LaterPath)
}

// graphOf returns the one graph with these ends. Its nodes are all that either may be.
func (c *compiler) graphOf(from, to *model.Expr, call *model.Expr) *model.Graph {
	anchor := model.LastOf(from, to)
	for _, end := range []*model.Expr{from, to} {
		isName := end.Op == model.OpVariable && end.Variable.IsWritten || end.IsPaired
		if !isName || end.Kind != model.Integer || end.Variable.Scope.Count == nil ||
			from.Variable == to.Variable || from.Variable.Scope.Depth != end.Variable.Scope.Depth {
			fail(call.At, "%s takes the two ends of an edge, which are integers on lines such as m: u v", call.Name)
		}
	}
	for _, g := range anchor.Scope.Graphs {
		if g.From.Variable == from.Variable && g.To.Variable == to.Variable {
			return g
		}
	}
	least := []*model.Expr{c.Limit(from.Variable, false), c.Limit(to.Variable, false)}
	most := []*model.Expr{c.Limit(from.Variable, true), c.Limit(to.Variable, true)}
	if slices.Contains(least, nil) || slices.Contains(most, nil) {
		fail(call.At, "%s needs to know the nodes; bound both ends by what comes before them, as in 1 <= u, v <= n",
			call.Name)
	}
	g := &model.Graph{From: from, To: to, Scope: anchor.Scope, First: model.Apply(model.OpMin, least...), Last: most[0]}
	if most[0].String() != most[1].String() {
		g.Last = model.Apply(model.OpMax, most...)
	}
	anchor.Scope.Graphs = append(anchor.Scope.Graphs, g)
	return g
}

// resolveTotal only finds the kind. Which values a total runs over depends on the rest of its constraint.
func (c *compiler) resolveTotal(e *model.Expr) *model.Expr {
	of := c.resolveAll(withArguments(e, 1, "sum(a)").Args[0])[0]
	if of.Kind != model.Integer && of.Kind != model.Decimal || of.HasTotal() || model.LastOf(of) == nil {
		fail(e.At, "%s takes a number that is repeated, as in %s(a)", e.Name, e.Name)
	}
	return &model.Expr{Op: model.OpCall, Kind: of.Kind, Name: e.Name, At: e.At, Over: e.Args[0]}
}

// withTotals gives each total in a test its variable. It runs over one round of the scope of the test's other values.
func (c *compiler) withTotals(test *model.Expr, in *model.Scope) *model.Expr {
	return test.Rewrite(func(e *model.Expr) *model.Expr {
		if e.Op != model.OpCall {
			return nil
		}
		terms, within := c.resolveAll(e.Over), in
		for i, value := range terms {
			anchor := model.LastOf(value)
			terms[i], within = c.paired(value, anchor), model.CommonScope(within, anchor.Scope)
			c.checkVisible(terms[i], anchor)
		}
		operator := map[string]model.Op{"sum": model.OpAdd, "min": model.OpMin, "max": model.OpMax}[e.Name]
		return c.totalOf(operator, within, terms...)
	})
}

func (c *compiler) totalOf(operator model.Op, within *model.Scope, values ...*model.Expr) *model.Expr {
	name := "sum"
	if operator != model.OpAdd {
		name, _ = operator.Sign()
	}
	v := c.NewTotal(name+"("+values[0].String()+")", operator, values[0].Kind, within)
	for _, value := range values {
		v.AddTerm(value, model.LastOf(value))
	}
	return v.Expr()
}
