package hydro_test

import (
	"testing"

	"example.com/cpjudge/runner/format/native"
	. "example.com/cpjudge/runner/format/testdata/formattest"
	"example.com/cpjudge/runner/problem"
)

func TestHydroSubtasks(t *testing.T) {
	p := Load(t, "problem.yaml=title: Sum\npid: P1", "testdata/1+", "testdata/2+", "testdata/3+", `testdata/config.yaml=
time: 500ms
memory: 64m
filename: sum
langs: [cc.cc17, cc, py.py3]
subtasks:
  - {score: 30, cases: [{input: 1.in, output: 1.ans}]}
  - if: [1]
    time: 2000
    cases: [{input: 2.in, output: 2.ans}, {input: 1.in, output: 1.ans, time: 0.5s}]
  - {type: sum, score: 10, colour: red, cases: [{input: 1.in, output: 1.ans}, {input: 2.in, output: 2.ans}, {input: 3.in, output: 3.ans}]}`)
	Prints(t, "hydro Sum 500ms 64 sum.in [cpp python] trimmed", p.Format, p.Title, p.Limits.Time, p.Limits.Memory>>20, p.InputFile, p.AllowedLanguages, p.Checker.Name)
	Prints(t, "[1 2 1-2 2-2 3] [subtask1+subtask2 subtask2 subtask3 subtask3 subtask3]", CaseNames(p), GroupsOfCases(p))
	Prints(t, "500ms 2s", p.LimitsOf(p.Cases[0]).Time, p.LimitsOf(p.Cases[1]).Time)
	Mentions(t, p.Warnings, `"colour"`)
	Scores(t, p, map[string]string{
		"AC AC AC AC AC": "AC 100/100", "AC TLE WA WA AC": "TLE 34/100", "WA AC AC WA WA": "WA 3/100", "AC WA:0.51 WA:0.5 WA WA": "WA 61/100",
	})
	Must(t, native.SetKey(p, "time_limit", "3s"))
	Prints(t, "3s", p.LimitsOf(p.Cases[1]).Time)
}

func TestHydroFindsTests(t *testing.T) {
	p := Load(t, "config.yaml=time: 1s", "a0+", "a10+", "a2+", "sample+")
	Prints(t, "[a0 a2 a10]", CaseNames(p))
	Mentions(t, p.Warnings, "sample.in is left out")
	Scores(t, p, map[string]string{"AC WA WA": "WA 33/100", "WA WA AC": "WA 34/100"})
	p = Load(t, "config.yaml=subtasks: [{id: 2, score: 80}]", "a1-1+", "a1-2+", "a2-1+")
	Scores(t, p, map[string]string{"AC WA AC": "WA 80/100", "AC AC WA": "WA 20/100"})
	p = Load(t, "testdata/config.yaml=", "testdata/input/input1.txt", "testdata/output/output1.txt", "testdata/b.in2", "testdata/b.ou2")
	Prints(t, "testdata/output/output1.txt testdata/b.ou2", Content(p.Cases[0].Answer), Content(p.Cases[1].Answer))
}

func TestHydroJury(t *testing.T) {
	with := func(config string) []string {
		return []string{"testdata/config.yaml=" + config, "testdata/1+", "testdata/j.cc", "testdata/j.h"}
	}
	for config, want := range map[string]string{
		"checker_type: strict":                                     "testlib trimmed [strict] []",
		"checker_type: testlib\nchecker: rcmp6":                    "testlib rcmp6 [] []",
		"checker_type: testlib\nchecker: {file: j.cc, lang: auto}": "hydro  [] []",
		"checker_type: QDUOJ\nchecker: j.cc":                       "hustoj  [input output] []",
		"checker_type: lemon\nchecker: j.cc":                       "lemon  [] [input output answer 100 score message]",
		"type: interactive\ninteractor: j.cc":                      "hydro trimmed [] []",
	} {
		p := Load(t, with(config)...)
		Prints(t, want, p.Protocol, p.Checker.Name, p.Checker.Args, p.Cases[0].CheckerArgs)
	}
	Mentions(t, Load(t, with("checker: j.cc")...).Warnings, "the checker is not used")
	for config, want := range map[string]string{
		"type: objective":          "not supported: the type objective",
		"multi_pass: 2":            "not supported: multi_pass",
		"user_extra_files: [j.cc]": "not supported",
		"checker_type: testlib":    "the key checker is missing",
		"time: soon":               "line 1: expected a time",
		"cases: [{input: 9.in}]":   `"testdata/9.in" is missing`,
	} {
		Refuses(t, want, with(config)...)
	}
}

func TestHydroIsKnownByConfigYML(t *testing.T) {
	for _, dir := range []string{"", "testdata/"} {
		p := Load(t, dir+"config.yml=subtasks: [{id: 2, score: 80}]", dir+"a1-1+", dir+"a2-1+")
		Scores(t, p, map[string]string{"WA AC": "WA 80/100"})
	}
	Refuses(t, "the format of sinol", "config.yml=time_limit: 1000\nsubtasks: [1]")
}

func TestHydroNamesTheMissingInputFirst(t *testing.T) {
	for range 100 { // the order of a map would differ within these
		Refuses(t, `"testdata/9.in" is missing`, "testdata/config.yaml=cases: [{input: 9.in, output: 9.out}]")
	}
}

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
		p := Load(t, hydroWith(config)...)
		Prints(t, want, p.AllowedLanguages, p.Standards, p.Rates)
	}
	Refuses(t, "the rates of", hydroWith("time_limit_rate: {c: -1}")...)
	p := Load(t, hydroWith("checker_type: testlib\nchecker: {file: j.cc, lang: cc.cc11}")...)
	Prints(t, "11", p.Checker.Program.Standard)
}

func TestHydroNeedsALaterSubtask(t *testing.T) {
	const first = "subtasks:\n- {score: 70, if: [2], cases: [{input: 1.in}]}\n"
	p := Load(t, hydroWith(first+"- {score: 30, cases: [{input: 2.in}]}")...)
	Scores(t, p, map[string]string{"AC WA": "WA 0/100", "WA AC": "WA 30/100", "AC AC": "AC 100/100"})
	Prints(t, "[{subtask2 30 false []} {subtask1 70 false [subtask2]}]", GroupsOf(p))
	Refuses(t, "has an if of its own", hydroWith(first+"- {score: 30, if: [1], cases: [{input: 2.in}]}")...)
}

func TestHydroMissesHalfOfATest(t *testing.T) {
	for file, want := range map[string]string{"3.in": "3.in has no output", "3.out": "3.out has no input"} {
		Mentions(t, Load(t, append(hydroWith(""), "testdata/"+file)...).Incomplete, want)
	}
	Prints(t, "true", Load(t, append(hydroWith(""), "testdata/1.out", "testdata/a.out")...).Incomplete == "")
}

func TestHydroRefusesAProgramThatAsksTheSite(t *testing.T) {
	list := append(hydroWith("type: interactive\ninteractor: k.cc"), `testdata/k.cc=getenv("HYDRO_TESTCASE")`)
	Refuses(t, "the environment variable HYDRO_TESTCASE", list...)
}

func TestHydroKeepsAStatedVerdictBesideItsScore(t *testing.T) {
	p := Load(t, hydroWith("subtasks: [{score: 50, cases: [{input: 1.in}, {input: 2.in}]}]")...)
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
		Prints(t, test.want, score.Verdict, score.Points, problem.NewEvaluator(p).Lost(test.first))
	}
}

func FuzzHydro(f *testing.F) {
	f.Add("time: 2s\nsubtasks: [{score: 30, cases: [{input: 1.in, output: 1.ans}]}, {if: [1], type: sum, cases: [{input: 2.in, time: 5}]}]")
	f.Fuzz(func(t *testing.T, config string) {
		Exercise(t, "testdata/config.yaml="+config, "testdata/1+", "testdata/2+", "testdata/c.cpp")
	})
}
