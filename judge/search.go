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
	"sync"
	"time"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/author"
	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// searchFlags are those of the commands that look for inputs to keep.
type searchFlags struct {
	*app
	search.Maker
	groups      []string
	searchTime  string
	limit       time.Duration
	save        bool
	writer      *author.Author
	isReference bool   // the source is compared with itself
	savedName   string // of the case that --save added
}

func (f *searchFlags) add(cmd *cobra.Command, searchTime string) {
	f.generatorFlags(cmd)
	f.referenceFlag(cmd)
	f.descriptionFlags(cmd)
	cmd.Flags().StringVar(&f.overrides.Validator, "validator", "", "a validator's `source`")
	cmd.Flags().Uint64Var(&f.Seed, "seed", 1, "the `number` that fixes the inputs")
	cmd.Flags().StringVar(&f.searchTime, "for", searchTime, "stop after this `time`")
	cmd.Flags().BoolVar(&f.save, "save", false, "add what is found to the problem's cases")
	groupFlag(cmd, &f.groups)
}

// read takes in the flags, and refuses before the search a --save that could not keep what is found.
func (f *searchFlags) read(p *problem.Problem) (err error) {
	f.limit, err = problem.ParseTime(f.searchTime)
	if err != nil {
		return fmt.Errorf("--for: %w", err)
	}
	f.MaxSize = p.LargestSize()
	f.groups, err = author.GroupsNamed(p, f.groups)
	if err != nil || !f.save {
		return err
	}
	if err := cmp.Or(checkSure(p), author.Writable(p), author.CanPlace(p, f.groups)); err != nil {
		return fmt.Errorf("--save: %w", err)
	}
	return nil
}

func checkSure(p *problem.Problem) error {
	if !p.Inferred.IsSure() && len(p.Validators) == 0 {
		return errors.New("inputs that the judge makes by a guess may break the statement; " +
			"give --where, --generator or --validator, or check one and give it to judge add")
	}
	return nil
}

// use completes the maker with a task that is ready to judge.
func (f *searchFlags) use(ctx context.Context, task *runner.Task) {
	f.writer = &author.Author{Task: task, Groups: f.groups, Warn: f.out.Warnf}
	f.Task, f.Template = task, f.writer.Template(ctx, f.MaxSize)
}

// subject is the one source that a command tests.
type subject struct {
	args    []string
	source  problem.Source
	program *runner.Program
}

// withSubject opens a problem that passes a test, and builds the source and the problem's own programs.
func (f *searchFlags) withSubject(
	ctx context.Context, args []string, test func(*problem.Problem) error, work func(subject) error,
) error {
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
		err = cmp.Or(test(p), f.checkCompared(p, sources[0]), f.read(p))
	}
	if err != nil {
		return err
	}
	f.Patience = search.PatienceFor(f.limit)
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
		f.use(ctx, task)
		return work(subject{args, sources[0], programs[0]})
	})
}

// openOrBlank takes a lone source that belongs to no problem for the solution of one with no cases.
func (f *searchFlags) openOrBlank(args []string) (p *problem.Problem, paths []string, err error) {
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
			report.Command("judge", f.cmd.Name(), args[0]))
	case len(paths) > 1:
		return nil, nil, fmt.Errorf("%s tests one source; "+
			"if %s is the right solution or the generator, put --reference or --generator before it", f.cmd.Name(), paths[1])
	}
	return p, paths, nil
}

// checkCompared notes whether the reference is a copy of the source, and refuses a flag that names the source itself.
// Neither matters where a program of the jury has a say.
func (f *searchFlags) checkCompared(p *problem.Problem, source problem.Source) error {
	if p.Reference == nil || p.HasJury() || f.buildFlags != "" {
		return nil
	}
	own, ownErr := fs.ReadFile(source.FS, source.Path)
	other, otherErr := fs.ReadFile(p.Reference.FS, p.Reference.Path)
	isCopy := ownErr == nil && otherErr == nil && bytes.Equal(own, other) // a folder cannot be read
	f.isReference = isCopy || filepath.Clean(source.Name) == filepath.Clean(p.Reference.Name)
	return f.checkApart([]string{source.Name})
}

func (f *searchFlags) viewOf(s subject) *report.Stress {
	return &report.Stress{
		Printer: f.out, Problem: f.Task.Problem, Program: s.program, Seed: f.Seed,
		Assumed: f.Assumed(), Uncompared: f.isReference,
	}
}

func (f *searchFlags) notesOn(s subject) []string {
	if !f.isReference {
		return nil
	}
	return []string{s.program.Name + " is the same program as the reference, so only crashes and limits were tested"}
}

// keep does what --save asks, or else notes whether it could.
func (f *searchFlags) keep(ctx context.Context, view *report.Stress, found *search.Report) error {
	p := f.Task.Problem
	view.CanSave = !f.save && author.Writable(p) == nil && found.Sound != nil
	if !f.save || found.Sound == nil {
		return nil
	}
	c := found.Sound.Case
	saved, err := f.writer.Keep(ctx, casefile.Case{Input: c.Input, Answer: c.Answer, Raw: p.KeepsBytes(c)})
	if err != nil {
		return fmt.Errorf("--save: %w", err)
	}
	view.Saved, f.savedName = saved.Name+report.Placed(p, saved), saved.Name
	return nil
}

// end prints the document, and returns what the command does.
func (f *searchFlags) end(view *report.Stress, found *search.Report, err error, document func() any) error {
	if f.json && view.Saved != f.savedName {
		f.out.Notef("saved as %s", view.Saved)
	}
	view.Saved = f.savedName // the document has the name alone
	switch err := errors.Join(err, f.printJSON(document())); {
	case err != nil:
		return err
	case found.Fault != nil:
		return view.Fault(found)
	case found.Shrunk != nil:
		return failed
	}
	return nil
}

// repeatSearch returns the command that makes the same inputs, with further words.
func (f *searchFlags) repeatSearch(command string, args []string, further ...string) string {
	words := append([]string{command}, args...)
	for _, name := range []string{"generator", "validator", "max-size", "shrink-for"} {
		if flag := f.cmd.Flags().Lookup(name); flag != nil && flag.Changed {
			words = append(words, "--"+name, flag.Value.String())
		}
	}
	for _, group := range f.groups {
		words = append(words, "--group", group)
	}
	return f.repeat(append(append(words, further...), "--seed", fmt.Sprint(f.Seed))...)
}
