package sandbox

import (
	"errors"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	receiveFlags = 0
	pollHangUp   = unix.POLLHUP
	waitAll      = 0
	maxrssUnit   = 1
)

var errLinuxOnly = errors.New("only Linux has namespaces, Landlock and seccomp")

func startBox(s *setup, attr *syscall.ProcAttr) (pid int, err error) {
	if s.Level != None {
		return 0, errLinuxOnly
	}
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	return syscall.ForkExec(self, []string{boxName}, attr)
}

func (*setup) isolate() error { return nil }

func newGuardedSpawner(*setup, uintptr) (spawner, error) { return nil, errLinuxOnly }

// footprint has nothing to do here: fork and exec start a child's peak afresh.
type footprint struct{}

func openFootprint(bool) *footprint   { return nil }
func (*footprint) shrink()            {}
func (*footprint) outgrown(bool) bool { return false }

// sendmsg needs no flags: Go turns SIGPIPE on a socket into an error.
func (w *wire) sendmsg(data, rights []byte) (int, error) {
	return unix.SendmsgN(w.fd, data, rights, nil, 0)
}

func newPipe() (pipe [2]int, err error) {
	if err = unix.Pipe(pipe[:]); err == nil {
		unix.CloseOnExec(pipe[0])
		unix.CloseOnExec(pipe[1])
	}
	return pipe, err
}

func newRelay() ([3]int, error) { return [3]int{}, errLinuxOnly }

func plainAttr() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// NewFile returns an empty file with no name, which vanishes when it is closed.
func NewFile() (*os.File, error) {
	f, err := os.CreateTemp("", "judge-")
	if err != nil {
		return nil, err
	}
	return f, os.Remove(f.Name())
}

// Seal would make a file unchangeable, but macOS has no seals.
func Seal(*os.File) error { return nil }

// Gaps lists what this machine cannot do even at the given level.
func Gaps(Level) []string {
	return []string{
		"macOS caps the stack at 64 MiB",
		"the CPU time of children that nobody waits for is sampled every 10 ms",
	}
}

// Processors lists none, as macOS cannot keep a thread to one.
func Processors() []int { return nil }

// Apply does nothing, for the same reason.
func (Pin) Apply() (undo func()) { return func() {} }
