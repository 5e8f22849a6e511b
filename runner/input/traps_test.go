package input

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

type arc struct{ to, weight int }

// arcsOf reads "n m; m: u v w" as an undirected graph.
func arcsOf(numbers []int) [][]arc {
	arcs := make([][]arc, numbers[0]+1)
	for edge := range slices.Chunk(numbers[2:], 3) {
		arcs[edge[0]] = append(arcs[edge[0]], arc{edge[1], edge[2]})
		arcs[edge[1]] = append(arcs[edge[1]], arc{edge[0], edge[2]})
	}
	return arcs
}

// shortestPaths counts the arcs that it goes through. With no order it is SPFA, and with one it is Dijkstra's
// algorithm without the test for a stale entry.
func shortestPaths(isOrdered bool) func([]int) int {
	return func(numbers []int) (steps int) {
		arcs, distance, isQueued := arcsOf(numbers), map[int]int{1: 0}, map[int]bool{}
		for queue := []arc{{to: 1}}; len(queue) > 0; {
			node := queue[0].to
			queue, isQueued[node], steps = queue[1:], false, steps+len(arcs[node])
			for _, a := range arcs[node] {
				next := arc{a.to, distance[node] + a.weight}
				if known, isKnown := distance[a.to]; isKnown && known <= next.weight {
					continue
				}
				distance[a.to] = next.weight
				if isOrdered {
					at, _ := slices.BinarySearchFunc(queue, next, func(a, b arc) int { return a.weight - b.weight })
					queue = slices.Insert(queue, at, next)
				} else if !isQueued[a.to] {
					queue, isQueued[a.to] = append(queue, next), true
				}
			}
		}
		return steps
	}
}

// quicksort counts the items that Hoare's partition goes through.
func quicksort(pivotOf func([]int) int) func([]int) int {
	var sort func(a []int) int
	sort = func(a []int) int {
		if len(a) < 2 {
			return 0
		}
		pivot, i, j := pivotOf(a), 0, len(a)-1
		for i <= j {
			switch {
			case a[i] < pivot:
				i++
			case a[j] > pivot:
				j--
			default:
				a[i], a[j], i, j = a[j], a[i], i+1, j-1
			}
		}
		return len(a) + sort(a[:j+1]) + sort(a[i:])
	}
	return func(numbers []int) int { return sort(numbers[1:]) }
}

func TestATrapCostsItsAlgorithmFarMoreThanARandomInput(t *testing.T) {
	const list = "n; a[n] ;; 1 <= n <= 4000 ;; 1 <= a <= 1e9"
	const graph = "n m; m: u v w ;; 2 <= n <= 2e4 ;; 1 <= m <= 2e4 ;; 1 <= u, v <= n ;; 1 <= w <= 1e9 ;; " +
		"connected(u, v) ;; simple(u, v)"
	median := func(a []int) int { return slices.Sorted(slices.Values([]int{a[0], a[len(a)/2], a[len(a)-1]}))[1] }
	for _, test := range []struct {
		shape, description string
		steps              func([]int) int
	}{
		{"middle", list, quicksort(func(a []int) int { return a[(len(a)-1)/2] })},
		{"median", list, quicksort(median)},
		{"ladder", graph, shortestPaths(false)},
		{"hub", graph, shortestPaths(true)},
	} {
		stepsOn := func(shape string) int {
			var numbers []int
			for word := range strings.FieldsSeq(generated(t, described(t, test.description), 1, 20000, shape)) {
				n, _ := strconv.Atoi(word)
				numbers = append(numbers, n)
			}
			return test.steps(numbers)
		}
		if trapped, usual := stepsOn(test.shape), stepsOn("random"); trapped < 15*usual {
			t.Errorf("%s takes %d steps, and a random input %d", test.shape, trapped, usual)
		}
	}
}
