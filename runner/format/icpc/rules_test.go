package icpc_test

import (
	"maps"
	"slices"
	"testing"

	. "example.com/cpjudge/runner/format/testdata/formattest"
)

func TestICPCGaps(t *testing.T) {
	const legacy, secret, ini = "problem.yaml=", "data/secret/1+", "domjudge-problem.ini="
	for want, list := range map[string][]string{
		"data/secret/ has no cases":   {legacy, "data/sample/1+"},
		"data/secret/g/ has no cases": {legacy, secret, "data/secret/g/testdata.yaml="},
		"sample/2.ans has no input":   {legacy, secret, "data/sample/2.ans"},
		"secret/2 has no answer":      {legacy, secret, "data/secret/2.in"},
		"secret/2.ans is missing":     {modern, secret, "data/secret/2.in", "output_validator/v.py"},
		"give --time-limit":           {legacy, secret, ".timelimit=1", ini + "timelimit=2"},
		"give --tolerance":            {legacy, secret, ini + "special_compare=float"},
	} {
		Mentions(t, Load(t, list...).Unfit(), want)
	}
	for _, list := range [][]string{
		{legacy, secret, "data/secret/2.in", "submissions/accepted/a.c"},
		{legacy, secret, ini + "special_compare='compare'\nspecial_run=run"},
		{legacy + "validator_flags: float_tolerance 1e-5", secret, ini + "special_compare=float"},
	} {
		if gap := Load(t, list...).Unfit(); gap != nil {
			t.Errorf("%v: %v", list, gap)
		}
	}
}

func TestICPCRulesThatDisagree(t *testing.T) {
	const group = "data/secret/testdata.yaml="
	for want, list := range map[string][]string{
		"add validation: custom":       {"problem.yaml=", "output_validators/v.py"},
		"objective must be min or max": {"problem.yaml=grading: {objective: minimum}"},
		"set problem_format_version":   {"problem.yaml=type: scoring", group + "max_score: 5"},
		"keep one kind":                {modern + "type: scoring", group + "max_score: 5\naccept_score: 2"},
	} {
		Refuses(t, want, list...)
	}
}

func TestICPCGradingInProblemYAML(t *testing.T) {
	p := Load(t, "problem.yaml=type: scoring\ngrading: {on_reject: grade, accept_score: 10}",
		"data/secret/1+", "data/secret/2+")
	Scores(t, p, map[string]string{"WA AC": "WA 10/20"})
}

func TestICPCDefaultIncludes(t *testing.T) {
	for config, want := range map[string]string{"problem.yaml=": "[a.h b.h names.txt]", modern: "[b.h names.txt]"} {
		p := Load(t, config, "include/default/names.txt", "include/default/a.h", "include/cpp/b.h")
		Prints(t, want+" 2", slices.Sorted(maps.Keys(p.Grader["cpp"])), len(p.Grader[""]))
	}
}

func TestICPCLimitsOnOutputAndCode(t *testing.T) {
	for config, want := range map[string]string{"problem.yaml=": "false 0", modern + "limits: {code: 2}": "true 2048"} {
		p := Load(t, config)
		Prints(t, want, p.StderrIsOutput, p.CodeLimit)
	}
}

func TestExpectedGrades(t *testing.T) {
	p := Load(t, "problem.yaml=type: scoring", "data/testdata.yaml=on_reject: continue\ngrader_flags: always_accept",
		"data/secret/g10/1+", "data/secret/g2/1+", "submissions/partially_accepted/a.py=# @EXPECTED_GRADES@ AC RTE",
		"submissions/other/b.py=# @EXPECTED_GRADES@ AC", "submissions/compile_error/c.c", "submissions/runtime_error/d.c")
	Mentions(t, p.Skipped, "b.py: @EXPECTED_GRADES@ is not checked, as it has 1 grades for 2 groups")
	Prints(t, "CE RE", Submission(t, p, "c.c").Want, Submission(t, p, "d.c").Want)

	p = Load(t, "problem.yaml=type: scoring", "data/testdata.yaml=on_reject: continue\ngrader_flags: accept_if_any_accepted",
		"data/secret/g10/1+", "data/secret/g2/1+", "submissions/partially_accepted/a.py=# @EXPECTED_GRADES@ AC RTE")
	Expects(t, p, "a.py", "MLE AC", "AC RE", "WA AC", "AC AC")
}

func TestICPCRestrictions(t *testing.T) {
	for config, want := range map[string]string{
		"":                                "[] false",
		"problem_format_version: 2025-09": "[] true",
		"problem_format_version: 2025-09\nallow_file_writing: true\nlanguages: [cpp, python3]": "[cpp python3] false",
	} {
		p := Load(t, "problem.yaml="+config, "data/secret/1+")
		Prints(t, want, p.AllowedLanguages, p.NoFileWriting)
	}
}
