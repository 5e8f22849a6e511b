package sandbox

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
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
	program   int
	group     int // the process group that it starts in
	helper    int // a warm box's, which is no part of a run that it forks
	pass      uintptr
	pids      []int                 // as of the last sample
	dirs      []string              // in /proc, of a living thread of each of them
	seen      map[int]time.Duration // each process's own CPU time, as last sampled
	counter   int                   // perf task clock inherited by every run, or -1
	before    time.Duration         // the counter before this run
	last      time.Duration
	spent     time.Duration // by a helper that does not fork, before this run
	dividedAt time.Time     // when shared pages were last divided among the processes
	// memfdDevice marks the judge's own nameless files, which are not the program's to answer for.
	memfdDevice uint64
}

func (t *tree) open(s *setup, pass uintptr) {
	t.setup, t.pass, t.seen, t.counter = s, pass, map[int]time.Duration{}, -1
	if fd, err := unix.MemfdCreate("", unix.MFD_CLOEXEC); err == nil {
		var info unix.Stat_t
		_ = unix.Fstat(fd, &info) // it cannot fail
		t.memfdDevice = info.Dev
		unix.Close(fd)
	}
	if s.Forks && !s.Build && s.Warm == nil {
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
	t.program, t.pids, t.dirs, t.before = program, nil, nil, t.last
	t.dividedAt = time.Time{}
	clear(t.seen)
	if program == t.helper {
		t.spent, _ = cpuOf(program) // its end is noticed elsewhere
	}
}

// cpuOf returns the time of a process's own threads.
func cpuOf(pid int) (time.Duration, error) {
	var own unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|2), &own) // the id is that of clock_getcpuclockid(3)
	return time.Duration(own.Nano()), err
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
	return slices.DeleteFunc(pids, func(pid int) bool { return pid == t.helper && pid != t.program })
}

// hasOnlyHelper reports whether a warm run left no process, as the box would have adopted that.
// Orphans go to the first thread of a process.
func (t *tree) hasOnlyHelper() bool {
	return slices.Equal(fields("/proc/thread-self/children"), []string{strconv.Itoa(t.helper)})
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
func (t *tree) sample(reaped time.Duration, memoryLimit int64) (now sample) {
	t.pids, t.dirs = t.list(), nil
	bySize := map[string][]int{}
	var spaces []string // a /proc folder for each address space
	var sum, largest int64
	for _, pid := range t.pids {
		stat := fields(fmt.Sprintf("/proc/%d/stat", pid))
		own, err := cpuOf(pid)
		if len(stat) <= statResident || err != nil {
			continue
		}
		if pid == t.helper {
			own -= t.spent
		}
		t.seen[pid] = own
		reaped += t.seen[pid] + time.Duration(number(stat[statChildUser])+number(stat[statChildSystem]))*tick
		now.tasks += int(number(stat[statThreads]))
		now.stopped = now.stopped || stat[statState] == "T"
		dir, stat := livingThread(pid, stat)
		t.dirs = append(t.dirs, dir)
		alike := bySize[stat[statSize]]
		if !slices.ContainsFunc(alike, func(other int) bool { return t.sharesMemory(other, pid) }) {
			bySize[stat[statSize]] = append(alike, pid)
			spaces, sum, largest = append(spaces, dir), sum+resident(stat), max(largest, resident(stat))
		}
	}
	now.memory = t.hiddenMemory(t.dirs)
	// Dividing shared pages is slow, so while the plain sum is within the limit, most samples go without.
	if len(spaces) > 1 && (now.memory+sum > memoryLimit || !t.Build && time.Since(t.dividedAt) > divideEvery) {
		now.memory += divided(spaces)
		t.dividedAt = time.Now()
	} else {
		now.memory += largest
	}
	for _, own := range t.seen {
		now.cpu += own
	}
	now.cpu = max(now.cpu, reaped, t.counted())
	return now
}

// livingThread returns the /proc folder and stat of the process, or of another of its threads if the main one has exited.
func livingThread(pid int, stat []string) (string, []string) {
	if number(stat[statResident]) == 0 {
		for _, dir := range slices.Backward(tasks(pid)) {
			if other := fields(dir + "/stat"); len(other) > statResident && number(other[statResident]) > 0 {
				return dir, other
			}
		}
	}
	return fmt.Sprintf("/proc/%d", pid), stat
}

// sharesMemory reports whether two processes of one size have one address space, as during vfork.
func (t *tree) sharesMemory(first, second int) bool {
	const compareMemory = 1 // KCMP_VM
	order, _, errno := unix.RawSyscall6(unix.SYS_KCMP, uintptr(first), uintptr(second), compareMemory, 0, 0, t.pass)
	if errno == 0 {
		return order == 0
	}
	// Containers refuse kcmp. A parent waits out vfork in this state.
	stat := fields(fmt.Sprintf("/proc/%d/stat", first))
	return len(stat) > statState && stat[statState] == "D"
}

const divideEvery = 100 * time.Millisecond

func resident(stat []string) int64 {
	if len(stat) <= statResident {
		return 0
	}
	return number(stat[statResident]) * int64(os.Getpagesize())
}

// divided adds up the processes' memory, with each page divided among those that share it, so that a fork does not double the total.
func divided(dirs []string) (sum int64) {
	for _, dir := range dirs {
		size := kibibytes(dir+"/smaps_rollup", "Pss:")
		if size == 0 {
			size = resident(fields(dir + "/stat")) // read again, since a process that has just ended has left its pages to the others
		}
		sum += size
	}
	return sum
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

// kill signals every process of the run. Some will have ended already.
func (t *tree) kill() {
	if t.Level == Namespaces {
		_ = syscall.Kill(-1, syscall.SIGKILL) // all in the box's pid namespace but the box
		return
	}
	_ = syscall.Kill(-t.group, syscall.SIGKILL)
	for _, pid := range children(os.Getpid()) {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}
