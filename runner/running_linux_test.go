package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox/slots"
)

func TestVerdicts(t *testing.T) {
	t.Parallel()
	a := newArena(t, Options{})
	for _, test := range []struct {
		input   string
		time    time.Duration
		verdict problem.Verdict
		says    string // in the message or on stderr
	}{
		{"print 100000", 0, "OLE", "printed more than 8 MiB"},
		{"shout 50", 0, "AC", "last words"},
		{"shout-and-crash 50", 0, "RE", "last words"},
		{"nothing here\n" + strings.Repeat("x", 5<<20), 0, "AC", ""},
		{"recurse 1000000", 0, "AC", ""},
		{"array 20000000", 0, "AC", ""},
		{"recurse 1000000000", 0, "MLE", "stack"},
		{"sleep 10000", 50 * time.Millisecond, "TLE", "idle: 0."},
		{"spin 230", 200 * time.Millisecond, "TLE", "more than 0.2 s of CPU"},
		{"crash", 0, "RE", "SIGSEGV"},
		{"exit 7", 0, "RE", "exit code 7"},
	} {
		p := problemOf(test.input)
		if test.time != 0 {
			p.Limits.Time = test.time
		}
		got := judge(t, a.r, p, a.guest)[0]
		if got.Verdict != test.verdict || !strings.Contains(got.Message+got.Usage.Stderr, test.says) || len(got.Usage.Stderr) > 20<<10 {
			t.Errorf("%.20s: %s %q with %d bytes of stderr; want %s saying %q", test.input, got.Verdict, got.Message, len(got.Usage.Stderr), test.verdict, test.says)
		}
	}
}

func TestCrowdedJobsGiveTheSameVerdicts(t *testing.T) {
	t.Parallel()
	a := newArena(t, Options{Jobs: 4 * slots.Cores()})
	p := problemOf(append(slices.Repeat([]string{"spin 160"}, 4*slots.Cores()), "spin 220", "spin 5000")...)
	p.Limits.Time, p.Limits.Wall = 200*time.Millisecond, 400*time.Millisecond
	results := judge(t, a.r, p, a.guest)
	n := len(results) - 2
	for _, got := range results[:n] {
		if got.Verdict != problem.AC {
			t.Errorf("80%% of the limit: %s: %s", got.Verdict, got.Message)
		}
	}
	if got := results[n]; got.Verdict != problem.TLE || !got.Rerun {
		t.Errorf("110%% of the limit: %s, run again: %t", got.Verdict, got.Rerun)
	}
	if got := results[n+1]; got.Verdict != problem.TLE {
		t.Errorf("far past the limit: %s", got.Verdict)
	}
}

func TestFirstFailureIsTheLowestCase(t *testing.T) {
	t.Parallel()
	a := newArena(t, Options{Jobs: 2})
	p := problemOf("nothing", "sleep 300", "exit 1", "nothing", "sleep 15000")
	p.Cases[1].Answer = problem.Text("other")
	var streamed []problem.Verdict
	report, err := a.r.Load(p).Judge(t.Context(), a.guest, JudgeOptions{FailFast: true, OnResult: func(r Result) { streamed = append(streamed, r.Verdict) }})
	if want := []problem.Verdict{"AC", "WA", "SKIP", "SKIP", "SKIP"}; err != nil || report.Verdict != problem.WA || !slices.Equal(streamed, want) {
		t.Errorf("got %v, %v; want %v", streamed, err, want)
	}
}

// boxOf waits for the program to be running, and returns the pid of the box that started it.
func boxOf(t *testing.T, program *Program) int {
	exe, _ := os.Stat(filepath.Join(program.Built.Entry.Dir, "main"))
	for range 3000 {
		processes, _ := filepath.Glob("/proc/[0-9]*")
		for _, dir := range processes {
			if info, err := os.Stat(dir + "/exe"); err == nil && os.SameFile(info, exe) {
				stat, _ := os.ReadFile(dir + "/stat")
				if fields := strings.Fields(string(stat)); len(fields) > 3 {
					parent, _ := strconv.Atoi(fields[3])
					return parent
				}
			}
		}
		time.Sleep(5 * time.Millisecond)
	}
	t.Error("the program never ran")
	return 0
}

func TestDeadBoxIsReplaced(t *testing.T) {
	t.Parallel()
	a := newArena(t, Options{Jobs: 1, CacheDir: t.TempDir()})
	killed := make(chan error)
	go func() {
		if box := boxOf(t, a.guest); box > 1 {
			killed <- syscall.Kill(box, syscall.SIGKILL)
		}
		close(killed)
	}()
	for i, got := range a.try("nothing", "sleep 1000", "nothing") {
		if got.Verdict != problem.AC {
			t.Errorf("case %d: %s: %s", i, got.Verdict, got.Message)
		}
	}
	if err := <-killed; err != nil {
		t.Error(err)
	}
}

func TestCancelEndsTheRun(t *testing.T) {
	t.Parallel()
	a := newArena(t, Options{Jobs: 1, CacheDir: t.TempDir()})
	ctx, cancel := context.WithCancel(t.Context())
	box := make(chan int, 1)
	go func() { box <- boxOf(t, a.guest); cancel() }()
	if _, err := a.r.Load(problemOf("sleep 10000")).Judge(ctx, a.guest, JudgeOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if _, err := os.Stat(fmt.Sprint("/proc/", <-box)); err == nil {
		t.Error("the box is still there")
	}
	if got := a.try("nothing")[0]; got.Verdict != problem.AC {
		t.Errorf("afterwards: %s: %s", got.Verdict, got.Message)
	}
}
