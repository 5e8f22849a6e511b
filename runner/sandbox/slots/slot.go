package slots

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync/atomic"

	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/blame"
)

const (
	// maxBoxes covers a round of a search with several submissions, which uses the most programs.
	maxBoxes = 12
	// maxAttempts is how often a run is started before the machine's faults become an error.
	maxAttempts = 8
)

// Program is what a box is made for. Slots tell programs apart by address.
type Program struct {
	Spec  sandbox.Spec // but for its Level, which is the pool's
	Owner blame.Party  // who answers for its failures
	// FIFODir, if set, is the part of a slot's folder of FIFOs that it sees; see [ManagerFIFOs] and [ProcessFIFOs].
	FIFODir string

	// These are learnt from its runs.
	forks, chatty atomic.Bool
	cold          atomic.Bool // a warm start does not do for it
}

// Ending is how a run ended. What the machine did to a run is an error instead.
type Ending struct {
	sandbox.Usage
	Fault blame.Party
}

// blame says who is at fault for a run of p, after the earlier attempts at it.
func (p *Program) blame(usage sandbox.Usage, limits sandbox.Limits, earlier []sandbox.Usage) blame.Finding {
	return blame.Of(blame.Run{
		Usage: usage, Owner: p.Owner, Compiler: p.Spec.Build,
		Earlier: earlier, Ulimits: limits.TooLow(sandbox.Ulimits()),
	})
}

// Slot runs programs for one goroutine.
type Slot struct {
	pool  *Pool
	turns int64
	boxes []keptBox // most recently used last
	spare int       // boxes beyond maxBoxes, which a large group needed
	temp  *os.File  // holds the folder of FIFOs, once there is one
	queue []run     // sent and not yet waited for; all of one program
}

type keptBox struct {
	program *Program
	box     *sandbox.Box
}

type run struct {
	program *Program
	command sandbox.Command
}

func (s *Slot) find(p *Program) int {
	return slices.IndexFunc(s.boxes, func(k keptBox) bool { return k.program == p })
}

func (s *Slot) drop(p *Program) {
	if i := s.find(p); i >= 0 {
		s.boxes[i].box.Close()
		s.boxes = slices.Delete(s.boxes, i, i+1)
	}
}

// box returns p's box, making one if there is none that takes runs.
func (s *Slot) box(p *Program) (*sandbox.Box, error) {
	if i := s.find(p); i >= 0 && (len(s.queue) > 0 || !s.boxes[i].box.Gone()) {
		kept := s.boxes[i]
		s.boxes = append(slices.Delete(s.boxes, i, i+1), kept)
		return kept.box, nil
	}
	s.drop(p)
	if len(s.boxes) == maxBoxes+s.spare {
		s.drop(s.boxes[0].program)
	}
	spec := p.Spec
	spec.Forks = spec.Forks || p.forks.Load()
	if p.cold.Load() {
		spec.Warm, spec.HelperDir = nil, ""
	}
	if p.FIFODir != "" {
		spec.FIFODir = s.fifoPath(p.FIFODir)
	}
	box, err := s.pool.newBox(spec)
	if err != nil {
		return nil, fmt.Errorf("cannot start the sandbox: %w", err)
	}
	s.boxes = append(s.boxes, keptBox{p, box})
	return box, nil
}

// Start queues a run behind any that are under way, which must be of the same
// program. The command's files stay open until Wait has returned for it.
func (s *Slot) Start(p *Program, c sandbox.Command) error {
	box, err := s.box(p)
	if err == nil {
		err = box.Send(c)
	}
	if err == nil {
		s.queue = append(s.queue, run{p, c})
	}
	return err
}

// Wait returns the ending of the oldest queued run. If the machine spoils it,
// the queue is run again in a new box. An error abandons the whole queue.
func (s *Slot) Wait(ctx context.Context) (Ending, error) {
	if len(s.queue) == 0 {
		return Ending{}, sandbox.ErrDied
	}
	var earlier []sandbox.Usage
	for attempt := 1; ; attempt++ {
		queue := s.queue
		p := queue[0].program
		usage, err := receive(ctx, s.boxes[s.find(p)].box)
		var again bool
		if err != nil {
			again = s.recover(p, err)
		} else {
			finding := p.blame(usage, queue[0].command.Limits, earlier)
			if finding.Party != blame.Machine {
				s.queue = slices.Delete(queue, 0, 1)
				return Ending{usage, finding.Party}, nil
			}
			usage.CloseFiles()
			s.drop(p)
			earlier = append(earlier, usage)
			again, err = finding.Rerun, finding.Cause
		}
		s.queue = nil
		if !again || attempt == maxAttempts {
			return Ending{}, err
		}
		if err := s.send(queue); err != nil {
			return Ending{}, err
		}
	}
}

func (s *Slot) send(queue []run) error {
	for _, r := range queue {
		if err := errors.Join(rewind(r.command), s.Start(r.program, r.command)); err != nil {
			s.drop(r.program)
			s.queue = nil
			return err
		}
	}
	return nil
}

// recover drops the box in which a run failed, and reports whether to try again.
func (s *Slot) recover(p *Program, err error) bool {
	s.drop(p)
	switch {
	case errors.Is(err, sandbox.ErrForks):
		p.forks.Store(true)
	case errors.Is(err, sandbox.ErrCold):
		if p.Spec.Argv == nil { // the caller has its own way to start cold
			return false
		}
		p.cold.Store(true)
	default:
		return errors.Is(err, sandbox.ErrDied)
	}
	return true
}

func receive(ctx context.Context, box *sandbox.Box) (sandbox.Usage, error) {
	stop := context.AfterFunc(ctx, box.Interrupt)
	usage, err := box.Receive()
	if !stop() {
		usage.CloseFiles()
		return sandbox.Usage{}, ctx.Err()
	}
	return usage, err
}

func rewind(c sandbox.Command) error {
	_, err := c.Stdin.Seek(0, io.SeekStart)
	if c.Stdout != nil && err == nil {
		_, err = c.Stdout.Seek(0, io.SeekStart)
		err = errors.Join(err, c.Stdout.Truncate(0))
	}
	return err
}

// Run runs one command to its end. A nil Stdin is empty.
func (s *Slot) Run(ctx context.Context, p *Program, c sandbox.Command) (Ending, error) {
	if c.Stdin == nil {
		empty, err := sandbox.NewFile()
		if err != nil {
			return Ending{}, err
		}
		defer empty.Close()
		c.Stdin = empty
	}
	if err := s.send([]run{{p, c}}); err != nil {
		return Ending{}, err
	}
	return s.Wait(ctx)
}

// RunOnce is Run for a program that will not run again, such as a step of a
// build. Its failures count as those of the source.
func (s *Slot) RunOnce(ctx context.Context, spec sandbox.Spec, c sandbox.Command) (Ending, error) {
	p := &Program{Spec: spec, Owner: blame.Submission}
	ended, err := s.Run(ctx, p, c)
	if i := s.find(p); i >= 0 { // its program has left no process
		s.pool.closing.Go(s.boxes[i].box.Close)
		s.boxes = slices.Delete(s.boxes, i, i+1)
	}
	return ended, err
}

// Stream is Run for a command whose pipes cannot be read twice, so that no fault of the machine leads to another attempt.
func (s *Slot) Stream(ctx context.Context, p *Program, c sandbox.Command) (sandbox.Usage, error) {
	p.forks.Store(true)
	defer s.drop(p)
	box, err := s.box(p)
	if err != nil {
		return sandbox.Usage{}, err
	}
	c.Piped = true
	if err := box.Send(c); err != nil {
		return sandbox.Usage{}, err
	}
	return receive(ctx, box)
}
