package toolchain

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/problem"
	"example.com/cpjudge/runner/sandbox"
)

// goLibrary returns the compiled standard packages that the unit imports, and
// writes to dir the importcfg file that tells compiler and linker where they are.
// So builds share the standard library, read-only, and nothing else.
func (j *job) goLibrary(ctx context.Context, dir *os.Root) (*cache.Entry, error) {
	imports := []string{"runtime"}
	for _, name := range j.Sources {
		file, _ := parser.ParseFile(token.NewFileSet(), name, j.Files[name], parser.ImportsOnly) // the compiler reports mistakes
		for _, spec := range file.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			if !isStandard(j.tools.Home, path) {
				return nil, compileError(fmt.Sprintf("%s: cannot import %s: only the standard library is available", name, spec.Path.Value))
			}
			imports = append(imports, path)
		}
	}
	slices.Sort(imports)
	imports = slices.Compact(imports)
	library, err := j.Cache.Make(cache.Key("go library", recipeVersion, j.tools.Identity, imports), func(to string) (string, error) {
		return j.exportGo(ctx, imports, to)
	})
	if err != nil {
		return nil, err
	}
	config := strings.ReplaceAll(library.Note, "=", "="+library.Dir+"/")
	if err := dir.WriteFile("importcfg", []byte(config), 0o644); err != nil {
		library.Release()
		if isNameClash(err) {
			return nil, compileError("a folder cannot be named importcfg")
		}
		return nil, err
	}
	return library, nil
}

func isStandard(goroot, path string) bool {
	first, _, _ := strings.Cut(path, "/")
	if !fs.ValidPath(path) || strings.Contains(first, ".") || first == "cmd" || first == "vendor" || strings.Contains(path+"/", "internal/") {
		return false
	}
	info, err := os.Stat(filepath.Join(goroot, "src", path))
	return goroot == "" || err == nil && info.IsDir()
}

// goListEnv keeps the go command to the standard library of its own installation.
var goListEnv = []string{
	"GOENV=off", "GOFLAGS=", "GOOS=", "GOARCH=", "GOROOT=", "GOEXPERIMENT=", "GOAMD64=",
	"GO111MODULE=off", "GOWORK=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0",
}

// exportGo compiles standard packages into the folder to, and returns their importcfg lines.
func (j *job) exportGo(ctx context.Context, imports []string, to string) (config string, err error) {
	work, err := j.Cache.Draft()
	if err != nil {
		return "", err
	}
	defer work.Discard()
	args := append([]string{"list", "-e", "-export", "-deps", "-f", "{{if .Export}}{{.ImportPath}}={{.Export}}{{end}}", "--"}, imports...)
	list := j.listGoConfined
	if j.usesOwnGo() {
		list = j.listGoAsUser
	}
	listing, archives, err := list(ctx, args, work.Dir)
	if err != nil {
		listing, archives, err = list(ctx, args, work.Dir) // it may have been killed from outside
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil {
		return "", fmt.Errorf("cannot compile Go's standard library: %w", err)
	}
	for line := range strings.Lines(listing) {
		name, archive, _ := strings.Cut(strings.TrimSpace(line), "=")
		content, err := problem.File(archives, strings.TrimPrefix(archive, "/")).Head(maxExecutable)
		file := strings.ReplaceAll(name, "/", "-") + ".a"
		if err = errors.Join(err, os.WriteFile(filepath.Join(to, file), content, 0o644)); err != nil {
			return "", err
		}
		config += fmt.Sprintf("packagefile %s=%s\n", name, file)
	}
	return config, nil
}

// needsGoLibrary reports whether the build calls Go's compiler directly.
func (l *Language) needsGoLibrary() bool { return slices.Contains(l.Build, "-importcfg=importcfg") }

// usesOwnGo reports whether the build's go is the one that the user chose, and
// has a home in which the imports were found.
func (j *job) usesOwnGo() bool {
	own := j.Language.trusted()
	return own.needsGoLibrary() && own.Build[0] == j.Language.Build[0] && j.tools.trusted && j.tools.Home != ""
}

// listGoAsUser runs the user's own go outside the sandbox, to draw on their build cache.
// It sees no source but the standard library's.
func (j *job) listGoAsUser(ctx context.Context, args []string, work string) (listing string, archives fs.FS, err error) {
	cmd := unconfined(ctx, j.tools.Main(j.Language), args...)
	cmd.Env = slices.Concat(cmd.Environ(), goListEnv, []string{"GOTMPDIR=" + work})
	if !userHasGoCache() {
		cmd.Env = append(cmd.Env, "GOCACHE="+filepath.Join(work, "cache"))
	}
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		return "", nil, fmt.Errorf("%w\n%s", err, stderr.Bytes())
	}
	return string(output), os.DirFS("/"), nil
}

// listGoConfined runs a go that a set chose, with an empty build cache in work.
func (j *job) listGoConfined(ctx context.Context, args []string, work string) (string, fs.FS, error) {
	const buildCache = "/go-build-cache/"
	spec := j.tools.spec(j.Language, j.Language.Build[:1], values{memory: moduleLimits.Memory})
	spec.Env = slices.DeleteFunc(spec.Env, func(word string) bool { return strings.HasPrefix(word, "GOCACHE=") })
	spec.Env = slices.Concat(spec.Env, goListEnv, []string{"GOCACHE={dir}" + buildCache})
	spec.Dir, spec.Build, spec.Scratch = work, true, 1<<30
	stdout, err := sandbox.NewFile()
	if err != nil {
		return "", nil, err
	}
	defer stdout.Close()
	usage, err := j.slot.RunOnce(ctx, spec, sandbox.Command{Args: args, Stdout: stdout, Limits: moduleLimits})
	if err != nil {
		return "", nil, err
	} else if !usage.OK() {
		return "", nil, fmt.Errorf("%s list failed\n%s", spec.Argv[0], usage.Stderr)
	}
	output, err := problem.Opened(stdout).Head(maxSourceFile)
	if err != nil {
		return "", nil, err
	}
	archives, err := confine.Open(work)
	// The paths are those of the sandbox, where work has another name.
	return regexp.MustCompile("=.*"+buildCache).ReplaceAllString(string(output), "="+buildCache), archives, err
}

// userHasGoCache mirrors where the go command looks for its cache.
func userHasGoCache() bool {
	dir := os.Getenv("GOCACHE")
	if base, err := os.UserCacheDir(); dir == "" && err == nil {
		dir = filepath.Join(base, "go-build")
	}
	return filepath.IsAbs(dir) && os.MkdirAll(dir, 0o777) == nil && syscall.Access(dir, 2) == nil
}
