package timing

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"testing"
	"testing/fstest"
	"time"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// spinner prints 0 after as many dependent steps as an expression in n says.
// It first reads the n numbers that follow n, if there are any, and keeps them.
const spinner = `#include <stdio.h>
#include <stdlib.h>
int main(void) {
	long n, i = 0;
	if (scanf("%%ld", &n) != 1) return 1;
	for (long x, *kept = malloc(8 * n); scanf("%%ld", &x) == 1;) ((volatile long *)kept)[i++] = x;
	unsigned long x = 1;
	for (long step = %s; step > 0; step--) x = x * 6364136223846793005 + (x >> 60);
	printf("%%d\n", x == 42);
}`

const lister = `#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
	long n = atol(argv[2]);
	printf("%ld\n", n);
	while (n--) printf("%ld\n", 1000000 + n);
}`

func source(name, text string) *problem.Source {
	return &problem.Source{FS: fstest.MapFS{name: {Data: []byte(text)}}, Path: name, Name: name}
}

func newTimer(b *testing.B) *Timer {
	if _, err := exec.LookPath("gcc"); err != nil && os.Getenv("JUDGE_TEST_ALL") == "" {
		b.Skip("gcc is not installed")
	}
	r, err := runner.New(runner.Options{Jobs: 1, CacheDir: b.TempDir()})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { r.Close() })
	return &Timer{Progress: func(string, ...any) {}, Task: r.Load(&problem.Problem{
		ID: "spin", Checker: problem.Checker{Name: "tokens"},
		Limits:     problem.Limits{Time: 5 * time.Second, Memory: 256 << 20, Output: 1 << 20},
		InputRules: problem.InputRules{Generator: source("generator.c", lister), MaxSize: 2_000_000},
		Reference:  source("reference.c", fmt.Sprintf(spinner, "0")),
	})}
}

func buildSpinner(b *testing.B, t *Timer, name, steps string) *runner.Program {
	program, err := t.Runner.Build(b.Context(), t.Problem, *source(name, fmt.Sprintf(spinner, steps)), runner.BuildOptions{})
	if err != nil {
		b.Fatal(err)
	}
	return program
}

// BenchmarkCompare reports how often the answer is right on runs of 50 ms. The target is 0.9.
func BenchmarkCompare(b *testing.B) {
	// The two differ in one constant, since loops compiled differently have gaps of their own.
	const plain = "n * (volatile long){100} / 100"
	for _, c := range []struct {
		name, steps string
		slower      bool
	}{{"copy", plain, false}, {"gap20", "n * (volatile long){120} / 100", true}} {
		b.Run(c.name, func(b *testing.B) {
			t := newTimer(b)
			measure := func(n int, programs ...*runner.Program) *Measurement {
				m, err := t.Measure(b.Context(), programs, []problem.Case{{Name: "spin", Input: problem.Text(fmt.Sprintln(n)), Answer: problem.Text("0\n")}}, false)
				if err != nil || len(m.Passing()) != len(programs) {
					b.Fatal(err, m)
				}
				return m
			}
			first, n := buildSpinner(b, t, "first.c", plain), 5_000_000
			n = int(float64(n) * float64(50*time.Millisecond) / float64(measure(n, first).Timings[0].Total.Median()))
			var right, ratios, rounds float64
			for i := 0; b.Loop(); i++ {
				// Another name makes another executable, whose pages lie elsewhere.
				m := measure(n, first, buildSpinner(b, t, fmt.Sprintf("second%d.c", i), c.steps))
				ratio := m.Timings[1].Ratio
				if ratios, rounds = ratios+ratio.Median, rounds+float64(m.Rounds); ratio.Clear == c.slower && (!c.slower || ratio.Low > 1) {
					right++
				}
			}
			b.ReportMetric(right/float64(b.N), "right/op")
			b.ReportMetric(ratios/float64(b.N), "ratio")
			b.ReportMetric(rounds/float64(b.N), "rounds/op")
		})
	}
}

// BenchmarkGrowth reports the mean exponent and the worst error, whose target is 0.25.
func BenchmarkGrowth(b *testing.B) {
	for _, c := range []struct {
		name, steps string
		exponent    float64
	}{{"linear", "20 * n", 1}, {"quadratic", "n * n", 2}, {"cubic", "n * n * n", 3}, {"quadratic-behind-reading", "n * n / 10000", 2}} {
		b.Run(c.name, func(b *testing.B) {
			t := newTimer(b)
			program := buildSpinner(b, t, "spin.c", c.steps)
			var sum, worst float64
			for b.Loop() {
				growths, err := t.Grow(b.Context(), []*runner.Program{program})
				if err != nil || growths[0].Time == nil {
					b.Fatal(err, growths)
				}
				g := growths[0]
				sum, worst = sum+g.Time.Exponent, max(worst, math.Abs(g.Time.Exponent-c.exponent))
				if g.Memory != nil {
					b.ReportMetric(g.Memory.Exponent, "memory-exponent")
				}
			}
			b.ReportMetric(sum/float64(b.N), "exponent")
			b.ReportMetric(worst, "worst-error")
		})
	}
}
