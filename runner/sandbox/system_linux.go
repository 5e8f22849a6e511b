package sandbox

import (
	"fmt"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	receiveFlags = unix.MSG_CMSG_CLOEXEC
	pollHangUp   = unix.POLLRDHUP
	waitAll      = unix.WALL
	maxrssUnit   = 1024
)

func (w *wire) sendmsg(data, rights []byte) (int, error) {
	vector := unix.Iovec{Base: &data[0]}
	vector.SetLen(len(data))
	message := unix.Msghdr{Iov: &vector, Iovlen: 1, Control: unsafe.SliceData(rights)}
	message.SetControllen(len(rights))
	n, _, errno := unix.Syscall6(unix.SYS_SENDMSG, uintptr(w.fd), uintptr(unsafe.Pointer(&message)), unix.MSG_NOSIGNAL, 0, 0, w.pass)
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}

func newPipe() (pipe [2]int, err error) {
	err = unix.Pipe2(pipe[:], unix.O_CLOEXEC)
	return pipe, err
}

// newRelay makes the stdin, stdout and stderr of a warm box's helper.
func newRelay() (files [3]int, err error) {
	for i := 0; i < len(files) && err == nil; i++ {
		files[i], err = unix.MemfdCreate("case", unix.MFD_CLOEXEC)
	}
	return files, err
}

func plainAttr() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// NewFile returns an empty file with no name, which vanishes when it is closed.
func NewFile() (*os.File, error) {
	fd, err := unix.MemfdCreate("case", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return nil, fmt.Errorf("making a memory file: %w", err)
	}
	return os.NewFile(uintptr(fd), "case"), nil
}

// Seal makes a file from NewFile unchangeable.
func Seal(f *os.File) error {
	_, err := unix.FcntlInt(f.Fd(), unix.F_ADD_SEALS, unix.F_SEAL_WRITE|unix.F_SEAL_GROW|unix.F_SEAL_SHRINK)
	return err
}

// Gaps lists what this machine cannot do even at the given level.
func Gaps(level Level) (gaps []string) {
	if abi, _ := landlockABI(); level == Landlock && abi < scopeABI {
		gaps = append(gaps, "Landlock before Linux 6.12 cannot confine signals, so a program may signal only itself, not its children")
	}
	if fd, err := openCounter(); err == nil {
		unix.Close(fd)
	} else {
		gaps = append(gaps, "perf counters are refused, so the CPU time of children that nobody waits for is sampled every 10 ms")
	}
	return gaps
}
