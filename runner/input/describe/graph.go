package describe

import (
	"fmt"
	"slices"
)

// graph is the edges that one run of a repeat holds.
type graph struct {
	from, to    *expr
	first, last *expr // of the nodes
	scope       *scope
	properties  []property
	laterPath   *expr // a reaches whose nodes come after the edges
	isSimple    bool  // a set checks that, edge by edge
}

// property is what a constraint asks of all the edges together.
type property struct {
	name, text     string
	source, target *expr // for reaches
}

type edge [2]int64

// firstScope returns the repeat of the end that comes first, which differs from scope where each end has a list.
func (g *graph) firstScope() *scope {
	if g.from.variable.order < g.to.variable.order {
		return g.from.variable.scope
	}
	return g.to.variable.scope
}

func (g *graph) property(names ...string) *property {
	for i, p := range g.properties {
		for _, name := range names {
			if p.name == name {
				return &g.properties[i]
			}
		}
	}
	return nil
}

func (s *state) checkGraph(g *graph, edges []edge) error {
	for _, p := range g.properties {
		var fault string
		switch p.name {
		case "tree", "connected":
			fault = disconnection(edges, s.integer(g.first), s.integer(g.last), p.name == "tree")
		case "dag":
			fault = cycle(edges)
		default:
			if source, target := s.integer(p.source), s.integer(p.target); !slices.Contains(reachedFrom(edges, source), target) {
				fault = fmt.Sprintf("no path leads from %d to %d", source, target)
			}
		}
		if fault != "" {
			return &violation{p.text, fault}
		}
	}
	return nil
}

func disconnection(edges []edge, first, last int64, isTree bool) string {
	if needed := uint64(last - first); last < first || needed > uint64(len(edges)) || isTree && needed != uint64(len(edges)) {
		return fmt.Sprintf("there are %d edges for the nodes %d to %d", len(edges), first, last)
	}
	leaders := make([]int32, last-first+1)
	for i := range leaders {
		leaders[i] = int32(i)
	}
	find := func(node int64) int32 {
		i := int32(node - first)
		for ; leaders[i] != i; i = leaders[i] {
			leaders[i] = leaders[leaders[i]]
		}
		return i
	}
	for _, e := range edges {
		leaders[find(e[0])] = find(e[1])
	}
	for i := range leaders {
		if node := first + int64(i); find(node) != find(first) {
			return fmt.Sprintf("no path joins %d and %d", first, node)
		}
	}
	return ""
}

// adjacency numbers the nodes that the edges have, and lists where each leads.
func adjacency(edges []edge) (ids map[int64]int32, next [][]int32) {
	ids = map[int64]int32{}
	for _, e := range edges {
		for _, node := range e {
			if _, known := ids[node]; !known {
				ids[node], next = int32(len(next)), append(next, nil)
			}
		}
		next[ids[e[0]]] = append(next[ids[e[0]]], ids[e[1]])
	}
	return ids, next
}

func cycle(edges []edge) string {
	ids, next := adjacency(edges)
	waiting := make([]int32, len(next))
	for _, e := range edges {
		waiting[ids[e[1]]]++
	}
	var free []int32
	for id, count := range waiting {
		if count == 0 {
			free = append(free, int32(id))
		}
	}
	for i := 0; i < len(free); i++ {
		for _, to := range next[free[i]] {
			if waiting[to]--; waiting[to] == 0 {
				free = append(free, to)
			}
		}
	}
	for _, e := range edges {
		if waiting[ids[e[1]]] > 0 {
			return fmt.Sprintf("a cycle leads to %d", e[1])
		}
	}
	return ""
}

// reachedFrom returns the nodes that a path leads to, from the nearest.
func reachedFrom(edges []edge, source int64) []int64 {
	ids, next := adjacency(append(slices.Clip(edges), edge{source, source}))
	nodes, seen := make([]int64, len(next)), make([]bool, len(next))
	for node, id := range ids {
		nodes[id] = node
	}
	queue, reached := []int32{ids[source]}, []int64{source}
	seen[ids[source]] = true
	for ; len(queue) > 0; queue = queue[1:] {
		for _, to := range next[queue[0]] {
			if !seen[to] {
				seen[to], queue, reached = true, append(queue, to), append(reached, nodes[to])
			}
		}
	}
	return reached
}

// path is the nodes that one leads to, kept for as long as the graph is the same.
type path struct {
	graph   *graph
	reached []int64
}

func (s *state) reachedFrom(g *graph, source int64) []int64 {
	if s.path.graph != g || s.path.reached[0] != source {
		s.path = path{g, reachedFrom(s.edges[g], source)}
	}
	return s.path.reached
}
