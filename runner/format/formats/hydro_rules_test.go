package formats

import (
	"testing"

	"example.com/cpjudge/runner/problem"
)

func hydroWith(config string) []string {
	return []string{"testdata/config.yaml=" + config, "testdata/1+", "testdata/2+", "testdata/j.cc"}
}

func TestHydroLanguages(t *testing.T) {
	for config, want := range map[string]string{
		"langs: [cc.cc14o2, cc.cc98, py.py2]":                   "[cpp python2] map[cpp:14] map[]",
		"langs: [cc.cc98, cc.cc17, cc.cc11, py]":                "[cpp python python2] map[cpp:17] map[]",
		"time_limit_rate: {c: 3}\nmemory_limit_rate: {java: 2}": "[] map[] map[c:{3 1} java:{1 2}]",
		"time_limit_rate: {py.py3: 3}":                          "[] map[] map[pypy:{1 1} python:{3 1} python2:{1 1}]",
		"time_limit_rate: {cc.cc11: 3, cc.cc17: 2}":             "[] map[] map[cpp:{3 1}]",
		"time_limit_rate: {cc: 3, c: 2}\nlangs: [cc.cc17, c]":   "[cpp c] map[cpp:17] map[c:{2 1}]",
	} {
		p := load(t, hydroWith(config)...)
		prints(t, want, p.AllowedLanguages, p.Standards, p.Rates)
	}
	refuses(t, "the rates of", hydroWith("time_limit_rate: {c: -1}")...)
	p := load(t, hydroWith("checker_type: testlib\nchecker: {file: j.cc, lang: cc.cc11}")...)
	prints(t, "11", p.Checker.Program.Standard)
}

func TestHydroNeedsALaterSubtask(t *testing.T) {
	const first = "subtasks:\n- {score: 70, if: [2], cases: [{input: 1.in}]}\n"
	p := load(t, hydroWith(first+"- {score: 30, cases: [{input: 2.in}]}")...)
	scores(t, p, map[string]string{"AC WA": "WA 0/100", "WA AC": "WA 30/100", "AC AC": "AC 100/100"})
	prints(t, "[{subtask2 30 false []} {subtask1 70 false [subtask2]}]", groupsOf(p))
	refuses(t, "has an if of its own", hydroWith(first+"- {score: 30, if: [1], cases: [{input: 2.in}]}")...)
}

func TestHydroMissesHalfOfATest(t *testing.T) {
	for file, want := range map[string]string{"3.in": "3.in has no output", "3.out": "3.out has no input"} {
		mentions(t, load(t, append(hydroWith(""), "testdata/"+file)...).Incomplete, want)
	}
	prints(t, "true", load(t, append(hydroWith(""), "testdata/1.out", "testdata/a.out")...).Incomplete == "")
}

func TestHydroRefusesAProgramThatAsksTheSite(t *testing.T) {
	list := append(hydroWith("type: interactive\ninteractor: k.cc"), `testdata/k.cc=getenv("HYDRO_TESTCASE")`)
	refuses(t, "the environment variable HYDRO_TESTCASE", list...)
}

func TestHydroKeepsAStatedVerdictBesideItsScore(t *testing.T) {
	p := load(t, hydroWith("subtasks: [{score: 50, cases: [{input: 1.in}, {input: 2.in}]}]")...)
	for _, test := range []struct {
		first problem.Outcome
		want  string
	}{
		{problem.Outcome{Verdict: problem.AC, Points: new(40.0)}, "AC 40 []"},
		{problem.Outcome{Verdict: problem.TLE, Points: new(7.0)}, "TLE 7 []"},
		{problem.Outcome{Verdict: problem.WA, Share: new(1.0)}, "WA 50 []"},
		{problem.Outcome{Verdict: problem.AC, Share: new(0.55)}, "AC 27 []"},
		{problem.Outcome{Verdict: problem.AC}, "AC 0 []"},
		{problem.Outcome{Verdict: problem.AC, Points: new(51.0)}, "JE 0 []"},
	} {
		test.first.Case, test.first.Stated = "1", true
		score := problem.NewEvaluator(p).Score([]problem.Outcome{test.first, {Case: "2", Verdict: problem.AC}}, nil)
		prints(t, test.want, score.Verdict, score.Points, problem.NewEvaluator(p).Lost(test.first))
	}
}
