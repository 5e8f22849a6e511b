package harden

import (
	"context"
	"slices"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/search"
)

// keptVaried is how many small cases a problem should have.
const keptVaried = 26

// keepVaried keeps small inputs whose answers differ, as far as today's cases leave room.
func (h *hardener) keepVaried(ctx context.Context) {
	stored := lists.Filter(h.stored, func(c *search.Candidate) bool { return c.Bytes <= maxSmall })
	fresh := lists.Filter(h.pools[""], func(c *search.Candidate) bool { return !h.known[c.Digest] })
	wanted := keptVaried - len(stored)
	if !h.keep(ctx, h.varied(fresh, spare*wanted), wanted, "varied") {
		h.untested("there was no time to judge all of the small cases; raise --for")
	}
}

// varied chooses so many small inputs. It takes the kinds of answer in turn, and within each spreads over the lengths.
func (h *hardener) varied(pool []*search.Candidate, count int) (chosen []*search.Candidate) {
	pool = lists.Filter(pool, func(c *search.Candidate) bool { return c.Bytes <= maxSmall })
	members, kinds := lists.Group(pool, h.literals.KindOf)
	for _, kind := range kinds {
		slices.SortStableFunc(members[kind], func(a, b *search.Candidate) int { return int(a.Bytes - b.Bytes) })
	}
	const golden = 0.6180339887 // its multiples spread evenly, however many there are
	for turn, place := 0, 0.0; len(chosen) < min(count, len(pool)); turn++ {
		kind := kinds[turn%len(kinds)]
		if left := members[kind]; len(left) > 0 {
			place += golden
			i := int(place*float64(len(left))) % len(left)
			chosen, members[kind] = append(chosen, left[i]), slices.Delete(left, i, i+1)
		}
	}
	return chosen
}
