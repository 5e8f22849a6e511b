package generate

import (
	"math"
	"math/big"
	"math/bits"

	"example.com/cpjudge/runner/input/model"
)

// bucketCounts are those that an unordered_map of libstdc++ goes through as it grows from empty, since GCC 9.
var bucketCounts = []int64{13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061}

// trapValue returns an item of a list that is made against quicksort, or against unordered_map.
func trapValue(s shape, at position, lo, hi int64) int64 {
	index, half := min(at.index, at.count-1), at.count/2
	var rank int64
	switch {
	case s == bucketsShape:
		return inOneBucket(at, lo, hi)
	case s == middleShape:
		rank = greatestInMiddle(index, at.count)
	case index >= half: // Musser's order, in which a median of three is always near the least
		rank = min(2*(index-half)+1, at.count-1)
	default:
		rank = index + index%2*(half-1)
	}
	fraction, _ := bits.Div64(uint64(rank), 1<<63, uint64(at.count))
	return scaled(fraction, lo, hi)
}

// greatestInMiddle returns an item of the order that comes of appending each next number and swapping it with the
// middle one. Quicksort with the middle as its pivot undoes that, one number at a time.
func greatestInMiddle(index, count int64) int64 {
	if index == 0 {
		return 0
	} else if 2*index < count {
		return min(2*index+1, count-1)
	}
	return max(1, index>>bits.TrailingZeros64(uint64(index))-1)
}

// inOneBucket cycles through multiples of the largest number of buckets that so many of them make the table reach.
func inOneBucket(at position, lo, hi int64) int64 {
	lo = max(lo, min(0, hi))
	step, values := int64(1), int64(1)
	for i, buckets := range bucketCounts[1:] {
		if fit := min((hi-lo)/buckets, buckets, at.count); fit > bucketCounts[i] {
			step, values = buckets, fit
		}
	}
	return lo + at.index%values*step
}

// trapped returns the value that a trap needs, if there is one that depends on more than its position.
func (g *generator) trapped(v *model.Variable, form shape, at position, lo, hi int64) (n int64, isSet bool) {
	switch weights := g.weights[v.Scope]; {
	case weights != nil && at.index < int64(len(weights)):
		return scaled(uint64(weights[at.index]*0x1p63)<<1, max(lo, min(1, hi)), hi), true
	case form == primeShape && hi >= 2:
		if g.primes[hi] == 0 {
			g.primes[hi] = primeUpTo(hi)
		}
		return max(lo, g.primes[hi]), true
	case form == probesShape && lo <= 1 && hi >= leastSlots && at.count >= leastSlots:
		slots := int64(1) << (bits.Len64(uint64(min(hi-1, at.count))) - 1)
		if g.probes[slots] == nil {
			g.probes[slots] = probeChain(slots)
		}
		return g.probes[slots][min(at.index, int64(len(g.probes[slots]))-1)], true
	}
	return 0, false
}

func primeUpTo(n int64) int64 {
	for !big.NewInt(n).ProbablyPrime(0) { // which is exact for 64 bits
		n--
	}
	return n
}

// leastSlots is the smallest table that is worth a trap.
const leastSlots = 16

// probeChain returns keys that fill the slots which CPython's dict tries for the last of them, in that order.
// A small integer is its own hash, and a table is between a third and two thirds full.
func probeChain(slots int64) []int64 {
	last := slots + 1
	var chain []int64
	isTaken := make([]bool, slots)
	for slot, perturb := last%slots, last; int64(len(chain)) < slots*2/3-1; {
		key := slot
		if key == 0 {
			key = slots
		}
		if !isTaken[slot] {
			isTaken[slot], chain = true, append(chain, key)
		}
		perturb >>= 5
		slot = (5*slot + perturb + 1) % slots
	}
	return append(chain, last)
}

const (
	ladderRails    = 10
	leastTrapNodes = 4
)

// hasWeights reports whether the shape is that of a graph, together with the other values of its edges.
func (s shape) hasWeights() bool { return s == ladderShape || s == hubShape }

// planRoomForTrap asks for the most edges, and at most half as many nodes.
func (g *generator) planRoomForTrap(graph *graphPlan) {
	for _, edges := range graph.FirstScope().Count.Variables() {
		g.pin(edges, greatestShape)
		for _, nodes := range graph.Last.Variables() {
			g.solver.restrict(g.Planner, nodes, atMost(math.Ceil(g.solver.start[edges.ID].hi/2)))
		}
	}
}

type weightedEdge struct {
	model.Edge
	weight float64
}

// buildTrap returns a connected graph whose edges all lead away from its first node, and notes their weights.
func (g *generator) buildTrap(plan *graphPlan, form shape, first, nodes int64, count int) []model.Edge {
	trap := hub(nodes)
	if form == ladderShape {
		trap = g.ladder(nodes, count)
	}
	trap = trap[:min(count, len(trap))]
	g.shuffle(len(trap), func(i, j int) { trap[i], trap[j] = trap[j], trap[i] })
	edges, weights := make([]model.Edge, len(trap)), make([]float64, count)
	for i := range weights {
		weights[i] = math.Nextafter(1, 0) // a further edge must not be a short cut
		if i < len(trap) {
			edges[i], weights[i] = trap[i].Edge, trap[i].weight
		}
	}
	edges = g.addEdges(plan, edges, count, nodes)
	for i, e := range edges {
		edges[i] = model.Edge{first + e[0], first + e[1]}
		if plan.direction != 0 && (e[0] > e[1]) == (plan.direction > 0) {
			edges[i] = model.Edge{first + e[1], first + e[0]}
		}
	}
	g.roots[plan], g.weights[plan.From.Variable.Scope] = first, weights
	return edges
}

// ladder is a long, narrow grid with light rungs, in which SPFA improves each node again and again.
// A spanning tree comes first, as the last edges may be cut off.
func (g *generator) ladder(nodes int64, count int) (edges []weightedEdge) {
	add := func(from, to int64, isLight bool) {
		edge := weightedEdge{Edge: model.Edge{from, to}}
		if !isLight {
			edge.weight = float64(g.next()>>11) / exactFloats
		}
		edges = append(edges, edge)
	}
	for node := int64(1); node < nodes; node++ {
		if node < ladderRails {
			add(node-1, node, true)
		} else {
			add(node-ladderRails, node, false)
		}
	}
	for node := int64(ladderRails); node < nodes; node++ {
		if node%ladderRails != 0 {
			add(node-1, node, true)
		}
	}
	for step := int64(ladderRails + 1); step < nodes && len(edges) < count; step++ {
		for node := step; node < nodes; node++ {
			add(node-step, node, false)
		}
	}
	return edges
}

// hub has one node with many edges, which is reached by ever shorter paths.
// Dijkstra's algorithm goes through those edges once for each, unless it skips stale entries.
func hub(nodes int64) (edges []weightedEdge) {
	centre := nodes / 2
	unit := 1 / float64(4*centre)
	for node := int64(1); node < nodes; node++ {
		edge := weightedEdge{model.Edge{0, node}, model.Product(float64(node), unit)}
		if node == centre {
			edge.weight = 0.75
		} else if node > centre {
			edge = weightedEdge{model.Edge{centre, node}, 0.75}
		}
		edges = append(edges, edge)
	}
	for node := int64(1); node < centre; node++ {
		edges = append(edges, weightedEdge{model.Edge{node, centre}, model.Product(float64(2*(centre-node)), unit)})
	}
	return edges
}
