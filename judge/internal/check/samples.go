package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// samplesOf returns the samples. A contestant's own cases count as such, and so do all where none is marked.
func samplesOf(p *problem.Problem) []problem.Case {
	marked := lists.Filter(p.Cases, func(c problem.Case) bool { return c.Sample })
	if marked == nil || p.Format == problem.Plain || p.Format == problem.Examples {
		return p.Cases
	}
	return marked
}

// judgeSamples adds the first stage, if there are any.
func (c *checker) judgeSamples(ctx context.Context) error {
	cases := samplesOf(c.Task.Problem)
	if len(cases) == 0 {
		return nil
	}
	stage := &Stage{Name: Samples, Report: &search.Report{Inputs: map[problem.Digest]bool{}}}
	c.OnProgress(stage, search.Progress{})
	report, err := c.Task.Judge(ctx, c.Program, runner.JudgeOptions{Cases: cases, Reuse: true, FailFast: true})
	if err != nil {
		return err
	} else if len(report.Results) == 0 {
		return errors.New(report.Message)
	}
	for i, result := range report.Results {
		if result.Verdict == problem.JE {
			return fmt.Errorf("the case %s cannot be judged: %s", result.Case, result.Message)
		}
		sample := &search.Candidate{Case: problem.Case{Name: result.Case}} // a function's further case has no input
		if i < len(cases) {
			sample, err = c.vet(ctx, cases[i])
			if err != nil {
				return err
			}
			stage.Runs++
			stage.Inputs[sample.Digest] = true
			stage.Time, stage.Memory = max(stage.Time, result.Usage.CPU), max(stage.Memory, result.Usage.Memory)
		}
		if result.Failed() {
			stage.Found = &search.Failure{Candidate: sample, Result: result}
			stage.Shrunk = stage.Found
			break
		} else if result.Verdict == problem.SKIP && i < len(cases) {
			stage.Undecided++
		}
	}
	c.add(stage)
	return nil
}

// vet returns a sample as a candidate. A reference that gets it wrong could only mislead, so that is an error.
func (c *checker) vet(ctx context.Context, sample problem.Case) (*search.Candidate, error) {
	found, err := search.Resolve(ctx, c.Task, sample)
	if err != nil {
		return nil, err
	}
	p := c.Task.Problem
	var printed strings.Builder
	// A brute force need not manage every sample.
	if sample.Answer == nil || !p.MakesAnswers() || p.Talks() || p.IsMultiPass() ||
		c.Task.SolveWithin(ctx, found.Case, c.Patience, &printed) != nil {
		return found, nil
	}
	result, err := c.Task.Check(ctx, found.Case, problem.Text(printed.String()))
	if err == nil && slices.Contains([]problem.Verdict{problem.WA, problem.JE}, result.Verdict) {
		err = fmt.Errorf("the reference %s gets %s on the case %s; mend that first: %s",
			p.Reference.Name, result.Verdict, sample.Name, result.Message)
	}
	return found, err
}
