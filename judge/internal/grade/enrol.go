package grade

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/roster"
)

// member is a row of the scoreboard, with what is surely that contestant's.
type member struct {
	record.Standing
	bundles []*intake.Bundle
	joined  *member // the one that has taken its bundles, if any

	listed []int // the entries of the roster that fit its name and id
	fit    roster.Fit

	isAnswered bool // the coach has said who it is

	// The rest is a row's work, as it is shared out among the problems.
	submissions []*submission // by task
	open        []intake.Try  // those that no name places
	unread      []intake.Unread
	strays      []record.Stray
	hasFit      bool // one of the sources passes some problem's samples
}

// row returns the member that has this one's bundles now.
func (m *member) row() *member {
	for m.joined != nil {
		m = m.joined
	}
	return m
}

func namesOf(members []*member) []string {
	return lists.Map(members, func(m *member) string { return m.Name })
}

// absorb takes over the bundles of another member, who is the same person.
func (m *member) absorb(other *member) {
	m.bundles, other.joined = append(m.bundles, other.bundles...), m
	m.ID, m.Late = cmp.Or(m.ID, other.ID), m.Late || other.Late
	m.Absent = m.Absent && len(m.bundles) == 0
}

// class is the people of a download and a roster. Where they may be two, they are two members and a likeness.
type class struct {
	members    []*member
	likenesses []likeness
	nameless   []*intake.Bundle

	entries  []roster.Entry // nil if there is no roster
	index    roster.Index
	problems int
	sections map[*intake.Section]*sectionFacts
}

// enrol tells who is who. No two members have one name.
func enrol(bundles []*intake.Bundle, entries []roster.Entry, index roster.Index, problems int) *class {
	c := &class{entries: entries, index: index, problems: problems, sections: factsOf(bundles)}
	byName, firstOf := map[string][]*intake.Bundle{}, map[string]*intake.Bundle{}
	for _, b := range bundles {
		if b.Name == "" {
			c.nameless = append(c.nameless, b)
			continue
		}
		name := naming.Key(b.Name)
		if first := firstOf[b.ID]; first == nil {
			firstOf[b.ID] = b
		} else if isRenamed(first, b) {
			name = naming.Key(first.Name)
		}
		byName[name] = append(byName[name], b)
	}
	var people []*member
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		people = append(people, c.peopleNamed(byName[name])...)
	}
	c.joinRoster(people)
	tellApart(c.members)
	c.findLikenesses()
	return c
}

// isRenamed reports whether two bundles of one id are one person's, whose name has changed between two downloads.
func isRenamed(a, b *intake.Bundle) bool {
	if a.ID == "" || a.Section == b.Section {
		return false
	}
	return a.IDIsUnique && b.IDIsUnique ||
		a.IDIsLocal && b.IDIsLocal && naming.PersonOf(a.Name).Distance(naming.PersonOf(b.Name)) == 0
}

// peopleNamed makes one member of the bundles of one name if all the evidence agrees, and otherwise keeps them apart.
func (c *class) peopleNamed(bundles []*intake.Bundle) (people []*member) {
	type origin struct {
		name, id string
		section  *intake.Section
		bundle   *intake.Bundle
	}
	byOrigin, hasNamesakes := map[origin]*member{}, false
	for _, b := range bundles {
		m := &member{Standing: record.Standing{Name: b.Name, ID: b.ID, Late: b.Late}, bundles: []*intake.Bundle{b}}
		m.listed, m.fit = c.index.Find(b.Name, b.ID)
		from := origin{id: b.ID}
		switch isNamesake := len(m.listed) > 1 && m.fit != roster.NoFit; {
		case isNamesake && b.ID == "":
			from.bundle, hasNamesakes = b, true
		case isNamesake:
			hasNamesakes = true
		case b.ID == "":
			from.name, from.section = naming.Fold(b.Name), b.Section
		}
		if same := byOrigin[from]; same != nil {
			same.absorb(m)
			if m.fit > same.fit {
				same.Name, same.listed, same.fit = m.Name, m.listed, m.fit
			}
		} else {
			byOrigin[from], people = m, append(people, m)
		}
	}
	isOne := !hasNamesakes
	var alike []likeness
	for i, a := range people {
		for _, b := range people[:i] {
			isOne = isOne && !areTwo(a, b) && c.areOne(a, b)
			if !areTwo(a, b) {
				alike = append(alike, likeness{a, b})
			}
		}
	}
	if !isOne {
		c.likenesses = append(c.likenesses, alike...)
		return people
	}
	first := slices.MaxFunc(people, func(a, b *member) int { return cmp.Compare(a.fit, b.fit) })
	for _, m := range people {
		if m != first {
			first.absorb(m)
		}
	}
	if len(people) > 1 && first.bundles[0].IDIsLocal {
		first.ID = "" // it is only one of several
	}
	return []*member{first}
}

// areTwo reports whether a system's ids show two members to be two people.
func areTwo(a, b *member) bool {
	return slices.ContainsFunc(a.bundles, func(x *intake.Bundle) bool {
		return x.ID != "" && slices.ContainsFunc(b.bundles, func(y *intake.Bundle) bool {
			return y.ID != "" && x.ID != y.ID && x.IDIsLocal == y.IDIsLocal && (!x.IDIsLocal || x.Section == y.Section)
		})
	})
}

// areOne reports whether there is evidence that two members of one name, each from one place, are one person.
func (c *class) areOne(a, b *member) bool {
	x, y := a.bundles[0], b.bundles[0]
	here, there := c.sections[x.Section], c.sections[y.Section]
	isListedOnce := len(a.listed) == 1 && a.fit != roster.NoFit && slices.Equal(a.listed, b.listed)
	switch {
	case isListedOnce && (x.ID == "" || y.ID == ""):
		return true
	case naming.Fold(x.Name) != naming.Fold(y.Name) && holdingOf(a).overlaps(holdingOf(b)):
		return false // as logins may differ by a hyphen
	case x.Section == y.Section, (x.Section.IsResubmitted || y.Section.IsResubmitted) && !here.sharesID(there):
		return true
	case x.ID != "" && y.ID != "" && (holdingOf(a).overlaps(holdingOf(b)) || here.sharesID(there)):
		return false // it is one assignment, in which a person has one id
	}
	return here.isOfSameClass(there)
}

// joinRoster makes a member of each entry, and gives it the people who fit it and nothing else.
func (c *class) joinRoster(people []*member) {
	for i, e := range c.entries {
		standing := record.Standing{Name: e.Name, ID: e.ID, RosterRow: i + 1, Absent: true, Late: e.IsLate}
		c.members = append(c.members, &member{Standing: standing})
	}
	balance := balanceOfIDs(people)
	claims := make([][]*member, len(c.entries))
	for _, m := range people {
		first := m.bundles[0]
		lacksID := balance[first.Section] >= 0 && first.ID != "" && m.fit != roster.ByID
		if len(m.listed) == 1 && m.fit != roster.NoFit && (!lacksID || c.entries[m.listed[0]].ID == "") {
			claims[m.listed[0]] = append(claims[m.listed[0]], m)
		}
	}
	for i, claimants := range claims {
		for _, m := range claimants {
			yields := func(other *member) bool { return other != m && other.fit >= m.fit && mayBeTwo(m, other) }
			if !slices.ContainsFunc(claimants, yields) {
				c.members[i].absorb(m)
			}
		}
	}
	for _, m := range people {
		if m.joined == nil {
			m.Unlisted, c.members = c.entries != nil, append(c.members, m)
		}
	}
}

// mayBeTwo reports whether a member that fits an entry no better than another may be somebody else.
func mayBeTwo(m, other *member) bool {
	isTurned := m.fit == roster.Respelt && other.fit == roster.ByName && other.ID == "" && m.ID == "" &&
		len(naming.Words(m.Name)) > 1 && len(naming.Words(m.Name)) == len(naming.Words(other.Name))
	return isTurned || areTwo(m, other) || naming.Key(m.Name) == naming.Key(other.Name)
}

// balanceOfIDs returns how many more of each section's ids are on the roster than are not.
// Unless that is negative, the section's ids are of the roster's kind.
func balanceOfIDs(people []*member) map[*intake.Section]int {
	balance := map[*intake.Section]int{}
	for _, m := range people {
		if first := m.bundles[0]; first.ID != "" && m.fit == roster.ByID {
			balance[first.Section]++
		} else if first.ID != "" {
			balance[first.Section]--
		}
	}
	return balance
}

// tellApart adds to each name that several members have an id, or else where it was found, or else a number.
// One who is on the roster keeps the name, unless another there has it too.
func tellApart(members []*member) {
	uses, listings, endings, next := map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}
	for _, m := range members {
		uses[naming.Fold(m.Name)]++
		listings[naming.Fold(m.Name)] += min(m.RosterRow, 1)
		for _, ending := range m.endings() {
			endings[naming.Fold(m.Name+" ("+ending+")")]++
		}
	}
	for _, m := range members {
		key, label := naming.Fold(m.Name), m.ID
		if uses[key] == 1 || m.RosterRow > 0 && listings[key] == 1 {
			continue
		}
		for _, ending := range m.endings() {
			if label == "" && endings[naming.Fold(m.Name+" ("+ending+")")] == 1 {
				label = ending
			}
		}
		name := fmt.Sprintf("%s (%s)", m.Name, label)
		for label == "" || uses[naming.Fold(name)] > 0 {
			next[key]++
			label = fmt.Sprint(next[key])
			name = fmt.Sprintf("%s (%s)", m.Name, label)
		}
		m.Name, uses[naming.Fold(name)] = name, 1
	}
}

// endings returns the last one, two and more names of the path of a member who is not on the roster.
// The shortest that will do is used, as it lasts when the download is moved.
func (m *member) endings() (endings []string) {
	if m.RosterRow > 0 {
		return nil
	}
	names := strings.Split(m.bundles[0].Shown, "/")
	for i := range slices.Backward(names) {
		endings = append(endings, strings.Join(names[i:], "/"))
	}
	return endings
}
