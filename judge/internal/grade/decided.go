package grade

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/decisions"
	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/files/text"
)

// deciding applies the coach's decisions to one download, and finds those that are stale.
type deciding struct {
	*Plan
	file   *decisions.File
	errs   []error
	people map[string]*member // as they were before any were joined

	ignored map[string][]intake.Entry // by the path as it is written
	folders map[string]bool           // those that were asked about
	made    []made
}

// made is a decision that holds, for a member or for nobody.
type made struct {
	member *member
	record.Decision
}

func newDeciding(plan *Plan) *deciding {
	return &deciding{
		Plan: plan, file: cmp.Or(plan.contest.Decisions, &decisions.File{}),
		ignored: map[string][]intake.Entry{}, folders: map[string]bool{},
	}
}

func (d *deciding) stale(line decisions.Line, format string, args ...any) {
	d.errs = append(d.errs, line.Errorf(format+"; correct the line, or remove it", args...))
}

func (d *deciding) note(m *member, problem, format string, args ...any) {
	d.made = append(d.made, made{m, record.Decision{Problem: problem, Text: fmt.Sprintf(format, args...)}})
}

// isSection is for [intake.Download]. The folder around the whole class may have been added since.
func (d *deciding) isSection(name string) (is, isDecided bool) {
	for _, f := range d.file.Folders {
		if strings.HasSuffix("/"+naming.Fold(name), "/"+naming.Fold(path.Clean(f.Path))) {
			d.folders[f.Path] = true
			return f.IsSection, true
		}
	}
	return false, false
}

// ignore comes before anything else is made of the download.
func (d *deciding) ignore() {
	var all []intake.Entry
	for _, line := range d.file.Ignored {
		d.ignored[line.Path] = d.class.Find(line.Path)
		all = append(all, d.ignored[line.Path]...)
		if d.ignored[line.Path] == nil {
			d.stale(line.Line, "the download has no such file or folder")
		}
	}
	named := map[string]bool{}
	for _, count := range d.file.Counts {
		named[naming.Fold(count.Contestant)] = true
	}
	for _, mark := range d.file.Marks {
		named[naming.Fold(mark.Contestant)] = true
	}
	for _, same := range d.file.Same {
		named[naming.Fold(same.Contestant)] = true
	}
	d.class.Ignore(all, func(name string) bool { return named[naming.Fold(name)] })
}

// join makes one row of those who are the same person, and ends the likenesses that are decided.
func (d *deciding) join(c *class) {
	d.people = peopleOf(c.members)
	isAlone := map[*member]bool{}
	for _, same := range d.file.Same {
		m := d.person(same.Line, same.Contestant)
		if m == nil {
			continue
		}
		m.isAnswered = true
		isAlone[m] = len(same.Others) == 0
		d.joinOthers(same, m)
	}
	c.members = lists.Filter(c.members, func(m *member) bool { return m.joined == nil })
	open := c.likenesses
	c.likenesses = nil
	for _, l := range open {
		if rows := (likeness{l.asked.row(), l.other.row()}); !l.asked.isAnswered && !isAlone[l.other] &&
			rows.asked != rows.other && rows.asked.RosterRow == 0 {
			c.likenesses = append(c.likenesses, rows)
		}
	}
}

// peopleOf finds members by their folded names and ids, and by any name that they would have beside a namesake,
// who may have been ignored since.
func peopleOf(members []*member) map[string]*member {
	people := map[string]*member{}
	for _, m := range members {
		name, _, _ := strings.Cut(m.Name, " (")
		aliases := []string{m.ID}
		for _, label := range append(m.endings(), m.ID) {
			aliases = append(aliases, name+" ("+label+")")
		}
		for _, alias := range aliases {
			if other, isTaken := people[naming.Fold(alias)]; isTaken && other != m {
				people[naming.Fold(alias)] = nil
			} else {
				people[naming.Fold(alias)] = m
			}
		}
	}
	maps.DeleteFunc(people, func(alias string, m *member) bool { return alias == "" || m == nil })
	for _, m := range members {
		people[naming.Fold(m.Name)] = m
	}
	return people
}

func (d *deciding) joinOthers(same decisions.Same, m *member) {
	if len(same.Others) == 0 {
		d.note(m, "", "%s is nobody else in the class", m.Name)
	}
	bundles := m.row().bundles
	for i, name := range same.Others {
		switch other := d.person(same.Line, name); {
		case other == nil:
		case len(same.Others) == 1:
			d.note(m, "", "%s is the same person as %s", m.Name, other.Name)
			d.merge(same.Line, m.row(), other.row())
		case i == 0:
			d.note(other, "", "the work of %s counts for %s", m.Name, other.Name)
			d.merge(same.Line, m.row(), other.row())
		case other.row() != m.row():
			d.note(other, "", "the work of %s counts for %s", m.Name, other.Name)
			other.row().absorb(&member{bundles: bundles})
		}
	}
}

func (d *deciding) merge(line decisions.Line, m, other *member) {
	switch {
	case m == other:
	case m.RosterRow > 0 && other.RosterRow > 0:
		d.stale(line, "that would join %s and %s, who are two students of the roster", m.Name, other.Name)
	case m.RosterRow > 0:
		m.absorb(other)
	default:
		other.absorb(m)
	}
}

// person returns the member that a line names, or nil.
func (d *deciding) person(line decisions.Line, name string) *member {
	m := d.people[naming.Fold(name)]
	if m == nil {
		hint, names := "", namesOf(slices.Collect(maps.Values(d.people)))
		slices.Sort(names)
		if near := text.Nearest(name, names); near != "" {
			hint = fmt.Sprintf(" (the nearest is %q)", near)
		}
		d.stale(line, "the class has nobody named %q%s", name, hint)
	}
	return m
}

// cell returns the submission that a line is about. That is nil if the line is stale, or its problem is not graded now.
func (d *deciding) cell(line decisions.Line, contestant, name string) *submission {
	m := d.person(line, contestant)
	i := slices.IndexFunc(d.tasks, func(t *task) bool { return strings.EqualFold(t.ID, name) })
	if i < 0 && name != "" {
		i = slices.IndexFunc(d.tasks, func(t *task) bool { return strings.EqualFold(t.Letter, name) })
	}
	isOther := slices.ContainsFunc(d.contest.Others, func(p naming.Problem) bool { return p.IsCalled(name) })
	if i < 0 && !isOther {
		d.stale(line, "there is no problem %q", name)
	}
	if m == nil || i < 0 {
		return nil
	}
	s := m.row().submissions[i]
	if s.isDecided {
		d.stale(line, "another line decides %s's mark for %s too", m.row().Name, s.id)
	}
	s.isDecided = true
	return s
}

// choose applies the files that count and the marks that are given, and notes every other decision.
func (d *deciding) choose(members []*member) {
	for _, count := range d.file.Counts {
		s := d.cell(count.Line, count.Contestant, count.Problem)
		switch {
		case s == nil:
		case strings.TrimSpace(count.Path) == "":
			d.note(s.student, s.id, "no file counts")
		default:
			if t := d.try(count); t != nil {
				s.chosen = t
				for _, copied := range d.class.Find(t.Start) {
					d.counted[copied.Path] = s
				}
				d.note(s.student, s.id, "%s counts", t.Source.Name)
			}
		}
	}
	for i, mark := range d.file.Marks {
		s := d.cell(mark.Line, mark.Contestant, mark.Problem)
		if s == nil {
			continue
		} else if most := s.task.column.MaxScore; most > 0 && mark.Points > most {
			d.stale(mark.Line, "%s is worth at most %g points", s.id, most)
		}
		s.mark = &d.file.Marks[i]
		d.note(s.student, s.id, "%g points, because: %s", mark.Points, mark.Reason)
	}
	owners := map[*intake.Bundle]*member{}
	for _, m := range members {
		for _, b := range m.bundles {
			owners[b] = m
		}
	}
	for _, line := range d.file.Ignored {
		if entries := d.ignored[line.Path]; entries != nil {
			d.note(owners[entries[0].Bundle], "", "%s is ignored", line.Path)
		}
	}
	for _, f := range d.file.Folders {
		if !d.folders[f.Path] {
			d.stale(f.Line, "the download has no such folder among its students")
		}
		d.note(nil, "", "%s is %s", f.Path, map[bool]string{true: "a section", false: "one student's"}[f.IsSection])
	}
}

// try returns the program that a line names, or nil.
func (d *deciding) try(count decisions.Count) *intake.Try {
	entries := d.class.Find(count.Path)
	found := map[string]intake.Try{}
	for _, e := range entries {
		if e.Bundle == nil {
			continue
		}
		inside := lists.Filter(e.Bundle.Work.Tries, func(t intake.Try) bool { return t.Start == e.Path })
		if inside == nil {
			inside = lists.Filter(e.Bundle.Work.Tries, func(t intake.Try) bool {
				return !t.IsSpare && strings.HasPrefix(t.Start, e.Path+"/")
			})
		}
		for _, t := range inside {
			found[d.class.Original(t.Start)] = t
		}
	}
	starts := slices.Sorted(maps.Keys(found))
	switch {
	case entries == nil:
		d.stale(count.Line, "the download has no file %s", count.Path)
	case len(starts) == 0:
		d.stale(count.Line, "%s is ignored, or is no program and can only get a mark by hand", count.Path)
	case len(starts) > 1:
		d.stale(count.Line, "%s could mean %s or %s", count.Path, starts[0], starts[1])
	default:
		return new(found[starts[0]])
	}
	return nil
}

// finish lists this shard's decisions, or returns all that are stale.
func (d *deciding) finish() error {
	for _, m := range d.made {
		if m.member != nil {
			m.Contestant = m.member.row().Name
		}
		if d.contest.Shard.holds(m.Contestant) {
			d.Sheet.Decided = append(d.Sheet.Decided, m.Decision)
		}
	}
	return errors.Join(d.errs...)
}
