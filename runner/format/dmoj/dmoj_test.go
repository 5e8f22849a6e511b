package dmoj_test

import (
	"strings"
	"testing"

	. "example.com/cpjudge/runner/format/testdata/formattest"
)

func TestDMOJBatches(t *testing.T) {
	p := Load(t, "1.in=a\r\nb\rc", "1.out=", "x.zip="+Zipped(t, Files("2.in", "1.in")), `init.yml=
archive: x.zip
out: 1.out
points: 5
test_cases:
- {in: 1.in}
- {in: 2.in, points: 15}
- {points: 30, batched: [{in: 1.in}, {in: 2.in}]}
- {points: 50, dependencies: [1], batched: [{in: 2.in}]}`)
	Prints(t, "[1 2 1-2 2-2 2-3] a\nb\nc\n 2.in\n", CaseNames(p), Content(p.Cases[0].Input), Content(p.Cases[1].Input))
	Scores(t, p, map[string]string{"AC AC AC AC AC": "AC 100/100", "WA AC AC AC WA": "WA 45/100", "AC AC AC WA AC": "WA 20/100"})
}

func TestDMOJStopsAtAFreeCase(t *testing.T) {
	p := Load(t, "init.yml=pretest_test_cases: [{points: 9}]\ntest_cases: [{points: 1}, {points: 0}, {points: 2}, {points: 4, batched: [{}]}]")
	Scores(t, p, map[string]string{"AC AC AC AC AC": "AC 7/7", "AC AC WA AC AC": "WA 1/7", "WA AC AC AC AC": "WA 0/7"})
}

func TestDMOJFindsTests(t *testing.T) {
	archive := "x.zip=" + Zipped(t, Files("s.10.in", "s.10.out", "s.2.1.in", "s.2.1.out", "s.2.2.in", "s.2.2.out", "README1"))
	p := Load(t, archive, "init.yml=archive: x.zip\ntest_cases: {case_points: [3, 7]}")
	Prints(t, "[s.2.1 s.2.2 s.10] s.10.out\n", CaseNames(p), Content(p.Cases[2].Answer))
	Scores(t, p, map[string]string{"AC WA AC": "WA 7/10"})
	p = Load(t, archive, `init.yml={archive: x.zip, test_cases: {input_format: 's\.(?P<case>\d+)\.in', output_format: 's\.(?P<case>\d+)\.out'}}`)
	Prints(t, "[s.10]", CaseNames(p))
	Refuses(t, "case_points has 1 numbers", archive, "init.yml=archive: x.zip\ntest_cases: {case_points: [3]}")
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
		p := Load(t, with(config)...)
		Prints(t, want, p.Protocol, p.Checker.Name, p.Checker.Args)
	}
	for config, want := range map[string]string{
		"custom_judge: c.py":   "not supported: custom_judge",
		"checker: c.py":        `not supported: the checker c.py`,
		"checker: linematches": `not supported: the checker "linematches"`,
		"points+: 1 + 1":       "whose value is Python",
		"interactive: {files: c.cpp, flags: [-fopenmp]}": `the compiler flag "-fopenmp"`,
		"interactive: {files: c.cpp, type: mine}":        "the type mine",
	} {
		Refuses(t, want, with(config)...)
	}
	Refuses(t, "the dependency 1 is no earlier batch", "init.yml=test_cases: [{batched: [{}], dependencies: [1]}]")
	Mentions(t, Load(t, with("colour: red")...).Warnings, `"colour"`)
}

func TestDMOJKeysOfVNOJ(t *testing.T) {
	const tests = "init.yml=test_cases: [{points: 40}, {points: 10}]\n"
	Refuses(t, "not supported: communication", tests+"communication: {manager: {files: c.cpp}}", "c.cpp")
	Refuses(t, "not supported: output_only", tests+"output_only: true")

	const inPoints = "checker: {name: bridged, args: {files: c.cpp, type: testlib}}"
	const inPercent = "checker: {name: bridged, args: {files: c.cpp, type: testlib, treat_checker_points_as_percentage: true}}"
	Scores(t, Load(t, tests+inPoints, "c.cpp"), map[string]string{"AC:25 AC": "AC 35/50"})
	Scores(t, Load(t, tests+inPercent, "c.cpp"), map[string]string{"AC:25 AC": "WA 20/50", "AC:100 AC": "AC 50/50"})
	Refuses(t, "different checker programs", "init.yml=test_cases: [{"+inPoints+"}, {"+inPercent+"}]", "c.cpp")

	const interactive = tests + "interactive: {files: c.cpp}\n"
	Refuses(t, "a checker beside an interactor", interactive+inPoints, "c.cpp")
	Prints(t, "[]", Load(t, interactive+"checker: standard", "c.cpp").Warnings)
}

func TestDMOJArgumentsAreAsPythonPrintsThem(t *testing.T) {
	const given = `100_000, true, No, ~, 010, 0x1F, -0b11, +5, 09, 1:30, 1.50, 1., 1e5, 1.0e+5, 0.00001, ` +
		`1.0e+16, -.inf, "1_0", y, 123456789012345678901234567890`
	const want = "100000 True False None 8 31 -3 5 09 90 1.5 1.0 1e5 100000.0 1e-05 1e+16 -inf " +
		"1_0 y 123456789012345678901234567890"
	p := Load(t, "g.py", "init.yml=generator: g.py\ntest_cases: [{generator_args: ["+given+"]}]")
	Prints(t, want, strings.Join(p.Cases[0].Generate, " "))
	p = Load(t, "init.yml=test_cases: [{}]\nchecker: {name: rstripped, args: {filter_new_line: yes}}")
	Prints(t, "[rstripped filter_new_line=True]", p.Checker.Args)
}

func TestDMOJPrograms(t *testing.T) {
	for settings, want := range map[string]string{
		"lang: CPP11": "11", "flags: [-std=gnu++14]": "14", "lang: CPP17, flags: [-std=c++11]": "17",
	} {
		p := Load(t, "c.cpp", "init.yml=test_cases: [{}]\ninteractive: {files: c.cpp, "+settings+"}")
		Prints(t, want, p.Interactor().Standard)
	}
	Refuses(t, "building g.c in two ways", "g.c", `init.yml=test_cases:
- generator: {source: g.c, flags: [-DN=1]}
- generator: {source: g.c, flags: [-DN=2]}`)
}

func TestDMOJSettings(t *testing.T) {
	const tests = "init.yml=test_cases: [{}]\n"
	for config, want := range map[string]string{
		"file_io: {input: a.in, output: a.out}": "a.in true true",
		"symlinks: {a.in: /dev/stdin}":          "a.in false true",
	} {
		p := Load(t, tests+config)
		Prints(t, want, p.InputFile, p.RequireFiles, p.TimeIsGuessed)
	}
	Prints(t, "[BigInteger BigDecimal]", Load(t, tests+"hints: [nobigmath]").BannedNames["java"])
	Prints(t, "9", Load(t, "init.yml=test_cases: [{output_limit_length: 9}]").Limits.Output)
	Refuses(t, "different values of output_limit_length", "init.yml=test_cases: [{output_limit_length: 9}, {}]")
}

func TestDMOJCountsThePretestsAmongTheBatches(t *testing.T) {
	p := Load(t, `init.yml=
pretest_test_cases: [{batched: [{}]}]
test_cases: [{points: 1, batched: [{}]}, {points: 2, dependencies: [1], batched: [{}]}]`)
	Scores(t, p, map[string]string{"AC WA AC": "WA 2/3"})
}

func TestDMOJMissesHalfOfATest(t *testing.T) {
	for file, want := range map[string]string{
		"2.in": "case 2 has no answer", "2.out": "2.out in the archive has no input",
	} {
		p := Load(t, "init.yml=archive: x.zip", "x.zip="+Zipped(t, Files("1.in", "1.out", file)))
		Mentions(t, p.Unfit(), want)
	}
}

func FuzzDMOJ(f *testing.F) {
	f.Add("generator: g.py\ntest_cases: [{in: 1.in, out: 1.ans, points: 0}, {points: 5, batched: [{generator_args: [1]}]}, {batched: [{}], dependencies: [1]}]")
	f.Fuzz(func(t *testing.T, config string) { Exercise(t, "init.yml="+config, "1+", "g.py", "c.cpp") })
}
