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

	for _, keys := range []string{"score_precision = -1", "time_factors.c = 0", "accept_partial = true"} {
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
