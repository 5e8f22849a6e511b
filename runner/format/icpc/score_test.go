package icpc_test

import (
	"testing"

	. "example.com/cpjudge/runner/format/testdata/formattest"
	"example.com/cpjudge/runner/problem"
)

func TestLegacyGrader(t *testing.T) {
	p := Load(t, "problem.yaml=type: scoring", "data/sample/1+", "data/secret/a/1+", "data/secret/a/2+", "data/secret/b/1+", "data/secret/b/2+",
		"data/testdata.yaml=on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100",
		"data/secret/testdata.yaml=grader_flags: accept_if_any_accepted",
		"data/secret/a/testdata.yaml=on_reject: break\ngrader_flags: max min\naccept_score: 40",
		"data/secret/b/testdata.yaml=grader_flags: sum\naccept_score: 30", "submissions/partially_accepted/p.c")
	Prints(t, "[{sample 0 false []} {secret/a 40 false []} {secret/b 60 true []}] secret/a", GroupsOf(p), p.Cases[1].Group)
	Scores(t, p, map[string]string{
		"WA AC AC AC AC": "AC 100/100", "AC WA RE AC AC": "AC 60/100", "AC WA RE TLE AC": "TLE 30/100",
		"AC WA JE AC AC": "JE 0/100", "- - - AC": "AC 30/100",
	})
	Expects(t, p, "p.c", "AC AC AC WA WA", "AC AC AC AC AC", "AC WA WA WA WA")
}

func TestLegacyValidatorScores(t *testing.T) {
	p := Load(t, "problem.yaml=type: scoring\nvalidation: custom score", "output_validators/v.py", "data/secret/1+", "data/secret/2+",
		"data/testdata.yaml=grader_flags: avg\nrange: 0 10")
	Scores(t, p, map[string]string{"AC:2 AC:5": "AC 3.5/10", "AC:2 AC": "JE 0/10", "AC:20 AC:5": "JE 0/10", "WA AC:5": "WA 0/10"})
	Prints(t, "[{secret 10 false []avg}] score", GroupsOf(p), p.CheckerPoints)
}

func TestGroupsOf2025(t *testing.T) {
	p := Load(t, modern+"type: scoring", "data/sample/1+", "data/secret/a/1+", "data/secret/b/1+", "data/secret/b/deep/2+", "data/secret/c/1+", "data/secret/c/2+",
		"data/secret/a/test_group.yaml=max_score: 20\nrequire_pass: sample",
		"data/secret/b/test_group.yaml=max_score: 30\nscore_aggregation: sum",
		"data/secret/c/testdata.yaml=scoring: {score: 50, aggregation: min, require_pass: [secret/a]}")
	Prints(t, "[{sample 0 false []} {secret/a 20 false [sample]} {secret/b 30 true []} {secret/c 50 false [secret/a]}] secret/b", GroupsOf(p), p.Cases[3].Group)
	Scores(t, p, map[string]string{
		"AC AC AC AC AC AC": "AC 100/100", "WA AC AC AC AC AC": "WA 30/100", "AC AC TLE AC:5 AC*0.5 AC": "TLE 50/100",
		"AC:1 AC AC AC AC": "AC 50/100", "- - - - AC AC": "AC 0/100",
		"AC AC:1": "JE 0/100", "AC AC AC:16": "JE 0/100", "AC AC AC*2": "JE 0/100", "AC AC AC:1*1": "JE 0/100", "AC AC WA:0": "JE 0/100",
	})
	Prints(t, "[{sample AC 0 0} {secret/a WA 0 20} {secret/b AC 30 30} {secret/c SKIP 0 50}]", problem.NewEvaluator(p).Score(Outcomes(p, "AC WA AC AC AC AC"), nil).Groups)
}

func TestSecretOf2025(t *testing.T) {
	cases := []string{"data/secret/1+", "data/secret/2+", "data/secret/3+"}
	Scores(t, Load(t, append(cases, modern)...), map[string]string{"AC AC AC": "AC 100/100", "AC WA RE": "WA 0/100"})
	Scores(t, Load(t, append(cases, modern+"type: scoring")...), map[string]string{"AC AC AC": "AC 100/100"})
	Scores(t, Load(t, append(cases, modern+"type: scoring", "data/secret/test_group.yaml=max_score: unbounded")...),
		map[string]string{"AC:200 AC:1 WA": "WA 201/0", "AC": "JE 0/0", "AC*1": "JE 0/0"})
}
