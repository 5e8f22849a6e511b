package convert

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/files/filename"
	"example.com/cpjudge/runner/files/text"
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
	cases []problem.Case
	jury  []role // the programs that rule on an output
	title string
	// hasValidator says that the package has an output validator of its own; flags are for that or the default one.
	hasValidator bool
	flags        []string
	// weigher is nil unless the output validator must be told what a case is worth.
	weigher *problem.Evaluator
	// groupFolders gives the name that each group has in a package of 2025-09.
	groupFolders map[string]string
}

// newExporter finds the losses, and refuses them unless the options are Lossy.
func newExporter(task *runner.Task, path string, options ExportOptions) (*exporter, error) {
	e := &exporter{conversion: newConversion(task, task.Problem.ID, path), ExportOptions: options}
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
	e, err := newExporter(task, path, options)
	if err != nil {
		return nil, err
	}
	result, err := e.writeResult(ctx, e.fill)
	name := filename.TrimZip(filepath.Base(e.Path))
	e.warnIf(notInPackageName().MatchString(name),
		"Kattis takes only a-z and 0-9 in the name of a package; rename %s for it", name)
	return result, err
}

var notInPackageName = text.Regexp(`[^a-z0-9]`)

func (e *exporter) fill(ctx context.Context) {
	e.cases = e.judged(e.madeCases(ctx))
	if len(e.cases) == 0 {
		e.check(fmt.Errorf("%s has no cases to export; add one with judge add", e.p.ID))
		return
	}
	e.noteChecks()
	e.noteOtherJudges()
	e.warnOfValidators(ctx)
	e.writeDialogues(ctx)
	e.writeOutputValidator()
	e.writeInputValidators()
	e.writeData()
	e.writeGrader()
	e.writeStatement()
	e.writeConfig()
	e.writeSubmissions(ctx)
}

// noteOtherJudges says which options the other judge needs, where the two differ.
func (e *exporter) noteOtherJudges() {
	if e.p.Scoring != problem.Points {
		return
	}
	subtasks := e.subtasks()
	paysEach := func(s subtask) bool { return s.mode != problem.Min }
	hasParts := len(subtasks) > 1 || slices.ContainsFunc(subtasks, paysEach)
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
	e.warnIf(len(e.p.AnswerValidators) > 0, "left out the answer validators")
	groupsValidate := slices.ContainsFunc(e.p.Groups, func(g problem.Group) bool { return len(g.Validators) > 0 })
	e.warnIf(groupsValidate, "left out the groups' own validators")
	at := slices.IndexFunc(e.cases, func(c problem.Case) bool { return c.Group != "" })
	if at < 0 || e.p.Format != problem.Native {
		return
	}
	passes := func(c problem.Case) bool {
		found, err := e.task.Validation(ctx, c)
		return err == nil && found.Reason == ""
	}
	if !passes(e.cases[at].InGroup("")) && passes(e.cases[at]) {
		e.warn("the package calls the validator without --group, and then it fails; " +
			"let it take that for the problem's widest bounds")
	}
}
