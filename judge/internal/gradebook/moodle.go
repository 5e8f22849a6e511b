package gradebook

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/roster"
)

// A grading worksheet is written by mod/assign/gradingtable.php, in the teacher's language, and read by
// mod/assign/feedback/offline. That skips a grade that is empty, locked or above the maximum.
const (
	gradeHeadings   = "Grade|Bewertung|Note|Calificación|Avaliação|Nota|Оценка|成绩|评分"
	maximumHeadings = "Maximum grade|Bestwertung|Note maximale|Calificación máxima|Nota máxima|Максимальная оценка|最高分"
	lockHeadings    = "Grade can be changed|Bewertung kann geändert werden|La note peut être modifiée|" +
		"La calificación puede ser cambiada|A nota pode ser alterada|Оценка может быть изменена|允许更改成绩"
	wordsForNo = "no nein non não нет 否"
)

func columnOf(r *roster.Roster, headings string) int {
	return r.Column(strings.Split(headings, "|")...)
}

func isMoodle(r *roster.Roster) bool {
	return columnOf(r, gradeHeadings) >= 0 && (columnOf(r, maximumHeadings) >= 0 || columnOf(r, lockHeadings) >= 0)
}

// moodle is for the worksheet of one assignment, which takes the total.
func moodle(r *roster.Roster) (platform, error) {
	maximum, err := maximumOf(r)
	if err != nil {
		return platform{}, err
	}
	grade, lock := column{index: columnOf(r, gradeHeadings)}, columnOf(r, lockHeadings)
	grade.heading = r.Rows[0].Cell(grade.index)
	grade.points, _ = parseNumber(maximum)
	return platform{
		name: "Moodle", open: []column{grade}, hasComma: hasDecimalComma(maximum),
		choose: func(sheet *record.Grading) []column {
			grade.problems = sheet.Problems
			return []column{grade}
		},
		isClosed: func(row roster.Row, _ string) bool {
			return slices.Contains(strings.Fields(wordsForNo), naming.Fold(row.Cell(lock)))
		},
	}, nil
}

// maximumOf returns the maximum grade, which every row repeats.
func maximumOf(r *roster.Roster) (maximum string, _ error) {
	column := columnOf(r, maximumHeadings)
	if column < 0 {
		return "", errors.New("the worksheet gives no maximum grade, and the judge cannot mark on a scale of " +
			"words; have Moodle grade that assignment in points, and download the worksheet again")
	}
	for _, row := range r.Rows {
		if row.Student == 0 {
			continue
		}
		points, isNumber := parseNumber(row.Cell(column))
		if !isNumber || points <= 0 {
			return "", fmt.Errorf("the maximum grade of %s is %q, and not a number above 0; check the assignment's "+
				"points in Moodle, and download the worksheet again", r.Entries[row.Student-1].Name, row.Cell(column))
		} else if earlier, _ := parseNumber(maximum); maximum != "" && earlier != points {
			return "", fmt.Errorf("the worksheet has both %s and %s as its maximum grade; "+
				"give one assignment's, as Moodle made it", maximum, row.Cell(column))
		}
		maximum = row.Cell(column)
	}
	return maximum, nil
}
