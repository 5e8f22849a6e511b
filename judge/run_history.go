package main

import (
	"context"
	"time"

	"example.com/cpjudge/judge/internal/history"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// scorebook is the history of an optimisation problem, as one command reads it and adds to it.
type scorebook struct {
	*history.History
	blank history.Run // what each of the command's runs shares
	past  *history.Past
}

// openScorebook returns nil if the runs are not to be kept. Without a history they are still judged.
func (f *runFlags) openScorebook(ctx context.Context, task *runner.Task, cases []problem.Case) *scorebook {
	p := task.Problem
	if !p.Scoring.Optimises() || f.build.Debug { // a debug build is too slow to score as it would
		return nil
	}
	book := &scorebook{blank: history.Run{Scoring: p.Scoring, Inputs: make([]string, len(cases))}}
	if scorer := p.Scorer(); scorer != nil {
		book.blank.Scorer = scorer.Name
	}
	var err error
	if book.blank.Rules, err = task.Runner.ScoringKey(p); err != nil {
		return nil // its build reports that
	} else if book.History, err = history.Open(p); err != nil {
		f.out.Warnf("cannot read the history of %s: %v", p.ID, err)
		return nil
	}
	_ = task.Runner.Each(ctx, len(cases), func(i int) error { // judging reports what fails
		key := task.CaseKey(ctx, cases[i])
		book.blank.Inputs[i] = key[:min(len(key), 16)]
		return nil
	})
	book.past = book.Before(book.blank)
	return book
}

// enter sets a judged source against the past, and adds it, unless it did not run or the problem failed.
func (b *scorebook) enter(e *record.Entry) error {
	if e.Verdict == problem.JE || len(e.Cases) < len(b.blank.Inputs) {
		return nil
	}
	e.Progress = b.past.Compare(e)
	run := b.blank
	run.Time, run.Source, run.Inputs = time.Now().Truncate(time.Second), e.Submission, nil
	for k, input := range b.blank.Inputs {
		if c := e.Cases[k]; c.Verdict != problem.SKIP {
			run.Inputs, run.Scores = append(run.Inputs, input), append(run.Scores, c.Score)
		}
	}
	return b.Add(run)
}
