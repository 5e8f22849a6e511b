package convert

import (
	"slices"

	"example.com/cpjudge/runner/problem"
)

// claim is what an author states of a submission's result, besides its folder.
type claim struct {
	score  []float64 // the least and the most, or nil
	solves []string  // the groups that it passes, or nil if that is not known of each group with points
}

// claimOf reads a submission's expectations, in whatever format they were written.
func (c *conversion) claimOf(s problem.Submission) (stated claim, ok bool) {
	passes, fails := map[string]bool{}, map[string]bool{}
	for _, e := range s.Expected {
		if e.Points != nil && e.Cases == nil && len(e.Groups) == 0 {
			stated.score = e.Points
		}
		for _, name := range e.Solves {
			passes[name] = true
		}
		for _, name := range e.Fails {
			fails[name] = true
		}
		if group := c.groupAt(e); group != "" {
			passes[group] = passes[group] || slices.Equal(e.Permitted, []problem.Verdict{problem.AC})
			fails[group] = fails[group] || len(e.Required) > 0 && !slices.Contains(e.Required, problem.AC)
		}
	}
	if stated.score != nil && c.isRescored {
		c.warn("left out the scores that are stated for submissions")
		stated.score = nil
	}
	stated.solves = c.solvedGroups(passes, fails)
	return stated, stated.score != nil || stated.solves != nil
}

// groupAt returns the group whose cases an expectation is about, or "".
func (c *conversion) groupAt(e problem.Expectation) string {
	if len(e.Cases) == 0 {
		return ""
	}
	for _, g := range c.p.Groups {
		differs := func(one problem.Case) bool { return e.Cases[one.Name] != slices.Contains(one.Groups(), g.Name) }
		if !slices.ContainsFunc(c.p.Cases, differs) {
			return g.Name
		}
	}
	return ""
}

// solvedGroups returns the groups that pass with all that they need. It returns nil if one that has points is left open.
func (c *conversion) solvedGroups(passes, fails map[string]bool) []string {
	if c.p.Scoring != problem.Points || len(c.p.Groups) == 0 || len(passes)+len(fails) == 0 {
		return nil
	}
	solved := []string{}
	for _, g := range c.p.Groups {
		all := c.p.WithNeeds(g.Name)
		switch {
		case slices.ContainsFunc(all, func(name string) bool { return fails[name] }):
		case !slices.ContainsFunc(all, func(name string) bool { return !passes[name] }):
			solved = append(solved, g.Name)
		case g.Points > 0:
			return nil
		}
	}
	return solved
}

// scoreValue is the score as both TOML and YAML write it: one number, or the least and the most. It may be nil.
func (c claim) scoreValue() any {
	switch {
	case c.score == nil:
		return nil
	case slices.Min(c.score) == slices.Max(c.score):
		return c.score[0]
	}
	return c.score
}
