package runner_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

var files = fstest.MapFS{
	"problems.toml": {Data: []byte("format = 1\n[problem.double]\n")},
	"problems/double/cases.toml": {Data: []byte(`
		case.two = { input = "2", answer = "4" }
		case.three = { input = "3", answer = "6" }`)},
	"square.go": {Data: []byte(`package main
		import "fmt"
		func main() { var n int; fmt.Scan(&n); fmt.Println(n * n) }`)},
}

func Example() {
	set, err := problem.OpenSet(files, ".", "", "")
	if err != nil {
		log.Fatal(err)
	}
	p, err := set.Load("double")
	if err != nil {
		log.Fatal(err)
	}
	r, err := runner.New(runner.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()

	program, err := r.Build(context.Background(), p, problem.Source{FS: files, Path: "square.go"}, runner.BuildOptions{})
	if err != nil {
		log.Fatal(err)
	}
	report, err := r.Judge(context.Background(), p, program, runner.JudgeOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range report.Results {
		fmt.Printf("%s %s %q\n", result.Verdict, result.Case, result.Message)
	}
	// Output:
	// AC two ""
	// WA three "line 1, token 1: expected 6, got 9"
}

func ExampleRunner_Run() {
	r, err := runner.New(runner.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer r.Close()

	program, err := r.Build(context.Background(), &problem.Problem{}, problem.Source{FS: files, Path: "square.go"}, runner.BuildOptions{})
	if err != nil {
		log.Fatal(err)
	}
	usage, err := r.Run(context.Background(), program, runner.Command{Stdin: problem.Text("12"), Stdout: os.Stdout})
	fmt.Println(usage.OK(), err)
	// Output:
	// 144
	// true <nil>
}
