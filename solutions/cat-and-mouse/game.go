package main

import "slices"

// A side is a player or, as a result, the winner. The values are the answers.
type side int8

const (
	nobody side = iota
	mouse
	cat
)

func (s side) other() side { return mouse + cat - s }

const hole = 0

type position struct {
	mouse, cat int
	turn       side
}

var start = position{mouse: 1, cat: 2, turn: mouse}

// A value is the result of a position under perfect play.
type value struct {
	winner side
	moves  int32 // single moves until the win
}

// A game is a graph with the value of every position on it.
type game struct {
	graph  [][]int
	values []value
}

// catMouseGame returns 1 if the mouse wins, 2 if the cat wins and 0 for a draw.
func catMouseGame(graph [][]int) int {
	return int(solve(graph).value(start).winner)
}

func (g *game) index(p position) int {
	return 2*(p.mouse*len(g.graph)+p.cat) + int(p.turn-mouse)
}

func (g *game) value(p position) value { return g.values[g.index(p)] }

// steps appends to list the positions in which who has gone along one edge and
// the turn has changed. Edges run both ways, so these are the positions after
// p if it is who's turn, and the positions before p if it is not.
func (g *game) steps(list []position, p position, who side) []position {
	if who == mouse {
		for _, v := range g.graph[p.mouse] {
			list = append(list, position{v, p.cat, p.turn.other()})
		}
		return list
	}
	for _, v := range g.graph[p.cat] {
		if v != hole {
			list = append(list, position{p.mouse, v, p.turn.other()})
		}
	}
	return list
}

// solve works backwards from the final positions, breadth first, in O(n³) time
// and O(n²) memory. A player wins a position once one move wins, and loses it
// once every move loses. What is never settled is a draw.
func solve(graph [][]int) *game {
	n := len(graph)
	g := &game{graph, make([]value, 2*n*n)}
	open := make([]int32, len(g.values)) // moves not yet known to lose
	var queue, before []position
	settle := func(p position, v value) {
		g.values[g.index(p)] = v
		queue = append(queue, p)
	}
	for c := hole + 1; c < n; c++ {
		catMoves := len(graph[c])
		if slices.Contains(graph[c], hole) {
			catMoves--
		}
		for m := range n {
			open[g.index(position{m, c, mouse})] = int32(len(graph[m]))
			open[g.index(position{m, c, cat})] = int32(catMoves)
		}
		for _, turn := range []side{mouse, cat} {
			settle(position{hole, c, turn}, value{winner: mouse})
			settle(position{c, c, turn}, value{winner: cat})
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		v := g.value(queue[0])
		before = g.steps(before[:0], queue[0], queue[0].turn.other())
		for _, p := range before {
			i := g.index(p)
			if g.values[i].winner != nobody {
				continue
			}
			if open[i]--; p.turn == v.winner || open[i] == 0 {
				settle(p, value{v.winner, v.moves + 1})
			}
		}
	}
	return g
}
