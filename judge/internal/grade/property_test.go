package grade

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/cpjudge/judge/internal/decisions"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
)

var seeds = flag.Uint64("classes", 2, "how many untidy classes to make in each layout")

// Each mark is the tidy one or unsettled, few are unsettled, and one round of answers gives all the tidy marks.
func TestUntidyClassesGetTheTidyMarks(t *testing.T) {
	if testing.Short() {
		t.Skip("it grades over a thousand students")
	}
	g := newGrader(t)
	const size = 40
	pupils, unsettled, drawn := 0, 0, map[string]int{}
	for i, layout := range layoutsOfClasses {
		for seed := range *seeds {
			random := rand.New(rand.NewPCG(seed, uint64(i)))
			class := newClass(random, size)
			hasRoster := seed%2 == 1
			if hasRoster && strings.Contains(layout.path, "{id}") {
				class[1].name, class[0].isOpen, class[1].isOpen = class[0].name, true, true
			}
			for _, p := range class {
				p.mess(random, layout.isFlat, drawn)
			}
			u := untidy{grader: g, class: class, layout: layout.flag, label: fmt.Sprintf("%s, seed %d", layout.path, seed)}
			u.folder, u.owners = download(t, class, layout.path)
			if hasRoster {
				u.names = rosterOf(class)
			}
			for name, text := range setFiles { // the class lies beside the set
				u.folder[name], u.folder["solutions/pairs.py"] = &fstest.MapFile{Data: []byte(text)}, &fstest.MapFile{}
			}
			open := u.check("")
			pupils, unsettled = pupils+size, unsettled+open
			if left := u.check(u.answers()); left > 0 {
				t.Errorf("%s: %d are still unsettled after\n%s", u.label, left, u.answers())
			}
		}
	}
	t.Logf("%d of %d are unsettled, and %d of %d ways were drawn", unsettled, pupils, len(drawn), len(messes))
	if 20*unsettled >= pupils || unsettled == 0 || len(drawn) < len(messes) {
		t.Error("fewer than one in twenty must be unsettled, with every way to be untidy")
	}
}

func rosterOf(class []*pupil) string {
	text := "name,id,login,email\n"
	for _, p := range class {
		text += fmt.Sprintf("%s,%d,%s,%[3]s@school.example\n", p.name, p.id, p.login)
	}
	return text
}

// untidy is a class whose truth is known.
type untidy struct {
	grader
	label, layout, names string
	class                []*pupil
	folder               fstest.MapFS
	owners               map[string]*pupil
}

func (u untidy) with(decided string) Contest {
	c := u.contest(u.folder, u.names, decided)
	c.Layout = u.layout
	return c
}

// ownerOf returns the pupil who handed in a file or all of a folder, or nil.
func (u untidy) ownerOf(path string) *pupil {
	for name, p := range u.owners {
		if name == path || strings.HasPrefix(name, path+"/") {
			return p
		}
	}
	return nil
}

// rows returns whose each row is, by its name, the roster and its files.
func (u untidy) rows(sheet *record.Grading) map[string]*pupil {
	rows := map[string]*pupil{}
	own := func(row string, p *pupil) {
		if p != nil && rows[row] != nil && rows[row] != p {
			u.Errorf("%s: %s and %s share the row %s", u.label, p.name, rows[row].name, row)
		} else if p != nil {
			rows[row] = p
		}
	}
	for _, s := range sheet.Contestants {
		if s.RosterRow > 0 {
			own(s.Name, u.class[s.RosterRow-1])
		} else if i := slices.IndexFunc(u.class, func(p *pupil) bool { return s.Name == p.name || s.Name == p.login }); i >= 0 {
			own(s.Name, u.class[i])
		}
	}
	for cell, tries := range sheet.Tries() {
		for _, t := range tries {
			own(cell.Contestant, u.ownerOf(t.Submission))
		}
	}
	for _, s := range lists.Filter(sheet.Unmatched, func(s record.Stray) bool { return s.Contestant != "" }) {
		own(s.Contestant, u.ownerOf(s.Path))
	}
	return rows
}

// check grades the class, and returns how many pupils are unsettled.
func (u untidy) check(decided string) int {
	sheet := u.grade(u.with(decided))
	rows, marks := u.rows(sheet), sheet.Marks()
	isSettled := map[*pupil]bool{}
	for _, s := range sheet.Contestants {
		p := rows[s.Name]
		if p == nil {
			u.Errorf("%s: %s is nobody", u.label, s.Name)
			continue
		}
		total := 0.0
		for _, id := range problemIDs {
			mark, want := marks[record.Cell{Contestant: s.Name, Problem: id}], p.solutions[id].mark
			if total += want; mark.IsSettled() && mark.Score != want || !mark.IsSettled() && !s.Unsettled {
				u.Errorf("%s: %s has %v for %s, want %g from %s", u.label, s.Name, mark, id, want, p.meant[id])
			}
		}
		if !s.Unsettled && s.Total != total {
			u.Errorf("%s: %s has a total of %g, want %g", u.label, s.Name, s.Total, total)
		}
		if s.Unsettled && !p.isOpen {
			u.Errorf("%s: %s is unsettled for no cause, with %v", u.label, s.Name, p.meant)
		}
		was, isSeen := isSettled[p]
		isSettled[p] = !s.Unsettled && (was || !isSeen)
	}
	if len(isSettled) != len(u.class) {
		u.Errorf("%s: only %d have a row", u.label, len(isSettled))
	}
	return len(lists.Filter(u.class, func(p *pupil) bool { return !isSettled[p] }))
}

// answers returns the lines that a coach who knows the truth would choose.
func (u untidy) answers() string {
	var lines []string
	sheet := u.grade(u.with(""))
	rows := u.rows(sheet)
	for _, q := range u.ask(u.with("")) {
		chosen := lists.Filter(q.Choices, func(line string) bool { return u.isTrue(line, rows) })
		if chosen == nil || strings.HasPrefix(chosen[0], "mark") {
			chosen = append(chosen, q.Otherwise)
		}
		for _, line := range chosen {
			if start, isMark := strings.CutSuffix(line, `0, reason = "" }`); isMark {
				f, _ := decisions.Parse("", []byte(start+`0, reason = "x" }`))
				line = fmt.Sprintf(`%s%g, reason = "unpacked by hand" }`, start, rows[f.Marks[0].Contestant].solutions[f.Marks[0].Problem].mark)
			}
			lines = append(lines, line)
		}
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(lines))), "\n")
}

func (u untidy) isTrue(line string, rows map[string]*pupil) bool {
	f, err := decisions.Parse("", []byte(strings.Replace(line, `reason = ""`, `reason = "x"`, 1)))
	switch {
	case err != nil:
		u.Fatal(err)
	case f.Counts != nil:
		return strings.HasSuffix("/"+rows[f.Counts[0].Contestant].meant[f.Counts[0].Problem], "/"+f.Counts[0].Path)
	case f.Marks != nil:
		return rows[f.Marks[0].Contestant].meant[f.Marks[0].Problem] == ""
	case f.Same != nil:
		return rows[f.Same[0].Contestant] == rows[f.Same[0].Others[0]]
	}
	return false
}
