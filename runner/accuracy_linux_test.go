package runner

import (
	"testing"
	"time"

	"example.com/cpjudge/runner/problem"
)

// BenchmarkCPUAccuracy reports the largest gap between the CPU time measured and
// the 200 ms that the guest spins by its own clock. The gap includes its start-up.
func BenchmarkCPUAccuracy(b *testing.B) {
	r := newRunner(b, Options{Jobs: 1})
	guest := build(b, r, problemOf(), source("guest.c", guestSource))
	for _, way := range []string{"spin", "threads-spin", "hidden-spin"} {
		b.Run(way, func(b *testing.B) {
			var worst time.Duration
			for b.Loop() {
				worst = max(worst, (judge(b, r, problemOf(way+" 200"), guest)[0].Usage.CPU - 200*time.Millisecond).Abs())
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-error-ms")
		})
	}
}

func BenchmarkKillDelay(b *testing.B) {
	r, p := newRunner(b, Options{Jobs: 1}), problemOf("spin 5000")
	p.Limits.Time = 200 * time.Millisecond
	guest := build(b, r, p, source("guest.c", guestSource))
	var worst time.Duration
	for b.Loop() {
		got := judge(b, r, p, guest)[0]
		if got.Verdict != problem.TLE {
			b.Fatal(got.Verdict)
		}
		worst = max(worst, got.Usage.CPU-p.Limits.Time)
	}
	b.ReportMetric(worst.Seconds()*1000, "worst-overrun-ms")
}
