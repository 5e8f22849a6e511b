package sandbox

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// tree watches a run's processes through /proc. The box adopts orphans, so they
// are all below it. A process may end at any moment; one that cannot be read
// counts as nothing.
type tree struct {
	*setup
	program int
	pids    []int                 // as of the last sample
	seen    map[int]time.Duration // each process's own CPU time, as last sampled
	counter int                   // perf task clock inherited by every run, or -1
	before  time.Duration         // the counter before this run
	last    time.Duration
}

func (t *tree) open(s *setup) {
	t.setup, t.seen, t.counter = s, map[int]time.Duration{}, -1
	if s.Forks && !s.Build {
		t.counter, _ = openCounter() // where it is refused, samples stand in
	}
}

func openCounter() (int, error) {
	attr := unix.PerfEventAttr{
		Type: unix.PERF_TYPE_SOFTWARE, Config: unix.PERF_COUNT_SW_TASK_CLOCK,
		// The task clock counts kernel time regardless; excluding it is what needs no privilege.
		Bits: unix.PerfBitDisabled | unix.PerfBitInherit | unix.PerfBitEnableOnExec | unix.PerfBitExcludeKernel,
	}
	attr.Size = uint32(unsafe.Sizeof(attr))
	return unix.PerfEventOpen(&attr, 0, -1, -1, unix.PERF_FLAG_FD_CLOEXEC)
}

func (t *tree) begin(program int) {
	t.program, t.pids, t.before = program, nil, t.last
	clear(t.seen)
}

// counted returns the run's CPU time by the perf counter, or 0 without one.
func (t *tree) counted() time.Duration {
	if t.counter < 0 {
		return 0
	}
	var value [8]byte
	if _, err := unix.Read(t.counter, value[:]); err == nil {
		t.last = time.Duration(binary.NativeEndian.Uint64(value[:]))
	}
	return t.last - t.before
}

// list returns the run's processes, parents first.
func (t *tree) list() []int {
	if !t.Forks {
		return []int{t.program}
	}
	pids := children(os.Getpid())
	if len(pids) == 0 {
		pids = append(pids, t.program) // the kernel may lack the children files
	}
	for i := 0; i < len(pids) && len(pids) <= MaxTasks(); i++ {
		pids = append(pids, children(pids[i])...)
	}
	return pids
}

func children(pid int) (pids []int) {
	for _, task := range tasks(pid) {
		for _, field := range fields(task + "/children") {
			pids = append(pids, int(number(field)))
		}
	}
	return pids
}

func tasks(pid int) []string { return entries(fmt.Sprintf("/proc/%d/task/", pid)) }

func entries(dir string) (paths []string) {
	found, _ := os.ReadDir(dir)
	for _, entry := range found {
		paths = append(paths, dir+entry.Name())
	}
	return paths
}

// fields splits a /proc file, leaving out a command name in brackets, which may hold anything.
func fields(path string) []string {
	text, _ := os.ReadFile(path)
	return strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:]))
}

func number(field string) int64 {
	n, _ := strconv.ParseInt(field, 10, 64)
	return n
}

// Indices into fields of a stat file: the numbers in proc_pid_stat(5), less 3.
const statState, statChildUser, statChildSystem, statThreads, statSize, statResident = 0, 13, 14, 17, 20, 21

// tick is the unit of the times in a stat file, on every supported architecture.
const tick = 10 * time.Millisecond

// sample measures the living processes. reaped is the CPU time of those that the box has waited for.
func (t *tree) sample(reaped time.Duration) (now sample) {
	t.pids = t.list()
	lent := map[string]bool{} // by size: memory whose owner may be waiting in vfork
	for _, pid := range t.pids {
		stat := fields(fmt.Sprintf("/proc/%d/stat", pid))
		var own unix.Timespec
		// The clock id is that of clock_getcpuclockid(3).
		if len(stat) <= statResident || unix.ClockGettime(int32(^pid<<3|2), &own) != nil {
			continue
		}
		t.seen[pid] = time.Duration(own.Nano())
		reaped += t.seen[pid] + time.Duration(number(stat[statChildUser])+number(stat[statChildSystem]))*tick
		now.tasks += int(number(stat[statThreads]))
		if !lent[stat[statSize]] {
			now.memory += resident(pid, stat, len(t.pids) > 1)
		}
		lent[stat[statSize]] = stat[statState] == "D"
	}
	for _, own := range t.seen {
		now.cpu += own
	}
	now.cpu = max(now.cpu, reaped, t.counted())
	return now
}

// resident returns a process's memory. If it has relatives, pages are divided
// among those that share them, so that a fork does not double the total.
func resident(pid int, stat []string, shared bool) int64 {
	dir := fmt.Sprintf("/proc/%d", pid)
	if number(stat[statResident]) == 0 { // the main thread has exited, but others may live
		if all := tasks(pid); len(all) > 1 {
			dir = all[len(all)-1]
			stat = fields(dir + "/stat")
		}
	}
	if shared {
		rollup := fields(dir + "/smaps_rollup")
		for i := 1; i < len(rollup); i++ {
			if rollup[i-1] == "Pss:" {
				return number(rollup[i]) << 10
			}
		}
	}
	if len(stat) <= statResident {
		return 0
	}
	return number(stat[statResident]) * int64(os.Getpagesize())
}

// starved returns the longest time that a thread has spent waiting for a core.
func (t *tree) starved() (longest time.Duration) {
	for _, pid := range t.pids {
		for _, task := range tasks(pid) {
			if stat := fields(task + "/schedstat"); len(stat) > 1 {
				longest = max(longest, time.Duration(number(stat[1])))
			}
		}
	}
	return longest
}

// unlinked returns the size of the deleted files that the run holds open, other
// than the judge's own memfds.
func (t *tree) unlinked() (size int64) {
	files := map[uint64]bool{}
	for _, pid := range t.pids {
		for _, fd := range entries(fmt.Sprintf("/proc/%d/fd/", pid)) {
			var info unix.Stat_t
			if target, _ := os.Readlink(fd); !strings.HasPrefix(target, "/memfd:") &&
				unix.Stat(fd, &info) == nil && info.Nlink == 0 && !files[info.Ino] {
				files[info.Ino] = true
				size += info.Size
			}
		}
	}
	return size
}

// kill signals every process of the run. Some will have ended already.
func (t *tree) kill() {
	if t.Level == Namespaces {
		_ = syscall.Kill(-1, syscall.SIGKILL) // all in the box's pid namespace but the box
		return
	}
	_ = syscall.Kill(-t.program, syscall.SIGKILL)
	for _, pid := range children(os.Getpid()) {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}
