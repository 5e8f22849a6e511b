package author

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/problem"
)

// GroupsNamed returns the problem's own spelling of each group that the words name. A word may be a list with commas.
func GroupsNamed(p *problem.Problem, words []string) (groups []string, err error) {
	find := func(name string) int {
		return slices.IndexFunc(p.Groups, func(g problem.Group) bool { return strings.EqualFold(g.Name, strings.TrimSpace(name)) })
	}
	for _, word := range words {
		names := []string{word}
		if find(word) < 0 {
			names = strings.FieldsFunc(word, func(r rune) bool { return r == ',' })
		}
		for _, name := range names {
			i := find(name)
			if i < 0 {
				return nil, fmt.Errorf("%s has no group %q; add a [problem.%s.group.%s] table first", p.ID, name, p.ID, name)
			}
			groups = append(groups, p.Groups[i].Name)
		}
	}
	return lists.Unique(groups), nil
}

// subtasks returns the groups that a case may join unasked. One with no points, such as the samples', is
// rarely limited by a validator, so it counts only if none has any.
func subtasks(p *problem.Problem) (names []string) {
	scored := slices.ContainsFunc(p.Groups, func(g problem.Group) bool { return g.Points > 0 })
	for _, g := range p.Groups {
		if g.Points > 0 || !scored {
			names = append(names, g.Name)
		}
	}
	return names
}

// CanPlace returns an error if it is plain already that no case could be given its groups.
func CanPlace(p *problem.Problem, named []string) error {
	validated := len(p.Validators) > 0 || slices.ContainsFunc(p.Groups, func(g problem.Group) bool { return len(g.Validators) > 0 || g.IsDescribed() })
	if groups := subtasks(p); len(named) == 0 && len(groups) > 1 && !validated {
		return fmt.Errorf("%s has no validator to tell its groups apart; choose among %s with --group", p.ID, strings.Join(groups, ", "))
	}
	return nil
}

// place gives each addition that has none the groups that were named, or else all that allow its inputs.
// A sample joins none unasked.
func (a *Author) place(ctx context.Context, additions []addition) error {
	candidates := subtasks(a.Problem)
	var open []addition
	for _, one := range additions {
		if one.Group != "" {
			continue
		} else if len(a.Groups) > 0 {
			one.join(a.Groups)
		} else if len(candidates) > 0 && !one.Sample {
			open = append(open, one)
		}
	}
	if len(open) == 0 {
		return nil
	}
	if err := CanPlace(a.Problem, a.Groups); err != nil {
		return err
	}
	cases := casesIn(open)
	allowed := make([][]string, len(cases))
	err := a.Runner.Each(ctx, len(cases), func(i int) (err error) {
		allowed[i], err = a.allowing(ctx, cases[i].Case, candidates)
		return about(cases[i].Name, len(cases), err)
	})
	if errors.Is(err, errNoGroup) {
		return fmt.Errorf("%w\nnothing was added; --force with --group keeps the case anyway", err)
	} else if err != nil {
		return fmt.Errorf("%w\nnothing was added, as its groups cannot be found; mend that, or name them with --group", err)
	}
	// A group's description is known to apply, so it needs no proof.
	alike := alikeGroups{slices.DeleteFunc(slices.Clone(candidates), func(name string) bool {
		return slices.ContainsFunc(a.Problem.Groups, func(g problem.Group) bool { return g.Name == name && g.IsDescribed() })
	})}
	for _, groups := range allowed {
		alike = alike.split(groups)
	}
	for _, one := range open {
		common := slices.Clone(candidates)
		for _, groups := range allowed[:len(one.cases)] {
			common = slices.DeleteFunc(common, func(g string) bool { return !slices.Contains(groups, g) })
		}
		if len(common) == 0 {
			return errors.New("no one group allows all of these inputs, so nothing was added; give arguments that keep them within one")
		}
		one.join(common)
		allowed = allowed[len(one.cases):]
	}
	return a.checkToldApart(ctx, alike, open)
}

func (one addition) join(groups []string) { one.Group, one.AlsoIn = groups[0], groups[1:] }

var errNoGroup = errors.New("the input is not valid in any group")

// allowing returns those of the groups in which an input is valid. If there are none, the error wraps errNoGroup.
func (a *Author) allowing(ctx context.Context, c problem.Case, groups []string) (allowed []string, err error) {
	test, err := a.Input(ctx, c) // made once, as a description would make another input for each group
	if err != nil {
		return nil, err
	}
	c = test.Case
	c.Answer, c.AlsoIn = nil, nil
	var reason string
	for _, c.Group = range groups {
		if reason, err = a.Validate(ctx, c); err != nil {
			return nil, err
		} else if reason == "" {
			allowed = append(allowed, c.Group)
		}
	}
	if allowed == nil {
		return nil, fmt.Errorf("%w; in %s, %s", errNoGroup, c.Group, reason)
	}
	return allowed, nil
}

// Template returns the case that a search's inputs are validated and judged as.
// It is in the group with the most room, in place of whichever subtask the last case happens to be in.
func (a *Author) Template(ctx context.Context, size int) problem.Case {
	p, template := a.Problem, a.Problem.TemplateCase()
	switch {
	case len(p.Groups) == 0 || len(p.Cases) == 0 || p.Format != problem.Native:
	case p.Generator == nil && len(a.Groups) > 0: // a description can keep to those that were named
		template.Group, template.AlsoIn = a.Groups[0], a.Groups[1:]
	default:
		template = template.InGroup(a.widestGroup(ctx, size))
	}
	return template
}

// widestGroup returns the group that allows the most of the generator's inputs of a size.
// Of equals it prefers one that was named, and then the last.
func (a *Author) widestGroup(ctx context.Context, size int) string {
	groups := subtasks(a.Problem)
	slices.Reverse(groups)
	groups = lists.Unique(slices.Concat(a.Groups, groups))
	allows := map[string]int{}
	for seed := 1; seed <= 3 && len(groups) > 1; seed++ {
		c, ok := a.generated(ctx, seed, size)
		if !ok { // whoever uses the generator next meets the same failure, as with a validator
			break
		}
		allowed, _ := a.allowing(ctx, c, groups)
		for _, group := range allowed {
			allows[group]++
		}
	}
	return slices.MaxFunc(groups, func(g, h string) int { return cmp.Compare(allows[g], allows[h]) })
}
