package sandbox

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// plainSpawner starts a program under limits and nothing else. It serves the
// none level on every system.
type plainSpawner struct {
	env   []string
	ended int // gets a byte for each SIGCHLD
}

func newPlainSpawner(env []string) (spawner, error) {
	pipe, err := newPipe()
	if err != nil {
		return nil, err
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGCHLD)
	go func() {
		for range signals {
			_, _ = unix.Write(pipe[1], []byte{0}) // without it, the next sample notices the end
		}
	}()
	return &plainSpawner{env, pipe[0]}, nil
}

func (p *plainSpawner) spawn(argv []string, stdio []int, limits []rlimit) (pid, ended int, err error) {
	// ForkExec has no step for limits, so the child inherits them from the box.
	for _, limit := range limits {
		var old syscall.Rlimit
		if err := syscall.Getrlimit(limit.resource, &old); err != nil {
			return 0, 0, err
		}
		if err := syscall.Setrlimit(limit.resource, &syscall.Rlimit{Cur: min(limit.value, old.Max), Max: old.Max}); err != nil {
			return 0, 0, err
		}
		defer func() { _ = syscall.Setrlimit(limit.resource, &old) }() // a soft limit can always return
	}
	pid, err = syscall.ForkExec(argv[0], argv, &syscall.ProcAttr{
		Env:   p.env,
		Files: []uintptr{uintptr(stdio[0]), uintptr(stdio[1]), uintptr(stdio[2])},
		Sys:   plainAttr(),
	})
	if err != nil {
		return 0, 0, err
	}
	ended, err = unix.FcntlInt(uintptr(p.ended), unix.F_DUPFD_CLOEXEC, 0)
	return pid, ended, err
}

func (*plainSpawner) poll(fds []unix.PollFd, timeout time.Duration) {
	_, _ = unix.Poll(fds, int((timeout + time.Millisecond - 1).Milliseconds()))
}
