package native

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"example.com/cpjudge/runner/problem"
)

// judged reads outcomes such as "a=AC b=0.5", where a number is a checker's points.
func judged(s string) (outcomes []problem.Outcome) {
	for field := range strings.FieldsSeq(s) {
		name, verdict, _ := strings.Cut(field, "=")
		o := problem.Outcome{Case: name, Verdict: problem.Verdict(verdict)}
		if points, err := strconv.ParseFloat(verdict, 64); err == nil {
			o.Verdict, o.Points = problem.WA, &points
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

// fourCases loads the cases a to d. If keys has groups, they are in x, y, y and z.
func fourCases(t *testing.T, keys string, files ...string) *problem.Problem {
	var cases string
	for i, group := range strings.Fields("x y y z") {
		if !strings.Contains(keys, "group") {
			group = ""
		}
		cases += fmt.Sprintf("case.%c = {input = 1, answer = 1, group = %q}\n", 'a'+i, group)
	}
	return mustLoadP(t, keys, cases, files...)
}

func TestScore(t *testing.T) {
	const (
		groups = "group.x.points = 10\ngroup.y.points = 40\ngroup.y.per_case = true\ngroup.y.needs = ['x']\ngroup.z.points = 50\ngroup.z.needs = ['y']\n"
		points = "scoring = 'points'\n"
	)
	for _, tt := range []struct{ keys, outcomes, want string }{
		{"", "a=AC b=AC c=1 d=AC", "AC 100"},
		{"", "a=AC b=AC c=0.9 d=AC", "WA 0"},
		{"", "a=AC b=TLE c=WA d=SKIP", "TLE 0"},
		{"", "a=WA b=JE c=RE", "JE 0"},
		{"", "b=AC", "AC 0"},
		{"", "a=SKIP b=SKIP", "SKIP 0"},
		{"", "a=SKIP b=AC c=AC d=AC", "AC 0"},
		{"scoring = 'golf'", "a=AC b=AC c=AC d=AC reuse=AC", "AC 100"},
		{points, "a=AC b=AC c=AC d=AC reuse=WA", "WA 0"},
		{points, "a=AC b=0.2 c=RE d=AC", "WA 55"},
		{points, "a=2", "JE 0"},
		{points, "a=-1", "JE 0"},
		{points, "a=NaN", "JE 0"},
		{points + "checker_points = 'percent'", "a=100 b=20", "WA 30"},
		{points + "checker_points = 'points'", "a=25 b=25", "AC 50"},
		{groups, "a=AC b=AC c=AC d=AC", "AC 100 AC AC AC"},
		{groups, "a=AC b=AC c=AC d=0.5", "WA 75 AC AC WA"},
		{groups, "a=AC b=AC c=TLE d=AC", "TLE 30 AC TLE SKIP"},
		{groups, "a=WA b=AC c=AC d=AC", "WA 0 WA SKIP SKIP"},
		{groups, "a=AC b=AC d=AC", "AC 30 AC SKIP SKIP"},
		{groups + "checker_points = 'points'", "a=10 b=20 c=20 d=7", "WA 57 AC AC WA"},
		{groups + "group.z.aggregate = 'all'", "a=AC b=AC c=AC d=0.5", "WA 50 AC AC WA"},
		{groups + "group.y.aggregate = 'max'", "a=AC b=0.5 c=0.25 d=AC", "WA 30 AC WA SKIP"},
		{groups + "checker_points = 'score'", "a=3 b=4 c=5 d=-1", "AC 11 AC AC AC"},
		{points + "cap_points = true", "a=2 b=-1", "WA 25"},
		{points + "checker_points = 'none'", "a=AC b=1", "WA 25"},
	} {
		p := fourCases(t, tt.keys)
		s := problem.NewEvaluator(p).Score(judged(tt.outcomes), nil)
		got := fmt.Sprintf("%s %.6g", s.Verdict, s.Points)
		for _, g := range s.Groups {
			got += " " + string(g.Verdict)
		}
		namesKey := strings.Contains(s.Message, "checker_points")
		if got != tt.want || s.Max != 100 || namesKey != (s.Verdict == problem.JE && !strings.Contains(tt.outcomes, "JE")) {
			t.Errorf("%q, %s: got %s of %v (%s), want %s", tt.keys, tt.outcomes, got, s.Max, s.Message, tt.want)
		}
	}
	p := fourCases(t, "")
	for outcome, want := range map[string]bool{"a=1": true, "a=0.99": false, "a=5": false} {
		wantEqual(t, problem.NewEvaluator(p).Weigh(judged(outcome)[0]).Verdict == problem.AC, want)
	}
}

func TestSubmissions(t *testing.T) {
	files := []string{"accepted/.DS_Store", "accepted/a.py~", "acepted/a.py"}
	for _, e := range submissionFolders {
		files = append(files, e.label+"/a.py")
	}
	for i := range files {
		files[i] = "problems/p/submissions/" + files[i]
	}
	p := fourCases(t, "scoring = 'points'", files...)
	wantEqual(t, fmt.Sprint(p.Warnings), `[the folder "../problems/p/submissions/acepted" is ignored; did you mean accepted?]`)
	for outcomes, want := range map[string]string{
		"a=AC b=AC c=AC d=1": "accepted",
		"a=WA b=WA":          "wrong_answer",
		"a=AC b=WA":          "partially_accepted wrong_answer",
		"a=WA b=TLE":         "time_limit_exceeded",
		"a=RE":               "run_time_error",
		"a=RE b=MLE":         "memory_limit_exceeded run_time_error",
		"a=WA b=RE":          "",
		"a=AC b=JE":          "",
		"a=SKIP":             "",
	} {
		var fits []string
		evaluator, weighed := problem.NewEvaluator(p), judged(outcomes)
		for i, o := range weighed {
			weighed[i] = evaluator.Weigh(o)
		}
		for _, s := range p.Submissions {
			if s.Expected.Check(weighed, evaluator.Score(weighed, nil)) == nil {
				fits = append(fits, s.Label)
			}
		}
		wantEqual(t, outcomes+": "+strings.Join(fits, " "), outcomes+": "+want)
	}
}
