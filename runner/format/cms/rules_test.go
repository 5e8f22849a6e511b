package cms_test

import (
	"maps"
	"slices"
	"testing"

	. "example.com/cpjudge/runner/format/testdata/formattest"
	"example.com/cpjudge/runner/problem"
)

func TestCMSRequiresItsFiles(t *testing.T) {
	for task, want := range map[string]string{
		"":                          "true input.txt output.txt",
		"infile: ''\noutfile: ''":   "false  ",
		"infile: ''\noutfile: a.ok": "true  a.ok",
		"output_only: true":         "false  ",
	} {
		p := Load(t, cmsFiles(task, "gen/GEN=1")...)
		Prints(t, want, p.RequireFiles, p.InputFile, p.OutputFile)
	}
	Prints(t, "false", Load(t, taskMakerFiles("", "gen/GEN=1")...).RequireFiles)
}

func TestCMSRoundsTheScore(t *testing.T) {
	const thirds, halves = "gen/GEN=1\n2\n3", "gen/GEN=#ST: 25\n1\n#ST: 25\n2\n#ST: 50\n3"
	Scores(t, Load(t, cmsFiles("", thirds)...), map[string]string{"AC AC WA": "WA 67/100"})
	Scores(t, Load(t, cmsFiles("score_precision: 1", thirds)...), map[string]string{"AC AC WA": "WA 66.7/100"})
	Scores(t, Load(t, cmsFiles("", halves)...), map[string]string{
		"WA:0.5 WA WA": "WA 12/100", "WA:0.5 AC WA": "WA 38/100", "WA:0.5 WA:0.5 WA": "WA 25/100",
	})
	Refuses(t, "score_precision must be", cmsFiles("score_precision: -1", thirds)...)
}

func TestCMSMultipliesByAnyOutcome(t *testing.T) {
	const sum = "n_input: 2\nscore_type: Sum\nscore_type_parameters: 3"
	Scores(t, Load(t, cmsFiles(sum, "gen/GEN=1\n2", "check/checker.cpp")...), map[string]string{
		"WA:10 WA:1": "AC 33/6", "WA:2 WA": "WA 6/6", "WA:-1 WA:1": "JE 0/6",
	})
}

func TestOneSubtaskIsASumOnlyToTaskMaker(t *testing.T) {
	const (
		gen   = "gen/GEN=#ST: 100\n1\n2"
		cases = "gen/cases.gen=:GEN g gen/generator.py\n:SUBTASK 100\n1\n2"
	)
	Scores(t, Load(t, cmsFiles("", gen)...), map[string]string{"AC WA": "WA 0/100"})
	Scores(t, Load(t, cmsFiles("", cases)...), map[string]string{"AC WA": "WA 50/100"})
	Scores(t, Load(t, taskMakerFiles("", gen)...), map[string]string{"AC WA": "WA 50/100"})
	Scores(t, Load(t, taskMakerFiles("score_type: min", gen)...), map[string]string{"AC WA": "WA 0/100"})
}

func TestASpaceMakesACommentOnlyToTaskMaker(t *testing.T) {
	const gen = "gen/GEN=#ST: 40\n1\n# ST: 60\n2"
	Prints(t, "2 1", len(Load(t, cmsFiles("", gen)...).Groups), len(Load(t, taskMakerFiles("", gen)...).Groups))
}

func TestCMSRefusesRulesThatItsToolsWouldDrop(t *testing.T) {
	const gen, parameters = "gen/GEN=1\n2", "score_type_parameters: [[100, 2]]\n"
	Refuses(t, "with n_input: 2", cmsFiles(parameters+"score_type: GroupMin", gen)...)
	Refuses(t, "only beside score_type", cmsFiles(parameters+"n_input: 2", gen)...)
	Refuses(t, "task-maker makes score_type_parameters", taskMakerFiles(parameters, gen)...)
	Refuses(t, "did you mean time_limit", cmsFiles("timelimit: 1", gen)...)
	Refuses(t, "CMS ignores STDEP", cmsFiles("", threeSubtasks)...)
	Refuses(t, "input/input1.txt is missing", "task.yaml=", "input/input0.txt", "input/input2.txt")
}

func TestCMSGaps(t *testing.T) {
	const task = "task.yaml=time_limit: 1"
	for _, test := range []struct {
		files  []string
		level  problem.Level
		reason string
	}{
		{[]string{task, "input/input0.txt"}, problem.OnlySamples, "no answer"},
		{[]string{task, "input/input0.txt", "check/checker.cpp"}, problem.NoVerdicts, "output0.txt is missing"},
		{cmsFiles("time_limit: 1", "gen/GEN=#ST: 40\n#ST: 60\n1"), problem.OnlySamples, "but no tests"},
		{cmsFiles("", "gen/GEN=1"), problem.NoMarks, "--time-limit"},
	} {
		gap := Load(t, test.files...).Unfit()
		if gap == nil || gap.Level != test.level {
			t.Errorf("%v: got %#v, want the level %d", test.files, gap, test.level)
		}
		Mentions(t, gap, test.reason)
	}
	Prints(t, "<nil>", Load(t, cmsFiles("time_limit: 1", "gen/GEN=#ST: 0\n#ST: 100\n1")...).Unfit())
	Prints(t, "<nil>", Load(t, task, "input/input0.txt", "check/manager.cpp").Unfit())
}

func TestTheFirstProgramsDeclaredAreTheDefaults(t *testing.T) {
	for second, want := range map[string]string{"other": "gen/a.py gen/a.py", "default": "gen/b.py gen/b.py"} {
		cases := "gen/cases.gen=:GEN one gen/a.py\n:VAL one gen/a.py\n" +
			":GEN " + second + " gen/b.py\n:VAL " + second + " gen/b.py ST_NUM\n:SUBTASK 100\n1"
		p := Load(t, cmsFiles("", cases, "gen/a.py", "gen/b.py")...)
		Prints(t, want, p.Cases[0].Generator.Name, p.Groups[0].Validators[0].Program.Name)
	}
}

func TestConstraintsHoldAGeneratorsArguments(t *testing.T) {
	cases := func(lines string) []string {
		return cmsFiles("", "gen/cases.gen=:GEN g gen/generator.py N M\n:CONSTRAINT 1<=$N <= $M\n"+
			":SUBTASK 40\n:CONSTRAINT 5 > $M\n"+lines)
	}
	Prints(t, "4", len(Load(t, cases("1 1\n4 4\nmany 2\n:SUBTASK 60\n9 9")...).Cases))
	Refuses(t, "line 5: this test breaks the constraint 1<=$N <= $M", cases("3 2")...)
	Refuses(t, "breaks the constraint 5 > $M", cases("1 5")...)
	Refuses(t, "is not a constraint", cases(":CONSTRAINT N < 3")...)
}

func TestAGeneratorGetsTheFilesThatItsLineNames(t *testing.T) {
	p := Load(t, cmsFiles("", "gen/GEN=--copy ./gen/first.txt sol ../x 5\n5")...)
	Prints(t, "[gen/first.txt] <nil>", slices.Sorted(maps.Keys(p.Cases[0].Generation.Files)), p.Cases[1].Generation)
}

func TestAGeneratorGetsTheFilesThatItsSourcesName(t *testing.T) {
	p := Load(t, cmsFiles("", "gen/GEN=1", "testo/a.tex", "testo/b.tex", "words.txt", "gen/generator.py=import helper",
		`gen/helper.py=open(join('testo', 'a.tex')), open("words.txt"), open("gone.txt")`)...)
	Prints(t, "[testo/a.tex words.txt]", slices.Sorted(maps.Keys(p.Cases[0].Generation.Files)))
}

func TestAValidatorThatCannotRunIsSkipped(t *testing.T) {
	for lines, want := range map[string]string{
		":VAL v gen/gone.py\n:SUBTASK 100\n1":              "is missing",
		":VAL v gen/validator.py $N\n:SUBTASK 100\n1":      `"$N" is not`,
		":VAL v gen/validator.py\n:SUBTASK 100\n1\n:VAL v": "after a subtask's first test",
	} {
		p := Load(t, cmsFiles("", "gen/cases.gen=:GEN g gen/generator.py N\n"+lines)...)
		Prints(t, "0", len(p.Groups[0].Validators))
		Mentions(t, p.Skipped, want)
	}
}
