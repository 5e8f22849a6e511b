package slots

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"golang.org/x/sys/unix"

	"example.com/cpjudge/runner/sandbox"
)

// ManagerFIFOs is the Program.FIFODir of a manager, which sees every FIFO.
const ManagerFIFOs = "."

// ProcessFIFOs returns the Program.FIFODir of a process, which sees only its own two.
func ProcessFIFOs(process int) string { return strconv.Itoa(process) }

// The names of a process's FIFOs.
const toProcess, fromProcess = "to_process", "from_process"

func (s *Slot) fifoPath(parts ...string) string {
	return filepath.Join(s.temp.Name(), "fifos", filepath.Join(parts...))
}

// makeFIFOs gives each process two new FIFOs. The folders stay, since boxes are bound to them.
func (s *Slot) makeFIFOs(processes int) (err error) {
	if s.temp == nil {
		if s.temp, err = sandbox.NewTempDir(); err != nil {
			return err
		}
	}
	// A program may run as another user. The folder around these keeps everybody else out.
	for i := range processes {
		dir := s.fifoPath(ProcessFIFOs(i))
		err = errors.Join(err, os.MkdirAll(dir, 0o700), os.Chmod(dir, 0o755))
		for _, name := range []string{toProcess, fromProcess} {
			fifo := filepath.Join(dir, name)
			os.Remove(fifo)
			err = errors.Join(err, unix.Mkfifo(fifo, 0o600), os.Chmod(fifo, 0o666))
		}
	}
	if err := errors.Join(err, os.Chmod(s.fifoPath(), 0o755)); err != nil {
		return fmt.Errorf("cannot make the FIFOs: %w; set TMPDIR to another folder", err)
	}
	return nil
}

func (s *Slot) removeFIFOs() {
	if s.temp != nil {
		_ = sandbox.RemoveAll(s.temp.Name()) // the next judge tries again
		s.temp.Close()
	}
}

// fifo is the judge's handle on a FIFO.
type fifo struct {
	path string
	held *os.File // while both ends are open here, neither side sees the other go
}

// openFIFO keeps a FIFO out of Go's poller, which would make it non-blocking for the program too.
func openFIFO(path string, mode int) (*os.File, error) {
	for {
		fd, err := unix.Open(path, mode|unix.O_CLOEXEC, 0)
		if err == nil {
			return os.NewFile(uintptr(fd), path), nil
		}
		if !errors.Is(err, unix.EINTR) {
			return nil, fmt.Errorf("cannot open %s: %w", path, err)
		}
	}
}

func (f *fifo) hold() (err error) {
	f.held, err = openFIFO(f.path, unix.O_RDWR|unix.O_NONBLOCK)
	return err
}

func (f *fifo) release() {
	f.held.Close() // which a nil file allows
	f.held = nil
}

// wake lets a program that waits in open(2) for the other side go on, and find that side gone.
func (f *fifo) wake() {
	f.release()
	if f.hold() == nil { // the next tick tries again
		f.release()
	}
}

// drain discards what waits in a FIFO that is held, so that its writer can go on.
func (f *fifo) drain() {
	if f.held != nil {
		_, _ = unix.Read(int(f.held.Fd()), make([]byte, 64<<10)) // it fails if there is nothing
	}
}
