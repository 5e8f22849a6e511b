package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/cpjudge"
	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/judge/internal/grade"
	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/naming"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/confine"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/native"
	"example.com/cpjudge/runner/problem"
)

type gradeFlags struct {
	*app
	problems, merge        []string
	layout, attempt, shard string
	decisions              string
	dryRun                 bool
	gradeReports
	rosterFlags
}

func gradeCommand(a *app) *cobra.Command {
	f := &gradeFlags{app: a}
	cmd := &cobra.Command{
		Use:   "grade DIR",
		Short: "Judge a folder of contestants and rank them",
		Long: `Judge every contestant in a folder or zip on every problem of the set, and print
the scoreboard. DIR is a download from Canvas, Moodle, Google Forms or GitHub
Classroom, or has a folder for each contestant. Their failures leave the exit
status 0; a judge error makes it 2.`,
		Example: `  judge grade class.zip --csv marks.csv --html results.html --feedback pages
  judge grade class.zip --problem hello.zip --problem tests/
  judge grade class.zip --dry-run --decisions decisions.toml   # list the doubts
  judge grade class.zip --roster export.csv --gradebook import.csv
  judge grade class --layout 'week1/{problem}/{id}_{name}' --similar
  judge grade --merge shard-*.json --html results.html`,
		Args: func(cmd *cobra.Command, args []string) error { return arity(1-min(1, len(f.merge)), 1)(cmd, args) },
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(f.readInputs(), f.readRoster(), f.checkTargets(nil)); err != nil {
				return err
			} else if len(f.merge) == 0 {
				return f.grade(cmd.Context(), args[0])
			}
			sheet, err := grade.Merge(f.merge)
			if err == nil {
				err = f.checkTargets(sheet)
			}
			if err != nil {
				return err
			}
			f.out.GradingHeading(sheet)
			return f.publish(sheet)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.problems, "problem", nil, "grade this `id`, folder or zip; may be repeated")
	flags.BoolVar(&f.dryRun, "dry-run", false, "show which files match, and judge nothing")
	flags.StringVar(&f.layout, "layout", "", "how files are named, as a `pattern` or a system's name")
	flags.StringVar(&f.attempt, "attempt", "", "`which` of several tries counts: best or last")
	flags.StringVar(&f.decisions, "decisions", "", "a TOML `file` that settles what is ambiguous")
	f.addRosterFlags(cmd)
	f.reportFlags(cmd)
	a.freshFlag(cmd)
	flags.StringVar(&f.shard, "shard", "", "judge only share `K/N` of the contestants")
	flags.StringArrayVar(&f.merge, "merge", nil, "join the shards' JSON `files` into one report")
	a.jsonFlag(cmd)
	a.runnerFlags(cmd)
	a.problemFlags(cmd)
	a.sourceFlags(cmd)
	for _, other := range []string{
		"shard", "dry-run", "fresh", "problem", "layout", "attempt", "decisions",
		"time-limit", "memory-limit", "checker", "tolerance",
	} {
		cmd.MarkFlagsMutuallyExclusive("merge", other)
	}
	cmd.MarkFlagsMutuallyExclusive("shard", "similar") // the merge compares the whole class
	for _, other := range []string{"feedback", "since", "similar"} {
		cmd.MarkFlagsMutuallyExclusive("dry-run", other)
	}
	return cmd
}

func (f *gradeFlags) grade(ctx context.Context, dir string) error {
	contest, err := f.contest(dir)
	if err != nil {
		return err
	}
	f.options.Remember, f.options.RequireSandbox = true, true
	if f.dryRun && f.decisions == "" {
		f.options.Sandbox = "off" // nothing will run
	}
	return f.withRunner(func(r *runner.Runner) error {
		f.out.Progressf("reading %s…", dir)
		plan, err := grade.NewPlan(r, contest)
		if err != nil {
			return err
		}
		sheet := plan.Sheet
		if plan.GuessedName != "" {
			f.out.Warnf("a zip has names that are not UTF-8, such as %s; if that looks wrong, name their encoding, as in --encoding gbk or --encoding cp866", plan.GuessedName)
		}
		if f.dryRun {
			f.out.GradingHeading(sheet, contest.Problems...)
			return f.preview(ctx, plan)
		}
		if err := f.checkTargets(sheet); err != nil {
			return err
		}
		sheet.Sandbox = r.Sandbox()
		if f.json || f.earlier != nil {
			plan.Hash()
		}
		f.out.GradingHeading(sheet, contest.Problems...)
		if err := plan.Run(ctx, f.out.GradingProgress()); errors.Is(err, grade.ErrNoMatch) {
			return err
		} else if err != nil {
			f.out.Notef("stopped; the results so far are kept for the next run")
			return err
		}
		return f.publish(sheet)
	})
}

func (f *gradeFlags) download(dir string) (d intake.Download, err error) {
	d = intake.Download{Name: dir, Layout: f.layout, Language: f.language, Encoding: f.encoding, IsReport: isReport}
	written := []string{f.decisions, f.csv, f.html, f.feedback, f.gradebook, os.Getenv("JUDGE_CACHE")}
	d.Skip = pathsIn(dir, slices.Concat(f.inputs(), written))
	if abs, err := filepath.Abs(dir); err == nil {
		d.Name = filepath.Base(abs)
	}
	d.ZipNames, _ = text.Encoding(f.zipEncoding) // it is nil without the flag, which has been checked
	if d.FS, err = confine.OpenDecoding(dir, d.ZipNames); errors.Is(err, fs.ErrNotExist) {
		return d, fmt.Errorf("there is no folder or zip %s", dir)
	}
	return d, err
}

// pathsIn returns those of some paths that lie inside a folder, as it names them.
func pathsIn(dir string, paths []string) (inside []string) {
	for _, path := range paths {
		if rel, err := filepath.Rel(disk.PlaceOf(dir), disk.PlaceOf(path)); err == nil && path != "" && filepath.IsLocal(rel) {
			inside = append(inside, naming.Tidy(filepath.ToSlash(rel)))
		}
	}
	return inside
}

func isReport(file problem.Data) bool {
	start, _ := file.Head(report.KindHead) // what cannot be read is listed as a stray
	return report.KindOf(start) != ""
}

// othersIn returns a set's problems. Their letters count only if it is the set that is graded.
func othersIn(set *native.Set, graded []runner.ContestProblem) (others []naming.Problem) {
	isOwn := slices.ContainsFunc(graded, func(p runner.ContestProblem) bool { return set.Letter(p.ID) != "" })
	for _, id := range set.IDs() {
		others = append(others, naming.Problem{ID: id})
		if isOwn {
			others[len(others)-1].Letter = set.Letter(id)
		}
	}
	return others
}

func (f *gradeFlags) contest(dir string) (c grade.Contest, err error) {
	c = grade.Contest{Attempt: strings.ToLower(f.attempt), Build: f.build, Broken: map[string]error{}}
	if !slices.Contains([]string{"", "best", "last"}, c.Attempt) {
		return c, fmt.Errorf("--attempt cannot be %q; use best or last", f.attempt)
	}
	if c.Shard, err = grade.ParseShard(f.shard); err != nil {
		return c, fmt.Errorf("--shard: %w", err)
	}
	if c.Download, err = f.download(dir); err != nil {
		return c, err
	}
	if f.class != nil {
		c.Roster = f.class.Entries
	}
	if c.Decisions, err = f.readDecisions(); err != nil {
		return c, err
	}
	problems, err := f.problemsNamed(f.problems)
	if err != nil {
		return c, err
	}
	set, _, setErr := runner.FindSet(".", cpjudge.Bundle)
	if setErr == nil {
		c.Others = othersIn(set, problems)
	}
	for _, name := range f.problems {
		if !slices.ContainsFunc(c.Others, func(p naming.Problem) bool { return p.IsCalled(name) }) {
			c.Skip = append(c.Skip, pathsIn(dir, []string{name})...)
		}
	}
	for _, one := range problems {
		p, err := untilInterrupted(f.cmd.Context(), one.Open)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, context.Canceled) || err != nil && setErr != nil {
			return c, err
		} else if err != nil { // a broken problem stops no other
			p = &problem.Problem{ID: one.ID, Letter: one.Letter}
		} else if p, err = f.overrides.Apply(p); err != nil {
			return c, err
		}
		if gap := p.Unfit(); err == nil && gap != nil {
			err = gap
			if gap.Keys != nil && !f.dryRun { // the coach need only give a flag
				return c, fmt.Errorf("%s: %w", p.ID, gap)
			}
		}
		f.warn(p)
		if p.Dir != "" {
			c.Skip = append(c.Skip, pathsIn(dir, []string{p.Dir})...)
		}
		c.Problems, c.Broken[p.ID] = append(c.Problems, p), err
	}
	return c, nil
}
