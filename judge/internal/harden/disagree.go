package harden

import (
	"context"
	"errors"
	"slices"

	"example.com/cpjudge/judge/internal/mutant"
	"example.com/cpjudge/judge/internal/stress"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// errDisputed stands for an input that has been recorded as a disagreement.
var errDisputed = errors.New("a right solution fails")

// agree reports whether every right solution passes a case, and records it if one does not.
func (h *hardener) agree(ctx context.Context, c problem.Case) bool {
	return !slices.ContainsFunc(h.right, func(right *solution) bool {
		s := right.asSuspect()
		failure, err := h.firstFailure(ctx, s, []problem.Case{c}, 0)
		if failure != nil {
			h.disagree(s, c, failure.result)
		}
		return h.blame(ctx, err) || failure != nil
	})
}

func (right *solution) asSuspect() *Suspect {
	return &Suspect{Mutant: mutant.Mutant{Source: right.source.Name, Program: right.program}, Want: problem.AC}
}

// disagree keeps the smallest input for each solution and verdict.
func (h *hardener) disagree(s *Suspect, c problem.Case, result runner.Result) {
	_, size, _ := c.Input.Digest() // it has just been read
	h.mu.Lock()
	defer h.mu.Unlock()
	found, all := Disagreement{c, s.Source, result}, &h.report.Disagreements
	isAlike := func(d Disagreement) bool { return d.Source == s.Source && d.Result.Verdict == result.Verdict }
	i := slices.IndexFunc(*all, isAlike)
	if i < 0 {
		*all = append(*all, found)
	} else if _, earlier, _ := (*all)[i].Input.Digest(); size < earlier {
		(*all)[i] = found
	}
}

// unanswered takes an error in answering a valid input, and records a disagreement if the reference's own run failed.
func (h *hardener) unanswered(ctx context.Context, c problem.Case, err error) error {
	s := h.right[0].asSuspect()
	c.Answer = problem.Text("") // so that it is not asked again
	failure, _ := h.firstFailure(ctx, s, []problem.Case{c}, 0)
	if failure == nil || failure.result.Verdict == problem.WA {
		return err
	}
	c.Answer = nil
	h.disagree(s, c, failure.result)
	return errDisputed
}

// shrinkDisagreements takes time of its own, as what it finds matters more than any new case.
func (h *hardener) shrinkDisagreements(ctx context.Context) {
	for i := range h.report.Disagreements {
		d, task := &h.report.Disagreements[i], h.task
		_, size, _ := d.Input.Digest() // it has been judged
		input, err := d.Input.Head(size)
		if err != nil || ctx.Err() != nil || d.Generate == nil || d.Result.Verdict == problem.TLE {
			continue
		}
		h.progress("shrinking", i)
		right := h.right[slices.IndexFunc(h.right, func(s *solution) bool { return s.source.Name == d.Source })]
		if right == h.right[0] && d.Answer == nil {
			task = task.For(h.problem.WithoutReference()) // it is the one on trial
		}
		found := &stress.Failure{Input: string(input), Generate: d.Generate, Result: d.Result}
		options := stress.Options{Template: h.Template, Seed: h.Seed, MaxSize: h.MaxSize, ShrinkFor: max(maxShrinkTime, h.For/10)}
		if smaller := stress.Shrink(ctx, task, right.program, found, options); smaller != found {
			d.Case, d.Result = smaller.Case(), smaller.Result
			d.Generate = smaller.Generate
		}
	}
}
