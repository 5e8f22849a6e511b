package harness

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"example.com/cpjudge/runner/problem"
)

var tools = map[string]struct{ tool, file string }{
	"c": {"gcc", "a.c"}, "cpp": {"g++", "a.cpp"}, "go": {"go", "a.go"}, "java": {"javac", "a.java"},
	"javascript": {"node", "a.js"}, "python": {"python3", "a.py"}, "rust": {"rustc", "a.rs"},
	"typescript": {"tsc", "a.ts"},
}

func mustParse(t testing.TB, signature string) *problem.Signature {
	t.Helper()
	sig, err := problem.ParseSignature(signature)
	if err != nil {
		t.Fatal(err)
	}
	return sig
}

// program is the command line of a built submission.
type program []string

// run gives the error of a command that failed as an *exec.ExitError.
func (p program) run(dir, input string) (stdout, stderr string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	// As under the judge, stdout is a file and stderr a pipe.
	out, err := os.CreateTemp("", "stdout")
	if err != nil {
		return "", "", err
	}
	defer os.Remove(out.Name())
	defer out.Close()
	var diagnostics bytes.Buffer
	cmd := exec.CommandContext(ctx, p[0], p[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, strings.NewReader(input), out, &diagnostics
	err = cmd.Run()
	written, readErr := os.ReadFile(out.Name())
	return string(written), diagnostics.String(), errors.Join(err, readErr)
}

var goImports = sync.OnceValues(func() (string, error) {
	list := program{"go", "list", "-export", "-deps", "-f", "{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}", "encoding/json"}
	config, _, err := append(list, strings.Fields(suppliedImports)...).run("", "")
	return config, err
})

// headerDir holds a precompiled bits/stdc++.h, which saves seconds on each build.
var headerDir string

func TestMain(m *testing.M) {
	defer func() { os.RemoveAll(headerDir) }()
	m.Run()
}

var precompile = sync.OnceValue(func() (err error) {
	if headerDir, err = os.MkdirTemp("", "harness"); err != nil {
		return err
	}
	err = os.CopyFS(headerDir, fstest.MapFS{"bits/all.h": {Data: []byte("#include <bits/stdc++.h>\n")}})
	// Where there is no such header this fails, and the harness does without.
	_, _, _ = program{"g++", "-std=gnu++20", "-x", "c++-header", "-o", "bits/stdc++.h.gch", "bits/all.h"}.run(headerDir, "")
	return err
})

// python looks past a version manager's slow wrapper script.
var python = sync.OnceValue(func() string {
	path, _, _ := program{"python3", "-c", "import sys; print(sys.executable, end='')"}.run("", "")
	return path
})

// javac is one process for every test, as starting it takes far longer than a compilation.
var javac struct {
	sync.Mutex
	requests io.Writer
	replies  *bufio.Reader
}

func compileJava(dir string, sources []string) error {
	javac.Lock()
	defer javac.Unlock()
	if javac.replies == nil {
		cmd := exec.Command("java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "testdata/Javac.java")
		requests, inErr := cmd.StdinPipe() // it ends when this closes
		replies, outErr := cmd.StdoutPipe()
		if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
			panic(err)
		}
		javac.requests, javac.replies = requests, bufio.NewReader(replies)
	}
	args := []string{"-proc:none", "-encoding", "UTF-8", "-cp", dir, "-d", dir}
	for _, source := range sources {
		args = append(args, filepath.Join(dir, source))
	}
	fmt.Fprintln(javac.requests, strings.Join(args, "\t"))
	reply, err := javac.replies.ReadString(0)
	if err != nil {
		panic(err) // an error would pass for the source's
	}
	if status, message, _ := strings.Cut(reply, " "); status != "0" {
		return errors.New(message)
	}
	return nil
}

// commands are the judge's, with less optimisation to keep the tests short.
func commands(language, dir string, w Wrapped) (steps []program, run program) {
	run = program{filepath.Join(dir, "main")}
	switch language {
	case "c":
		steps = []program{slices.Concat(program{"gcc", "-std=gnu17", "-O1", "-o", "main"}, w.Sources, program{"-lm"})}
	case "cpp":
		steps = []program{append(program{"g++", "-std=gnu++20", "-I", headerDir, "-o", "main"}, w.Sources...)}
	case "go":
		steps = []program{
			append(program{"go", "tool", "compile", "-p", "main", "-importcfg", "imports", "-o", "main.a"}, w.Sources...),
			{"go", "tool", "link", "-s", "-w", "-importcfg", "imports", "-o", "main", "main.a"},
		}
	case "rust":
		steps = []program{{"rustc", "--edition=2021", "-o", "main", w.Entry}}
	case "java":
		run = program{"java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", dir, w.Entry}
	case "javascript":
		run = program{"node", filepath.Join(dir, w.Entry)}
	case "typescript":
		steps = []program{{
			"tsc", "--target", "es2022", "--lib", "es2022", "--module", "commonjs", "--moduleDetection", "force",
			"--sourceMap", "--skipLibCheck", "--typeRoots", dir, "judge_nodes.d.ts", w.Entry,
		}}
		run = program{"node", filepath.Join(dir, "main.js")}
	case "python":
		run = program{python(), filepath.Join(dir, w.Entry)}
	}
	return steps, run
}

// build wraps and builds a function as the judge does. Its error is a compile error.
func build(t testing.TB, language, source string, sig *problem.Signature, golf bool) (program, error) {
	t.Helper()
	if _, err := exec.LookPath(tools[language].tool); err != nil {
		if os.Getenv("JUDGE_TEST_ALL") != "" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	w, err := Wrap(language, tools[language].file, []byte(source), sig, golf)
	if err != nil {
		return nil, err
	}
	switch language {
	case "cpp":
		if err := precompile(); err != nil {
			t.Fatal(err)
		}
	case "go":
		config, err := goImports()
		if err != nil {
			t.Fatal(err)
		}
		w.Files["imports"] = []byte(config)
	}
	dir := t.TempDir()
	for name, content := range w.Files {
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, content, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	if language == "java" {
		if err := compileJava(dir, w.Sources); err != nil {
			return nil, err
		}
	}
	steps, p := commands(language, dir, w)
	for _, step := range steps {
		if stdout, stderr, err := step.run(dir, ""); err != nil {
			return nil, fmt.Errorf("%s%s%w", stdout, stderr, err)
		}
	}
	if w.Probe {
		_, stderr, err := p.run("", "")
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == ProbeFailed {
			return nil, errors.New(stderr)
		}
	}
	return p, nil
}

func mustBuild(t testing.TB, language, source string, sig *problem.Signature) program {
	t.Helper()
	p, err := build(t, language, source, sig, false)
	if err != nil {
		t.Fatalf("%v\nin:\n%s", err, source)
	}
	return p
}

func eachLanguage(t *testing.T, test func(t *testing.T, language string)) {
	t.Parallel()
	for language := range languages {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			test(t, language)
		})
	}
}
