package search

import (
	"context"
	"iter"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// maxAhead bounds the items that have been started and not yet taken.
const maxAhead = 64

// Loop runs items side by side, with the outcome of running them one by one. Only Run is called from other goroutines.
type Loop[T any] struct {
	Jobs int
	// Run reports whether the item is decisive, which makes later ones needless.
	Run func(context.Context, T) bool
	// Take, if set, gets each ended item in order, and reports whether to go on.
	Take func(T) bool
	// Watch, if set, gets the running items now and then, and whether one was decisive. It reports whether to go on.
	Watch func(running []T, decided bool) bool
}

type job[T any] struct {
	item            T
	cancel          context.CancelFunc
	ended, decisive bool
}

// Over runs items until one is decisive, and returns when all that it started have ended.
func (l Loop[T]) Over(ctx context.Context, items iter.Seq[T]) {
	var group errgroup.Group
	defer func() { _ = group.Wait() }() // an item keeps its own error
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	next, stop := iter.Pull(items)
	defer stop()
	tick := time.NewTicker(100 * time.Millisecond)
	defer tick.Stop()

	var queue []*job[T]
	var decided bool
	ends := make(chan *job[T], l.Jobs)
	for running := 0; ; {
		for ; ctx.Err() == nil && !decided && running < l.Jobs && len(queue) < maxAhead; running++ {
			item, ok := next()
			if !ok {
				break
			}
			own, cancel := context.WithCancel(ctx)
			j := &job[T]{item: item, cancel: cancel}
			queue = append(queue, j)
			group.Go(func() error {
				defer cancel()
				j.decisive = l.Run(own, item)
				ends <- j
				return nil
			})
		}
		if running == 0 {
			return
		}
		select {
		case j := <-ends:
			running--
			j.ended = true
			if j.decisive {
				decided = true
				for _, later := range queue[slices.Index(queue, j):] {
					later.cancel()
				}
			}
		case <-tick.C:
			if l.Watch != nil && !l.Watch(unended(queue), decided) {
				return
			}
		}
		for ; len(queue) > 0 && queue[0].ended; queue = queue[1:] {
			if ctx.Err() != nil || l.Take != nil && !l.Take(queue[0].item) || queue[0].decisive {
				return
			}
		}
	}
}

func unended[T any](jobs []*job[T]) (items []T) {
	for _, j := range jobs {
		if !j.ended {
			items = append(items, j.item)
		}
	}
	return items
}
