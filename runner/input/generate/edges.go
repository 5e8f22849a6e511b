package generate

import (
	"slices"

	"example.com/cpjudge/runner/input/model"
)

// graphPlan is a graph, with what the other rules say of its edges.
type graphPlan struct {
	*model.Graph
	hasNoLoops, isUnique, isUnordered, isAcyclic bool
	// direction is 1 if each edge must name its lesser node first, and -1 if last.
	direction int
}

func (p *Planner) graphPlan(g *model.Graph) *graphPlan {
	from, to := g.From.Variable, g.To.Variable
	plan := &graphPlan{Graph: g, isUnique: g.IsSimple, isUnordered: g.IsSimple, isAcyclic: g.Find("dag") != nil}
	if g.IsParents {
		if slices.ContainsFunc(from.Rules, func(r *model.Rule) bool { return r.Test.Uses(isIndex) }) {
			plan.direction = 1
		}
		p.traits[from.ID].graph, p.graphs[g.Scope] = plan, append(p.graphs[g.Scope], plan)
		return plan
	}
	joins := func(values []*model.Expr) bool {
		are := func(a, b *model.Variable) bool { return values[0].Variable == a && values[1].Variable == b }
		return len(values) == 2 && (are(from, to) || are(to, from))
	}
	for _, r := range p.Rules {
		if !r.Test.IsComparison() || !joins(r.Test.Args) {
			continue
		}
		plan.hasNoLoops = plan.hasNoLoops || r.Test.Op == model.OpLess || r.Test.Op == model.OpUnequal
		if r.Test.Op != model.OpUnequal {
			plan.direction = 1
			if r.Test.Args[0].Variable == to {
				plan.direction = -1
			}
		}
	}
	for _, m := range slices.Concat(from.Members, to.Members) {
		plan.isUnique = plan.isUnique || joins(m.Values)
	}
	plan.hasNoLoops = plan.hasNoLoops || plan.isAcyclic
	plan.isUnordered = plan.isUnordered || plan.isUnique && plan.hasNoLoops && (plan.isAcyclic || plan.direction != 0)
	p.traits[from.ID].graph, p.traits[from.ID].end = plan, 0
	p.traits[to.ID].graph, p.traits[to.ID].end = plan, 1
	if g.LaterPath != nil {
		for _, end := range g.LaterPath.Args {
			if end.Op == model.OpVariable && end.Variable.Order > g.Scope.Last {
				p.traits[end.Variable.ID].pathIn = plan
			}
		}
	}
	p.graphs[g.FirstScope()] = append(p.graphs[g.FirstScope()], plan)
	return plan
}

// buildGraph starts from a tree in the plan's shape, and adds edges at random. Nodes count from 0 until it labels them.
func (g *generator) buildGraph(plan *graphPlan, count int) []model.Edge {
	first, last := g.Int(plan.First), g.Int(plan.Last)
	if last < first || count == 0 {
		return nil
	}
	delete(g.weights, plan.From.Variable.Scope)
	form, path := g.shapes[plan.From.Variable.ID], plan.Find("reaches")
	if plan.IsParents {
		return g.buildParents(plan, form, first, count)
	}
	nodes := int(min(uint64(last-first), uint64(2*count))) + 1 // no more can have an edge
	if form.hasWeights() && nodes <= count && nodes >= leastTrapNodes {
		return g.buildTrap(plan, form, first, int64(nodes), count)
	}
	joined := min(nodes, count+1)
	if plan.Find("tree", "connected") == nil && !form.isOfGraphs() {
		joined = 1 + g.intN(joined)
		if path != nil {
			joined = min(nodes, max(2, joined))
		}
	}
	edges := make([]model.Edge, 0, count)
	for node := int64(1); node < int64(joined); node++ {
		edges = append(edges, model.Edge{g.parent(form, node, int64(joined)), node})
	}
	if path == nil && plan.LaterPath == nil && !plan.isAcyclic && form != orderedPathShape {
		for i, e := range edges {
			if g.intN(2) == 0 {
				edges[i] = model.Edge{e[1], e[0]}
			}
		}
	}
	edges = g.addEdges(plan, edges, count, int64(nodes))
	isOrdered := form == orderedPathShape || plan.direction != 0 && (path != nil || plan.isAcyclic)
	labels := g.labels(first, last, nodes, isOrdered || g.intN(4) == 0)
	g.roots[plan] = labels[0]
	if path != nil {
		relabel(labels, 0, g.Int(path.Source))
		if target := g.Int(path.Target); target != labels[0] {
			relabel(labels, joined-1, target)
		}
	}
	for i, e := range edges {
		edges[i] = model.Edge{labels[e[0]], labels[e[1]]}
		if plan.direction != 0 && (edges[i][0] > edges[i][1]) == (plan.direction > 0) {
			edges[i] = model.Edge{labels[e[1]], labels[e[0]]}
		}
	}
	if form != orderedPathShape {
		g.shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	}
	return edges
}

func isIndex(v *model.Variable) bool { return v.Scope.Index == v }

// buildParents returns an edge to each node but the root, in their order.
func (g *generator) buildParents(plan *graphPlan, form shape, root int64, count int) []model.Edge {
	isOrdered := form == orderedPathShape || plan.direction != 0 || g.intN(4) == 0
	labels := append([]int64{root}, g.labels(root+1, root+int64(count), count, isOrdered)...)
	edges := make([]model.Edge, count)
	for node := int64(1); node <= int64(count); node++ {
		edges[labels[node]-root-1] = model.Edge{labels[g.parent(form, node, int64(count)+1)], labels[node]}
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
func (g *generator) addEdges(plan *graphPlan, edges []model.Edge, count int, nodes int64) []model.Edge {
	identity := func(e model.Edge) model.Edge {
		if plan.isUnordered || plan.direction != 0 {
			return model.Edge{min(e[0], e[1]), max(e[0], e[1])}
		}
		return e
	}
	taken := map[model.Edge]bool{}
	for i := 0; plan.isUnique && len(edges) < count && i < len(edges); i++ {
		taken[identity(edges[i])] = true
	}
	ahead := g.between(0, max(0, nodes-1-int64(len(edges)))) // so many of the nodes outside the tree come before it
	offer := func(e model.Edge) {
		if plan.isAcyclic && (e[0]+ahead)%nodes > (e[1]+ahead)%nodes {
			e = model.Edge{e[1], e[0]}
		}
		if (e[0] != e[1] || !plan.hasNoLoops) && !taken[identity(e)] && len(edges) < count {
			edges = append(edges, e)
			if plan.isUnique {
				taken[identity(e)] = true
			}
		}
	}
	// Here drawing would mostly repeat itself.
	if plan.isUnique && nodes*nodes <= 4*int64(count) || nodes == 1 && plan.hasNoLoops {
		pairs := make([]uint32, nodes*nodes)
		for i := range pairs {
			pairs[i] = uint32(i)
		}
		g.shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		for _, pair := range pairs {
			offer(model.Edge{int64(pair) / nodes, int64(pair) % nodes})
		}
		return edges
	}
	for len(edges) < count {
		offer(model.Edge{g.between(0, nodes-1), g.between(0, nodes-1)})
	}
	return edges
}

// labels returns so many of the numbers from first to last, with both ends among them.
func (g *generator) labels(first, last int64, nodes int, inOrder bool) []int64 {
	labels, stride := make([]int64, nodes), uint64(last-first)/uint64(max(1, nodes-1))
	for i := range labels {
		labels[i] = first + int64(uint64(i)*stride)
	}
	labels[nodes-1] = last
	if !inOrder {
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
func (g *generator) pathEnd(v *model.Variable, plan *graphPlan) int64 {
	source := plan.LaterPath.Args[0]
	if last := model.LastOf(source); last != nil && last.Order >= v.Order {
		return g.roots[plan]
	}
	reached := g.ReachedFrom(plan.Graph, g.Int(source))
	if g.intN(2) == 0 {
		return reached[len(reached)-1]
	}
	return reached[g.intN(len(reached))]
}
