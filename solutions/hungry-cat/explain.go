package main

import (
	"fmt"
	"strings"
)

// explain shows the grid after every round, and why the cat dies.
func explain(g game) string {
	var b strings.Builder
	fmt.Fprintf(&b, "The cat starts in row %d, column %d.\n%s\n", g.cat[0], g.cat[1], g.draw())
	rounds := 0
	for g.playRound() {
		rounds++
		fmt.Fprintf(&b, "Round %d: the cat eats a mouse in row %d, column %d.\n%s\n",
			rounds, g.cat[0], g.cat[1], g.draw())
	}
	if tied := g.fullest(); len(tied) == 0 {
		b.WriteString("The cat starves: no house around it holds a mouse.\n")
	} else {
		fmt.Fprintf(&b, "The cat dies of frustration: %d houses around it share the largest count, %d.\n",
			len(tied), g.grid[tied[0][0]][tied[0][1]])
	}
	fmt.Fprintf(&b, "Answer: %d\n", rounds)
	return b.String()
}

// draw returns the grid with the cat's house in brackets.
func (g *game) draw() string {
	var b strings.Builder
	for r, row := range g.grid {
		line := " "
		for c, mice := range row {
			format := " %d "
			if g.cat == (house{r, c}) {
				format = "[%d]"
			}
			line += fmt.Sprintf(format, mice)
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}
