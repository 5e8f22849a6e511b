package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/convert"
	"example.com/cpjudge/runner"
)

type exportFlags struct {
	*app
	options convert.ExportOptions
	format  string
	handout bool
}

func exportCommand(a *app) *cobra.Command {
	f := &exportFlags{app: a}
	cmd := &cobra.Command{
		Use:   "export PROBLEM|CONTEST PATH",
		Short: "Write an ICPC package for DOMjudge or Kattis, or a handout",
		Long: `Write the problem as an ICPC package, with every input and answer, in a new
folder or, if PATH ends in .zip, a zip. A package that could give other verdicts
or scores is refused, unless --lossy. A contest, or the folder of a set, becomes
a package for each problem and a problems.yaml.

With --handout, write only what contestants may have: the statement, the
samples, templates, and the files in the problem's public folder.`,
		Example: `  judge export pairs pairs.zip                    # for DOMjudge
  judge export pairs pairs.zip --accept-partial   # with subtasks, for Kattis
  judge export . contest --format 2025-09         # every problem of the set
  judge export . public --handout`,
		Args:              arity(2, 2),
		ValidArgsFunction: completeProblem,
		RunE:              func(_ *cobra.Command, args []string) error { return f.export(args[0], args[1]) },
	}
	cmd.Flags().StringVar(&f.format, "format", "legacy", "the package's `version`: legacy or 2025-09")
	cmd.Flags().BoolVar(&f.options.AcceptPartial, "accept-partial", false,
		"accept partly right solutions, as Kattis needs")
	cmd.Flags().BoolVar(&f.handout, "handout", false, "write only what contestants may have")
	a.convertFlags(cmd, &f.options.Lossy)
	return cmd
}

func (f *exportFlags) export(name, path string) error {
	f.options.Modern = f.format == "2025-09"
	switch {
	case f.handout && (f.cmd.Flags().Changed("format") || f.options.AcceptPartial):
		return errors.New("a handout is no package; leave out --format and --accept-partial, or --handout")
	case !f.options.Modern && !strings.EqualFold(f.format, "legacy"):
		return fmt.Errorf("--format is legacy or 2025-09, not %.40q", f.format)
	case f.options.Modern && f.options.AcceptPartial:
		return errors.New("2025-09 keeps the points of a partly right submission anyway; leave out --accept-partial")
	}
	contest, err := contestNamed(name)
	if err != nil {
		return err
	} else if contest != nil {
		return f.exportContest(contest, path)
	}
	return f.convert(name, "exported", func(task *runner.Task, _ int) (*convert.Result, error) {
		return f.write(task, path)
	})
}

func (f *exportFlags) check(task *runner.Task) error {
	if f.handout {
		return nil // it judges nothing
	}
	return convert.CheckExport(task, f.options)
}

func (f *exportFlags) write(task *runner.Task, path string) (*convert.Result, error) {
	if f.handout {
		return convert.Handout(f.cmd.Context(), task, path)
	}
	return convert.Export(f.cmd.Context(), task, path, f.options)
}

func (f *exportFlags) exportContest(contest *runner.Contest, path string) error {
	var incomplete error // some problems are missing, but the others are kept
	err := convert.ExportContest(path, func(packages *convert.Contest) error {
		write := func(task *runner.Task, index int) (*convert.Result, error) {
			export := func(draft string) (*convert.Result, error) { return f.write(task, draft) }
			return packages.Add(index, task.Problem, export)
		}
		err := f.convertAll(contest, "exported", f.check, write)
		if errors.Is(err, broken) {
			incomplete, err = err, nil
		}
		return err
	})
	return cmp.Or(err, incomplete)
}
