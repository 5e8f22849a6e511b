package verify

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/cpjudge/runner"
)

// shared serves every test, so that each program is built once.
var shared *runner.Runner

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "verify-test-")
	if err = errors.Join(err, os.Setenv("XDG_CONFIG_HOME", dir)); err == nil {
		shared, err = runner.New(runner.Options{CacheDir: dir, Remember: true})
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	defer shared.Close()
	m.Run()
}

// verified unpacks a set from testdata, with more at the end of its problems.toml, and verifies one of its problems.
func verified(t *testing.T, set, more, id string) *Result {
	t.Helper()
	if _, err := exec.LookPath("gcc"); err != nil && os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip("gcc is not installed")
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	archive, err := txtar.ParseFile("testdata/" + set + ".txtar")
	check(err)
	archive.Files[0].Data = slices.Concat(archive.Files[0].Data, []byte(more))
	t.Chdir(t.TempDir()) // files are named from there
	check(txtar.Write(archive, "."))
	p, err := runner.Open(id, nil)
	check(err)
	result, err := Problem(t.Context(), shared.Load(p), Options{OnProgress: func(string, int, int) {}})
	check(err)
	return result
}

// expect matches the findings, each written as "level message", with patterns.
// Every warning and error must be among them.
func expect(t *testing.T, result *Result, patterns ...string) {
	t.Helper()
	var all strings.Builder
	for _, f := range result.Findings {
		fmt.Fprintln(&all, f.Level, f.Message)
	}
	counts := map[Level]int{}
	for _, pattern := range patterns {
		level, _, _ := strings.Cut(pattern, " ")
		counts[Level(level)]++
		if !regexp.MustCompile("(?m)^" + pattern).MatchString(all.String()) {
			t.Errorf("no %#q in:\n%s", pattern, &all)
		}
	}
	if result.Count(Warning) != counts[Warning] || result.Count(Error) != counts[Error] {
		t.Errorf("want %d warnings and %d errors in:\n%s", counts[Warning], counts[Error], &all)
	}
	for _, result.Strict = range []bool{false, true} {
		if result.Fails() != (counts[Error] > 0 || result.Strict && counts[Warning] > 0) {
			t.Errorf("strict: %t; fails: %t", result.Strict, result.Fails())
		}
	}
}

// expectEach verifies some problems of a set.
func expectEach(t *testing.T, set string, problems map[string][]string) {
	for id, patterns := range problems {
		t.Run(id, func(t *testing.T) { expect(t, verified(t, set, "", id), patterns...) })
	}
}

func TestMistakesOfAnAuthor(t *testing.T) {
	expectEach(t, "mistakes", map[string][]string{
		"lax-checker": {
			"error one: the checker accepts an empty output", "error one: the checker accepts garbage words",
			"error one: the checker accepts garbage bytes", "error one: the checker accepts a garbage number",
		},
		"crashing-checker": {
			"error .*the checker fails on an empty output.*SIGABRT",
			"warning one: the checker fails on output that is not UTF-8",
			"warning one: the checker rejects this sample's own answer",
		},
		"invalid-case": {
			`error big: invalid input: the validator valid.c exited with status 3:\s+too large`,
			"error again: duplicate of one",
		},
		"unstable-generator": {"error made: the generator is not deterministic"},
		"tight":              {"warning slow.c is near the time limit"},
	})
}

func TestEachGroupIsHeldToItsOwnBounds(t *testing.T) {
	expectEach(t, "bounds", map[string][]string{
		"p": { // a group that is needed lends its cases
			`warning no case of the group small reaches the maximum of n \(10\)$`,
			`warning no case of the group medium reaches the feature odd$`,
			`warning no case of the group large reaches the minimum of n \(1\)$`,
		},
		"whole":   {`warning no case reaches the maximum of n \(100\)$`},
		"reached": {"ok the cases reach every bound"},
		// A group is not asked for a bound that its validator rules out in another way.
		"narrowed": {`ok only cases that the group tiny does not allow reach the maximum of n \(100\)$`},
		// Nor is one that the validator knows nothing of, as such a case would break its real limit.
		"unknown": {"warning no validator is seen to tell the groups a, b apart"},
		"weak": { // every case fits both groups
			"ok the validators tell the groups apart",
			`warning no case of the group large reaches the maximum of n \(100\)$`,
		},
	})
}

func TestAValidatorIsToldEachGroupOfACase(t *testing.T) {
	expectEach(t, "groups", map[string][]string{
		"told": {
			`error big, both: invalid input: for the group small, the validator told.c exited with status 3:\s+n is above 10$`,
			"error huge: invalid input: the validator told.c exited",
		},
		// It knows only the problem's own groups, and fails without one.
		"needy": {`error big: invalid input: for the group small, .*\s+n is above 10$`},
		// It answers any argument with its usage and status 0.
		"helpful": {"error huge: invalid input: the validator helpful.c exited"},
		"own": {
			"error big: invalid input: the validator bound.c exited",
			"error odd: invalid input: the validator even.c exited",
		},
	})
}

func TestAValidatorThatRefusesArgumentsIsNamedEvenIfItsResultsAreRemembered(t *testing.T) {
	for range 2 {
		t.Run("", func(t *testing.T) {
			result := verified(t, "groups", "", "refusing")
			expect(t, result, "warning the validator refusing.c fails whenever it is given --group NAME")
		})
	}
}

func TestASubmissionMustScoreAsStated(t *testing.T) {
	for stated, want := range map[string][]string{
		"score = 30":                  nil,
		"score = [5, 20.5]":           {"error .*Ten.c: expected the submission to score 5 to 20.5, got 30$"},
		"solves = []":                 {"error .*Ten.c: expected to fail the group small, but no case there catches it$"},
		`solves = ["LARGE", "small"]`: {`error .*Ten.c: expected to solve the group large, got WA\s+fifty: `},
	} {
		t.Run(stated, func(t *testing.T) {
			result := verified(t, "scores", "submission.ten."+stated, "p")
			expect(t, result, append(want, "warning no validator is seen to tell")...)
		})
	}
}

func TestAGroupWithOneAnswerIsNamed(t *testing.T) {
	expectEach(t, "answers", map[string][]string{"parity": {`warning every answer in the group odd is "1"`}})
}

// Each input is the milliseconds that the slow submission takes. The limit is 200, and the margin doubles it.
func TestASlowSubmissionMustPassTheMarginOnSomeCase(t *testing.T) {
	if _, err := exec.LookPath("gcc"); err != nil && os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip("gcc is not installed")
	}
	const slow = `#include <stdio.h>
#include <time.h>
int main(void) { int ms; scanf("%d", &ms); while (clock() < ms * 1000L); puts("ok"); }`
	for last, isWarned := range map[string]bool{"261": true, "1000": false} {
		files := map[string]string{
			"problem.yaml": "name: Margin\n", "submissions/time_limit_exceeded/slow.c": slow,
		}
		for i, ms := range []string{"1", "260", "2", last} {
			files[fmt.Sprintf("data/secret/%d.in", i)], files[fmt.Sprintf("data/secret/%d.ans", i)] = ms+"\n", "ok\n"
		}
		var archive txtar.Archive
		for name, text := range files {
			archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(text)})
		}
		dir := t.TempDir()
		err := txtar.Write(&archive, dir)
		p, openErr := runner.Open(dir, nil)
		if err != nil || openErr != nil {
			t.Fatal(err, openErr)
		}
		task := shared.Load(p).WithTimeLimit(200 * time.Millisecond)
		result, err := Problem(t.Context(), task, Options{OnProgress: func(string, int, int) {}})
		if err != nil || strings.Contains(fmt.Sprint(result.Findings), "not by the margin") != isWarned {
			t.Errorf("with %s ms at last: %v, %v", last, result.Findings, err)
		}
	}
}
