package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/cpjudge"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// overrides are the flags that change a problem's spec.
type overrides struct {
	timeLimit, memoryLimit        string
	checker, interactor, protocol string
	tolerance                     float64
	ignoreCase                    bool
	include                       []string
}

// problemFlags belong to every command that judges.
func (a *app) problemFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVar(&a.timeLimit, "time-limit", "", "CPU `time` per case, such as 2s or 500ms")
	f.StringVar(&a.memoryLimit, "memory-limit", "", "memory `size`, such as 256MiB")
	f.StringVar(&a.checker, "checker", "", "tokens, lines, exact or a checker's `source`")
	f.StringVar(&a.interactor, "interactor", "", "an interactor's `source`")
	f.StringVar(&a.protocol, "protocol", "", "`name` of their protocol: testlib or icpc")
	f.Float64Var(&a.tolerance, "tolerance", 0, "absolute or relative `error` to allow")
	f.BoolVar(&a.ignoreCase, "ignore-case", false, "compare words in any letter case")
	f.StringArrayVarP(&a.include, "include", "I", nil, "a `folder` of C and C++ headers")
}

// open opens a problem by name, with the flags applied.
func (a *app) open(name string) (*problem.Problem, error) {
	p, err := runner.Open(name, cpjudge.Bundle)
	if err != nil {
		return nil, err
	}
	return p, a.apply(p)
}

// openWithSources reads "[PROBLEM] SOURCE...". named is the PROBLEM word, if there is one.
func (a *app) openWithSources(args []string) (p *problem.Problem, named, paths []string, err error) {
	p, err = a.open(args[0])
	if _, statErr := os.Stat(args[0]); !errors.Is(err, fs.ErrNotExist) || p != nil {
		return p, args[:1:1], args[1:], err
	} else if statErr != nil && (path.Ext(args[0]) != "" || strings.Contains(args[0], "/")) {
		return nil, nil, nil, fmt.Errorf("there is no file or folder %s", args[0])
	} else if statErr != nil {
		return nil, nil, nil, err
	}
	if p, err = runner.OpenFor(args[0], cpjudge.Bundle); err != nil {
		return nil, nil, nil, err
	}
	for _, source := range args[1:] {
		// A source that names no problem goes with the first.
		if other, err := runner.OpenFor(source, cpjudge.Bundle); err == nil && (other.ID != p.ID || other.Dir != p.Dir || len(other.Cases) != len(p.Cases)) {
			return nil, nil, nil, errMixed
		}
	}
	return p, nil, args, a.apply(p)
}

var errMixed = errors.New("these sources are for different problems; give one at a time, or name the problem first")

// problemNames returns args or, with none, the package in this folder or else every id of the set.
func problemNames(args []string) ([]string, error) {
	if len(args) > 0 {
		return args, nil
	}
	for _, marker := range []string{"problem.yaml", "problem.xml"} {
		if exists(marker) {
			return []string{"."}, nil
		}
	}
	set, _, err := runner.FindSet(".", cpjudge.Bundle)
	if err != nil {
		return nil, err
	} else if len(set.IDs()) == 0 {
		return nil, errors.New("this set has no problems yet; start one with judge new ID")
	}
	return set.IDs(), nil
}

// warn passes on what was untidy in a problem.
func (a *app) warn(p *problem.Problem) {
	for _, warning := range p.Warnings {
		a.out.Warnf("%s: %s", p.ID, warning)
	}
}

// apply lays the flags over a problem's spec.
func (a *app) apply(p *problem.Problem) (err error) {
	if a.timeLimit != "" {
		if p.Limits.Time, err = problem.ParseTime(a.timeLimit); err != nil {
			return fmt.Errorf("--time-limit: %w", err)
		}
		p.Limits.Wall = 0
	}
	if a.memoryLimit != "" {
		if p.Limits.Memory, err = problem.ParseSize(a.memoryLimit); err != nil {
			return fmt.Errorf("--memory-limit: %w", err)
		}
	}
	for _, dir := range slices.Backward(a.include) {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("-I: %s is not a folder", dir)
		}
		p.Include = slices.Insert(p.Include, 0, os.DirFS(dir))
	}
	if p.Protocol = cmp.Or(a.protocol, p.Protocol, "testlib"); p.Protocol != "testlib" && p.Protocol != "icpc" {
		return fmt.Errorf("--protocol cannot be %q; use testlib or icpc", p.Protocol)
	}
	if err := setSource(&p.Interactor, "--interactor", a.interactor); err != nil {
		return err
	}
	return a.applyChecker(&p.Checker)
}

func (a *app) applyChecker(c *problem.Checker) error {
	names := []string{"tokens", "lines", "exact"}
	if name := strings.ToLower(a.checker); slices.Contains(names, name) {
		c.Name, c.Program, c.Args = name, nil, nil
	} else if err := setSource(&c.Program, "--checker", a.checker); err != nil {
		return fmt.Errorf("%v; give tokens, lines, exact or the path of a checker", err)
	} else if a.checker != "" {
		c.Name, c.Args = "", nil
	}
	tolerant := a.cmd.Flags().Changed("tolerance")
	switch {
	case !tolerant && !a.ignoreCase:
		return nil
	case !(a.tolerance >= 0) || math.IsInf(a.tolerance, 0):
		return errors.New("--tolerance must be a number of 0 or more, such as 1e-6")
	case c.Name == "" || c.Name == "exact":
		return errors.New("--tolerance and --ignore-case work only with --checker tokens or lines")
	case c.Name == "icpc":
		c.Name, c.IgnoreCase = "tokens", true
	}
	if c.IgnoreCase = c.IgnoreCase || a.ignoreCase; tolerant {
		c.Tolerance = a.tolerance
	}
	return nil
}

// setSource replaces one of a problem's programs, if its flag was given.
func setSource(role **problem.Source, flag, path string) error {
	if path == "" {
		return nil
	}
	src, err := runner.OpenSource(path)
	if err != nil {
		return fmt.Errorf("%s: %v", flag, err)
	}
	*role = &src
	return nil
}

// selectCases returns the cases that match a name or glob, and whether a function's reuse case does.
func selectCases(p *problem.Problem, globs []string) (cases []problem.Case, reuse bool, err error) {
	if len(globs) == 0 {
		return p.Cases, true, nil
	}
	var names []string
	for _, c := range p.Cases {
		names = append(names, c.Name)
	}
	if p.Function != nil {
		names = append(names, runner.ReuseCase)
	}
	chosen := make([]bool, len(names))
	for _, glob := range globs {
		found := slices.Index(names, glob)
		if found >= 0 {
			chosen[found] = true
			continue
		}
		for i, name := range names {
			// A * matches across the slashes in a package's case names.
			if ok, _ := path.Match(strings.ReplaceAll(glob, "/", "\x00"), strings.ReplaceAll(name, "/", "\x00")); ok {
				chosen[i], found = true, i
			}
		}
		if near := problem.Nearest(glob, names); found < 0 && near != "" {
			return nil, false, fmt.Errorf("%s has no case %q; did you mean %q?", p.ID, glob, near)
		} else if found < 0 {
			return nil, false, fmt.Errorf("%s has no case %q; judge list shows a problem's cases if you name it", p.ID, glob)
		}
	}
	cases = []problem.Case{}
	for i, c := range p.Cases {
		if chosen[i] {
			cases = append(cases, c)
		}
	}
	return cases, p.Function != nil && chosen[len(names)-1], nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
