package search

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"example.com/cpjudge"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// built returns a task with all of the problem's programs built, and the source.
func built(b *testing.B, p *problem.Problem, src problem.Source) (*runner.Task, *runner.Program) {
	task := load(b, p, 0)
	task.BuildAhead(b.Context())
	return task, build(b, task, &src)
}

func BenchmarkRounds(b *testing.B) { rounds(b, func(*problem.Problem) {}) }

func rounds(b *testing.B, change func(*problem.Problem)) {
	files := fstest.MapFS{
		"gen.c": {Data: []byte(`#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) { srand(atoi(argv[1])); for (int n = atoi(argv[2]); n--;) printf("%d\n", rand() % 100); }`)},
		"sum.c": {Data: []byte(`#include <stdio.h>
int main(void) { int sum = 0, x; while (scanf("%d", &x) == 1) sum += x; printf("%d\n", sum); }`)},
	}
	sum := problem.Source{FS: files, Path: "sum.c", Name: "sum.c"}
	p, err := runner.Blank("sum.c")
	if err != nil {
		b.Fatal(err)
	}
	p.Generator, p.Reference = &problem.Source{FS: files, Path: "gen.c", Name: "gen.c"}, &sum
	change(p)
	task, program := built(b, p, sum)
	rounds := 0
	for b.Loop() {
		report, err := Stress(b.Context(), program, Literals{}, time.Second, Options{Maker: Maker{Task: task, MaxSize: 100}})
		if err != nil || report.Fault != nil || report.Found != nil {
			b.Fatal(err, report.Fault, report.Found)
		}
		rounds += report.Runs
	}
	b.ReportMetric(float64(rounds)/b.Elapsed().Seconds(), "rounds/s")
}

// BenchmarkMemoisedRecursion times the search and the shrinking, with a new seed each time.
func BenchmarkMemoisedRecursion(b *testing.B) {
	p, err := runner.Open("vault-raid", cpjudge.Bundle)
	if err != nil {
		b.Fatal(err)
	}
	const path = "problems/vault-raid/submissions/wrong_answer/memoised_recursion.c"
	task, program := built(b, p, problem.Source{FS: cpjudge.Bundle, Path: path, Name: path})
	var nodes []int64
	for b.Loop() {
		m := Maker{Task: task, Seed: uint64(len(nodes) + 1), MaxSize: p.MaxSize}
		report, err := Stress(b.Context(), program, Literals{}, time.Minute, Options{Maker: m, ShrinkFor: 30 * time.Second})
		if err != nil || report.Shrunk == nil {
			b.Fatal(err, report.Fault)
		}
		args, err := p.Function.ReadArgs(strings.NewReader(report.Shrunk.Text()))
		if err != nil {
			b.Fatal(err)
		}
		var last int64
		for _, edge := range args[0].([]any) {
			last = max(last, edge.([]any)[0].(int64), edge.([]any)[1].(int64))
		}
		nodes = append(nodes, last+1)
	}
	b.Log("nodes by seed:", nodes)
	b.ReportMetric(float64(slices.Max(nodes)), "most-nodes")
}

// BenchmarkDescribedRounds has no generator to run.
func BenchmarkDescribedRounds(b *testing.B) {
	rounds(b, func(p *problem.Problem) {
		p.Generator, p.InputFormat, p.Constraints = nil, "n; a[n]", []string{"1 <= n <= 100", "0 <= a < 100"}
	})
}
