package runner

import (
	"strings"
	"testing"

	"example.com/cpjudge/runner/problem"
)

// The checker does as the input says: a status to exit with, and a line to say first.
const puppetChecker = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) {
	int status, icpc = argv[3][strlen(argv[3]) - 1] == '/';
	char line[99] = "", got[9] = "", want[9] = "";
	fscanf(fopen(argv[1], "r"), "%d %98[^\n]", &status, line);
	fscanf(icpc ? stdin : fopen(argv[2], "r"), "%8s", got);
	fscanf(fopen(argv[icpc ? 2 : 3], "r"), "%8s", want);
	if (strcmp(got, "printed") || strcmp(want, "ok") || status < 0) abort();
	fputs(line, !icpc ? stderr : fopen(line[0] == '#' ? "feedback/judgemessage.txt" : "feedback/score.txt", "w"));
	return status;
}`

func TestCheckerProtocols(t *testing.T) {
	t.Parallel()
	r, checker := newRunner(t, Options{}), source("check.c", puppetChecker)
	for _, test := range []struct {
		protocol, input string
		verdict         problem.Verdict
		points          float64
		says            string
	}{
		{"testlib", "0 ok fine", "AC", 0, "fine"},
		{"testlib", "1 wrong answer 3 is odd", "WA", 0, "3 is odd"},
		{"testlib", "2 wrong output format", "WA", 0, "format"},
		{"testlib", "3 FAIL the jury is wrong", "JE", 0, "the jury is wrong"},
		{"testlib", "7 points 0.25 nearly", "WA", 0.25, "nearly"},
		{"testlib", "7 points nan", "JE", 0, "not a number"},
		{"testlib", "3 partially correct (3)", "WA", 3, "partially"},
		{"testlib", "7 points 100", "AC", 100, ""},
		{"testlib", "7 points 101", "JE", 101, "allows 0 to 100"},
		{"testlib", "42", "JE", 0, "status 42"},
		{"testlib", "-1", "JE", 0, "SIGABRT"},
		{"icpc", "42 12.5", "WA", 12.5, ""},
		{"icpc", "43 100", "WA", 0, ""},
		{"icpc", "43 # too far", "WA", 0, "too far"},
		{"icpc", "0 #", "JE", 0, "accepts with 42"},
		{"icpc", "1 #", "JE", 0, "status 1"},
	} {
		p := problemOf(test.input)
		p.Protocol, p.Checker = test.protocol, problem.Checker{Program: checker}
		p.CheckerPoints = "percent"
		need(t, "gcc")
		got, err := r.Load(p).Check(t.Context(), p.Cases[0], problem.Text("printed\n"))
		var points float64
		if got.Points != nil {
			points = *got.Points
		}
		if err != nil || got.Verdict != test.verdict || points != test.points || !strings.Contains(got.Message, test.says) {
			t.Errorf("%s %q: %s, %g points, %q, %v", test.protocol, test.input, got.Verdict, points, got.Message, err)
		}
	}
}

// An uncaught exception exits with 1 or 2, which would otherwise read as a rejection.
func TestCrashedCheckerIsNotWA(t *testing.T) {
	t.Parallel()
	r := newRunner(t, Options{})
	for tool, src := range map[string]*problem.Source{
		"python3": source("check.py", "[][0]"),
		"node":    source("check.js", "null.x"),
		"go":      source("check.go", "package main\nfunc main() { panic(1) }"),
		"javac":   source("C.java", "class C { public static void main(String[] a) { a[9] = null; } }"),
	} {
		t.Run(tool, func(t *testing.T) {
			need(t, tool)
			p := problemOf("1")
			p.Checker = problem.Checker{Program: src}
			if got, err := r.Load(p).Check(t.Context(), p.Cases[0], problem.Text("ok")); err != nil || got.Verdict != problem.JE {
				t.Errorf("%s, %v", got.Verdict, err)
			}
		})
	}
}

func TestHungCheckerIsJE(t *testing.T) {
	t.Parallel()
	need(t, "gcc")
	r, p := newRunner(t, Options{}), problemOf("1")
	p.Checker = problem.Checker{Program: source("check.c", "#include <unistd.h>\nint main(void) { sleep(30); }")}
	jury, err := r.Load(p).buildJury(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	jury.Limits.Wall /= 100
	if got, err := jury.Check(t.Context(), problem.Test{Case: p.Cases[0]}, problem.Text("ok")); err != nil || got.Verdict != problem.JE || !strings.Contains(got.Message, "wall limit") {
		t.Errorf("%s: %s, %v", got.Verdict, got.Message, err)
	}
}
