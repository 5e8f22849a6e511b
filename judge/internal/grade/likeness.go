package grade

import (
	"maps"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
)

// likeness is two members who may be one person. The coach is asked about the first.
type likeness struct{ asked, other *member }

// findLikenesses adds to those of namesakes, and leaves each between two rows.
func (c *class) findLikenesses() {
	unlisted := c.members[len(c.entries):]
	c.matchNames(unlisted)
	c.matchNumbered(unlisted)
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

// matchNames finds those whose name holds another's, if their work fits together or it only adds a word like "final".
func (c *class) matchNames(members []*member) {
	byJoined := map[string][]*member{}
	for _, m := range members {
		for _, joined := range slices.Compact(naming.Person(naming.Words(m.ownName())).Joinings()) {
			byJoined[joined] = append(byJoined[joined], m)
		}
	}
	for _, m := range members {
		words := naming.Words(m.ownName())
		uncopied, _ := naming.CutCopy(m.ownName())
		bare := strings.Join(naming.PersonOf(uncopied), "")
		for _, part := range runsOf(words) {
			isVersion := part == bare && part != strings.Join(words, "")
			for _, other := range byJoined[part] {
				isNamesake := naming.Key(other.ownName()) == naming.Key(m.ownName()) // their likeness is known already
				if isNamesake || areTwo(m, other) {
					continue
				} else if isVersion || holdingOf(m).completes(holdingOf(other), c.problems) {
					c.likenesses = append(c.likenesses, likeness{m, other})
				}
			}
		}
	}
}

// matchNumbered finds such loose files as ann_1.py and ann_2.py, which may be one student's problems.
func (c *class) matchNumbered(members []*member) {
	byStem := map[string][]*member{}
	for _, m := range members {
		words := naming.Words(m.ownName())
		if last := len(words) - 1; last > 0 && naming.IsNumber(words[last]) && m.bundles[0].IsFile() {
			stem := strings.Join(words[:last], " ")
			byStem[stem] = append(byStem[stem], m)
		}
	}
	for _, stem := range slices.Sorted(maps.Keys(byStem)) {
		group := byStem[stem]
		if len(group) > 2*c.problems { // such as student_1 to student_40
			continue
		}
		for i, m := range group {
			for _, other := range group[:i] {
				if holdingOf(m).unnamed > 0 {
					c.likenesses = append(c.likenesses, likeness{m, other})
				}
			}
		}
	}
}

// ownName is the name that a member who is not on the roster has in the download.
func (m *member) ownName() string { return m.bundles[0].Name }

// matchResubmitted finds whose work somebody's may replace, where that has come late or is called a correction.
func (c *class) matchResubmitted(members []*member) {
	people := map[*member]naming.Person{}
	for _, m := range members {
		people[m] = naming.PersonOf(m.ownName())
	}
	isLate := func(m *member) bool { return lists.Every(m.bundles, (*intake.Bundle).IsResubmitted) }
	others := lists.Filter(members, func(m *member) bool { return !isLate(m) })
	for _, m := range lists.Filter(members, isLate) {
		for _, other := range others {
			if people[m].Resembles(people[other]) && !areTwo(m, other) {
				c.likenesses = append(c.likenesses, likeness{m, other})
			}
		}
	}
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
