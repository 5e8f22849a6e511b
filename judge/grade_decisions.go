package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"example.com/cpjudge/judge/internal/decisions"
	"example.com/cpjudge/judge/internal/disk"
	"example.com/cpjudge/judge/internal/grade"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/runner/files/tomlfile"
)

func (f *gradeFlags) decisionsTarget() target {
	return target{"--decisions", f.decisions, report.Decisions}
}

// decisionsText returns nothing for a file that a dry run is about to start.
func (f *gradeFlags) decisionsText() ([]byte, error) {
	if f.dryRun && f.decisionsTarget().isStream() {
		return nil, nil
	}
	text, err := disk.File(f.decisions).Head(tomlfile.MaxSize + 1)
	switch {
	case errors.Is(err, fs.ErrNotExist) && f.dryRun:
		return nil, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("--decisions: there is no file %s; add --dry-run to start it", f.decisions)
	case err != nil:
		return nil, fmt.Errorf("--decisions: %w", err)
	}
	return text, nil
}

func (f *gradeFlags) readDecisions() (*decisions.File, error) {
	if f.decisions == "" {
		return nil, nil
	}
	text, err := f.decisionsText()
	if err != nil {
		return nil, err
	}
	return decisions.Parse(f.decisions, text)
}

// preview is a dry run. With --decisions, it adds the open questions to that file.
func (f *gradeFlags) preview(ctx context.Context, plan *grade.Plan) error {
	if f.decisions == "" {
		plan.Preview()
		f.out.Matches(plan.Sheet)
		return f.conclude(plan.Sheet)
	}
	questions, err := plan.Ask(ctx, f.out.GradingProgress())
	if err != nil {
		return err
	}
	f.out.Matches(plan.Sheet)
	old, err := f.decisionsText() // the coach may have saved it meanwhile
	if err != nil {
		return err
	}
	text, added := decisions.Ask(old, questions)
	if len(old) == 0 || added > 0 {
		if err := f.decisionsTarget().write(holding(string(text))); err != nil {
			return err
		}
	}
	if len(questions) == 0 {
		f.out.Linef("%s: no question is open", f.decisions)
	} else {
		f.out.Linef("%s: %s, %d new; answer them there, and grade with --decisions",
			f.decisions, report.Count(len(questions), "open question"), added)
	}
	return f.conclude(plan.Sheet)
}
