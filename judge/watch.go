package main

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"time"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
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
			if _, reported := errors.AsType[status](err); err != nil && !reported && round.Err() == nil {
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
	sources, err := f.sources(p, paths)
	for _, own := range []*problem.Source{p.Reference, p.Generator, p.Checker.Program, p.Interactor} {
		if own != nil {
			sources = append(sources, *own)
		}
	}
	for _, src := range sources {
		if listing, err := r.List(p, src); err != nil {
			fmt.Fprint(hash, err)
		} else {
			fmt.Fprintf(hash, "%s", listing.Files) // fmt sorts a map's keys
		}
	}
	p.Checker.Program = nil
	fmt.Fprint(hash, err, p.Limits, p.Checker, p.Groups, p.Function, p.Protocol, p.Scoring)
	stamp(hash, p.Languages)
	for _, c := range p.Cases {
		fmt.Fprint(hash, c.Name, c.Group, c.Generate, c.Raw)
		stamp(hash, c.Input)
		stamp(hash, c.Answer)
	}
	return hash.Sum64()
}

// stamp writes the size and time of a file, or else the data itself.
func stamp(w io.Writer, data problem.Data) {
	if data == nil {
		return
	}
	r, err := data()
	if err != nil {
		fmt.Fprint(w, err)
		return
	}
	defer r.Close()
	if file, ok := r.(fs.File); !ok {
		_, _ = io.Copy(w, r) // a failure shows as a change
	} else if info, err := file.Stat(); err == nil {
		fmt.Fprint(w, info.Size(), info.ModTime().UnixNano())
	}
}
