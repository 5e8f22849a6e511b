package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// maxGrowth is how much a box may allocate before it retires.
const maxGrowth = 384 << 10

// footprint keeps the box small: exec starts a child's ru_maxrss at the peak of
// the memory that it shared with its spawner.
type footprint struct {
	statm, peak int // /proc/self/statm and clear_refs
	base        int64
}

// openFootprint must come before the box gives up its writable /proc.
func openFootprint() *footprint {
	// Without these files the box works, at its natural size.
	statm, _ := unix.Open("/proc/self/statm", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	peak, _ := unix.Open("/proc/self/clear_refs", unix.O_WRONLY|unix.O_CLOEXEC, 0)
	return &footprint{statm: statm, peak: peak}
}

// shrink unmaps the code that start-up touched. What is needed again comes back
// from the page cache.
func (f *footprint) shrink() {
	smaps, _ := os.ReadFile("/proc/self/smaps")
	var ranges [][2]uintptr
	var start, end uintptr
	var readOnlyFile bool
	for line := range bytes.Lines(smaps) {
		if c := line[0]; c < 'A' || c > 'Z' { // a mapping's heading, not one of its figures
			var access string
			_, err := fmt.Sscanf(string(line), "%x-%x %s", &start, &end, &access)
			readOnlyFile = err == nil && !strings.Contains(access, "w") && bytes.Contains(line, []byte(" /"))
		} else if readOnlyFile && bytes.HasPrefix(line, []byte("Anonymous:")) && bytes.HasSuffix(line, []byte(" 0 kB\n")) {
			ranges = append(ranges, [2]uintptr{start, end}) // no page of it was ever modified
		}
	}
	for _, r := range ranges {
		_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, r[0], r[1]-r[0], unix.MADV_DONTNEED)
	}
	_, _ = unix.Write(f.peak, []byte("5")) // resets the peak; see proc_pid_clear_refs(5)
	f.base = f.private()
}

func (f *footprint) grown() bool { return f.private() > f.base+maxGrowth }

// private returns the resident bytes that are not backed by a file.
func (f *footprint) private() int64 {
	var buffer [128]byte
	n, _ := unix.Pread(f.statm, buffer[:], 0)
	var pages [3]int64 // size, resident, shared
	rest := buffer[:max(n, 0)]
	for i := range pages {
		var field []byte
		field, rest, _ = bytes.Cut(rest, []byte(" "))
		pages[i], _ = strconv.ParseInt(string(field), 10, 64)
	}
	return (pages[1] - pages[2]) * int64(os.Getpagesize())
}
