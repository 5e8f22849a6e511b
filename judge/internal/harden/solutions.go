package harden

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// judged is a submission with its results on today's cases.
type judged struct {
	problem.Submission
	program *runner.Program
	report  *runner.Report
	err     error
}

// prepare builds the problem's programs, and judges its solutions on today's cases. The clock starts afterwards.
func (h *hardener) prepare(ctx context.Context) error {
	h.Task.BuildAhead(ctx)
	cases, err := h.readStored(ctx)
	if err != nil {
		return err
	}
	all := []judged{{Submission: problem.Submission{Source: *h.problem.Reference, Want: problem.AC}}}
	for _, s := range h.problem.Submissions {
		if s.Source.Name != h.problem.Reference.Name && s.Want != problem.CE {
			all = append(all, judged{Submission: s})
		}
	}
	h.each(ctx, len(all), func(i int) {
		h.progress("judging the submissions", i)
		s := &all[i]
		_, fails := statedGroups(s.Submission) // each of which needs its verdict
		options := runner.JudgeOptions{Cases: cases, Serial: true, FailFast: fails == nil, SkipLost: fails != nil}
		s.program, s.err = h.Task.Build(ctx, s.Source, runner.BuildOptions{})
		if s.err == nil {
			s.report, s.err = h.Task.Judge(ctx, s.program, options)
		}
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	h.literals = h.LiteralsOf(lists.Map(all[1:], func(s judged) problem.Source { return s.Source })...)
	for i, s := range all {
		if err := h.admit(s); err != nil && i == 0 {
			return fmt.Errorf("the reference %s %w; mend that first", s.Source.Name, err)
		} else if err != nil {
			h.untested("%s is left out, as it %v", s.Source.Name, err)
		}
	}
	return nil
}

// readStored makes today's cases, and returns them from the smallest.
func (h *hardener) readStored(ctx context.Context) ([]problem.Case, error) {
	h.stored = make([]*search.Candidate, len(h.problem.Cases))
	err := h.Task.Runner.Each(ctx, len(h.stored), func(i int) (err error) {
		h.progress("reading the cases", i)
		h.stored[i], err = search.Resolve(ctx, h.Task, h.problem.Cases[i])
		if err != nil {
			return fmt.Errorf("the case %s: %w", h.problem.Cases[i].Name, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(h.stored, func(a, b *search.Candidate) int { return cmp.Compare(a.Bytes, b.Bytes) })
	cases := []problem.Case{}
	for _, c := range h.stored {
		h.known[c.Digest] = true
		cases = append(cases, c.Case)
	}
	return cases, nil
}

// admit takes a submission for a right solution or a suspect, or says what keeps it from being either.
func (h *hardener) admit(s judged) error {
	switch {
	case s.err != nil:
		return fmt.Errorf("cannot be built: %w", s.err)
	case s.program.Failure != "":
		return errors.New("does not compile")
	case s.program.Outputs != nil:
		return errors.New("is no program")
	case len(s.report.Results) < len(h.stored):
		return fmt.Errorf("cannot be judged: %s", s.report.Message)
	}
	results := s.report.Results
	if i := slices.IndexFunc(results, func(r runner.Result) bool { return r.Verdict == problem.JE }); i >= 0 {
		return fmt.Errorf("cannot be judged on the case %s: %s", results[i].Case, results[i].Message)
	}
	own := Suspect{Source: s.Source.Name, Program: s.program, Want: s.Want}
	if s.Want != problem.AC {
		h.report.Suspects = append(h.report.Suspects, h.suspectsOf(s, own)...)
		return nil
	}
	if i := slices.IndexFunc(results, runner.Result.Failed); i >= 0 {
		return fmt.Errorf("gets %s on the case %s", results[i].Verdict, results[i].Case)
	}
	h.right = append(h.right, &own)
	return nil
}
