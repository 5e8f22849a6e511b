package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// app holds the flags that commands share, and the printer.
type app struct {
	out *report.Printer // under --json it prints no results
	cmd *cobra.Command

	colour    string
	json      bool
	options   runner.Options
	overrides runner.Overrides
	pasted
	language, buildFlags  string
	encoding, zipEncoding string // of text, and of the names in a zip
	build                 runner.BuildOptions
	typed                 []*typing // what the user has typed so far
}

func (a *app) start(cmd *cobra.Command) error {
	out, err := report.New(os.Stdout, os.Stderr, a.colour)
	if err != nil {
		return err
	}
	a.cmd, a.out = cmd, out
	if a.json {
		a.out = out.Quiet()
	}
	if a.build.Flags, err = shellquote.Split(a.buildFlags); err != nil {
		return fmt.Errorf("--build-flags: %w", err)
	}
	if err := a.splitEncodings(); err != nil {
		return fmt.Errorf("--encoding: %w", err)
	}
	if slices.ContainsFunc([]string{"csv", "html", "feedback", "junit", "output", "save"}, cmd.Flags().Changed) {
		outliveReader()
	}
	return a.readOverrides()
}

// splitEncodings reads NAME or ZIP,TEXT. In some countries Windows has one code page for a zip's names and another for text.
func (a *app) splitEncodings() error {
	if a.encoding == "" {
		return nil
	}
	ofZip, ofText, both := strings.Cut(a.encoding, ",")
	if !both {
		ofText = ofZip
	}
	a.zipEncoding, a.encoding = ofZip, ofText
	_, zipErr := text.Encoding(ofZip)
	_, textErr := text.Encoding(ofText)
	return cmp.Or(zipErr, textErr)
}

func (a *app) colourFlag(root *cobra.Command) {
	root.PersistentFlags().StringVar(&a.colour, "color", "auto", "`when` to colour: auto, always or never")
}

func (a *app) jsonFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.json, "json", false, "print JSON instead of text")
}

// runnerFlags belong to every command that runs a program.
func (a *app) runnerFlags(cmd *cobra.Command) {
	cmd.Flags().IntVarP(&a.options.Jobs, "jobs", "j", 0, "run `N` programs at once (default: one per core)")
	cmd.Flags().StringVar(&a.options.Sandbox, "sandbox", "",
		"sandbox `mode`: auto (the default), require, off, or a level: namespaces or landlock")
	cmd.Flags().StringVar(&a.options.Python, "python", "", "`name` of the Python for submissions: pypy or cpython")
}

// sourceFlags belong to every command that builds the user's sources.
func (a *app) sourceFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.language, "lang", "", "the sources' `language` (default: by extension)")
	cmd.Flags().StringVar(&a.encoding, "encoding", "", "`name` of an encoding other than UTF-8, such as gbk")
	cmd.Flags().StringVar(&a.buildFlags, "build-flags", "", "further `flags` for the compiler")
	cmd.Flags().StringVar(&a.build.As, "as", "", "take sources as this `kind`: function or program")
}

// freshFlag belongs to the commands that remember results.
func (a *app) freshFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.options.Fresh, "fresh", false, "judge everything again")
}

func (a *app) debugFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.build.Debug, "debug", false, "build with sanitizers, and relax the limits")
}

// judgingFlags belong to the commands that hunt for a source's mistakes.
func (a *app) judgingFlags(cmd *cobra.Command) {
	a.jsonFlag(cmd)
	a.runnerFlags(cmd)
	a.problemFlags(cmd)
	a.sourceFlags(cmd)
	a.debugFlag(cmd)
	a.examplesFlags(cmd)
}

// withRunner runs work with a runner made from the flags, and closes it.
func (a *app) withRunner(work func(*runner.Runner) error) error {
	options := a.options
	options.Precompile = os.Getenv("JUDGE_PRECOMPILE") != "off"
	options.OnNoSandbox = func() {
		a.out.Warnf("there is no sandbox here (level none): programs can do all that you can; see judge doctor")
	}
	options.OnWarning = func(message string) { a.out.Warnf("%s", message) }
	options.OnProgress = a.out.Advance
	r, err := runner.New(options)
	if err != nil {
		return err
	}
	defer func() {
		if err := r.Close(); err != nil {
			a.out.Warnf("cannot trim the cache: %v", err)
		}
	}()
	return work(r)
}

// readyToJudge refuses a problem that cannot be judged here, and returns its task with a time limit.
func (a *app) readyToJudge(ctx context.Context, task *runner.Task) (*runner.Task, error) {
	p := task.Problem
	if gap := p.Unfit(); gap != nil && gap.Level == problem.NoVerdicts {
		return nil, gap
	}
	if err := task.Runner.Admit(p); err != nil {
		return nil, err
	}
	tuneCollectorFor(p)
	if p.Limits.Time == 0 {
		a.out.Progressf("%s: timing the accepted submissions, to derive the time limit…", p.ID)
	}
	return task.Timed(ctx)
}

// sources opens the user's files; with none, it returns the reference.
func (a *app) sources(p *problem.Problem, paths []string) (sources []problem.Source, err error) {
	if len(paths) == 0 {
		if p.Reference == nil {
			return nil, fmt.Errorf("%s has no reference solution; name a source after the problem", p.ID)
		}
		return []problem.Source{*p.Reference}, nil
	}
	for _, path := range paths {
		src, err := runner.OpenOwnSource(path)
		if err != nil {
			return nil, err
		}
		src.Language, src.Encoding = a.language, a.encoding
		sources = append(sources, src)
	}
	return sources, nil
}

// buildAll builds sources side by side.
func (a *app) buildAll(ctx context.Context, task *runner.Task, sources []problem.Source) ([]*runner.Program, error) {
	names := lists.Map(sources, func(src problem.Source) string { return src.Name })
	a.out.Progressf("building %s…", strings.Join(names, ", "))
	programs := make([]*runner.Program, len(sources))
	return programs, task.Runner.Each(ctx, len(sources), func(i int) (err error) {
		programs[i], err = task.Build(ctx, sources[i], a.build)
		return err
	})
}

// buildOrReference builds the user's files; with none, it builds the reference, which must compile.
func (a *app) buildOrReference(ctx context.Context, task *runner.Task, paths []string) ([]*runner.Program, error) {
	sources, err := a.sources(task.Problem, paths)
	if err != nil {
		return nil, err
	}
	programs, err := a.buildAll(ctx, task, sources)
	if err == nil && len(paths) == 0 && programs[0].Failure != "" && a.buildFlags == "" {
		return nil, fmt.Errorf("the reference %s does not compile:\n%s", programs[0].Name, programs[0].Failure)
	}
	return programs, err
}

// programFlags are those beside the keys' own that choose the programs, or how they are built and run.
var programFlags = []string{"examples", "function", "input-format", "reference", "checker", "interactor", "tool", "lang", "encoding", "as", "debug", "python", "sandbox"}

// repeat returns a command line with the given words, and those of the user's flags that can change a verdict.
func (a *app) repeat(words ...string) string {
	command, _, _ := a.cmd.Root().Find(words[:1]) // it is one of ours
	words = append([]string{"judge"}, words...)
	a.cmd.Flags().Visit(func(f *pflag.Flag) {
		isKey := slices.Contains(runner.OverridableKeys, strings.ReplaceAll(f.Name, "-", "_"))
		switch {
		case command.Flag(f.Name) == nil:
		case f.Name == "build-flags":
			words = append(words, "--build-flags="+a.buildFlags)
		case f.Name == "where":
			for _, constraint := range a.overrides.Where {
				words = append(words, "--where", constraint)
			}
		case f.Name == "include":
			for _, dir := range a.overrides.Include {
				words = append(words, "-I", dir)
			}
		case !isKey && !slices.Contains(programFlags, f.Name):
		case f.Value.Type() != "bool":
			words = append(words, "--"+f.Name, f.Value.String())
		case f.Value.String() == "true":
			words = append(words, "--"+f.Name)
		}
	})
	return report.Command(words...)
}

// asArgument keeps a path from being read as a flag.
func asArgument(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

// statusOf returns the exit status that a verdict calls for.
func statusOf(v problem.Verdict) status {
	switch v {
	case problem.AC, problem.SKIP:
		return 0
	case problem.JE:
		return broken
	}
	return failed
}

// statusOfEntry also fails a submission that its format accepts with some cases failed.
func statusOfEntry(e record.Entry) status {
	exit := statusOf(e.Verdict)
	for _, c := range e.Cases {
		exit = max(exit, statusOf(c.Verdict))
	}
	return exit
}

// printJSON prints the document if --json was given.
func (a *app) printJSON(document any) error {
	if !a.json {
		return nil
	}
	a.out.EndProgress()
	return report.JSON(os.Stdout, document)
}
