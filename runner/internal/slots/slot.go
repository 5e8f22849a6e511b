package slots

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"example.com/cpjudge/runner/internal/sandbox"
)

const (
	// maxBoxes covers a round of stress testing, which uses the most programs.
	maxBoxes = 6
	// maxAttempts is how often a run is started before its box's deaths become an error.
	maxAttempts = 4
)

// Program is what a box is made for. Slots tell programs apart by address.
type Program struct {
	Spec  sandbox.Spec // but for its Level, which is the pool's
	forks atomic.Bool  // learnt from a run
}

// Slot runs programs for one goroutine.
type Slot struct {
	pool  *Pool
	turns int64
	boxes []keptBox // most recently used last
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
	if len(s.boxes) == maxBoxes {
		s.drop(s.boxes[0].program)
	}
	spec := p.Spec
	spec.Forks = spec.Forks || p.forks.Load()
	box, err := s.pool.start(spec)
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

// Wait returns the usage of the oldest queued run. If its box dies, the queue
// is run again in a new one. An error abandons the whole queue.
func (s *Slot) Wait(ctx context.Context) (sandbox.Usage, error) {
	if len(s.queue) == 0 {
		return sandbox.Usage{}, sandbox.ErrDied
	}
	for attempt := 1; ; attempt++ {
		p := s.queue[0].program
		usage, err := receive(ctx, s.boxes[s.find(p)].box)
		if err == nil {
			s.queue = slices.Delete(s.queue, 0, 1)
			return usage, nil
		}
		queue := s.queue
		s.queue = nil
		if !s.recover(p, err) || attempt == maxAttempts {
			return usage, err
		}
		for _, r := range queue {
			if err := errors.Join(rewind(r.command), s.Start(p, r.command)); err != nil {
				s.drop(p)
				s.queue = nil
				return usage, err
			}
		}
	}
}

// recover drops the box in which a run failed, and reports whether to try again.
func (s *Slot) recover(p *Program, err error) bool {
	s.drop(p)
	if errors.Is(err, sandbox.ErrForks) {
		p.forks.Store(true)
		return true
	}
	return errors.Is(err, sandbox.ErrDied)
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
func (s *Slot) Run(ctx context.Context, p *Program, c sandbox.Command) (usage sandbox.Usage, err error) {
	if c.Stdin == nil {
		if c.Stdin, err = sandbox.NewFile(); err != nil {
			return usage, err
		}
		defer c.Stdin.Close()
	}
	if err := errors.Join(rewind(c), s.Start(p, c)); err != nil {
		return usage, err
	}
	return s.Wait(ctx)
}

// RunOnce is Run for a program that will not run again, such as one build.
func (s *Slot) RunOnce(ctx context.Context, spec sandbox.Spec, c sandbox.Command) (sandbox.Usage, error) {
	p := &Program{Spec: spec}
	defer s.drop(p)
	return s.Run(ctx, p, c)
}
