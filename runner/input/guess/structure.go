package guess

import "example.com/cpjudge/runner/input/model"

// relate takes two indexes on a line for the ends of an edge, or of a range.
func (a *assumer) relate(u, v *column) {
	if u == nil || v.InList {
		return
	}
	areIndexes := v.depth > 0 && v.within != "" &&
		(u.within == v.within || u.within == "" && a.holds("%s <= %s", u.name, v.name))
	if areIndexes && v.isShort() && a.try("tree(%s, %s)", u.name, v.name) {
		return
	} else if a.doubt == NoDoubt || len(u.words) < 3 && !areIndexes {
		return
	}
	// Sorted ends that are never equal are an edge's, as often as not.
	isRange := a.try("%s <= %s", u.name, v.name) && !a.holds("%s < %s", u.name, v.name)
	if !areIndexes {
		if len(u.words) >= minEvidence && !a.try("%s < %s", u.name, v.name) && !a.try("%s <= %s", v.name, u.name) {
			a.try("%s != %s", u.name, v.name)
		}
		return
	}
	if !isRange && a.try("simple(%s, %s)", u.name, v.name) && len(u.words) >= minEvidence {
		a.try("connected(%s, %s)", u.name, v.name)
	}
}

// arrange keeps the order of a list.
func (a *assumer) arrange(c *column) {
	if c.depth == 0 || c.Kind != model.Integer || c.Scope.IsTree || len(c.words) < minEvidence-1 {
		return
	}
	switch {
	case a.doubt == NoDoubt:
	case c.isShort() && c.within != "" && c.InList && a.try("%s <= index(%[1]s)", c.name):
	case len(c.words) < minEvidence:
	case c.within != "" && c.InList && a.try("permutation(%s)", c.name):
	case c.depth == 1:
		a.try("sorted(%s)", c.name)
		if len(c.words) >= 2*minEvidence && c.Scope.Count != nil {
			a.tryDistinct(c)
		}
	case c.InList: // sorted would spread each row over the whole range, so that all intervals overlap
		a.try("index(%s) == 1 || prev(%[1]s) <= %[1]s", c.name)
	}
}

// tryDistinct takes values for distinct if so many of so few could hardly be so by chance.
func (a *assumer) tryDistinct(c *column) {
	if least, most := ends(c.words); most-least < float64(len(c.words)*len(c.words))/2 {
		a.try("distinct(%s)", c.name)
	}
}
