package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// overrides are the flags that change a problem's programs. Those in keyFlags are read from the command.
type overrides struct {
	checker, interactor, tool, reference string
	include                              []string
}

// keyFlags each stand for the key of the same name in problems.toml. They are applied in this order.
var keyFlags = []string{
	"time-limit", "memory-limit", "protocol", "scoring", "checker-points", "tolerance", "ignore-case", "order",
	"input-file", "output-file", "require-files",
}

// problemFlags belong to every command that judges.
func (a *app) problemFlags(cmd *cobra.Command) {
	a.limitFlags(cmd)
	f := cmd.Flags()
	f.StringVar(&a.checker, "checker", "", "a checker's `source`, or a built-in one: tokens, lines, exact, wcmp and its like")
	f.StringVar(&a.interactor, "interactor", "", "an interactor's `source`")
	f.StringVar(&a.tool, "tool", "", "a site's testing tool with its arguments, as one `command`")
	f.String("protocol", "", "`name` of the checker's and interactor's protocol: testlib, icpc, cms, or a site's")
	f.String("checker-points", "", "`unit` of a checker's points: share, percent or points")
	f.String("scoring", "", "scoring `rule`: pass-fail, points, golf, maximize or minimize")
	f.Float64("tolerance", 0, "absolute or relative `error` to allow")
	f.Bool("ignore-case", false, "compare words in any letter case")
	f.String("order", "", "`order` of a function's result: fixed, any or any-nested")
	f.String("input-file", "", "`name` of a file that a program may read in place of stdin")
	f.String("output-file", "", "`name` of a file that a program may write in place of stdout")
	f.Bool("require-files", false, "make a program use the named files, by default {problem}.in and {problem}.out")
	cmd.MarkFlagsMutuallyExclusive("tool", "interactor")
	cmd.MarkFlagsMutuallyExclusive("tool", "checker")
	cmd.MarkFlagsMutuallyExclusive("tool", "protocol")
}

// limitFlags belong to those too that only run a source.
func (a *app) limitFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.String("time-limit", "", "CPU `time` for each run, such as 2s or 500ms")
	f.String("memory-limit", "", "memory `size`, such as 256MiB")
	f.StringArrayVarP(&a.include, "include", "I", nil, "a `folder` of C and C++ headers")
}

func (a *app) referenceFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.reference, "reference", "", "a right solution's `source`, for missing answers")
}

// apply lays the flags over a problem's spec.
func (a *app) apply(p *problem.Problem) error {
	if a.checker != "" && (p.Set("checker", a.checker) != nil || isHiddenByFile(p.Checker.Name, a.checker)) {
		if err := setSource(&p.Checker.Program, "--checker", a.checker); err != nil {
			return fmt.Errorf("%v; give tokens, lines, exact, a name such as wcmp, or the path of a checker", err)
		}
		p.Checker.Name, p.Checker.Args = "", nil
	}
	for _, name := range keyFlags {
		if value := a.given(name); value != "" {
			key := strings.ReplaceAll(name, "-", "_")
			if err := p.Set(key, value); err != nil {
				return fmt.Errorf("--%s: %w", name, err)
			}
			p.Given(key)
		}
	}
	if a.checker+a.interactor+a.tool != "" {
		p.Given("checker")
	}
	if a.reference != "" {
		p.Given("reference")
	}
	for _, dir := range slices.Backward(a.include) {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return fmt.Errorf("-I: %s is not a folder", dir)
		}
		p.Include = slices.Insert(p.Include, 0, os.DirFS(dir))
	}
	if err := errors.Join(setSource(&p.Interactor, "--interactor", a.interactor), setOwn(&p.Reference, "--reference", a.reference)); err != nil {
		return err
	}
	if a.tool != "" {
		if err := setTool(p, a.tool); err != nil {
			return fmt.Errorf("--tool: %v", err)
		}
	}
	return cmp.Or(a.describe(p), a.checkComparison(p.Checker), p.Check())
}

// isHiddenByFile reports whether the name of one of testlib's checkers is also that of a file, which then comes first.
func isHiddenByFile(builtIn, given string) bool {
	_, err := os.Stat(given)
	return err == nil && !slices.Contains([]string{"tokens", "lines", "exact", "icpc"}, builtIn)
}

// given returns the value of a flag, or "" if it was not given or is false.
func (a *app) given(name string) string {
	if flag := a.cmd.Flags().Lookup(name); flag != nil && flag.Changed && flag.Value.String() != "false" {
		return flag.Value.String()
	}
	return ""
}

func (a *app) checkComparison(c problem.Checker) error {
	switch {
	case a.given("order") != "" && c.Name != "tokens" && c.Name != "lines":
		return errors.New("--order works only with --checker tokens or lines")
	case a.given("tolerance")+a.given("ignore-case") == "":
	case !slices.Contains([]string{"tokens", "lines", "icpc"}, c.Name):
		return errors.New("--tolerance and --ignore-case work only with --checker tokens or lines")
	case a.given("tolerance") != "" && c.Tolerance >= 1:
		return fmt.Errorf("--tolerance %g lets almost any number pass; give a negative power, such as 1e-6", c.Tolerance)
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

// setOwn is setSource for a program that the user wrote.
func setOwn(role **problem.Source, flag, path string) error {
	err := setSource(role, flag, path)
	if err == nil && path != "" {
		(*role).OwnPath, err = filepath.Abs(path)
	}
	return err
}

// checkApart refuses a lone source that a flag names too, as it would be judged by itself.
func (a *app) checkApart(sources []string) error {
	for _, flag := range []string{"reference", "checker", "interactor"} {
		if named := a.given(flag); len(sources) == 1 && exists(named) && placeOf(named) == placeOf(sources[0]) {
			return fmt.Errorf("--%s names %s, which is the source to be judged; give another program", flag, named)
		}
	}
	return nil
}
