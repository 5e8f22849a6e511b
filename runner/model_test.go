package runner

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"example.com/cpjudge/runner/problem"
)

const printsOK = "#include <stdio.h>\nint main(void) { return puts(\"ok\") < 0; }"

func TestResultsAreRememberedByContent(t *testing.T) {
	t.Parallel()
	r, p := newRunner(t, Options{Remember: true, CacheDir: t.TempDir()}), problemOf("1")
	program := build(t, r, p, source("ok.c", printsOK))
	for _, step := range []struct{ answer, want string }{{"ok", "AC false"}, {"no", "WA false"}, {"ok", "AC true"}} {
		p.Cases[0].Answer = problem.Text(step.answer)
		if got := judge(t, r, p, program)[0]; fmt.Sprint(got.Verdict, " ", got.Remembered) != step.want {
			t.Errorf("with the answer %s: got %s, remembered %t; want %s", step.answer, got.Verdict, got.Remembered, step.want)
		}
	}
}

func TestDigestSeesTheCheckersUnit(t *testing.T) {
	r, p := newRunner(t, Options{}), problemOf("1")
	before, err := r.Digest(p)
	p.Title = "another"
	same, _ := r.Digest(p)
	p.CheckerPoints = "percent"
	if after, _ := r.Digest(p); err != nil || same != before || after == before {
		t.Errorf("%s, with a new title %s, with a new unit %s; %v", before, same, after, err)
	}
}

func TestDerivedTimeLimit(t *testing.T) {
	for want, rule := range map[time.Duration]problem.Calibration{
		2 * time.Second:         {Factor: 5, Step: time.Second},
		3 * time.Second:         {Factor: 7.5, Step: time.Second},
		time.Second:             {Factor: 2, Step: time.Second},
		1200 * time.Millisecond: {Factor: 3, Step: 100 * time.Millisecond},
	} {
		if got, least := timeLimit(rule, 400*time.Millisecond), timeLimit(rule, 0); got != want || least != rule.Step {
			t.Errorf("%v: got %v and at least %v, want %v", rule, got, least, want)
		}
	}
}

func TestTwinsRunOnce(t *testing.T) {
	t.Parallel()
	r, p := newRunner(t, Options{}), problemOf("1", "2", "1")
	p.Checker = problem.Checker{Program: source("clock.c", `#include <stdio.h>
#include <time.h>
int main(void) { struct timespec now; timespec_get(&now, TIME_UTC); return fprintf(stderr, "%ld", now.tv_nsec) < 0; }`)}
	report, err := r.Load(p).Judge(t.Context(), build(t, r, p, source("ok.c", printsOK)), JudgeOptions{RunOnce: true, Serial: true})
	if err != nil {
		t.Fatal(err)
	}
	if got := report.Results; got[2].Case != "2" || got[2].Message != got[0].Message || got[1].Message == got[0].Message {
		t.Errorf("got %v", got)
	}
}

func TestGroupsAreScored(t *testing.T) {
	t.Parallel()
	r, p := newRunner(t, Options{}), problemOf("1", "2")
	p.Scoring, p.Groups = problem.Points, []problem.Group{{Name: "a", Points: 30}, {Name: "b", Points: 70}}
	p.Cases[0].Group, p.Cases[1].Group, p.Cases[1].Answer = "a", "b", problem.Text("no")
	report, err := r.Load(p).Judge(t.Context(), build(t, r, p, source("ok.c", printsOK)), JudgeOptions{})
	if err != nil || report.Points != 30 || report.Results[1].Message != "line 1, token 1: expected no, got ok" {
		t.Errorf("got %v, %v; want 30 points", report, err)
	}
}

func TestOnlyAnswerRunsTheReference(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	r, p := newRunner(t, Options{}), problemOf("1")
	p.Cases[0].Answer, p.Reference = nil, source("ok.c", printsOK)
	task := r.Load(p)
	if test, err := task.Input(t.Context(), p.Cases[0]); err != nil || test.Answer != nil {
		t.Errorf("Input gave %v, %v", test, err)
	}
	tests, err := task.Tests(t.Context())
	if err != nil || tests[0].Answer == nil || p.Cases[0].Answer != nil {
		t.Errorf("got %v, %v", tests, err)
	}
}

func TestOverridesLeaveTheProblemAlone(t *testing.T) {
	describe := func() *problem.Problem {
		p := problemOf()
		p.Checker = problem.Checker{Name: "icpc", Args: []string{"case_sensitive", "float_tolerance", "1"}}
		p.InputFormat, p.Constraints = "n", append(make([]string, 0, 9), "n <= 9")
		p.Groups = []problem.Group{{Name: "g", Constraints: []string{"n <= 5"}}}
		p.Gaps = []problem.Gap{{Keys: []string{"time_limit", "scoring"}}}
		p.Cases = []problem.Case{{
			Generate: []string{"1", "1"}, Limits: &problem.Limits{Time: time.Hour}, CheckerArgs: []string{"case_sensitive"},
		}}
		return p
	}
	p, keys := describe(), map[string]string{"time_limit": "1s", "ignore_case": "true", "tolerance": "0.1"}
	changed, err := Overrides{Keys: keys, InputFormat: "m", Where: []string{"m <= 2"}}.Apply(p)
	if err != nil {
		t.Fatal(err)
	} else if !reflect.DeepEqual(p, describe()) {
		t.Errorf("the original has become %+v", p)
	}
	c := changed.Cases[0]
	if c.Limits.Time != 0 || len(c.CheckerArgs) > 0 || changed.InputFormat != "m" || c.DescribedBy.InputFormat != "n" {
		t.Errorf("the copy is %+v", changed)
	}
}
