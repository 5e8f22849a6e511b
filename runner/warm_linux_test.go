package runner

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"example.com/cpjudge/runner/problem"
)

// isWarm is a Python expression. Only a forked script has a frame below its own.
const isWarm = `(__import__("sys")._getframe().f_back is not None)`

func generate(t *testing.T, r *Runner, p *problem.Problem, args ...string) string {
	t.Helper()
	var output strings.Builder
	if err := r.Load(p).Generate(t.Context(), problem.Case{Generate: args}, &output); err != nil {
		return err.Error()
	}
	return output.String()
}

func eachWarmLevel(t *testing.T, test func(*testing.T, *Runner)) {
	need(t, "python3")
	t.Parallel()
	for _, level := range []string{"namespaces", "landlock"} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			test(t, newRunner(t, Options{Jobs: 1, Sandbox: level}))
		})
	}
}

func TestAWarmStartBehavesAsAColdOne(t *testing.T) {
	eachWarmLevel(t, func(t *testing.T, r *Runner) {
		for _, test := range []struct{ name, script, want string }{
			{"is warm", "print(" + isWarm + ")", "True\n"},
			{"arguments", "import sys\nprint(sys.argv[1:], __name__, __file__ == sys.argv[0], sys.stdin.read())", "['a b', '', 'é'] __main__ True \n"},
			{"modules", "import math\nprint(hasattr(math, 'mark'))\nmath.mark = 1", "False\n"},
			{"files", "import os\nprint(os.listdir())\nopen('left', 'w').close()", "[]\n"},
			{"descriptors", "import os\nfor fd in range(3, 20):\n try: exit(str(os.fstat(fd)))\n except OSError: pass\nprint('none')", "none\n"},
			{"confined", "try: open('/etc/passwd')\nexcept OSError: print('hidden')", "hidden\n"},
			{"unclosed file", "out = open(1, 'w')\nout.write('late')", "late"},
			{"finaliser", "class A:\n def __del__(self): print('late')\na = A()", "late\n"},
			{"atexit", "import atexit\natexit.register(print, 'late')", "late\n"},
			{"thread", "import threading, time\nthreading.Thread(target=lambda: (time.sleep(.05), print('late'))).start()", "late\n"},
			{"status", "import sys\nprint('why', file=sys.stderr)\nexit(3)", "exited with status 3:\nwhy"},
			{"message", "raise SystemExit('why')", "exited with status 1:\nwhy"},
			{"exception", "def f(): 1 / 0\nf()", "ZeroDivisionError"},
			{"only when warm", "assert not " + isWarm + "\nprint('cold')", "cold\n"},
			{"process left", "import os, time\nif not os.fork(): time.sleep(9), os._exit(0)\nprint(" + isWarm + ")", "False\n"},
			{"forker killed", "import os\nif " + isWarm + ": os.kill(os.getppid(), 9)\nprint('alone')", "alone\n"},
		} {
			p := problemOf()
			p.Generator = source("gen.py", test.script)
			for run := range 2 {
				if got := generate(t, r, p, "a b", "", "é"); !strings.Contains(got, test.want) || strings.Contains(got, "forker") {
					t.Errorf("%s, run %d: got %q, want %q", test.name, run, got, test.want)
				}
			}
		}
	})
}

func TestWarmRunsHaveTheirOwnRandomNumbersAndModules(t *testing.T) {
	eachWarmLevel(t, func(t *testing.T, r *Runner) {
		p := problemOf()
		p.Generator = source("gen.py", "import random\nprint(random.getrandbits(64))")
		if first, second := generate(t, r, p), generate(t, r, p); first == second {
			t.Errorf("both runs printed %s", first)
		}
		p.Generator = source("gen.py", "import sys\nprint(sorted(sys.modules))")
		if first, second := generate(t, r, p), generate(t, r, p); first != second {
			t.Errorf("the first run had the modules %s, and the second %s", first, second)
		}
		folder := fstest.MapFS{"gen/main.py": {Data: []byte("import fractions\nprint(fractions.own)")}, "gen/fractions.py": {Data: []byte("own = 7")}}
		p.Generator = &problem.Source{FS: folder, Path: "gen", Name: "gen"}
		if got := generate(t, r, p); got != "7\n" {
			t.Errorf("a program with its own fractions.py printed %q", got)
		}
	})
}

func TestWarmRunsKeepTheirLimits(t *testing.T) {
	eachWarmLevel(t, func(t *testing.T, r *Runner) {
		const script = `import time
what, stop = input(), time.time() + 20
while what == "spin" and time.time() < stop: pass
if what == "sleep": time.sleep(20)
if what == "grow": held = b"x" * (300 << 20)
print("ok" if %s or what != "warm" else "cold")`
		p := problemOf("warm", "spin", "warm", "sleep", "warm", "grow", "fine")
		p.Limits.Time, p.Limits.Wall, p.Limits.Memory = 250*time.Millisecond, 500*time.Millisecond, 64<<20
		program := build(t, r, p, source("a.py", fmt.Sprintf(script, isWarm)))
		for warm, want := range map[bool]string{true: "[AC TLE AC TLE AC MLE AC]", false: "[WA TLE WA TLE WA MLE AC]"} {
			report, err := r.Load(p).Judge(t.Context(), program, JudgeOptions{Warm: warm})
			if err != nil {
				t.Fatal(err)
			}
			var got []problem.Verdict
			for _, result := range report.Results {
				got = append(got, result.Verdict)
			}
			if fmt.Sprint(got) != want {
				t.Errorf("with Warm %v: got %v, want %s", warm, got, want)
			}
		}
	})
}
