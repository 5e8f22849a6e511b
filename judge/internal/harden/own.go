package harden

import (
	"context"
	"slices"

	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/problem"
)

// statedGroups returns those that a submission's author says it solves, and those that it fails.
func statedGroups(s problem.Submission) (solves, fails []string) {
	for _, e := range s.Expected {
		solves, fails = append(solves, e.Solves...), append(fails, e.Fails...)
	}
	return solves, fails
}

// suspectsOf takes one of the problem's own submissions that need not be right, and returns a suspect for each group.
func (h *hardener) suspectsOf(s judged, own Suspect) (all []*Suspect) {
	var fails []string
	own.solves, fails = statedGroups(s.Submission)
	gets := func(e problem.Expectations) bool { return e.Check(s.report.Outcomes(), s.report.Score) == nil }
	for _, group := range fails {
		isMember := func(c *search.Candidate) bool { return slices.Contains(c.Groups(), group) }
		failsIt := problem.Expectations{{Fails: []string{group}}}
		own.Group, own.CaughtBefore = group, slices.ContainsFunc(h.stored, isMember) && gets(failsIt)
		all = append(all, new(own))
	}
	own.CaughtBefore = slices.ContainsFunc(s.report.Results, runner.Result.Failed)
	mayPass := s.Want == "" && !own.CaughtBefore && gets(s.Expected)
	if all != nil || mayPass {
		return all
	}
	return []*Suspect{&own}
}

// catches reports whether there is a failure, and it is one that the suspect's author expects.
func (h *hardener) catches(ctx context.Context, s *Suspect, failure *search.Failure) bool {
	if failure == nil {
		return false
	}
	c, verdict := failure.Case, failure.Result.Verdict
	if s.Want != "" && verdict != s.Want && (verdict != problem.MLE || s.Want != problem.RE) {
		return false
	}
	for _, group := range s.solves {
		if h.joins(ctx, c, group) {
			h.untested("%s fails an input of the group %s, which it is said to solve; that is left out",
				s.Source, group)
			return false
		}
	}
	return ctx.Err() == nil && (s.Group == "" || h.joins(ctx, c, s.Group))
}

// joins reports whether a new case would be saved in a group.
func (h *hardener) joins(ctx context.Context, c problem.Case, group string) bool {
	if len(h.Groups) > 0 {
		return slices.Contains(h.Groups, group)
	}
	c.Answer = nil
	reason, err := h.Task.Validate(ctx, c.InGroup(group))
	h.recordError(ctx, &h.report.Fault, err)
	return err == nil && reason == ""
}
