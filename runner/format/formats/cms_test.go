package formats

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

func groupsOfCases(p *problem.Problem) (all []string) {
	for _, c := range p.Cases {
		all = append(all, strings.Join(c.Groups(), "+"))
	}
	return all
}

func cmsFiles(task string, more ...string) []string {
	return append([]string{"task.yaml=" + task, "gen/generator.py", "gen/validator.py", "gen/first.txt", "sol/solution.cpp"}, more...)
}

// taskMakerFiles are those of a task that only task-maker reads.
func taskMakerFiles(task string, more ...string) []string {
	return cmsFiles("", append(more, "task.yaml.orig="+task)...)
}

const threeSubtasks = "gen/GEN=# N seed\n#ST: 0\n#STNAME: samples\n#COPY: gen/first.txt\n\n" +
	"#ST: 40\n#STNAME: small\n5 1 # a corner\n5 2\n#ST: 60\n#STDEP: small\n100 3\n"

func TestCMSSubtasks(t *testing.T) {
	const task = "title: Sum\ntime_limit: 0.5\nmemory_limit: 64\ncolour: red"
	for _, gen := range []string{threeSubtasks, strings.ReplaceAll(threeSubtasks, "\n", "\r"), "gen/GEN=\ufeff" + strings.ReplaceAll(threeSubtasks[len("gen/GEN="):], "\n", "\r\n")} {
		p := load(t, taskMakerFiles(task, gen, "input/input2.txt=stored")...)
		prints(t, "cms Sum 500ms 64", p.Format, p.Title, p.Limits.Time, p.Limits.Memory>>20)
		prints(t, "[EVAL] true", p.Defines, p.OnlyDefines)
		prints(t, "[samples small+subtask3 small+subtask3 subtask3]", groupsOfCases(p))
		prints(t, "gen/first.txt true [5 1] stored", content(p.Cases[0].Input), p.Cases[0].Sample, p.Cases[1].Generate, content(p.Cases[2].Input))
		prints(t, "[INPUT 2]", p.Groups[1].Validators[0].Args)
		mentions(t, p.Warnings, `unknown key "colour"`)
		scores(t, p, map[string]string{"AC AC AC AC": "AC 100/100", "AC AC AC TLE": "TLE 40/100", "WA AC WA:0.5 AC": "WA 50/100", "AC WA AC AC": "WA 0/100"})
	}
}

func TestCMSScoreTypes(t *testing.T) {
	const gen = "gen/GEN=1\n2\n3\n4"
	for task, want := range map[string]string{
		"":                 "WA 75/100",
		"total_value: 200": "WA 150/200",
		"score_type: Sum\nscore_type_parameters: 5":                                         "WA 15/20",
		"score_type: GroupMin\nscore_type_parameters: [[30, 1], [70, 3]]":                   "WA 30/100",
		"score_type: GroupMul\nscore_type_parameters: [[30, '00[02]'], [70, '.*']]":         "WA 30/100",
		"score_type: GroupMin\nscore_type_parameters: [{max_score: 9, testcases: ['003']}]": "WA 9/9",
	} {
		scores(t, load(t, cmsFiles("n_input: 4\n"+task, gen)...), map[string]string{"AC WA AC AC": want})
	}
	refuses(t, "not supported: the score type GroupThreshold", cmsFiles("score_type: GroupThreshold", gen)...)
	refuses(t, "not supported: the score type GroupMul", cmsFiles("score_type: GroupMul", gen, "check/checker.cpp")...)
	refuses(t, "n_input is 5", cmsFiles("n_input: 5", gen)...)
	refuses(t, "line 2: there are tests before the first subtask", cmsFiles("", "gen/GEN=1\n#ST: 100\n2")...)
	refuses(t, `STDEP names "b"`, taskMakerFiles("", "gen/GEN=#ST: 100\n#STDEP: b\n1")...)
	refuses(t, "inside the package", cmsFiles("", "gen/GEN=#COPY: ../other.txt")...)
	refuses(t, "limit of 20000 tests", cmsFiles("", "gen/GEN="+strings.Repeat("1\n", maxTests+1))...)
	refuses(t, "controllers", cmsFiles("", gen, "check/controller.cpp")...)
}

func TestCasesGen(t *testing.T) {
	p := load(t, cmsFiles("", "gen/line.py", "gen/GEN=stale", `gen/cases.gen=
: GEN default gen/generator.py N
: GEN line gen/line.py
: VAL default gen/validator.py
: VAL named gen/validator.py $ST_NAME
: CONSTRAINT 1 <= $N
: SUBTASK 12.5 a line
: GEN line
: VAL named
1 "two words"
: SUBTASK 87.5
2
: RUN line 3`)...)
	var made []string
	for _, c := range p.Cases {
		made = append(made, c.Generator.Name+":"+strings.Join(c.Generate, "|"))
	}
	prints(t, "[gen/line.py:1|two words gen/generator.py:2 gen/line.py:3]", made)
	prints(t, "[{aline 12.5 false []} {subtask2 87.5 false []}]", groupsOf(p))
	prints(t, "[aline] [INPUT 1]", p.Groups[0].Validators[0].Args, p.Groups[1].Validators[0].Args)
	prints(t, "[]", p.Skipped)
}

func TestCMSPrograms(t *testing.T) {
	p := load(t, cmsFiles("", "gen/GEN=1", "check/checker=\x7fELF", "check/checker.cpp", "sol/grader.cpp", "sol/sum.h", "sol/template.cpp")...)
	prints(t, "check/checker.cpp 2 1", p.Checker.Program.Name, len(p.Grader[""]), len(p.Submissions))
	p = load(t, cmsFiles("", "gen/GEN=1", "cor/correttore=\x7fELF")...)
	prints(t, "cor/correttore", p.Checker.Program.Name)
	p = load(t, cmsFiles("num_processes: 2", "gen/GEN=1", "check/manager.cpp", "sol/stub.cpp")...)
	prints(t, "check/manager.cpp 2 true ", p.Interactor().Name, kind.KeysOf(p.Kind).Processes, kind.KeysOf(p.Kind).FIFOs, p.InputFile)
	p = load(t, cmsFiles("", "gen/GEN=1", "check/manager.cpp")...)
	prints(t, "false", kind.KeysOf(p.Kind).FIFOs)
}

func TestTaskMakerChecks(t *testing.T) {
	p := load(t, cmsFiles("", "gen/GEN=#ST: 40\n#STNAME: small\n1\n#ST: 60\n#STNAME: big\n2\n3",
		"sol/slow.cpp=// @check-accepted: sm*\n/* @check-time-limit-exceeded: big */", "sol/half.py=# @check-partial-score: *",
		"sol/wrong.c=// @check-wrong-answer: big huge\n// @check-fast: big")...)
	expects(t, p, "slow.cpp", "AC AC TLE", "AC AC AC", "TLE TLE TLE", "AC WA AC")
	expects(t, p, "half.py", "WA:0.5 AC WA:0.1", "WA:0.5 WA WA:0.5", "WA:0.5 AC AC")
	expects(t, p, "wrong.c", "AC AC WA", "AC AC WA:0.5", "WA AC AC")
	mentions(t, p.Warnings, `"huge" in @check-wrong-answer matches no subtask`)
	mentions(t, p.Skipped, "@check-fast")
}

func filesIn(t *testing.T, source *problem.Source) (names []string) {
	t.Helper()
	must(t, fs.WalkDir(source.FS, source.Path, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	slices.Sort(names)
	return names
}

func TestProgramsTakeWhatTheyUse(t *testing.T) {
	g := newGatherer(newTree(files(
		`gen/a.cpp=#include "near.h"`, `gen/b.cpp=#include "../lib/far.h"`+"\n"+`#include "../../out.h"`+"\n"+`#include "../input/input0.txt"`,
		"gen/near.h=", `lib/far.h=#include "far.h"`, "input/input0.txt", "gen/c.py=import sys, limits", "gen/limits.py=", "gen/unused.py=",
	)), nil)
	for name, want := range map[string]string{"gen/a.cpp": "[gen/a.cpp]", "gen/b.cpp": "[b/gen/b.cpp b/lib/far.h]", "gen/c.py": "[c/c.py c/limits.py]"} {
		source, err := g.program(name)
		must(t, err)
		prints(t, want, filesIn(t, source))
	}
}
