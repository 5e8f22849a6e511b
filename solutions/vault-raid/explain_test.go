package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// replay checks a walk-through against the rules and the full game.
func (r raid) replay(text string) error {
	answer, firstCycle := r.fullGame()
	var elf, santa, cycles, captures int
	var escaped []int
	var starter int
	seen := map[[2]int]bool{}
	step := func(at *int, from, to int) bool {
		legal := elf != santa && *at == from && r.around[from]>>to&1 == 1
		*at = to
		return legal
	}
	for line := range strings.Lines(text) {
		var v [5]int
		scan := func(format string) int {
			n, _ := fmt.Sscanf(line, format, &v[0], &v[1], &v[2], &v[3], &v[4])
			return n
		}
		ok := true
		if scan("The elf starts on %d, Santa on %d.") == 2 {
			starter, elf, santa, cycles = v[0], v[0], v[1], 0
			ok = slices.Contains(r.elves, elf) && santa == r.santa
		} else if n := scan("  Cycle %d: elf %d -> %d, Santa %d -> %d"); n >= 3 {
			seen[[2]int{elf, santa}] = true
			cycles++
			ok = v[0] == cycles && step(&elf, v[1], v[2]) && (n == 3 && elf == santa || step(&santa, v[3], v[4]))
		} else if scan("The elf is caught on %d.") == 1 {
			captures++
			ok = elf == v[0] && santa == v[0] && cycles == firstCycle
		} else if strings.HasPrefix(line, "This position is shown above") {
			escaped = append(escaped, starter)
			ok = seen[[2]int{elf, santa}]
		}
		if !ok || len(line) > 81 {
			return fmt.Errorf("wrong or too wide: %q", line)
		}
	}
	if captures != min(answer, 1) || answer == 0 && !slices.Equal(escaped, r.elves) ||
		!strings.HasSuffix(text, fmt.Sprintf("\nAnswer: %d\n", answer)) {
		return fmt.Errorf("the ending does not show the answer, %d", answer)
	}
	return nil
}

func TestWalkThroughFollowsTheRules(t *testing.T) {
	for _, r := range randomRaids(250, 9, 2) {
		text := explain(r.edges, r.elves, r.santa)
		if err := r.replay(text); err != nil {
			t.Fatalf("%+v: %v\n%s", r, err, text)
		}
	}
}
