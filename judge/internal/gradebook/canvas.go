package gradebook

import (
	"path"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/roster"
	"example.com/cpjudge/runner/files/text"
)

// An export is written by lib/gradebook_exporter.rb, and read by lib/gradebook_importer.rb. Neither translates
// its headings. The importer finds an assignment by the number after its title, or else by the title, and
// offers to create one that it cannot find.
var (
	assignmentHeading = text.Regexp(`^(.*)\s\((\d+)\)$`)
	// computedHeading is that of a column which Canvas works out, or which is about the whole course.
	computedHeading = text.Regexp(`(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)`)
)

// maxTitle leaves room within Canvas's 255 characters.
const maxTitle = 200

// cutNumber splits an assignment's heading. Any other is all title.
func cutNumber(heading string) (title, number string) {
	if match := assignmentHeading().FindStringSubmatch(heading); match != nil {
		return match[1], match[2]
	}
	return heading, ""
}

func isCanvas(r *roster.Roster) bool {
	return r.PointsRow() >= 0 || r.Column("Section") >= 0 && r.Column("SIS Login ID") >= 0
}

// export is Canvas's gradebook of a whole course.
type export struct {
	*roster.Roster
	assignments []column
	end         int // the column before which a new assignment goes
}

func canvas(r *roster.Roster) platform {
	headings, points := r.Rows[0], roster.Row{}
	if i := r.PointsRow(); i >= 0 {
		points = r.Rows[i]
	}
	e := export{Roster: r, end: len(headings.Cells)}
	for i := range headings.Cells {
		c := column{heading: headings.Cell(i), index: i}
		most, hasPoints := parseNumber(points.Cell(i))
		if computedHeading().MatchString(c.heading) {
			e.end = min(e.end, i)
		} else if _, number := cutNumber(c.heading); number != "" || hasPoints {
			c.points = max(0, most)
			e.assignments = append(e.assignments, c)
		}
	}
	return platform{
		name: "Canvas", open: e.assignments, choose: e.choose,
		hasComma: slices.ContainsFunc(points.Cells, hasDecimalComma),
		isClosed: func(_ roster.Row, cell string) bool { return isExempt(cell) },
	}
}

// isExempt reports whether a cell says that the student is excused, or was not given the assignment.
func isExempt(cell string) bool { return isSame(cell, "EX") || isSame(cell, "N/A") }

// choose gives each problem the assignment that is named after it. Unless all have one,
// an assignment that is named after the download, or that is the only one, takes the total.
func (e export) choose(sheet *record.Grading) []column {
	catalogue := naming.NewCatalogue(lists.Map(sheet.Problems, func(t record.Problem) naming.Problem {
		return naming.Problem{ID: t.ID, Letter: t.Letter, Title: t.Title}
	}))
	var own, added []column
	for _, t := range sheet.Problems {
		if c, found := e.assignmentOf(t, catalogue); found {
			c.problems = []record.Problem{t}
			own = append(own, c)
		} else {
			added = append(added, e.add([]record.Problem{t}))
		}
	}
	if added == nil {
		return own
	}
	stem := strings.TrimSuffix(sheet.Folder, path.Ext(sheet.Folder))
	total, found := e.only(func(c column, title string) bool {
		isNamed := isSpelt(title, sheet.Folder) || isSpelt(title, stem)
		return (isNamed || len(e.assignments) == 1 && own == nil) && !e.hasGrades(c)
	})
	switch {
	case found:
		total.problems = sheet.Problems
		return []column{total}
	case own == nil:
		return []column{e.add(sheet.Problems)}
	}
	return append(own, added...)
}

// assignmentOf finds a problem's own. One that has grades must be called just as the problem is,
// and not by a letter, since last week had a problem A too.
func (e export) assignmentOf(t record.Problem, catalogue *naming.Catalogue) (column, bool) {
	if c, found := e.only(func(_ column, title string) bool {
		isWhole := isSpelt(title, t.ID) || isSpelt(title, t.Title)
		return isWhole && catalogue.Place(title) == t.ID && !catalogue.Read(title).ByLetter && len([]rune(title)) > 2
	}); found {
		return c, true
	}
	return e.only(func(c column, title string) bool { return catalogue.Place(title) == t.ID && !e.hasGrades(c) })
}

// only returns the assignment that fits, if just one does.
func (e export) only(fits func(c column, title string) bool) (column, bool) {
	found := lists.Filter(e.assignments, func(c column) bool {
		title, _ := cutNumber(c.heading)
		return fits(c, title)
	})
	if len(found) != 1 {
		return column{}, false
	}
	return found[0], true
}

// hasGrades overlooks zeros, which a course's policy may give for missing work before anything is marked.
func (e export) hasGrades(c column) bool {
	return slices.ContainsFunc(e.Rows, func(row roster.Row) bool {
		cell := row.Cell(c.index)
		grade, isNumber := parseNumber(cell)
		return row.Student != 0 && cell != "" && !isExempt(cell) && (!isNumber || grade != 0)
	})
}

// add makes a new assignment. The importer must not take its title for that of another.
func (e export) add(problems []record.Problem) column {
	name := []rune(strings.ToLower(namesOf(problems))) // in lower case it is no computed heading
	if len(name) > maxTitle {
		name = append(name[:maxTitle], '…')
	}
	heading := freeHeading(asText(string(name)), func(heading string) bool {
		return slices.ContainsFunc(e.assignments, func(c column) bool {
			title, _ := cutNumber(c.heading)
			return title == heading
		})
	})
	return column{heading: heading, index: e.end, isNew: true, pointsRow: e.PointsRow(), problems: problems}
}

var spacing = text.Regexp(`[\s_-]+`)

// isSpelt reports whether two names differ only in case and spacing.
func isSpelt(a, b string) bool {
	return isSame(spacing().ReplaceAllString(a, " "), spacing().ReplaceAllString(b, " "))
}
