package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/problem"
)

// Members returns the indices of each group's cases, by the group's name.
func Members(p *problem.Problem) map[string][]int {
	members, index := map[string][]int{}, map[string]int{}
	for i, c := range p.Cases {
		index[c.Name] = i
		for _, name := range c.Groups() {
			members[name] = append(members[name], i)
		}
	}
	for group := range p.ScoreTree.All() {
		if !group.Shown {
			continue
		}
		members[group.Name] = nil
		for _, name := range group.CaseNames() {
			if i, ok := index[name]; ok {
				members[group.Name] = append(members[group.Name], i)
			}
		}
	}
	return members
}

// checkGroups warns if a case in the wrong group would pass the validators.
// One group may allow every case; each of the others should reject some, or have other bounds.
func (v *verifier) checkGroups(ctx context.Context, inputs []input) {
	var paid []string
	for _, g := range v.p.Groups {
		if g.Points > 0 {
			paid = append(paid, g.Name)
		}
	}
	trials := largestOfEachKind(inputs)
	if v.p.Format != problem.Native || len(paid) < 2 || len(trials) == 0 {
		return
	}
	ranges := make([]string, len(paid)) // "" for a group that rejects some case
	v.each(ctx, "groups", len(paid), func(i int) {
		if lists.Every(trials, func(c problem.Case) bool { return v.allows(ctx, paid[i], c) }) {
			ranges[i] = v.rangesIn(ctx, paid[i], trials[0])
		}
	})
	alike, _ := lists.Group(ranges, func(text string) string { return text })
	for i, name := range paid {
		if ranges[i] != "" && len(alike[ranges[i]]) > 1 {
			v.Lax = append(v.Lax, name)
		}
	}
	// An invalid case may be the one that tells them apart, and a validator that fails on the flag has its own warning.
	explained := slices.ContainsFunc(inputs, func(in input) bool { return !in.valid() && !in.probe || len(in.Warnings) > 0 })
	if len(v.Lax) == 0 {
		v.add(Passed, "groups", "the validators tell the groups apart")
	} else if !explained {
		v.add(Warning, "groups", "no validator is seen to tell the groups %s apart, so a case may be in the wrong one; "+
			"have the validator read --group NAME, or give the groups constraints, a validator or validator_args", Some(v.Lax))
	}
}

const (
	maxShortAnswer = 64
	// From so many cases on, one answer for them all is no chance.
	leastAlike = 3
)

// checkAnswersDiffer warns of a group whose points a program earns by printing one thing.
func (v *verifier) checkAnswersDiffer(inputs []input) {
	members := Members(v.p)
	for _, g := range v.p.Groups {
		cases := members[g.Name]
		if g.Points <= 0 || len(cases) < leastAlike || v.p.HasJury() {
			continue
		}
		answer := inputs[cases[0]].answer
		if answer != "" && lists.Every(cases, func(i int) bool { return inputs[i].answer == answer }) {
			v.add(Warning, "answers", "every answer in the group %s is %q, so a program that only prints that solves it",
				g.Name, answer)
		}
	}
}

// rangesIn describes the ranges in which the validators would read a case's variables, if it were in one group alone.
func (v *verifier) rangesIn(ctx context.Context, group string, c problem.Case) string {
	bounds, _ := v.task.Bounds(ctx, c.InGroup(group)) // the input has been made, so only cancellation is an error
	for i := range bounds {
		bounds[i].Group = ""
	}
	g := v.p.Groups[slices.IndexFunc(v.p.Groups, func(g problem.Group) bool { return g.Name == group })]
	return fmt.Sprint(bounds, g.InputFormat, g.Constraints)
}

// largestOfEachKind returns one of the valid cases that are in just the same groups:
// the largest, which is the likeliest to be too much for another group.
func largestOfEachKind(inputs []input) (cases []problem.Case) {
	const most = 10
	bySize := lists.Filter(inputs, input.valid)
	slices.SortStableFunc(bySize, func(a, b input) int { return cmp.Compare(b.size, a.size) })
	seen := map[string]bool{}
	for _, in := range bySize {
		if kind := strings.Join(slices.Sorted(slices.Values(in.Groups())), "\n"); !seen[kind] && len(cases) < most {
			seen[kind] = true
			cases = append(cases, in.Case)
		}
	}
	return cases
}

// allows reports whether a valid case would be valid in one group alone.
func (v *verifier) allows(ctx context.Context, group string, c problem.Case) bool {
	if slices.Contains(c.Groups(), group) {
		return true
	}
	found, err := v.task.Validation(ctx, c.InGroup(group))
	return found.Reason == "" && err == nil
}
