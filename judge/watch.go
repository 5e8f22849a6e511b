package main

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
	"time"

	"example.com/cpjudge/runner"
)

// watchAndRun judges again whenever anything that decides the verdicts changes.
// It looks by reading, not by subscribing to files, so it does not matter how an
// editor saves or what format the problem is in.
func (f *runFlags) watchAndRun(ctx context.Context, named []string) error {
	// With nothing named, it follows the user from one source to the next.
	current := func() (args []string, note string, err error) {
		if len(named) > 0 {
			return named, "", nil
		}
		if args, note, err = f.loneSource(); err == nil && args == nil {
			err = errors.New("--watch needs a source or a problem to watch")
		}
		return args, note, err
	}
	args, _, err := current()
	if err == nil {
		_, _, _, err = f.openWithSources(args)
	}
	if err != nil {
		return err
	}
	reader, err := runner.New(runner.Options{Sandbox: "off"}) // it runs nothing
	if err != nil {
		return err
	}
	defer reader.Close()
	warmth := &runner.Warmth{IsEager: true}
	defer warmth.Close()
	f.options.Warmth = warmth
	var note string
	look := func() uint64 {
		if latest, why, err := current(); err == nil { // an editor may take the file away as it saves
			args, note = latest, why
		}
		return f.fingerprint(reader, args)
	}
	for judged := look(); ctx.Err() == nil; {
		round, outdate := context.WithCancel(ctx)
		done := make(chan struct{})
		if note != "" {
			f.out.Notef("%s", note)
		}
		ofRound := args
		go func() {
			defer close(done)
			err := f.run(round, ofRound)
			if reportable(err) != nil && round.Err() == nil {
				f.out.Error(err)
			}
			if round.Err() == nil {
				f.out.Notef("watching for changes; Ctrl-C stops")
			}
			warmth.Rehearse(ctx, func() bool { return round.Err() == nil })
		}()
		judged = awaitChange(ctx, judged, look, func() string { return stamps(args) })
		outdate()
		<-done
		f.out.Notef("")
	}
	return ctx.Err()
}

// awaitChange returns a new fingerprint once it has held for two looks, so that half a save is not judged.
// It looks now and then, and at once if a glance shows anything new.
func awaitChange(ctx context.Context, old uint64, look func() uint64, glance func() string) uint64 {
	const glancePeriod, lookPeriod = 10 * time.Millisecond, 100 * time.Millisecond
	last, seen, due := old, "", time.Now()
	for {
		select {
		case <-ctx.Done():
			return old
		case <-time.After(glancePeriod):
		}
		start, stamps := time.Now(), glance()
		if stamps == seen && last == old && start.Before(due) {
			continue
		}
		now := look()
		if now != old && now == last {
			return now
		}
		// Looking must not disturb the timings.
		last, seen, due = now, stamps, time.Now().Add(max(lookPeriod, 20*time.Since(start)))
	}
}

// stamps returns the size and the time of each file.
func stamps(paths []string) (all string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			all += fmt.Sprintln(info.Size(), info.ModTime())
		}
	}
	return all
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
	fmt.Fprint(hash, args, digest, digestErr, languages, err)
	for _, src := range sources {
		if listing, err := r.List(p, src); err != nil {
			fmt.Fprint(hash, err)
		} else {
			fmt.Fprintf(hash, "%s", listing.Files) // fmt sorts a map's keys
		}
	}
	return hash.Sum64()
}
