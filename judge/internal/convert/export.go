package convert

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/problem"
)

// ExportOptions change what Export writes.
type ExportOptions struct {
	// AcceptPartial makes a submission that passes some scored case or group
	// accepted, with its points. Kattis drops the points of a rejected one.
	AcceptPartial bool
	// Modern writes the format's version 2025-09 in place of the legacy one.
	Modern bool
	// Lossy writes the package even if it could give other verdicts or scores.
	Lossy bool
}

type exporter struct {
	conversion
	ExportOptions
	cases     []problem.Case
	evaluator *problem.Evaluator
	title     string
	// hasValidator says that the package has an output validator of its own; flags are for that or the default one.
	hasValidator bool
	flags        []string
	// weighs says that the output validator must be told what a case is worth.
	weighs bool
	// groupFolders gives the name that each group has in a package of 2025-09.
	groupFolders map[string]string
}

// newExporter finds the losses, and refuses them unless the options are Lossy.
func newExporter(task *runner.Task, path string, options ExportOptions) (*exporter, error) {
	e := &exporter{conversion: newConversion(task, task.Problem.ID, path), ExportOptions: options}
	e.groupFolders = map[string]string{}
	return e, cmp.Or(e.findLosses(), e.refusal(options.Lossy))
}

// CheckExport returns the error with which [Export] would refuse a problem before it makes anything.
func CheckExport(task *runner.Task, options ExportOptions) error {
	_, err := newExporter(task, "", options)
	return err
}

// Export writes a problem as an ICPC package at path: a zip if it ends so, or else a
// folder. The task needs its time limit.
func Export(ctx context.Context, task *runner.Task, path string, options ExportOptions) (*Result, error) {
	path = filepath.Clean(path)
	e, err := newExporter(task, path, options)
	if err != nil {
		return nil, err
	}
	e.evaluator = problem.NewEvaluator(e.p)
	err = inPlaceOf(path, func(draft string) error {
		e.draft = draft
		return cmp.Or(e.fill(ctx), ctx.Err())
	})
	name := filename.TrimZip(filepath.Base(path))
	if strings.Trim(name, packageNameCharacters) != "" {
		e.warn("Kattis takes only a-z and 0-9 in the name of a package; rename %s for it", name)
	}
	return &e.Result, err
}

const packageNameCharacters = "abcdefghijklmnopqrstuvwxyz0123456789"

func (e *exporter) fill(ctx context.Context) (err error) {
	if e.cases, err = e.materialise(ctx, func(problem.Case) bool { return false }); err != nil {
		return err
	} else if len(e.cases) == 0 {
		return fmt.Errorf("%s has no cases to export; add one with judge add", e.p.ID)
	}
	e.noteChecks()
	e.noteOtherJudges()
	e.warnOfValidators(ctx)
	if err := e.writeDialogues(ctx); err != nil {
		return err
	}
	for _, step := range []func() error{e.writeOutputValidator, e.writeInputValidators, e.writeData, e.writeGrader, e.writeStatement, e.writeConfig} {
		if err := step(); err != nil {
			return err
		}
	}
	return e.writeSubmissions(ctx)
}

// noteOtherJudges says which options the other judge needs, where the two differ.
func (e *exporter) noteOtherJudges() {
	if e.p.Scoring != problem.Points {
		return
	}
	groups := e.scoredGroups()
	paysEach := func(g problem.Group) bool { return e.sharesOf(g).mode != problem.Min }
	hasParts := len(groups) > 1 || slices.ContainsFunc(groups, paysEach)
	if e.Modern {
		e.warn("DOMjudge cannot judge a 2025-09 package that scores points; export for it with --format legacy")
	} else if hasParts && !e.isLenient() {
		e.warn("this package is for DOMjudge; Kattis pays only accepted submissions, and needs --accept-partial")
	}
}

// isLenient reports whether the package accepts a submission that is partly right.
func (e *exporter) isLenient() bool {
	return (e.AcceptPartial || e.acceptsPartial) && e.p.Scoring == problem.Points && !e.Modern
}

// warnOfValidators names the checks of the data that a package does not make.
func (e *exporter) warnOfValidators(ctx context.Context) {
	if len(e.p.AnswerValidators) > 0 {
		e.warn("left out the answer validators")
	}
	if slices.ContainsFunc(e.p.Groups, func(g problem.Group) bool { return len(g.Validators) > 0 }) {
		e.warn("left out the groups' own validators")
	}
	at := slices.IndexFunc(e.cases, func(c problem.Case) bool { return c.Group != "" })
	if at < 0 || e.p.Format != problem.Native {
		return
	}
	passes := func(c problem.Case) bool {
		found, err := e.task().Validation(ctx, c)
		return err == nil && found.Reason == ""
	}
	ungrouped := e.cases[at]
	ungrouped.Group, ungrouped.AlsoIn = "", nil
	if !passes(ungrouped) && passes(e.cases[at]) {
		e.warn("the package calls the validator without --group, and then it fails; let it take that for the problem's widest bounds")
	}
}
