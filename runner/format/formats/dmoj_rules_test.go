package formats

import (
	"strings"
	"testing"
)

func TestDMOJArgumentsAreAsPythonPrintsThem(t *testing.T) {
	const given = `100_000, true, No, ~, 010, 0x1F, -0b11, +5, 09, 1:30, 1.50, 1., 1e5, 1.0e+5, 0.00001, ` +
		`1.0e+16, -.inf, "1_0", y, 123456789012345678901234567890`
	const want = "100000 True False None 8 31 -3 5 09 90 1.5 1.0 1e5 100000.0 1e-05 1e+16 -inf " +
		"1_0 y 123456789012345678901234567890"
	p := load(t, "g.py", "init.yml=generator: g.py\ntest_cases: [{generator_args: ["+given+"]}]")
	prints(t, want, strings.Join(p.Cases[0].Generate, " "))
	p = load(t, "init.yml=test_cases: [{}]\nchecker: {name: rstripped, args: {filter_new_line: yes}}")
	prints(t, "[rstripped filter_new_line=True]", p.Checker.Args)
}

func TestDMOJPrograms(t *testing.T) {
	for settings, want := range map[string]string{
		"lang: CPP11": "11", "flags: [-std=gnu++14]": "14", "lang: CPP17, flags: [-std=c++11]": "17",
	} {
		p := load(t, "c.cpp", "init.yml=test_cases: [{}]\ninteractive: {files: c.cpp, "+settings+"}")
		prints(t, want, p.Interactor().Standard)
	}
	refuses(t, "building g.c in two ways", "g.c", `init.yml=test_cases:
- generator: {source: g.c, flags: [-DN=1]}
- generator: {source: g.c, flags: [-DN=2]}`)
}

func TestDMOJSettings(t *testing.T) {
	const tests = "init.yml=test_cases: [{}]\n"
	for config, want := range map[string]string{
		"file_io: {input: a.in, output: a.out}": "a.in true true",
		"symlinks: {a.in: /dev/stdin}":          "a.in false true",
	} {
		p := load(t, tests+config)
		prints(t, want, p.InputFile, p.RequireFiles, p.TimeIsGuessed)
	}
	prints(t, "[BigInteger BigDecimal]", load(t, tests+"hints: [nobigmath]").BannedNames["java"])
	prints(t, "9", load(t, "init.yml=test_cases: [{output_limit_length: 9}]").Limits.Output)
	refuses(t, "different values of output_limit_length", "init.yml=test_cases: [{output_limit_length: 9}, {}]")
}

func TestDMOJCountsThePretestsAmongTheBatches(t *testing.T) {
	p := load(t, `init.yml=
pretest_test_cases: [{batched: [{}]}]
test_cases: [{points: 1, batched: [{}]}, {points: 2, dependencies: [1], batched: [{}]}]`)
	scores(t, p, map[string]string{"AC WA AC": "WA 2/3"})
}

func TestDMOJMissesHalfOfATest(t *testing.T) {
	for file, want := range map[string]string{
		"2.in": "case 2 has no answer", "2.out": "2.out in the archive has no input",
	} {
		p := load(t, "init.yml=archive: x.zip", "x.zip="+zipped(t, files("1.in", "1.out", file)))
		mentions(t, p.Unfit(), want)
	}
}
