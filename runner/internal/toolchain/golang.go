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
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"example.com/cpjudge/runner/internal/cache"
)

// goLibrary returns the compiled standard packages that the unit imports, and
// writes to dir the importcfg file that tells compiler and linker where they are.
// So builds share the standard library, read-only, and nothing else.
func (j *job) goLibrary(ctx context.Context, dir string) (*cache.Entry, error) {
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
	if err := os.WriteFile(filepath.Join(dir, "importcfg"), []byte(config), 0o644); err != nil {
		library.Release()
		return nil, err
	}
	return library, nil
}

func isStandard(goroot, path string) bool {
	first, _, _ := strings.Cut(path, "/")
	if !fs.ValidPath(path) || strings.Contains(first, ".") || first == "cmd" || first == "vendor" || strings.Contains(path+"/", "internal/") {
		return false
	}
	_, err := os.Stat(filepath.Join(goroot, "src", path))
	return err == nil || goroot == ""
}

// exportGo runs outside the sandbox, since it sees no source but the standard
// library's, and so draws on the user's own build cache.
func (j *job) exportGo(ctx context.Context, imports []string, to string) (config string, err error) {
	cmd := exec.CommandContext(ctx, j.tools.Main(j.Language),
		append([]string{"list", "-e", "-export", "-deps", "-f", "{{if .Export}}{{.ImportPath}}={{.Export}}{{end}}", "--"}, imports...)...)
	cmd.Dir = to
	cmd.Env = append(os.Environ(), "GOENV=off", "GOFLAGS=", "GOOS=", "GOARCH=", "GOROOT=", "GOEXPERIMENT=", "GOAMD64=",
		"GO111MODULE=off", "GOWORK=off", "GOTOOLCHAIN=local", "CGO_ENABLED=0")
	if !userHasGoCache() {
		draft, err := j.Cache.Draft()
		if err != nil {
			return "", err
		}
		defer draft.Discard()
		cmd.Env = append(cmd.Env, "GOCACHE="+draft.Dir)
	}
	work, err := j.Cache.Draft()
	if err != nil {
		return "", err
	}
	defer work.Discard()
	var stderr bytes.Buffer
	cmd.Env, cmd.Stderr, cmd.SysProcAttr = append(cmd.Env, "GOTMPDIR="+work.Dir), &stderr, &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	listing, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	} else if err != nil {
		return "", fmt.Errorf("cannot compile Go's standard library: %w\n%s", err, stderr.Bytes())
	}
	for line := range strings.Lines(string(listing)) {
		name, archive, _ := strings.Cut(strings.TrimSpace(line), "=")
		content, err := os.ReadFile(archive)
		file := strings.ReplaceAll(name, "/", "-") + ".a"
		if err = errors.Join(err, os.WriteFile(filepath.Join(to, file), content, 0o644)); err != nil {
			return "", err
		}
		config += fmt.Sprintf("packagefile %s=%s\n", name, file)
	}
	return config, nil
}

// userHasGoCache mirrors where the go command looks for its cache.
func userHasGoCache() bool {
	dir := os.Getenv("GOCACHE")
	if base, err := os.UserCacheDir(); dir == "" && err == nil {
		dir = filepath.Join(base, "go-build")
	}
	return filepath.IsAbs(dir) && os.MkdirAll(dir, 0o777) == nil && syscall.Access(dir, 2) == nil
}
