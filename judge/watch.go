package main

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"time"

	"example.com/cpjudge/runner"
)

// watchAndRun judges again whenever anything that decides the verdicts changes.
// It looks by reading, not by subscribing to files, so it does not matter how an
// editor saves or what format the problem is in.
func (f *runFlags) watchAndRun(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return errors.New("--watch needs a source or a problem to watch")
	}
	if _, _, _, err := f.openWithSources(args); err != nil {
		return err
	}
	reader, err := runner.New(runner.Options{Sandbox: "off"}) // it runs nothing
	if err != nil {
		return err
	}
	defer reader.Close()
	for judged := f.fingerprint(reader, args); ctx.Err() == nil; {
		round, outdate := context.WithCancel(ctx)
		done := make(chan struct{})
		go func() {
			defer close(done)
			err := f.run(round, args)
			if reportable(err) != nil && round.Err() == nil {
				f.out.Error(err)
			}
			if round.Err() == nil {
				f.out.Notef("watching for changes; Ctrl-C stops")
			}
		}()
		judged = awaitChange(ctx, judged, func() uint64 { return f.fingerprint(reader, args) })
		outdate()
		<-done
		f.out.Notef("")
	}
	return ctx.Err()
}

// awaitChange returns a new fingerprint once it has held for two looks, so that half a save is not judged.
func awaitChange(ctx context.Context, old uint64, look func() uint64) uint64 {
	const period = 100 * time.Millisecond
	for last, pause := old, period; ; {
		select {
		case <-ctx.Done():
			return old
		case <-time.After(pause):
		}
		start, now := time.Now(), look()
		if now != old && now == last {
			return now
		}
		last, pause = now, max(period, 20*time.Since(start)) // looking must not disturb the timings
	}
}

func (f *runFlags) fingerprint(r *runner.Runner, args []string) uint64 {
	hash := fnv.New64a()
	p, _, paths, err := f.openWithSources(args)
	if err != nil {
		fmt.Fprint(hash, err)
		return hash.Sum64()
	}
	digest, digestErr := r.Digest(p)
	languages, _ := textOf(p.Languages) // the set has just been read
	sources, err := f.sources(p, paths)
	fmt.Fprint(hash, digest, digestErr, languages, err)
	for _, src := range sources {
		if listing, err := r.List(p, src); err != nil {
			fmt.Fprint(hash, err)
		} else {
			fmt.Fprintf(hash, "%s", listing.Files) // fmt sorts a map's keys
		}
	}
	return hash.Sum64()
}
