package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	samplePeriod = 10 * time.Millisecond
	// buildPeriod is for compilers, whose several processes are dear to sample, and whose figures nobody sees.
	buildPeriod = 50 * time.Millisecond
	// maxStretch bounds how far a busy machine can extend the wall limit.
	maxStretch = 10
	// starvedPeriod is how often the time spent waiting for a core is read.
	starvedPeriod = 100 * time.Millisecond
	// minPause is how late a sample must be for the box to count itself as having been paused.
	minPause = 100 * time.Millisecond
	// cannotStart is the status with which shells report a file that the kernel will not run.
	cannotStart = 126
)

// sample is the state of a run's living processes.
type sample struct {
	cpu     time.Duration // a lower bound on the whole run's
	memory  int64
	tasks   int
	stopped bool
}

// run is one program under supervision.
type run struct {
	reply
	Limits
	pid       int
	stdout    int // -1 if its size need not be watched
	start     time.Time
	sampled   time.Duration // the most CPU time that a sample has seen
	due       time.Duration // when the next sample is
	starvedAt time.Duration // when the time spent waiting for a core was last read
	ownCPU    time.Duration // the box's, at the last sample
}

// supervise runs the program to its end or to a limit, and leaves no process. It closes
// the descriptors in stdio; an output that is -1 goes to the excerpt of stderr.
func (s *server) supervise(argv []string, stdio [3]int, req request) (reply, error) {
	stderr, err := newPipe()
	if err != nil {
		return reply{}, err
	}
	defer unix.Close(stderr[0])
	// Holding the write end spares a wake-up when the program closes it.
	defer unix.Close(stderr[1])
	stdin, stdout := stdio[0], stdio[1]
	if req.hasStderr {
		defer unix.Close(stdio[2])
	} else {
		stdio[2] = stderr[1]
	}
	if stdout < 0 {
		stdio[1] = stdio[2]
	}
	if s.Nobody { // only a program that opens /dev/stderr or the like needs this
		_ = unix.Fchmod(stdio[2], 0o666)
		if req.piped {
			_, _ = unix.Fchmod(stdin, 0o666), unix.Fchmod(stdout, 0o666)
		}
	}
	r := run{Limits: req.limits, stdout: stdout, start: time.Now(), due: s.nextSample(req.limits.CPU)}
	var ended int
	unpin := req.pin.Apply()
	r.pid, ended, err = s.spawner.spawn(argv, stdio[:], s.rlimits(r.Limits))
	s.tree.group = r.pid
	unpin()
	unix.Close(stdin)
	if req.piped && isPipe(stdout) {
		unix.Close(stdout) // so that the other program sees it closed when this one closes it
		r.stdout = -1
	} else if stdout >= 0 {
		defer unix.Close(stdout)
	}
	if err != nil {
		return s.notStarted(argv[0], err)
	}
	defer unix.Close(ended)
	s.tree.begin(r.pid)

	s.polled = [...]unix.PollFd{
		{Fd: int32(ended), Events: unix.POLLIN},
		{Fd: int32(stderr[0]), Events: unix.POLLIN},
		{Fd: int32(s.wire.fd), Events: pollHangUp},
	}
	if req.piped {
		s.polled[pollWire].Events |= unix.POLLIN
	}
	hit, more, err := s.watch(&r)
	// A program that ended alone with the pipe empty has no more to say.
	quiet := !more && !s.Forks && s.polled[pollEnded].Revents != 0 && s.polled[pollStderr].Revents == 0
	if s.Level == None {
		s.tree.kill() // macOS has no subreaper, so there orphans are not among the box's children
	}
	if more {
		s.killAll(&r)
	}
	for !quiet && unix.SetNonblock(stderr[0], true) == nil && s.stderr.read(stderr[0]) && s.Level != None {
	}
	s.conclude(&r, hit)
	return r.reply, err
}

// conclude completes the reply for a run that has ended, and returns the limit that it went past, if any.
func (s *server) conclude(r *run, hit Limit) Limit {
	r.cpu = max(r.cpu, r.sampled, s.tree.counted())
	if hit == "" || hit == Wall {
		// The measurement decides, whether or not the program was stopped.
		hit = cmp.Or(s.exceeded(r, sample{cpu: r.cpu, memory: r.memory}), hit)
	}
	r.conditions.DiskFull = hit != Disk && s.scratch.hostIsFull(hit != "" || r.status != 0)
	r.hit = slices.Index(limits[:], hit)
	return hit
}

// killAll ends and reaps every process below the box, which is a warm box's helper too.
func (s *server) killAll(r *run) {
	for more := true; more; _, more = r.reap(r.pid, 0) {
		s.tree.kill()
	}
}

func isPipe(fd int) bool {
	var info unix.Stat_t
	return unix.Fstat(fd, &info) == nil && info.Mode&unix.S_IFMT == unix.S_IFIFO
}

// notStarted is the result of a run whose program could not be started.
func (s *server) notStarted(program string, err error) (reply, error) {
	badFile := []error{unix.ENOENT, unix.ENOEXEC, unix.EACCES, unix.ENOTDIR, unix.ELOOP, unix.EINVAL, unix.EIO, unix.ENAMETOOLONG}
	if !s.Unchecked || !slices.Contains(badFile, err) {
		return reply{}, fmt.Errorf("cannot start %s: %w", program, err)
	}
	s.stderr.buffer = fmt.Appendf(nil, "%s cannot be started (%v): it, or the interpreter that it names, is not a program for this machine", filepath.Base(program), err)
	return reply{status: cannotStart << 8, retiring: true}, nil
}

// Indices into server.polled.
const pollEnded, pollStderr, pollWire = 0, 1, 2

// watch waits until the program ends or must be ended. more reports whether any process is left.
func (s *server) watch(r *run) (hit Limit, more bool, err error) {
	polled := &s.polled
	for hit == "" {
		s.spawner.poll(polled[:], max(0, r.due-time.Since(r.start)))
		r.wall = time.Since(r.start)
		if polled[pollStderr].Revents != 0 {
			s.stderr.read(int(polled[pollStderr].Fd))
		}
		if polled[pollWire].Revents&^unix.POLLIN != 0 {
			return "", true, io.EOF
		}
		cancelled := polled[pollWire].Revents != 0
		if polled[pollEnded].Revents == 0 && r.wall < r.due && !cancelled {
			continue
		}
		if s.Level == None && polled[pollEnded].Revents != 0 {
			_, _ = unix.Read(int(polled[pollEnded].Fd), make([]byte, 64)) // the bytes only say "look"
		}
		r.notePause()
		if done, more := s.reapEnded(r); done {
			return "", more, nil
		}
		if hit = s.look(r); cancelled {
			hit = cmp.Or(hit, Cancelled)
		}
	}
	return hit, true, nil
}

// reapEnded reports whether the program has ended, and whether any process is left.
func (s *server) reapEnded(r *run) (done, more bool) {
	if s.Warm != nil {
		return s.reapWarm(r)
	}
	return r.reap(r.pid, unix.WNOHANG)
}

// notePause adds the time by which this sample is late, if the box was not at work on the last one.
func (r *run) notePause() {
	late := r.wall - r.due
	if late < minPause {
		return
	}
	if r.ownCPU > 0 {
		late -= ownCPU() - r.ownCPU
	}
	r.conditions.Paused += max(0, late)
}

func ownCPU() time.Duration {
	var used unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_SELF, &used) // it cannot fail
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

// look samples the run, and returns the limit that it is past, if any.
func (s *server) look(r *run) Limit {
	s.sampled, r.ownCPU = true, ownCPU()
	now := s.tree.sample(r.cpu, r.Memory)
	r.sampled, r.memory = max(r.sampled, now.cpu), max(r.memory, now.memory)
	r.due = r.wall + s.nextSample(r.CPU-r.sampled)
	seen := &r.conditions
	seen.Stopped = seen.Stopped || now.stopped
	if hit := s.exceeded(r, sample{cpu: r.sampled, memory: r.memory, tasks: now.tasks}); hit != "" {
		return hit
	}
	wall := r.wall - seen.Paused
	if r.wall > r.starvedAt+starvedPeriod || wall > r.Wall/2 {
		seen.Starved = max(seen.Starved, s.tree.starved()) // the thread that waited may end before the run does
		r.starvedAt = r.wall
	}
	if wall-seen.Starved > r.Wall {
		return Wall
	}
	if wall > maxStretch*r.Wall {
		seen.Overloaded = true
		return Wall
	}
	return ""
}

// nextSample returns how long the program can be left alone without using more
// than the CPU time that remains.
func (s *server) nextSample(remaining time.Duration) time.Duration {
	if s.Build {
		return buildPeriod
	}
	return min(samplePeriod, max(time.Millisecond, remaining/time.Duration(runtime.NumCPU())))
}

func (s *server) exceeded(r *run, now sample) Limit {
	switch {
	case now.tasks > MaxTasks():
		return Tasks
	case now.memory > r.Memory:
		return Memory
	case s.printed(r) > r.Output:
		return Output
	case s.scratch.full(&s.tree):
		return Disk
	case now.cpu > r.CPU:
		return CPU
	}
	return ""
}

// printed returns the bytes that count towards the output limit.
func (s *server) printed(r *run) (size int64) {
	var output unix.Stat_t
	if r.stdout >= 0 && unix.Fstat(r.stdout, &output) == nil {
		size = output.Size
	}
	if r.CountsStderr {
		size += s.stderr.size()
	}
	return size
}

// reap adds up the processes that have ended, waiting for one unless flags say
// otherwise. It reports whether the program was among them and whether any
// process is left.
func (r *reply) reap(program, flags int) (done, more bool) {
	for {
		var status syscall.WaitStatus
		var used syscall.Rusage
		pid, err := syscall.Wait4(-1, &status, flags|waitAll, &used)
		if errors.Is(err, unix.EINTR) {
			continue
		} else if pid <= 0 {
			return done, err == nil
		}
		r.cpu += time.Duration(used.Utime.Nano() + used.Stime.Nano())
		r.memory = max(r.memory, used.Maxrss*maxrssUnit)
		if pid == program {
			r.status, done = status, true
		}
		flags = unix.WNOHANG
	}
}

type rlimit struct {
	resource int
	value    uint64
}

func (s *server) rlimits(l Limits) []rlimit {
	stack := min(l.Memory, MaxStack)
	if s.Build {
		stack = 64 << 20 // every thread of a compiler would reserve as much
	}
	return append(s.limits[:0], []rlimit{
		{unix.RLIMIT_STACK, uint64(stack)},
		{unix.RLIMIT_FSIZE, uint64(max(l.Output, s.Scratch)) + 1},
		{unix.RLIMIT_NOFILE, maxOpenFiles},
		{unix.RLIMIT_CORE, 1}, // unlike 0, this also stops dumps that are piped to a handler
	}...)
}
