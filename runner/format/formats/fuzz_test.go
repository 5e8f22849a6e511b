package formats

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/cpjudge/runner/problem"
)

// exercise uses everything that a package yields, if it loads at all.
func exercise(t *testing.T, list ...string) {
	p, err := read(newTree(files(list...)))
	if err != nil {
		return
	}
	if p.Limits.Time < 0 || p.Limits.Memory <= 0 || p.Limits.Output <= 0 {
		t.Errorf("the limits are %v", p.Limits)
	}
	if rule := p.Calibration; p.Limits.Time == 0 && (rule.Factor <= 0 || rule.Step <= 0) {
		t.Errorf("no time limit can be derived by %v", rule)
	}
	for _, verdict := range []string{"AC ", "AC:2 ", "WA:1 ", "SKIP ", "JE "} {
		all := outcomes(p, strings.Repeat(verdict, len(p.Cases)))
		score := problem.NewEvaluator(p).Score(all, nil)
		if _, err := json.Marshal([]any{score, p.Groups}); err != nil {
			t.Errorf("the score %v is not finite", score)
		}
		if verdict == "JE " && len(all) > 0 && score.Verdict != problem.JE {
			t.Errorf("JE became %s", score.Verdict)
		}
		for _, s := range p.Submissions {
			if s.Expected.Check(all, score) == nil && score.Verdict == problem.JE {
				t.Errorf("%s passes with JE", s.Source.Name)
			}
		}
	}
}

func FuzzICPC(f *testing.F) {
	f.Add("type: scoring\nlimits: {memory: 5, time_multiplier: 2}", "grader_flags: avg\nrange: 0 inf", "accept_score: 3\non_reject: continue", "")
	f.Add("problem_format_version: 2025-09\ntype: [scoring]\nconstants: {n: 5}", "max_score: unbounded", "max_score: {{n}}\nrequire_pass: sample",
		"'*/{a,b}.c': &r {score: [1, 2], secret/*: {required: [WA], score: 0}}\nx: *r")
	f.Fuzz(func(t *testing.T, config, secret, group, rules string) {
		exercise(t, "problem.yaml="+config, "data/secret/testdata.yaml="+secret, "data/secret/g/test_group.yaml="+group, rulesFile+"="+rules,
			"data/sample/1+", "data/secret/g/1+", "data/secret/g/2+", "submissions/accepted/a.c", "input_validators/v.py")
	})
}

func FuzzPolygon(f *testing.F) {
	f.Add(polygonWith(pointTests, pointRules, ""))
	f.Fuzz(func(t *testing.T, xml string) { exercise(t, polygonFiles(xml)...) })
}

func FuzzPlain(f *testing.F) {
	f.Add("1.in 1.out input2.txt x.in.3 04 04.a", "time_limit: 1\ninfile:")
	f.Fuzz(func(t *testing.T, names, task string) {
		exercise(t, append(strings.Fields(names), "task.yaml="+task)...)
	})
}

func FuzzCMS(f *testing.F) {
	f.Add("time_limit: 1", "#ST: 40\n#STNAME: a\n1\n#ST: 60\n#STDEP: a\n#COPY: gen/x.txt", "")
	f.Add("score_type: GroupMin\nscore_type_parameters: [[40, 1], [60, '00[01]']]", "", ": GEN default gen/generator.py\n: SUBTASK 5 a\n1\n: STDEP *\n2")
	f.Fuzz(func(t *testing.T, task, gen, cases string) {
		list := []string{"task.yaml=" + task, "gen/GEN=" + gen, "gen/generator.py", "gen/validator.py", "gen/x.txt", "sol/solution.c=// @check-zero: *"}
		if cases != "" {
			list = append(list, "gen/cases.gen="+cases)
		}
		exercise(t, list...)
	})
}

func FuzzTPS(f *testing.F) {
	f.Add(tpsBatch, tpsList, tpsSubtasks, tpsSolutions)
	f.Fuzz(func(t *testing.T, config, list, subtasks, solutions string) {
		exercise(t, tpsFiles("problem.json="+config, "gen/data="+list, "subtasks.json="+subtasks, "solutions.json="+solutions)...)
	})
}

func FuzzHydro(f *testing.F) {
	f.Add("time: 2s\nsubtasks: [{score: 30, cases: [{input: 1.in, output: 1.ans}]}, {if: [1], type: sum, cases: [{input: 2.in, time: 5}]}]")
	f.Fuzz(func(t *testing.T, config string) {
		exercise(t, "testdata/config.yaml="+config, "testdata/1+", "testdata/2+", "testdata/c.cpp")
	})
}

func FuzzDMOJ(f *testing.F) {
	f.Add("generator: g.py\ntest_cases: [{in: 1.in, out: 1.ans, points: 0}, {points: 5, batched: [{generator_args: [1]}]}, {batched: [{}], dependencies: [1]}]")
	f.Fuzz(func(t *testing.T, config string) { exercise(t, "init.yml="+config, "1+", "g.py", "c.cpp") })
}
