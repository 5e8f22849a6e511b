package mutant

import (
	"errors"
	"fmt"
	"os"
	"testing"
	"testing/fstest"
	"time"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// shared serves all the tests, so that toolchains are found and Go's library is compiled once.
var shared *runner.Runner

func TestMain(m *testing.M) {
	dir := must(os.MkdirTemp("", "mutant"))
	defer os.RemoveAll(dir)
	if err := os.Setenv("XDG_CONFIG_HOME", dir); err != nil {
		panic(err)
	}
	shared = must(runner.New(runner.Options{CacheDir: dir}))
	defer shared.Close()
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newProblem() *problem.Problem {
	return &problem.Problem{
		ID: "test", Checker: problem.Checker{Name: "tokens"},
		Limits: problem.Limits{Time: 5 * time.Second, Memory: 512 << 20, Output: 1 << 20},
	}
}

func source(name, text string) problem.Source {
	return problem.Source{FS: fstest.MapFS{name: {Data: []byte(text)}}, Path: name, Name: name}
}

// check ends a test on an error. A missing toolchain skips it, unless all must run.
func check(t *testing.T, err error) {
	t.Helper()
	if errors.Is(err, runner.ErrNotInstalled) && os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func collect(t *testing.T, p *problem.Problem, src problem.Source, most int) (mutants []Mutant, dropped int) {
	t.Helper()
	dropped, err := Build(t.Context(), shared, p, src, most, func(m Mutant) bool {
		mutants = append(mutants, m)
		return true
	})
	check(t, err)
	return mutants, dropped
}

// behaviour returns what a program prints for each input, or how it fails.
func behaviour(t *testing.T, p *problem.Problem, program *runner.Program, files map[string]problem.Data, inputs ...string) (outputs []string) {
	t.Helper()
	var cases []problem.Case
	for i, input := range inputs {
		cases = append(cases, problem.Case{Name: fmt.Sprint(i), Input: problem.Text(input + "\n"), Answer: problem.Text("-987654321\n"), Files: files})
	}
	report, err := shared.Load(p).Judge(t.Context(), program, runner.JudgeOptions{Cases: cases})
	check(t, err)
	for _, result := range report.Results {
		if result.Verdict != problem.WA && result.Verdict != problem.RE {
			t.Fatalf("got %v: %s", result.Verdict, result.Message)
		}
		outputs = append(outputs, fmt.Sprint(result.Verdict, " ", result.Output))
	}
	return outputs
}

// mistakesOf finds the mistakes of a whole program, and builds nothing.
func mistakesOf(id, text string) []*mistake {
	f := &file{path: "source", name: "source", text: text, language: languageOf(id)}
	return findMistakes([]*file{f}, entryPoints{explain: []string{"--explain"}})
}
