package main

import "math"

// vaultRaid returns the number of elves that Santa can be sure to catch.
//
// That is none or all. After one catch he may take two steps to an elf's one,
// so he runs the rest down. Until then each elf flees as if it were alone, so
// it is enough to solve the game against one elf.
func vaultRaid(edges [][2]int, elves []int, santa int) int {
	c := solve(edges)
	for _, elf := range elves {
		if c.movesLeft(position{elf: elf, santa: santa}) != never {
			return len(elves)
		}
	}
	return 0
}

// A position is a moment in the game against one elf.
type position struct {
	elf, santa int
	santasTurn bool
}

// never is the number of moves left when the elf escapes.
const never = math.MaxInt32

// A chase is the solved game against one elf.
type chase struct {
	graph [][]int
	moves []int32 // by index: single moves until the capture, under perfect play
}

func (c *chase) index(p position) int {
	i := 2 * (p.elf*len(c.graph) + p.santa)
	if p.santasTurn {
		i++
	}
	return i
}

func (c *chase) movesLeft(p position) int32 { return c.moves[c.index(p)] }

// solve works backwards from the captures, breadth first, in O(n·m) time.
// Santa wins a position once one of his moves wins; the elf loses one once all
// of its moves lose.
func solve(edges [][2]int) *chase {
	c := &chase{graph: adjacency(edges)}
	n := len(c.graph)
	c.moves = make([]int32, 2*n*n)
	for i := range c.moves {
		c.moves[i] = never
	}
	var queue []position
	settle := func(p position, moves int32) {
		if i := c.index(p); c.moves[i] == never {
			c.moves[i] = moves
			queue = append(queue, p)
		}
	}
	for v := range n {
		settle(position{v, v, false}, 0)
		settle(position{v, v, true}, 0)
	}
	losingSteps := make([]int32, n*n)
	for ; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		moves := c.movesLeft(p) + 1
		if !p.santasTurn {
			for _, santa := range c.graph[p.santa] {
				settle(position{p.elf, santa, true}, moves)
			}
			continue
		}
		for _, elf := range c.graph[p.elf] {
			i := elf*n + p.santa
			if losingSteps[i]++; int(losingSteps[i]) == len(c.graph[elf]) {
				settle(position{elf, p.santa, false}, moves)
			}
		}
	}
	return c
}

func adjacency(edges [][2]int) [][]int {
	n := 0
	for _, e := range edges {
		n = max(n, e[0]+1, e[1]+1)
	}
	graph := make([][]int, n)
	for _, e := range edges {
		graph[e[0]] = append(graph[e[0]], e[1])
		graph[e[1]] = append(graph[e[1]], e[0])
	}
	return graph
}
