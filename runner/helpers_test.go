package runner

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"testing/fstest"
	"time"

	"example.com/cpjudge/runner/problem"
)

func TestMain(m *testing.M) {
	// One cache serves every test, so that each program is built once.
	dir, err := os.MkdirTemp("", "judge-test-cache-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	for _, name := range []string{"JUDGE_CACHE", "XDG_CONFIG_HOME"} {
		if err := os.Setenv(name, dir); err != nil {
			panic(err)
		}
	}
	// Every Runner would ask a version manager's shim where its Python is. On macOS the system's is a shim too.
	const python = "/usr/bin/python3"
	_, onPath := exec.LookPath("python3")
	if _, installed := exec.LookPath(python); onPath == nil && installed == nil && runtime.GOOS == "linux" {
		if err := errors.Join(os.Symlink(python, dir+"/python3"), os.Setenv("PATH", dir+":"+os.Getenv("PATH"))); err != nil {
			panic(err)
		}
	}
	m.Run()
}

// absent skips a test for something that this machine lacks, unless all must run.
func absent(t testing.TB, reason any) {
	t.Helper()
	if os.Getenv("JUDGE_TEST_ALL") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

func need(t testing.TB, tool string) {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil {
		absent(t, tool+" is not installed")
	}
}

func newRunner(t testing.TB, options Options) *Runner {
	t.Helper()
	r, err := New(options)
	if err != nil && options.Sandbox != "" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := r.Close(); err != nil {
			t.Error(err)
		}
	})
	return r
}

// problemOf returns a problem whose cases have these inputs, and the answer "ok".
func problemOf(inputs ...string) *problem.Problem {
	p := &problem.Problem{
		ID: "test", Format: problem.Native, Checker: problem.Checker{Name: "tokens"},
		Limits: problem.Limits{Time: 5 * time.Second, Memory: 256 << 20, Output: 8 << 20},
	}
	for i, input := range inputs {
		p.Cases = append(p.Cases, problem.Case{Name: fmt.Sprint(i), Input: problem.Text(input + "\n"), Answer: problem.Text("ok\n")})
	}
	return p
}

func source(name, text string) *problem.Source {
	return &problem.Source{FS: fstest.MapFS{name: {Data: []byte(text)}}, Path: name, Name: name}
}

func tryBuild(t testing.TB, r *Runner, p *problem.Problem, src *problem.Source) *Program {
	t.Helper()
	program, err := r.Build(t.Context(), p, *src, BuildOptions{})
	if err != nil {
		if errors.Is(err, ErrNotInstalled) {
			absent(t, err)
		}
		t.Fatal(err)
	}
	return program
}

func build(t testing.TB, r *Runner, p *problem.Problem, src *problem.Source) *Program {
	t.Helper()
	program := tryBuild(t, r, p, src)
	if program.Failure != "" {
		t.Fatal(program.Failure)
	}
	return program
}

func judge(t testing.TB, r *Runner, p *problem.Problem, program *Program) []Result {
	t.Helper()
	report, err := r.Load(p).Judge(t.Context(), program, JudgeOptions{})
	if err != nil {
		t.Fatal(err)
	} else if len(report.Results) == 0 {
		t.Fatalf("%s: %s", report.Verdict, report.Message)
	}
	return report.Results
}
