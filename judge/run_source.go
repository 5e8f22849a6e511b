package main

import (
	"context"

	"example.com/cpjudge/judge/internal/multitest"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/judge/internal/report"
	"example.com/cpjudge/judge/internal/verify"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// sourceRun is one program on its way through a problem's cases, and onto the screen.
type sourceRun struct {
	task    *runner.Task
	view    *report.Run
	options runner.JudgeOptions
	book    *scorebook // nil unless its scores are kept
	// isReference means that no source was named.
	isReference bool

	hasFailed bool
	split     *multitest.File // the first failure, if that is on many tests
	held      []runner.Result // from that one on, since finding its test takes the slots that they use
}

// runView returns the view of a program, still without its cases. again is the command that judges it.
func (a *app) runView(ctx context.Context, task *runner.Task, program *runner.Program, again []string) *report.Run {
	return &report.Run{
		Problem: task.Problem, Program: program,
		TestOf: func(c problem.Case) (problem.Test, error) { return task.Answer(ctx, c) },
		Again:  func(name string) string { return a.repeat(append(again, "--case", name)...) },
	}
}

// show prints a result, unless it must wait.
func (s *sourceRun) show(r runner.Result) {
	if r.Failed() && !s.hasFailed {
		s.hasFailed = true
		if test, found := s.view.Test(r); found {
			s.split = multitest.Split(s.task, s.view.Program, test.Case, r)
		}
	}
	if s.split == nil {
		s.view.Result(r)
		return
	}
	s.held = append(s.held, r)
	s.view.Waiting(len(s.held))
}

// judgeSource judges and shows one program.
func (a *app) judgeSource(ctx context.Context, s *sourceRun) (entry record.Entry, _ error) {
	p, view := s.task.Problem, s.view
	if s.book != nil {
		view.Past = s.book.past
	}
	if !a.json {
		s.options.OnResult = s.show
	}
	view.Begin(a.out)
	result, err := s.task.Judge(ctx, view.Program, s.options)
	if err != nil {
		return entry, err
	}
	if s.split != nil {
		view.Lone = s.split.Find(ctx)
	}
	for _, r := range s.held {
		view.Result(r)
	}
	entry = record.EntryOf(p, view.Program, result)
	if !s.isReference {
		wrong := map[string]bool{}
		entry.NoteWrong(wrong)
		if entry.Withhold(verify.Disputed(ctx, s.task, view.Cases, wrong), p.Scoring) {
			result.Score = problem.Score{Verdict: entry.Verdict, Message: entry.Message, Max: result.Max}
		}
	}
	if result.BlamesSubmission() {
		entry.Warnings = view.Program.Warnings()
	}
	entry.NoteGap(view.Gap)
	if s.book != nil {
		if err := s.book.enter(&entry); err != nil {
			a.out.Warnf("cannot keep this run in the history: %v", err)
		}
		view.Progress = entry.Progress
	}
	view.End(result)
	return entry, nil
}
