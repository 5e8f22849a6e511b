package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/cpjudge/judge/internal/record"
)

const addsTwo = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n"

// bench is a folder with a judge built as users build it, since the test binary is larger and slower to start.
type bench struct {
	*testing.B
	dir string
}

func newBench(b *testing.B) bench {
	need(b, "gcc")
	w := bench{b, b.TempDir()}
	build := exec.Command("go", "build", "-o", filepath.Join(w.dir, "judge"), ".")
	if other := os.Getenv("JUDGE_BINARY"); other != "" { // to measure another version in the same way
		build = exec.Command("cp", other, filepath.Join(w.dir, "judge"))
	}
	if output, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	writeFiles(b, w.dir, map[string]string{"sum.c": addsTwo})
	w.time("gcc", "-O2", "-static", "-o", "sum", "sum.c")
	return w
}

func (w bench) command(argv ...string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = w.dir, append(os.Environ(), "JUDGE_CACHE="+filepath.Join(w.dir, "cache"))
	return cmd
}

// time returns the wall time of a whole command, in milliseconds.
func (w bench) time(argv ...string) float64 {
	start := time.Now()
	if output, err := w.command(argv...).CombinedOutput(); err != nil {
		w.Fatalf("%v: %v: %s", argv, err, output)
	}
	return time.Since(start).Seconds() * 1000
}

// peak returns the judge's own peak memory in MiB, read until it exits. Its rusage would include its children's.
func (w bench) peak(argv ...string) (mib float64) {
	cmd := w.command(argv...)
	if err := cmd.Start(); err != nil {
		w.Fatal(err)
	}
	for ; ; time.Sleep(time.Millisecond) {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		_, rest, alive := bytes.Cut(status, []byte("VmHWM:"))
		if _, err := fmt.Sscan(string(rest), &mib); !alive || err != nil {
			break
		}
	}
	if err := cmd.Wait(); err != nil {
		w.Fatal(err)
	}
	return mib / 1024
}

// tinyCases makes a problem named for its number of cases, for each number.
func (w bench) tinyCases(counts ...int) {
	set := "format = 1\n"
	for _, n := range counts {
		var cases strings.Builder
		for i := range n {
			fmt.Fprintf(&cases, "[case.c%d]\ninput = \"%d 1\"\nanswer = \"%d\"\n", i, i, i+1)
		}
		set += fmt.Sprintf("[problem.n%d]\n", n)
		writeFiles(w, w.dir, map[string]string{fmt.Sprintf("problems/n%d/cases.toml", n): cases.String(), "problems.toml": set})
	}
}

// versus is inTurn, after a turn that does not count.
func (w bench) versus(ours, theirs func() float64) {
	ours()
	theirs()
	w.inTurn(ours, theirs)
}

// inTurn times two things in turn, and reports their medians and the median of their ratios.
func (w bench) inTurn(ours, theirs func() float64) {
	var a, b, ratios []float64
	for w.Loop() {
		a, b = append(a, ours()), append(b, theirs())
		ratios = append(ratios, a[len(a)-1]/b[len(b)-1])
	}
	for unit, values := range map[string][]float64{"judge-ms": a, "other-ms": b, "ratio": ratios} {
		slices.Sort(values)
		w.ReportMetric(values[len(values)/2], unit)
	}
	w.ReportMetric(0, "ns/op")
}

func BenchmarkOneCachedCase(b *testing.B) {
	w := newBench(b)
	w.tinyCases(1)
	w.time("./judge", "run", "n1", "sum.c")
	for b.Loop() {
		w.time("./judge", "run", "n1", "sum.c")
	}
}

func BenchmarkPastedExamples(b *testing.B) {
	need(b, "python3")
	w := newBench(b)
	writeFiles(b, w.dir, map[string]string{
		"a.py":         "class Solution:\n    def most(self, words: List[str]) -> int:\n        return max(Counter(words).values())\n",
		"examples.txt": strings.Repeat("Input: words = [\"a\",\"b\",\"a\"]\nOutput: 2\n", 3),
	})
	w.versus(
		func() float64 { return w.time("./judge", "run", "a.py") },
		func() (sum float64) {
			for range 4 {
				sum += w.time("python3", "-c", "pass")
			}
			return sum
		})
}

func BenchmarkThousandCases(b *testing.B) {
	w := newBench(b)
	w.tinyCases(1000)
	loop, _ := filepath.Abs("testdata/loop.c")
	w.time("gcc", "-O2", "-o", "loop", loop)
	writeFiles(b, w.dir, map[string]string{"input": "1 2\n"})
	for _, workers := range []string{"1", "2"} {
		b.Run("workers="+workers, func(b *testing.B) {
			w := bench{b, w.dir}
			w.versus(
				func() float64 { return w.time("./judge", "run", "n1000", "sum", "-j", workers) },
				func() float64 { return w.time("./loop", "./sum", "input", "1000", workers) })
		})
	}
}

func BenchmarkTenThousandCases(b *testing.B) {
	w := newBench(b)
	w.tinyCases(1000, 10000)
	w.versus(
		func() float64 { return w.time("./judge", "run", "n10000", "sum") },
		func() float64 { return w.time("./judge", "run", "n1000", "sum") })
	b.ReportMetric(w.peak("./judge", "run", "n10000", "sum", "--json"), "peak-MiB")
}

// BenchmarkLargeOutput judges 100 MB of output end to end; the checker package times the comparison alone.
func BenchmarkLargeOutput(b *testing.B) {
	w := newBench(b)
	data := strings.Repeat("123456 78\n", 1e7)
	writeFiles(b, w.dir, map[string]string{"test/1.in": data, "test/1.out": data,
		"copy.c": "#include <unistd.h>\nchar b[1 << 16];\nint main(void) { for (int n; (n = read(0, b, sizeof b)) > 0;) write(1, b, n); }"})
	writeFiles(b, w.dir, map[string]string{"problems.toml": "format = 1\n[problem.big]\noutput_limit = 200\n",
		"problems/big/cases.toml": "case.one = { input_file = \"../../test/1.in\", answer_file = \"../../test/1.out\" }"})
	peak := w.peak("./judge", "run", "big", "copy.c")
	for b.Loop() {
		w.time("./judge", "run", "big", "copy.c")
	}
	b.ReportMetric(peak, "peak-MiB")
}

// rebuild times judging an edited source against compiling it by hand.
func (w bench) rebuild(file, text string, compile ...string) {
	edits := 0
	edit := func() {
		edits++
		writeFiles(w, w.dir, map[string]string{file: strings.ReplaceAll(text, "EDIT", fmt.Sprint(time.Now().UnixNano()+int64(edits)))})
	}
	w.versus(
		func() float64 { edit(); return w.time("./judge", "run", "n1", file) },
		func() float64 { edit(); return w.time(compile...) })
}

func BenchmarkRebuildGo(b *testing.B) {
	w := newBench(b)
	w.tinyCases(1)
	const text = "package main\nimport \"fmt\"\nvar edit = EDIT\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(min(a+b, edit)) }"
	w.rebuild("a.go", text, "go", "build", "-o", "a", "a.go")
}

// BenchmarkMemoryAccuracy reports the largest gap, over 10,000 cases, between the
// peak measured and the peak that the kernel shows the program itself.
func BenchmarkMemoryAccuracy(b *testing.B) {
	w := newBench(b)
	w.tinyCases(10000)
	writeFiles(b, w.dir, map[string]string{"peak.c": `#include <stdio.h>
#include <string.h>
char line[99], ballast[MIB << 20 | 1];
int main(void) {
	int a, b;
	scanf("%d %d", &a, &b), printf("%d\n", a + b), memset(ballast, a | 1, sizeof ballast);
	for (FILE *f = fopen("/proc/self/status", "r"); fgets(line, sizeof line, f);) if (strstr(line, "VmHWM")) fputs(line, stderr);
}`})
	for mib, cases := range map[int]string{0: "*", 100: "c?"} {
		b.Run(fmt.Sprint(mib, "MiB"), func(b *testing.B) {
			var worst, own int64 // only the first cases keep their stderr, but all use the same
			for b.Loop() {
				var document struct{ Results []record.Entry }
				output, err := w.command("./judge", "run", "n10000", "peak.c", "--json", "--case", cases, fmt.Sprint("--build-flags=-DMIB=", mib)).Output()
				if err != nil || json.Unmarshal(output, &document) != nil {
					b.Fatal(err)
				}
				for _, c := range document.Results[0].Cases {
					_, _ = fmt.Sscanf(c.Stderr, "VmHWM: %d", &own)
					worst = max(worst, c.MemoryKiB-own, own-c.MemoryKiB)
				}
			}
			b.ReportMetric(float64(worst)/1024, "worst-error-MiB")
		})
	}
}
