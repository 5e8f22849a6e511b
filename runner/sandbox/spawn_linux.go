package sandbox

import (
	"fmt"
	"runtime"
	"slices"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// step is one system call of the script that a child follows between clone and
// exec. The child shares the box's memory and cannot run Go, so a few lines of
// assembly interpret the script. They rely on this layout.
type step struct {
	number uintptr
	args   [5]uintptr
	errno  uintptr // set by the child if the call fails
}

// cloneAndRun returns the child's pid, or a negated errno, once the child has
// exec'ed or exited. Every call carries pass as its sixth argument.
//
//go:noescape
func cloneAndRun(flags uintptr, pidfd *int32, childPid *uint32, pass uintptr, script *step) int

// guardedSpawner starts programs at the namespaces and landlock levels. Its
// fields keep alive, and off the stack, all that the script points to.
type guardedSpawner struct {
	// pass is a secret that lets the script through the seccomp filter, which
	// the box's thread must carry for its children to inherit.
	pass      uintptr
	guards    []step // the same for every run
	script    []step
	words     []string // argv, as last given
	argv, env []*byte
	rlimits   [5]unix.Rlimit
	hard      map[int]uint64
	limitTask bool
	caps      struct {
		header unix.CapUserHeader
		data   [2]unix.CapUserData
	}
	filter unix.SockFprog // for each run at the landlock level
	// At the landlock level, each run adds a rule for its own folder in /proc to the ruleset.
	setup     *setup
	ruleset   uintptr
	ruleCount int
	ownProc   unix.LandlockPathBeneathAttr
	pid       *uint32 // where the kernel writes the child's pid
}

const nobody = 65534

func call(number uintptr, args ...uintptr) (s step) {
	s.number = number
	copy(s.args[:], args)
	return s
}

func address[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

var procSelf = []byte("/proc/self\x00")

func newGuardedSpawner(s *setup, pass uintptr) (_ spawner, err error) {
	g := &guardedSpawner{setup: s, pass: pass, hard: map[int]uint64{}, pid: new(uint32), limitTask: s.Level == Namespaces}
	if g.env, err = syscall.SlicePtrFromStrings(s.Env); err != nil {
		return nil, err
	}
	g.guards = []step{call(unix.SYS_SETPGID)}
	if s.Nobody {
		g.guards = append(g.guards,
			call(unix.SYS_SETGROUPS),
			call(unix.SYS_SETRESGID, nobody, nobody, nobody),
			call(unix.SYS_SETRESUID, nobody, nobody, nobody))
	} else {
		// With no_new_privs, exec cannot give capabilities back, even to uid 0.
		g.caps.header.Version = unix.LINUX_CAPABILITY_VERSION_3
		g.guards = append(g.guards, call(unix.SYS_CAPSET, address(&g.caps.header), address(&g.caps.data)))
	}
	if s.Level == Landlock {
		ruleset, scoped, err := landlockRuleset(s)
		if err != nil {
			return nil, err
		}
		g.ruleset, g.ownProc.Allowed_access = ruleset, landlockRead
		filter := runFilter(scoped)
		g.filter, g.pid = unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}, &filter[0].K
		g.guards = append(g.guards,
			call(unix.SYS_PRCTL, unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL)),
			call(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset),
			call(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, address(&g.filter)))
	}
	return g, installFilter(boxFilter(s, uint64(g.pass)))
}

func (g *guardedSpawner) spawn(argv []string, files []int, limits []rlimit) (pid, ended int, err error) {
	if !slices.Equal(argv, g.words) {
		if g.argv, err = syscall.SlicePtrFromStrings(argv); err != nil {
			return 0, 0, err
		}
		g.words = argv
	}
	g.script = g.script[:0]
	if g.setup.Level == Landlock {
		if err := g.allowOwnProc(); err != nil {
			return 0, 0, err
		}
	}
	for to, from := range files { // the box has more than these open, so none is overwritten before its turn
		g.script = append(g.script, call(unix.SYS_DUP3, uintptr(from), uintptr(to)))
	}
	if g.limitTask {
		// A hard stop just past the count that a sample reports; it includes the box's threads.
		limits = append(limits, rlimit{unix.RLIMIT_NPROC, uint64(MaxTasks() + 32)})
	}
	for i, limit := range limits {
		g.rlimits[i] = g.within(limit)
		g.script = append(g.script, call(unix.SYS_PRLIMIT64, 0, uintptr(limit.resource), address(&g.rlimits[i])))
	}
	g.script = append(g.script, g.guards...)
	g.script = append(g.script, call(unix.SYS_EXECVE, address(g.argv[0]), address(&g.argv[0]), address(&g.env[0])))

	const flags = unix.CLONE_VM | unix.CLONE_VFORK | unix.CLONE_PIDFD | unix.CLONE_CHILD_SETTID | uintptr(unix.SIGCHLD)
	var pidfd int32
	pid = cloneAndRun(flags, &pidfd, g.pid, g.pass, &g.script[0])
	runtime.KeepAlive(g)
	if pid < 0 {
		return 0, 0, syscall.Errno(-pid)
	}
	for _, s := range g.script {
		if s.errno != 0 && s.number == unix.SYS_EXECVE {
			return 0, 0, syscall.Errno(s.errno)
		} else if s.errno != 0 {
			return 0, 0, fmt.Errorf("system call %d: %w", s.number, syscall.Errno(s.errno))
		}
	}
	return pid, int(pidfd), nil
}

// allowOwnProc adds the steps by which the child lets itself read /proc/self. The
// rule stays in the ruleset and slows later runs a little, so now and then that is made anew.
func (g *guardedSpawner) allowOwnProc() error {
	const maxRules = 64
	if g.ruleCount++; g.ruleCount%maxRules == 0 {
		fresh, _, err := landlockRuleset(g.setup)
		if err != nil {
			return err
		}
		defer unix.Close(int(fresh))
		if err := unix.Dup3(int(fresh), int(g.ruleset), unix.O_CLOEXEC); err != nil {
			return err
		}
	}
	g.script = append(g.script,
		call(unix.SYS_CLOSE, 0), // so that the folder gets the descriptor 0, as ownProc has it
		call(unix.SYS_OPENAT, 0, address(&procSelf[0]), unix.O_PATH),
		call(unix.SYS_LANDLOCK_ADD_RULE, g.ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, address(&g.ownProc)))
	return nil
}

// within fits a limit under the hard limit that the judge itself runs with.
func (g *guardedSpawner) within(limit rlimit) unix.Rlimit {
	hard, known := g.hard[limit.resource]
	if !known {
		var own unix.Rlimit
		_ = unix.Getrlimit(limit.resource, &own) // fails only for an unknown resource
		hard, g.hard[limit.resource] = own.Max, own.Max
	}
	value := min(limit.value, hard)
	if limit.resource == unix.RLIMIT_STACK {
		return unix.Rlimit{Cur: value, Max: hard} // contestants raise it, and it counts as memory anyway
	}
	return unix.Rlimit{Cur: value, Max: value}
}

// poll hides the wait from Go's scheduler, which has nothing else to run here and
// would wake two threads to find that out.
func (*guardedSpawner) poll(fds []unix.PollFd, timeout time.Duration) {
	t := unix.NsecToTimespec(timeout.Nanoseconds())
	_, _, _ = unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&fds[0])), uintptr(len(fds)), uintptr(unsafe.Pointer(&t)), 0, 0, 0)
}
