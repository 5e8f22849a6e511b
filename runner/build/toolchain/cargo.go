package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/sandbox"
)

// A source's crates are built once, by Cargo, offline and confined, for a package with an empty
// program. rustc then builds the source itself with the same --extern flags as Cargo gave that.

// buildCrates returns the cache's folder of built crates, and the flags that use it.
func (j *job) buildCrates(ctx context.Context) (*cache.Entry, []string, error) {
	entry, err := j.Cache.Make(cache.Key("crates", j.tools.Identity, j.crates.key()), func(dir string) (string, error) {
		return j.runCargo(ctx, dir)
	})
	if err != nil {
		return nil, nil, err
	}
	built := filepath.Join(entry.Dir, "deps")
	flags := []string{"-Ldependency=" + built}
	for extern := range strings.FieldsSeq(entry.Note) {
		name, file, _ := strings.Cut(extern, "=")
		flags = append(flags, "--extern="+name+"="+filepath.Join(built, file))
	}
	return entry, flags, nil
}

// runCargo leaves only deps/ in dir, and returns a NAME=FILE word for each crate.
func (j *job) runCargo(ctx context.Context, dir string) (externs string, err error) {
	cargo, err := lookPath("cargo", j.tools.Home)
	if err != nil {
		return "", text.Errorf(ErrMissing, "the source uses crates of its Cargo project, and cargo was not found")
	}
	work := filepath.Join(dir, "work")
	defer func() { err = cmp.Or(err, sandbox.RemoveAll(work)) }()
	if err := j.crates.lay(work); err != nil {
		return "", fmt.Errorf("cannot copy the crates: %w", err)
	}
	tools := j.tools.with(append(slices.Clone(j.crates.fetched), cargo), "CARGO_HOME={dir}/home", "RUSTC="+j.tools.Main(j.Language))
	spec := tools.spec(j.Language, []string{cargo, "build", "--release", "--offline", "--verbose", "--jobs=1"}, values{memory: moduleLimits.Memory})
	said, err := j.step(ctx, spec, work, moduleLimits)
	if failure, ok := errors.AsType[compileError](err); ok {
		_, reason, _ := strings.Cut(string(failure), "error")
		return "", fmt.Errorf("cannot build the project's crates offline; run cargo fetch there, and try again:\n%s", strings.TrimLeft(cmp.Or(reason, string(failure)), ": "))
	} else if err != nil {
		return "", err
	}
	lastCommand := said[max(0, strings.LastIndex(said, "Running `")):]
	for _, match := range regexp.MustCompile(`--extern '?(\w+)=.*?/deps/(lib[\w-]+\.\w+)`).FindAllStringSubmatch(lastCommand, -1) {
		externs += match[1] + "=" + match[2] + " "
	}
	root, err := os.OpenRoot(dir) // a build script may have left links
	if err != nil {
		return "", err
	}
	defer root.Close()
	const built = "work/target/release/deps"
	if info, err := root.Lstat(built); err != nil || !info.IsDir() {
		return "", errors.New("cargo left no folder of built crates")
	}
	return externs, root.Rename(built, "deps")
}
