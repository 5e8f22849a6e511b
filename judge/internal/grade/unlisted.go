package grade

import (
	"cmp"
	"slices"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/roster"
)

// maxWeighed is how many who are not on the roster have their names weighed against it.
// More mean that it is the wrong one.
const maxWeighed = 200

// candidate is a student of the roster, as whom somebody else may have handed in.
type candidate struct {
	*member
	person, words naming.Person // of the name, and with the ids and logins too
	held          holding
	doubted       holding // what those who may be this one have
}

// matchRoster finds whom each who is not on the roster may be: those of a like name, and whoever lacks that work.
func (c *class) matchRoster(unlisted []*member) {
	if len(unlisted) == 0 {
		return
	}
	var listed []*candidate
	hasIDs := map[*intake.Section]bool{} // of the roster's own kind
	for i, e := range c.entries {
		m, person := c.members[i], naming.PersonOf(e.Name)
		listed = append(listed, &candidate{m, person, slices.Concat(person, e.Logins()), holdingOf(m), holdingIn(nil)})
		for _, b := range m.bundles {
			if _, fit := c.index.Find(b.Name, b.ID); b.ID != "" && fit == roster.ByID {
				hasIDs[b.Section] = true
			}
		}
	}
	for i, m := range unlisted {
		first, held := m.bundles[0], holdingOf(m)
		hasOtherID := func(other *candidate) bool { return first.ID != "" && hasIDs[first.Section] && other.ID != "" }
		completes := func(other *candidate) bool { return held.completes(other.held, c.problems) }
		possible := lists.Filter(listed, func(other *candidate) bool { return !areTwo(m, other.member) })
		var alike []*candidate
		if i < maxWeighed || m.listed != nil {
			alike = likeNamed(m, possible)
		}
		lacking := lists.Filter(possible, func(other *candidate) bool {
			return len(m.listed) < 2 && !hasOtherID(other) && (other.Absent || alike == nil && completes(other))
		})
		if fitting := lists.Filter(alike, completes); fitting != nil && m.listed == nil {
			alike = fitting
		}
		if i < maxWeighed {
			lacking = nearestFirst(m, lacking)
		}
		for n, other := range slices.Concat(alike, lacking) {
			// Beyond those that a question offers, it is enough that their marks are in doubt.
			if isNew := other.doubted.add(held); isNew || n < maxChoices {
				c.likenesses = append(c.likenesses, likeness{m, other.member})
			}
		}
	}
}

// likeNamed returns those whom a member's name fits, or else resembles, or else the few who share a word of it.
func likeNamed(m *member, candidates []*candidate) []*candidate {
	if m.listed != nil {
		return lists.Filter(candidates, func(c *candidate) bool { return slices.Contains(m.listed, c.RosterRow-1) })
	}
	people := lists.Map(append([]string{m.ownName()}, naming.Partners(m.ownName())...), naming.PersonOf)
	resembles := func(other *candidate) bool { return slices.ContainsFunc(people, other.person.Resembles) }
	alike := lists.Filter(candidates, resembles)
	if alike != nil {
		return alike
	}
	// A family name may have changed.
	const few = 2
	isShared := func(word string) bool {
		return len(word) > 2 && !naming.IsNumber(word) && slices.Contains(people[0], word)
	}
	alike = lists.Filter(candidates, func(other *candidate) bool { return slices.ContainsFunc(other.person, isShared) })
	if len(alike) > few || m.ID != "" {
		return nil
	}
	return alike
}

// nearestFirst sorts by how near a name or id comes to a member's.
// A full name with no word like theirs is a stranger's.
func nearestFirst(m *member, candidates []*candidate) []*candidate {
	const misspelling = 0.35
	person, distances := naming.PersonOf(m.ownName()), map[*candidate]float64{}
	for _, other := range candidates {
		distances[other] = person.Distance(other.words)
	}
	if naming.IsWrittenOut(m.ownName()) {
		candidates = lists.Filter(candidates, func(other *candidate) bool { return distances[other] <= misspelling })
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(distances[a], distances[b]) })
	return candidates
}
