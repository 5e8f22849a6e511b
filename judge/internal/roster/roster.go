// Package roster reads the list of a class, as a spreadsheet or a learning platform saves it,
// finds students in it, and copies it with some cells changed.
package roster

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// Roster is a CSV file that lists a class.
type Roster struct {
	Entries   []Entry
	Rows      []Row // the headings, and all below them
	Separator string

	source
	columns columns
}

// Entry is one student of a roster.
type Entry struct {
	Name, ID string
	Details  string   // the first few other cells of its row, by which a coach can tell namesakes apart
	IsLate   bool     // as a Moodle worksheet in English says
	aliases  []string // every id, login and address in the row
	line     int
}

// Open parses a file. One that is not UTF-8 and has no BOM is decoded with other, which may be nil.
func Open(file problem.Data, other encoding.Encoding) (*Roster, error) {
	text, err := decode(file, other)
	if err != nil {
		return nil, err
	}
	r := &Roster{source: text}
	if err := r.findTable(); err != nil {
		return nil, err
	}
	return r, r.findStudents()
}

// Column returns the first column that has one of the headings, in any case and spacing, or else -1.
func (r *Roster) Column(headings ...string) int {
	return slices.IndexFunc(r.Rows[0].Cells, func(cell string) bool {
		return slices.ContainsFunc(headings, func(heading string) bool { return squeeze(heading) == squeeze(cell) })
	})
}

// PointsRow returns the row in which Canvas gives each assignment's points, or else -1.
func (r *Roster) PointsRow() int {
	if i := slices.IndexFunc(r.Rows[1:], isPointsRow); i >= 0 {
		return i + 1
	}
	return -1
}

func isPointsRow(row Row) bool {
	return slices.ContainsFunc(row.Cells, func(cell string) bool {
		return strings.EqualFold(strings.TrimSpace(cell), "Points Possible")
	})
}

// lateStatus is as in "Submitted for grading - 2 days 3 hours late".
var lateStatus = text.Regexp(`\d \w+ late\b`)

func (r *Roster) findStudents() error {
	byID, status := map[string]int{}, r.Column("Status")
	for i, row := range r.Rows[:r.endOfStudents()] {
		if slices.Equal(columnsOf(row.Cells), r.columns) { // the headings, which may be repeated
			continue
		} else if err := r.columns.check(row); err != nil {
			return err
		}
		e := r.columns.entry(row)
		e.IsLate = lateStatus().MatchString(row.Cell(status))
		isSubtotal := isSummary(row, e) && (e.ID == "" || e.ID == e.Name)
		if squeeze(e.Name) == "" || isSubtotal || isPointsRow(row) || r.isTestStudent(i, e) {
			continue
		}
		student := byID[e.ID]
		if student == 0 || e.ID == "" {
			r.Entries = append(r.Entries, e)
			student = len(r.Entries)
		} else if first := r.Entries[student-1]; first.Name != e.Name { // a student may be in two sections
			return fmt.Errorf("lines %d and %d give the id %s to both %s and %s",
				first.line, e.line, e.ID, first.Name, e.Name)
		}
		r.Rows[i].Student, byID[e.ID] = student, student
	}
	if i := slices.IndexFunc(r.Rows, Row.hasOpenQuote); i >= 0 {
		return fmt.Errorf("line %d has a quote that does not close at the end of its cell; close or remove it",
			r.Rows[i].line)
	} else if len(r.Entries) == 0 {
		return errors.New("it lists nobody below its headings")
	}
	return nil
}

// endOfStudents leaves out the last rows where they sum up the class. Those may have a count in place of an id.
func (r *Roster) endOfStudents() int {
	for i, row := range slices.Backward(r.Rows) {
		if e := r.columns.entry(row); squeeze(e.Name) != "" && !isSummary(row, e) {
			return i + 1
		}
	}
	return 0
}

// summaries are squeezed. Max and Min are not among them, as people are called that.
const summaries = "total totals grandtotal subtotal totalstudents sum count average averages avg mean median " +
	"classaverage overallaverage maximum minimum highest lowest 合计 总计 小计 合計 總計 平均 平均分 平均值 总人数 " +
	"tổng tổngcộng tổngsố trungbình итого всего среднее среднийбалл summe gesamt durchschnitt mittelwert " +
	"moyenne somme totale promedio média"

// isSummary reports whether a row is labelled like "Total" or "Total: 40", in the name's cell or before it.
func isSummary(row Row, e Entry) bool {
	label := e.Name
	if !strings.ContainsFunc(label, unicode.IsLetter) {
		first := slices.IndexFunc(row.Cells, func(cell string) bool { return squeeze(cell) != "" })
		label = row.Cell(first)
	}
	label, _, _ = strings.Cut(strings.ReplaceAll(label, "：", ":"), ":")
	return slices.Contains(strings.Fields(summaries), squeeze(label))
}

var hashedLogin = text.Regexp(`^[0-9a-f]{40}$`)

// isTestStudent knows the student that Canvas makes for a teacher to try a course.
// Its name is in that teacher's language, but it is listed last, and its login is a hash.
func (r *Roster) isTestStudent(i int, e Entry) bool {
	if i == len(r.Rows)-1 && i > 1 {
		login := r.Column("SIS Login ID")
		hasHash := func(row Row) bool { return hashedLogin().MatchString(row.Cell(login)) }
		if hasHash(r.Rows[i]) && !hasHash(r.Rows[i-1]) {
			return true
		}
	}
	return e.Name == "Student, Test" || e.Name == "Student Test"
}
