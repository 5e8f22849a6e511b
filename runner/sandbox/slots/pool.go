// Package slots shares the machine's cores among runs. A slot is the right to
// run one command, or a group that talk to each other. It keeps the boxes of the programs
// that it ran last, so that their next runs start at once.
package slots

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"example.com/cpjudge/runner/sandbox"
)

// Pool is a fixed number of slots, handed out in the order they were asked for.
type Pool struct {
	Isolation
	size  int64
	turns *semaphore.Weighted

	freeMu sync.Mutex
	free   []*Slot

	pins    pins
	blanks  blanks
	closing sync.WaitGroup // boxes that nobody waits for
}

// NewPool returns a pool of n slots.
func NewPool(n int) *Pool { return &Pool{size: int64(n), turns: semaphore.NewWeighted(int64(n))} }

// Twin returns a pool of the same size and level, for boxes that other programs must not push out.
func (pool *Pool) Twin() *Pool {
	twin := NewPool(pool.Size())
	twin.level, twin.reasons = pool.Level()
	return twin
}

// Size returns the number of slots.
func (pool *Pool) Size() int { return int(pool.size) }

// Acquire waits for a slot, preferring one that has run p lately. p may be nil.
func (pool *Pool) Acquire(ctx context.Context, p *Program) (*Slot, error) {
	return pool.acquire(ctx, p, 1)
}

// AcquireAlone waits until no slot is in use, and keeps the others idle until
// this one is released.
func (pool *Pool) AcquireAlone(ctx context.Context, p *Program) (*Slot, error) {
	return pool.acquire(ctx, p, pool.size)
}

func (pool *Pool) acquire(ctx context.Context, p *Program, turns int64) (*Slot, error) {
	if err := pool.turns.Acquire(ctx, turns); err != nil {
		return nil, err
	}
	pool.freeMu.Lock()
	defer pool.freeMu.Unlock()
	if len(pool.free) == 0 {
		return &Slot{pool: pool, turns: turns}, nil
	}
	i := slices.IndexFunc(pool.free, func(s *Slot) bool { return s.find(p) >= 0 })
	if i < 0 {
		i = len(pool.free) - 1
	}
	slot := pool.free[i]
	pool.free = slices.Delete(pool.free, i, i+1)
	slot.turns = turns
	return slot, nil
}

// newBox takes a blank one if it can.
func (pool *Pool) newBox(spec sandbox.Spec) (*sandbox.Box, error) {
	if spec.Build {
		box, err := pool.start(spec)
		if err == nil && pool.size > 1 {
			level, _ := pool.Level()
			pool.blanks.start(level, pool.Size())
		}
		return box, err
	}
	if box := pool.blanks.take(); box != nil {
		if spec.Level, _ = pool.Level(); box.Confine(spec) == nil {
			return box, nil
		}
	}
	return pool.start(spec)
}

// Release returns the slot to its pool, abandoning any run not waited for.
func (s *Slot) Release() {
	if len(s.queue) > 0 {
		s.drop(s.queue[0].program)
		s.queue = nil
	}
	turns := s.turns
	s.pool.freeMu.Lock()
	s.pool.free = append(s.pool.free, s)
	s.pool.freeMu.Unlock()
	s.pool.turns.Release(turns)
}

// Close ends every box. All slots must have been released.
func (pool *Pool) Close() {
	pool.closing.Go(pool.blanks.close)
	for _, slot := range pool.free {
		for _, kept := range slot.boxes {
			pool.closing.Go(kept.box.Close)
		}
	}
	pool.closing.Wait()
	for _, slot := range pool.free {
		slot.removeFIFOs()
	}
	pool.free = nil
}
