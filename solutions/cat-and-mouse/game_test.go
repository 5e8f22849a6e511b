package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func randomGraphs(count int) (graphs [][][]int) {
	rng := rand.New(rand.NewPCG(5, 6))
	for len(graphs) < count {
		graph := make([][]int, 3+rng.IntN(6))
		for u := range graph {
			for v := range u {
				if rng.IntN(len(graph)) < 3 && (u > 1 || rng.IntN(4) == 0) {
					graph[u], graph[v] = append(graph[u], v), append(graph[v], u)
				}
			}
		}
		if !slices.ContainsFunc(graph, func(list []int) bool { return len(list) == 0 }) && slices.Max(graph[2]) > 0 {
			graphs = append(graphs, graph)
		}
	}
	return graphs
}

// bruteForce searches forwards to a depth of 2n² moves, by which some position
// has repeated. It returns the answer and, for a win, the number of moves.
func bruteForce(graph [][]int) (answer, moves int) {
	limit := 2 * len(graph) * len(graph)
	memo := map[[3]int]int{}
	// A score is the mouse's, and the larger in size the earlier the win.
	var score func(m, c, left int) int
	score = func(m, c, left int) int {
		switch {
		case m == 0:
			return left
		case m == c || left == 0:
			return -left
		}
		key := [3]int{m, c, left}
		if best, known := memo[key]; known {
			return best
		}
		best := limit
		if left%2 == 0 {
			best = -limit
			for _, to := range graph[m] {
				best = max(best, score(to, c, left-1))
			}
		} else {
			for _, to := range graph[c] {
				if to != 0 {
					best = min(best, score(m, to, left-1))
				}
			}
		}
		memo[key] = best
		return best
	}
	switch s := score(1, 2, limit); {
	case s > 0:
		return 1, limit - s
	case s < 0:
		return 2, limit + s
	}
	return 0, 0
}

func TestAgainstBruteForce(t *testing.T) {
	var answers [3]int
	for _, graph := range randomGraphs(1500) {
		want, _ := bruteForce(graph)
		if got := catMouseGame(graph); got != want {
			t.Fatalf("%v: got %d, want %d", graph, got, want)
		}
		answers[want]++
	}
	if slices.Min(answers[:]) < 20 {
		t.Errorf("some answer was hardly tried: %v", answers)
	}
}

func TestWalkThroughFollowsTheRules(t *testing.T) {
	for _, graph := range randomGraphs(300) {
		text := explain(graph)
		lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
		moves := lines[2 : len(lines)-2]
		at := [3]int{1, 2, 0} // mouse, cat, and which of them is to move
		var history [][3]int
		for i, line := range moves {
			over := at[0] == 0 || at[0] == at[1] || slices.Contains(history, at)
			history = append(history, at)
			var to int
			who := i % 2
			format := fmt.Sprintf("  Move %d: %s %d -> %%d", i+1, []string{"mouse", "cat"}[who], at[who])
			_, err := fmt.Sscanf(line, format, &to)
			if over || err != nil || !slices.Contains(graph[at[who]], to) || who == 1 && to == 0 {
				t.Fatalf("%v: %q is against the rules:\n%s", graph, line, text)
			}
			at[who], at[2] = to, 1-who
		}
		answer, length := bruteForce(graph)
		ending := []string{
			fmt.Sprintf("This repeats the position before move %d: a draw.", slices.Index(history, at)+1),
			"The mouse reaches the hole and wins.",
			fmt.Sprintf("The cat catches the mouse on %d and wins.", at[1]),
		}[answer]
		reached := []bool{slices.Contains(history, at), at[0] == 0, at[0] == at[1]}[answer]
		if !reached || answer != 0 && len(moves) != length ||
			!strings.HasSuffix(text, fmt.Sprintf("%s\nAnswer: %d\n", ending, answer)) {
			t.Fatalf("%v: want answer %d (a win takes %d moves):\n%s", graph, answer, length, text)
		}
	}
}

func TestRead(t *testing.T) {
	graph, err := read(strings.NewReader("3\r\n1 2\r\n1 2\r\n2 0 1"))
	if got := fmt.Sprint(graph, err); got != "[[2] [2] [0 1]] <nil>" {
		t.Errorf("read as %s", got)
	}
	for _, bad := range []string{"", "2 1 1 1 0", "3 1 2 1 2", "3 1 2 1 3 1 1", "3 1 2 0 1 1", "3 2 1 2 1 0 1 0"} {
		if graph, err := read(strings.NewReader(bad)); err == nil {
			t.Errorf("%q was read as %v", bad, graph)
		}
	}
}
