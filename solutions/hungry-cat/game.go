package main

const side = 4

// A house is a row and a column.
type house = [2]int

type game struct {
	grid [side][side]int
	cat  house
}

// hungryCat returns the number of rounds the cat completes.
func hungryCat(grid [side][side]int, cat house) int {
	g := game{grid, cat}
	rounds := 0
	for g.playRound() {
		rounds++
	}
	return rounds
}

// playRound moves and feeds the cat, and reports whether it is still alive.
func (g *game) playRound() bool {
	houses := g.fullest()
	if len(houses) != 1 {
		return false
	}
	g.cat = houses[0]
	g.grid[g.cat[0]][g.cat[1]]--
	return true
}

// fullest returns the houses around the cat that hold the most mice: none if
// it starves, several if it is frustrated.
func (g *game) fullest() []house {
	var houses []house
	most := 1
	for r := max(g.cat[0]-1, 0); r <= min(g.cat[0]+1, side-1); r++ {
		for c := max(g.cat[1]-1, 0); c <= min(g.cat[1]+1, side-1); c++ {
			switch mice := g.grid[r][c]; {
			case house{r, c} == g.cat:
			case mice > most:
				most, houses = mice, []house{{r, c}}
			case mice == most:
				houses = append(houses, house{r, c})
			}
		}
	}
	return houses
}
