package toolchain

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/slots"
)

// Precompiling bits/stdc++.h takes as long as two builds and makes each later
// one several times faster. Nobody waits for it unless many builds are coming:
// it is left to a process that outlives the judge, at the lowest priority.

const (
	precompilerName = "judge-precompiler"
	// manyBuilds is the count of builds, one after another, at which the header is made at once.
	manyBuilds = 8
	// forwardingHeader lies beside the precompiled one. GCC opens it if a source includes the header a second time.
	forwardingHeader = "#include_next <bits/stdc++.h>\n"
)

// headerWish is all that another process needs to precompile the header.
type headerWish struct {
	Cache, Key string
	Spec       sandbox.Spec

	waiting, started atomic.Int64 // builds that would use it
	due              atomic.Bool  // this judge makes it, and builds wait for that
	making           sync.RWMutex
}

func init() {
	if len(os.Args) != 1 || os.Args[0] != precompilerName {
		return
	}
	var wish headerWish
	if json.NewDecoder(os.Stdin).Decode(&wish) != nil {
		os.Exit(1)
	}
	// On Linux this sets only this thread's priority; init's goroutine stays on it, and boxes inherit it.
	_ = syscall.Setpriority(syscall.PRIO_PROCESS, 0, 19)
	pool := slots.NewPool(1)
	pool.Levels = []sandbox.Level{wish.Spec.Level}
	pool.OnNone = func() { // nobody is there to be warned
		if wish.Spec.Level != sandbox.None {
			os.Exit(1)
		}
	}
	slot, _ := pool.Acquire(context.Background(), nil) // it cannot be cancelled
	wish.grant(context.Background(), &cache.Cache{Dir: wish.Cache}, slot)
	os.Exit(0)
}

// wish returns the header that the recipe could use, or nil.
func (b *Builder) wish(r *Recipe, standard string) *headerWish {
	uses := func(name string) bool { return bytes.Contains(r.Files[name], []byte("bits/stdc++.h")) }
	l := r.Language
	if l.Driver != driverCpp || !slices.ContainsFunc(r.Sources, uses) || !slices.Contains(l.Build, "{sources}") {
		return nil
	}
	spec := r.tools.spec(l, l.Build, values{standard: standard, sources: []string{"all.hpp"}, flags: append(slices.Clone(r.flags), "-c"), memory: buildLimits.Memory})
	spec.Level, _ = b.Pool.Level()
	key := r.key("precompiled header", forwardingHeader, standard)
	wish, _ := b.wishes.LoadOrStore(key, &headerWish{Cache: b.Cache.Dir, Key: key, Spec: spec})
	return wish.(*headerWish)
}

// acquire waits for a slot to build on. If enough builds want a header that is missing, that is made first.
func (b *Builder) acquire(ctx context.Context, wish *headerWish) (*slots.Slot, error) {
	if wish == nil || b.Cache.Has(wish.Key) {
		return b.Pool.Acquire(ctx, nil)
	}
	wish.waiting.Add(1)
	slot, err := b.Pool.Acquire(ctx, nil)
	waiting, started := wish.waiting.Add(-1)+1, wish.started.Add(1)
	if waiting > int64(max(2, 2*b.Pool.Size()-2)) || started >= manyBuilds { // with a slot for each, nobody would gain
		wish.due.Store(true)
	}
	if err != nil || !wish.due.Load() {
		return slot, err
	}
	if wish.making.TryLock() {
		defer wish.making.Unlock()
		wish.grant(ctx, b.Cache, slot)
		return slot, nil
	}
	slot.Release() // for work that needs no header
	wish.making.RLock()
	defer wish.making.RUnlock()
	return b.Pool.Acquire(ctx, nil)
}

// grant makes the header, unless somebody else is at it. A compiler that cannot
// leaves an empty entry, so that it is not asked again.
func (w *headerWish) grant(ctx context.Context, c *cache.Cache, slot *slots.Slot) {
	claim, err := c.TryLock(w.Key)
	if err != nil {
		return
	}
	defer claim.Close()
	entry, err := c.Make(w.Key, func(dir string) (string, error) {
		spec := w.Spec
		spec.Dir, spec.Build, spec.Scratch = dir, true, 1<<30
		if err := errors.Join(os.WriteFile(filepath.Join(dir, "all.hpp"), []byte("#include <bits/stdc++.h>\n"), 0o644), os.Mkdir(filepath.Join(dir, "bits"), 0o755)); err != nil {
			return "", err
		}
		usage, err := slot.RunOnce(ctx, spec, sandbox.Command{Limits: buildLimits})
		if err != nil || usage.Hit == sandbox.Wall {
			return "", errors.Join(err, errors.New("not finished"))
		}
		root, err := os.OpenRoot(dir) // the compiler may have left links
		if err != nil {
			return "", err
		}
		if usage.OK() {
			_ = root.Rename("main", "bits/stdc++.h.gch") // a build command of the user's may name it otherwise
		}
		return "", errors.Join(root.WriteFile("bits/stdc++.h", []byte(forwardingHeader), 0o644), root.Close())
	})
	if err == nil { // builds work without it
		entry.Release()
	}
}

// Precompile starts making, in the background, the headers that builds lacked.
func (b *Builder) Precompile() {
	for _, value := range b.wishes.Range {
		if wish := value.(*headerWish); !wish.due.Load() && !b.Cache.Has(wish.Key) {
			_ = wish.startInBackground() // builds work without it
		}
	}
}

func (w *headerWish) startInBackground() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	message, err := sandbox.NewFile()
	if err != nil {
		return err
	}
	defer message.Close()
	if err := json.NewEncoder(io.NewOffsetWriter(message, 0)).Encode(w); err != nil {
		return err
	}
	cmd := &exec.Cmd{Path: self, Args: []string{precompilerName}, Dir: "/", Stdin: message, SysProcAttr: &syscall.SysProcAttr{Setsid: true}}
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }() // reaps it, should the judge live that long
	return nil
}
