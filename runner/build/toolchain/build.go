package toolchain

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/blame"
	"example.com/cpjudge/runner/sandbox/slots"
)

// recipeVersion changes whenever this package would build the same source differently.
const recipeVersion = 2

// Builder builds units in the sandbox, and keeps the results in the cache.
type Builder struct {
	Cache  *cache.Cache
	Pool   *slots.Pool
	Warmth *Warmth
	// KeepFailures records compile errors and ReuseFailures believes them. They
	// are otherwise not cached, since installing a library can mend one.
	KeepFailures, ReuseFailures bool

	located   sync.Map // by hash of the language: func() (*Tools, error)
	selfTests sync.Map // by key: the result of one that ran
	wishes    sync.Map // by key: *headerWish
}

// Recipe is a unit and how to build it.
type Recipe struct {
	*Unit
	Key   string
	tools *Tools
	flags []string
	// static links statically where that works: such a program starts three times as fast.
	static    bool
	gold      bool              // see linker.go
	supplied  map[string][]byte // files of the judge's, beside the unit's
	lastFlags []string          // they go with those
	mainJar   string            // if set, its manifest names the entry point
	warm      Warm
}

// Built is a program, or the reason why there is none.
type Built struct {
	Failure string // the compiler's message
	// EncodingAdvice is set if the source may have failed only for its encoding. It is also the last line of Failure.
	EncodingAdvice string
	Cached         bool
	Entry          *cache.Entry
	// Standard is the version of the language that it was built as, if the judge chose one.
	Standard string
	// Warnings are the compiler's, of likely bugs, a line each.
	Warnings []string
	// Rename puts the user's names for the files in a message.
	Rename func(message string) string

	start string // the entry point
	tools *Tools
	l     *Language
	warm  Warm
}

// Spec says how to run the program under a memory limit.
func (b *Built) Spec(memory int64) sandbox.Spec {
	spec := b.tools.spec(b.l, b.l.Run, values{entry: b.start, memory: memory})
	spec.Dir, spec.Forks = b.Entry.Dir, b.l.Driver == driverScript
	spec.Unchecked, spec.Large = b.l.IsUnchecked(), FactsOf(b.l.ID).Large
	return spec
}

// Locate finds a language's toolchain.
func (b *Builder) Locate(ctx context.Context, l *Language) (*Tools, error) {
	key := cache.Key(l, l.trusted(), l.author)
	find, _ := b.located.LoadOrStore(key, sync.OnceValues(func() (*Tools, error) { return locate(ctx, l) }))
	tools, err := find.(func() (*Tools, error))()
	if errors.Is(err, context.Canceled) {
		b.located.Delete(key)
	}
	return tools, err
}

// Plan finds the toolchain, and names the build by all that goes into it.
func (b *Builder) Plan(ctx context.Context, table Table, u *Unit, flags []string, debug bool) (*Recipe, error) {
	l := u.Language
	tools, err := b.Locate(ctx, l)
	if err != nil {
		return nil, err
	}
	if l.Driver == driverScript { // it may call any compiler
		tools = &Tools{Paths: map[string]string{}, Reads: tools.Reads, Env: tools.Env}
		for _, id := range table.IDs() {
			if other, err := b.Locate(ctx, table[id]); err == nil {
				maps.Copy(tools.Paths, other.Paths)
				tools.include(other)
			}
		}
	}
	if debug {
		flags = slices.Concat(l.DebugFlags, flags)
	}
	r := &Recipe{Unit: u, tools: tools, flags: append(slices.Clone(l.Flags), flags...)}
	r.static = !debug && len(l.StaticFlags) > 0 && runtime.GOOS == "linux"
	r.warm, r.gold = r.warmth(), r.mayUseGold()
	r.adaptCommands()
	r.supply()
	r.Key = r.key("program", u.digests(), r.supplied, u.Sources, u.Entry, u.Includes, u.Standard,
		u.crates.key(), r.testlibFlags(), r.gold, r.warningFlags())
	return r, nil
}

//go:embed supplied/stdc++.h
var everyHeader []byte

// supply adds the files that the judge gives a build, and what makes them count.
func (r *Recipe) supply() {
	r.supplied = map[string][]byte{}
	for name, text := range r.Language.Files {
		r.supplied[name] = []byte(text)
	}
	if r.Language.Driver == driverCpp && r.mentions("bits/stdc++.h") {
		r.supplied["supplied/bits/stdc++.h"] = everyHeader
		r.lastFlags = []string{"-idirafter", "supplied"}
	}
	r.supplyPython()
}

func (u *Unit) mentions(word string) bool {
	has := func(text []byte) bool { return bytes.Contains(text, []byte(word)) }
	return slices.ContainsFunc(slices.Collect(maps.Values(u.Files)), has)
}

var onlineJudge = text.Regexp(`^-(D|d|define:)ONLINE_JUDGE(=|$)`)

// adaptCommands gives the recipe a copy of the language, with the commands that the problem asks for.
func (r *Recipe) adaptCommands() {
	unit, language := *r.Unit, *r.Language
	r.Unit, unit.Language = &unit, &language
	if r.OnlyDefines {
		for _, argv := range []*[]string{&language.Build, &language.Link, &language.Run} {
			*argv = slices.DeleteFunc(slices.Clone(*argv), onlineJudge().MatchString)
		}
	}
	if i := slices.Index(language.Run, "-jar"); language.Runtime == "java" && i >= 0 && i+1 < len(language.Run) {
		if jar, isBuilt := strings.CutPrefix(language.Run[i+1], "{dir}/"); isBuilt {
			r.mainJar = jar
		}
	}
	if r.jars != nil {
		r.useJars()
	}
}

func (u *Unit) digests() map[string]string {
	files := map[string]string{}
	for name, content := range u.Files {
		files[fmt.Sprintf("%q", name)] = fmt.Sprintf("%x", sha256.Sum256(content))
	}
	return files
}

// testlibFlags returns the further flags for a problem's own program of one source with testlib, most of which it does not call.
func (r *Recipe) testlibFlags() []string {
	for name := range r.Files {
		if r.Own && len(r.Sources) == 1 && path.Base(name) == "testlib.h" {
			return r.Language.TestlibFlags
		}
	}
	return nil
}

func (r *Recipe) key(parts ...any) string {
	l := r.Language
	return cache.Key(recipeVersion, runtime.GOOS, runtime.GOARCH, l.ID, l.Driver, l.Build, l.Link, l.ModuleBuild, l.Standards, l.StaticFlags, l.Env, r.tools.Identity, r.tools.Env, r.flags, parts)
}

// compileError is a failed build on its way out of the cache, which keeps only successes.
type compileError string

func (e compileError) Error() string { return string(e) }

// encodingError is the failed build of a source that is not UTF-8.
type encodingError struct{ compileError }

func (e encodingError) Unwrap() error { return e.compileError }

// Build returns the recipe's program. A source that does not compile is no error.
func (b *Builder) Build(ctx context.Context, r *Recipe) (*Built, error) {
	built := &Built{Cached: true, tools: r.tools, l: r.Language, warm: r.warm, Rename: r.renamer("")}
	if r.isMisencodedPython() {
		built.Failure, built.EncodingAdvice = pythonEncodingAdvice, pythonEncodingAdvice
		return built, nil
	}
	var err error
	built.Failure, err = b.cannotStart(r)
	if built.Failure != "" || err != nil {
		return built, err
	}
	failures := b.Cache.Journal(r.key("advice and failure", r.Key)) // the first line is the EncodingAdvice
	if b.ReuseFailures && !r.Own {
		kept, _ := os.ReadFile(failures) // there is seldom one
		if advice, message, _ := strings.Cut(string(kept), "\n"); message != "" {
			built.Failure, built.EncodingAdvice = built.Rename(message), advice
			return built, nil
		}
	}
	var warm *warmBuild
	if b.Warmth.IsEager || !b.Cache.Has(r.Key) { // one that is only rehearsed makes the next quick
		warm = b.warmBuild(ctx, r)
	}
	built.Entry, err = b.Cache.Make(r.Key, func(dir string) (note string, err error) {
		built.Cached = false
		standards := b.standards(r)
		slot, err := b.acquire(ctx, b.wish(r, standards[0]))
		if err != nil {
			return "", err
		}
		defer slot.Release()
		j := &job{Builder: b, slot: slot, Recipe: *r, quickly: warm}
		if note, err = j.buildByAnyStandard(ctx, dir, standards); err != nil {
			return "", err
		}
		return note, publish(dir)
	})
	if failure, ok := errors.AsType[compileError](err); ok {
		built.Failure = built.Rename(string(failure))
		if _, ok := errors.AsType[encodingError](err); ok {
			built.EncodingAdvice = encodingAdvice
		}
		if b.KeepFailures && !blame.ReportsSignal(built.Failure) && len(buildLimits.TooLow(sandbox.Ulimits())) == 0 {
			return built, os.WriteFile(failures, []byte(built.EncodingAdvice+"\n"+string(failure)), 0o600)
		}
		return built, nil
	}
	if b.KeepFailures {
		os.Remove(failures)
	}
	if err != nil {
		return built, err
	}
	note := strings.Split(built.Entry.Note, "\n")
	built.start, built.Standard, built.Warnings = note[0], note[1], note[2:]
	if r.choosesStandard() {
		built.Standard = ""
	}
	built.Rename = r.renamer(built.Entry.Dir)
	return built, nil
}

// publish lets any user run what is in dir. The cache's own folders keep others out.
func publish(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() && !entry.Type().IsRegular() {
			return err
		}
		return os.Chmod(path, 0o755)
	})
}
