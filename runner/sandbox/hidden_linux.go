package sandbox

import (
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// A program can make the kernel hold memory and disk that are in neither its
// resident size nor its scratch folder. The seccomp filter bounds each piece,
// and the samples here count the pieces.

const (
	// maxSharedMapping bounds one shared anonymous mapping. Nothing tells how much
	// of one is in use once it is partly unmapped, so each counts as this much.
	maxSharedMapping = 8 << 20
	// The most that a pipe or a socket holds, as neither may be enlarged.
	pipePages, socketBuffer = 16, 512 << 10
	// uncounted is allowed for what honest programs hold, so that their figures stay exact.
	uncounted = 12 << 20
	// fewFiles can hold 4 MiB at most, and are not worth a look.
	fewFiles = 8
)

// fileID tells files apart.
type fileID struct{ device, inode uint64 }

// hiddenMemory returns the memory that the run's processes hold beyond their
// resident pages. dirs has the /proc folder of one living thread of each.
func (t *tree) hiddenMemory(dirs []string) int64 {
	var size int64
	var descriptors []string
	shared := map[uint64]bool{}
	for _, dir := range dirs {
		size += kibibytes(dir+"/status", "VmPTE:", "VmSwap:")
		descriptors = append(descriptors, entries(dir+"/fd/")...)
		if t.Forks { // other boxes allow no shared anonymous mappings
			addDeletedMappings(shared, dir, "/dev/zero")
		}
	}
	size += int64(len(shared)) * maxSharedMapping
	if len(descriptors) > fewFiles {
		for _, info := range openFiles(descriptors) {
			switch info.Mode & unix.S_IFMT {
			case unix.S_IFIFO:
				size += pipePages * int64(os.Getpagesize())
			case unix.S_IFSOCK:
				size += socketBuffer
			}
		}
	}
	return max(0, size-uncounted)
}

// unlinked returns the size of the deleted files of the scratch folder that the run
// still holds. One that is only mapped has no size to read, so it counts as the most it could be.
func (t *tree) unlinked(scratch *scratch) (size int64) {
	var descriptors []string
	mapped := map[uint64]bool{}
	for _, dir := range t.dirs {
		descriptors = append(descriptors, entries(dir+"/fd/")...)
		if scratch.touched() {
			addDeletedMappings(mapped, dir, scratch.path+"/")
		}
	}
	for _, info := range openFiles(descriptors) {
		if info.Nlink == 0 && info.Dev != t.memfdDevice {
			size += info.Size
			delete(mapped, info.Ino)
		}
	}
	return size + int64(len(mapped))*scratch.size
}

// openFiles describes the files behind descriptors in /proc, each once.
func openFiles(descriptors []string) map[fileID]unix.Stat_t {
	files := map[fileID]unix.Stat_t{}
	for _, path := range descriptors {
		var info unix.Stat_t
		if unix.Stat(path, &info) == nil {
			files[fileID{info.Dev, info.Ino}] = info
		}
	}
	return files
}

// addDeletedMappings adds the inodes of a process's mapped, deleted files whose path held part.
// The kernel shows shared anonymous memory as a deleted /dev/zero.
func addDeletedMappings(inodes map[uint64]bool, dir, part string) {
	const inodeField = 4 // see proc_pid_maps(5)
	maps, _ := os.ReadFile(dir + "/maps")
	for line := range strings.Lines(string(maps)) {
		if strings.HasSuffix(line, " (deleted)\n") && strings.Contains(line, part) {
			inodes[uint64(number(strings.Fields(line)[inodeField]))] = true
		}
	}
}

// kibibytes returns, in bytes, the sum of the named figures in a /proc file.
func kibibytes(path string, names ...string) (size int64) {
	text, _ := os.ReadFile(path)
	for _, name := range names {
		if _, rest, found := strings.Cut(string(text), "\n"+name); found {
			figure, _, _ := strings.Cut(rest, "kB")
			size += number(strings.TrimSpace(figure)) << 10
		}
	}
	return size
}
