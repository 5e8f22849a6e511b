package toolchain

import (
	"context"
	"errors"
	"io"
	"os"
	"path"
	"strings"
	"sync/atomic"
	"time"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/blame"
	"example.com/cpjudge/runner/sandbox/slots"
)

// A warm compiler has a box of its own, and sees one source at a time, in a scratch folder that is emptied after each.
// Only its successes count: any other build is repeated cold.

const (
	// coldBuilds is how many builds go by before a helper is worth making and starting.
	coldBuilds = 3
	// maxLapses is how many times in a row a helper may end before it is given up.
	maxLapses = 3
	// rehearsals is how many builds it takes the JVM to compile most of a compiler.
	rehearsals = 10
)

// warmLimits are short, since a build that passes them is repeated.
var warmLimits = sandbox.Limits{
	CPU: buildLimits.CPU / 2, Wall: 30 * time.Second, Memory: buildLimits.Memory, Output: buildLimits.Output,
}

// Warmth holds the helpers, and the compilers that have started. Builders may use it one after another.
type Warmth struct {
	// IsEager means that many builds will come one by one, so that even the first is warm.
	IsEager bool

	asked     atomic.Int64 // builds that could be warm
	helpers   cache.Memo[string, *cache.Entry]
	compilers cache.Memo[string, *compiler]
}

// compiler is one language's.
type compiler struct {
	pool    *slots.Pool // keeps its boxes; a build has a slot of the builder's too
	program *slots.Program

	builds, lapses atomic.Int64
	latest         atomic.Pointer[warmBuild]
}

// warmBuild is all that a warm compiler needs to build a recipe.
type warmBuild struct {
	*compiler
	files map[string][]byte
	args  []string
}

// Close ends the compilers.
func (w *Warmth) Close() {
	for c := range w.compilers.Values() {
		c.pool.Close()
	}
	for entry := range w.helpers.Values() {
		entry.Release()
	}
}

// Rehearse builds the latest sources again while more reports true, until their compilers are at full speed.
func (w *Warmth) Rehearse(ctx context.Context, more func() bool) {
	for c := range w.compilers.Values() {
		build := c.latest.Load()
		for i := 0; build != nil && i < rehearsals && c.builds.Load() < rehearsals && more(); i++ {
			usage := build.run(ctx)
			usage.CloseFiles()
			if usage.Files == nil { // it may take long to fail
				break
			}
		}
	}
}

// warmBuild returns nil if the recipe is to be built cold. It may wait for a slot.
func (b *Builder) warmBuild(ctx context.Context, r *Recipe) *warmBuild {
	if r.warm.Build == nil || b.Warmth.asked.Add(1) <= coldBuilds && !b.Warmth.IsEager {
		return nil
	}
	c, err := b.Warmth.compilers.Get(r.key(), func() (*compiler, error) { return b.newCompiler(ctx, r) })
	if err != nil || c.lapses.Load() >= maxLapses {
		return nil
	}
	args := values{entry: r.Entry, sources: r.Sources}.expand(r.Language.Build[1:])
	build := &warmBuild{compiler: c, files: r.Files, args: args}
	c.latest.Store(build)
	return build
}

func (b *Builder) newCompiler(ctx context.Context, r *Recipe) (*compiler, error) {
	helperDir, err := b.Helper(ctx, r.warm.Helper)
	if err != nil {
		return nil, err
	}
	spec := r.tools.spec(r.Language, r.warm.Build, values{})
	for _, word := range spec.Argv {
		spec.Warm = append(spec.Warm, strings.ReplaceAll(word, "{home}", r.tools.Home))
	}
	spec.Argv, spec.HelperDir, spec.Scratch = nil, helperDir, 256<<20
	spec.Forks = true // Kotlin's does
	return &compiler{pool: b.Pool.Twin(), program: &slots.Program{Spec: spec, Owner: blame.Submission}}, nil
}

// run returns no Files unless the build succeeded.
func (w *warmBuild) run(ctx context.Context) sandbox.Usage {
	command := sandbox.Command{Args: w.args, Limits: warmLimits, Put: map[string]*os.File{}, Get: []string{"./"}}
	for name, content := range w.files {
		file, err := sandbox.NewFile()
		if err != nil {
			return sandbox.Usage{}
		}
		defer file.Close()
		if _, err := file.Write(content); err != nil {
			return sandbox.Usage{}
		}
		command.Put[name] = file
	}
	slot, err := w.pool.Acquire(ctx, w.program)
	if err != nil {
		return sandbox.Usage{}
	}
	defer slot.Release()
	ended, err := slot.Run(ctx, w.program, command)
	if errors.Is(err, sandbox.ErrCold) {
		w.lapses.Add(1)
	} else if err == nil {
		w.lapses.Store(0)
	}
	if err != nil || ended.Hit != "" {
		w.builds.Store(0) // the next has a new helper
	} else {
		w.builds.Add(1)
	}
	if !ended.OK() {
		ended.CloseFiles()
		return sandbox.Usage{}
	}
	return ended.Usage
}

// into reports whether the build succeeded, and has then written what it made. It may be called on nil.
func (w *warmBuild) into(ctx context.Context, root *os.Root) (isBuilt bool, err error) {
	if w == nil {
		return false, nil
	}
	usage := w.run(ctx)
	defer usage.CloseFiles()
	for name, file := range usage.Files {
		content, readErr := io.ReadAll(file)
		err = errors.Join(err, readErr, root.MkdirAll(path.Dir(name), 0o755), root.WriteFile(name, content, 0o755))
	}
	return usage.Files != nil, err
}
