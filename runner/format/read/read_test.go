package read_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/cpjudge/runner/format/read"
	. "example.com/cpjudge/runner/format/testdata/formattest"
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
		Refuses(t, want, list...)
	}
	Mentions(t, Load(t, hydro+"title: Sum", "testdata/1+").Warnings, `"title"`)
	Mentions(t, Load(t, "problem.yaml=difficulty: 3").Warnings, `"difficulty"`)
}

func TestYAMLSpaces(t *testing.T) {
	with := func(config string) []string { return []string{"testdata/config.yaml=" + config, "testdata/1+"} }
	for _, config := range []string{"time:\u00a01s", "time: \u00a01s", "time: 1s\u00a0", "time\u00a0: 1s", "\u00a0\u00a0time: 1s"} {
		Refuses(t, "line 2: replace this no-break space", with("memory: 8m\n"+config)...)
	}
	Refuses(t, "line 2: YAML cannot be indented with a tab", with("subtasks:\n\t- score: 1")...)
	Prints(t, "A\u00a0B: c", Load(t, append(with("time:\t1s"), "problem.yaml=title: 'A\u00a0B: c'")...).Title)
}

func TestYAMLAsSaved(t *testing.T) {
	const clean = "name: Små\nlimits:\n  memory: 64\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	Must(t, err)
	for _, saved := range []string{wide, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"), "name: old\n" + clean, "name: {sv: x, en: Små}\nlimits: {memory: '64'}"} {
		p := Load(t, "problem.yaml="+saved)
		Prints(t, "Små 64", p.Title, p.Limits.Memory>>20)
	}
}

func TestProgramsTakeWhatTheyUse(t *testing.T) {
	g := read.NewReader(read.NewTree(Files(
		`gen/a.cpp=#include "near.h"`, `gen/b.cpp=#include "../lib/far.h"`+"\n"+`#include "../../out.h"`+"\n"+`#include "../input/input0.txt"`,
		"gen/near.h=", `lib/far.h=#include "far.h"`, "input/input0.txt", "gen/c.py=import sys, limits", "gen/limits.py=", "gen/unused.py=",
	)), nil)
	for name, want := range map[string]string{"gen/a.cpp": "[gen/a.cpp]", "gen/b.cpp": "[b/gen/b.cpp b/lib/far.h]", "gen/c.py": "[c/c.py c/limits.py]"} {
		source, err := g.Program(name)
		Must(t, err)
		Prints(t, want, FilesIn(t, source))
	}
}
