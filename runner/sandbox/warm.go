package sandbox

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A warm box starts Spec.Warm once, confined as any run is, with a socket of packets as its stderr. That
// forker never reads a request, so each of its children starts from the same state. Over and over:
//
//	forker → box   "PID"                                  of a child that it has forked
//	box → child    "run", and a NUL before each argument  with stdin, stdout and stderr
//	forker → box   "STATUS MICROSECONDS KIBIBYTES"        as wait4 gave them
//
// Whatever is out of the ordinary ends the box, and the judge repeats the run in a cold one.

const (
	// coldStatus is the exit status with which a child asks for that.
	coldStatus = 199
	// forkerPatience is how long the forker may take to have a child ready.
	forkerPatience = 5 * time.Second
)

// forker is the box's handle on that process.
type forker struct {
	pid    int
	wire   *wire
	packet [64]byte
	broken bool // it has gone, or said something unexpected
}

// startForker takes the limits of the first run, as those that are rlimits are the same for all of a box's.
func (s *server) startForker(limits Limits) error {
	pair, err := packetPair()
	if err != nil {
		return err
	}
	defer unix.Close(pair[1])
	null, err := unix.Open(os.DevNull, unix.O_RDWR|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(null)
	pid, ended, err := s.spawner.spawn(s.Warm, [3]int{null, null, pair[1]}, s.rlimits(limits))
	if err != nil {
		return err
	}
	s.forker = &forker{pid: pid, wire: &wire{fd: pair[0], pass: s.wire.pass}}
	s.tree.group, s.tree.forker = pid, pid
	return unix.Close(ended)
}

// spawnWarm is a spawner's spawn, for a warm box.
func (s *server) spawnWarm(args []string, stdio [3]int, limits Limits) (pid, ended int, err error) {
	if s.forker == nil {
		if err := s.startForker(limits); err != nil {
			return 0, 0, err
		}
	}
	f := s.forker
	s.polled[0] = unix.PollFd{Fd: int32(f.wire.fd), Events: unix.POLLIN}
	s.polled[1] = unix.PollFd{Fd: int32(s.wire.fd), Events: pollHangUp}
	for start := time.Now(); s.polled[0].Revents|s.polled[1].Revents == 0 && time.Since(start) < forkerPatience; {
		s.spawner.poll(s.polled[:2], forkerPatience)
	}
	if !f.read(&pid) {
		return 0, 0, errors.New("the forker has no child")
	}
	request := strings.Join(append([]string{"run"}, args...), "\x00")
	if err := f.wire.send([]byte(request), nil, stdio[:]); err != nil {
		return 0, 0, err
	}
	ended, err = unix.FcntlInt(uintptr(f.wire.fd), unix.F_DUPFD_CLOEXEC, 0)
	return pid, ended, err
}

// read takes a packet of numbers, if one waits.
func (f *forker) read(numbers ...any) bool {
	n, _, err := unix.Recvfrom(f.wire.fd, f.packet[:], unix.MSG_DONTWAIT)
	if errors.Is(err, unix.EAGAIN) {
		return false
	} else if err == nil {
		_, err = fmt.Sscan(string(f.packet[:n]), numbers...)
	}
	f.broken = f.broken || err != nil
	return !f.broken
}

// reapWarm is reap, for a warm box. If it reports that more is left, the forker is ended with that.
func (s *server) reapWarm(r *run) (done, more bool) {
	var microseconds, kibibytes int64
	if !s.forker.read(&r.status, &microseconds, &kibibytes) {
		return s.forker.broken, true
	}
	r.cpu, r.memory = time.Duration(microseconds)*time.Microsecond, max(r.memory, kibibytes<<10)
	return true, !s.tree.hasOnlyForker()
}

// needsCold reports whether the warm start may have had a part in how a run ended.
func needsCold(hit Limit, status syscall.WaitStatus, endedForker bool) bool {
	if hit != "" {
		return hit == Memory || hit == Tasks
	}
	return endedForker || status.Signaled() || status.ExitStatus() == coldStatus
}

// endForker leaves no process behind a box that is about to exit.
func (s *server) endForker() {
	if s.forker != nil {
		s.killAll(&run{})
	}
}
