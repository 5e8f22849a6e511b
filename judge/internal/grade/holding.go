package grade

import (
	"maps"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/naming"
)

// holding is what the names alone say that some bundles are for.
type holding struct {
	named   map[string]bool // the problems' ids
	unnamed int
}

func holdingOf(m *member) holding { return holdingIn(m.bundles) }

func holdingIn(bundles []*intake.Bundle) holding {
	h := holding{named: map[string]bool{}}
	add := func(problems []string) {
		if problems == nil {
			h.unnamed++
		}
		for _, id := range problems {
			h.named[id] = true
		}
	}
	for _, b := range bundles {
		for _, t := range b.Work.Tries {
			if !t.IsSpare {
				add(t.Problems)
			}
		}
		for _, u := range b.Work.Unread {
			if !u.IsIdle || len(b.Work.Tries) == 0 {
				add(u.Problems)
			}
		}
	}
	return h
}

// add takes in another holding, and reports whether it may then have more.
func (h *holding) add(other holding) bool {
	before := len(h.named) + min(h.unnamed, 1)
	maps.Copy(h.named, other.named)
	h.unnamed += other.unnamed
	return len(h.named)+min(h.unnamed, 1) > before
}

func (h holding) mayHave(id string) bool { return h.named[id] || h.unnamed > 0 }

func (h holding) size() int { return len(h.named) + h.unnamed }

func (h holding) overlaps(other holding) bool { return countShared(h.named, other.named) > 0 }

// countShared returns the size of what two sets have in common.
func countShared(a, b map[string]bool) (n int) {
	for key, has := range a {
		if has && b[key] {
			n++
		}
	}
	return n
}

// completes reports whether two holdings could be one person's, with no problem done twice.
func (h holding) completes(other holding, problems int) bool {
	return !h.overlaps(other) && min(h.size(), problems)+min(other.size(), problems) <= problems
}

// sectionFacts are what tells two parts of a class from two downloads of one.
type sectionFacts struct {
	bundles []*intake.Bundle
	names   map[string]bool
	ids     map[string]bool
	isSame  map[*sectionFacts]bool
}

func factsOf(bundles []*intake.Bundle) map[*intake.Section]*sectionFacts {
	sections := map[*intake.Section]*sectionFacts{}
	for _, b := range bundles {
		facts := sections[b.Section]
		if facts == nil {
			facts = &sectionFacts{names: map[string]bool{}, ids: map[string]bool{}, isSame: map[*sectionFacts]bool{}}
			sections[b.Section] = facts
		}
		facts.bundles, facts.names[naming.Key(b.Name)] = append(facts.bundles, b), true
		facts.ids[b.ID] = b.IDIsLocal && b.ID != ""
	}
	return sections
}

// sharesID reports whether somebody has the same number in two downloads, as only those of one assignment give.
func (f *sectionFacts) sharesID(other *sectionFacts) bool { return countShared(f.ids, other.ids) > 0 }

// isOfSameClass reports whether two sections have mostly the same people, or are for different problems.
func (f *sectionFacts) isOfSameClass(other *sectionFacts) bool {
	if is, known := f.isSame[other]; known {
		return is
	}
	shared := countShared(f.names, other.names)
	is := shared > 1 && 2*shared > min(len(f.names), len(other.names))
	if !is {
		a, b := holdingIn(f.bundles), holdingIn(other.bundles)
		is = len(a.named) > 0 && len(b.named) > 0 && !a.overlaps(b)
	}
	f.isSame[other] = is
	return is
}
