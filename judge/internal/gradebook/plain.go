package gradebook

import (
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/roster"
)

// plain is for a list that no platform made. It gains a column for each problem, and one for the total.
func plain(r *roster.Roster) platform {
	// Spreadsheets save semicolons where the comma is the decimal sign.
	p := platform{hasComma: r.Separator == ";"}
	headings := r.Rows[0]
	for i := range headings.Cells {
		if !r.IsAboutStudent(i) && headings.Cell(i) != "" {
			p.open = append(p.open, column{heading: headings.Cell(i), index: i})
		}
	}
	isTaken := func(heading string) bool { return r.Column(heading) >= 0 }
	p.add = func(heading string, problems []record.Problem) column {
		if isTaken(heading) {
			heading = freeHeading(heading, isTaken)
		}
		return column{heading: asText(heading), index: len(headings.Cells), isNew: true, problems: problems}
	}
	p.choose = func(sheet *record.Grading) (columns []column) {
		for _, t := range sheet.Problems {
			columns = append(columns, p.add(t.Heading(), []record.Problem{t}))
		}
		return append(columns, p.add("total", sheet.Problems))
	}
	return p
}
