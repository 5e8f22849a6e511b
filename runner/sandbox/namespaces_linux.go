package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// devices leaves out /dev/zero, of which a writable mapping is memory that no sample sees.
var devices = []string{"/dev/null", "/dev/random", "/dev/urandom"}

// startBox starts this executable again, in new namespaces if the level has them.
func startBox(s *setup, attr *syscall.ProcAttr) (pid int, err error) {
	start := func() (int, error) { return syscall.ForkExec("/proc/self/exe", []string{boxName}, attr) }
	if s.Level != Namespaces {
		return start()
	}
	if !kernelAtLeast(5, 14) {
		return 0, errors.New("before Linux 5.14 the process limit is not kept per user namespace")
	}
	sys := attr.Sys
	sys.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET
	user := []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
	group := []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	if os.Geteuid() == 0 && !s.Build {
		// RLIMIT_NPROC does not bind real root, so root's programs run as nobody.
		second := syscall.SysProcIDMap{ContainerID: nobody, HostID: nobody, Size: 1}
		sys.UidMappings, sys.GidMappings, sys.GidMappingsEnableSetgroups = append(user, second), append(group, second), true
		if pid, err := start(); err == nil {
			s.Nobody = true
			return pid, nil
		} // otherwise this is a container's root, with only one user
	}
	sys.UidMappings, sys.GidMappings, sys.GidMappingsEnableSetgroups = user, group, false
	if pid, err = start(); err != nil {
		return 0, fmt.Errorf("user namespaces are refused: %w", err)
	}
	return pid, nil
}

func kernelAtLeast(major, minor int) bool {
	var name unix.Utsname
	var have [2]int
	if unix.Uname(&name) == nil {
		_, _ = fmt.Sscanf(unix.ByteSliceToString(name.Release[:]), "%d.%d", &have[0], &have[1]) // unread parts count as 0
	}
	return slices.Compare(have[:], []int{major, minor}) >= 0
}

// isolate confines the box itself, and points Dir and ScratchDir at where the
// program will find them.
func (s *setup) isolate() error {
	if s.Level != Namespaces {
		return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	}
	// A namespace's first process gets no signal from inside unless it has a handler.
	var defaultAction [4]uint64
	for signal := uintptr(1); signal <= 64; signal++ {
		_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, signal, uintptr(unsafe.Pointer(&defaultAction)), 0, 8, 0, 0) // KILL and STOP refuse
	}
	if err := s.replaceRoot(); err != nil {
		return fmt.Errorf("mounts are refused in a user namespace: %w", err)
	}
	s.Dir, s.ScratchDir, s.HelperDir = ProgramDir, "/scratch", helperMount
	return nil
}

// helperMount is where a program finds Spec.HelperDir.
const helperMount = "/helper"

// mount is a detached copy of a host path, to be attached in the new root.
type mount struct {
	fd     int
	target string
}

type link struct{ path, target string }

var ownLinks = []link{
	{"/tmp", "/scratch"}, {"/dev/shm", "/scratch"}, {"/dev/fd", "/proc/self/fd"},
	{"/dev/stdin", "/proc/self/fd/0"}, {"/dev/stdout", "/proc/self/fd/1"}, {"/dev/stderr", "/proc/self/fd/2"},
	{"/dev/zero", "/dev/full"}, // it reads the same, and cannot be mapped
}

func (s *setup) replaceRoot() error {
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return err
	}
	mounts, links, err := s.detachView()
	if err != nil {
		return err
	}
	// Any folder would do to build the root in, now that the view is detached.
	const root, plain = "/dev", unix.MS_NOSUID | unix.MS_NODEV
	if err := unix.Mount("tmpfs", root, "tmpfs", plain, "mode=755"); err != nil {
		return err
	}
	unix.Umask(0o022)
	for _, m := range mounts {
		if err := m.attach(root); err != nil {
			return fmt.Errorf("%s: %w", m.target, err)
		}
	}
	// The host's come first, as one of them may be below /tmp, which must then be a folder.
	for _, link := range slices.Concat(links, ownLinks) {
		// This fails where the view holds the name already, which is as good.
		if os.MkdirAll(filepath.Dir(root+link.path), 0o755) == nil {
			_ = os.Symlink(link.target, root+link.path)
		}
	}
	return errors.Join(
		os.Mkdir(root+"/proc", 0o755),
		os.Mkdir(root+"/scratch", 0o755),
		unix.Mount("proc", root+"/proc", "proc", plain|unix.MS_NOEXEC|unix.MS_RDONLY, ""),
		unix.Mount("tmpfs", root+"/scratch", "tmpfs", plain, fmt.Sprintf("size=%d,nr_inodes=%d", s.Scratch+4096, maxScratchFiles+2)),
		unix.Chdir(root),
		unix.PivotRoot(".", "."),
		unix.Unmount(".", unix.MNT_DETACH),
		unix.MountSetattr(unix.AT_FDCWD, "/", 0, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY}),
	)
}

// detachView copies every path that the program may see. A path that is a
// symbolic link stays one, because toolchains find their parts by real paths.
func (s *setup) detachView() (mounts []mount, links []link, err error) {
	var paths []string
	named := slices.Concat(systemPaths(), devices, []string{"/dev/full"}, s.Reads)
	slices.Sort(named) // a link comes before those below it
	for _, path := range named {
		if real, err := filepath.EvalSymlinks(path); err == nil {
			if paths = append(paths, real); real != path {
				links = append(links, link{path, real})
			}
		}
	}
	detach := func(path, target string, attributes uint64) error {
		fd, err := unix.OpenTree(unix.AT_FDCWD, path, unix.OPEN_TREE_CLONE|unix.OPEN_TREE_CLOEXEC|unix.AT_RECURSIVE)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		mounts = append(mounts, mount{fd, target})
		return unix.MountSetattr(fd, "", unix.AT_EMPTY_PATH|unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: attributes | unix.MOUNT_ATTR_NOSUID})
	}
	slices.Sort(paths)
	for _, path := range paths {
		if !slices.ContainsFunc(mounts, func(m mount) bool { return strings.HasPrefix(path+"/", m.target+"/") }) {
			err = errors.Join(err, detach(path, path, unix.MOUNT_ATTR_RDONLY))
		}
	}
	if s.Build {
		err = errors.Join(err, detach(s.Dir, ProgramDir, 0))
	} else if s.Dir != "" {
		err = errors.Join(err, detach(s.Dir, ProgramDir, unix.MOUNT_ATTR_RDONLY))
	}
	if s.HelperDir != "" {
		err = errors.Join(err, detach(s.HelperDir, helperMount, unix.MOUNT_ATTR_RDONLY))
	}
	if s.FIFODir != "" { // a FIFO can be written through a read-only mount
		err = errors.Join(err, detach(s.FIFODir, fifoMount, unix.MOUNT_ATTR_RDONLY))
	}
	return mounts, links, err
}

func (m mount) attach(root string) error {
	defer unix.Close(m.fd)
	var info unix.Stat_t
	target := root + m.target
	err := errors.Join(unix.Fstat(m.fd, &info), os.MkdirAll(filepath.Dir(target), 0o755))
	if info.Mode&unix.S_IFMT == unix.S_IFDIR {
		err = errors.Join(err, unix.Mkdir(target, 0o755))
	} else {
		err = errors.Join(err, unix.Mknod(target, unix.S_IFREG|0o644, 0))
	}
	return errors.Join(err, unix.MoveMount(m.fd, "", unix.AT_FDCWD, target, unix.MOVE_MOUNT_F_EMPTY_PATH))
}
