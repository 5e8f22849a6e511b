package harden

import (
	"context"
	"slices"

	"example.com/cpjudge/judge/internal/mutant"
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

// suspectsOf takes one of the problem's own submissions that need not be right, and its results on today's cases.
func (h *hardener) suspectsOf(s problem.Submission, program *runner.Program, report *runner.Report) (all []*Suspect) {
	own := mutant.Mutant{Source: s.Source.Name, Program: program}
	solves, fails := statedGroups(s)
	for _, group := range fails {
		isMember := func(c problem.Case) bool { return slices.Contains(c.Groups(), group) }
		failsIt := problem.Expectations{{Fails: []string{group}}}
		isCaught := slices.ContainsFunc(h.stored, isMember) && failsIt.Check(report.Outcomes(), report.Score) == nil
		all = append(all, &Suspect{Mutant: own, Want: s.Want, Group: group, CaughtBefore: isCaught, solves: solves})
	}
	isCaught := slices.ContainsFunc(report.Results, runner.Result.Failed)
	mayPass := s.Want == "" && !isCaught && s.Expected.Check(report.Outcomes(), report.Score) == nil
	if all != nil || mayPass {
		return all
	}
	return []*Suspect{{Mutant: own, Want: s.Want, CaughtBefore: isCaught, solves: solves}}
}

// catches reports whether a failure on a new case is one that the suspect's author expects.
func (h *hardener) catches(ctx context.Context, s *Suspect, c problem.Case, verdict problem.Verdict) bool {
	if s.Want != "" && verdict != s.Want && (verdict != problem.MLE || s.Want != problem.RE) {
		return false
	}
	for _, group := range s.solves {
		if h.joins(ctx, c, group) {
			h.untested("%s fails an input of the group %s, which it is said to solve; that is left out", s.Source, group)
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
	c.Group, c.AlsoIn, c.Answer = group, nil, nil
	reason, err := h.task.Validate(ctx, c)
	return !h.blame(ctx, err) && reason == ""
}
