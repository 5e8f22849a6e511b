package runner

import (
	"testing"
	"testing/fstest"
	"time"

	"example.com/cpjudge/runner/problem"
)

// accepted fails the test unless the program passes the first case.
func accepted(t *testing.T, r *Runner, p *problem.Problem, program *Program) {
	t.Helper()
	if result := judge(t, r, p, program)[0]; result.Verdict != problem.AC {
		t.Errorf("%s as %s: %s, %s", program.Name, program.LanguageName(), result.Verdict, result.Message)
	}
}

func TestCodeLimit(t *testing.T) {
	const text = "echo ok\n"
	r, p := newRunner(t, Options{}), problemOf("ok")
	p.CodeLimit = int64(len(text))
	p.Reference, p.Cases[0].Answer = source("long.sh", text+"exit\n"), nil
	accepted(t, r, p, build(t, r, p, source("a.sh", text))) // the reference makes the answer all the same
	files := fstest.MapFS{"a/main.sh": {Data: []byte(text)}, "a/table.txt": {Data: []byte("1")}}
	for _, src := range []*problem.Source{source("a.sh", text+"\n"), {FS: files, Path: "a", Name: "a"}, p.Reference} {
		report, err := r.Load(p).Judge(t.Context(), tryBuild(t, r, p, src), JudgeOptions{})
		if err != nil || report.Verdict != problem.CE {
			t.Errorf("%s: %+v, %v; want CE", src.Name, report, err)
		}
	}
}

func TestRatesMultiplyALanguagesLimits(t *testing.T) {
	r, p := newRunner(t, Options{}), problemOf("ok")
	p.Limits.Time, p.Limits.Wall = time.Second/10, time.Second/10
	p.Rates = map[string]problem.Rate{"bash": {Time: 100, Memory: 1.5}, "c": {Time: 3}}
	slow := build(t, r, p, source("a.sh", "sleep 0.3; echo ok\n"))
	if limits := slow.Limits(p.Limits); limits.Time != 10*time.Second || limits.Memory != 384<<20 {
		t.Errorf("the limits are %+v", limits)
	}
	accepted(t, r, p, slow)
	if limits := build(t, r, p, source("a.pl", "1;\n")).Limits(p.Limits); limits.Time != p.Limits.Time {
		t.Errorf("another language's limits are %+v", limits)
	}
}

func TestOnlyAProblemsOwnProgramsMayLackAHeader(t *testing.T) {
	t.Parallel()
	r, p := newRunner(t, Options{}), problemOf("1")
	p.Cases[0].Answer = nil
	p.Reference = source("old.cpp", "#include <cstdio>\nint main() { int a[] = {3, 4}; printf(\"%d\\n\", std::accumulate(a, a + 2, 0)); }")
	if tryBuild(t, r, p, p.Reference).Failure == "" {
		t.Error("it builds as a submission")
	}
	c, err := r.Load(p).Answer(t.Context(), p.Cases[0])
	if err != nil {
		t.Fatal(err)
	}
	if answer, _ := c.Answer.Head(10); string(answer) != "7\n" {
		t.Errorf("the answer is %q", answer)
	}
}
