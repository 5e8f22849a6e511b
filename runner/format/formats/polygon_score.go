package formats

import (
	"cmp"
	"slices"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

const ungrouped = "ungrouped"

// readScoring gives every test a group, if the package has points; tests that name none share one.
func (r *polygonReader) readScoring(set polygonTestset) error {
	var names []string
	members := map[string][]*problem.Case{}
	for i, test := range set.Tests {
		name, c := cmp.Or(test.Group, ungrouped), &r.p.Cases[i]
		c.Points = new(number(cmp.Or(test.Points, "0")))
		if !isScore(*c.Points) || *c.Points < 0 {
			return polygonError("the points of test %s must be a number from 0 up", c.Name)
		}
		if members[name] == nil {
			names = append(names, name)
		}
		members[name] = append(members[name], c)
	}
	groups, scored := map[string]*problem.Group{}, false
	for _, name := range names {
		groups[name] = groupOf(name, members[name])
	}
	if err := r.readPolicies(set, groups); err != nil {
		return err
	}
	for _, g := range groups {
		scored = scored || g.Points > 0
	}
	switch {
	case isTrue(r.x.Judging.Percent):
		r.p.CheckerPoints, r.p.CapPoints = "percent", true
	case scored:
		r.p.CheckerPoints, r.p.CapPoints = "points", true
	case r.checkerGivesPoints(set):
		r.p.Scoring, r.p.CheckerPoints, r.p.CapPoints = "points", "score", true
	}
	if !scored {
		return nil
	}
	r.p.Scoring = problem.Points
	placed := map[string]bool{}
	for _, name := range names {
		for _, c := range members[name] {
			c.Group = name
		}
		if err := r.place(groups[name], groups, placed); err != nil {
			return err
		}
	}
	return nil
}

// groupOf returns the group that is worth what its cases are. They keep their own points only if those differ.
func groupOf(name string, cases []*problem.Case) *problem.Group {
	var sum float64
	equal := true
	for _, c := range cases {
		sum += *c.Points
		equal = equal && *c.Points == *cases[0].Points
	}
	for _, c := range cases {
		if equal {
			c.Points = nil
		}
	}
	return &problem.Group{Name: name, Points: rounded(sum), PerCase: true}
}

func (r *polygonReader) readPolicies(set polygonTestset, groups map[string]*problem.Group) error {
	for _, given := range set.Groups {
		g := groups[given.Name]
		if g == nil {
			if number(given.Points) > 0 {
				markIncomplete(r.p, "%s: group %.40q is worth points, but has no tests", polygonFile, given.Name)
			}
			continue
		}
		switch given.Policy {
		case "complete-group":
			g.PerCase, g.Aggregate = false, "all"
		case "each-test", "":
		default:
			return polygonError("the points-policy of group %.40q must be each-test or complete-group", g.Name)
		}
		// The group's points repeat its tests' total, unless they have none.
		if points := number(given.Points); g.Points == 0 && isScore(points) && points > 0 {
			g.Points = points
		}
		for _, need := range given.Needs {
			if groups[need.Group] == nil {
				warn(r.p, "%s: group %.40q depends on %.40q, which has no tests", polygonFile, g.Name, need.Group)
			} else if need.Group != g.Name {
				g.Needs = append(g.Needs, need.Group)
			}
		}
	}
	return nil
}

var givesPoints = text.Regexp(`\bquitp\s*\(|_points\b|_pc\s*\(|["']points `)

// checkerGivesPoints reports whether points are turned on, and left to the checker or the interactor.
func (r *polygonReader) checkerGivesPoints(set polygonTestset) bool {
	if !slices.ContainsFunc(set.Tests, func(test polygonTest) bool { return test.Points != "" }) {
		return false
	}
	return r.mentions(r.p.Checker.Program, givesPoints()) || r.mentions(r.p.Interactor(), givesPoints())
}

// place adds g after the groups that it needs. In placed, false marks a group
// that is still waiting for its own.
func (r *polygonReader) place(g *problem.Group, byName map[string]*problem.Group, placed map[string]bool) error {
	if done, seen := placed[g.Name]; done {
		return nil
	} else if seen {
		return polygonError("group %.40q depends on itself through others; remove one dependency", g.Name)
	}
	placed[g.Name] = false
	for _, need := range g.Needs {
		if err := r.place(byName[need], byName, placed); err != nil {
			return err
		}
	}
	placed[g.Name] = true
	r.p.Groups = append(r.p.Groups, *g)
	return nil
}
