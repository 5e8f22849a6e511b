package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// Box is the judge's handle on a confined process that runs one program. Only
// Interrupt and Cancel may be called while another goroutine is in Receive.
type Box struct {
	setup   setup
	scratch *os.File // the scratch folder, if it is on the host
	pid     int
	wire    *wire
	gone    bool

	mu     sync.Mutex // keeps Interrupt off a closed descriptor
	closed bool
}

// setup is the first message to a box.
type setup struct {
	Spec
	ScratchDir string // on the host; the namespaces level mounts its own
	Nobody     bool   // a second user is mapped, to run the program as
}

// Start makes a box and waits until it has confined itself.
func Start(spec Spec) (*Box, error) {
	b, err := Blank(spec.Level, spec.Build)
	if err != nil {
		return nil, err
	}
	if err := b.Confine(spec); err != nil {
		return nil, err
	}
	return b, nil
}

// Blank starts the process of a box, which is half the cost of one. It must be confined or closed.
func Blank(level Level, build bool) (*Box, error) {
	b := &Box{setup: setup{Spec: Spec{Level: level, Build: build}}}
	if err := b.start(); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

func (b *Box) start() error {
	pair, err := socketPair()
	if err != nil {
		return err
	}
	b.wire = newWire(pair[0])
	const closed = ^uintptr(0) // the Go runtime opens /dev/null for the first three
	b.pid, err = startBox(&b.setup, &syscall.ProcAttr{
		Env:   []string{"GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1"},
		Files: []uintptr{closed, closed, closed, uintptr(pair[1])},
		Sys:   &syscall.SysProcAttr{Setsid: true},
	})
	unix.Close(pair[1])
	return err
}

// Confine gives a blank box its program, whose Level and Build must be the box's. If that fails, the box is closed.
func (b *Box) Confine(spec Spec) (err error) {
	defer func() {
		if err != nil {
			b.Close()
		}
	}()
	if spec.Level == None {
		spec.Warm = nil
	}
	spec.Forks = spec.Forks || spec.Build || spec.Level == None
	b.setup.Spec = spec
	if b.setup.Level != Namespaces {
		if b.scratch, err = NewTempDir(); err != nil {
			return fmt.Errorf("%w; free some space, or set TMPDIR to another folder", err)
		}
		b.setup.ScratchDir = b.scratch.Name()
	}
	payload, err := json.Marshal(b.setup)
	if err != nil {
		return err
	}
	if b.wire.send(bytesOf(&request{size: len(payload)}), payload, nil) != nil {
		return ErrDied
	}
	_, err = b.Receive()
	return err
}

// Send asks for a run. The box takes it up when earlier runs have ended.
func (b *Box) Send(c Command) error {
	if len(c.Put) > maxFiles {
		return fmt.Errorf("a case has %d files; the limit is %d", len(c.Put), maxFiles)
	}
	words := slices.Clip(c.Args)
	fds := []int{int(c.Stdin.Fd())}
	for _, file := range []*os.File{c.Stdout, c.Stderr} {
		if file != nil {
			fds = append(fds, int(file.Fd()))
		}
	}
	for name, file := range c.Put {
		words = append(words, name)
		if !strings.HasSuffix(name, "/") {
			fds = append(fds, int(file.Fd()))
		}
	}
	words = append(words, c.Get...)
	for name, target := range c.Links {
		words = append(words, name, target)
	}
	var payload []byte
	for _, word := range words {
		if strings.ContainsRune(word, 0) {
			return fmt.Errorf("the argument %q holds a NUL byte", word)
		}
		payload = append(append(payload, word...), 0)
	}
	header := request{
		size: len(payload), limits: c.Limits,
		args: len(c.Args), put: len(c.Put), get: len(c.Get), links: 2 * len(c.Links),
		hasStdout: c.Stdout != nil, hasStderr: c.Stderr != nil, piped: c.Piped, loose: c.Loose, pin: c.Pin,
	}
	if b.wire.send(bytesOf(&header), payload, fds) != nil {
		b.gone = true // Receive reports it, after any reply that is still to be read
	}
	runtime.KeepAlive(c)
	return nil
}

// Receive waits for the end of the oldest run that was sent.
func (b *Box) Receive() (Usage, error) {
	var r reply
	fds, err := b.wire.receive(bytesOf(&r))
	var payload []byte
	if err == nil {
		payload = make([]byte, r.size)
		_, err = b.wire.receive(payload)
	}
	b.gone = b.gone || err != nil || r.retiring
	switch {
	case err != nil:
		closeAll(fds)
		return Usage{}, ErrDied
	case r.failed:
		return Usage{}, errors.New(string(payload))
	case r.cold:
		closeAll(fds)
		if r.worn {
			return Usage{}, ErrDied
		}
		return Usage{}, ErrCold
	case !b.setup.Forks && r.status.Signaled() && r.status.Signal() == syscall.SIGSYS:
		closeAll(fds)
		return Usage{}, ErrForks
	}
	stderr, names := payload[:r.size-r.names], string(payload[r.size-r.names:])
	usage := Usage{CPU: r.cpu, Wall: r.wall, Memory: r.memory, Hit: limits[r.hit], Stderr: stderr, Conditions: r.conditions}
	if r.status.Signaled() {
		usage.Signal = r.status.Signal()
	} else {
		usage.Exit = r.status.ExitStatus()
	}
	if names != "" {
		all := strings.Split(strings.TrimSuffix(names, "\x00"), "\x00")
		usage.Files, usage.Left = map[string]*os.File{}, all[len(fds):]
		for i, fd := range fds {
			usage.Files[all[i]] = os.NewFile(uintptr(fd), all[i])
		}
	}
	return usage, nil
}

// fifoMount is where the namespaces level shows Spec.FIFODir.
const fifoMount = "/fifos"

// FIFODir returns the path at which the program finds Spec.FIFODir.
func (b *Box) FIFODir() string {
	if b.setup.Level == Namespaces {
		return fifoMount
	}
	return b.setup.FIFODir
}

// Gone reports whether the box has died or retired, and takes no more runs.
func (b *Box) Gone() bool { return b.gone }

// Cancel ends a run that is [Command.Piped], unless it has ended already. The box lives on.
func (b *Box) Cancel() {
	_ = b.wire.send(bytesOf(&request{cancel: true}), nil, nil) // Receive reports a box that has gone
}

// Interrupt ends the box and its run, so that Receive returns [ErrDied].
func (b *Box) Interrupt() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.closed && b.wire != nil {
		_ = unix.Shutdown(b.wire.fd, unix.SHUT_RDWR) // fails only if the box has left already
	}
}

// Close ends the box, and returns when nothing of it remains.
func (b *Box) Close() {
	b.Interrupt()
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return
	}
	b.closed, b.gone = true, true
	if b.wire != nil {
		unix.Close(b.wire.fd)
	}
	for err := error(unix.EINTR); b.pid > 0 && errors.Is(err, unix.EINTR); {
		_ = unix.Kill(b.pid, unix.SIGCONT) // an unconfined program may have stopped it
		_, err = unix.Wait4(b.pid, nil, 0, nil)
	}
	if b.scratch != nil {
		_ = RemoveAll(b.scratch.Name()) // the box did this itself, unless it was killed
		b.scratch.Close()
	}
}

// Pipe is [os.Pipe] without Go's poller, which would wake the judge at every write that passes between two programs.
func Pipe() (r, w *os.File, err error) {
	pipe, err := newPipe()
	if err != nil {
		return nil, nil, fmt.Errorf("making a pipe: %w", err)
	}
	return os.NewFile(uintptr(pipe[0]), "pipe"), os.NewFile(uintptr(pipe[1]), "pipe"), nil
}

func socketPair() ([2]int, error) {
	syscall.ForkLock.RLock() // macOS has no SOCK_CLOEXEC
	defer syscall.ForkLock.RUnlock()
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err == nil {
		unix.CloseOnExec(pair[0])
		unix.CloseOnExec(pair[1])
	}
	return pair, err
}

func closeAll(fds []int) {
	for _, fd := range fds {
		unix.Close(fd)
	}
}
