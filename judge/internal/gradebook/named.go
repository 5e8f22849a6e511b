package gradebook

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/record"
)

// namedColumns reads the values of --gradebook-column. Problems that name one column are added up in it.
func (p platform) namedColumns(named []string, problems []record.Problem) (columns []column, _ error) {
	for _, value := range named {
		heading, taken := cutProblem(value, problems)
		c, err := p.find(heading, taken)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(columns, func(other column) bool { return other.heading == c.heading })
		if i < 0 {
			columns = append(columns, c)
			continue
		}
		for _, t := range taken {
			if slices.ContainsFunc(columns[i].problems, func(other record.Problem) bool { return other.ID == t.ID }) {
				return nil, fmt.Errorf("--gradebook-column puts %s into %q twice", t.ID, c.heading)
			}
		}
		columns[i].problems = slices.Concat(columns[i].problems, taken)
	}
	return columns, nil
}

// cutProblem reads PROBLEM=HEADING. Anything else is the heading of the total.
func cutProblem(value string, problems []record.Problem) (heading string, taken []record.Problem) {
	if name, heading, found := strings.Cut(value, "="); found {
		for _, t := range problems {
			if isSame(name, t.ID) || t.Letter != "" && isSame(name, t.Letter) {
				return heading, []record.Problem{t}
			}
		}
	}
	return value, problems
}

// find takes a whole heading, or the title or the number of one of Canvas's.
func (p platform) find(heading string, problems []record.Problem) (column, error) {
	found := lists.Filter(p.open, func(c column) bool {
		title, number := cutNumber(c.heading)
		return isSame(heading, c.heading) || isSame(heading, title) || number != "" && heading == number
	})
	switch {
	case strings.TrimSpace(heading) == "":
		return column{}, fmt.Errorf("--gradebook-column needs a heading, as in %q", "Week 1")
	case len(found) == 1:
		found[0].problems = problems
		return found[0], nil
	case len(found) > 1:
		return column{}, fmt.Errorf("--gradebook-column %q fits %s; give the whole heading", heading, headingsOf(found))
	case p.add != nil && !strings.Contains(heading, "="):
		return p.add(strings.TrimSpace(heading), problems), nil
	}
	return column{}, fmt.Errorf("--gradebook-column %q is neither a column for marks nor PROBLEM=HEADING "+
		"with a problem that is graded; the roster has %s", heading, headingsOf(p.open))
}

func isSame(a, b string) bool { return naming.Fold(a) == naming.Fold(b) }

func headingsOf(columns []column) string {
	return list(lists.Map(columns, func(c column) string { return strconv.Quote(c.heading) }), ", ")
}

// freeHeading marks a new column's heading as the judge's, in a way that no other column has.
func freeHeading(name string, isTaken func(string) bool) string {
	heading := name + " (judge)"
	for n := 2; isTaken(heading); n++ {
		heading = fmt.Sprintf("%s (judge %d)", name, n)
	}
	return heading
}

// asText keeps a spreadsheet from taking a heading for a formula.
func asText(heading string) string {
	if strings.IndexAny(heading, "=+-@") == 0 {
		return "'" + heading
	}
	return heading
}
