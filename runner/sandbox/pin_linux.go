package sandbox

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// Processors lists those that the calling thread may run on, starting with the one that it is on.
func Processors() (cpus []int) {
	var allowed unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return nil
	}
	var current uint32
	_, _, _ = unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&current)), 0, 0) // without it, the list starts at 0
	const most = int(8 * unsafe.Sizeof(allowed))
	for i := range most {
		if cpu := (int(current) + i) % most; allowed.IsSet(cpu) {
			cpus = append(cpus, cpu)
		}
	}
	return cpus
}

// Apply pins the calling thread, and whatever it starts, until undo is called. A pin that is refused only costs time.
func (p Pin) Apply() (undo func()) {
	var before, one unix.CPUSet
	if !p.On || unix.SchedGetaffinity(0, &before) != nil {
		return func() {}
	}
	one.Set(p.CPU)
	_ = unix.SchedSetaffinity(0, &one)
	return func() { _ = unix.SchedSetaffinity(0, &before) }
}
