package cache

import (
	"context"
	"errors"
	"iter"
	"sync"
)

// Memo computes a value once per key, and keeps it in memory. A cancelled attempt does not count.
type Memo[K comparable, V any] struct{ cells sync.Map }

type cell[V any] struct {
	sync.Mutex
	done  bool
	value V
	err   error
}

// Get returns the key's value, and computes it if no earlier call has.
func (m *Memo[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	found, ok := m.cells.Load(key)
	if !ok {
		found, _ = m.cells.LoadOrStore(key, new(cell[V]))
	}
	c := found.(*cell[V])
	c.Lock()
	defer c.Unlock()
	if !c.done {
		c.value, c.err = compute()
		c.done = !errors.Is(c.err, context.Canceled) && !errors.Is(c.err, context.DeadlineExceeded)
	}
	return c.value, c.err
}

// Values returns those that have been computed without an error.
func (m *Memo[K, V]) Values() iter.Seq[V] {
	return func(yield func(V) bool) {
		for _, found := range m.cells.Range {
			c := found.(*cell[V])
			c.Lock()
			value, ok := c.value, c.done && c.err == nil
			c.Unlock()
			if ok && !yield(value) {
				return
			}
		}
	}
}
