package grade

import (
	"errors"
	"os"
	"os/exec"
	"testing"
	"testing/fstest"

	"example.com/cpjudge/judge/internal/decisions"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/roster"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/format/native"
	"example.com/cpjudge/runner/problem"
)

// The tests that run programs share three problems: one that is passed or failed, one with points, and one with no samples.
var problemIDs = []string{"pairs", "maxsum", "digits"}

var setFiles = map[string]string{
	"problems.toml": `[problem.pairs]
		letter = "A"
		[problem.maxsum]
		letter = "B"
		scoring = "points"
		[problem.digits]
		letter = "C"`,
	"problems/pairs/cases.toml": `case.a = { input = "10 25", answer = 35, sample = true }
		case.b = { input = "-5 9", answer = 4 }`,
	"problems/maxsum/cases.toml": `case.a = { input = "7 2", answer = 7, sample = true }
		case.b = { input = "-5 -3", answer = -3 }
		case.c = { input = "1 9", answer = 9 }
		case.d = { input = "2 8", answer = 8 }`,
	"problems/digits/cases.toml": `case.a = { input = "12", answer = 2 }
		case.b = { input = "123", answer = 3 }
		case.c = { input = "4", answer = 1 }
		case.d = { input = "-1000", answer = 4 }`,
}

// solution is a source with the mark that it earns.
type solution struct {
	text string
	mark float64
}

const readAll = "v = list(map(int, input().split()))\n"

// solutions are a right one, one that passes only the samples, one that fails them, and one that does not compile.
var solutions = map[string][]solution{
	"pairs": {
		{readAll + "print(sum(v))", 100}, {readAll + "print(sum(map(abs, v)))", 0},
		{readAll + "print(v[0] * v[-1])", 0}, {"print(sum(", 0},
	},
	"maxsum": {
		{readAll + "print(max(v))", 100}, {readAll + "print(max(v + [0]))", 75},
		{readAll + "print(v[-1])", 75}, {"print(max(", 0},
	},
	"digits": {
		{"print(len(input().strip('-')))", 100}, {"print(len(input()))", 0},
		{"print(len(input()) + 1)", 0}, {"print(len(", 0},
	},
}

// shared serves every test, so that no source is built or run twice.
var shared *runner.Runner

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "grade-test-")
	if err = errors.Join(err, os.Setenv("XDG_CONFIG_HOME", dir)); err == nil {
		shared, err = runner.New(runner.Options{Sandbox: "off", CacheDir: dir, Remember: true})
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	defer shared.Close()
	m.Run()
}

// grader grades downloads on that set.
type grader struct {
	*testing.T
	runner   *runner.Runner
	problems []*problem.Problem
}

func newGrader(t *testing.T, tools ...string) grader {
	t.Helper()
	for _, tool := range append(tools, "python3") {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("JUDGE_TEST_ALL") == "" {
			t.Skipf("%s is not installed", tool)
		}
	}
	set, err := native.OpenSet(packed(t, setFiles), ".", "", "set")
	if err != nil {
		t.Fatal(err)
	}
	g := grader{T: t, runner: shared}
	for _, id := range problemIDs {
		p, err := set.Load(id)
		if err != nil {
			t.Fatal(err)
		}
		g.problems = append(g.problems, p)
	}
	return g
}

// contest takes the texts of a roster and of decisions, either of which may be empty.
func (g grader) contest(folder fstest.MapFS, names, decided string) Contest {
	g.Helper()
	var c Contest
	c.Name, c.FS, c.Problems = "class", folder, g.problems
	var err error
	if c.Decisions, err = decisions.Parse("decisions.toml", []byte(decided)); err != nil {
		g.Fatal(err)
	}
	if names != "" {
		class, err := roster.Open(problem.Text(names), nil)
		if err != nil {
			g.Fatal(err)
		}
		c.Roster = class.Entries
	}
	return c
}

func (g grader) plan(c Contest) *Plan {
	g.Helper()
	plan, err := NewPlan(g.runner, c)
	if err != nil {
		g.Fatal(err)
	}
	return plan
}

func (g grader) grade(c Contest) *record.Grading {
	g.Helper()
	plan := g.plan(c)
	if err := plan.Run(g.Context(), func(Progress) {}); err != nil {
		g.Fatal(err)
	}
	return plan.Sheet
}

func (g grader) ask(c Contest) []decisions.Question {
	g.Helper()
	questions, err := g.plan(c).Ask(g.Context(), func(Progress) {})
	if err != nil {
		g.Fatal(err)
	}
	return questions
}
