package formats

import (
	"testing"

	"example.com/cpjudge/runner/format/native"
)

func TestHydroSubtasks(t *testing.T) {
	p := load(t, "problem.yaml=title: Sum\npid: P1", "testdata/1+", "testdata/2+", "testdata/3+", `testdata/config.yaml=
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
	prints(t, "hydro Sum 500ms 64 sum.in [cpp python] trimmed", p.Format, p.Title, p.Limits.Time, p.Limits.Memory>>20, p.InputFile, p.AllowedLanguages, p.Checker.Name)
	prints(t, "[1 2 1-2 2-2 3] [subtask1+subtask2 subtask2 subtask3 subtask3 subtask3]", caseNames(p), groupsOfCases(p))
	prints(t, "500ms 2s", p.LimitsOf(p.Cases[0]).Time, p.LimitsOf(p.Cases[1]).Time)
	mentions(t, p.Warnings, `"colour"`)
	scores(t, p, map[string]string{
		"AC AC AC AC AC": "AC 100/100", "AC TLE WA WA AC": "TLE 34/100", "WA AC AC WA WA": "WA 3/100", "AC WA:0.51 WA:0.5 WA WA": "WA 61/100",
	})
	must(t, native.SetKey(p, "time_limit", "3s"))
	prints(t, "3s", p.LimitsOf(p.Cases[1]).Time)
}

func TestHydroFindsTests(t *testing.T) {
	p := load(t, "config.yaml=time: 1s", "a0+", "a10+", "a2+", "sample+")
	prints(t, "[a0 a2 a10]", caseNames(p))
	mentions(t, p.Warnings, "sample.in is left out")
	scores(t, p, map[string]string{"AC WA WA": "WA 33/100", "WA WA AC": "WA 34/100"})
	p = load(t, "config.yaml=subtasks: [{id: 2, score: 80}]", "a1-1+", "a1-2+", "a2-1+")
	scores(t, p, map[string]string{"AC WA AC": "WA 80/100", "AC AC WA": "WA 20/100"})
	p = load(t, "testdata/config.yaml=", "testdata/input/input1.txt", "testdata/output/output1.txt", "testdata/b.in2", "testdata/b.ou2")
	prints(t, "testdata/output/output1.txt testdata/b.ou2", content(p.Cases[0].Answer), content(p.Cases[1].Answer))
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
		p := load(t, with(config)...)
		prints(t, want, p.Protocol, p.Checker.Name, p.Checker.Args, p.Cases[0].CheckerArgs)
	}
	mentions(t, load(t, with("checker: j.cc")...).Warnings, "the checker is not used")
	for config, want := range map[string]string{
		"type: objective":          "not supported: the type objective",
		"multi_pass: 2":            "not supported: multi_pass",
		"user_extra_files: [j.cc]": "not supported",
		"checker_type: testlib":    "the key checker is missing",
		"time: soon":               "line 1: expected a time",
		"cases: [{input: 9.in}]":   `"testdata/9.in" is missing`,
	} {
		refuses(t, want, with(config)...)
	}
}

func TestYAMLSpaces(t *testing.T) {
	with := func(config string) []string { return []string{"testdata/config.yaml=" + config, "testdata/1+"} }
	for _, config := range []string{"time:\u00a01s", "time: \u00a01s", "time: 1s\u00a0", "time\u00a0: 1s", "\u00a0\u00a0time: 1s"} {
		refuses(t, "line 2: replace this no-break space", with("memory: 8m\n"+config)...)
	}
	refuses(t, "line 2: YAML cannot be indented with a tab", with("subtasks:\n\t- score: 1")...)
	prints(t, "A\u00a0B: c", load(t, append(with("time:\t1s"), "problem.yaml=title: 'A\u00a0B: c'")...).Title)
}

func TestHydroIsKnownByConfigYML(t *testing.T) {
	for _, dir := range []string{"", "testdata/"} {
		p := load(t, dir+"config.yml=subtasks: [{id: 2, score: 80}]", dir+"a1-1+", dir+"a2-1+")
		scores(t, p, map[string]string{"WA AC": "WA 80/100"})
	}
	refuses(t, "the format of sinol", "config.yml=time_limit: 1000\nsubtasks: [1]")
}

func TestHydroNamesTheMissingInputFirst(t *testing.T) {
	for range 100 { // the order of a map would differ within these
		refuses(t, `"testdata/9.in" is missing`, "testdata/config.yaml=cases: [{input: 9.in, output: 9.out}]")
	}
}
