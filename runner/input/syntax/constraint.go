package syntax

import (
	"cmp"
	"slices"

	"example.com/cpjudge/runner/input/model"
)

// maxReadings bounds the ways to take the names of one constraint, where each stands for several variables.
const maxReadings = 256

// resolveAll resolves an expression once for each way to take its names, but for those that mix alternatives.
func (c *compiler) resolveAll(e *model.Expr) (all []*model.Expr) {
	type choice struct {
		among []*model.Variable
		taken int
	}
	var choices []choice
	var first *mistake
	choose := func(candidates []*model.Variable, _ int) *model.Variable {
		i := slices.IndexFunc(choices, func(made choice) bool { return slices.Equal(made.among, candidates) })
		if i < 0 {
			i = len(choices)
			choices = append(choices, choice{among: candidates})
		}
		return candidates[choices[i].taken]
	}
	for range maxReadings {
		// Two methods may use a name for values of different kinds. A constraint is about those that it suits.
		var reading *model.Expr
		if wrong := attempt(func() { reading = c.resolve(e, choose) }); wrong != nil {
			first = cmp.Or(first, wrong)
		} else if !mixesAlternatives(reading.Variables()) {
			all = append(all, reading)
		}
		i := 0
		for ; i < len(choices) && choices[i].taken == len(choices[i].among)-1; i++ {
			choices[i].taken = 0
		}
		if i < len(choices) {
			choices[i].taken++
		} else if first != nil && (all == nil || !c.IsFunction) {
			panic(*first)
		} else if all == nil {
			fail(e.At, "these names are in different alternatives, and never have values together")
		} else {
			return all
		}
	}
	fail(e.At, "these names stand for too many values")
	return nil
}

func mixesAlternatives(used []*model.Variable) bool {
	return slices.ContainsFunc(used, func(a *model.Variable) bool {
		return slices.ContainsFunc(used, func(b *model.Variable) bool { return areAlternatives(a.Scope, b.Scope) })
	})
}

func (c *compiler) addConstraint(e *model.Expr) {
	if e.IsCall(declarations...) || e.IsCall(collectives...) {
		return
	}
	for _, test := range c.resolveAll(e) {
		if test.Kind != model.Condition {
			fail(e.At, "want a condition, such as 1 <= n <= 100, got %s", test.Kind)
		}
		r := c.addRule(test, e.At)
		r.Tight = whenTight(r)
	}
}

// imply adds a rule that the layout itself sets.
func (c *compiler) imply(text string, test *model.Expr) { c.addRule(test, 0).Text = text }

func (c *compiler) addRule(test *model.Expr, at int) *model.Rule {
	if len(c.Rules) == maxRules || len(c.Variables) > 2*maxVariables {
		fail(at, "the constraints come to more than %d conditions", maxRules)
	}
	r := &model.Rule{ID: len(c.Rules), Constraint: c.constraint, Text: c.text, Scope: c.Scopes[0]}
	anchor := model.LastOf(test)
	if anchor != nil {
		test = c.overEarlierLists(c.paired(test, anchor), anchor)
		r.Scope, r.Order = anchor.Scope, anchor.Order
	}
	r.Test = c.withTotals(test, r.Scope)
	c.Rules = append(c.Rules, r)
	for _, v := range r.Test.Variables() {
		if v.Guard != nil {
			r.Guards = append(r.Guards, v.Guard)
		}
	}
	c.checkVisible(r.Test, anchor)
	switch {
	case awaitsTotal(r):
		r.Order = r.Scope.Last
		r.Scope.FinalRules = append(r.Scope.FinalRules, r)
		if awaitsTotal(r) || r.Guards != nil {
			fail(at, "this total is not complete until later; compare it with a value that is not repeated")
		}
	case anchor == nil:
		fail(at, "this names no value of the input")
	default:
		anchor.Rules = append(anchor.Rules, r)
	}
	return r
}

func awaitsTotal(r *model.Rule) bool {
	return r.Test.Uses(func(v *model.Variable) bool { return v.Total != nil && !v.IsCompleteAt(r.Order) })
}

// checkVisible refuses an expression that needs a value which is not at hand when the anchor gets its own.
func (c *compiler) checkVisible(e *model.Expr, anchor *model.Variable) {
	for inner := range e.All {
		switch v := inner.Variable; {
		case inner.Op == model.OpItem && (anchor == nil || !c.keep(v, len(inner.Args), anchor)):
			fail(inner.At, "%s needs a list or a grid that comes before the other values; "+
				"for one item, write index(%s) != 1 || …", inner.Name, v.Name)
		case inner.Op == model.OpVariable && v.Total == nil && !v.Scope.Encloses(anchor.Scope):
			fail(inner.At, "%s and %s are in different repeats; "+
				"compare each with the other alone, or use sum, min or max", v.Name, anchor.Name)
		}
	}
}

// keep has a list's values kept for the anchor, and reports whether they can be found by that many indexes.
func (c *compiler) keep(v *model.Variable, indexes int, anchor *model.Variable) bool {
	path := v.Scope.PathFrom(model.CommonScope(v.Scope, anchor.Scope))
	varies := func(s *model.Scope) bool { return s.IsOpen || !s.HasFixedCount(path[0]) }
	if len(path) != indexes || path[0].Last > anchor.Order || slices.ContainsFunc(path, varies) {
		return false
	}
	if v.KeptBy == nil || v.KeptBy.Depth > path[0].Depth {
		if v.KeptBy != nil {
			v.KeptBy.Kept = slices.DeleteFunc(v.KeptBy.Kept, func(kept *model.Variable) bool { return kept == v })
		}
		v.KeptBy = path[0]
		path[0].Kept = append(path[0].Kept, v)
	}
	return true
}

// paired takes an earlier list of the same length as the anchor's item by item.
func (c *compiler) paired(e *model.Expr, anchor *model.Variable) *model.Expr {
	return e.Rewrite(func(inner *model.Expr) *model.Expr {
		v := inner.Variable
		if inner.Op != model.OpVariable || v.Scope.Encloses(anchor.Scope) || len(inner.Args) > 0 {
			return nil
		}
		common := model.CommonScope(v.Scope, anchor.Scope)
		theirs, mine := v.Scope.PathFrom(common), anchor.Scope.PathFrom(common)
		item := &model.Expr{Op: model.OpItem, Kind: v.Kind, Variable: v, Name: v.Name, At: inner.At, IsPaired: true}
		for i, s := range theirs {
			if i >= len(mine) || s.IsOpen || !c.areEqual(s.Count, mine[i].Count) {
				return nil
			}
			item.Args = append(item.Args, mine[i].Index.Expr())
		}
		if v.Scope.Index == v {
			return item.Args[len(item.Args)-1]
		}
		return item
	})
}

// areEqual reports whether two counts are written alike, or a rule so far says that they are equal.
func (c *compiler) areEqual(a, b *model.Expr) bool {
	if a == nil || b == nil {
		return false
	}
	first, second := a.String(), b.String()
	return first == second || slices.ContainsFunc(c.Rules, func(r *model.Rule) bool {
		if r.Test.Op != model.OpEqual {
			return false
		}
		left, right := r.Test.Args[0].String(), r.Test.Args[1].String()
		return left == first && right == second || left == second && right == first
	})
}

// overEarlierLists makes a comparison hold for each value of a list that has ended, without going through it again.
func (c *compiler) overEarlierLists(test *model.Expr, anchor *model.Variable) *model.Expr {
	if !test.IsComparison() {
		return test
	}
	for side, e := range test.Args {
		last := model.LastOf(e)
		if last == nil || last.Scope.Encloses(anchor.Scope) || e.HasTotal() {
			continue
		}
		e, other := c.paired(e, last), test.Args[1-side]
		c.checkVisible(e, last)
		within := model.CommonScope(last.Scope, anchor.Scope)
		if test.Op == model.OpUnequal && (e.Kind == model.Decimal) == (other.Kind == model.Decimal) {
			held := &model.Member{Set: c.newSet(within), Values: []*model.Expr{e}}
			last.Members = append(last.Members, held)
			absent := model.Apply(model.OpAbsent, other)
			absent.Member = &model.Member{Set: held.Set, Values: []*model.Expr{other}}
			return absent
		} else if e.Kind == model.Word || test.Op == model.OpUnequal {
			return test
		}
		greatest := func() *model.Expr { return c.totalOf(model.OpMax, within, e) }
		least := func() *model.Expr { return c.totalOf(model.OpMin, within, e) }
		switch {
		case test.Op == model.OpEqual:
			return model.Apply(model.OpAnd, greatest().AtMost(other), other.AtMost(least()))
		case side == 0:
			return model.Apply(test.Op, greatest(), other)
		}
		return model.Apply(test.Op, other, least())
	}
	return test
}
