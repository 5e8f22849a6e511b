package mutant

import (
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
)

// kinds take their turns in this order.
const kinds = "comparison bound special-case int32 operator cut-short index modulus reset"

// choose returns up to most mistakes, of which up to singles have no switch. The kinds
// take turns, each on a line that has had fewest, so that every prefix is a fair sample.
func choose(all []*mistake, most, singles int) (chosen []*mistake) {
	all = slices.Clone(all)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	type place struct {
		file *file
		line int
	}
	uses := map[place]int{}
	cost := func(m *mistake) int {
		switch used := uses[place{m.file, m.line}]; {
		case m.early:
			return -1
		case m.unit == nil && m.kind != "int32": // leaves the few builds to types, which have no other way
			return 2*used + 3
		default:
			return 2 * used
		}
	}
	for len(all) > 0 && len(chosen) < most {
		for kind := range strings.FieldsSeq(kinds) {
			if singles <= 0 {
				all = slices.DeleteFunc(all, func(m *mistake) bool { return m.unit == nil })
			}
			ofKind := lists.Filter(all, func(m *mistake) bool { return m.kind == kind })
			if len(ofKind) == 0 || len(chosen) == most {
				continue
			}
			m := slices.MinFunc(ofKind, func(a, b *mistake) int { return cost(a) - cost(b) })
			all = slices.DeleteFunc(all, func(other *mistake) bool { return other == m })
			chosen = append(chosen, m)
			uses[place{m.file, m.line}]++
			if m.unit == nil {
				singles--
			}
		}
	}
	return chosen
}
