package formats

import (
	"archive/zip"
	"io/fs"
	"strings"
	"testing"
)

func zipped(t *testing.T, fsys fs.FS) string {
	var b strings.Builder
	w := zip.NewWriter(&b)
	must(t, w.AddFS(fsys))
	must(t, w.Close())
	return b.String()
}

func TestDMOJBatches(t *testing.T) {
	p := load(t, "1.in=a\r\nb\rc", "1.out=", "x.zip="+zipped(t, files("2.in", "1.in")), `init.yml=
archive: x.zip
out: 1.out
points: 5
test_cases:
- {in: 1.in}
- {in: 2.in, points: 15}
- {points: 30, batched: [{in: 1.in}, {in: 2.in}]}
- {points: 50, dependencies: [1], batched: [{in: 2.in}]}`)
	prints(t, "[1 2 1-2 2-2 2-3] a\nb\nc\n 2.in\n", caseNames(p), content(p.Cases[0].Input), content(p.Cases[1].Input))
	scores(t, p, map[string]string{"AC AC AC AC AC": "AC 100/100", "WA AC AC AC WA": "WA 45/100", "AC AC AC WA AC": "WA 20/100"})
}

func TestDMOJStopsAtAFreeCase(t *testing.T) {
	p := load(t, "init.yml=pretest_test_cases: [{points: 9}]\ntest_cases: [{points: 1}, {points: 0}, {points: 2}, {points: 4, batched: [{}]}]")
	scores(t, p, map[string]string{"AC AC AC AC AC": "AC 7/7", "AC AC WA AC AC": "WA 1/7", "WA AC AC AC AC": "WA 0/7"})
}

func TestDMOJFindsTests(t *testing.T) {
	archive := "x.zip=" + zipped(t, files("s.10.in", "s.10.out", "s.2.1.in", "s.2.1.out", "s.2.2.in", "s.2.2.out", "README1"))
	p := load(t, archive, "init.yml=archive: x.zip\ntest_cases: {case_points: [3, 7]}")
	prints(t, "[s.2.1 s.2.2 s.10] s.10.out\n", caseNames(p), content(p.Cases[2].Answer))
	scores(t, p, map[string]string{"AC WA AC": "WA 7/10"})
	p = load(t, archive, `init.yml={archive: x.zip, test_cases: {input_format: 's\.(?P<case>\d+)\.in', output_format: 's\.(?P<case>\d+)\.out'}}`)
	prints(t, "[s.10]", caseNames(p))
	refuses(t, "case_points has 1 numbers", archive, "init.yml=archive: x.zip\ntest_cases: {case_points: [3]}")
}

func TestDMOJCheckers(t *testing.T) {
	with := func(config string) []string {
		return []string{"init.yml=test_cases: [{}]\n" + config, "c.cpp", "c.h", "c.py"}
	}
	for config, want := range map[string]string{
		"":                   "dmoj dmoj [standard]",
		"checker: identical": "dmoj exact []",
		"checker: {name: floats, args: {precision: 2}}":                                      "dmoj dmoj [floats precision=2]",
		"checker: {name: bridged, args: {files: [c.h, c.cpp], type: testlib}}":               "coci  []",
		"checker: {name: bridged, args: {files: c.py, args_format_string: '{output_file}'}}": "dmoj  [output]",
		"interactive: {files: c.cpp, type: testlib}":                                         "coci tokens [input output answer]",
	} {
		p := load(t, with(config)...)
		prints(t, want, p.Protocol, p.Checker.Name, p.Checker.Args)
	}
	for config, want := range map[string]string{
		"custom_judge: c.py":   "not supported: custom_judge",
		"checker: c.py":        `not supported: the checker c.py`,
		"checker: linematches": `not supported: the checker "linematches"`,
		"points+: 1 + 1":       "whose value is Python",
		"interactive: {files: c.cpp, flags: [-fopenmp]}": `the compiler flag "-fopenmp"`,
		"interactive: {files: c.cpp, type: mine}":        "the type mine",
	} {
		refuses(t, want, with(config)...)
	}
	refuses(t, "the dependency 1 is no earlier batch", "init.yml=test_cases: [{batched: [{}], dependencies: [1]}]")
	mentions(t, load(t, with("colour: red")...).Warnings, `"colour"`)
}

func TestDMOJKeysOfVNOJ(t *testing.T) {
	const tests = "init.yml=test_cases: [{points: 40}, {points: 10}]\n"
	refuses(t, "not supported: communication", tests+"communication: {manager: {files: c.cpp}}", "c.cpp")
	refuses(t, "not supported: output_only", tests+"output_only: true")

	const inPoints = "checker: {name: bridged, args: {files: c.cpp, type: testlib}}"
	const inPercent = "checker: {name: bridged, args: {files: c.cpp, type: testlib, treat_checker_points_as_percentage: true}}"
	scores(t, load(t, tests+inPoints, "c.cpp"), map[string]string{"AC:25 AC": "AC 35/50"})
	scores(t, load(t, tests+inPercent, "c.cpp"), map[string]string{"AC:25 AC": "WA 20/50", "AC:100 AC": "AC 50/50"})
	refuses(t, "different checker programs", "init.yml=test_cases: [{"+inPoints+"}, {"+inPercent+"}]", "c.cpp")

	const interactive = tests + "interactive: {files: c.cpp}\n"
	refuses(t, "a checker beside an interactor", interactive+inPoints, "c.cpp")
	prints(t, "[]", load(t, interactive+"checker: standard", "c.cpp").Warnings)
}
