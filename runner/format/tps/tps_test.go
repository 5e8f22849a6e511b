package tps_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"example.com/cpjudge/runner/format"
	"example.com/cpjudge/runner/format/read"
	. "example.com/cpjudge/runner/format/testdata/formattest"
	"example.com/cpjudge/runner/jury/kind"
	"example.com/cpjudge/runner/problem"
)

const (
	tpsBatch    = `{"name": "sum", "title": "Sum", "type": "Batch", "time_limit": 1.5, "memory_limit": 256}`
	tpsList     = "@subtask samples\nmanual a.in\n\n# shared\n@testset tiny\ngen 1 'two words'\n@subtask small\n@include samples tiny\n@subtask full\n@include small\ngen 9\n@testset spare\ngen 0\n"
	tpsSubtasks = `{"global_validators": ["v.cpp"], "subtask_sensitive_validators": ["v.cpp {subtask}"], "subtasks": {
		"full": {"index": 2, "score": 70}, "samples": {"index": 0, "score": 0}, "small": {"index": 1, "score": 30, "validators": ["gone.cpp"]}}}`
	tpsSolutions = `{"model.cpp": {"verdict": "model_solution"}, "slow.cpp": {"verdict": "time_limit", "except": {"small": "correct"}}}`
)

func tpsFiles(more ...string) []string {
	return append([]string{
		"problem.json=" + tpsBatch, "gen/data=" + tpsList, "subtasks.json=" + tpsSubtasks, "solutions.json=" + tpsSolutions,
		"gen/manual/a.in=\ufeff1 2\r\n", "gen/input.header=secret\r\n", "gen/gen.cpp", "validator/v.cpp", "checker/checker.cpp",
		"grader/cpp/grader.cpp", "grader/cpp/sum.h", "solution/model.cpp", "solution/slow.cpp",
	}, more...)
}

func TestTPS(t *testing.T) {
	p := Load(t, tpsFiles()...)
	Prints(t, "tps Sum 1.5s [cpp] solution/model.cpp", p.Format, p.Title, p.Limits.Time, p.AllowedLanguages, p.Reference.Name)
	Prints(t, "[0-01 tiny-01 2-01] [samples+small+full small+full full]", CaseNames(p), GroupsOfCases(p))
	Prints(t, "secret\n1 2\n true [1 two words] secret\n", Content(p.Cases[0].Input), p.Cases[0].Sample, p.Cases[1].Generate, Content(p.Cases[1].Generation.Header))
	Prints(t, "1 [small]", len(p.Validators), p.Groups[1].Validators[0].Args)
	Mentions(t, p.Warnings, "spare-01 is in no subtask")
	Mentions(t, p.Skipped, "gone.cpp")
	Scores(t, p, map[string]string{"AC AC TLE": "TLE 30/100", "WA AC AC": "WA 0/100", "AC WA:0.5 WA:0.2": "WA 29/100"})
	Expects(t, p, "slow.cpp", "AC AC TLE", "AC AC AC", "AC TLE TLE", "AC AC WA")
}

func TestTPSTypes(t *testing.T) {
	p := Load(t, tpsWith(`"type": "Communication", "num_processes": 2`, "grader/manager.cpp")...)
	Prints(t, "grader/manager.cpp 2 false <nil>", p.Interactor().Name, kind.KeysOf(p.Kind).Processes, kind.KeysOf(p.Kind).FIFOs, p.Checker.Program)
	p = Load(t, tpsWith(`"type": "Communication", "has_checker": true`,
		"grader/manager.cpp", "grader/cpp/grader.cpp=fopen(argv[2])")...)
	Prints(t, "checker/checker.cpp true", p.Checker.Program.Name, kind.KeysOf(p.Kind).FIFOs)
	p = Load(t, tpsWith(`"type": "OutputOnly"`)...)
	Prints(t, "true [01 02 03] 0", p.IsOutputOnly(), CaseNames(p), len(p.Grader))
	Refuses(t, "not supported: the type TwoSteps", tpsWith(`"type": "TwoSteps"`)...)
	Refuses(t, "grader/manager.cpp is missing", tpsWith(`"type": "Communication"`)...)
	Refuses(t, "line 1: replace this no-break space", tpsWith("\"type\":\u00a0\"Batch\"")...)
	Refuses(t, `line 1: the key "num_processes" cannot take`, tpsWith(`"num_processes": "two"`)...)
	Refuses(t, `gen/data: line 2: no testset or subtask above is named "x"`, tpsFiles("gen/data=@subtask full\n@include x")...)
}

func TestTPSListFromAScript(t *testing.T) {
	fsys := Files(tpsFiles("gen/data.py")...)
	delete(fsys, "gen/data")
	top := read.NewTree(fsys)
	top.Run = func(*problem.Source) (problem.Data, error) { return problem.Text(tpsList), nil }
	p, err := format.Read(top)
	Must(t, err)
	Prints(t, "3", len(p.Cases))
	top.Run = func(*problem.Source) (problem.Data, error) { return nil, errors.New("it crashed") }
	_, err = format.Read(top)
	Mentions(t, err, "gen/data.py could not make it: it crashed")
}

func TestTPSExport(t *testing.T) {
	p := Load(t, `problem.json={"code": "sum", "name": "Sum", "task_type": "Communication", "time_limit": 1, "memory_limit": 268435456,
		"task_type_params": "{\"task_type_parameters_Communication_num_processes\": 2}"}`,
		"tests/0-01.in", "tests/1-01.in", "graders/manager.cpp", "graders/stub.cpp",
		`subtasks/00-samples.json={"score": 0, "testcases": ["0-01"]}`, `subtasks/01-all.json={"score": 100, "testcases": ["0-01", "1-01"]}`)
	Prints(t, "256 2 1 [00-samples+01-all 01-all]", p.Limits.Memory>>20, kind.KeysOf(p.Kind).Processes, len(p.Grader[""]), GroupsOfCases(p))
}

func exportedTask(more ...string) []string {
	return append([]string{`problem.json={"task_type": "Communication", "time_limit": 1, "memory_limit": 256}`, "tests/1.in", "graders/manager.cpp"}, more...)
}

func TestTPSOnlyAStubAsksForFIFOs(t *testing.T) {
	Prints(t, "true", kind.KeysOf(Load(t, exportedTask("graders/stub.cpp=fopen(argv[2])")...).Kind).FIFOs)
	Prints(t, "false", kind.KeysOf(Load(t, exportedTask("graders/stub.cpp", "graders/testlib.h=ouf.init(argv[2])")...).Kind).FIFOs)
}

func TestTPSExportedSolutions(t *testing.T) {
	p := Load(t, exportedTask("graders/stub.cpp", "solutions/model_solution/a.cpp", "solutions/correct/b.cpp", "solutions/incorrect/c.cpp")...)
	Expects(t, p, "a.cpp", "AC", "WA")
	Prints(t, "1 solutions/model_solution/a.cpp", len(p.Submissions), p.Reference.Name)
	Mentions(t, p.Skipped, "2 more in solutions/")
}

func tpsWith(keys string, more ...string) []string {
	return tpsFiles(append(more, `problem.json={"time_limit": 1, "memory_limit": 8, `+keys+"}")...)
}

func TestTPSParameters(t *testing.T) {
	const named = `{"task_type_parameters_Batch_io_0_inputfile": "a", "task_type_parameters_Batch_io_1_outputfile": "b"}`
	p := Load(t, tpsWith(`"type_params": `+named)...)
	Prints(t, "true a b [cpp] true", p.RequireFiles, p.InputFile, p.OutputFile, p.AllowedLanguages, p.OnlyDefines)
	p = Load(t, tpsWith(`"score_precision": 4, "task_type_parameters": ["alone", ["a", "b"], "diff"]`)...)
	Prints(t, "true a 0 lines 4", p.RequireFiles, p.InputFile, len(p.Grader), p.Checker.Name, *p.ScorePrecision)
	p = Load(t, tpsWith(`"task_type": "Communication", "task_type_params": [2, "stub", "fifo_io"]`,
		"grader/manager.cpp")...)
	Prints(t, "2 true", kind.KeysOf(p.Kind).Processes, kind.KeysOf(p.Kind).FIFOs)
	p = Load(t, tpsWith(`"type": "Communication", "user_io": "std_io"`,
		"grader/manager.cpp", "grader/cpp/grader.cpp=argv[2]")...)
	Prints(t, "false true", kind.KeysOf(p.Kind).FIFOs, kind.KeysOf(p.Kind).NumbersLoneProcess)
	Refuses(t, "not the parameters of the type Batch", tpsWith(`"task_type_parameters": [2, "stub"]`)...)
}

func TestTPSBuildsOnlyTheNamedGrader(t *testing.T) {
	p := Load(t, tpsWith(`"grader_name": "stub"`, "grader/cpp/stub.cpp")...)
	Prints(t, "[stub.cpp sum.h]", slices.Sorted(maps.Keys(p.Grader[""])))
	Refuses(t, "not named grader or stub", tpsWith(`"grader_name": "driver"`, "grader/java/driver.java")...)
	Refuses(t, "graders has no grader", `problem.json={"time_limit": 1, "memory_limit": 8, "has_grader": true}`,
		"subtasks/a.json")
}

func TestTPSNumbersALoneProcess(t *testing.T) {
	for stub, want := range map[string]string{"argv[1]": "true", "argv[2]": "false", "argv[2], argv[3]": "true"} {
		Prints(t, want, kind.KeysOf(Load(t, exportedTask("graders/stub.cpp="+stub)...).Kind).NumbersLoneProcess)
	}
}

func TestTPSFirstScriptsAlwaysRanTheChecker(t *testing.T) {
	for script, want := range map[string]string{"name type": "true", "name type has_checker": "false"} {
		script = "scripts/internal/problem_data.sh=" + script
		p := Load(t, tpsWith(`"type": "Communication"`, "grader/manager.cpp", script)...)
		Prints(t, want, p.Checker.Program != nil)
	}
}

func TestTPSRoundsTheScore(t *testing.T) {
	Scores(t, Load(t, tpsFiles()...), map[string]string{"AC AC WA:0.12345": "WA 38.64/100"})
}

func FuzzTPS(f *testing.F) {
	f.Add(tpsBatch, tpsList, tpsSubtasks, tpsSolutions)
	f.Fuzz(func(t *testing.T, config, list, subtasks, solutions string) {
		Exercise(t, tpsFiles("problem.json="+config, "gen/data="+list, "subtasks.json="+subtasks, "solutions.json="+solutions)...)
	})
}
