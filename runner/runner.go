// Package runner builds, runs and judges programs.
//
// [Open] finds a problem in any format, and [Overrides] lay a user's flags over it. [Runner.Load] makes a [Task] of
// that, which builds a source into a [Program] and judges it. Every process, compilers included, runs in a sandbox
// on one of the Runner's slots, so all methods may be called from any number of goroutines.
//
// Verdicts are values. An error means that the judge could not do its work.
//
// The sandbox starts the running executable again under a private name, which
// an init function recognises; packages initialised earlier should not mind.
package runner

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/build/config"
	"example.com/cpjudge/runner/build/program"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/slots"
)

const (
	defaultCacheSize = "2GiB"
	maxJobs          = 1024
)

// Options configure a Runner. The zero value is ready for use.
type Options struct {
	// Jobs is the number of slots; 0 means one for each core.
	Jobs int
	// Sandbox is "auto" (the best level available), "require" (the same, but never none), "off", or a level
	// to insist on: "namespaces" or "landlock". The default is the key sandbox in config.toml, or else "auto".
	// Where "auto" finds no sandbox, a problem that brings code is refused; see [Runner.Admit].
	Sandbox string
	// RequireSandbox makes "auto" mean "require", for those who judge other people's submissions.
	RequireSandbox bool
	// OnNoSandbox is called before anything runs, if "auto" finds only the level none.
	// It must not call the Runner.
	OnNoSandbox func()
	// OnWarning is called before judging, once for each limit that cannot be applied as
	// stated, or may not be what is meant.
	// It must not call the Runner.
	OnWarning func(message string)
	// OnProgress is told how far each series of steps has come, starting with none done. It must not call the Runner.
	OnProgress func(done, of int)
	// CacheDir defaults to $JUDGE_CACHE, or else to judge in [os.UserCacheDir].
	CacheDir string
	// Remember keeps results in the cache, and judges or validates again only what has
	// changed. With Fresh as well, it runs everything again, and stores the new results.
	Remember, Fresh bool
	// Precompile lets Close leave a low-priority process behind, to precompile a
	// C++ header that would have made builds faster.
	Precompile bool
	// Python is "pypy" or "cpython", to run every submission in Python with that. If it is empty, a #! line decides.
	Python string
	// Warmth, if set, keeps compilers started for later Runners. The caller closes it.
	Warmth *Warmth
}

// Runner owns the slots and the cache.
type Runner struct {
	options   Options
	cacheSize int64
	host      *program.Host

	journals   sync.Map // of validations: by path, a function that opens it once
	digests    fileDigests
	warned     sync.Map // by message
	isCounting atomic.Bool
}

// New returns a Runner, which must be closed.
func New(options Options) (*Runner, error) {
	if options.Jobs < 0 || options.Jobs > maxJobs {
		return nil, fmt.Errorf("the number of jobs must be from 1 to %d", maxJobs)
	}
	go toolchain.BuiltIn() // read it while the caller loads a problem
	sandbox.Ulimits()      // raises the soft ones before any box inherits them
	options.Jobs = cmp.Or(options.Jobs, slots.Cores())
	var err error
	if options.Sandbox, err = options.sandboxChoice(); err != nil {
		return nil, err
	}
	pythons := []string{"", "pypy", "pypy3", "cpython", "python", "python3"}
	if !slices.Contains(pythons, strings.ToLower(options.Python)) {
		return nil, fmt.Errorf("there is no Python named %q; use pypy or cpython", options.Python)
	}
	r := &Runner{options: options, host: &program.Host{Pool: slots.NewPool(options.Jobs), Python: options.Python}}
	r.host.Pool.Levels = sandboxChoices[options.Sandbox]
	if options.Sandbox == "auto" {
		r.host.Pool.OnNone = options.OnNoSandbox
	}

	dir := cmp.Or(options.CacheDir, os.Getenv("JUDGE_CACHE"))
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("there is no place for the cache: %w; set JUDGE_CACHE to a folder", err)
		}
		dir = filepath.Join(base, "judge")
	}
	if r.cacheSize, err = problem.ParseSize(cmp.Or(os.Getenv("JUDGE_CACHE_SIZE"), defaultCacheSize)); err != nil {
		return nil, fmt.Errorf("JUDGE_CACHE_SIZE: %w", err)
	}
	if r.host.Cache, err = cache.Open(dir); err != nil {
		return nil, err
	}
	r.host.Builder = &toolchain.Builder{
		Cache: r.host.Cache, Pool: r.host.Pool, Warmth: cmp.Or(options.Warmth, &Warmth{}),
		KeepFailures: options.Remember, ReuseFailures: options.Remember && !options.Fresh,
	}
	if options.Sandbox == "auto" || options.Sandbox == "off" {
		return r, nil
	} else if level, reasons := r.host.Pool.Level(); level == sandbox.None {
		return nil, &program.NoSandboxError{Reasons: reasons}
	}
	return r, nil
}

// sandboxChoice returns the key of sandboxChoices that the options and the user's config.toml ask for.
func (o Options) sandboxChoice() (string, error) {
	choice, where := o.Sandbox, ""
	if choice == "" {
		user, err := config.Read()
		if err != nil {
			return "", err
		}
		choice, where = cmp.Or(user.Sandbox, "auto"), config.Path()+": "
	}
	if _, ok := sandboxChoices[choice]; !ok {
		return "", fmt.Errorf("%sthe sandbox cannot be %q; use auto, require or off", where, choice)
	} else if choice == "auto" && o.RequireSandbox {
		return "require", nil
	}
	return choice, nil
}

// Admit returns an error if there is no sandbox, it was not turned off, and p brings code: any program,
// grader, header or language table that is not bundled and does not come from [OpenSource] or [os.DirFS].
// Nothing is built for such a problem.
func (r *Runner) Admit(p *problem.Problem) error { return r.host.Admit(p) }

// Jobs returns the number of slots.
func (r *Runner) Jobs() int { return r.options.Jobs }

// Sandbox returns the level of isolation in use: "namespaces", "landlock" or "none".
func (r *Runner) Sandbox() string {
	level, _ := r.host.Pool.Level()
	return string(level)
}

// Close ends the sandbox's processes and trims the cache to its size. No other
// method may be running, and the Runner's programs cannot be used afterwards.
func (r *Runner) Close() error {
	r.host.Pool.Close()
	r.host.Release()
	if r.options.Warmth == nil {
		r.host.Builder.Warmth.Close()
	}
	for _, open := range r.journals.Range {
		open.(func() io.Closer)().Close()
	}
	err := r.host.Cache.KeepWithin(r.cacheSize)
	if r.options.Precompile {
		r.host.Builder.Precompile()
	}
	return err
}

// Clean empties the cache of all that no judge is using, and returns its place and the bytes freed.
func (r *Runner) Clean() (dir string, freed int64, err error) {
	freed, err = r.host.Cache.Trim(0)
	return r.host.Cache.Dir, freed, err
}

// warnOfLimits names the limits that this machine's own may undercut.
func (r *Runner) warnOfLimits(limits problem.Limits) {
	for _, ulimit := range program.BoxLimits(limits).TooLow(sandbox.Ulimits()) {
		r.warn(fmt.Sprintf("%v; a program that may have failed for that gets JE", ulimit))
	}
}

func (r *Runner) warn(message string) {
	if _, said := r.warned.LoadOrStore(message, true); !said && r.options.OnWarning != nil {
		r.options.OnWarning(message)
	}
}
