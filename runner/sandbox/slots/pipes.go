package slots

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"

	"golang.org/x/sys/unix"

	"example.com/cpjudge/runner/sandbox"
)

// The sides of an interaction.
const solution, interactor = 0, 1

// pipes join a solution and an interactor. The judge holds both reading ends, so
// nobody gets SIGPIPE. It also holds an end that writes to the interactor, and
// so chooses when the interactor sees the end of its input.
type pipes struct {
	stdin, stdout [2]*os.File // by side
	toInteractor  *os.File
	// relayed is closed when the solution has closed its output, and all of that
	// has been passed on. It is nil if the sides are joined directly.
	relayed chan struct{}
	// locked means that the solution's output holds a lock on the pipe, which closing it releases.
	locked bool
	record dialogue // if the sides are joined directly, only what the interactor wrote to nobody
	files  []*os.File
	copies sync.WaitGroup
}

// connect joins the two sides, directly or through a relay on their core that records the dialogue.
func connect(relayed bool, room int, pin sandbox.Pin) (*pipes, error) {
	p := &pipes{record: dialogue{room: room}}
	var failure error
	pipe := func() (r, w *os.File) {
		r, w, err := sandbox.Pipe()
		failure, p.files = errors.Join(failure, err), append(p.files, r, w)
		return r, w
	}
	p.stdin[interactor], p.toInteractor = pipe()
	p.stdin[solution], p.stdout[interactor] = pipe()
	p.stdout[solution] = p.toInteractor
	var fromSolution, fromInteractor *os.File
	toSolution := p.stdout[interactor]
	if relayed {
		fromSolution, p.stdout[solution] = pipe()
		fromInteractor, p.stdout[interactor] = pipe()
	}
	switch {
	case failure != nil:
		p.close()
	case relayed:
		p.relayed = make(chan struct{})
		p.copies.Go(func() {
			p.relay(solution, p.toInteractor, fromSolution, pin)
			close(p.relayed)
		})
		p.copies.Go(func() {
			p.relay(interactor, toSolution, fromInteractor, pin)
			toSolution.Close()
		})
	default:
		p.lockOutput()
	}
	return p, failure
}

// relay passes on and records one side's words, until a pipe closes.
func (p *pipes) relay(side int, to, from *os.File, pin sandbox.Pin) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer pin.Apply()()
	_, _ = io.Copy(to, io.TeeReader(from, recorder{&p.record, side}))
}

// lockOutput gives the solution an output of its own, through which the judge can see it close that.
// It needs /proc; without it, the output counts as open until the solution ends.
func (p *pipes) lockOutput() {
	own, err := openFIFO(fmt.Sprint("/proc/self/fd/", p.toInteractor.Fd()), unix.O_WRONLY)
	if err != nil {
		return
	}
	p.files, p.stdout[solution] = append(p.files, own), own
	p.locked = unix.Flock(int(own.Fd()), unix.LOCK_EX) == nil
}

// outputClosed reports whether a solution that is joined directly has closed its output.
func (p *pipes) outputClosed() bool {
	return p.locked && unix.Flock(int(p.stdin[interactor].Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil
}

// handOver closes the judge's copies of the outputs, once the boxes have theirs.
func (p *pipes) handOver() {
	for _, file := range p.stdout {
		if file != p.toInteractor {
			file.Close()
		}
	}
}

// discardInput lets the other side write on to one that has ended.
func (p *pipes) discardInput(side int) {
	sink := io.Discard
	if side == solution && p.relayed == nil {
		sink = recorder{&p.record, interactor}
	}
	p.copies.Go(func() { _, _ = io.Copy(sink, p.stdin[side]) }) // it ends when a pipe closes
}

// unread reports whether anything waits in the interactor's input.
func (p *pipes) unread() bool { return hasUnread(p.stdin[interactor]) }

func hasUnread(pipe *os.File) bool {
	polled := []unix.PollFd{{Fd: int32(pipe.Fd()), Events: unix.POLLIN}}
	_, err := unix.Poll(polled, 0)
	for errors.Is(err, unix.EINTR) { // a signal interrupts even a poll that does not wait
		_, err = unix.Poll(polled, 0)
	}
	return err != nil || polled[0].Revents&unix.POLLIN != 0
}

func (p *pipes) close() {
	for _, file := range p.files {
		file.Close()
	}
	p.copies.Wait()
}
