package formats

import (
	"maps"
	"slices"
	"testing"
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
		mentions(t, load(t, list...).Unfit(), want)
	}
	for _, list := range [][]string{
		{legacy, secret, "data/secret/2.in", "submissions/accepted/a.c"},
		{legacy, secret, ini + "special_compare='compare'\nspecial_run=run"},
		{legacy + "validator_flags: float_tolerance 1e-5", secret, ini + "special_compare=float"},
	} {
		if gap := load(t, list...).Unfit(); gap != nil {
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
		refuses(t, want, list...)
	}
}

func TestICPCGradingInProblemYAML(t *testing.T) {
	p := load(t, "problem.yaml=type: scoring\ngrading: {on_reject: grade, accept_score: 10}",
		"data/secret/1+", "data/secret/2+")
	scores(t, p, map[string]string{"WA AC": "WA 10/20"})
}

func TestICPCDefaultIncludes(t *testing.T) {
	for config, want := range map[string]string{"problem.yaml=": "[a.h b.h names.txt]", modern: "[b.h names.txt]"} {
		p := load(t, config, "include/default/names.txt", "include/default/a.h", "include/cpp/b.h")
		prints(t, want+" 2", slices.Sorted(maps.Keys(p.Grader["cpp"])), len(p.Grader[""]))
	}
}

func TestICPCLimitsOnOutputAndCode(t *testing.T) {
	for config, want := range map[string]string{"problem.yaml=": "false 0", modern + "limits: {code: 2}": "true 2048"} {
		p := load(t, config)
		prints(t, want, p.StderrIsOutput, p.CodeLimit)
	}
}
