package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/cpjudge/judge/internal/author"
	"example.com/cpjudge/judge/internal/casefile"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

type addFlags struct {
	*app
	table                  casefile.Case // what the flags say of each new case
	input, answer, returns string
	exampleText            string // the file of --examples
	source                 string // that stands for the problem, if one does
	args, groups, cases    []string
	force, refresh         bool
}

func addCommand(a *app) *cobra.Command {
	f := &addFlags{app: a}
	cmd := &cobra.Command{
		Use:   "add [PROBLEM]",
		Short: "Add test cases, or answer the stored ones again",
		Long: `Validate an input and add it as a case. At a terminal, ask for it. The answer
comes from the reference unless you give one. A source may stand for its
problem. With no problem, write a pair of files into test/.

--args and --generate take every word up to the next of this command's flags. To
give the generator one of those too, write it as in --generate=--count=3.`,
		Example: `  judge add b.cpp                           # type a test for this source
  judge add two-sum.py < pasted.txt         # examples from LeetCode
  judge add pairs --input big.in --answer big.ans --name big
  judge add pairs --input more-tests/       # every test in a folder
  judge add pairs --args '[1,2,3]' 4 --returns 1 --sample
  judge add pairs --generate {i} 200000 --count 20
  judge add pairs --generator tree --generate 7 --depth=9
  judge add pairs --refresh                 # after you correct the reference`,
		Args:              arity(0, 1),
		ValidArgsFunction: completeProblem,
		RunE: func(cmd *cobra.Command, args []string) error {
			name := append(args, ".")[0]
			if f.refresh {
				return f.refreshAnswers(cmd.Context(), name)
			}
			return f.add(cmd.Context(), name)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.input, "input", "-", "the input's `file`, or a folder of them")
	flags.StringArrayVar(&f.args, "args", nil, "the function's arguments, as `JSON...`")
	flags.StringVar(&f.exampleText, "examples", "", "add every example in this `file` from LeetCode")
	a.functionFlag(cmd)
	flags.StringArrayVar(&f.table.Generate, "generate", nil, "make the input from these generator `args...`")
	flags.StringVar(&f.table.Generator, "generator", "", "use the generator of this `name`, in generators/")
	flags.IntVar(&f.table.Count, "count", 0, "generate `N` cases, with {i} as each one's number")
	flags.StringVar(&f.answer, "answer", "", "read the answer from this `file`")
	flags.StringVar(&f.returns, "returns", "", "the function's result, as `JSON`")
	flags.StringVar(&f.table.Name, "name", "", "the case's `name`, or the start of each name")
	groupFlag(cmd, &f.groups)
	flags.BoolVar(&f.table.Sample, "sample", false, "mark it as a sample")
	flags.BoolVar(&f.table.Raw, "raw", false, "keep the bytes exactly, BOM and CRs included")
	flags.BoolVar(&f.force, "force", false, "overrule the reference and the validator; with --refresh, change samples too")
	flags.BoolVar(&f.refresh, "refresh", false, "answer the stored cases again from the reference")
	flags.StringArrayVar(&f.cases, "case", nil, "refresh only this name, `glob` or number")
	for _, name := range []string{"input", "args", "generate", "generator", "count", "answer", "returns", "name", "group", "sample", "raw"} {
		cmd.MarkFlagsMutuallyExclusive("refresh", name)
	}
	for _, name := range []string{"input", "args", "generate", "generator", "answer", "returns", "raw", "refresh"} {
		cmd.MarkFlagsMutuallyExclusive("examples", name)
	}
	cmd.MarkFlagsMutuallyExclusive("input", "args", "generator")
	cmd.MarkFlagsMutuallyExclusive("input", "args", "generate")
	cmd.MarkFlagsMutuallyExclusive("answer", "returns", "count")
	a.referenceFlag(cmd)
	a.jsonFlag(cmd)
	a.runnerFlags(cmd)
	return cmd
}

func (f *addFlags) add(ctx context.Context, name string) (err error) {
	defer func() {
		if err != nil {
			f.keepTyped()
		}
	}()
	name = f.meant(name)
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		f.source = name
	}
	p, err := openSteadily(name, f.openOrStart)
	if err != nil {
		return err
	}
	if err := cmp.Or(author.Writable(p), f.checkFlags(p), f.checkGenerator(p)); err != nil {
		return err
	}
	groups, err := author.GroupsNamed(p, f.groups)
	if err != nil {
		return err
	}
	p, cases, err := f.read(ctx, p)
	if err != nil {
		return err
	}
	return f.withRunner(func(r *runner.Runner) error {
		f.out.Progressf("checking %s…", report.Count(max(len(cases), f.table.Count), "case"))
		writer := author.Author{Task: r.Load(p), Groups: groups, Force: f.force, Warn: f.out.Warnf}
		if err := writer.Add(ctx, cases); errors.Is(err, fs.ErrExist) && len(cases) > 1 {
			return fmt.Errorf("%w\nnothing was added; --name puts a word before each file's name", err)
		} else if err != nil {
			return err
		}
		f.out.Added(p, cases)
		return f.printJSON(report.AddedDocument(record.HeaderOf(r), p, cases))
	})
}

func (f *addFlags) generates() bool { return f.table.Generate != nil || f.table.Generator != "" }

func (f *addFlags) checkFlags(p *problem.Problem) error {
	switch {
	case f.cases != nil:
		return errors.New("--case goes with --refresh; to name a new case, use --name")
	case f.input == "-" && f.answer == "-" && f.args == nil && !f.generates() && !atTerminal():
		return errors.New("the input and the answer cannot both come from stdin; give one as a file")
	case p.Function == nil && (f.args != nil || f.returns != ""):
		return fmt.Errorf("%s has no function signature; use --input and --answer", p.ID)
	case !f.cmd.Flags().Changed("count"):
		if problem.HasSeriesMark(f.table.Generate) {
			return fmt.Errorf("%s becomes each case's number; say how many there are with --count", problem.SeriesMark)
		}
		return nil
	case !f.generates():
		return errors.New("--count goes with --generate")
	}
	if err := problem.CheckSeries(f.table.Count, f.table.Generate, len(p.Cases)); err != nil {
		return fmt.Errorf("--count: %w", err)
	}
	return nil
}

// checkGenerator also gives a generator's name its own spelling.
func (f *addFlags) checkGenerator(p *problem.Problem) (err error) {
	for _, arg := range f.table.Generate {
		name, isLong := strings.CutPrefix(arg, "--")
		name, _, _ = strings.Cut(name, "=")
		if near := nearestFlag(f.cmd, name); isLong && near != "" && near != name {
			f.out.Warnf("%s goes to the generator; the judge's own flag is --%s", arg, near)
		}
	}
	switch {
	case f.table.Generator != "":
		f.table.Generate = append([]string{}, f.table.Generate...) // even with no arguments, it is generated
		f.table.Generator, err = p.FindGenerator(f.table.Generator)
		return err
	case f.table.Generate == nil || p.CanGenerate():
		return nil
	case len(p.Generators) > 0:
		return fmt.Errorf("%s has only generators by name; choose one with --generator", p.ID)
	}
	return fmt.Errorf("%s has no generator; name the problem before --generate", p.ID)
}

// read returns the cases with the data given, and the problem that they are for, which examples may change.
func (f *addFlags) read(ctx context.Context, p *problem.Problem) (_ *problem.Problem, _ []casefile.Case, err error) {
	if info, err := os.Stat(f.input); err == nil && info.IsDir() && f.input != "-" {
		cases, err := f.readFolder()
		return p, cases, err
	}
	if f.exampleText != "" {
		text, err := f.readData(ctx, f.exampleText, "the examples")
		if err != nil {
			return nil, nil, err
		}
		return f.readExamples(p, f.exampleText, text)
	}
	c := f.table
	if f.args != nil {
		c.Input, c.Args, err = author.Args(p.Function, strings.Join(f.args, " "))
	} else if c.Generate == nil {
		c.Input, err = f.readData(ctx, f.input, "the input")
		if err == nil && f.answer+f.returns == "" && f.takesExamples(p, c.Input) {
			return f.readExamples(p, f.input, c.Input)
		}
		err = cmp.Or(err, f.checkNoFunction(p))
	}
	if err == nil && f.returns != "" {
		c.Answer, c.Returns, err = author.Result(p.Function, f.returns)
	} else if err == nil && f.answer != "" {
		c.Answer, err = f.readData(ctx, f.answer, "the answer")
	} else if err == nil && f.typed != nil && !p.Talks() && !p.Scoring.Optimises() && !p.MakesAnswers() {
		c.Answer, err = f.readData(ctx, "-", "the answer")
		if f.typed[len(f.typed)-1].isBlank() {
			c.Answer = nil
		}
	}
	return p, []casefile.Case{c}, err
}

func (f *addFlags) readFolder() ([]casefile.Case, error) {
	if f.answer != "" || f.returns != "" {
		return nil, errors.New("one answer cannot serve a folder of inputs; put each beside its input, as 1.ans beside 1.in")
	}
	found, others, err := author.InputsIn(f.input)
	if err != nil {
		return nil, err
	}
	if len(others) > 0 {
		f.out.Warnf("left out of %s, as not named like an input or its answer: %.500s", f.input, strings.Join(others, ", "))
	}
	cases := make([]casefile.Case, len(found))
	for i, c := range found {
		cases[i] = casefile.Case{Name: c.Name, Input: c.Input, Answer: c.Answer, Sample: c.Sample || f.table.Sample, Raw: f.table.Raw}
		if f.table.Name != "" {
			cases[i].Name = f.table.Name + "-" + c.Name
		}
	}
	return cases, nil
}

func (f *addFlags) refreshAnswers(ctx context.Context, name string) error {
	return f.editCases(name, func(p *problem.Problem, file *casefile.File) error {
		cases, _, err := selectCases(p, f.cases)
		if err != nil {
			return err
		}
		return f.withRunner(func(r *runner.Runner) error {
			f.out.Progressf("running the reference…")
			writer := author.Author{Task: r.Load(p), Force: f.force, Warn: f.out.Warnf}
			stored, changes, err := writer.Refresh(ctx, file, cases)
			if err != nil {
				return err
			}
			f.out.Refreshed(p, stored, changes)
			return f.printJSON(report.RefreshedDocument(record.HeaderOf(r), p, stored, changes))
		})
	})
}
