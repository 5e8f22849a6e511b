// Package gradebook puts a class's marks into a copy of its roster, in the form that the roster's platform imports.
package gradebook

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/roster"
)

// platform is what the roster's system makes of a copy.
type platform struct {
	name string // empty for a plain list
	// open are the columns that a flag may name.
	open []column
	// choose picks the columns where no flag does.
	choose func(*record.Grading) []column
	// add makes a column for a heading that the roster lacks. It is nil where a slip would go unnoticed.
	add func(heading string, problems []record.Problem) column
	// isClosed reports whether a student's cell must stay as it is.
	isClosed func(row roster.Row, cell string) bool

	hasComma bool // in place of a decimal point
}

// column takes the sum of the marks of some problems.
type column struct {
	heading string
	index   int
	isNew   bool
	// pointsRow is where a new column states its points, or 0.
	pointsRow int
	points    float64 // that marks are scaled to, or 0
	problems  []record.Problem
}

// most returns the greatest sum, or 0 if that is not known.
func (c column) most() (sum float64) {
	for _, t := range c.problems {
		if t.MaxScore == 0 {
			return 0
		}
		sum += t.MaxScore
	}
	return sum
}

// Book is a roster with its marks.
type Book struct {
	Content []byte

	platform
	columns []column
	graded  int // problems
	// These list students by name.
	unsettled, cleared, closed, replaced, unlisted []string
	filled, emptied                                int // cells
}

// Fill puts the marks into the columns that are named, each as HEADING or PROBLEM=HEADING, or else into
// those that are plainly meant. It fails in the same ways for a sheet that has not been judged yet.
func Fill(r *roster.Roster, sheet *record.Grading, named []string) (*Book, error) {
	students, err := studentsOf(r, sheet)
	if err != nil {
		return nil, err
	}
	b := &Book{graded: len(sheet.Problems)}
	if b.platform, err = platformOf(r); err != nil {
		return nil, err
	}
	if len(named) == 0 {
		b.columns = b.choose(sheet)
	} else if b.columns, err = b.namedColumns(named, sheet.Problems); err != nil {
		return nil, err
	}
	marks, lacksBest := sheet.Marks(), sheet.LacksBest()
	maps.DeleteFunc(marks, func(cell record.Cell, mark record.Mark) bool {
		return lacksBest[cell.Problem] && mark.Score > 0
	})
	var edits []roster.Edit
	for _, c := range b.columns {
		isUnbounded := func(t record.Problem) bool { return t.MaxScore == 0 && t.Error == "" }
		if i := slices.IndexFunc(c.problems, isUnbounded); i >= 0 && c.points > 0 {
			return nil, fmt.Errorf("%s has no maximum, so its marks cannot be scaled to the %g points of %q; "+
				"take them from --csv", c.problems[i].ID, c.points, c.heading)
		}
		edits = append(edits, b.fill(c, r.Rows, students, marks))
	}
	for _, s := range sheet.Contestants {
		if s.RosterRow == 0 {
			b.unlisted = append(b.unlisted, s.Name)
		}
	}
	b.Content, err = r.Copy(edits)
	return b, err
}

func platformOf(r *roster.Roster) (platform, error) {
	switch {
	case isCanvas(r):
		return canvas(r), nil
	case isMoodle(r):
		return moodle(r)
	}
	return plain(r), nil
}

// studentsOf returns the contestants by their number in the roster, which must be the one that they were judged with.
func studentsOf(r *roster.Roster, sheet *record.Grading) (map[int]record.Standing, error) {
	const advice = "give the roster that the shards were judged with, or judge them again with this one"
	students, anyPresent := map[int]record.Standing{}, false
	for _, s := range sheet.Contestants {
		if s.RosterRow != 0 {
			students[s.RosterRow], anyPresent = s, anyPresent || !s.Absent
		}
	}
	if len(students) != len(r.Entries) {
		return nil, fmt.Errorf("the roster lists %d, and the results have %d from a roster; %s",
			len(r.Entries), len(students), advice)
	}
	for i, e := range r.Entries {
		s := students[i+1]
		// A namesake's name has a number or an id after it.
		if s.Name != e.Name && !strings.HasPrefix(s.Name, e.Name+" (") || e.ID != "" && s.ID != e.ID {
			return nil, fmt.Errorf("the results do not have %s where the roster does; %s", e.Name, advice)
		}
	}
	if !anyPresent {
		return nil, errors.New("nobody in the download is on the roster, so every mark would be 0; " +
			"--dry-run shows the names that were found")
	}
	return students, nil
}

// fill returns one column's cells, and notes whose did not simply get a mark.
func (b *Book) fill(c column, rows []roster.Row, students map[int]record.Standing, marks marks) roster.Edit {
	cells := map[int]string{}
	if c.pointsRow > 0 && c.most() > 0 {
		cells[c.pointsRow] = b.format(c.most())
	}
	if c.isNew {
		cells[0] = c.heading
	}
	for i, row := range rows {
		if row.Student == 0 {
			continue
		}
		name, old := students[row.Student].Name, ""
		if !c.isNew {
			old = row.Cell(c.index)
		}
		mark, isSettled := c.markOf(name, marks)
		switch {
		case b.isClosed != nil && b.isClosed(row, old):
			b.closed = append(b.closed, name)
		case !isSettled:
			cells[i] = ""
			b.unsettled = append(b.unsettled, name)
			b.emptied++
			if old != "" {
				b.cleared = append(b.cleared, fmt.Sprintf("%s (%s)", name, old))
			}
		default:
			cells[i] = b.format(mark)
			b.filled++
			if before, isNumber := parseNumber(old); old != "" && (!isNumber || before != mark) {
				b.replaced = append(b.replaced, fmt.Sprintf("%s (%s → %s)", name, old, cells[i]))
			}
		}
	}
	return roster.Edit{Column: c.index, IsNew: c.isNew, Cells: cells}
}

type marks = map[record.Cell]record.Mark

// markOf returns a student's sum on the column's scale, rounded to hundredths as the platforms show it.
func (c column) markOf(student string, marks marks) (sum float64, isSettled bool) {
	for _, t := range c.problems {
		mark, found := marks[record.Cell{Contestant: student, Problem: t.ID}]
		if !found || !mark.IsSettled() {
			return 0, false
		}
		sum += mark.Score
	}
	if c.points > 0 {
		if c.most() == 0 { // a problem is broken
			return 0, false
		}
		sum *= c.points / c.most()
	}
	return hundredths(sum), true
}

func hundredths(x float64) float64 { return math.Round(x*100) / 100 }

func (p platform) format(x float64) string {
	text := strconv.FormatFloat(hundredths(x), 'f', -1, 64)
	if p.hasComma {
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}

// parseNumber takes the last point or comma for the decimal sign, as Canvas does. An export always has decimals.
func parseNumber(text string) (x float64, ok bool) {
	digits := strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \u00a0\u202f'’", r) {
			return -1
		}
		return r
	}, strings.ReplaceAll(text, ",", "."))
	digits = strings.Replace(digits, ".", "", max(0, strings.Count(digits, ".")-1))
	x, err := strconv.ParseFloat(digits, 64)
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}

func hasDecimalComma(number string) bool {
	return strings.LastIndex(number, ",") > strings.LastIndex(number, ".")
}
