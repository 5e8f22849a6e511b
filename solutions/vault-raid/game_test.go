package main

import (
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"
)

// A raid is a small case. Sets of nodes are bit masks.
type raid struct {
	edges  [][2]int
	around []uint
	elves  []int
	santa  int
}

func randomRaids(count, maxNodes, maxElves int) (raids []raid) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range count {
		n := 2 + rng.IntN(maxNodes-1)
		r := raid{around: make([]uint, n)}
		for i := range n - 1 + rng.IntN(n) {
			u := i%(n-1) + 1
			if v := rng.IntN(u); r.around[u]>>v&1 == 0 {
				r.edges = append(r.edges, [2]int{u, v})
				r.around[u] |= 1 << v
				r.around[v] |= 1 << u
			}
		}
		starts := rng.Perm(n)
		r.santa, r.elves = starts[0], starts[1:2+rng.IntN(min(maxElves, n-1))]
		raids = append(raids, r)
	}
	return raids
}

func members(set uint) (nodes []int) {
	for ; set != 0; set &= set - 1 {
		nodes = append(nodes, bits.TrailingZeros(set))
	}
	return nodes
}

// A state of the full game gives each elf's node, or gone, and Santa's.
type state struct {
	elves [3]int
	santa int
}

const gone = -1

// catch removes the elves on Santa's node and counts those still free.
func (s *state) catch() (free int) {
	for i, elf := range s.elves {
		if elf == s.santa {
			s.elves[i] = gone
		} else if elf != gone {
			free++
		}
	}
	return free
}

// cycles lists, for each joint step of the elves, the states Santa can reach.
func (r raid) cycles(s state, elf int) (choices [][]state) {
	if elf < len(r.elves) {
		if s.elves[elf] == gone {
			return r.cycles(s, elf+1)
		}
		for _, s.elves[elf] = range members(r.around[s.elves[elf]]) {
			choices = append(choices, r.cycles(s, elf+1)...)
		}
		return choices
	}
	ends := r.around[s.santa]
	for range len(r.elves) - s.catch() {
		for _, v := range members(ends) {
			ends |= r.around[v]
		}
	}
	var replies []state
	for _, v := range members(ends) {
		reply := state{s.elves, v}
		reply.catch()
		replies = append(replies, reply)
	}
	return [][]state{replies}
}

// fullGame searches the game as stated, all elves at once, looking one cycle
// further each time. It returns how many Santa catches, and by which cycle he
// is sure of the first.
func (r raid) fullGame() (caught, firstCycle int) {
	start := state{[3]int{gone, gone, gone}, r.santa}
	copy(start.elves[:], r.elves)
	choices, sure := map[state][][]state{}, map[state]int{}
	for todo := []state{start}; len(todo) > 0; todo = todo[1:] {
		if s := todo[0]; choices[s] == nil {
			choices[s], sure[s] = r.cycles(s, 0), len(r.elves)-s.catch()
			for _, replies := range choices[s] {
				todo = append(todo, replies...)
			}
		}
	}
	for cycle, changed := 1, true; changed; cycle++ {
		further := map[state]int{}
		changed = false
		for s, steps := range choices {
			worst := len(r.elves)
			for _, replies := range steps {
				best := 0
				for _, reply := range replies {
					best = max(best, sure[reply])
				}
				worst = min(worst, best)
			}
			further[s], changed = worst, changed || worst != sure[s]
		}
		if sure = further; firstCycle == 0 && sure[start] > 0 {
			firstCycle = cycle
		}
	}
	return sure[start], firstCycle
}

func TestShortcutAgainstFullGame(t *testing.T) {
	answers := map[int]int{}
	for _, r := range append(randomRaids(150, 6, 3), randomRaids(300, 12, 1)...) {
		want, _ := r.fullGame()
		if got := vaultRaid(r.edges, r.elves, r.santa); got != want {
			t.Fatalf("%+v: got %d, want %d", r, got, want)
		}
		answers[want]++
	}
	if len(answers) != 4 {
		t.Errorf("want every answer from 0 to 3 tried, got %v", answers)
	}
}

func TestRead(t *testing.T) {
	for input, valid := range map[string]bool{
		"2\r\n0 1\r\n1 2\r\n2 0 2\r\n1": true,
		"2\n0 1\n":                      false,
		"1\n0 2\n1 0\n2\n":              false,
		"1\n0 1\n0\n1\n":                false,
		"1\n0 1\n1 2\n1\n":              false,
	} {
		if _, _, _, err := read(strings.NewReader(input)); (err == nil) != valid {
			t.Errorf("%q: error %v", input, err)
		}
	}
}
