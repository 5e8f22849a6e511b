package toolchain

import (
	"context"
	"fmt"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"example.com/cpjudge/runner/sandbox"
)

// Author is who wrote a file of [language.NAME] tables, which decides what it may ask for.
type Author int

// The authors, most trusted first.
const (
	// User wrote config.toml. Only the user's commands and the built-in ones run outside the sandbox.
	User Author = iota
	// Set is a problems.toml, which may have been downloaded, whoever owns it.
	Set
)

// trusted returns the language as it was before any set changed it. It is empty if a set added it.
func (l *Language) trusted() *Language {
	if l.beforeSet != nil {
		return l.beforeSet
	}
	return l
}

// trusts reports whether a command that the language names may run outside the sandbox.
func (l *Language) trusts(command string) bool {
	own := l.trusted()
	if slices.Contains(own.commands(), command) {
		return true
	}
	// The pattern was checked when the table was read.
	return own.LocateAlso != "" && regexp.MustCompile("^(?:"+own.LocateAlso+")$").MatchString(command)
}

// HasSetTables reports whether a set has added or changed any language.
func (t Table) HasSetTables() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(t)), func(l *Language) bool { return l.author == Set })
}

// widening says what a set would add to the sandbox's view. It is nil for nothing.
// A command counts, even one on the PATH, as programs would see the folders that it is installed with.
func (l *Language) widening() error {
	if l.author != Set {
		return nil
	}
	var paths []string
	for _, path := range l.Reads {
		if !slices.Contains(l.trusted().Reads, path) {
			paths = append(paths, path)
		}
	}
	for _, command := range l.commands() {
		if l.trusts(command) {
			continue
		} else if strings.Contains(command, "/") {
			paths = append(paths, command)
		} else if found, err := lookPath(command, ""); err == nil && !sandbox.AlwaysShows(resolve(found)) {
			paths = append(paths, found)
		}
	}
	if i := slices.IndexFunc(paths, func(path string) bool { return !sandbox.AlwaysShows(path) }); i >= 0 {
		return fmt.Errorf("[language.%s] in problems.toml cannot show %s to programs, as it is outside the "+
			"system's folders; if you trust that table, copy it to your own config.toml", l.ID, paths[i])
	}
	return nil
}

// unconfined returns a command that runs as the user, outside the sandbox. The caller must trust it.
// It starts in the root folder, since version managers obey files in the current one and above.
func unconfined(ctx context.Context, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir = "/"
	cmd.WaitDelay = time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}
