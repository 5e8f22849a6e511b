package grade

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/roster"
)

// member is a row of the scoreboard, with that contestant's files.
type member struct {
	record.Standing
	student *intake.Student
}

// enrol joins the students of a download with a roster, which may be nil. No two members have one name.
func enrol(students []*intake.Student, entries []roster.Entry) (members []member) {
	index := roster.NewIndex(entries)
	byName := make([][]*intake.Student, len(entries)) // those who may be namesakes
	for _, s := range students {
		if i, fit := index.Find(s.Name, s.ID); fit != roster.NoFit && fit != roster.ByAlias {
			byName[i] = append(byName[i], s)
		}
	}
	for i, e := range entries {
		members = append(members, member{record.Standing{Name: e.Name, ID: e.ID, RosterRow: i + 1, Absent: true}, &intake.Student{}})
	}
	for _, s := range students {
		i, fit := index.Find(s.Name, s.ID)
		hasOtherID := func(other *intake.Student) bool { return s.ID != "" && other.ID != "" && other.ID != s.ID }
		if fit == roster.NoFit || fit == roster.Respelt && len(byName[i]) > 1 || fit == roster.ByName && slices.ContainsFunc(byName[i], hasOtherID) {
			members = append(members, member{record.Standing{Name: s.Name, ID: s.ID, Late: s.Late, Unlisted: entries != nil}, s})
			continue
		}
		m := &members[i]
		m.student.Absorb(s)
		m.ID, m.Late, m.Absent = cmp.Or(m.ID, s.ID), m.student.Late, false
	}
	tellApart(members)
	return members
}

// tellApart adds an id or a number to each name that several members have.
func tellApart(members []member) {
	uses := map[string]int{}
	for _, m := range members {
		uses[intake.Fold(m.Name)]++
	}
	next := map[string]int{}
	for i, m := range members {
		key := intake.Fold(m.Name)
		if uses[key] == 1 {
			continue
		}
		name := fmt.Sprintf("%s (%s)", m.Name, m.ID)
		for taken := m.ID == "" || uses[intake.Fold(name)] > 0; taken; taken = uses[intake.Fold(name)] > 0 {
			next[key]++
			name = fmt.Sprintf("%s (%d)", m.Name, next[key])
		}
		members[i].Name, uses[intake.Fold(name)] = name, 1
	}
}
