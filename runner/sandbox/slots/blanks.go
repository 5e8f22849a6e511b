package slots

import (
	"sync"

	"example.com/cpjudge/runner/sandbox"
)

// maxBlanks is enough for the samples of most problems.
const maxBlanks = 3

// blanks are boxes that were started while a compiler had one core, for the program that it was making.
type blanks struct {
	once     sync.Once
	starting sync.WaitGroup
	mu       sync.Mutex
	ready    []*sandbox.Box
}

// start makes some in the background, the first time that it is called.
func (b *blanks) start(level sandbox.Level, n int) {
	b.once.Do(func() {
		b.starting.Go(func() {
			for range min(n, maxBlanks) {
				if box, err := sandbox.Blank(level, false); err == nil { // or else the real one reports it
					b.mu.Lock()
					b.ready = append(b.ready, box)
					b.mu.Unlock()
				}
			}
		})
	})
}

// take returns nil if none is ready.
func (b *blanks) take() (box *sandbox.Box) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.ready) > 0 {
		box, b.ready = b.ready[0], b.ready[1:]
	}
	return box
}

func (b *blanks) close() {
	b.starting.Wait()
	for box := b.take(); box != nil; box = b.take() {
		box.Close()
	}
}
