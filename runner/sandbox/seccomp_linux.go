package sandbox

import (
	"fmt"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// What the filters forbid. Files are the business of mounts and Landlock; these
// rules close the ways round them.

// boxFilter is installed once, and inherited by every run.
func boxFilter(s *setup, pass uint64) []unix.SockFilter {
	refuse, absent := fail(unix.EPERM), fail(unix.ENOSYS)
	const newNamespace = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET |
		unix.CLONE_NEWIPC | unix.CLONE_NEWUTS | unix.CLONE_NEWCGROUP
	boxOnly := ifPass(pass, allow, refuse)
	process, sharedMemory := allow, ifAbove(1, maxSharedMapping, fail(unix.ENOMEM), allow)
	f := filter{}
	if !s.Forks {
		process, sharedMemory = ifPass(pass, allow, kill), kill
		f.on(kill, forkCalls...)
	}
	thread := ifAny(0, unix.CLONE_FILES, allow, refuse) // samples read one table of descriptors for each process
	f.on(ifAny(0, newNamespace, refuse, ifAny(0, unix.CLONE_THREAD, thread, process)), unix.SYS_CLONE)
	f.keepMeasurable(sharedMemory)
	f.on(boxOnly, unix.SYS_SENDMSG, unix.SYS_KCMP) // descriptors in flight hold memory that no sample sees
	// Their arguments are out of a filter's sight, or they make memory that no
	// process is charged for. Callers fall back on older calls.
	f.on(absent, unix.SYS_CLONE3, unix.SYS_OPENAT2, unix.SYS_IO_URING_SETUP, unix.SYS_MEMFD_CREATE, unix.SYS_MEMFD_SECRET)
	// The network. A datagram socket could be aimed at an address even as one of a pair.
	f.on(refuse, unix.SYS_SOCKET, unix.SYS_CONNECT, unix.SYS_BIND)
	f.on(ifMasked(1, 0xf, unix.SOCK_STREAM, allow, ifMasked(1, 0xf, unix.SOCK_SEQPACKET, allow, refuse)), unix.SYS_SOCKETPAIR)
	// Other processes.
	f.on(refuse, unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PIDFD_GETFD,
		unix.SYS_PROCESS_MADVISE, unix.SYS_MIGRATE_PAGES, unix.SYS_MOVE_PAGES, unix.SYS_IOPRIO_SET)
	f.on(ifOneOf(0, []uint32{0}, allow, refuse), unix.SYS_PRLIMIT64, unix.SYS_SCHED_SETAFFINITY)
	// A program that lowered its own priority could make the machine look too busy. Mono names
	// its threads by their ids, and complains on stdout of a refusal.
	f.on(ignore, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM, unix.SYS_SCHED_SETATTR)
	f.on(ifOneOf(0, []uint32{unix.PRIO_PROCESS}, ifOneOf(1, []uint32{0}, ignore, refuse), refuse), unix.SYS_SETPRIORITY)
	// State that would outlive the run.
	f.on(refuse, unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV,
		unix.SYS_MSGCTL, unix.SYS_SEMGET, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL, unix.SYS_MQ_OPEN,
		unix.SYS_MQ_UNLINK, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_KEYCTL)
	f.on(fail(unix.ENOTSUP), unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR,
		unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR)
	// Parts of the kernel that no solution needs.
	f.on(refuse, unix.SYS_UNSHARE, unix.SYS_SETNS, unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD,
		unix.SYS_SYSLOG, unix.SYS_FANOTIFY_INIT, unix.SYS_INOTIFY_ADD_WATCH)
	// With TCGETS a program can tell that it writes to a terminal.
	const fionread, fionbio, fionclex, fioclex = unix.TIOCINQ, 0x5421, 0x5450, 0x5451
	f.on(ifOneOf(1, []uint32{fionread, fionbio, fionclex, fioclex, unix.TCGETS, unix.TCGETS2}, allow, fail(unix.ENOTTY)), unix.SYS_IOCTL)
	f.guardFiles(s.Level)
	return slices.Concat(
		branch(load(archOffset), unix.BPF_JEQ, auditArch, nil, kill),
		// Calls newer than these rules, and the x32 ones, do not exist.
		branch(load(numberOffset), unix.BPF_JGT, unix.SYS_MSEAL, absent, nil),
		f.assemble())
}

// keepMeasurable closes the ways to hold memory or disk out of the samples' sight; see hidden_linux.go.
func (f *filter) keepMeasurable(sharedMemory code) {
	const sharedAnonymous = unix.MAP_SHARED | unix.MAP_ANONYMOUS
	f.on(ifMasked(3, sharedAnonymous, sharedAnonymous, sharedMemory, allow), unix.SYS_MMAP)
	f.on(fail(unix.ENOSYS), unix.SYS_VMSPLICE, unix.SYS_SENDMMSG, unix.SYS_IO_SETUP)
	f.on(ifOneOf(2, []uint32{unix.SO_SNDBUF, unix.SO_SNDBUFFORCE}, ignore, allow), unix.SYS_SETSOCKOPT)
	f.on(ifOneOf(1, []uint32{unix.F_SETPIPE_SZ}, fail(unix.EPERM), allow), unix.SYS_FCNTL)
	f.on(ifAny(2, unix.CLOSE_RANGE_UNSHARE, fail(unix.EINVAL), allow), unix.SYS_CLOSE_RANGE)
	f.on(ifAny(1, unix.FALLOC_FL_KEEP_SIZE, fail(unix.EOPNOTSUPP), allow), unix.SYS_FALLOCATE)
	// A process that cannot be dumped cannot be looked at either.
	f.on(ifOneOf(0, []uint32{unix.PR_SET_DUMPABLE}, ignore, allow), unix.SYS_PRCTL)
}

// guardFiles covers what mounts and Landlock do not.
func (f *filter) guardFiles(level Level) {
	refuse := fail(unix.EPERM)
	// Running a file that it cannot read makes a process undumpable, and drops its CPU counter.
	executeOnly := func(mode uint32, otherwise code) code { return ifMasked(mode, 0o500, 0o100, refuse, otherwise) }
	f.on(ifAny(0, 0o400, ignore, allow), unix.SYS_UMASK)
	for _, c := range createCalls {
		f.on(executeOnly(c.arg, allow), c.number)
	}
	for _, c := range openCalls {
		const unnamed = unix.O_TMPFILE &^ unix.O_DIRECTORY
		flags, rest := c.arg, allow
		if level == Landlock {
			// Before Linux 6.2 Landlock does not guard truncation. A file that never had a name would escape the scratch folder's count.
			rest = ifMasked(flags, unix.O_ACCMODE|unix.O_TRUNC, unix.O_RDONLY|unix.O_TRUNC, refuse,
				ifMasked(flags, unix.O_ACCMODE, unix.O_ACCMODE, refuse, ifAny(flags, unnamed, fail(unix.EOPNOTSUPP), allow)))
		}
		f.on(ifAny(flags, unix.O_CREAT|unnamed, executeOnly(flags+1, rest), rest), c.number)
	}
	if level != Landlock {
		for _, c := range chmodCalls {
			f.on(executeOnly(c.arg, allow), c.number)
		}
		return
	}
	f.on(refuse, unix.SYS_TRUNCATE)
	// Landlock does not guard a file's mode, owner or times. Linkers and
	// scripts expect these calls to succeed, so they do nothing instead.
	f.on(ignore, append([]uint32{unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT}, oldMetadataCalls...)...)
	for _, c := range chmodCalls {
		f.on(ignore, c.number)
	}
}

// callArg is a system call, and the index of the argument that matters: the flags of an open, or else a mode.
type callArg struct{ number, arg uint32 }

// runFilter is added for each run at the landlock level. It keeps the run in one
// process group, so that one signal ends it all. Where Landlock cannot confine
// signals, it allows only those that the program sends to itself: the kernel
// writes the program's pid into the first instruction.
func runFilter(scoped bool) []unix.SockFilter {
	refuse := fail(unix.EPERM)
	f := filter{}
	f.on(refuse, unix.SYS_SETSID, unix.SYS_SETPGID)
	if !scoped {
		toItself := branch(load(argOffset(0)), unix.BPF_JEQ|unix.BPF_X, 0, allow, refuse)
		f.on(toItself, unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_TGKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO)
		f.on(refuse, unix.SYS_PIDFD_SEND_SIGNAL)
		f.on(ifOneOf(1, []uint32{unix.F_SETOWN, unix.F_SETOWN_EX}, refuse, allow), unix.SYS_FCNTL)
	}
	return slices.Concat(code{{Code: unix.BPF_LDX | unix.BPF_IMM}}, load(numberOffset), f.assemble())
}

// installFilter binds the calling thread only.
func installFilter(filter []unix.SockFilter) error {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("no_new_privs: %w", err)
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	// Without SPEC_ALLOW, kernels before 5.16 slow filtered programs with Spectre mitigations.
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return fmt.Errorf("seccomp is not available: %w", errno)
	}
	return nil
}
