package search

import (
	"math/rand/v2"
	"slices"
)

const (
	maxKinds   = 512
	maxPerKind = 16
)

// corpus holds the inputs that are edited further, by the kinds of their answers. A rare kind is chosen as often as a
// common one, so the search spreads out from the few inputs whose answer is YES.
type corpus struct {
	kinds   []string
	members map[string][]*Candidate // the latest of each kind
}

func (p *corpus) add(kind string, c *Candidate) {
	members := p.members[kind]
	switch {
	case members == nil && len(p.kinds) == maxKinds:
		return
	case members == nil:
		p.kinds = append(p.kinds, kind)
	case len(members) == maxPerKind:
		members = slices.Delete(members, 0, 1)
	}
	p.members[kind] = append(members, c)
}

// choose returns nil if there is none. It prefers short inputs, as edits would otherwise drift to long ones.
func (p *corpus) choose(random *rand.Rand) *Candidate {
	if len(p.kinds) == 0 {
		return nil
	}
	members := p.members[oneOf(random, p.kinds)]
	one, other := oneOf(random, members), oneOf(random, members)
	if other.Bytes < one.Bytes {
		return other
	}
	return one
}

func oneOf[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }
