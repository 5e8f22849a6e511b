package main

import (
	"fmt"
	"math/rand/v2"
	"sort"
	"strings"
	"testing"
)

// ranked lists the houses around the cat, fullest first, by looking at all 16.
func ranked(g game) (houses []house, counts []int) {
	for i := range 16 {
		dr, dc := i/4-g.cat[0], i%4-g.cat[1]
		if d := dr*dr + dc*dc; d == 1 || d == 2 {
			houses = append(houses, house{i / 4, i % 4})
		}
	}
	mice := func(i int) int { return g.grid[houses[i][0]][houses[i][1]] }
	sort.Slice(houses, func(i, j int) bool { return mice(i) > mice(j) })
	for i := range houses {
		counts = append(counts, mice(i))
	}
	return houses, counts
}

func bruteForce(g game) int {
	houses, counts := ranked(g)
	if counts[0] == counts[1] {
		return 0
	}
	g.cat = houses[0]
	g.grid[g.cat[0]][g.cat[1]]--
	return 1 + bruteForce(g)
}

// randomGames drifts towards long games, which chance alone seldom gives.
func randomGames(count int) []game {
	rng := rand.New(rand.NewPCG(1, 2))
	games := make([]game, count)
	var g game
	for i := range games {
		if i%300 == 0 {
			g = game{cat: house{rng.IntN(4), rng.IntN(4)}}
		}
		games[i] = g
		games[i].grid[rng.IntN(4)][rng.IntN(4)] = rng.IntN(6)
		games[i].grid[g.cat[0]][g.cat[1]] = 0
		if bruteForce(games[i]) >= bruteForce(g) {
			g = games[i]
		}
	}
	return games
}

func TestAgainstBruteForce(t *testing.T) {
	for _, g := range randomGames(9000) {
		if got, want := hungryCat(g.grid, g.cat), bruteForce(g); got != want {
			t.Fatalf("%v: got %d, want %d", g, got, want)
		}
	}
}

// readPicture reads a paragraph of the walk-through: a caption and a grid.
func readPicture(t *testing.T, paragraph string) (caption string, g game) {
	caption, picture, _ := strings.Cut(paragraph, "\n")
	cells := strings.Fields(picture)
	if len(cells) != 16 || strings.Count(picture, "[") != 1 {
		t.Fatalf("not a grid with one cat:\n%s", paragraph)
	}
	for i, cell := range cells {
		if cell[0] == '[' {
			g.cat = house{i / 4, i % 4}
		}
		g.grid[i/4][i%4] = int(strings.Trim(cell, "[]")[0] - '0')
	}
	return caption, g
}

func TestWalkThroughFollowsTheRules(t *testing.T) {
	for _, g := range randomGames(1500) {
		text := explain(g)
		paragraphs := strings.Split(text, "\n\n")
		rounds := len(paragraphs) - 2
		want := fmt.Sprintf("The cat starts in row %d, column %d.", g.cat[0], g.cat[1])
		for round, paragraph := range paragraphs[:rounds+1] {
			if round > 0 {
				houses, counts := ranked(g)
				if counts[0] == counts[1] {
					t.Fatalf("the cat is dead before round %d:\n%s", round, text)
				}
				g.cat = houses[0]
				g.grid[g.cat[0]][g.cat[1]]--
				want = fmt.Sprintf("Round %d: the cat eats a mouse in row %d, column %d.", round, g.cat[0], g.cat[1])
			}
			if caption, shown := readPicture(t, paragraph); caption != want || shown != g {
				t.Fatalf("want %q and %v in:\n%s", want, g, text)
			}
		}
		_, counts := ranked(g)
		tied := sort.Search(len(counts), func(i int) bool { return counts[i] < counts[0] })
		want = "The cat starves: no house around it holds a mouse."
		if counts[0] > 0 {
			want = fmt.Sprintf("The cat dies of frustration: %d houses around it share the largest count, %d.", tied, counts[0])
		}
		if tied < 2 || paragraphs[rounds+1] != fmt.Sprintf("%s\nAnswer: %d\n", want, rounds) {
			t.Fatalf("want %q after %d rounds in:\n%s", want, rounds, text)
		}
	}
}

func TestRead(t *testing.T) {
	const grid = "1 2 3 0\r\n0 5 0 0\r\n0 0 0 2\r\n1 4 1 1\r\n"
	if g, err := read(strings.NewReader(grid + "2 2")); err != nil || hungryCat(g.grid, g.cat) != 3 {
		t.Errorf("first sample read as %v, %v", g, err)
	}
	for _, bad := range []string{"", grid, grid + "4 0", grid + "0 -1"} {
		if _, err := read(strings.NewReader(bad)); err == nil {
			t.Errorf("%q was read without an error", bad)
		}
	}
}
