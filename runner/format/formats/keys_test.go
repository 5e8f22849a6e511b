package formats

import (
	"strings"
	"testing"
)

func TestAKeyThatMayBeARuleIsRefused(t *testing.T) {
	const hydro, dmoj = "testdata/config.yaml=", "init.yml=test_cases: [{}]\n"
	for file, want := range map[string]string{
		hydro + "time_limit: 2s":                       "did you mean time?",
		hydro + "checkerType: testlib":                 "did you mean checker_type?",
		hydro + "subtasks: [{id: 1, scoer: 5}]":        "did you mean score?",
		hydro + "cases: [{input: 1.in, ouput: 1.ans}]": "did you mean output?",
		dmoj + "cheker: floats":                        "did you mean checker?",
		dmoj + "pretest-test-cases: []":                "did you mean pretest_test_cases?",
		"init.yml=test_cases: [{file_io: {input: a}}]": "file_io cannot be set at this level",
		"problem.yaml=limits: {memroy: 5}":             "did you mean memory?",
		"problem.yaml=limits: {time: 5}":               "did you mean time_limit?",
		"problem.yaml=time_limit: 5":                   "time_limit cannot be set at this level",
		"problem.yaml=output_validator_flags: ignore":  "output_validator_flags cannot be set at this level",
		"data/secret/testdata.yaml=accept_scores: 5":   "did you mean accept_score?",
	} {
		list := []string{file}
		if strings.HasPrefix(file, hydro) {
			list = append(list, "testdata/1+")
		}
		refuses(t, want, list...)
	}
	mentions(t, load(t, hydro+"title: Sum", "testdata/1+").Warnings, `"title"`)
	mentions(t, load(t, "problem.yaml=difficulty: 3").Warnings, `"difficulty"`)
}
