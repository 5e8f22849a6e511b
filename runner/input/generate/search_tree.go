package generate

import (
	"slices"

	"example.com/cpjudge/runner/input/model"
)

// fillSearchTree draws different values for the tree that has just been shaped, and lays them out from left to right.
func (g *generator) fillSearchTree(v *model.Variable) {
	n, d := len(g.nulls), g.domainOf(v)
	g.ordered = make([]int64, n)
	if n == 0 || !d.isFound || uint64(d.hi-d.lo) < uint64(n-1) {
		return // the rules then name the cause
	}
	lo, hi := d.lo, d.hi
	if g.repeatedRadius < 1<<62 {
		lo, hi = nearZero(lo, hi, g.repeatedRadius+uint64(n))
	}
	values := make([]int64, n)
	for i := range values {
		values[i] = g.between(lo, max(lo, hi-int64(n-1)))
	}
	if g.intN(8) == 0 { // solutions take the ends of the range for infinities
		values[0] = d.lo
	}
	if g.intN(8) == 0 {
		values[n-1] = d.hi - int64(n-1)
	}
	slices.Sort(values)

	// The places after the root's are, in pairs, those of each node's children.
	children, place := make([][2]int, n), 0
	for node := 1; node < n; node++ {
		place += g.nulls[node]
		children[place/2][place%2] = node
		place++
	}
	sizes := make([]int, n)
	sizeOf := func(child int) int { return min(child, 1) * sizes[child] } // 0 is none, as the root is no child
	for node := n - 1; node >= 0; node-- {
		sizes[node] = 1 + sizeOf(children[node][0]) + sizeOf(children[node][1])
	}
	before := make([]int, n) // how many nodes lie to the left of each subtree
	for node, own := range children {
		rank := before[node] + sizeOf(own[0])
		g.ordered[node] = values[rank] + int64(rank)
		before[own[0]], before[own[1]] = before[node], rank+1
	}
}
