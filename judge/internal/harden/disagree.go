package harden

import (
	"context"
	"slices"

	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner/problem"
)

// agree reports whether every right solution passes a candidate, and records it if one does not.
func (h *hardener) agree(ctx context.Context, c *search.Candidate) bool {
	for _, right := range h.right {
		failure, ok := h.judge(ctx, right, c)
		if failure != nil {
			h.disagree(right, failure)
		}
		if failure != nil || !ok {
			return false
		}
	}
	return true
}

// disagree keeps the smallest input for each solution and verdict.
func (h *hardener) disagree(s *Suspect, failure *search.Failure) {
	h.mu.Lock()
	defer h.mu.Unlock()
	all := h.report.Disagreements
	isAlike := func(d Disagreement) bool { return d.Source == s.Source && d.Result.Verdict == failure.Result.Verdict }
	if i := slices.IndexFunc(all, isAlike); i < 0 {
		h.report.Disagreements = append(all, Disagreement{failure, s})
	} else if failure.Bytes < all[i].Bytes {
		all[i].Failure = failure
	}
}

// referenceFails takes a candidate that got no answer, and records a disagreement if the reference's own run fails.
func (h *hardener) referenceFails(ctx context.Context, c *search.Candidate) bool {
	reference := h.right[0]
	c.Answer = problem.Text("") // so that it is not asked again
	failure, _ := reference.subject().FirstFailure(ctx, h.Task, oneByOne, c)
	c.Answer = nil
	if failure == nil || failure.Result.Verdict == problem.WA {
		return false
	}
	h.disagree(reference, failure)
	return true
}

// shrinkDisagreements takes time of its own, as what it finds matters more than any new case.
func (h *hardener) shrinkDisagreements(ctx context.Context) {
	for i, d := range h.report.Disagreements {
		if ctx.Err() != nil || d.Result.Verdict == problem.TLE {
			continue
		}
		h.progress("shrinking", i)
		maker := h.Maker
		if d.Source == h.right[0].Source && d.Answer == nil {
			maker.Task = h.Task.For(h.problem.WithoutReference()) // it is the one that fails
		}
		h.report.Disagreements[i].Failure = maker.Shrink(ctx, d.subject(), d.Failure, max(maxShrinkTime, h.For/10))
	}
}
