package checker

// unmatched pairs each item of want with its own item of got, by augmenting
// paths, and returns the index in want of one that is left over, or -1. The
// lists are sorted and equally long, so it looks nearby first.
func unmatched(got, want []any, same func(g, w any) bool) int {
	const free = -1
	owner := make([]int, len(got))   // the index in want that holds each item of got
	visited := make([]int, len(got)) // the last search that moved it
	var waiting []int
	for i := range want {
		if owner[i] = i; !same(got[i], want[i]) {
			owner[i] = free
			waiting = append(waiting, i)
		}
	}
	search := 0
	var seat func(w int) bool
	take := func(w int, available func(g int) bool) bool {
		for step := range 2 * len(got) {
			g := w + (step+1)/2*(step%2*2-1) // w, w+1, w-1, w+2, …
			if g >= 0 && g < len(got) && available(g) {
				owner[g] = w
				return true
			}
		}
		return false
	}
	seat = func(w int) bool {
		return take(w, func(g int) bool { return owner[g] == free && same(got[g], want[w]) }) ||
			take(w, func(g int) bool {
				if visited[g] == search || !same(got[g], want[w]) {
					return false
				}
				visited[g] = search
				return seat(owner[g])
			})
	}
	for _, w := range waiting {
		if search++; !seat(w) {
			return w
		}
	}
	return -1
}
