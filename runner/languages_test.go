package runner

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/cpjudge/runner/problem"
)

func obedient(t *testing.T) map[string]string {
	archive, err := txtar.ParseFile("testdata/obedient.txtar")
	if err != nil {
		t.Fatal(err)
	}
	programs := map[string]string{}
	for _, file := range archive.Files {
		programs[file.Name] = string(file.Data)
	}
	return programs
}

// longParallel marks a test that goes through every language.
func longParallel(t *testing.T) {
	if testing.Short() {
		t.Skip("it goes through every language")
	}
	t.Parallel()
}

// slowToBuild has the extensions of the languages whose compilers take seconds to start.
var slowToBuild = []string{"kt", "ts", "hs"}

// onlyIfAll skips a costly repetition of what other tests do, unless all must run.
func onlyIfAll(t *testing.T) {
	t.Helper()
	if os.Getenv("JUDGE_TEST_ALL") == "" {
		t.Skip("it is slow; set JUDGE_TEST_ALL=1")
	}
}

func TestLimitsInEveryLanguage(t *testing.T) {
	longParallel(t)
	if runtime.GOOS != "linux" {
		t.Skip("macOS caps the stack")
	}
	// These have large frames, or a bound of their own.
	depths := map[string]int{"pypy.py": 100_000, "a.pl": 300_000, "a.lua": 150_000, "a.sh": 2000, "a.awk": 100_000}
	if version, _ := exec.Command("awk", "-W", "version").Output(); bytes.HasPrefix(version, []byte("mawk")) {
		depths["a.awk"] = 100
	}
	// These keep frames on the heap, so that endless recursion is MLE and no more can be said.
	onHeap := []string{"a.hs", "a.pl", "a.php", "a.awk"}
	for name, text := range obedient(t) {
		t.Run(name, func(t *testing.T) {
			if slices.Contains(slowToBuild, path.Ext(name)[1:]) {
				onlyIfAll(t)
			}
			t.Parallel()
			r := newRunner(t, Options{Jobs: 1})
			p := problemOf(fmt.Sprint("recurse ", cmp.Or(depths[name], 1_000_000)), "touch 180", "churn 40", "touch 300", "exit 3", "recurse 2000000000")
			p.Limits.Time *= 6
			if name == "a.sh" { // a call takes time in proportion to the depth
				p.Cases = p.Cases[:5]
			}
			results := judge(t, r, p, build(t, r, p, source(name, text)))
			for i, want := range []problem.Verdict{"AC", "AC", "AC", "MLE", "RE"} {
				if got := results[i]; got.Verdict != want {
					t.Errorf("case %d: %s (%s), want %s\n%s", i, got.Verdict, got.Message, want, got.Usage.Stderr)
				}
			}
			for _, got := range results[5:] {
				if !strings.Contains(got.Message, "stack") && (got.Verdict != problem.MLE || !slices.Contains(onHeap, name)) {
					t.Errorf("endless recursion: %s (%s)", got.Verdict, got.Message)
				}
			}
		})
	}
}

func TestLanguagesWorkAtTheWeakerLevels(t *testing.T) {
	onlyIfAll(t)
	longParallel(t)
	for _, level := range []string{"landlock", "off"} {
		r := newRunner(t, Options{Sandbox: level, CacheDir: t.TempDir()})
		d, err := r.Diagnose(t.Context(), problemOf())
		if err != nil {
			t.Fatal(err)
		}
		for _, language := range d.Languages {
			t.Run(level+"/"+language.ID, func(t *testing.T) {
				if language.Tool == "" {
					absent(t, language.Err)
				} else if language.Err != nil || !language.Tested {
					t.Error(language.Err)
				}
			})
		}
	}
}

func TestGoFitsInLittleMemory(t *testing.T) {
	t.Parallel()
	r, p := newRunner(t, Options{}), problemOf("nothing 0")
	p.Limits.Memory = 32 << 20
	if got := judge(t, r, p, build(t, r, p, source("a.go", obedient(t)["a.go"])))[0]; got.Verdict != problem.AC {
		t.Errorf("%s: %s", got.Verdict, got.Message)
	}
}

func TestSyntaxErrorsAreCE(t *testing.T) {
	longParallel(t)
	r := newRunner(t, Options{})
	starts := map[string]string{"php": "<?php", "pypy.py": "#!/usr/bin/pypy3"}
	for _, extension := range strings.Fields("c cpp go java js py rs pypy.py kt cs pas hs ml ts rb pl php lua sh awk") {
		t.Run(extension, func(t *testing.T) {
			if slices.Contains(slowToBuild, extension) {
				onlyIfAll(t)
			}
			t.Parallel()
			program := tryBuild(t, r, problemOf(), source("mine."+extension, starts[extension]+"\n\n) (\n"))
			report, err := r.Load(problemOf("1")).Judge(t.Context(), program, JudgeOptions{})
			if err != nil || report.Verdict != problem.CE || !strings.Contains(report.Message, "3") || !strings.Contains(report.Message, "mine."+extension) {
				t.Errorf("%s", fmt.Sprint(report, err))
			}
		})
	}
}
