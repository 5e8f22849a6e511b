package program

import (
	"errors"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/slots"
)

// builder serves every test, so that each toolchain is found, and each program built, once.
var builder = &toolchain.Builder{Pool: slots.NewPool(slots.Cores()), Warmth: &toolchain.Warmth{}}

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "program-test-")
	if err = errors.Join(err, os.Setenv("XDG_CONFIG_HOME", dir)); err == nil {
		builder.Cache, err = cache.Open(dir)
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	builder.Pool.Levels = []sandbox.Level{sandbox.Namespaces, sandbox.Landlock}
	defer builder.Pool.Close()
	m.Run()
}

func newHost(t *testing.T) *Host {
	h := &Host{Cache: builder.Cache, Pool: builder.Pool, Builder: builder}
	t.Cleanup(h.Release)
	return h
}

func source(name, text string) *problem.Source {
	return &problem.Source{FS: fstest.MapFS{name: {Data: []byte(text)}}, Path: name, Name: name}
}

// tryBuild skips the test if the toolchain is missing, unless all must run.
func tryBuild(t *testing.T, h *Host, p *problem.Problem, src *problem.Source) *Program {
	t.Helper()
	program, err := h.Build(t.Context(), p, *src, Options{})
	if errors.Is(err, toolchain.ErrMissing) && os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	return program
}

func build(t *testing.T, h *Host, p *problem.Problem, src *problem.Source) *Program {
	t.Helper()
	program := tryBuild(t, h, p, src)
	if program.Failure != "" {
		t.Fatal(program.Failure)
	}
	return program
}

// prints runs a program on the input "ok", and checks the words of its output.
func prints(t *testing.T, h *Host, program *Program, want string) {
	t.Helper()
	var output strings.Builder
	usage, err := h.Run(t.Context(), program, Command{Stdin: problem.Text("ok\n"), Stdout: &output})
	if got := strings.Join(strings.Fields(output.String()), " "); err != nil || !usage.OK() || got != want {
		t.Errorf("as %s it prints %q, want %q: %v, %+v", program.LanguageName(), got, want, err, usage)
	}
}
