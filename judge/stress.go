package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/author"
	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

type stressFlags struct {
	*app
	search.Options
	groups                 []string
	searchTime, shrinkTime string
	save                   bool
	isReference            bool // the source is compared with itself
}

func stressCommand(a *app) *cobra.Command {
	f := &stressFlags{app: a}
	cmd := &cobra.Command{
		Use:   "stress [PROBLEM] [SOURCE]",
		Short: "Find an input that a solution fails on, and shrink it",
		Long: `Judge a solution on generated inputs, from small sizes up, until it fails, and
then make that input as small as it will go. The inputs come from a generator,
called as "generator SEED SIZE", or from a description. With neither, the judge
reads the statement, or guesses from the samples. The same --seed gives the same
result. With no arguments, take the one source here that no flag names.`,
		Example: `  judge stress vault-raid a.cpp
  judge stress page.html a.cpp --reference brute.py
  judge stress a.cpp --reference brute.py
  judge stress a.cpp --reference b.py --input-format 'n; a[n]' --where 'n <= 8'
  judge stress a.cpp --reference brute.py --generator gen.py --max-size 8
  judge stress pairs a.cpp --for 1m --seed 2 --save`,
		ValidArgsFunction: completeProblem,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), args) },
	}
	flags := cmd.Flags()
	a.referenceFlag(cmd)
	f.searchFlags(cmd, &f.Seed, &f.save, &f.groups)
	flags.StringVar(&f.searchTime, "for", "10s", "stop after this `time`")
	flags.StringVar(&f.shrinkTime, "shrink-for", "30s", "stop shrinking after this `time`; 0 turns it off")
	a.judgingFlags(cmd)
	a.descriptionFlags(cmd)
	return cmd
}

func (f *stressFlags) run(ctx context.Context, args []string) error {
	f.overrides.Infers = runner.FromSamples
	args, err := f.orLoneSource(args)
	if err != nil {
		return err
	}
	p, paths, err := f.openOrBlank(args)
	if err != nil {
		return err
	}
	f.warn(p)
	sources, err := f.sources(p, paths)
	if err == nil {
		err = cmp.Or(checkReference(p), f.bound(p), f.checkCompared(p, sources[0]))
	}
	if err == nil {
		f.groups, err = author.GroupsNamed(p, f.groups)
	}
	if err == nil && f.save {
		err = checkSave(p, f.groups)
	}
	if err != nil {
		return err
	}
	return f.withRunner(func(r *runner.Runner) error {
		task := r.Load(p)
		var builds sync.WaitGroup // so that compiling is not taken out of the time for the search
		builds.Go(func() { task.BuildAhead(ctx) })
		programs, err := f.buildAll(ctx, task, sources)
		builds.Wait()
		if err == nil {
			task, err = f.readyToJudge(ctx, task)
		}
		if err != nil {
			return err
		}
		if programs[0].Outputs != nil {
			return fmt.Errorf("%s holds outputs for the stored cases alone; give the program that makes them",
				programs[0].Name)
		}
		return f.stress(ctx, task, programs[0], args)
	})
}

// checkSave refuses --save before the search, if what it finds could not be kept.
func checkSave(p *problem.Problem, groups []string) error {
	if !p.Inferred.IsSure() && len(p.Validators) == 0 {
		return errors.New("--save: inputs that the judge makes by a guess may break the statement; " +
			"give --where, --generator or --validator, or check one and give it to judge add")
	}
	if err := cmp.Or(author.Writable(p), author.CanPlace(p, groups)); err != nil {
		return fmt.Errorf("--save: %w", err)
	}
	return nil
}

// openOrBlank takes a lone source that belongs to no problem for the solution of one with no cases.
func (f *stressFlags) openOrBlank(args []string) (p *problem.Problem, paths []string, err error) {
	p, _, paths, err = f.openWithSources(args)
	if _, statErr := os.Stat(args[0]); statErr == nil && errors.Is(err, fs.ErrNotExist) {
		paths = args
		p, err = runner.Blank(args[0])
		if err == nil {
			p, err = f.overrides.Apply(p)
		}
	}
	switch {
	case err != nil:
		return nil, nil, err
	case len(paths) == 0:
		return nil, nil, fmt.Errorf("name the source to test after the problem: %s SOURCE",
			report.Command("judge", "stress", args[0]))
	case len(paths) > 1:
		return nil, nil, fmt.Errorf("stress tests one source; "+
			"if %s is the right solution or the generator, put --reference or --generator before it", paths[1])
	}
	return p, paths, nil
}

// checkReference asks for one if the problem needs it.
func checkReference(p *problem.Problem) error {
	// A checker or an interactor can decide alone, unless the cases show that it reads an answer.
	answered := slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return c.Answer != nil })
	if p.Reference == nil && (p.NeedsAnswers() || answered && !p.Talks()) {
		return fmt.Errorf("%s has no reference solution to compare with; name one with --reference", p.ID)
	}
	return nil
}

// checkCompared notes whether the reference is a copy of the source, and refuses a flag that names the source itself.
// Neither matters where a program of the jury has a say.
func (f *stressFlags) checkCompared(p *problem.Problem, source problem.Source) error {
	if p.Reference == nil || p.HasJury() || f.buildFlags != "" {
		return nil
	}
	own, ownErr := fs.ReadFile(source.FS, source.Path)
	other, otherErr := fs.ReadFile(p.Reference.FS, p.Reference.Path)
	isCopy := ownErr == nil && otherErr == nil && bytes.Equal(own, other) // a folder cannot be read
	f.isReference = isCopy || filepath.Clean(source.Name) == filepath.Clean(p.Reference.Name)
	return f.checkApart([]string{source.Name})
}

func (f *stressFlags) bound(p *problem.Problem) (err error) {
	f.MaxSize = p.LargestSize()
	f.For, err = problem.ParseTime(f.searchTime)
	if err != nil {
		return fmt.Errorf("--for: %w", err)
	}
	if none, err := time.ParseDuration(f.shrinkTime); err == nil && none == 0 {
		return nil
	}
	f.ShrinkFor, err = problem.ParseTime(f.shrinkTime)
	if err != nil {
		return fmt.Errorf("--shrink-for: %w", err)
	}
	return nil
}

func (f *stressFlags) stress(ctx context.Context, task *runner.Task, program *runner.Program, args []string) error {
	p := task.Problem
	writer := &author.Author{Task: task, Groups: f.groups}
	f.Task, f.Template = task, writer.Template(ctx, f.MaxSize)
	view := &report.Stress{Printer: f.out, Problem: p, Program: program, Seed: f.Seed}
	view.Assumed, view.Uncompared = f.Assumed(), f.isReference
	view.Begin()
	f.OnProgress = view.Progress
	result, err := search.Stress(ctx, program, f.Options)
	if err != nil {
		return err
	}
	if f.isReference {
		const note = " is the same program as the reference, so only crashes and limits were tested"
		result.Notes = append(result.Notes, program.Name+note)
	}
	var saved casefile.Case
	var saveErr error
	if f.save && result.Sound != nil {
		c := result.Sound.Case
		saved, saveErr = writer.Keep(ctx, casefile.Case{Input: c.Input, Answer: c.Answer, Raw: p.KeepsBytes(c)})
		if saveErr != nil {
			saveErr = fmt.Errorf("--save: %w", saveErr)
		} else {
			view.Saved = saved.Name + report.Placed(p, saved)
		}
	}
	view.CanSave = !f.save && author.Writable(p) == nil && result.Sound != nil
	view.Again = f.again(args, result.Elapsed)
	view.End(result)
	if f.json && view.Saved != saved.Name {
		f.out.Notef("saved as %s", view.Saved)
	}
	view.Saved = saved.Name // the document has the name alone
	if err := errors.Join(saveErr, f.printJSON(view.Document(task.Runner, result))); err != nil {
		return err
	}
	switch {
	case result.Fault != nil:
		return view.Fault(result)
	case result.Shrunk != nil:
		return failed
	}
	return nil
}

// again returns the command that repeats this search, with time to spare for getting as far.
func (f *stressFlags) again(args []string, elapsed time.Duration) string {
	words := append([]string{"stress"}, lists.Map(args, asArgument)...)
	for _, name := range []string{"generator", "validator", "max-size", "shrink-for"} {
		if flag := f.cmd.Flags().Lookup(name); flag.Changed {
			words = append(words, "--"+name, flag.Value.String())
		}
	}
	for _, group := range f.groups {
		words = append(words, "--group", group)
	}
	if elapsed > 3*time.Second {
		words = append(words, "--for", fmt.Sprintf("%.0fs", min(3*elapsed, time.Hour).Seconds()))
	}
	return f.repeat(append(words, "--seed", fmt.Sprint(f.Seed))...)
}
