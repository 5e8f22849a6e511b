package report

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

// CSV writes the scoreboard for a spreadsheet, with a column for each group if groups is set. A missing submission
// leaves its cell empty, and one that still needs the coach says "ambiguous" or "JE". Ids and notes get a column if there are any.
func CSV(w io.Writer, g *record.Grading, groups bool) error {
	// A spreadsheet may also split at a semicolon or a tab, so what follows one could start a cell.
	formula := regexp.MustCompile(`(^|[;\t])([\pZ"]*[-=+@－＝＋＠])`)
	text := func(s string) string { return formula.ReplaceAllString(Escape(s), "$1'$2") }

	rows := rowsOf(g)
	records := make([][]string, 1+len(rows))
	column := func(heading string, value func(row) string) {
		records[0] = append(records[0], text(heading))
		for i, r := range rows {
			records[i+1] = append(records[i+1], value(r))
		}
	}
	optional := func(heading string, value func(row) string) {
		if slices.ContainsFunc(rows, func(r row) bool { return value(r) != "" }) {
			column(heading, func(r row) string { return text(value(r)) })
		}
	}
	column("rank", func(r row) string { return strconv.Itoa(r.Rank) })
	column("contestant", func(r row) string { return text(r.Name) })
	optional("id", func(r row) string { return r.ID })
	for i, t := range g.Problems {
		column(t.Heading(), func(r row) string { return r.Cells[i].points("") })
		if !groups {
			continue
		}
		for _, group := range groupsOf(g, t.ID) {
			column(t.Heading()+"/"+group, func(r row) string { return r.Cells[i].points(group) })
		}
	}
	column("total", row.Sum)
	optional("notes", func(r row) string { return strings.Join(r.Notes(), ". ") })

	// Without the BOM, Excel reads the file in the system's code page.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	return csv.NewWriter(w).WriteAll(records)
}

// groupsOf returns the names of a problem's groups.
func groupsOf(g *record.Grading, id string) (names []string) {
	for _, e := range g.Results {
		for _, group := range e.Groups {
			if e.Problem == id && !slices.Contains(names, group.Name) {
				names = append(names, group.Name)
			}
		}
	}
	return names
}

// points is a spreadsheet's cell for one of the problem's groups or, with "", for all of it.
func (c cell) points(group string) string {
	switch {
	case c.Ambiguous, c.Graded != nil && c.Verdict == problem.JE:
		return c.Word()
	case c.Graded == nil:
		return ""
	case group == "":
		return number(c.Score)
	case c.ByHand != "":
		return ""
	}
	if i := slices.IndexFunc(c.Groups, func(g record.GroupEntry) bool { return g.Name == group }); i >= 0 {
		return number(c.Groups[i].Score)
	}
	return "0"
}
