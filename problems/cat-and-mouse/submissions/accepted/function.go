package main

// Settles positions, sweep after sweep, until a sweep settles none.
func catMouseGame(graph [][]int) int {
	var winner [50][50][2]int
	decide := func(m, c, turn int) int {
		if m == 0 || m == c {
			return 1 + min(m, 1)
		}
		var reachable [3]bool
		for _, to := range graph[[]int{m, c}[turn]] {
			if turn == 0 {
				reachable[winner[to][c][1]] = true
			} else if to != 0 {
				reachable[winner[m][to][0]] = true
			}
		}
		for _, result := range []int{turn + 1, 0} {
			if reachable[result] {
				return result
			}
		}
		return 2 - turn
	}
	for n, changed := len(graph), true; changed; {
		changed = false
		for p := 2 * n; p < 2*n*n; p++ {
			if m, c, turn := p/2%n, p/2/n, p%2; winner[m][c][turn] == 0 {
				winner[m][c][turn] = decide(m, c, turn)
				changed = changed || winner[m][c][turn] != 0
			}
		}
	}
	return winner[1][2][0]
}
