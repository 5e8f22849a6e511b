package sandbox

import (
	"errors"
	"io"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// maxFiles keeps a message under the kernel's 253 descriptors.
const maxFiles = 200

type request struct {
	size                  int // of the payload
	limits                Limits
	args, put, get, links int // how many words of each the payload has, in this order
	hasStdout, hasStderr  bool
	piped, loose          bool
	pin                   Pin
	cancel                bool // this asks for no run, but for the end of the one under way
}

type reply struct {
	size       int
	failed     bool // the payload is an error message
	retiring   bool // the box exits after this reply
	cold       bool // the warm start may be why the run ended as it did
	worn       bool // but a new helper may do
	status     syscall.WaitStatus
	cpu, wall  time.Duration
	memory     int64
	hit        int // index into limits
	names      int // bytes at the end of the payload, which name the files that are attached, and then those that are left
	conditions Conditions
}

var limits = [...]Limit{"", CPU, Wall, Memory, Output, Disk, Tasks, Cancelled}

// wire is one end of the socket. Both ends are the same executable, so a header
// travels as its bytes in memory.
type wire struct {
	fd      int
	control []byte
	pass    uintptr // lets a box's messages through its own seccomp filter
}

func newWire(fd int) *wire {
	return &wire{fd: fd, control: make([]byte, unix.CmsgSpace(4*(maxFiles+3)))}
}

func bytesOf[T request | reply](header *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(header)), unsafe.Sizeof(*header))
}

func (w *wire) send(header, payload []byte, fds []int) error {
	var rights []byte
	if len(fds) > 0 {
		rights = unix.UnixRights(fds...)
	}
	for _, data := range [...][]byte{header, payload} {
		for len(data) > 0 {
			n, err := w.sendmsg(data, rights)
			if errors.Is(err, unix.EINTR) {
				continue
			} else if err != nil {
				return err
			}
			data, rights = data[n:], nil
		}
	}
	return nil
}

// receive fills data, and returns the descriptors that came with it.
func (w *wire) receive(data []byte) (fds []int, err error) {
	for len(data) > 0 {
		n, controlSize, _, _, err := unix.Recvmsg(w.fd, data, w.control, receiveFlags)
		switch {
		case errors.Is(err, unix.EINTR):
			continue
		case err != nil:
			return fds, err
		case n == 0:
			return fds, io.EOF
		}
		data = data[n:]
		if controlSize == 0 {
			continue
		}
		header, body, _, err := unix.ParseOneSocketControlMessage(w.control[:controlSize])
		if err != nil {
			return nil, err
		}
		if fds, err = unix.ParseUnixRights(&unix.SocketControlMessage{Header: header, Data: body}); err != nil {
			return nil, err
		}
		if receiveFlags == 0 {
			for _, fd := range fds {
				unix.CloseOnExec(fd)
			}
		}
	}
	return fds, nil
}
