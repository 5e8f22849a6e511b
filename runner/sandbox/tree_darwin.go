package sandbox

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// tree watches the processes in a run's process group.
type tree struct {
	program       int
	group, helper int                     // unused: the group is the program's own, and no box is warm
	seen          map[int32]time.Duration // each process's CPU time, as last sampled
	tick          float64                 // nanoseconds in the unit of rusageInfo's times
}

// rusageInfo is struct rusage_info_v0 of <sys/resource.h>.
type rusageInfo struct {
	_            [16]byte
	user, system uint64
	_            [4]uint64
	resident     uint64
	_            [3]uint64
}

func (t *tree) open(*setup, uintptr) {
	t.seen, t.tick = map[int32]time.Duration{}, 1
	if frequency, err := unix.SysctlUint64("hw.tbfrequency"); err == nil && frequency > 0 {
		t.tick = 1e9 / float64(frequency)
	}
}

func (t *tree) begin(program int) {
	t.program = program
	clear(t.seen)
}

func (t *tree) sample(time.Duration, int64) (now sample) {
	group, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", t.program) // an ended group is empty
	for _, process := range group {
		// This is proc_pid_rusage(3), which x/sys does not wrap.
		const pidRusage = 9
		const stopped = 4 // SSTOP of <sys/proc.h>
		now.stopped = now.stopped || process.Proc.P_stat == stopped
		var info rusageInfo
		pid := process.Proc.P_pid
		if _, _, errno := syscall.Syscall6(syscall.SYS_PROC_INFO, pidRusage, uintptr(pid), 0, 0, uintptr(unsafe.Pointer(&info)), 0); errno == 0 {
			t.seen[pid] = time.Duration(float64(info.user+info.system) * t.tick)
			now.memory += int64(info.resident)
		}
	}
	for _, own := range t.seen {
		now.cpu += own
	}
	now.tasks = len(group)
	return now
}

func (t *tree) kill() {
	// Either may have ended already.
	_ = syscall.Kill(-t.program, syscall.SIGKILL)
	_ = syscall.Kill(t.program, syscall.SIGKILL)
}

// macOS offers none of these three.
func (*tree) counted() time.Duration  { return 0 }
func (*tree) starved() time.Duration  { return 0 }
func (*tree) unlinked(*scratch) int64 { return 0 }

func (*tree) hasOnlyHelper() bool { return false }
