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
	clone := allow
	f := filter{}
	if !s.Forks {
		clone = ifAny(0, unix.CLONE_THREAD, allow, ifPass(pass, allow, kill))
		f.on(kill, forkCalls...)
	}
	f.on(ifAny(0, newNamespace, refuse, clone), unix.SYS_CLONE)
	// Their arguments are out of a filter's sight, or they make memory that no
	// process is charged for. Callers fall back on older calls.
	f.on(absent, unix.SYS_CLONE3, unix.SYS_OPENAT2, unix.SYS_IO_URING_SETUP, unix.SYS_MEMFD_CREATE, unix.SYS_MEMFD_SECRET)
	// The network. A datagram socket could be aimed at an address even as one of a pair.
	f.on(refuse, unix.SYS_SOCKET, unix.SYS_CONNECT, unix.SYS_BIND)
	f.on(ifMasked(1, 0xf, unix.SOCK_STREAM, allow, ifMasked(1, 0xf, unix.SOCK_SEQPACKET, allow, refuse)), unix.SYS_SOCKETPAIR)
	// Other processes.
	f.on(refuse, unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PIDFD_GETFD,
		unix.SYS_PROCESS_MADVISE, unix.SYS_KCMP, unix.SYS_MIGRATE_PAGES, unix.SYS_MOVE_PAGES, unix.SYS_IOPRIO_SET)
	f.on(ifOneOf(0, []uint32{0}, allow, refuse), unix.SYS_PRLIMIT64, unix.SYS_SCHED_SETAFFINITY,
		unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM, unix.SYS_SCHED_SETATTR)
	f.on(ifOneOf(0, []uint32{unix.PRIO_PROCESS}, ifOneOf(1, []uint32{0}, allow, refuse), refuse), unix.SYS_SETPRIORITY)
	// State that would outlive the run.
	f.on(refuse, unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV,
		unix.SYS_MSGCTL, unix.SYS_SEMGET, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL, unix.SYS_MQ_OPEN,
		unix.SYS_MQ_UNLINK, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_KEYCTL)
	f.on(fail(unix.ENOTSUP), unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR,
		unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR)
	// Parts of the kernel that no solution needs.
	f.on(refuse, unix.SYS_UNSHARE, unix.SYS_SETNS, unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD,
		unix.SYS_SYSLOG, unix.SYS_FANOTIFY_INIT, unix.SYS_INOTIFY_ADD_WATCH)
	const fionread, fionbio, fionclex, fioclex = unix.TIOCINQ, 0x5421, 0x5450, 0x5451
	f.on(ifOneOf(1, []uint32{fionread, fionbio, fionclex, fioclex}, allow, fail(unix.ENOTTY)), unix.SYS_IOCTL)
	if s.Level == Landlock {
		// Landlock does not guard a file's mode, owner or times. Linkers and
		// scripts expect these calls to succeed, so they do nothing instead.
		f.on(fail(0), slices.Concat(oldMetadataCalls, []uint32{unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2,
			unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT})...)
		// Before Linux 6.2 it does not guard truncation either.
		f.on(refuse, unix.SYS_TRUNCATE)
		for number, flags := range openCalls {
			f.on(ifMasked(flags, unix.O_ACCMODE|unix.O_TRUNC, unix.O_RDONLY|unix.O_TRUNC, refuse,
				ifMasked(flags, unix.O_ACCMODE, unix.O_ACCMODE, refuse, allow)), number)
		}
	}
	return slices.Concat(
		branch(load(archOffset), unix.BPF_JEQ, auditArch, nil, kill),
		// Calls newer than these rules, and the x32 ones, do not exist.
		branch(load(numberOffset), unix.BPF_JGT, unix.SYS_MSEAL, absent, nil),
		f.assemble())
}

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
