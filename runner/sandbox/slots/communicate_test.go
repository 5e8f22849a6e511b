package slots

import (
	"syscall"
	"testing"
	"time"

	"example.com/cpjudge/runner/sandbox"
)

// ended returns an exchange whose processes were reported in the given order, after which the manager accepted.
func ended(holding bool, processes ...sandbox.Usage) *exchange {
	e := &exchange{group: &group{}, manager: len(processes), holding: holding}
	for i, usage := range append(processes, sandbox.Usage{}) {
		e.endings = append(e.endings, Ending{Usage: usage})
		e.endedAt = append(e.endedAt, time.Unix(int64(i+1), 0))
		e.failed = append(e.failed, !usage.OK())
	}
	return e
}

func TestCulpritDoesNotDependOnWhichReportCameFirst(t *testing.T) {
	crash, stuck := sandbox.Usage{Signal: syscall.SIGABRT}, sandbox.Usage{Hit: sandbox.Wall}
	for name, test := range map[string]struct {
		*exchange
		want int
	}{
		"stopped, then a crash":                 {ended(false, stuck, crash), 0},
		"the crash is reported sooner":          {ended(false, crash, stuck), 1},
		"or sooner than the end of CPU time":    {ended(false, crash, sandbox.Usage{Hit: sandbox.CPU}), 1},
		"a crash that saw no FIFO close":        {ended(true, crash, stuck), 0},
		"two crashes, which a second run tells": {ended(false, sandbox.Usage{}, crash, crash), 1},
		"no failure":                            {ended(false, sandbox.Usage{}), -1},
	} {
		if got := test.culprit(); got != test.want {
			t.Errorf("%s: the culprit is %d, want %d", name, got, test.want)
		}
	}
}

func TestWaitingForAStarvedProcessIsNotIdling(t *testing.T) {
	stuck := sandbox.Usage{Hit: sandbox.Wall, Wall: time.Second}
	starved := sandbox.Usage{Conditions: sandbox.Conditions{Starved: time.Second / 2}}
	if !ended(false, stuck, starved).waitedFor(0) {
		t.Error("a process is blamed for the time in which another had no core")
	}
	if ended(false, stuck, sandbox.Usage{}).waitedFor(0) {
		t.Error("a process that idled beside idle ones gets more time")
	}
}
