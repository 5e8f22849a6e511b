package sandbox

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A warm box starts Spec.Warm once, confined as any run is. That helper does each run in a runtime which has started
// already: in a fork of itself, which needs Spec.Forks, or else in its own process.
//
// Few runtimes can be sent a descriptor. So the helper's stdin, stdout and stderr are three files that last as long as
// it does, and the box copies each run's data to and from those. Descriptors 3 and 4 are pipes. Over and over:
//
//	helper → box   "PID\n"                                 it is ready; PID is that of the fork, or else 0
//	box → helper   "run", and a NUL before each argument   in one write
//	helper → box   "STATUS MICROSECONDS KIBIBYTES\n"       as wait4 gives them; what it cannot tell is 0
//
// Whatever is out of the ordinary ends the box, and the judge repeats the run in another.

const (
	// coldStatus is the exit status with which a run asks for that.
	coldStatus = 199
	// helperPatience is how long the helper may take to be ready.
	helperPatience = 5 * time.Second
	// maxRequest is the most that a pipe delivers in one piece.
	maxRequest = 4096
	// A helper that has done so many runs may fail for what it has gathered, so a new one gets a try.
	wornAfter = 32
)

// helper is the box's handle on that process.
type helper struct {
	pid               int
	stdio             [3]int
	requests, replies int
	unread            []byte // of its replies
	runs              int
	broken            bool // it has gone, or said something unexpected
}

// startHelper takes the limits of the first run, as those that are rlimits are the same for all of a box's.
// If it fails, the box exits, which closes the descriptors.
func (s *server) startHelper(limits Limits) error {
	requests, requestsErr := newPipe()
	replies, repliesErr := newPipe()
	err := errors.Join(requestsErr, repliesErr)
	if err != nil {
		return err
	}
	defer unix.Close(requests[0])
	defer unix.Close(replies[1])
	if s.Nobody { // Java opens them by name
		_, _ = unix.Fchmod(requests[0], 0o666), unix.Fchmod(replies[1], 0o666)
	}
	h := &helper{stdio: s.relay, requests: requests[1], replies: replies[0]}
	var ended int
	h.pid, ended, err = s.spawner.spawn(s.Warm, append(h.stdio[:], requests[0], replies[1]), s.rlimits(limits))
	if err != nil {
		return err
	}
	s.helper, s.tree.group, s.tree.helper = h, h.pid, h.pid
	return errors.Join(unix.Close(ended), unix.SetNonblock(h.replies, true))
}

// request has the helper begin a run, and returns the process that does it.
func (s *server) request(args []string, stdin int, limits Limits) (pid int, err error) {
	if s.helper == nil {
		if err := s.startHelper(limits); err != nil {
			return 0, err
		}
	}
	h := s.helper
	s.polled = [...]unix.PollFd{
		{Fd: int32(h.replies), Events: unix.POLLIN}, {Fd: -1}, {Fd: int32(s.wire.fd), Events: pollHangUp},
	}
	for start := time.Now(); !h.read(&pid); s.spawner.poll(s.polled[:], helperPatience) {
		if h.broken || s.polled[pollWire].Revents != 0 || time.Since(start) > helperPatience {
			return 0, errors.New("the helper is not ready")
		}
	}
	pid = cmp.Or(pid, h.pid)
	request := strings.Join(append([]string{"run"}, args...), "\x00")
	if len(request) > maxRequest {
		return 0, errors.New("the arguments are too long")
	}
	if err := h.load(stdin); err != nil {
		return 0, err
	}
	s.tree.begin(pid)
	_, err = unix.Write(h.requests, []byte(request))
	return pid, err
}

// load gives the helper's files a run's input, and no output.
func (h *helper) load(stdin int) (err error) {
	for _, fd := range h.stdio {
		err = errors.Join(err, unix.Ftruncate(fd, 0), rewind(fd))
	}
	return errors.Join(err, copyFile(h.stdio[0], stdin), rewind(h.stdio[0]))
}

// deliver copies what a run printed to its own files. An output that is -1 goes to the excerpt.
func (h *helper) deliver(stdio [3]int, stderr *excerpt) (err error) {
	for _, i := range []int{1, 2} {
		if stdio[i] >= 0 {
			err = errors.Join(err, copyFile(stdio[i], h.stdio[i]))
			continue
		}
		err = errors.Join(err, rewind(h.stdio[i]))
		for stderr.read(h.stdio[i]) {
		}
	}
	return err
}

func rewind(fd int) error {
	_, err := unix.Seek(fd, 0, io.SeekStart)
	return err
}

// copyFile writes all of one file at another's offset.
func copyFile(to, from int) error {
	for offset := int64(0); ; {
		if n, err := unix.Sendfile(to, from, &offset, 1<<30); n == 0 || err != nil {
			return err
		}
	}
}

// read takes a line of numbers, if one waits.
func (h *helper) read(numbers ...any) bool {
	if len(h.unread) == 0 {
		var buffer [128]byte
		n, err := unix.Read(h.replies, buffer[:])
		if errors.Is(err, unix.EAGAIN) {
			return false
		}
		h.unread = append(h.unread, buffer[:max(0, n)]...)
	}
	line, rest, isWhole := bytes.Cut(h.unread, []byte("\n"))
	_, err := fmt.Sscan(string(line), numbers...)
	h.unread, h.broken = rest, h.broken || !isWhole || err != nil
	return !h.broken
}

// superviseWarm is supervise, for a warm box.
func (s *server) superviseWarm(args []string, stdio [3]int, limits Limits) (reply, error) {
	defer closeAll(stdio[:])
	pid, err := s.request(args, stdio[0], limits)
	h := s.helper
	if err != nil {
		return reply{cold: true, worn: h != nil && h.runs >= wornAfter, retiring: true}, nil
	}
	r := run{Limits: limits, pid: pid, stdout: h.stdio[1], start: time.Now(), due: s.nextSample(limits.CPU)}
	hit, more, err := s.watch(&r)
	if more {
		s.endHelper()
	}
	isDelivered := h.deliver(stdio, &s.stderr) == nil
	hit = s.conclude(&r, hit)
	r.cold, r.worn = !isDelivered || needsCold(hit, r.status, more, pid != h.pid), h.runs >= wornAfter
	r.retiring = more || r.cold
	h.runs++
	return r.reply, err
}

// reapWarm is reap, for a warm box. If it reports that more is left, the helper is ended with that.
func (s *server) reapWarm(r *run) (done, more bool) {
	var microseconds, kibibytes int64
	if !s.helper.read(&r.status, &microseconds, &kibibytes) {
		return s.helper.broken, true
	}
	r.cpu, r.memory = time.Duration(microseconds)*time.Microsecond, max(r.memory, kibibytes<<10)
	return true, s.Forks && !s.tree.hasOnlyHelper()
}

// needsCold reports whether the warm start may have had a part in how a run ended.
func needsCold(hit Limit, status syscall.WaitStatus, endedHelper, isFork bool) bool {
	if hit != "" {
		// Without a fork, the time spent waiting for a core is that of all the runs.
		return hit == Memory || hit == Tasks || hit == Wall && !isFork
	}
	return endedHelper || status.Signaled() || status.ExitStatus() == coldStatus
}

// endHelper leaves no process behind a box that is about to exit.
func (s *server) endHelper() {
	if s.helper != nil {
		s.killAll(&run{})
		s.helper = nil
	}
}
