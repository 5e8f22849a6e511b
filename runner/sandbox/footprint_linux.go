package sandbox

import (
	"bufio"
	"bytes"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// maxGrowth is how much a box may allocate before it retires, and maxGrowthIfLarge the same under Spec.Large.
const maxGrowth, maxGrowthIfLarge = 256 << 10, 2 << 20

// footprint keeps the box small: exec starts a child's ru_maxrss at the peak of
// the memory that it shared with its spawner.
type footprint struct {
	statm, peak, pagemap int          // /proc/self/statm, clear_refs and pagemap
	clean                [][2]uintptr // mapped from files, and never modified
	base                 int64        // private memory when the box was ready
	runs                 int
	isLarge              bool // the program is, so that the box may be larger too
}

// openFootprint must come before the box gives up its writable /proc. Without
// these files the box works, at its natural size.
func openFootprint(isLarge bool) *footprint {
	f := &footprint{isLarge: isLarge}
	f.statm, _ = unix.Open("/proc/self/statm", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	f.peak, _ = unix.Open("/proc/self/clear_refs", unix.O_WRONLY|unix.O_CLOEXEC, 0)
	f.pagemap, _ = unix.Open("/proc/self/pagemap", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	smaps, err := os.Open("/proc/self/smaps")
	if err != nil {
		return f
	}
	defer smaps.Close()
	var heading [][]byte // of the current mapping, if it is a file's and read-only
	for lines := bufio.NewScanner(smaps); lines.Scan(); {
		switch line := lines.Bytes(); {
		case line[0] < 'A' || line[0] > 'Z':
			if heading = nil; bytes.Contains(line, []byte(" r-")) && bytes.Contains(line, []byte(" /")) {
				addresses, _, _ := bytes.Cut(line, []byte(" "))
				heading = bytes.Split(bytes.Clone(addresses), []byte("-"))
			}
		case len(heading) == 2 && bytes.HasPrefix(line, []byte("Anonymous:")) && bytes.HasSuffix(line, []byte(" 0 kB")):
			start, _ := strconv.ParseUint(string(heading[0]), 16, 64)
			end, _ := strconv.ParseUint(string(heading[1]), 16, 64)
			f.clean = append(f.clean, [2]uintptr{uintptr(start), uintptr(end)})
		}
	}
	return f
}

// shrink unmaps the code that has been touched. What is needed again comes back from the page cache.
func (f *footprint) shrink() {
	if f.base == 0 {
		if !f.isLarge {
			f.divide()
		}
		f.base = f.private()
	}
	for _, r := range f.clean {
		_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, r[0], r[1]-r[0], unix.MADV_DONTNEED)
	}
	_, _ = unix.Write(f.peak, []byte("5")) // resets the peak; see proc_pid_clear_refs(5)
}

// divide cuts the mappings into small ones wherever they are in use. A page
// fault maps the 64 KiB around it, but never past the end of a mapping, so this
// halves what comes back after shrink. Any flag that differs makes a cut.
func (f *footprint) divide() {
	const piece = 16 << 10
	page := uintptr(os.Getpagesize())
	var entries [8 * 512]byte // see proc_pid_pagemap(5)
	for _, r := range f.clean {
		for start := r[0]; start < r[1] && page <= piece; start += 512 * page {
			n, _ := unix.Pread(f.pagemap, entries[:], int64(start/page*8))
			for i := 0; i < n/8; i++ {
				if at := start + uintptr(i)*page; at%(2*piece) == 0 && at+piece <= r[1] && entries[8*i+7]&0x80 != 0 {
					_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, at, piece, unix.MADV_DONTDUMP)
				}
			}
		}
	}
}

// outgrown tidies up after a run, and reports whether the box should retire.
// Quick runs all take the same path, so most of them need no look.
func (f *footprint) outgrown(quick bool) bool {
	if f.runs++; !quick {
		f.shrink()
	} else if f.runs%16 != 0 {
		return false
	}
	if f.isLarge {
		return f.private() > f.base+maxGrowthIfLarge
	}
	return f.private() > f.base+maxGrowth
}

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
