package stress

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

func TestMostInputsMustBeJudged(t *testing.T) {
	for leftOut, want := range map[int]bool{0: false, 4: false, 5: true, 9: true} {
		search := &tester{problem: &problem.Problem{}, report: Report{Runs: 10}}
		for i := range search.report.Runs {
			round := &trial{input: fmt.Sprint(i), size: 10 - i}
			if i < leftOut {
				round.refusal = &Fault{Role: "reference"}
			}
			search.count(round)
		}
		search.conclude(t.Context())
		got, judged := search.report, 10-leftOut
		if got.Inconclusive != want || (got.Fault != nil) != want || got.Different != judged || got.Size != judged {
			t.Errorf("with %d left out: %+v", leftOut, got)
		}
	}
}

// The generator prints its SIZE. Rounds that had any other input are as if the clock had moved on since.
func TestRepeatedInputsAreAFaultOnlyIfTheArgumentsDoNotFixThem(t *testing.T) {
	if _, err := exec.LookPath("gcc"); err != nil && os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip("gcc is not installed")
	}
	r, err := runner.New(runner.Options{Jobs: 1, CacheDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	const text = "#include <stdio.h>\nint main(int argc, char **argv) { puts(argv[2]); }\n"
	generator := &problem.Source{FS: fstest.MapFS{"gen.c": {Data: []byte(text)}}, Path: "gen.c", Name: "gen.c"}
	task := r.Load(&problem.Problem{InputRules: problem.InputRules{Generator: generator}})
	for _, test := range []struct {
		sizes, inputs string // a letter for each round
		isFault       bool
	}{
		{"11112222", "11112222", false},
		{"11", "11", false},
		{"11111111", "aaaabbbb", true},
		{"11111111", "abcdefgh", false},
	} {
		search := &tester{Options: Options{MaxSize: 9}, task: task, problem: task.Problem}
		for i, input := range strings.Split(test.inputs, "") {
			round := search.generated(uint64(i)<<33, int(test.sizes[i]-'0'))
			round.input = input + "\n"
			search.report.Runs++
			search.count(round)
		}
		if search.conclude(t.Context()); search.report.Inconclusive != test.isFault {
			t.Errorf("%+v: %+v", test, search.report.Fault)
		}
	}
}
