// Generator prints a vault-raid input with SIZE nodes, at least two, and at
// most five edges a node:
//
//	generator SEED SIZE
package main

import (
	"fmt"
	"hash/crc32"
	"log"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

const edgesPerNode = 5

func main() {
	var size int
	if _, err := fmt.Sscanln(os.Args[len(os.Args)-1], &size); err != nil || len(os.Args) != 3 {
		log.Fatal("usage: generator SEED SIZE")
	}
	rng := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(os.Args[1]))), 0))
	n := max(size, 2)
	edges := shape(rng, n)
	rng.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	label := rng.Perm(n)
	var out strings.Builder
	fmt.Fprintln(&out, len(edges))
	for _, e := range edges {
		first := rng.IntN(2)
		fmt.Fprintln(&out, label[e[first]], label[e[1-first]])
	}
	// A crowd nearly always holds an elf that can be caught, so crowds are rare.
	k := 1 + rng.IntN(min([]int{1, 2, 3, n}[rng.IntN(4)], n-1))
	starts := rng.Perm(n)
	out.WriteString(strconv.Itoa(k))
	for _, elf := range starts[:k] {
		fmt.Fprint(&out, " ", elf)
	}
	fmt.Printf("%s\n%d\n", out.String(), starts[k])
}

// shape returns the edges of a connected graph: a tree, and perhaps more.
func shape(rng *rand.Rand, n int) [][2]int {
	kind := rng.IntN(6)
	reach := []int{1, 2, n}[rng.IntN(3)] // a short reach makes a deep tree
	var edges [][2]int
	has := map[[2]int]bool{}
	join := func(u, v int) {
		if e := [2]int{min(u, v), max(u, v)}; u != v && !has[e] && len(edges) < edgesPerNode*n {
			has[e] = true
			edges = append(edges, e)
		}
	}
	depth := make([]int, n)
	for v := 1; v < n; v++ {
		parent := v - 1 - rng.IntN(min(reach, v))
		depth[v] = depth[parent] + 1
		join(parent, v)
	}
	switch kind {
	case 0: // a tree: every elf is caught, but it may take long
	case 1: // one cycle, to which an elf may or may not get first
		join(rng.IntN(n), rng.IntN(n))
	case 2: // triangles, which change parity and offer no refuge
		for v := 2; v < n; v += 1 + rng.IntN(3) {
			join(v-2, v)
		}
	case 3: // bipartite, where parity often parts one elf's fate from another's
		for range 2 * n {
			if u, v := rng.IntN(n), rng.IntN(n); (depth[u]+depth[v])%2 == 1 {
				join(u, v)
			}
		}
	default: // sparse or dense
		for range []int{n / 2, edgesPerNode * n}[kind%2] {
			join(rng.IntN(n), rng.IntN(n))
		}
	}
	return edges
}
