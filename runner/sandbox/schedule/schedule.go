// Package schedule spreads numbered jobs over the slots, and passes their results on in order. It knows no result's meaning.
package schedule

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/cpjudge/runner/sandbox/blame"
	"example.com/cpjudge/runner/sandbox/slots"
)

const (
	// While jobs take less than quick, a worker keeps more queued at its slot,
	// which hides the judge's own work behind the program's. It fills the queue to
	// at most maxDepth jobs or maxStaged bytes whenever it is down to lowWater.
	quick                         = 5 * time.Millisecond
	maxDepth, lowWater, maxStaged = 40, 10, 1 << 20
	// maxBatch is how many jobs a worker runs before it lets others have the slot.
	maxBatch = 500
)

// Job is one piece of work.
type Job[R any] interface {
	// Start begins it on a slot, and returns the bytes of memory that it holds until Finish.
	Start(*slots.Slot) (staged int64)
	// Finish waits for it. If it is not done, Result needs the slot to have been released.
	Finish(context.Context, *slots.Slot) (took time.Duration, done bool)
	Result(context.Context) R
}

// Ready returns a job that has nothing left to do.
func Ready[R any](result R) Job[R] { return ready[R]{result} }

type ready[R any] struct{ result R }

func (ready[R]) Start(*slots.Slot) int64                                   { return 0 }
func (ready[R]) Finish(context.Context, *slots.Slot) (time.Duration, bool) { return 0, true }
func (r ready[R]) Result(context.Context) R                                { return r.result }

// Plan is a list of jobs, and what to do with their results.
type Plan[R any] struct {
	Pool    *slots.Pool
	Workers int
	Program *slots.Program // a slot that has run it lately is preferred
	// Queue lets a job start behind others that are under way on its slot.
	Queue bool
	// Known has an entry for each job: nil, or else its result, so that it need not run.
	Known []*R
	New   func(i int) Job[R]
	// Done is called with each result as it comes, from any goroutine. It may
	// change the result, and returns true to skip all later jobs.
	Done func(i int, result *R) (stop bool)
	// Skip, if set, reports whether the results so far make a job needless. That holds even for
	// one that has run already, so that what is skipped does not depend on which job ended first.
	Skip func(i int) bool
	// Emit is called for each job in order, never twice at once. The result of one that was skipped is nil.
	Emit func(i int, result *R)
}

// run is one call of Run.
type run[R any] struct {
	Plan[R]

	mu      sync.Mutex
	waiting map[int]*R // results that are ahead of their turn
	next    int        // the lowest job that no worker has taken
	emitted int
	cut     int // jobs from here on are skipped
	workers []*worker
}

// worker takes jobs in order, and runs them on one slot at a time.
type worker struct {
	cancel context.CancelFunc // ends a worker whose jobs are no longer wanted
	oldest int                // its lowest unfinished job; guarded by run.mu
}

type numbered[R any] struct {
	Job[R]
	i int
}

// Run does the jobs. Only cancellation, or a panic, is an error.
func Run[R any](ctx context.Context, plan Plan[R]) error {
	r := &run[R]{Plan: plan, waiting: map[int]*R{}, cut: len(plan.Known)}
	for i, result := range plan.Known {
		if result != nil {
			r.record(i, result)
		}
	}
	var group errgroup.Group
	works := make([]func() error, min(plan.Workers, len(plan.Known)-r.emitted))
	for i := range works {
		own, cancel := context.WithCancel(ctx)
		defer cancel()
		w := &worker{cancel: cancel}
		r.workers = append(r.workers, w)
		works[i] = func() (err error) {
			defer blame.RecoverAs(&err)
			for own.Err() == nil && r.runBatch(own, w) {
			}
			return ctx.Err()
		}
	}
	if len(works) == 1 { // as in each round of a search, where waking another thread would show
		return works[0]()
	}
	for _, work := range works {
		group.Go(work)
	}
	return group.Wait()
}

// runBatch holds a slot for one job, or for a run of quick ones. It reports whether there may be more.
func (r *run[R]) runBatch(ctx context.Context, w *worker) bool {
	slot, err := r.Pool.Acquire(ctx, r.Program)
	if err != nil {
		return false
	}
	undone, more := r.runOn(ctx, w, slot)
	for _, job := range undone {
		r.conclude(ctx, job)
	}
	return more
}

// runOn releases the slot, and returns the jobs that wait for that.
func (r *run[R]) runOn(ctx context.Context, w *worker, slot *slots.Slot) (undone []numbered[R], more bool) {
	defer slot.Release()
	var queue []numbered[R]
	var pace time.Duration // how long the last job took
	more, depth := true, 1
	for taken := 0; ; queue = queue[1:] {
		if len(queue) <= min(depth-1, lowWater) {
			for staged := int64(0); more && len(queue) < depth && taken < maxBatch && staged < maxStaged; taken++ {
				var job numbered[R]
				if job, more = r.take(w, queue); more {
					queue, staged = append(queue, job), staged+job.Start(slot)
				}
			}
			time.Sleep(pace * time.Duration(len(queue)-lowWater)) // results are cheaper to collect in bursts
		}
		if len(queue) == 0 {
			return undone, more
		}
		job := queue[0]
		took, done := job.Finish(ctx, slot)
		if done {
			r.conclude(ctx, job)
		} else {
			undone = append(undone, job)
		}
		pace = took
		if took > quick || len(undone) > 0 {
			depth, pace = 0, 0
		} else if r.Queue && depth > 0 {
			// Should the jobs turn slow, no worker holds much more than its share.
			depth = max(2, min(maxDepth, (len(r.Known)-job.i)/(8*r.Pool.Size())))
		}
	}
}

// take returns the next job to run. unfinished are those that the worker has already.
func (r *run[R]) take(w *worker, unfinished []numbered[R]) (numbered[R], bool) {
	r.mu.Lock()
	for r.next < r.cut && (r.Known[r.next] != nil || r.skips(r.next)) {
		r.next++
	}
	i, ok := r.next, r.next < r.cut
	r.next, w.oldest = i+1, i
	if len(unfinished) > 0 {
		w.oldest = unfinished[0].i
	}
	r.mu.Unlock()
	if !ok {
		return numbered[R]{}, false
	}
	return numbered[R]{r.New(i), i}, true
}

func (r *run[R]) conclude(ctx context.Context, job numbered[R]) {
	result := job.Result(ctx)
	if ctx.Err() == nil {
		r.record(job.i, &result)
	}
}

// record takes a job's result, and passes on all that are now in order.
func (r *run[R]) record(i int, result *R) {
	stop := r.Done(i, result)
	r.mu.Lock()
	defer r.mu.Unlock()
	if i >= r.cut {
		return
	}
	r.waiting[i] = result
	if stop {
		r.cut = i + 1
		for _, w := range r.workers {
			if w.oldest > i {
				w.cancel()
			}
		}
	}
	for ; r.emitted < len(r.Known); r.emitted++ {
		result := r.waiting[r.emitted]
		if r.skips(r.emitted) {
			result = nil
		} else if result == nil {
			return
		}
		r.Emit(r.emitted, result)
		delete(r.waiting, r.emitted)
	}
}

func (r *run[R]) skips(i int) bool { return i >= r.cut || r.Skip != nil && r.Skip(i) }
