package stress

import (
	"context"
	"iter"
	"slices"
	"time"
)

// maxAhead bounds the trials that have ended and wait for an earlier one.
const maxAhead = 64

// race runs trials side by side, with the outcome of running them one by one.
type race struct {
	jobs int
	// run reports whether the trial is decisive, which makes later ones needless.
	run func(context.Context, *trial) bool
	// take gets each ended trial in order, and reports whether to go on.
	take func(*trial) bool
	// watch, if set, gets the running trials now and then, and whether one that has ended is decisive. It reports whether to go on.
	watch func(running []*trial, decided bool) bool
}

type entrant struct {
	*trial
	cancel          context.CancelFunc
	ended, decisive bool
}

// over runs trials until one is decisive, and returns when all that it started have ended.
func (r race) over(ctx context.Context, trials iter.Seq[*trial]) {
	next, stop := iter.Pull(trials)
	defer stop()
	tick := time.NewTicker(100 * time.Millisecond)
	defer tick.Stop()
	var queue []*entrant
	ends, running, decided := make(chan *entrant), 0, false
	defer func() {
		cancelAll(queue)
		for range running {
			<-ends
		}
	}()
	for {
		for !decided && running < r.jobs && len(queue) < r.jobs+maxAhead {
			t, ok := next()
			if !ok {
				break
			}
			own, cancel := context.WithCancel(ctx)
			e := &entrant{trial: t, cancel: cancel}
			queue, running = append(queue, e), running+1
			go func() {
				e.decisive = r.run(own, t)
				cancel()
				ends <- e
			}()
		}
		if running == 0 {
			return
		}
		select {
		case e := <-ends:
			if running, e.ended = running-1, true; e.decisive {
				decided = true
				cancelAll(queue[slices.Index(queue, e)+1:])
			}
		case <-tick.C:
			if r.watch != nil && !r.watch(unended(queue), decided) {
				return
			}
		}
		for ; len(queue) > 0 && queue[0].ended; queue = queue[1:] {
			if ctx.Err() != nil || !r.take(queue[0].trial) || queue[0].decisive {
				return
			}
		}
	}
}

func cancelAll(entrants []*entrant) {
	for _, e := range entrants {
		e.cancel()
	}
}

func unended(entrants []*entrant) (trials []*trial) {
	for _, e := range entrants {
		if !e.ended {
			trials = append(trials, e.trial)
		}
	}
	return trials
}
