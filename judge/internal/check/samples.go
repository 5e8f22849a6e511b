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

// isContestants reports whether a problem's cases are a contestant's own, so that any reference may be a brute force.
func isContestants(p *problem.Problem) bool {
	if p.Format == problem.Native {
		return p.Reference == nil || p.URL != "" // as listen makes it
	}
	return p.Format == problem.Plain || p.Format == problem.Examples || p.Format == problem.Page
}

// samplesOf returns the samples. A contestant's own cases count as such, and so do all where none is marked.
func samplesOf(p *problem.Problem) []problem.Case {
	marked := lists.Filter(p.Cases, func(c problem.Case) bool { return c.Sample })
	if marked == nil || isContestants(p) {
		return slices.Clone(p.Cases)
	}
	return marked
}

// judgeSamples adds the first stage, if there are any.
func (c *checker) judgeSamples(ctx context.Context) error {
	task, cases := c.Task, samplesOf(c.Task.Problem)
	if len(cases) == 0 {
		return nil
	}
	stage := &Stage{Name: Samples, Report: &search.Report{Inputs: map[problem.Digest]bool{}}}
	c.OnProgress(stage, search.Progress{})
	if err := c.tryReference(ctx, cases); err != nil {
		return err
	}
	if isContestants(task.Problem) && c.unanswered.Task != task { // a case that still has no answer is only run
		task = task.For(task.Problem.WithoutReference())
	}
	report, err := task.Judge(ctx, c.Program, runner.JudgeOptions{Cases: cases, Reuse: true, FailFast: true})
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
			sample, err = search.Resolve(ctx, task, cases[i])
			if err != nil {
				return err
			}
			stage.count(sample, result)
		}
		if result.Failed() {
			stage.Found = &search.Failure{Candidate: sample, Result: result}
			stage.Shrunk = stage.Found
			break
		}
	}
	c.add(stage)
	return nil
}

func (s *Stage) count(sample *search.Candidate, result runner.Result) {
	s.Runs++
	s.Inputs[sample.Digest], s.Bytes = true, max(s.Bytes, sample.Bytes)
	s.Time, s.Memory = max(s.Time, result.Usage.CPU), max(s.Memory, result.Usage.Memory)
	if result.Verdict == problem.SKIP {
		s.Undecided++
	}
}

// tryReference gives cases the answers that they lack, up to the first that the reference cannot do.
// One that gets a case wrong could only mislead, so that is an error.
func (c *checker) tryReference(ctx context.Context, cases []problem.Case) error {
	p := c.Task.Problem
	for i := 0; i < len(cases) && p.MakesAnswers() && !p.Talks() && !p.IsMultiPass(); i++ {
		var printed strings.Builder
		if c.Task.SolveWithin(ctx, cases[i], c.Patience, &printed) != nil {
			break
		}
		answer := problem.Text(printed.String())
		if cases[i].Answer == nil && isContestants(p) {
			cases[i].Answer = answer
		}
		result, err := c.Task.Check(ctx, cases[i], answer)
		if err != nil {
			return err
		} else if result.Verdict == problem.WA {
			const format = "the reference %s gets WA on the case %s; mend that first: %s"
			return fmt.Errorf(format, p.Reference.Name, cases[i].Name, result.Message)
		}
	}
	return nil
}
