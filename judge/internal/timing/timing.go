// Package timing measures programs as a benchmark tool does: it compares them,
// fits their growth, and finds the time limits that separate them. Every run is
// judged, and no timing is cached. docs/reference/timing.md says how to read the figures.
package timing

import (
	"context"
	"fmt"
	"time"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// DefaultBudget is about how long a measurement takes unless told otherwise.
const DefaultBudget = 10 * time.Second

// Timer times programs on one problem.
type Timer struct {
	*runner.Task // whose runner has one slot, so that nothing runs beside a timed program
	// Budget ends the repeats. Zero means [DefaultBudget], stretched for slow programs.
	Budget   time.Duration
	Progress func(format string, args ...any)
}

// Subject is a program under measurement.
type Subject struct {
	Program *runner.Program
	// Failure is why the program has no figures. Its Case is empty if nothing ran.
	Failure *runner.Result
	// Unchecked says that some output had no answer to be judged by.
	Unchecked bool
}

// Verdict is that of the failure, or else AC if every output was judged.
func (s *Subject) Verdict() problem.Verdict {
	if s.Failure != nil {
		return s.Failure.Verdict
	} else if s.Unchecked {
		return problem.SKIP
	}
	return problem.AC
}

// judge runs s on the cases up to the first that fails, which it records as s.Failure.
func (s *Subject) judge(ctx context.Context, task *runner.Task, options runner.JudgeOptions) ([]runner.Result, error) {
	options.FailFast = true
	report, err := task.Judge(ctx, s.Program, options)
	if err != nil {
		return nil, err
	} else if len(report.Results) == 0 {
		s.Failure = &runner.Result{Outcome: problem.Outcome{Verdict: report.Verdict, Message: report.Message}}
	}
	for i, result := range report.Results {
		if result.Failed() {
			s.Failure = &result
			break
		}
		s.Unchecked = s.Unchecked || result.Verdict == problem.SKIP && i < len(options.Cases)
	}
	return report.Results, nil
}

// once runs s on one case. The usage is zero if it could not be run.
func (s *Subject) once(ctx context.Context, task *runner.Task, c problem.Case) (runner.Usage, error) {
	results, err := s.judge(ctx, task, runner.JudgeOptions{Cases: []problem.Case{c}})
	if len(results) == 0 {
		return runner.Usage{}, err
	}
	return results[0].Usage, nil
}

// resolve makes the cases' data beforehand, so that no generator runs between timed runs.
func (t *Timer) resolve(ctx context.Context, cases []problem.Case) (resolved []problem.Case, err error) {
	resolved = make([]problem.Case, len(cases))
	for i, c := range cases {
		t.Progress("preparing case %d of %d…", i+1, len(cases))
		test, err := t.Answer(ctx, c)
		if err != nil {
			return nil, fmt.Errorf("case %s: %w", c.Name, err)
		}
		resolved[i] = test.Case
	}
	return resolved, nil
}

func scale(d time.Duration, factor float64) time.Duration { return time.Duration(float64(d) * factor) }
