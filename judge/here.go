package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/format"
	"example.com/cpjudge/runner/problem"
)

// sourcesIn lists the sources in a folder, but for the programs that flags name, and for scripts beside other sources.
func (a *app) sourcesIn(dir string) ([]string, error) {
	r, err := runner.New(runner.Options{Sandbox: "off"}) // it runs nothing
	if err != nil {
		return nil, err
	}
	defer r.Close()
	entries, err := os.ReadDir(dir)
	o := a.overrides
	named := append(strings.Fields(o.Tool), o.Checker, o.Interactor, o.Reference, a.given("generator"), o.Validator)
	var sources, scripts []string
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		language := r.Language(&problem.Problem{}, path)
		switch {
		case entry.IsDir() || filename.IsLitter(entry.Name()) || language == "":
		case entry.Type().IsRegular() && isBundle(path):
		case slices.ContainsFunc(named, func(other string) bool { return filepath.Clean(other) == path }):
		case toolchain.FactsOf(language).IsShell:
			scripts = append(scripts, path)
		default:
			sources = append(sources, path)
		}
	}
	if sources == nil {
		return scripts, err
	}
	return sources, err
}

// loneSource returns what a command with no arguments stands for: a source in this folder, or nothing in a set or package.
// If there are several, run and check take the one that was saved last, and note says so.
func (a *app) loneSource() (args []string, note string, _ error) {
	_, root, _ := runner.FindSet(".", nil) // whoever reads the set reports its faults
	if !exists("problems.toml") && format.IsPackage(".") {
		return nil, "", nil
	}
	sources, err := a.sourcesIn(".")
	if root != "" {
		sources = slices.DeleteFunc(sources, func(source string) bool { return !a.isAttempt(source) })
	}
	takesLatest := a.cmd.Name() == "run" || a.cmd.Name() == "check"
	switch {
	case len(sources) == 0 && root != "":
		return nil, "", nil
	case len(sources) == 0:
		return nil, "", errors.Join(err, fmt.Errorf("name a source, a problem or both, as in: %s a.cpp", a.cmd.CommandPath()))
	case len(sources) == 1:
		return []string{asArgument(sources[0])}, "", nil
	case !takesLatest:
		example := report.Command("judge", a.cmd.Name(), asArgument(sources[0]))
		return nil, "", fmt.Errorf("there are %d sources here; name one, as in: %s", len(sources), example)
	}
	latest := slices.MaxFunc(sources, func(a, b string) int { return savedAt(a).Compare(savedAt(b)) })
	return []string{asArgument(latest)}, fmt.Sprintf("taking %s, which was saved last of the %d sources here", latest, len(sources)), nil
}

// isAttempt reports whether a source in a set is a contestant's, as its problem has no reference.
func (a *app) isAttempt(source string) bool {
	p, err := a.loadFor(source)
	return err == nil && (p.Format == problem.Plain && !exists("problems.toml") || p.Format == problem.Native && p.Reference == nil)
}

func savedAt(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// orSourceHere returns a command's arguments or, if it has none, what that stands for.
func (a *app) orSourceHere(args []string) ([]string, error) {
	if len(args) > 0 {
		return args, nil
	}
	args, note, err := a.loneSource()
	if note != "" {
		a.out.Notef("%s", note)
	}
	return args, err
}

// orLoneSource is orSourceHere for a command that takes one problem.
func (a *app) orLoneSource(args []string) ([]string, error) {
	args, err := a.orSourceHere(args)
	if err == nil && len(args) == 0 {
		err = fmt.Errorf("name a problem or a source; see %s --help for examples", a.cmd.CommandPath())
	}
	return args, err
}

// meant returns what add's PROBLEM stands for: itself, or the one source in this folder.
func (a *app) meant(name string) string {
	if filepath.Clean(name) == "." && !exists("problems.toml") {
		if _, err := a.load(name); errors.Is(err, fs.ErrNotExist) {
			if sources, _ := a.sourcesIn("."); len(sources) == 1 { // with none, the folder's own tests are meant
				return asArgument(sources[0])
			}
		}
	}
	return name
}

// openOrStart opens the problem that add names, or else returns one whose folder of tests is yet to be made.
func (a *app) openOrStart(name string) (*problem.Problem, error) {
	p, err := a.openOrFor(name)
	if !errors.Is(err, fs.ErrNotExist) && (err == nil || !isTestFolder(name) || exists(name)) {
		return p, err
	}
	info, statErr := os.Stat(name)
	tests := filepath.Join(name, "test")
	switch {
	case isTestFolder(name):
		tests = name
	case statErr != nil:
		return nil, err
	case !info.IsDir():
		tests = filepath.Join(filepath.Dir(name), "test")
		if sources, _ := a.sourcesIn(filepath.Dir(name)); len(sources) > 1 { // the others may solve other problems
			tests = filepath.Join(tests, strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
		}
	}
	return a.overrides.Apply(runner.Unstarted(tests))
}

func isTestFolder(name string) bool {
	return slices.Contains([]string{"test", "tests"}, filepath.Base(name))
}
