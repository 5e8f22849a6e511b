package runner

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/problem"
)

// ending returns all that can be seen of a run.
func ending(t *testing.T, r *Runner, p *Program, start program.Start, args ...string) string {
	t.Helper()
	var output strings.Builder
	command := Command{Args: args, Stdin: problem.Text("b é\nc\n"), Stdout: &output, Start: start}
	usage, err := r.Run(t.Context(), p, command)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("%q, status %d, stderr %q", output.String(), usage.Exit, usage.Stderr)
}

func TestEachHelperBehavesAsAColdStart(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/warm.txtar")
	if err != nil {
		t.Fatal(err)
	}
	tools := map[string]string{".java": "javac", ".kt": "kotlinc", ".js": "node", ".rb": "ruby"}
	for _, level := range []string{"namespaces", "landlock"} {
		for _, file := range archive.Files {
			t.Run(level+"/"+file.Name, func(t *testing.T) {
				need(t, tools[path.Ext(file.Name)])
				t.Parallel()
				r := newRunner(t, Options{Jobs: 1, Sandbox: level})
				src, lines := source(file.Name, string(file.Data)), strings.Split(string(file.Data), "\n")
				staysWarm, needsCold := strings.Fields(lines[0])[1:], strings.Fields(lines[1])[1:]
				p := build(t, r, problemOf(), src)
				isWarm := func() bool { return strings.HasPrefix(ending(t, r, p, program.Shared, "warm"), `"true"`) }
				compare := func(what string) {
					want := ending(t, r, p, program.Cold, what, "x y", "")
					for run := range 2 {
						if got := ending(t, r, p, program.Shared, what, "x y", ""); got != want {
							t.Errorf("%s, run %d: got %s, want %s", what, run, got, want)
						}
					}
				}
				for _, what := range staysWarm {
					if compare(what); !isWarm() {
						t.Fatalf("it is cold after %s", what)
					}
				}
				for _, what := range needsCold {
					p = build(t, r, problemOf(), src)
					if compare(what); isWarm() {
						t.Errorf("it is still warm after %s", what)
					}
				}
			})
		}
	}
}

func TestAStoredCaseIsNotMadeInASharedProcess(t *testing.T) {
	need(t, "node")
	t.Parallel()
	p := problemOf()
	p.Generator = source("gen.js", `console.log(new Error().stack.includes("runs.js"))`)
	task := newRunner(t, Options{Sandbox: "namespaces"}).Load(p)
	var printed strings.Builder
	c := problem.Case{Generate: []string{"1"}}
	if task.Offer(t.Context(), c, &printed) != nil || task.Generate(t.Context(), c, &printed) != nil {
		t.Fatal("the generator failed")
	}
	if printed.String() != "true\nfalse\n" {
		t.Errorf("a search's run and a stored case's were shared: %q", printed.String())
	}
}
