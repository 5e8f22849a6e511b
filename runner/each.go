package runner

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/errgroup"
)

// Each does jobs 0 to n-1 side by side, enough at a time to keep the slots busy. It starts no more after one fails,
// and returns the error of the lowest that does.
func (r *Runner) Each(ctx context.Context, n int, job func(i int) error) error {
	step, end := r.count(n)
	defer end()
	errs := make([]error, n)
	jobs, failed := errgroup.WithContext(ctx)
	jobs.SetLimit(r.Jobs() + 1) // one is ready for the next free slot
	for i := 0; i < n && failed.Err() == nil; i++ {
		jobs.Go(func() error {
			defer step()
			errs[i] = job(i)
			return errs[i]
		})
	}
	_ = jobs.Wait() // errs has it
	return cmp.Or(ctx.Err(), cmp.Or(errs...))
}

// count tells [Options.OnProgress] of n steps, unless they are part of some that it is being told of.
func (r *Runner) count(n int) (step, end func()) {
	tell := r.options.OnProgress
	if tell == nil || n < 2 || !r.isCounting.CompareAndSwap(false, true) {
		return func() {}, func() {}
	}
	var mu sync.Mutex
	done := 0
	tell(0, n)
	step = func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		tell(done, n)
	}
	return step, func() {
		tell(0, 0)
		r.isCounting.Store(false)
	}
}
