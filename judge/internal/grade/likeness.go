package grade

import (
	"cmp"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/roster"
)

// likeness is two members who may be one person. The coach is asked about the first.
type likeness struct{ asked, other *member }

// findLikenesses adds to those of namesakes, and leaves each between two rows.
func (c *class) findLikenesses() {
	unlisted := c.members[len(c.entries):]
	c.matchNames(unlisted)
	c.matchResubmitted(unlisted)
	if c.entries != nil {
		c.matchRoster(unlisted)
	}
	seen, all := map[likeness]bool{}, c.likenesses
	c.likenesses = nil
	for _, l := range all {
		l = likeness{l.asked.row(), l.other.row()}
		if l.asked.RosterRow > 0 {
			l = likeness{l.other, l.asked}
		}
		if l.asked != l.other && l.asked.RosterRow == 0 && !seen[l] && !seen[likeness{l.other, l.asked}] {
			c.likenesses, seen[l] = append(c.likenesses, l), true
		}
	}
}

// matchNames finds those whose name holds another's, and whose work fits with theirs, or whose name only adds a word like "final".
func (c *class) matchNames(members []*member) {
	byJoined, byStem := map[string][]*member{}, map[string][]*member{}
	for _, m := range members {
		words := naming.Person(naming.Words(m.bundles[0].Name))
		for _, joined := range slices.Compact(words.Joinings()) {
			byJoined[joined] = append(byJoined[joined], m)
		}
	}
	for _, m := range members {
		name := m.bundles[0].Name
		words, person := naming.Words(name), strings.Join(naming.PersonOf(name), "")
		uncopied, _ := naming.CutCopy(name)
		for _, part := range runsOf(words) {
			for _, other := range byJoined[part] {
				isSame := naming.Key(other.bundles[0].Name) == naming.Key(name) // their likeness is known already
				isVersion := part == person && part != strings.Join(words, "") || naming.Key(uncopied) == naming.Key(other.bundles[0].Name)
				if !isSame && !areTwo(m, other) && (isVersion || c.haveOneWork(m, other)) {
					c.likenesses = append(c.likenesses, likeness{m, other})
				}
			}
		}
		// Such loose files as ann_1.py and ann_2.py may be one student's problems.
		if n := len(words); n > 1 && m.bundles[0].IsFile() && (naming.IsNumber(words[n-1]) || len(naming.PersonOf(name)) < n) {
			stem := strings.Join(words[:n-1], " ")
			byStem[stem] = append(byStem[stem], m)
		}
	}
	for _, group := range byStem {
		for i, m := range group {
			if len(group) <= 2*c.problems && holdingOf(m).unnamed > 0 {
				for _, other := range group[:i] {
					c.likenesses = append(c.likenesses, likeness{m, other})
				}
			}
		}
	}
}

// matchResubmitted finds whose work somebody's may replace, where that has come late or is called a correction.
func (c *class) matchResubmitted(members []*member) {
	people := map[*member]naming.Person{}
	for _, m := range members {
		people[m] = naming.PersonOf(m.bundles[0].Name)
	}
	isLate := func(m *member) bool {
		return !slices.ContainsFunc(m.bundles, func(b *intake.Bundle) bool { return !b.IsResubmitted() })
	}
	others := filter(members, func(m *member) bool { return !isLate(m) })
	for _, m := range filter(members, isLate) {
		for _, other := range others {
			if people[m].Resembles(people[other]) && !areTwo(m, other) {
				c.likenesses = append(c.likenesses, likeness{m, other})
			}
		}
	}
}

func (c *class) haveOneWork(a, b *member) bool {
	return holdingOf(a).completes(holdingOf(b), c.problems)
}

// runsOf returns each run of the first few words, joined.
func runsOf(words []string) (runs []string) {
	const most = 8
	words = words[:min(len(words), most)]
	for i := range words {
		for j := i; j < len(words); j++ {
			if run := strings.Join(words[i:j+1], ""); !naming.IsNumber(run) || len(run) > 3 {
				runs = append(runs, run)
			}
		}
	}
	return runs
}

// matchRoster finds whom each who is not on the roster may be: those of a like name, and whoever lacks what they handed in.
func (c *class) matchRoster(unlisted []*member) {
	if len(unlisted) == 0 {
		return
	}
	listed := c.members[:len(c.entries)]
	people, holdings := map[*member]naming.Person{}, map[*member]holding{}
	hasIDs := map[*intake.Section]bool{}
	for i, m := range listed {
		people[m], holdings[m] = naming.PersonOf(c.entries[i].Name), holdingOf(m)
		for _, b := range m.bundles {
			if _, fit := c.index.Find(b.Name, b.ID); b.ID != "" && fit == roster.ByID {
				hasIDs[b.Section] = true
			}
		}
	}
	for _, m := range unlisted {
		first, held := m.bundles[0], holdingOf(m)
		person := naming.PersonOf(first.Name)
		candidates := filter(listed, func(other *member) bool { return !areTwo(m, other) })
		completes := func(other *member) bool { return held.completes(holdings[other], c.problems) }
		distance := func(other *member) float64 { return person.Distance(append(naming.Words(other.ID), people[other]...)) }
		alike := filter(candidates, func(other *member) bool {
			return slices.Contains(m.listed, other.RosterRow-1) || m.listed == nil && person.Resembles(people[other])
		})
		// An id of the roster's own kind, or a full name with no word like theirs, is a stranger's.
		const misspelling = 0.35
		rest := filter(candidates, func(other *member) bool {
			isStranger := first.ID != "" && hasIDs[first.Section] && other.ID != "" ||
				naming.IsWrittenOut(first.Name) && distance(other) > misspelling
			return !isStranger && len(m.listed) < 2 && (other.Absent || len(alike) == 0 && completes(other))
		})
		if fitting := filter(alike, completes); len(fitting) > 0 && m.listed == nil {
			alike = fitting
		}
		distances := map[*member]float64{}
		for _, other := range rest {
			distances[other] = distance(other)
		}
		slices.SortStableFunc(rest, func(a, b *member) int { return cmp.Compare(distances[a], distances[b]) })
		for _, other := range slices.Concat(alike, rest) {
			c.likenesses = append(c.likenesses, likeness{m, other})
		}
	}
}

func filter[T any](items []T, keep func(T) bool) (kept []T) {
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
