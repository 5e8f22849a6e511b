package sandbox

import (
	"fmt"
	"runtime"
	"sync"

	"golang.org/x/sys/unix"
)

// Ulimit is a hard resource limit that the judge was started under.
type Ulimit struct {
	Resource int // such as unix.RLIMIT_STACK
	Name     string
	Flag     string // of the shell's ulimit
	Value    uint64
}

func (u Ulimit) String() string {
	value := fmt.Sprint(u.Value)
	switch u.Resource {
	case unix.RLIMIT_CPU:
		value += " s"
	case unix.RLIMIT_STACK, unix.RLIMIT_AS, unix.RLIMIT_DATA, unix.RLIMIT_FSIZE:
		value = fmt.Sprintf("%.5g MiB", float64(u.Value)/(1<<20))
	}
	return fmt.Sprintf("the hard limit on %s is only %s (ulimit -H%s)", u.Name, value, u.Flag)
}

// Ulimits returns the hard limits that are not infinite. The first call raises
// the soft ones to them, for this process and so for every box.
var Ulimits = sync.OnceValue(func() (finite []Ulimit) {
	for _, u := range []Ulimit{
		{Resource: unix.RLIMIT_STACK, Name: "the stack", Flag: "s"},
		{Resource: unix.RLIMIT_AS, Name: "virtual memory", Flag: "v"},
		{Resource: unix.RLIMIT_DATA, Name: "data", Flag: "d"},
		{Resource: unix.RLIMIT_CPU, Name: "CPU time", Flag: "t"},
		{Resource: unix.RLIMIT_FSIZE, Name: "file size", Flag: "f"},
		{Resource: unix.RLIMIT_NOFILE, Name: "open files", Flag: "n"},
		{Resource: unix.RLIMIT_NPROC, Name: "processes", Flag: "u"},
	} {
		var limit unix.Rlimit
		_ = unix.Getrlimit(u.Resource, &limit) // fails only for an unknown resource
		setForEachRun := u.Resource == unix.RLIMIT_STACK || u.Resource == unix.RLIMIT_NOFILE
		if limit.Cur < limit.Max && !setForEachRun {
			_ = unix.Setrlimit(u.Resource, &unix.Rlimit{Cur: limit.Max, Max: limit.Max}) // that is always allowed
		}
		// Nobody can lift the cap that macOS puts on the stack, so it is one of that system's Gaps.
		if limit.Max != unix.RLIM_INFINITY && (u.Resource != unix.RLIMIT_STACK || runtime.GOOS != "darwin") {
			u.Value = limit.Max
			finite = append(finite, u)
		}
	}
	return finite
})

// TooLow returns those of the hard limits that a run within l could meet.
func (l Limits) TooLow(hard []Ulimit) (low []Ulimit) {
	for _, u := range hard {
		var needed int64
		switch u.Resource {
		case unix.RLIMIT_STACK:
			needed = min(l.Memory, MaxStack)
		case unix.RLIMIT_AS, unix.RLIMIT_DATA:
			needed = 8*l.Memory + 4<<30 // runtimes reserve far more than they touch, and each thread a whole stack
		case unix.RLIMIT_CPU:
			needed = int64(l.CPU.Seconds()) + 2
		case unix.RLIMIT_FSIZE:
			needed = l.Output + 1
		case unix.RLIMIT_NOFILE:
			needed = maxOpenFiles
		case unix.RLIMIT_NPROC:
			needed = int64(MaxTasks())
		}
		if u.Value < uint64(needed) {
			low = append(low, u)
		}
	}
	return low
}
