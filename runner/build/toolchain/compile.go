package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/sys/unix"

	"example.com/cpjudge/runner/build/harness"
	"example.com/cpjudge/runner/sandbox"
	"example.com/cpjudge/runner/sandbox/slots"
)

var (
	buildLimits = sandbox.Limits{CPU: 30 * time.Second, Wall: 90 * time.Second, Memory: 2 << 30, Output: 512 << 20}
	// moduleLimits are for a build that compiles Go's standard library too.
	moduleLimits = sandbox.Limits{CPU: 3 * time.Minute, Wall: 4 * time.Minute, Memory: buildLimits.Memory, Output: buildLimits.Output}
)

// job is one build on a slot.
type job struct {
	*Builder
	slot *slots.Slot
	Recipe
	standard  string
	header    *headerWish // nil if the source has no use for it
	headerDir string      // where that is, if it has been made
	quickly   *warmBuild  // nil if it is built cold
	warnings  *[]string   // of the last step that worked, in any attempt
	stopped   bool        // a compiler went past its limits
}

// brokenError is the failure of a toolchain's self-test.
type brokenError struct{ language, message string }

func (e brokenError) Error() string {
	return fmt.Sprintf("the %s toolchain cannot build even a trivial program; check the build flags, or run judge doctor:\n%s", e.language, e.message)
}

// build compiles in dir, and returns the entry point. Before it blames the
// source it makes sure that the toolchain can build anything at all.
func (j *job) build(ctx context.Context, dir string) (entry string, err error) {
	noStatic := j.Cache.Journal(j.key("no static libraries"))
	j.static = j.static && !exists(noStatic)
	entry, err = j.compile(ctx, dir)
	if _, failed := errors.AsType[compileError](err); !failed {
		return entry, err
	}
	broken := j.selfTest(ctx)
	if broken != nil && j.static {
		j.static = false
		if broken = j.selfTest(ctx); broken == nil {
			_ = os.WriteFile(noStatic, nil, 0o600) // without it, the next build finds this out again
			return j.compile(ctx, dir)
		}
	}
	if message, ok := errors.AsType[compileError](broken); ok {
		return "", brokenError{j.Language.Name, string(message)}
	}
	return "", cmp.Or(broken, err)
}

// SelfTestUnit returns a program that prints the sum of two numbers, or nil if the language has none.
func (l *Language) SelfTestUnit() *Unit {
	if l.SelfTest == "" {
		return nil
	}
	name := l.fileName("Main")
	return &Unit{Language: l, Files: map[string][]byte{name: []byte(l.SelfTest)}, Sources: []string{name}, Entry: name}
}

func (j *job) selfTest(ctx context.Context) error {
	test := *j
	test.Unit, test.header, test.quickly, test.warnings = j.Language.SelfTestUnit(), nil, nil, new([]string)
	key := j.key(j.static, j.standard)
	if _, passed := j.selfTests.Load(key); passed || test.Unit == nil {
		return nil
	}
	draft, err := j.Cache.Draft()
	if err != nil {
		return err
	}
	defer draft.Discard()
	if _, err = test.compile(ctx, draft.Dir); err == nil {
		j.selfTests.Store(key, true)
	}
	return err
}

// compile takes the short cuts that it can, and goes without any that may have spoilt the result.
func (j *job) compile(ctx context.Context, dir string) (entry string, err error) {
	attempt, isWhole := *j, func() bool { return true }
	if j.header != nil {
		if header, check := j.Cache.GetUnchecked(j.header.Key); header != nil {
			defer header.Release()
			attempt.headerDir, isWhole = header.Dir, sync.OnceValue(check)
			go isWhole() // it is large
		}
	}
	entry, err = attempt.runSteps(ctx, dir)
	if !isWhole() {
		attempt.headerDir = ""
		entry, err = attempt.runSteps(ctx, dir)
	}
	if attempt.gold && failedToLink(err) {
		attempt.gold = false
		entry, err = attempt.runSteps(ctx, dir)
	}
	j.stopped = j.stopped || attempt.stopped
	return entry, err
}

func (j *job) runSteps(ctx context.Context, dir string) (entry string, err error) {
	// A failed attempt may have left links in dir.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	files := maps.Clone(j.Files)
	maps.Copy(files, j.supplied)
	for name, content := range files {
		err := errors.Join(root.MkdirAll(filepath.Dir(name), 0o755), root.WriteFile(name, content, 0o755))
		if isNameClash(err) {
			return "", compileError(fmt.Sprintf("the file %s cannot be made: its name is too long, or is also that of a folder", name))
		}
		if err != nil {
			return "", err
		}
	}
	l, limits := j.Language, buildLimits
	steps := [][]string{l.Build, l.Link}
	v := values{entry: j.Entry, standard: j.standard, sources: j.Sources, flags: slices.Concat(j.flags, j.testlibFlags(), j.lastFlags), memory: limits.Memory}
	v.flags = append(j.warningFlags(), v.flags...) // the user's own may turn them off
	if j.static {
		v.flags = append(v.flags, l.StaticFlags...)
	}
	if j.gold {
		v.flags = append(v.flags, goldFlags...)
	}
	for _, include := range j.Includes {
		v.flags = append(v.flags, "-I"+include)
	}
	var reads []string
	switch {
	case l.Driver == driverScript && j.Files["build"] != nil:
		steps = [][]string{{"{dir}/build"}}
	case l.ModuleBuild != nil && j.Files["go.mod"] != nil:
		steps, limits = [][]string{l.ModuleBuild}, moduleLimits
	case l.needsGoLibrary():
		library, err := j.goLibrary(ctx, root)
		if err != nil {
			return "", err
		}
		defer library.Release()
		defer os.Remove(filepath.Join(dir, "main.a"))
		reads = []string{library.Dir}
	case j.crates != nil:
		built, flags, err := j.buildCrates(ctx)
		if err != nil {
			return "", err
		}
		defer built.Release()
		reads, v.flags = []string{built.Dir}, append(v.flags, flags...)
	case j.headerDir != "": // GCC looks there first, and uses what it finds only where the result is the same
		reads, v.flags = []string{j.headerDir}, append(v.flags, "-I"+j.headerDir)
	}
	if isBuilt, err := j.quickly.into(ctx, root); err != nil {
		return "", err
	} else if isBuilt {
		steps = nil
	}
	for _, argv := range steps {
		if len(argv) == 0 {
			continue
		}
		spec := j.tools.spec(l, argv, v)
		spec.Reads = append(spec.Reads, reads...)
		said, err := j.step(ctx, spec, dir, limits)
		if err != nil {
			return "", err
		}
		*j.warnings, v.flags = j.likelyBugs(said), nil
	}
	if entry = j.Entry; l.Driver == driverJava {
		if entry = j.mainClass(root.FS()); entry == "" {
			return "", compileError("no class has a public static void main(String[] args)")
		}
	}
	if j.mainJar != "" {
		if entry, err = j.mainOfJar(root, j.mainJar); entry == "" || err != nil {
			return "", cmp.Or[error](err, compileError("there is no main function"))
		}
	}
	if j.Probe {
		return entry, j.probe(ctx, dir, entry)
	}
	return entry, nil
}

// isNameClash reports whether a source's own choice of names kept a file from being written.
func isNameClash(err error) bool {
	clashes := []error{unix.EISDIR, unix.ENOTDIR, unix.EEXIST, unix.ENAMETOOLONG, unix.EILSEQ}
	return slices.ContainsFunc(clashes, func(clash error) bool { return errors.Is(err, clash) })
}

// step runs one command of a build, and returns what it said.
func (j *job) step(ctx context.Context, spec sandbox.Spec, dir string, limits sandbox.Limits) (string, error) {
	spec.Dir, spec.Build, spec.Scratch = dir, true, 1<<30
	usage, err := j.slot.RunOnce(ctx, spec, sandbox.Command{Limits: limits})
	message := strings.TrimSpace(string(usage.Stderr))
	var disk unix.Statfs_t
	switch {
	case err != nil:
		return "", err
	case usage.Hit != "":
		j.stopped = true
		message = fmt.Sprintf("the compiler was stopped at its %s limit (it gets %.0f s and %d GiB)\n%s", usage.Hit, limits.CPU.Seconds(), limits.Memory>>30, message)
	case usage.OK():
		return message, nil
	case unix.Statfs(dir, &disk) == nil && disk.Bavail*uint64(disk.Bsize) < 16<<20:
		return "", fmt.Errorf("the disk that holds the cache, %s, is full; free some space or run judge clean", j.Cache.Dir)
	case strings.Contains(message, "relocation truncated to fit"):
		message = "the global arrays are too large: together they may take at most 2 GiB"
	case j.Language.HasHeaders():
		message = cmp.Or(withoutWarnings(message), message) + j.missingHeaderAdvice(message)
	case slices.ContainsFunc(j.Sources, func(name string) bool { return !utf8.Valid(j.Files[name]) }):
		// C's compilers take any bytes, but few others do.
		return "", encodingError{compileError(message + "\n" + encodingAdvice)}
	}
	return "", compileError(cmp.Or(message, fmt.Sprintf("%s failed and said nothing", filepath.Base(spec.Argv[0]))))
}

// missingHeaderAdvice continues a compiler's message about a header that the user may have elsewhere.
func (j *job) missingHeaderAdvice(message string) string {
	missing := regexp.MustCompile(`(\S+)(?:: No such file or directory| file not found)`).FindStringSubmatch(message)
	switch {
	case missing == nil || regexp.MustCompile(`(?i)\b(conio|windows|dos|intrin|iostream)\.h`).MatchString(missing[1]):
		return ""
	case j.ownLibraries:
		return "\nname the header's folder with -I, or in include_dirs in config.toml"
	}
	return "\na build sees only the headers (.h, .hpp) in the source's folder or below; name any other folder with -I or include_dirs"
}

func (j *job) probe(ctx context.Context, dir, entry string) error {
	limits := sandbox.Limits{CPU: 2 * time.Second, Wall: 3 * time.Second, Memory: 1 << 30, Output: 1 << 20}
	spec := j.tools.spec(j.Language, j.Language.Run, values{entry: entry, memory: limits.Memory})
	spec.Dir, spec.Scratch = dir, limits.Output
	if err := publish(dir); err != nil {
		return err
	}
	usage, err := j.slot.RunOnce(ctx, spec, sandbox.Command{Limits: limits})
	if err == nil && usage.Exit == harness.ProbeFailed {
		return compileError(strings.TrimSpace(string(usage.Stderr)))
	}
	return err
}
