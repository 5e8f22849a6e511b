// Generator prints a cat-and-mouse input: a connected graph of SIZE nodes, at
// least three.
//
//	generator SEED SIZE
package main

import (
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
)

const hole, mouse, cat = 0, 1, 2

// A graph holds each node's set of neighbours.
type graph []map[int]bool

func main() {
	n, err := strconv.Atoi(os.Args[len(os.Args)-1])
	if len(os.Args) != 3 || err != nil {
		fmt.Fprintln(os.Stderr, "usage: generator SEED SIZE")
		os.Exit(2)
	}
	seed := uint64(crc32.ChecksumIEEE([]byte(os.Args[1])))
	g := generate(rand.New(rand.NewPCG(seed, 0)), max(n, 3))
	fmt.Println(len(g))
	for _, neighbours := range g {
		list := fmt.Sprint(slices.Sorted(maps.Keys(neighbours)))
		fmt.Println(len(neighbours), strings.Trim(list, "[]"))
	}
}

// generate builds a tangled core with perhaps a long tail, the shape in which
// forced wins take longest.
func generate(rng *rand.Rand, n int) graph {
	core, extra := n, 0
	switch rng.IntN(6) {
	case 0:
		extra = rng.IntN(3)
	case 1:
		extra = n / 2
	case 2:
		extra = n * n / 4
	case 3:
		if n > slowCoreNodes {
			return slowWin(rng, n)
		}
		fallthrough
	default:
		core = min(n, 6+rng.IntN(9))
		extra = core/2 + rng.IntN(core)
	}
	// A mouse that starts beside the hole wins at once, so that is seldom allowed.
	besideHole := n == 3 || rng.IntN(20) == 0
	for {
		g := tangle(rng, n, core, extra)
		catCanMove := len(g[cat]) > 1 || !g[cat][hole]
		if catCanMove && (besideHole || !g[mouse][hole]) {
			return g
		}
	}
}

// tangle returns a random tree on core nodes with extra tries at a further
// edge, and the other nodes in one path from it.
func tangle(rng *rand.Rand, n, core, extra int) graph {
	g, join := labelled(rng.Perm(n))
	for i := 1; i < n; i++ {
		if i < core {
			join(i, rng.IntN(i))
		} else {
			join(i, i-1)
		}
	}
	for range extra {
		join(rng.IntN(core), rng.IntN(core))
	}
	return g
}

// slowCore came from a search for long forced wins, which chance all but never
// gives. A path through the other nodes joins slowEnds and draws the win out.
var (
	slowCore = [][2]int{
		{0, 9}, {3, 10}, {4, 5}, {4, 7}, {1, 2}, {1, 11}, {6, 7}, {6, 9}, {7, 9},
		{2, 8}, {8, 10}, {8, 11},
	}
	slowEnds = [2]int{5, 3}
)

const slowCoreNodes = 12

func slowWin(rng *rand.Rand, n int) graph {
	label := []int{hole, mouse, cat}
	for _, v := range rng.Perm(n - 3) {
		label = append(label, v+3)
	}
	g, join := labelled(label)
	for _, e := range slowCore {
		join(e[0], e[1])
	}
	last := slowEnds[0]
	for v := slowCoreNodes; v < n; last, v = v, v+1 {
		join(last, v)
	}
	join(last, slowEnds[1])
	return g
}

// labelled returns a graph without edges, and a function that joins label[i] to
// label[j] in it.
func labelled(label []int) (graph, func(i, j int)) {
	g := make(graph, len(label))
	for v := range g {
		g[v] = map[int]bool{}
	}
	return g, func(i, j int) {
		if u, v := label[i], label[j]; u != v {
			g[u][v], g[v][u] = true, true
		}
	}
}
