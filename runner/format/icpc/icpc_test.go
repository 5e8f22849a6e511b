package icpc_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/format/read"
	. "example.com/cpjudge/runner/format/testdata/formattest"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

const modern = "problem.yaml=problem_format_version: 2025-09\n"

func TestICPCCases(t *testing.T) {
	p := Load(t, "problem.yaml=", "data/secret/2+", "data/secret/10+", "data/secret/a/1+", "data/secret/a-b+", "data/secret/-x+",
		"data/sample/1+", "data/sample/2.interaction", "data/secret/z.ans", "data/extra/1+")
	Prints(t, "[sample/1 secret/10 secret/2 secret/a/1 secret/a-b] true false true", CaseNames(p), p.Cases[0].Sample, p.Cases[1].Sample, p.Cases[1].Raw)
	Mentions(t, p.Incomplete, "z.ans has no input")
	Mentions(t, p.Warnings, "data/extra is left out")
	Prints(t, "[]", Load(t, "problem.yaml=").Cases)
}

func TestICPCLimits(t *testing.T) {
	Prints(t, "{1.5s 0s 268435456 8388608}", Load(t, modern+"limits: {time_limit: 1.5, memory: 256}", ".timelimit=9").Limits)
	Prints(t, "2s", Load(t, "problem.yaml=", ".timelimit= 2\r\n").Limits.Time)
	Prints(t, "2.5s", Load(t, "domjudge-problem.ini=; timelimit=1\ntimelimit = '2.5' ; why").Limits.Time)
	for config, want := range map[string]string{
		"problem.yaml=": "0s {5 1s 2}", "problem.yaml=limits: {time_multiplier: 7.5, time_safety_margin: 4}": "0s {7.5 1s 4}",
		modern: "0s {2 1s 1.5}", modern + "limits: {time_resolution: 0.1, time_multipliers: {ac_to_time_limit: 3}}": "0s {3 100ms 1.5}",
	} {
		p := Load(t, config)
		Prints(t, want, p.Limits.Time, p.Calibration)
	}
}

func TestICPCValidators(t *testing.T) {
	p := Load(t, "problem.yaml=validation: custom interactive", "output_validators/v/build", "output_validators/README",
		"input_validators/a.ctd", "input_validators/a.viva", "input_format_validators/b.C", "data/secret/1.in")
	Prints(t, "output_validators/v script icpc cpp true", p.Interactor().Name, p.Interactor().Language, p.Checker.Name, p.Validators[1].Language, Content(p.Cases[0].Answer) == "")
	Mentions(t, p.Skipped, "a.viva: VIVA")
	Prints(t, "icpc", Load(t, "problem.yaml=validation: default", "output_validators/v.py").Checker.Name)
	Prints(t, "output_validator", Load(t, modern, "output_validator/v.cc", "output_validator/lib/x.cc").Checker.Program.Path)
	Prints(t, "output_validator/v", Load(t, modern, "output_validator/v/v.cc").Checker.Program.Path)
}

func TestICPCSetup(t *testing.T) {
	p := Load(t, "problem.yaml=validator_flags: case_sensitive", "input_validators/a.py", "input_validators/b.py", "data/sample/1+", "data/secret/g/1+",
		"data/secret/testdata.yaml=output_validator_flags: float_tolerance 1e-6\ninput_validator_flags: {name: b, flags: n 5}")
	Prints(t, "[case_sensitive float_tolerance 1e-6] [case_sensitive] true [[] [n 5]]",
		p.Checker.Args, p.Cases[0].CheckerArgs, p.Cases[1].CheckerArgs == nil, p.Cases[1].ValidatorArgs)

	p = Load(t, modern+"constants: {eps: 1.0e-3}", "input_validators/a.py", "data/secret/1+", "data/secret/2+", "data/secret/1.files/d/x",
		"data/secret/test_group.yaml=output_validator_args: [float_tolerance, {{eps}}]\ninput_validator_args: {a: [big]}",
		"data/secret/1.yaml=args: [one two]\noutput_validator_args: []",
		"data/invalid_input/1.in", "data/valid_output/1+", "data/valid_output/1.out")
	s := p.Cases[0]
	Prints(t, `[float_tolerance 1.0e-3] []string{} [["big" "one two"]] data/secret/1.files/d/x`,
		p.Checker.Args, fmt.Sprintf("%#v %q", s.CheckerArgs, s.ValidatorArgs), Content(s.Files["d/x"]))
	checks := p.SelfChecks
	Prints(t, "2 false none true data/valid_output/1.out", len(p.Cases), checks[0].Valid, Content(checks[0].Output), checks[1].Valid, Content(checks[1].Output))
}

func TestICPCConstantsAndIncludes(t *testing.T) {
	p := Load(t, modern+"constants: {n: {value: 1000, tex: '1,000'}}", "submissions/accepted/a.py={{n}} {{n.tex}} {{m}}",
		"data/secret/1.in={{n}}", "include/python3/lib/x.py={{n.value}}", "include/default/d.txt=d")
	b, err := fs.ReadFile(p.Reference.FS, p.Reference.Path)
	Must(t, err)
	Prints(t, "1000 1,000 {{m}} {{n}}", string(b), Content(p.Cases[0].Input))
	Prints(t, "2 1000 d", len(p.Grader), Content(p.Grader["python3"]["lib/x.py"]), Content(p.Grader[""]["d.txt"]))
}

func TestICPCRefusals(t *testing.T) {
	bomb := "a0: &a0 [x]\n"
	for i := range 25 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	const scoring, group = modern + "type: scoring", "data/secret/g/test_group.yaml="
	for want, list := range map[string][]string{
		"graders/ holds no program":  {"problem.yaml=", "data/testdata.yaml=grading: custom"},
		"several output validators":  {"problem.yaml=validation: custom", "output_validators/a.py", "output_validators/b.py"},
		"holds no program":           {modern + "type: interactive"},
		"holds no source":            {modern, "output_validator/check.exe"},
		"special_compare":            {"domjudge-problem.ini=special_compare=mine"},
		"problem_format_version":     {"problem.yaml=problem_format_version: 2031-01"},
		"line 2: expected a number":  {modern + "limits: {memory: lots}"},
		"line 2: this key cannot":    {modern + "limits: 5"},
		".timelimit: the time limit": {"problem.yaml=", ".timelimit=nan"},
		"range must be":              {"problem.yaml=", "data/testdata.yaml=range: 5 1"},
		"tolerance twice":            {modern, "data/secret/1+", "data/secret/1.yaml=output_validator_args: [float_tolerance, 1, float_absolute_tolerance, 1]"},
		"give it a max_score":        {scoring, "data/secret/g/1+", group},
		"is in no group":             {scoring, "data/secret/1+", group + "max_score: 1"},
		"require_pass names":         {scoring, group + "max_score: 1\nrequire_pass: secret/h"},
		"unknown verdict":            {modern, "submissions/submissions.yaml=a: {permitted: [OK]}"},
		"nest deeper":                {"problem.yaml=a: &a [*a]"},
		"limit of 200000 values":     {"problem.yaml=" + bomb},
		"limit of 4 MiB":             {"problem.yaml=" + strings.Repeat("#", read.MaxConfig+1)},
	} {
		Refuses(t, want, list...)
	}
}

func TestLegacySubmissions(t *testing.T) {
	p := Load(t, "problem.yaml=", "data/secret/1+", "data/secret/2+", "submissions/accepted/a.py", "submissions/accepted/b.C", "submissions/accepted/b",
		"submissions/accepted/c.py=#!/usr/bin/python2", "submissions/accepted/d.kt", "submissions/accepted/e.disabled/e.c", "submissions/slow/s.c",
		"submissions/wrong_answer/w.c", "submissions/run_time_error/r.c", "submissions/mixed/m.c=/* @EXPECTED_RESULTS@: correct, TIMELIMIT */")
	var got []string
	for _, s := range p.Submissions {
		got = append(got, fmt.Sprint(filename.Stem(s.Source.Name), ":", s.Source.Language, ":", s.Want, ":", IsTimed(s, p.Cases[0])))
	}
	Prints(t, "[a::AC:true b:cpp:AC:true c:python2:AC:true d::AC:true m:::false r::RE:false w::WA:false] submissions/accepted/b.C 3", got, p.Reference.Name, len(p.Warnings))
	Expects(t, p, "w.c", "WA TLE", "TLE WA", "AC AC", "WA JE")
	Expects(t, p, "r.c", "AC MLE", "WA RE")
	Expects(t, p, "m.c", "AC TLE", "WA TLE")
}

func TestSubmissionsYAML(t *testing.T) {
	p := Load(t, modern+"type: scoring", "data/sample/1+", "data/secret/easy/1+", "data/secret/hard/1+",
		"data/secret/easy/test_group.yaml=max_score: 30", "data/secret/hard/test_group.yaml=max_score: 70",
		"submissions/accepted/a.cpp", "submissions/accepted/m/x", "submissions/wrong_answer/w.c", "submissions/time_limit_exceeded/t.c",
		"submissions/other/o.c", "submissions/rejected/r.c", "submissions/partially_accepted/p.c", `submissions/submissions.yaml=
accepted/m: {language: python3, entrypoint: x, model_solution: yes}
time_limit_exceeded: {permitted: [AC, WA, TLE]}
w.c: {permitted: [AC]}
"*/{ w, v }.c": {message: said WA}
other/*:
  score: [20, 40]
  secret/ea*: {permitted: [AC], score: 30}
  secret/hard: {use_for_time_limit: upper}
`)
	Prints(t, "submissions/accepted/m python x", p.Reference.Name, p.Reference.Language, p.Reference.Entry)
	Expects(t, p, "w.c", "AC WA AC", "AC WA TLE", "AC AC AC", "AC OLE AC")
	Expects(t, p, "t.c", "AC WA TLE", "AC WA AC", "RE AC TLE")
	Expects(t, p, "r.c", "AC MLE AC", "AC AC AC", "AC JE WA")
	Expects(t, p, "o.c", "WA AC TLE", "AC AC WA", "AC WA TLE")
	Expects(t, p, "p.c", "AC AC WA", "AC AC AC", "AC WA WA")
	timed := func(name string, i int) bool { return IsTimed(Submission(t, p, name), p.Cases[i]) }
	Prints(t, "true false true false", timed("w.c", 2), timed("t.c", 1), timed("o.c", 1), timed("o.c", 2))
	Mentions(t, Submission(t, p, "r.c").Expected.Check(nil, problem.Score{Verdict: problem.CE}), "got CE")
}

func TestUngeneratedData(t *testing.T) {
	for secret, want := range map[string]string{"{data: []}": "false", "": "false", "{data: [a: gen.py]}": "true", "{include: [1]}": "true"} {
		p := Load(t, modern, "generators/generators.yaml=data:\n  secret: "+secret)
		Prints(t, want, strings.Contains(p.Incomplete, "bt generate"))
	}
}

func TestPasses(t *testing.T) {
	const config, validator = modern + "type: multi-pass\n", "output_validator/v.py"
	Prints(t, "2 5", kind.KeysOf(Load(t, config, validator).Kind).Passes, kind.KeysOf(Load(t, config+"limits: {validation_passes: 5}", validator).Kind).Passes)
	Refuses(t, "holds no program", config)
}

func FuzzICPC(f *testing.F) {
	f.Add("type: scoring\nlimits: {memory: 5, time_multiplier: 2}", "grader_flags: avg\nrange: 0 inf", "accept_score: 3\non_reject: continue", "")
	f.Add("problem_format_version: 2025-09\ntype: [scoring]\nconstants: {n: 5}", "max_score: unbounded", "max_score: {{n}}\nrequire_pass: sample",
		"'*/{a,b}.c': &r {score: [1, 2], secret/*: {required: [WA], score: 0}}\nx: *r")
	f.Fuzz(func(t *testing.T, config, secret, group, rules string) {
		Exercise(t, "problem.yaml="+config, "data/secret/testdata.yaml="+secret, "data/secret/g/test_group.yaml="+group, "submissions/submissions.yaml="+rules,
			"data/sample/1+", "data/secret/g/1+", "data/secret/g/2+", "submissions/accepted/a.c", "input_validators/v.py")
	})
}
