package describe

import "slices"

// graphPlan is a graph, with what the other rules say of its edges.
type graphPlan struct {
	*graph
	hasNoLoops, isUnique, isUnordered, isAcyclic bool
	// direction is 1 if each edge must name its lesser node first, and -1 if last.
	direction int
}

func (p *planner) graphPlan(g *graph) *graphPlan {
	from, to := g.from.variable, g.to.variable
	plan := &graphPlan{graph: g, isUnique: g.isSimple, isUnordered: g.isSimple, isAcyclic: g.property("dag") != nil}
	joins := func(values []*expr) bool {
		return len(values) == 2 && (values[0].variable == from && values[1].variable == to || values[0].variable == to && values[1].variable == from)
	}
	for _, r := range p.rules {
		if !r.test.isComparison() || !joins(r.test.args) {
			continue
		}
		plan.hasNoLoops = plan.hasNoLoops || r.test.op == opLess || r.test.op == opUnequal
		if r.test.op != opUnequal {
			if plan.direction = 1; r.test.args[0].variable == to {
				plan.direction = -1
			}
		}
	}
	for _, m := range slices.Concat(from.members, to.members) {
		plan.isUnique = plan.isUnique || joins(m.values)
	}
	plan.hasNoLoops = plan.hasNoLoops || plan.isAcyclic
	plan.isUnordered = plan.isUnordered || plan.isUnique && plan.hasNoLoops && (plan.isAcyclic || plan.direction != 0)
	p.guides[from.id].graph, p.guides[to.id].graph = plan, plan
	if g.laterPath != nil {
		for _, end := range g.laterPath.args {
			if end.op == opVariable && end.variable.order > g.scope.last {
				p.guides[end.variable.id].pathIn = plan
			}
		}
	}
	p.graphs[g.firstScope()] = append(p.graphs[g.firstScope()], plan)
	return plan
}

func (plan *graphPlan) end(v *variable) int {
	if v == plan.from.variable {
		return 0
	}
	return 1
}

// buildGraph starts from a tree in the plan's shape, and adds edges at random. Until it labels them, the nodes count from 0.
func (g *generator) buildGraph(plan *graphPlan, count int) []edge {
	first, last := g.integer(plan.first), g.integer(plan.last)
	if last < first || count == 0 {
		return nil
	}
	form, path := g.shapes[plan.from.variable.id], plan.property("reaches")
	nodes := int(min(uint64(last-first), uint64(2*count))) + 1 // no more can have an edge
	joined := min(nodes, count+1)
	if plan.property("tree", "connected") == nil && !form.isOfGraphs() {
		if joined = 1 + g.below(joined); path != nil {
			joined = min(nodes, max(2, joined))
		}
	}
	edges := make([]edge, 0, count)
	for node := int64(1); node < int64(joined); node++ {
		edges = append(edges, edge{g.parent(form, node, int64(joined)), node})
	}
	if path == nil && plan.laterPath == nil && !plan.isAcyclic && form != orderedPathShape {
		for i, e := range edges {
			if g.below(2) == 0 {
				edges[i] = edge{e[1], e[0]}
			}
		}
	}
	edges = g.addEdges(plan, edges, count, int64(nodes))
	isOrdered := form == orderedPathShape || plan.direction != 0 && (path != nil || plan.isAcyclic)
	labels := g.labels(first, last, nodes, isOrdered || g.below(4) == 0)
	if g.roots[plan] = labels[0]; path != nil {
		relabel(labels, 0, g.integer(path.source))
		if target := g.integer(path.target); target != labels[0] {
			relabel(labels, joined-1, target)
		}
	}
	for i, e := range edges {
		if edges[i] = (edge{labels[e[0]], labels[e[1]]}); plan.direction != 0 && (edges[i][0] > edges[i][1]) == (plan.direction > 0) {
			edges[i] = edge{labels[e[1]], labels[e[0]]}
		}
	}
	if form != orderedPathShape {
		g.shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	}
	return edges
}

func (g *generator) parent(form shape, node, nodes int64) int64 {
	switch form {
	case pathShape, orderedPathShape, sortedShape, reversedShape:
		return node - 1
	case starShape, equalShape:
		return 0
	case caterpillarShape:
		if spine := (nodes + 1) / 2; node >= spine {
			return g.between(0, spine-1)
		}
		return node - 1
	case bushyShape:
		return (node - 1) / 2
	case deepShape:
		return g.between(max(0, node-4), node-1)
	}
	return g.between(0, node-1)
}

// addEdges may leave too few, if there are no more. The rules then name the cause.
func (g *generator) addEdges(plan *graphPlan, edges []edge, count int, nodes int64) []edge {
	identity := func(e edge) edge {
		if plan.isUnordered || plan.direction != 0 {
			return edge{min(e[0], e[1]), max(e[0], e[1])}
		}
		return e
	}
	taken := map[edge]bool{}
	for i := 0; plan.isUnique && len(edges) < count && i < len(edges); i++ {
		taken[identity(edges[i])] = true
	}
	ahead := g.between(0, nodes-1-int64(len(edges))) // so many of the nodes outside the tree come before it
	offer := func(e edge) {
		if plan.isAcyclic && (e[0]+ahead)%nodes > (e[1]+ahead)%nodes {
			e = edge{e[1], e[0]}
		}
		if (e[0] != e[1] || !plan.hasNoLoops) && !taken[identity(e)] && len(edges) < count {
			if edges = append(edges, e); plan.isUnique {
				taken[identity(e)] = true
			}
		}
	}
	if plan.isUnique && nodes*nodes <= 4*int64(count) || nodes == 1 && plan.hasNoLoops { // drawing would mostly repeat itself
		pairs := make([]uint32, nodes*nodes)
		for i := range pairs {
			pairs[i] = uint32(i)
		}
		g.shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		for _, pair := range pairs {
			offer(edge{int64(pair) / nodes, int64(pair) % nodes})
		}
		return edges
	}
	for len(edges) < count {
		offer(edge{g.between(0, nodes-1), g.between(0, nodes-1)})
	}
	return edges
}

// labels returns so many of the numbers from first to last, with both ends among them.
func (g *generator) labels(first, last int64, nodes int, inOrder bool) []int64 {
	labels, stride := make([]int64, nodes), uint64(last-first)/uint64(max(1, nodes-1))
	for i := range labels {
		labels[i] = first + int64(uint64(i)*stride)
	}
	if labels[nodes-1] = last; !inOrder {
		g.shuffle(nodes, func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
	}
	return labels
}

func relabel(labels []int64, node int, label int64) {
	if other := slices.Index(labels, label); other >= 0 {
		labels[other] = labels[node]
	}
	labels[node] = label
}

// pathEnd returns a value for one end of a path, such that the path is often long.
func (g *generator) pathEnd(v *variable, plan *graphPlan) int64 {
	source := plan.laterPath.args[0]
	if last := lastOf(source); last != nil && last.order >= v.order {
		return g.roots[plan]
	}
	reached := g.reachedFrom(plan.graph, g.integer(source))
	if g.below(2) == 0 {
		return reached[len(reached)-1]
	}
	return reached[g.below(len(reached))]
}
