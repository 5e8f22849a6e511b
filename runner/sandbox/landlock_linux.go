package sandbox

import (
	"fmt"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// scopeABI is the first version of Landlock that confines signals (Linux 6.12).
const scopeABI = 6

func landlockABI() (int, error) {
	abi, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0, fmt.Errorf("the kernel has no Landlock, or it is switched off: %w", errno)
	}
	return int(abi), nil
}

// machineFacts are the parts of /proc and /sys that runtimes read, and that tell nothing of other processes.
var machineFacts = []string{
	"/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/loadavg", "/proc/uptime", "/proc/version",
	"/proc/cgroups", "/proc/filesystems", "/proc/sys/vm", "/sys/devices/system/cpu",
}

const landlockRead = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR

// landlockRuleset allows what the namespaces level mounts, but for /proc/self, which
// each run adds for itself. It also reports whether the ruleset confines signals.
func landlockRuleset(s *setup) (ruleset uintptr, scoped bool, err error) {
	abi, err := landlockABI()
	if err != nil {
		return 0, false, err
	}
	if s.MaxABI > 0 {
		abi = min(abi, s.MaxABI)
	}
	attr := unix.LandlockRulesetAttr{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_MAKE_SYM<<1 - 1}
	if abi >= 2 {
		attr.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if abi >= 3 {
		attr.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if scoped = abi >= scopeABI; scoped {
		attr.Scoped = unix.LANDLOCK_SCOPE_SIGNAL | unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET
	}
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attr)), unsafe.Sizeof(attr), 0)
	if errno != 0 {
		return 0, false, fmt.Errorf("making a Landlock ruleset: %w", errno)
	}
	const ofFiles = unix.LANDLOCK_ACCESS_FS_EXECUTE | unix.LANDLOCK_ACCESS_FS_READ_FILE |
		unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	rules := map[string]uint64{s.ScratchDir: attr.Handled_access_fs, s.Dir: landlockRead, "/dev/zero": landlockRead}
	for _, path := range slices.Concat(systemPaths(), machineFacts, s.Reads, []string{s.HelperDir}) {
		rules[path] = landlockRead
	}
	for _, path := range devices {
		rules[path] = ofFiles
	}
	if s.FIFODir != "" {
		rules[s.FIFODir] = ofFiles
	}
	if s.Build {
		rules[s.Dir] = attr.Handled_access_fs
	}
	for path, access := range rules {
		fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
		if err != nil {
			continue // not on this system
		}
		var info unix.Stat_t
		if unix.Fstat(fd, &info) == nil && info.Mode&unix.S_IFMT != unix.S_IFDIR {
			access &= ofFiles
		}
		rule := unix.LandlockPathBeneathAttr{Allowed_access: access & attr.Handled_access_fs, Parent_fd: int32(fd)}
		_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
		unix.Close(fd)
		if errno != 0 {
			return 0, false, fmt.Errorf("allowing %s in Landlock: %w", path, errno)
		}
	}
	return ruleset, scoped, nil
}
