package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/build/toolchain"
)

// usualSourceLimit is the most that many sites take, Codeforces among them.
const usualSourceLimit = 64 << 10

type bundleFlags struct {
	*app
	output string
}

func bundleCommand(a *app) *cobra.Command {
	f := &bundleFlags{app: a}
	cmd := &cobra.Command{
		Use:   "bundle [PROBLEM] SOURCE",
		Short: "Make the one file to submit",
		Long: `Print a source with your own C and C++ headers or Python modules put in. The
result is first built alone, and judged on the source's tests if it has any.
The verdict goes to stderr. A source in another language is printed as it is.`,
		Example: `  judge bundle a.cpp > submit.cpp
  judge bundle a.cpp -I ~/ac-library --output submit.cpp
  judge bundle a.py --python pypy | xclip -selection clipboard`,
		Args: arity(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error { return f.bundle(cmd.Context(), args) },
	}
	cmd.Flags().StringVar(&f.output, "output", "", "write the bundle to this `file`")
	a.runnerFlags(cmd)
	a.problemFlags(cmd)
	a.sourceFlags(cmd)
	a.examplesFlags(cmd)
	a.referenceFlag(cmd)
	return cmd
}

func (f *bundleFlags) bundle(ctx context.Context, args []string) error {
	file := target{"--output", f.output, report.Bundle}
	if err := checkTargets(args, file, file.receipt()); err != nil {
		return err
	}
	if f.output == "" || file.isStdout() {
		f.out = f.out.OnStderr()
	}
	path := args[len(args)-1]
	sources, err := f.sources(nil, []string{path})
	if err != nil {
		return err
	}
	p, named, _, err := f.openWithSources(args)
	if errors.Is(err, fs.ErrNotExist) && len(args) == 1 {
		if p, err = f.surroundings(path); err == nil {
			p = runner.WithoutCases(*p)
		}
	}
	if err != nil {
		return err
	} else if len(named) == len(args) {
		return errors.New(path + " is a problem; name a source")
	}
	return f.withRunner(func(r *runner.Runner) error {
		f.out.Progressf("building %s…", path)
		task := r.Load(p)
		bundle, err := task.Bundle(ctx, sources[0], f.build)
		if err != nil {
			return err
		}
		again := slices.Concat([]string{"run"}, named, []string{asArgument(path)})
		exit, err := f.judgeBundle(ctx, task, bundle.Program, again)
		if err != nil || bundle.Program.Failure != "" {
			return errors.Join(err, exit.orNil())
		}
		if err := f.write(file, bundle); err != nil {
			return err
		}
		return exit.orNil()
	})
}

// judgeBundle shows how a bundle does on the tests, if there are any. again is the command that judges its source.
func (f *bundleFlags) judgeBundle(ctx context.Context, task *runner.Task, program *runner.Program, again []string) (status, error) {
	gap := task.Problem.Unfit()
	cases, err := allowedBy(gap, task.Problem, task.Problem.Cases, false)
	if program.Failure == "" && (err != nil || len(cases) == 0) {
		f.out.Bundled(program, err)
		return 0, nil
	}
	if program.Failure == "" {
		if task, err = f.readyToJudge(ctx, task); err != nil {
			return 0, err
		}
	}
	view := f.runView(ctx, task, program, again)
	view.Cases, view.Gap = cases, gap
	entry, err := f.judgeSource(ctx, &sourceRun{task: task, view: view, options: runner.JudgeOptions{Cases: cases, Reuse: true}})
	return statusOfEntry(entry), err
}

func (f *bundleFlags) write(file target, bundle *runner.Bundle) error {
	if size := len(bundle.Text); size > usualSourceLimit {
		f.out.Warnf("the bundle has %d bytes, which is over 64 KiB, the most that many sites take", size)
	}
	if file.path == "" {
		f.out.EndProgress()
		_, err := os.Stdout.Write(bundle.Text)
		return err
	}
	write := file.writeWithReceipt
	if toolchain.IsSealed(bundle.Text) {
		write = file.write
	}
	if err := write(holding(string(bundle.Text))); err != nil {
		return err
	}
	f.out.Linef("wrote %s, of %s", filepath.Clean(file.path), report.Count(len(bundle.Text), "byte"))
	return nil
}
