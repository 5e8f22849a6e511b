package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/cpjudge/judge/internal/record"
)

// These benchmarks time the judge on what people really do, beside what they would use in its place.

// decode runs a command that prints JSON.
func (w bench) decode(into any, argv ...string) {
	cmd := w.command(argv...)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(output, into)
	}
	if err != nil {
		w.Fatalf("%v: %v: %.2000s", argv, err, output)
	}
}

// setting returns a variable of the environment that the benchmark cannot do without.
func (w bench) setting(name string) string {
	if os.Getenv(name) == "" {
		w.Skip(name, " is not set")
	}
	return os.Getenv(name)
}

func BenchmarkInteraction(b *testing.B) {
	w := newBench(b)
	writeFiles(b, w.dir, map[string]string{
		"test/1.in": "100000\n",
		"player.c":  "#include <stdio.h>\nint main(void) { for (int n; scanf(\"%d\", &n) == 1;) printf(\"%d\\n\", n + 1), fflush(stdout); }",
		"referee.c": `#include <stdio.h>
int main(int argc, char **argv) {
	int rounds, reply;
	fscanf(fopen(argv[1], "r"), "%d", &rounds);
	for (int i = 0; i < rounds; i++) {
		printf("%d\n", i), fflush(stdout);
		if (scanf("%d", &reply) != 1 || reply != i + 1) return 1;
	}
}`,
	})
	pipes, _ := filepath.Abs("testdata/pipes.c")
	for _, source := range []string{pipes, "player.c", "referee.c"} {
		w.time("gcc", "-O2", "-static", "-o", strings.TrimSuffix(filepath.Base(source), ".c"), source)
	}
	judged := []string{"./judge", "run", "player.c", "--interactor", "referee.c", "--time-limit", "10s", "--json"}
	bare := []string{"./pipes", "./player", "./referee", "test/1.in"}
	b.Run("wall", func(b *testing.B) {
		w := bench{b, w.dir}
		w.versus(func() float64 { return w.time(judged...) }, func() float64 { return w.time(bare...) })
	})
	b.Run("cpu", func(b *testing.B) {
		w := bench{b, w.dir}
		w.versus(func() float64 {
			var document struct{ Results []record.Entry }
			w.decode(&document, judged...)
			return document.Results[0].Cases[0].CPU
		}, func() (cpu float64) {
			w.decode(&cpu, bare...)
			return cpu
		})
	})
}

// BenchmarkStressPython reports the time of a round, against a shell loop's, for a solution in C and for one in Python.
func BenchmarkStressPython(b *testing.B) {
	need(b, "python3")
	w := newBench(b)
	writeFiles(b, w.dir, map[string]string{
		"gen.py":   "import random, sys\nrandom.seed(sys.argv[1])\nprint(random.randint(0, 99), random.randint(0, int(sys.argv[2])))\n",
		"brute.py": "a, b = map(int, input().split())\nfor _ in range(b):\n    a += 1\nprint(a)\n",
		"sum.py":   "print(sum(map(int, input().split())))\n",
	})
	var python string // with no shim in the way
	w.decode(&python, "python3", "-c", "import json, sys; print(json.dumps(sys.executable))")
	for source, command := range map[string]string{"sum.c": "./sum", "sum.py": python + " sum.py"} {
		b.Run(source, func(b *testing.B) {
			const rounds = 50
			w := bench{b, w.dir}
			loop := fmt.Sprintf("for i in $(seq %d); do %s gen.py $i 100 >in; %[2]s brute.py <in >want; %s <in >got; cmp got want || exit; done", rounds, python, command)
			w.versus(func() float64 {
				var report struct{ Runs float64 }
				start := time.Now()
				w.decode(&report, "./judge", "stress", source, "--generator", "gen.py", "--reference", "brute.py", "--max-size", "100", "--for", "3s", "-j", "1", "--json")
				return time.Since(start).Seconds() * 1000 / report.Runs
			}, func() float64 { return w.time("bash", "-c", loop) / rounds })
		})
	}
}

// BenchmarkVerify needs a folder of ICPC packages in JUDGE_PACKAGES, and in JUDGE_VERIFYPROBLEM a shell
// command that has problemtools verify the package named after it. Each package starts from an empty cache.
func BenchmarkVerify(b *testing.B) {
	w := newBench(b)
	packages, _ := filepath.Glob(filepath.Join(w.setting("JUDGE_PACKAGES"), "*"))
	peer := w.setting("JUDGE_VERIFYPROBLEM")
	var first, again, other float64
	for b.Loop() {
		for _, path := range packages {
			if err := os.RemoveAll(filepath.Join(w.dir, "cache")); err != nil {
				b.Fatal(err)
			}
			// Nothing may run on into the turn of the peer, which has PyPy for Python.
			ours := []string{"env", "JUDGE_PRECOMPILE=off", "./judge", "verify", "--python=pypy", path}
			times := []float64{w.time(ours...) / 1000, w.time(ours...) / 1000, w.time("sh", "-c", peer+` "$0"`, path) / 1000}
			fmt.Printf("%-24s %6.1f s, again %5.2f s; the peer %6.1f s\n", filepath.Base(path), times[0], times[1], times[2])
			first, again, other = first+times[0], again+times[1], other+times[2]
		}
	}
	b.ReportMetric(other/first, "times-as-fast")
	b.ReportMetric(other/again, "times-as-fast-again")
}

// BenchmarkTestlibBuild needs JUDGE_TESTLIB to name the folder of testlib.h. It times judging
// with an edited checker against compiling that by hand.
func BenchmarkTestlibBuild(b *testing.B) {
	need(b, "g++")
	w := newBench(b)
	headers := w.setting("JUDGE_TESTLIB")
	w.tinyCases(1)
	const text = `#include "testlib.h"
int main(int argc, char **argv) {
	registerTestlibCmd(argc, argv);
	if (ouf.readLong(0LL, EDITLL) != ans.readLong()) quitf(_wa, "differs");
	quitf(_ok, "same");
}`
	edit := func() {
		writeFiles(b, w.dir, map[string]string{"check.cpp": strings.ReplaceAll(text, "EDIT", fmt.Sprint(time.Now().UnixNano()))})
	}
	w.versus(
		func() float64 {
			edit()
			return w.time("./judge", "run", "n1", "sum.c", "--checker", "check.cpp", "-I", headers)
		},
		func() float64 {
			edit()
			return w.time("g++", "-std=gnu++20", "-O2", "-I", headers, "-o", "check", "check.cpp")
		})
}

// BenchmarkGradeAfterFresh times grading 1,000 identical sources once more after --fresh, against 100.
func BenchmarkGradeAfterFresh(b *testing.B) {
	w := newBench(b)
	w.tinyCases(10)
	regrade := func(contestants int) func() float64 {
		class, files := fmt.Sprint("class", contestants), map[string]string{}
		for i := range contestants {
			files[fmt.Sprintf("%s/c%d/n10.c", class, i)] = addsTwo + "// " + class
		}
		writeFiles(b, w.dir, files)
		return func() float64 {
			w.time("./judge", "grade", class, "--fresh")
			return w.time("./judge", "grade", class)
		}
	}
	w.versus(regrade(1000), regrade(100))
}

func BenchmarkHundredThousandCases(b *testing.B) {
	w := newBench(b)
	w.tinyCases(100000)
	var text, json []float64
	for b.Loop() {
		text = append(text, w.peak("./judge", "run", "n100000", "sum"))
		json = append(json, w.peak("./judge", "run", "n100000", "sum", "--json"))
	}
	b.ReportMetric(slices.Max(text), "peak-MiB")
	b.ReportMetric(slices.Max(json), "json-peak-MiB")
}
