package model

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"slices"
)

// Graph is the edges that one run of a repeat holds.
type Graph struct {
	From, To    *Expr
	First, Last *Expr // of the nodes
	Scope       *Scope
	Properties  []Property
	LaterPath   *Expr // a reaches whose nodes come after the edges
	IsSimple    bool  // a set checks that, edge by edge
	IsParents   bool  // To is no value, but the node whose parent From is
}

// Property is what a constraint asks of all the edges together.
type Property struct {
	Name, Text     string
	Source, Target *Expr // for reaches
}

type Edge [2]int64

// FirstScope returns the repeat of the end that comes first, which differs from scope where each end has a list.
func (g *Graph) FirstScope() *Scope {
	if g.IsParents || g.From.Variable.Order < g.To.Variable.Order {
		return g.From.Variable.Scope
	}
	return g.To.Variable.Scope
}

// Find returns the first property that has one of the names, or nil.
func (g *Graph) Find(names ...string) *Property {
	for i, p := range g.Properties {
		if slices.Contains(names, p.Name) {
			return &g.Properties[i]
		}
	}
	return nil
}

func (s *State) checkGraph(g *Graph, edges []Edge) error {
	for _, p := range g.Properties {
		var fault string
		switch p.Name {
		case "tree", "connected":
			fault = disconnection(edges, s.Int(g.First), s.Int(g.Last), p.Name == "tree")
		case "dag":
			fault = cycle(edges)
		default:
			if from, to := s.Int(p.Source), s.Int(p.Target); !slices.Contains(reachedFrom(edges, from), to) {
				fault = fmt.Sprintf("no path leads from %d to %d", from, to)
			}
		}
		if fault != "" {
			return &Violation{p.Text, fault}
		}
	}
	return nil
}

func disconnection(edges []Edge, first, last int64, isTree bool) string {
	needed, given := uint64(last-first), uint64(len(edges))
	if last < first || needed > given || isTree && needed != given {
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

func successors(edges []Edge) map[int64][]int64 {
	next := map[int64][]int64{}
	for _, e := range edges {
		next[e[0]] = append(next[e[0]], e[1])
	}
	return next
}

// cycle removes nodes that no edge leads to, for as long as there are any.
func cycle(edges []Edge) string {
	next, waiting := successors(edges), map[int64]int{}
	for _, e := range edges {
		waiting[e[1]]++
	}
	free := slices.DeleteFunc(slices.Collect(maps.Keys(next)), func(node int64) bool { return waiting[node] > 0 })
	for i := 0; i < len(free); i++ {
		for _, to := range next[free[i]] {
			waiting[to]--
			if waiting[to] == 0 {
				free = append(free, to)
			}
		}
	}
	if i := slices.IndexFunc(edges, func(e Edge) bool { return waiting[e[1]] > 0 }); i >= 0 {
		return fmt.Sprintf("a cycle leads to %d", edges[i][1])
	}
	return ""
}

// reachedFrom returns the nodes that a path leads to, from the nearest.
func reachedFrom(edges []Edge, source int64) []int64 {
	next, seen := successors(edges), map[int64]bool{source: true}
	reached := []int64{source}
	for i := 0; i < len(reached); i++ {
		for _, to := range next[reached[i]] {
			if !seen[to] {
				seen[to] = true
				reached = append(reached, to)
			}
		}
	}
	return reached
}

// path is the nodes that one leads to, kept for as long as the graph is the same.
type path struct {
	graph   *Graph
	Reached []int64
}

func (s *State) ReachedFrom(g *Graph, source int64) []int64 {
	if s.Path.graph != g || s.Path.Reached[0] != source {
		s.Path = path{g, reachedFrom(s.edges[g], source)}
	}
	return s.Path.Reached
}

// isSearchTree looks at so many items of a binary tree's level order. Whoever reads them reports a bad one.
func isSearchTree(line []byte, items int64) bool {
	places := [][2]int64{{math.MinInt64, math.MaxInt64}} // the values that each may hold lie between these
	for item := range bytes.FieldsSeq(line) {
		if items--; items < 0 || len(places) == 0 {
			break
		}
		place := places[0]
		places = places[1:]
		if n, ok := ParseInteger(item); ok {
			if n <= place[0] || n >= place[1] {
				return false
			}
			places = append(places, [2]int64{place[0], n}, [2]int64{n, place[1]})
		}
	}
	return true
}
