package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// explain shows a line of perfect play up to the hole, the capture or the first
// repetition.
func explain(graph [][]int) string {
	g := solve(graph)
	var b strings.Builder
	b.WriteString("The mouse starts on 1, the cat on 2; the hole is 0.\n")
	b.WriteString("Both play perfectly: a winner hurries, a loser holds out.\n")
	p := start
	seenBefore := map[position]int{} // the number of the move made from there
	for move := 1; p.mouse != hole && p.mouse != p.cat && seenBefore[p] == 0; move++ {
		seenBefore[p] = move
		q := g.bestMove(p)
		if p.turn == mouse {
			fmt.Fprintf(&b, "  Move %d: mouse %d -> %d\n", move, p.mouse, q.mouse)
		} else {
			fmt.Fprintf(&b, "  Move %d: cat %d -> %d\n", move, p.cat, q.cat)
		}
		p = q
	}
	switch p.mouse {
	case hole:
		b.WriteString("The mouse reaches the hole and wins.\n")
	case p.cat:
		fmt.Fprintf(&b, "The cat catches the mouse on %d and wins.\n", p.cat)
	default:
		fmt.Fprintf(&b, "This repeats the position before move %d: a draw.\n", seenBefore[p])
	}
	fmt.Fprintf(&b, "Answer: %d\n", g.value(start).winner)
	return b.String()
}

// bestMove prefers a quick win to a slow one, that to a draw, and a slow loss
// to a quick one.
func (g *game) bestMove(p position) position {
	merit := func(q position) int32 {
		switch v := g.value(q); v.winner {
		case nobody:
			return 0
		case p.turn:
			return math.MaxInt32 - v.moves
		default:
			return math.MinInt32 + v.moves
		}
	}
	return slices.MaxFunc(g.steps(nil, p, p.turn), func(a, b position) int {
		return cmp.Compare(merit(a), merit(b))
	})
}
