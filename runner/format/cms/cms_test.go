package cms_test

import (
	"strings"
	"testing"

	"example.com/cpjudge/runner/format/read"
	. "example.com/cpjudge/runner/format/testdata/formattest"
	"example.com/cpjudge/runner/jury/kind"
)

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
		p := Load(t, taskMakerFiles(task, gen, "input/input2.txt=stored")...)
		Prints(t, "cms Sum 500ms 64", p.Format, p.Title, p.Limits.Time, p.Limits.Memory>>20)
		Prints(t, "[EVAL] true", p.Defines, p.OnlyDefines)
		Prints(t, "[samples small+subtask3 small+subtask3 subtask3]", GroupsOfCases(p))
		Prints(t, "gen/first.txt true [5 1] stored", Content(p.Cases[0].Input), p.Cases[0].Sample, p.Cases[1].Generate, Content(p.Cases[2].Input))
		Prints(t, "[INPUT 2]", p.Groups[1].Validators[0].Args)
		Mentions(t, p.Warnings, `unknown key "colour"`)
		Scores(t, p, map[string]string{"AC AC AC AC": "AC 100/100", "AC AC AC TLE": "TLE 40/100", "WA AC WA:0.5 AC": "WA 50/100", "AC WA AC AC": "WA 0/100"})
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
		Scores(t, Load(t, cmsFiles("n_input: 4\n"+task, gen)...), map[string]string{"AC WA AC AC": want})
	}
	Refuses(t, "not supported: the score type GroupThreshold", cmsFiles("score_type: GroupThreshold", gen)...)
	Refuses(t, "not supported: the score type GroupMul", cmsFiles("score_type: GroupMul", gen, "check/checker.cpp")...)
	Refuses(t, "n_input is 5", cmsFiles("n_input: 5", gen)...)
	Refuses(t, "line 2: there are tests before the first subtask", cmsFiles("", "gen/GEN=1\n#ST: 100\n2")...)
	Refuses(t, `STDEP names "b"`, taskMakerFiles("", "gen/GEN=#ST: 100\n#STDEP: b\n1")...)
	Refuses(t, "inside the package", cmsFiles("", "gen/GEN=#COPY: ../other.txt")...)
	Refuses(t, "limit of 20000 tests", cmsFiles("", "gen/GEN="+strings.Repeat("1\n", read.MaxTests+1))...)
	Refuses(t, "controllers", cmsFiles("", gen, "check/controller.cpp")...)
}

func TestCasesGen(t *testing.T) {
	p := Load(t, cmsFiles("", "gen/line.py", "gen/GEN=stale", `gen/cases.gen=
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
	Prints(t, "[gen/line.py:1|two words gen/generator.py:2 gen/line.py:3]", made)
	Prints(t, "[{aline 12.5 false []} {subtask2 87.5 false []}]", GroupsOf(p))
	Prints(t, "[aline] [INPUT 1]", p.Groups[0].Validators[0].Args, p.Groups[1].Validators[0].Args)
	Prints(t, "[]", p.Skipped)
}

func TestCMSPrograms(t *testing.T) {
	p := Load(t, cmsFiles("", "gen/GEN=1", "check/checker=\x7fELF", "check/checker.cpp", "sol/grader.cpp", "sol/sum.h", "sol/template.cpp")...)
	Prints(t, "check/checker.cpp 2 1", p.Checker.Program.Name, len(p.Grader[""]), len(p.Submissions))
	p = Load(t, cmsFiles("", "gen/GEN=1", "cor/correttore=\x7fELF")...)
	Prints(t, "cor/correttore", p.Checker.Program.Name)
	p = Load(t, cmsFiles("num_processes: 2", "gen/GEN=1", "check/manager.cpp", "sol/stub.cpp")...)
	Prints(t, "check/manager.cpp 2 true ", p.Interactor().Name, kind.KeysOf(p.Kind).Processes, kind.KeysOf(p.Kind).FIFOs, p.InputFile)
	p = Load(t, cmsFiles("", "gen/GEN=1", "check/manager.cpp")...)
	Prints(t, "false", kind.KeysOf(p.Kind).FIFOs)
}

func TestTaskMakerChecks(t *testing.T) {
	p := Load(t, cmsFiles("", "gen/GEN=#ST: 40\n#STNAME: small\n1\n#ST: 60\n#STNAME: big\n2\n3",
		"sol/slow.cpp=// @check-accepted: sm*\n/* @check-time-limit-exceeded: big */", "sol/half.py=# @check-partial-score: *",
		"sol/wrong.c=// @check-wrong-answer: big huge\n// @check-fast: big")...)
	Expects(t, p, "slow.cpp", "AC AC TLE", "AC AC AC", "TLE TLE TLE", "AC WA AC")
	Expects(t, p, "half.py", "WA:0.5 AC WA:0.1", "WA:0.5 WA WA:0.5", "WA:0.5 AC AC")
	Expects(t, p, "wrong.c", "AC AC WA", "AC AC WA:0.5", "WA AC AC")
	Mentions(t, p.Warnings, `"huge" in @check-wrong-answer matches no subtask`)
	Mentions(t, p.Skipped, "@check-fast")
}

func FuzzCMS(f *testing.F) {
	f.Add("time_limit: 1", "#ST: 40\n#STNAME: a\n1\n#ST: 60\n#STDEP: a\n#COPY: gen/x.txt", "")
	f.Add("score_type: GroupMin\nscore_type_parameters: [[40, 1], [60, '00[01]']]", "", ": GEN default gen/generator.py\n: SUBTASK 5 a\n1\n: STDEP *\n2")
	f.Fuzz(func(t *testing.T, task, gen, cases string) {
		list := []string{"task.yaml=" + task, "gen/GEN=" + gen, "gen/generator.py", "gen/validator.py", "gen/x.txt", "sol/solution.c=// @check-zero: *"}
		if cases != "" {
			list = append(list, "gen/cases.gen="+cases)
		}
		Exercise(t, list...)
	})
}
