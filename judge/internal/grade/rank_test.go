package grade

import (
	"fmt"
	"testing"

	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

func TestRanks(t *testing.T) {
	sheet := record.NewGrading("class")
	sheet.Problems = []record.Problem{{ID: "golf", Scoring: problem.Golf}, {ID: "p", Scoring: problem.Points}, {ID: "q", Scoring: problem.Points}}
	for _, name := range []string{"none", "sum", "Whole", "long", "short", "best"} {
		sheet.Contestants = append(sheet.Contestants, record.Standing{Name: name})
	}
	add := func(name, id string, verdict problem.Verdict, score float64, bytes int) {
		sheet.Results = append(sheet.Results, record.Graded{Entry: record.Entry{Contestant: name, Problem: id, Verdict: verdict, Score: score, Bytes: bytes}})
	}
	add("best", "golf", problem.AC, 100, 900)
	add("best", "p", problem.WA, 1, 900)
	add("long", "golf", problem.AC, 100, 51)
	add("short", "golf", problem.AC, 100, 50)
	add("short", "p", problem.WA, 0, 999)
	add("sum", "p", problem.WA, 0.1, 1)
	add("sum", "q", problem.WA, 0.2, 1)
	add("Whole", "p", problem.WA, 0.3, 1)
	add("Whole", "golf", problem.WA, 0, 7)
	arrange(sheet)
	const want = "[[1 best 101 900] [2 short 100 50] [3 long 100 51] [4 sum 0.3 0] [4 Whole 0.3 0] [6 none 0 0]]"
	var rows [][]any
	for _, c := range sheet.Contestants {
		rows = append(rows, []any{c.Rank, c.Name, c.Total, c.Bytes})
	}
	if got := fmt.Sprint(rows); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
