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
	var groups []*subtask
	byName := map[string]*subtask{}
	for i, test := range set.Tests {
		name, points := cmp.Or(test.Group, ungrouped), number(cmp.Or(test.Points, "0"))
		if !isPoints(points) {
			return polygonError("the points of test %s must be a number from 0 up", r.p.Cases[i].Name)
		}
		r.p.Cases[i].Points = &points
		if byName[name] == nil {
			byName[name] = &subtask{Group: problem.Group{Name: name, PerCase: true}}
			groups = append(groups, byName[name])
		}
		byName[name].cases = append(byName[name].cases, i)
	}
	for _, g := range groups {
		r.addUp(g)
	}
	if err := r.readPolicies(set, byName); err != nil {
		return err
	}
	scored := slices.ContainsFunc(groups, func(g *subtask) bool { return g.Points > 0 })
	switch {
	case isTrue(r.x.Judging.Percent):
		r.p.CheckerPoints, r.p.CapPoints = problem.Percent, true
	case scored:
		r.p.CheckerPoints, r.p.CapPoints = problem.CasePoints, true
	case r.checkerGivesPoints(set):
		r.p.Scoring, r.p.CheckerPoints, r.p.CapPoints = problem.Points, problem.AnyScore, true
	}
	if !scored {
		return nil
	}
	r.p.Scoring = problem.Points
	groups, cycle := neededFirst(groups)
	if cycle != nil {
		return polygonError("group %.40q depends on itself through others; remove one dependency", cycle[0])
	}
	for _, g := range groups {
		r.addGroup(g)
	}
	return nil
}

// addUp makes a group worth what its cases are. They keep their own points only if those differ.
func (r *polygonReader) addUp(g *subtask) {
	var points []float64
	for _, i := range g.cases {
		points = append(points, *r.p.Cases[i].Points)
		g.Points += *r.p.Cases[i].Points
	}
	g.Points = rounded(g.Points)
	if slices.Min(points) == slices.Max(points) {
		for _, i := range g.cases {
			r.p.Cases[i].Points = nil
		}
	}
}

func (r *polygonReader) readPolicies(set polygonTestset, groups map[string]*subtask) error {
	for _, given := range set.Groups {
		g := groups[given.Name]
		if g == nil {
			if number(given.Points) > 0 {
				r.markIncomplete("%s: group %.40q is worth points, but has no tests", polygonFile, given.Name)
			}
			continue
		}
		switch given.Policy {
		case "complete-group":
			g.PerCase, g.Aggregate = false, problem.All
		case "each-test", "":
		default:
			return polygonError("the points-policy of group %.40q must be each-test or complete-group", g.Name)
		}
		// The group's points repeat its tests' total, unless they have none.
		if points := number(given.Points); g.Points == 0 && isPoints(points) && points > 0 {
			g.Points = points
		}
		for _, need := range given.Needs {
			if groups[need.Group] == nil {
				r.warn("%s: group %.40q depends on %.40q, which has no tests", polygonFile, g.Name, need.Group)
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
