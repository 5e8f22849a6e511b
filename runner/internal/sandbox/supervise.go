package sandbox

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	samplePeriod = 10 * time.Millisecond
	// maxStretch bounds how far a busy machine can extend the wall limit.
	maxStretch = 10
)

// sample is the state of a run's living processes.
type sample struct {
	cpu    time.Duration // a lower bound on the whole run's
	memory int64
	tasks  int
}

// supervise runs the program to its end or to a limit, and leaves no process.
func (s *server) supervise(argv []string, stdin, stdout int, l Limits) (r reply, err error) {
	stderr, err := newPipe()
	if err != nil {
		return r, err
	}
	defer unix.Close(stderr[0])
	stdio := [3]int{stdin, stdout, stderr[1]}
	if stdout < 0 {
		stdio[1] = stderr[1]
	}
	if s.Nobody {
		_ = unix.Fchmod(stderr[1], 0o666) // only a program that opens /dev/stderr needs it
	}
	s.stderr.reset()
	s.sampled = false
	start := time.Now()
	pid, ended, err := s.spawner.spawn(argv, stdio, s.rlimits(l))
	// Holding the write end spares a wake-up when the program closes it.
	defer unix.Close(stderr[1])
	if err != nil {
		return r, fmt.Errorf("cannot start %s: %w", argv[0], err)
	}
	defer unix.Close(ended)
	s.tree.begin(pid)

	var hit Limit
	more, quiet := true, false
	var sampled, starved time.Duration
	polled := &s.polled
	*polled = [...]unix.PollFd{
		{Fd: int32(ended), Events: unix.POLLIN},
		{Fd: int32(stderr[0]), Events: unix.POLLIN},
		{Fd: int32(s.wire.fd), Events: pollHangUp},
	}
	for due := nextSample(l.CPU); hit == "" && err == nil; {
		s.spawner.poll(polled[:], max(0, due-time.Since(start)))
		r.wall = time.Since(start)
		if polled[1].Revents != 0 {
			s.stderr.read(stderr[0])
		}
		if polled[2].Revents != 0 {
			err = io.EOF
		}
		if polled[0].Revents == 0 && r.wall < due {
			continue
		}
		if s.Level == None && polled[0].Revents != 0 {
			_, _ = unix.Read(ended, make([]byte, 64)) // the bytes only say "look"
		}
		var done bool
		if done, more = r.reap(pid, unix.WNOHANG); done {
			quiet = !s.Forks && polled[0].Revents != 0 && polled[1].Revents == 0
			break
		}
		now := s.tree.sample(r.cpu)
		s.sampled = true
		sampled, r.memory = max(sampled, now.cpu), max(r.memory, now.memory)
		due = r.wall + nextSample(l.CPU-sampled)
		hit = s.exceeded(l, sample{sampled, r.memory, now.tasks}, stdout)
		if r.wall > l.Wall/2 {
			starved = max(starved, s.tree.starved()) // the thread that waited may end before the run does
		}
		if hit == "" && (r.wall-starved > l.Wall || r.wall > maxStretch*l.Wall) {
			hit = Wall
		}
	}
	for ; more; _, more = r.reap(pid, 0) {
		s.tree.kill()
	}
	// Unless the program ended alone with the pipe empty, the pipe may hold more.
	for !quiet && unix.SetNonblock(stderr[0], true) == nil && s.stderr.read(stderr[0]) && s.Level != None {
	}
	r.cpu = max(r.cpu, sampled, s.tree.counted())
	if hit == "" || hit == Wall {
		// The measurement decides, whether or not the program was stopped.
		if measured := s.exceeded(l, sample{cpu: r.cpu, memory: r.memory}, stdout); measured != "" {
			hit = measured
		}
	}
	r.hit = slices.Index(limits[:], hit)
	return r, err
}

// nextSample returns how long the program can be left alone without using more
// than the CPU time that remains.
func nextSample(remaining time.Duration) time.Duration {
	return min(samplePeriod, max(time.Millisecond, remaining/time.Duration(runtime.NumCPU())))
}

func (s *server) exceeded(l Limits, now sample, stdout int) Limit {
	var output unix.Stat_t
	switch {
	case now.tasks > MaxTasks():
		return Tasks
	case now.memory > l.Memory:
		return Memory
	case stdout >= 0 && unix.Fstat(stdout, &output) == nil && output.Size > l.Output:
		return Output
	case s.scratch.full(&s.tree):
		return Disk
	case now.cpu > l.CPU:
		return CPU
	}
	return ""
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
