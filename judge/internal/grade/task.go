package grade

import (
	"context"
	"slices"
	"sync"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// task is one problem of the contest.
type task struct {
	*problem.Problem
	broken error           // why it could not be read
	column *record.Problem // of the sheet

	// The rest is known once load has returned.
	once    sync.Once
	judge   *runner.Task // with the time limit, unless there is an error
	tests   []problem.Test
	samples func() []problem.Case
	err     error
}

// load makes the tests and finds the time limit, or says why the problem cannot be judged.
func (t *task) load(ctx context.Context, r *runner.Runner) error {
	t.once.Do(func() { t.err = t.prepare(ctx, r) })
	return t.err
}

func (t *task) prepare(ctx context.Context, r *runner.Runner) (err error) {
	t.judge = r.Load(t.Problem)
	if t.broken != nil {
		return t.broken
	}
	if t.tests, err = t.judge.Tests(ctx); err != nil {
		return err
	}
	timed, err := t.judge.Timed(ctx)
	if err == nil {
		t.judge, t.samples = timed, sync.OnceValue(func() []problem.Case { return samplesOf(t.tests) })
	}
	return err
}

// describe fills in the column. err says why the problem cannot be judged, if it cannot.
func (t *task) describe(p *problem.Problem, err error) {
	*t.column = record.Problem{
		ID: p.ID, Letter: p.Letter, Title: p.Title, Scoring: p.Scoring,
		TimeLimit: p.Limits.Time.Seconds() * 1000, Samples: []string{}, Hash: t.column.Hash,
	}
	switch {
	case err != nil:
		t.column.Error = err.Error()
	case p.Scoring.Optimises():
		t.column.MaxScore = record.Relative(1, 1)
	default:
		t.column.MaxScore = problem.NewEvaluator(p).MaxScore()
	}
	for _, c := range p.Cases {
		if c.Sample {
			t.column.Samples = append(t.column.Samples, c.Name)
		}
	}
}

// takes reports whether a try is of the problem's kind: a program, or outputs.
func (t *task) takes(try intake.Try) bool {
	return t.IsOutputOnly() == (try.Language == intake.Outputs)
}

// isScored reports whether a submission that fails a case may still earn something.
func (t *task) isScored() bool { return t.Scoring == problem.Points || t.Scoring.Optimises() }

// casesName says what [trials.passes] runs.
func (t *task) casesName() string {
	if slices.ContainsFunc(t.Cases, func(c problem.Case) bool { return c.Sample }) {
		return "samples"
	}
	return "small cases"
}

// samplesOf returns the samples among some tests or, if there are none, the smallest of the first.
func samplesOf(tests []problem.Test) []problem.Case {
	const few, searched, large = 3, 50, 1 << 16
	samples := lists.Filter(tests, func(test problem.Test) bool { return test.Sample })
	if samples == nil {
		samples = slices.Clone(tests[:min(len(tests), searched)])
		sizes := map[string]int{}
		for _, test := range samples {
			head, _ := test.Input.Head(large) // judging reports what cannot be read
			sizes[test.Name] = len(head)
		}
		slices.SortStableFunc(samples, func(a, b problem.Test) int { return sizes[a.Name] - sizes[b.Name] })
		samples = samples[:min(len(samples), few)]
	}
	return lists.Map(samples, func(test problem.Test) problem.Case { return test.Case })
}
