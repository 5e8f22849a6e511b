package gradebook

import (
	"strconv"
	"strings"
	"testing"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/roster"
	"example.com/cpjudge/runner/problem"
)

// judged returns a roster with a sheet on pairs (100 points) and sum (50).
// Each student has two words in marks: a score, missing, ambiguous or JE.
func judged(t *testing.T, text, marks string) (*roster.Roster, *record.Grading) {
	t.Helper()
	r, err := roster.Open(problem.Text(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	sheet := record.NewGrading("week-3.zip")
	sheet.Problems = []record.Problem{
		{ID: "pairs", Letter: "A", Title: "Close pairs", MaxScore: 100},
		{ID: "sum", Letter: "B", MaxScore: 50},
	}
	for i, e := range r.Entries {
		sheet.Contestants = append(sheet.Contestants, record.Standing{Name: e.Name, ID: e.ID, RosterRow: i + 1})
	}
	for i, word := range strings.Fields(marks) {
		cell := record.Match{Contestant: r.Entries[i/2].Name, Problem: sheet.Problems[i%2].ID}
		result := record.Graded{Entry: record.Entry{Contestant: cell.Contestant, Problem: cell.Problem}}
		switch word {
		case record.Missing:
			sheet.Missing = append(sheet.Missing, cell)
			continue
		case record.Ambiguous:
			sheet.Ambiguous = append(sheet.Ambiguous, cell)
			continue
		case "JE":
			result.Verdict = problem.JE
		default:
			result.Score, _ = strconv.ParseFloat(word, 64)
		}
		sheet.Results = append(sheet.Results, result)
	}
	return r, sheet
}

func filled(t *testing.T, text, marks string, named ...string) *Book {
	t.Helper()
	r, sheet := judged(t, text, marks)
	book, err := Fill(r, sheet, named)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return book
}

// canvasOf returns an export of one student. Each argument has the assignments' cells of one row.
func canvasOf(headings, points, grades string) string {
	return "Student,ID,Section," + headings + ",Final Score\n" +
		"    Points Possible,,," + points + ",(read only)\n" +
		`"Lee, Ann",1,A,` + grades + ",90.00\n"
}

func TestCanvasColumns(t *testing.T) {
	const total = ",pairs + sum (judge)"
	for _, c := range []struct{ why, headings, grades, named, added, addedPoints, want string }{
		{"each has its own", "Week 3: Sum (7),Problem A (8)", ",", "", "", "", "5,20"},
		{"zeros are no grades", "Week 3: Sum (7),Problem A (8)", "0.00,", "", "", "", "5,20"},
		{"whole titles", "Sum (7),Close Pairs (8)", "1.00,2.00", "", "", "", "5,20"},
		{"the download's name", "Week 2 (7),Week 3 (8)", ",", "", "", "", ",16.67"},
		{"one lacks its own", "Essay (7),Pairs (8)", "1.00,", "", ",sum (judge)", ",50", "1.00,20,25"},
		{"none is meant", "Essay (7),Exam (8)", "1.00,", "", total, ",150", "1.00,,125"},
		{"others' grades", "Sum of series (7),Week 3 (8)", "1.00,B+", "", total, ",150", "1.00,B+,125"},
		{"last week's letters", "A (7),Problem B (8)", "1.00,2.00", "", total, ",150", "1.00,2.00,125"},
		{"a letter in a title", "Quiz A (7),Section B (8)", ",", "", total, ",150", ",,125"},
		{"two fit", "Pairs (7),Pairs (8)", ",", "", total, ",150", ",,125"},
		{"a title is taken", "Essay (7),pairs + sum (judge) (8)", ",2", "", ",pairs + sum (judge 2)", ",150", ",2,125"},
		{"the total by title", "Essay (7),Pairs (8)", "1.00,", "essay", "", "", "8.33,"},
		{"problems by number", "Essay (7),Exam (8)", ",", "sum=8|a=Essay (7)", "", "", "10,10"},
		{"two in one", "Essay (7),Exam (8)", ",", "sum=Exam|pairs=8", "", "", ",16.67"},
	} {
		named := strings.FieldsFunc(c.named, func(r rune) bool { return r == '|' })
		got := filled(t, canvasOf(c.headings, "10.00,20.00", c.grades), "100 25", named...).Content
		if want := canvasOf(c.headings+c.added, "10.00,20.00"+c.addedPoints, c.want); string(got) != want {
			t.Errorf("%s:\n%s\nwant\n%s", c.why, got, want)
		}
	}
}

func TestScales(t *testing.T) {
	for points, want := range map[string]string{
		"10.00": "8.33", `"10,00"`: `"8,33"`, `"1,500.00"`: "1250", `"1.000,00"`: `"833,33"`, "0.00": "125", "": "125",
	} {
		got := filled(t, canvasOf("Homework (7)", points, ""), "100 25").Content
		if string(got) != canvasOf("Homework (7)", points, want) {
			t.Errorf("with %s points:\n%s", points, got)
		}
	}
}

func TestCellsThatGetNoMark(t *testing.T) {
	for _, c := range []struct{ text, marks, want, warnings string }{
		{
			"Student,ID,Section,Sum (7)\nPoints Possible,,,5\nAnn,1,A,3\nBo,2,A,\nCy,3,A,EX\nDi,4,A,N/A\nEd,5,A,4\n",
			"1 JE  2 ambiguous  3 0  ambiguous 0  missing missing",
			"Student,ID,Section,Sum (7),pairs (judge)\nPoints Possible,,,5,100\n" +
				"Ann,1,A,,1\nBo,2,A,,2\nCy,3,A,EX,3\nDi,4,A,N/A,\nEd,5,A,0,0\n",
			"left empty: Ann; Bo; Di|import it: Ann (3)|as it was: Cy; Di|replaced: Ed (4 → 0)",
		},
		{
			"ID,Name,Bewertung,Bestwertung,Bewertung kann geändert werden\n" +
				"1,Ann,\"3,00\",\"10,00\",Ja\n2,Bo,,\"10,00\",Ja\n3,Cy,\"1,00\",\"10,00\",Nein\n",
			"100 ambiguous  100 missing  100 50",
			"ID,Name,Bewertung,Bestwertung,Bewertung kann geändert werden\n" +
				"1,Ann,\"\",\"10,00\",Ja\n2,Bo,\"6,67\",\"10,00\",Ja\n3,Cy,\"1,00\",\"10,00\",Nein\n",
			"left empty: Ann|import it: Ann (3,00)|as it was: Cy",
		},
		{
			"name;id;Total\nAnn;1;7\nBo;2\nAnn;1;\nTotal;;7",
			"12.5 50  JE 50",
			"name;id;Total;A;B;total (judge)\nAnn;1;7;12,5;50;62,5\nBo;2;;;50;\nAnn;1;;12,5;50;62,5\nTotal;;7;;;",
			"left empty: Bo",
		},
	} {
		book := filled(t, c.text, c.marks)
		if string(book.Content) != c.want {
			t.Errorf("got\n%s\nwant\n%s", book.Content, c.want)
		}
		got, want := book.Warnings(), strings.Split(c.warnings, "|")
		for i := range want {
			if len(got) != len(want) || !strings.HasSuffix(got[i], want[i]) {
				t.Fatalf("the warnings are %q, want %q", got, want)
			}
		}
	}
}

func TestNamedColumnsOfAPlainList(t *testing.T) {
	got := filled(t, "name,Lab 1,Lab 2\nAnn,3,4\n", "100 25", "lab 2", "sum=Bonus, in full").Content
	if want := "name,Lab 1,Lab 2,\"Bonus, in full\"\nAnn,3,125,25\n"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBrokenProblemLeavesNoScale(t *testing.T) {
	text := canvasOf("Homework (7)", "10", "")
	r, sheet := judged(t, text, "100 missing")
	sheet.Problems[1] = record.Problem{ID: "sum", Error: "it has no cases"}
	if book, err := Fill(r, sheet, nil); err != nil || string(book.Content) != text {
		t.Errorf("got %+v, %v", book, err)
	}
}

func TestRefusals(t *testing.T) {
	export := canvasOf("Lab (7),Lab (8)", "10,10", ",")
	for _, c := range []struct {
		text, want string
		named      []string
		change     func(*record.Grading)
	}{
		{text: "Identifier,Grade,Scale,Grade can be changed\n1,,\"Bad\nGood\",Yes", want: "scale of words"},
		{text: "Identifier,Grade,Maximum Grade\n1,,10\n2,,20", want: "both 10 and 20"},
		{text: "Identifier,Grade,Maximum Grade\n1,,NaN", want: "not a number"},
		{text: export, named: []string{"Lab"}, want: "give the whole heading"},
		{text: export, named: []string{"Final Score"}, want: "neither a column for marks"},
		{text: export, named: []string{"7", "sum=7"}, want: "twice"},
		{text: export, named: []string{"sum="}, want: "needs a heading"},
		{text: "name\nAnn", named: []string{"smu=Lab"}, want: "a problem that is graded"},
		{export, "no maximum", []string{"7"}, func(g *record.Grading) { g.Problems[0].MaxScore = 0 }},
		{export, "every mark would be 0", nil, func(g *record.Grading) { g.Contestants[0].Absent = true }},
		{export, "judged with", nil, func(g *record.Grading) { g.Contestants[0].RosterRow = 0 }},
		{export, "judged with", nil, func(g *record.Grading) { g.Contestants[0].ID = "2" }},
	} {
		r, sheet := judged(t, c.text, "")
		if c.change != nil {
			c.change(sheet)
		}
		if _, err := Fill(r, sheet, c.named); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q with %q gave %v, want %q", c.text, c.named, err, c.want)
		}
	}
}
