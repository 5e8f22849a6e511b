package harden

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

var sharedCache string

func TestMain(m *testing.M) {
	var err error
	sharedCache, err = os.MkdirTemp("", "harden")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(sharedCache)
	maxPool = 100 // so that each search ends by count
	m.Run()
}

// bodies are those of the main functions of programs in C, which have read the integers a and b.
var bodies = map[string]string{
	"sum.c":    `printf("%d\n", a + b);`,
	"most.c":   "if (b > a) a = b;\n" + `printf("%d\n", a + b);`,
	"rare.c":   `printf("%d\n", a + b + (a == 2 && b == 3));`,
	"crash.c":  "if (b >= 3) abort();\n" + `printf("%d\n", a);`,
	"plain.c":  `puts("3");`,
	"even.c":   `return a % 2;`,
	"not-23.c": `return a == 2 && b == 3;`,
	"same.c":   `puts("1 2");`,
	"moody.c":  `puts("2 2"); return atoi(argv[2]) < 1000;`,
	"random.c": `fread(&a, sizeof a, 1, fopen("/dev/urandom", "r")); printf("%d 1\n", a / 2);`,
}

const upToThree = "input_format = 'a b'\nconstraints = ['1 <= a, b <= 3']\n"

// setup is a problem: its keys, its cases, and the folder of rare.c if that is a submission.
type setup struct {
	keys, cases, rareIn string
	limit               time.Duration
}

func (s setup) harden(t *testing.T) (*Report, error) {
	t.Helper()
	if _, err := exec.LookPath("gcc"); err != nil && os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip("gcc is not installed")
	}
	files := map[string]string{
		"problems.toml":         "format = 1\n[problem.p]\ntime_limit = '5s'\n" + s.keys,
		"problems/p/cases.toml": cmp.Or(s.cases, "case.one.input = '1 1'"),
	}
	for name, body := range bodies {
		files[name] = "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) {\n" +
			"int a, b;\nscanf(\"%d %d\", &a, &b);\n" + body + "\n}\n"
	}
	if s.rareIn != "" {
		files["problems/p/submissions/"+s.rareIn+"/rare.c"] = files["rare.c"]
	}
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	p, err := runner.Open("p", nil)
	if err != nil {
		t.Fatal(err)
	}
	r, err := runner.New(runner.Options{Jobs: 2, CacheDir: sharedCache})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { r.Close() })
	maker := search.Maker{Task: r.Load(p), Template: p.TemplateCase(), Seed: 1, MaxSize: p.LargestSize()}
	return Run(t.Context(), Options{Maker: maker, For: cmp.Or(s.limit, time.Hour), OnProgress: func(string, int) {}})
}

func (s setup) report(t *testing.T) *Report {
	t.Helper()
	report, err := s.harden(t)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func inputsOf(report *Report) (inputs []string) {
	for _, c := range report.Cases {
		inputs = append(inputs, strings.TrimSpace(c.Text()))
	}
	return inputs
}

func mentions(lines []string, text string) bool {
	return strings.Contains(strings.Join(lines, "\n"), text)
}

func TestAWrongSubmissionGetsACaseThatIsNamedForIt(t *testing.T) {
	report := setup{keys: upToThree + "reference = 'sum.c'", rareIn: "wrong_answer"}.report(t)
	rare := report.Suspects[0]
	if rare.CaughtBefore || rare.Survives() || rare.CaughtBy.Text() != "2 3\n" || !report.IsComplete() {
		t.Fatalf("%+v in %+v", rare, report)
	}
	if c := rare.CaughtBy; c.Reason == "catches" && c.Name != "catches-rare" {
		t.Errorf("the case is called %s", c.Name)
	}
	inputs := inputsOf(report)
	slices.Sort(inputs)
	if len(slices.Compact(inputs)) != len(report.Cases) || slices.Contains(inputs, "1 1") {
		t.Errorf("some of %q are not new", inputsOf(report))
	}
}

func TestAnInputOnWhichRightSolutionsDisagreeIsLeftOut(t *testing.T) {
	report := setup{keys: upToThree + "reference = 'sum.c'", rareIn: "accepted"}.report(t)
	if len(report.Disagreements) != 1 || report.IsComplete() || slices.Contains(inputsOf(report), "2 3") {
		t.Fatalf("%q: %+v", inputsOf(report), report)
	}
	d := report.Disagreements[0]
	if filepath.Base(d.Source) != "rare.c" || d.Result.Verdict != problem.WA || d.Text() != "2 3\n" {
		t.Errorf("%s gets %s on %q", d.Source, d.Result.Verdict, d.Text())
	}
}

func TestAValidatorFiltersTheInputs(t *testing.T) {
	report := setup{keys: upToThree + "reference = 'sum.c'\nvalidator = 'not-23.c'", rareIn: "accepted"}.report(t)
	if report.Disagreements != nil || report.Fault != nil || report.Cases == nil {
		t.Errorf("%+v", report)
	}
}

func TestAReferenceThatCrashesIsShownTheSmallestInput(t *testing.T) {
	report := setup{keys: "input_format = 'a b'\nconstraints = ['1 <= a, b <= 9']\nreference = 'crash.c'"}.report(t)
	if len(report.Disagreements) != 1 || report.IsComplete() || report.Fault != nil {
		t.Fatalf("%+v", report)
	}
	if d := report.Disagreements[0]; d.Source != "crash.c" || d.Result.Verdict != problem.RE || d.Text() != "1 3\n" {
		t.Errorf("%s gets %s on %q", d.Source, d.Result.Verdict, d.Text())
	}
}

func TestAnInputWhoseAnswerIsInvalidIsLeftOut(t *testing.T) {
	report := setup{keys: upToThree + "reference = 'sum.c'\nanswer_validator = 'even.c'"}.report(t)
	if !mentions(report.Notes, "some inputs were left out") || report.Fault != nil || report.Cases == nil {
		t.Errorf("%+v", report)
	}
	for _, text := range inputsOf(report) {
		if (text[0]+text[2])%2 != 0 {
			t.Errorf("it kept %q", text)
		}
	}
}

func TestAPartlyAcceptedSubmissionIsCaughtOnlyWhereItShouldFail(t *testing.T) {
	keys := upToThree + `reference = 'sum.c'
		group.one = { points = 20, constraints = ['a == 1'] }
		group.two = { points = 80, constraints = ['a >= 2'] }
		submission.rare.solves = `
	cases := "case.one = { input = '1 1', group = 'one' }\ncase.two = { input = '2 1', group = 'two' }"
	report := setup{keys: keys + "'one'", cases: cases, rareIn: "partially_accepted"}.report(t)
	if s := report.Suspects[0]; s.Group != "two" || s.CaughtBefore || s.Survives() || !report.IsComplete() {
		t.Errorf("%+v in %+v", s, report)
	}
	report = setup{keys: keys + "'two'", cases: cases, rareIn: "partially_accepted"}.report(t)
	if s := report.Suspects[0]; s.Group != "one" || !s.Survives() || report.IsComplete() {
		t.Errorf("%+v in %+v", s, report)
	}
}

func TestOnlyAWholeSearchIsComplete(t *testing.T) {
	const oneInput = "input_format = 'a b'\nconstraints = ['a == 1', 'b == 2']\n"
	for want, s := range map[string]setup{
		"":                                 {keys: oneInput + "reference = 'sum.c'"},
		"raise --for":                      {keys: oneInput + "reference = 'sum.c'", limit: time.Nanosecond},
		"only one small input of same.c":   {keys: "generator = 'same.c'\nreference = 'plain.c'"},
		"random.c prints different inputs": {keys: "generator = 'random.c'\nreference = 'plain.c'"},
	} {
		s.cases = "case.one.input = '1 2'"
		report := s.report(t)
		if !mentions(report.Untested, want) || report.IsComplete() != (want == "") || want == "" && report.Cases != nil {
			t.Errorf("want %q: %+v", want, report)
		}
	}
}

func TestAGeneratorThatFailsIsAtFault(t *testing.T) {
	const keys = "generator = 'moody.c'\nreference = 'sum.c'\n"
	report := setup{keys: keys + "max_size = 1000"}.report(t)
	if report.IsComplete() || report.Fault == nil || !strings.HasPrefix(report.Fault.Error(), "the generator (moody.c") {
		t.Errorf("at some sizes: %+v", report)
	}
	if _, err := (setup{keys: keys}).harden(t); err == nil || !strings.HasPrefix(err.Error(), "the generator (moody.c") {
		t.Errorf("at every size: %v", err)
	}
}
