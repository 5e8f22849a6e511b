package polygon

import (
	"cmp"
	"slices"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/format/read"
	"example.com/cpjudge/runner/problem"
)

const ungrouped = "ungrouped"

// readScoring gives every test a group, if the package has points; tests that name none share one.
func (r *reader) readScoring(set xmlTestset) error {
	var groups []*read.Subtask
	byName := map[string]*read.Subtask{}
	for i, test := range set.Tests {
		name, points := cmp.Or(test.Group, ungrouped), read.Number(cmp.Or(test.Points, "0"))
		if !read.IsPoints(points) {
			return xmlError("the points of test %s must be a number from 0 up", r.P.Cases[i].Name)
		}
		r.P.Cases[i].Points = &points
		if byName[name] == nil {
			byName[name] = &read.Subtask{Group: problem.Group{Name: name, PerCase: true}}
			groups = append(groups, byName[name])
		}
		byName[name].Cases = append(byName[name].Cases, i)
	}
	for _, g := range groups {
		r.addUp(g)
	}
	if err := r.readPolicies(set, byName); err != nil {
		return err
	}
	scored := slices.ContainsFunc(groups, func(g *read.Subtask) bool { return g.Points > 0 })
	switch {
	case isTrue(r.x.Judging.Percent):
		r.P.CheckerPoints, r.P.CapPoints = problem.Percent, true
	case scored:
		r.P.CheckerPoints, r.P.CapPoints = problem.CasePoints, true
	case r.checkerGivesPoints(set):
		r.P.Scoring, r.P.CheckerPoints, r.P.CapPoints = problem.Points, problem.AnyScore, true
	}
	if !scored {
		return nil
	}
	r.P.Scoring = problem.Points
	groups, cycle := read.NeededFirst(groups)
	if cycle != nil {
		return xmlError("group %.40q depends on itself through others; remove one dependency", cycle[0])
	}
	for _, g := range groups {
		r.AddGroup(g)
	}
	return nil
}

// addUp makes a group worth what its cases are. They keep their own points only if those differ.
func (r *reader) addUp(g *read.Subtask) {
	var points []float64
	for _, i := range g.Cases {
		points = append(points, *r.P.Cases[i].Points)
		g.Points += *r.P.Cases[i].Points
	}
	g.Points = read.Rounded(g.Points)
	if slices.Min(points) == slices.Max(points) {
		for _, i := range g.Cases {
			r.P.Cases[i].Points = nil
		}
	}
}

func (r *reader) readPolicies(set xmlTestset, groups map[string]*read.Subtask) error {
	for _, given := range set.Groups {
		g := groups[given.Name]
		if g == nil {
			if read.Number(given.Points) > 0 {
				r.MarkIncomplete("%s: group %.40q is worth points, but has no tests", xmlFile, given.Name)
			}
			continue
		}
		switch given.Policy {
		case "complete-group":
			g.PerCase, g.Aggregate = false, problem.All
		case "each-test", "":
		default:
			return xmlError("the points-policy of group %.40q must be each-test or complete-group", g.Name)
		}
		// The group's points repeat its tests' total, unless they have none.
		if points := read.Number(given.Points); g.Points == 0 && read.IsPoints(points) && points > 0 {
			g.Points = points
		}
		for _, need := range given.Needs {
			if groups[need.Group] == nil {
				r.Warn("%s: group %.40q depends on %.40q, which has no tests", xmlFile, g.Name, need.Group)
			} else if need.Group != g.Name {
				g.Needs = append(g.Needs, need.Group)
			}
		}
	}
	return nil
}

var givesPoints = text.Regexp(`\bquitp\s*\(|_points\b|_pc\s*\(|["']points `)

// checkerGivesPoints reports whether points are turned on, and left to the checker or the interactor.
func (r *reader) checkerGivesPoints(set xmlTestset) bool {
	if !slices.ContainsFunc(set.Tests, func(test xmlTest) bool { return test.Points != "" }) {
		return false
	}
	return r.mentions(r.P.Checker.Program, givesPoints()) || r.mentions(r.P.Interactor(), givesPoints())
}
