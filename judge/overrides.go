package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/runner"
)

// problemFlags belong to every command that judges.
func (a *app) problemFlags(cmd *cobra.Command) {
	a.limitFlags(cmd)
	f := cmd.Flags()
	f.StringVar(&a.overrides.Checker, "checker", "", "a checker's `source`, or a built-in one: tokens, lines, exact, wcmp and its like")
	f.StringVar(&a.overrides.Interactor, "interactor", "", "an interactor's `source`")
	f.StringVar(&a.overrides.Tool, "tool", "", "the `command` of a site's testing tool")
	f.String("protocol", "", "`how` the checker and the interactor are called: testlib, icpc, cms, or as a site does")
	f.String("checker-points", "", "`unit` of a checker's points: share, percent or points")
	f.String("scoring", "", "scoring `rule`: pass-fail, points, golf, maximize or minimize")
	f.Float64("tolerance", 0, "absolute or relative `error` to allow")
	f.Bool("ignore-case", false, "compare words in any letter case")
	f.String("order", "", "`order` of a returned list: fixed, any or any-nested")
	f.String("answers", "", "`which` outputs are right, with no checker: one, near, any-order or several")
	f.String("input-file", "", "`name` of a file to read in place of stdin")
	f.String("output-file", "", "`name` of a file to write in place of stdout")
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
	f.StringArrayVarP(&a.overrides.Include, "include", "I", nil, "a `folder` of C and C++ headers")
}

func (a *app) referenceFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.overrides.Reference, "reference", "", "the `source` of a right solution, to give answers")
}

func (a *app) descriptionFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.overrides.InputFormat, "input-format", "", "the input's `layout`, such as 'n; a[n]'")
	cmd.Flags().StringArrayVar(&a.overrides.Where, "where", nil, "a `constraint` on the input, such as '1 <= n <= 8'")
}

// generatorFlags belong to the commands that make new inputs.
func (a *app) generatorFlags(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVar(&a.overrides.Generator, "generator", "", "a generator's `source`, or its name in generators/")
	f.IntVar(&a.overrides.MaxSize, "max-size", 0, "make inputs up to size `N` (default: the problem's)")
}

func groupFlag(cmd *cobra.Command, groups *[]string) {
	const usage = "put new cases in the groups `a,b` (default: all that allow them)"
	cmd.Flags().StringArrayVar(groups, "group", nil, usage)
}

// readOverrides completes a.overrides with the flags that stand for keys.
func (a *app) readOverrides() error {
	a.overrides.Keys = map[string]string{}
	for _, key := range runner.OverridableKeys {
		if value := a.given(runner.FlagOf(key)); value != "" {
			a.overrides.Keys[key] = value
		}
	}
	if a.cmd.Flags().Changed("max-size") && a.overrides.MaxSize < 1 {
		return errors.New("--max-size must be 1 or more")
	}
	return nil
}

// given returns the value of a flag, or "" if it was not given or is false.
func (a *app) given(name string) string {
	if flag := a.cmd.Flags().Lookup(name); flag != nil && flag.Changed && flag.Value.String() != "false" {
		return flag.Value.String()
	}
	return ""
}

// checkApart refuses a lone source that a flag names too, as it would be judged by itself.
func (a *app) checkApart(sources []string) error {
	for _, flag := range []string{"reference", "checker", "interactor"} {
		if named := a.given(flag); len(sources) == 1 && exists(named) && disk.PlaceOf(named) == disk.PlaceOf(sources[0]) {
			return fmt.Errorf("--%s names %s, which is the source to be judged; give another program", flag, named)
		}
	}
	return nil
}
