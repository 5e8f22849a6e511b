package native

import (
	"testing"
	"time"

	"example.com/cpjudge/runner/problem"
)

func TestSystemRules(t *testing.T) {
	p := mustLoadP(t, `score_precision = 0
		code_limit = "2KiB"
		time_factors = {Python = 3, java = 2}
		memory_factors.java = 1.5
		standards.cpp = 14
		jury_time_limit = 60`, "")
	wantEqual(t, p.ScorePrecision, new(0))
	wantEqual(t, p.CodeLimit, int64(2048))
	wantEqual(t, p.Rates, map[string]problem.Rate{"python": {Time: 3}, "java": {Time: 2, Memory: 1.5}})
	wantEqual(t, p.Standards, map[string]string{"cpp": "14"})
	wantEqual(t, p.JuryLimits, problem.Limits{Time: time.Minute})

	for _, keys := range []string{"score_precision = -1", "time_factors.c = 0", "accept_partial = true", "points = 0", "points = nan"} {
		if _, err := loadP(keys, ""); err == nil {
			t.Errorf("%s was taken", keys)
		}
	}
}

func TestAcceptPartial(t *testing.T) {
	p := mustLoadP(t, "accept_partial = true\ngroup.a.points = 30\ngroup.b.points = 70", `[case]
		s = {input = 1, answer = 1, sample = true}
		a = {input = 1, answer = 1, group = "a"}
		b = {input = 1, answer = 1, group = "b"}`)
	for _, test := range []struct {
		s, a, b, want problem.Verdict
		points        float64
	}{{problem.AC, problem.AC, problem.WA, problem.AC, 30}, {problem.WA, problem.AC, problem.AC, problem.AC, 100}, {problem.AC, problem.TLE, problem.WA, problem.TLE, 0}} {
		score := problem.NewEvaluator(p).Score([]problem.Outcome{
			{Case: "s", Verdict: test.s}, {Case: "a", Verdict: test.a}, {Case: "b", Verdict: test.b},
		}, nil)
		wantEqual(t, []any{score.Verdict, score.Points, score.Max}, []any{test.want, test.points, 100.0})
	}
}

func TestWhatAProblemIsWorth(t *testing.T) {
	const byCase, group = "scoring = 'points'\n", "group.g = {points = 30, per_case = true}\n"
	for _, test := range []struct {
		keys, a, b string
		half, most float64 // with only the first case passed, and with both; 0 if the problem gives no marks
	}{
		{"points = 20", "", "", 0, 20},
		{byCase + "points = 20", "", "", 10, 20},
		{byCase + "points = 20", "points = 5", "", 5, 20},
		{byCase, "points = 5", "", 5, 100},
		{byCase, "points = 5", "points = 15", 5, 20},
		{byCase, "points = 90", "points = 60", 90, 150},
		{byCase + "points = 30", "points = 5", "points = 15", 0, 0},
		{group + "points = 30", "group = 'g'", "group = 'g'", 15, 30},
		{group + "points = 20", "group = 'g'", "group = 'g'", 0, 0},
		{group, "group = 'g'\npoints = 5", "group = 'g'\npoints = 15", 0, 0},
	} {
		p := mustLoadP(t, test.keys, "[case.a]\ninput = 1\nanswer = 1\n"+test.a+"\n[case.b]\ninput = 2\nanswer = 2\n"+test.b)
		if gap := p.Unfit(); (gap != nil) != (test.most == 0) {
			t.Errorf("%+v has the gap %v", test, gap)
		} else if gap == nil {
			score := func(b problem.Verdict) problem.Score {
				return problem.NewEvaluator(p).Score([]problem.Outcome{{Case: "a", Verdict: problem.AC}, {Case: "b", Verdict: b}}, nil)
			}
			got := []float64{score(problem.WA).Points, score(problem.AC).Points, score(problem.AC).Max}
			wantEqual(t, got, []float64{test.half, test.most, test.most})
		}
	}
}
