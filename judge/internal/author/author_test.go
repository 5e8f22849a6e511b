package author

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// shared serves every test, so that each program is built once.
var shared *runner.Runner

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "author-test-")
	if err = errors.Join(err, os.Setenv("XDG_CONFIG_HOME", dir)); err == nil {
		shared, err = runner.New(runner.Options{CacheDir: dir})
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	defer shared.Close()
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// unpack makes the current folder a copy of the set in testdata.
func unpack(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("gcc"); err != nil && os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip("gcc is not installed")
	}
	archive, err := txtar.ParseFile("testdata/set.txtar")
	check(t, err)
	t.Chdir(t.TempDir())
	check(t, txtar.Write(archive, "."))
}

func authorOf(t *testing.T, id string) *Author {
	t.Helper()
	p, err := runner.Open(id, nil)
	check(t, err)
	return &Author{Task: shared.Load(p), Warn: func(string, ...any) {}}
}

// stored returns a problem's cases.toml, which is empty if there is none.
func stored(id string) string {
	text, _ := os.ReadFile(filepath.Join("problems", id, "cases.toml"))
	return string(text)
}

// ofLength returns a case with so many numbers.
func ofLength(n int) casefile.Case { return casefile.Case{Generate: []string{"1", fmt.Sprint(n)}} }

func TestWhichCasesAreAddedAndToWhichGroups(t *testing.T) {
	sample, series := ofLength(2), casefile.Case{Generate: []string{"1", "{i}"}, Count: 5}
	sample.Sample = true
	wrong := casefile.Case{Input: problem.Text("1\n5\n"), Answer: problem.Text("6\n")}
	typed := casefile.Case{Input: problem.Text("4\n70 71 72 73\n")}
	for name, test := range map[string]struct {
		id, named string
		force     bool
		c         casefile.Case
		want      string // a pattern for the groups and any warning, or for the error
	}{
		"all that allow it":      {id: "sum", c: ofLength(2), want: `\[small medium large\]$`},
		"only the largest":       {id: "sum", c: ofLength(15), want: `\[large\]$`},
		"none for a sample":      {id: "sum", c: sample, want: `\[\]$`},
		"those a series shares":  {id: "sum", c: series, want: `\[medium large\]$`},
		"those that are named":   {id: "sum", named: "Samples, small", c: ofLength(2), want: `\[samples small\]$`},
		"each must allow it":     {id: "sum", named: "large,small", c: ofLength(9), want: "the input is not valid"},
		"and must exist":         {id: "sum", named: "huge", c: ofLength(2), want: `sum has no group "huge"`},
		"none allows it":         {id: "sum", c: ofLength(21), want: ".*not valid in any group; in large, the validator"},
		"a contradiction":        {id: "sum", c: wrong, want: `the reference contradicts.*\ngiven: +"6"\nreference: "5"`},
		"a forced contradiction": {id: "sum", c: wrong, force: true, want: `\[small medium large\]the reference contra`},
		// Its validator knows only some of the groups, and is not believed about the others.
		"groups not told apart": {id: "partly", c: typed, want: ".*tell the groups unheard, large apart"},
		"unless they are named": {id: "partly", named: "large", c: typed, want: `\[large\]$`},
		"no validator":          {id: "none", c: typed, want: ".*choose among small, large with --group"},
		"one that takes no group": {
			id: "refusing", named: "large", c: typed, want: `the input is not valid: .*\s+n is not 1`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			unpack(t)
			a, before, tables := authorOf(t, test.id), stored(test.id), []casefile.Case{test.c}
			var warnings strings.Builder
			a.Force, a.Warn = test.force, func(format string, args ...any) { fmt.Fprintf(&warnings, format, args...) }
			var err error
			a.Groups, err = GroupsNamed(a.Problem, []string{test.named})
			if err == nil {
				err = a.Add(t.Context(), tables)
			}
			got := fmt.Sprint(tables[0].Groups()) + warnings.String()
			if err != nil {
				got = err.Error()
			}
			if !regexp.MustCompile("^" + test.want).MatchString(got) {
				t.Errorf("got %q, want %#q", got, test.want)
			}
			if (stored(test.id) == before) != (err != nil) {
				t.Errorf("after the error %v, the file holds:\n%s", err, stored(test.id))
			}
		})
	}
}

func TestWithNoCaseYetTheGeneratorShowsThatTheGroupsDiffer(t *testing.T) {
	unpack(t)
	check(t, os.Remove("problems/sum/cases.toml"))
	check(t, authorOf(t, "sum").Add(t.Context(), []casefile.Case{{Input: problem.Text("1\n70\n")}}))
	if got := stored("sum"); !strings.Contains(got, `group = ["small", "medium", "large"]`) {
		t.Errorf("the file holds:\n%s", got)
	}
}

func TestIfTheReferenceFailsOnAnyCaseNoAnswerIsRefreshed(t *testing.T) {
	unpack(t)
	a, before := authorOf(t, "stale"), stored("stale")
	file, err := Edit(a.Problem)
	check(t, err)
	defer file.Close()
	_, _, err = a.Refresh(t.Context(), file, a.Problem.Cases)
	if !strings.HasPrefix(fmt.Sprint(err), "nine: the reference picky.c") || stored("stale") != before {
		t.Errorf("after the error %v, the file holds:\n%s", err, stored("stale"))
	}
}
