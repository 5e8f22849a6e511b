package describe

import (
	"slices"
	"strings"
)

// maxReadings bounds the ways to take the names of one constraint, where each stands for several variables.
const maxReadings = 256

// readings resolves an expression once for each way to take its names, but for those that mix alternatives.
func (c *compiler) readings(e *expr) (all []*expr) {
	type choice struct {
		among []*variable
		taken int
	}
	var choices []choice
	choose := func(candidates []*variable, _ int) *variable {
		i := slices.IndexFunc(choices, func(made choice) bool { return slices.Equal(made.among, candidates) })
		if i < 0 {
			i, choices = len(choices), append(choices, choice{among: candidates})
		}
		return candidates[choices[i].taken]
	}
	for range maxReadings {
		if reading := c.resolve(e, choose); !mixesAlternatives(reading.variables()) {
			all = append(all, reading)
		}
		i := 0
		for ; i < len(choices) && choices[i].taken == len(choices[i].among)-1; i++ {
			choices[i].taken = 0
		}
		if i < len(choices) {
			choices[i].taken++
		} else if all == nil {
			fail(e.at, "these names are in different alternatives, and never have values together")
		} else {
			return all
		}
	}
	fail(e.at, "these names stand for too many values")
	return nil
}

func mixesAlternatives(used []*variable) bool {
	for _, a := range used {
		for _, b := range used {
			common := commonScope(a.scope, b.scope)
			if a.scope != common && b.scope != common && a.scope.below(common)[0].count == nil && b.scope.below(common)[0].count == nil {
				return true
			}
		}
	}
	return false
}

func (c *compiler) addConstraint(e *expr) {
	if e.isDeclaration() || e.isCollective() {
		return
	}
	for _, test := range c.readings(e) {
		if test.kind != truth {
			fail(e.at, "want a condition, such as 1 <= n <= 100, got %s", test.kind)
		}
		r := c.addRule(test, e.at)
		r.reach = r.whenReached()
	}
}

// imply adds a rule that the layout itself sets.
func (c *compiler) imply(text string, test *expr) {
	c.addRule(test, 0).text = text
}

// lastOf returns the variable that is the last to get its value; nil if there is none.
func lastOf(values ...*expr) (last *variable) {
	for _, e := range values {
		for inner := range e.all {
			if inner.op == opVariable && (last == nil || inner.variable.order > last.order) {
				last = inner.variable
			}
		}
	}
	return last
}

func (c *compiler) addRule(test *expr, at int) *rule {
	if len(c.rules) == maxRules || len(c.variables) > 2*maxVariables {
		fail(at, "the constraints come to more than %d conditions", maxRules)
	}
	r := &rule{id: len(c.rules), constraint: c.constraint, text: strings.TrimSpace(c.text), scope: c.scopes[0]}
	anchor := lastOf(test)
	if anchor != nil {
		test = c.overEarlierLists(c.paired(test, anchor), anchor)
		r.scope, r.order = anchor.scope, anchor.order
	}
	r.test, c.rules = c.withTotals(test, r.scope), append(c.rules, r)
	for _, v := range r.test.variables() {
		if v.guard != nil {
			r.guards = append(r.guards, v.guard)
		}
	}
	c.checkVisible(r.test, anchor)
	switch {
	case r.awaitsTotal():
		r.order, r.scope.closing = r.scope.last, append(r.scope.closing, r)
		if r.awaitsTotal() || r.guards != nil {
			fail(at, "this total is not complete until later; compare it with a value that is not repeated")
		}
	case anchor == nil:
		fail(at, "this names no value of the input")
	default:
		anchor.rules = append(anchor.rules, r)
	}
	return r
}

func (r *rule) awaitsTotal() bool {
	return slices.ContainsFunc(r.test.variables(), func(v *variable) bool { return v.total != nil && !v.isCompleteAt(r.order) })
}

// checkVisible refuses an expression that needs a value which is not at hand when the anchor gets its own.
func (c *compiler) checkVisible(e *expr, anchor *variable) {
	for inner := range e.all {
		switch v := inner.variable; {
		case inner.op == opItem && (anchor == nil || !c.keep(v, len(inner.args), anchor)):
			fail(inner.at, "%s needs a list or a grid that comes before the other values; for one item, write index(%s) != 1 || …", inner.name, v.name)
		case inner.op == opVariable && v.total == nil && !v.scope.encloses(anchor.scope):
			fail(inner.at, "%s and %s are in different repeats; compare each with the other alone, or use sum, min or max", v.name, anchor.name)
		}
	}
}

// keep has a list's values kept for the anchor, and reports whether they can be found by that many indexes.
func (c *compiler) keep(v *variable, indexes int, anchor *variable) bool {
	path := v.scope.below(commonScope(v.scope, anchor.scope))
	if len(path) != indexes || path[0].last > anchor.order {
		return false
	}
	for _, s := range path {
		if s.count == nil || s.isOpen || slices.ContainsFunc(s.count.variables(), func(used *variable) bool { return path[0].encloses(used.scope) }) {
			return false
		}
	}
	if v.keptBy == nil || v.keptBy.depth > path[0].depth {
		if v.keptBy != nil {
			v.keptBy.kept = slices.DeleteFunc(v.keptBy.kept, func(kept *variable) bool { return kept == v })
		}
		v.keptBy, path[0].kept = path[0], append(path[0].kept, v)
	}
	return true
}

// paired takes an earlier list of the same length as the anchor's item by item.
func (c *compiler) paired(e *expr, anchor *variable) *expr {
	return e.rewrite(func(inner *expr) *expr {
		v := inner.variable
		if inner.op != opVariable || v.scope.encloses(anchor.scope) || len(inner.args) > 0 {
			return nil
		}
		common := commonScope(v.scope, anchor.scope)
		theirs, mine := v.scope.below(common), anchor.scope.below(common)
		item := &expr{op: opItem, kind: v.kind, variable: v, name: v.name, at: inner.at, isPaired: true}
		for i, s := range theirs {
			if i >= len(mine) || s.count == nil || mine[i].count == nil || s.isOpen || !c.areEqual(s.count, mine[i].count) {
				return nil
			}
			item.args = append(item.args, valueOf(mine[i].index))
		}
		if v.scope.index == v {
			return item.args[len(item.args)-1]
		}
		return item
	})
}

// areEqual reports whether two counts are written alike, or a rule so far says that they are equal.
func (m *model) areEqual(a, b *expr) bool {
	first, second := a.String(), b.String()
	return first == second || slices.ContainsFunc(m.rules, func(r *rule) bool {
		if r.test.op != opEqual {
			return false
		}
		left, right := r.test.args[0].String(), r.test.args[1].String()
		return left == first && right == second || left == second && right == first
	})
}

// overEarlierLists makes a comparison hold for each value of a list that has ended, without going through it again.
func (c *compiler) overEarlierLists(test *expr, anchor *variable) *expr {
	if !test.isComparison() {
		return test
	}
	for side, e := range test.args {
		last := lastOf(e)
		if last == nil || last.scope.encloses(anchor.scope) || e.hasTotal() {
			continue
		}
		e, other := c.paired(e, last), test.args[1-side]
		c.checkVisible(e, last)
		within := commonScope(last.scope, anchor.scope)
		if test.op == opUnequal && (e.kind == decimal) == (other.kind == decimal) {
			held := &member{set: c.newSet(within), values: []*expr{e}}
			last.members = append(last.members, held)
			absent := apply(opAbsent, other)
			absent.member = &member{set: held.set, values: []*expr{other}}
			return absent
		} else if e.kind == word || test.op == opUnequal {
			return test
		}
		greatest := func() *expr { return valueOf(c.newTotal(opMax, within, e)) }
		least := func() *expr { return valueOf(c.newTotal(opMin, within, e)) }
		switch {
		case test.op == opEqual:
			return apply(opAnd, apply(opAtMost, greatest(), other), apply(opAtMost, other, least()))
		case side == 0:
			return apply(test.op, greatest(), other)
		}
		return apply(test.op, other, least())
	}
	return test
}

// limit returns the least or the greatest value that the rules allow a repeated variable, by values outside its repeat; nil if they set none.
func (m *model) limit(v *variable, upper bool, through ...*variable) (found *expr) {
	for _, r := range m.rules {
		bound := r.boundOn(v, upper)
		if bound == nil || !v.scope.encloses(r.scope) && !r.test.hasPair() || r.scope.depth != v.scope.depth || r.guards != nil {
			continue
		}
		if next := bound.variable; next != nil && next.scope.depth == v.scope.depth && len(through) < 4 && !slices.Contains(through, next) {
			bound = m.limit(next, upper, append(through, v)...)
		}
		isInner := func(used *variable) bool {
			return used.order > v.scope.repeat().first || !used.scope.encloses(v.scope) || used.total != nil
		}
		if bound == nil || bound.kind != integer || slices.ContainsFunc(bound.variables(), isInner) {
			continue
		}
		step, tighter := opAdd, opMax
		if upper {
			step, tighter = opSubtract, opMin
		}
		if r.test.op == opLess {
			bound = apply(step, bound, number(1))
		}
		if found != nil {
			bound = apply(tighter, found, bound)
		}
		found = bound
	}
	return found
}

func (e *expr) hasPair() bool {
	return slices.ContainsFunc(e.args, func(arg *expr) bool { return arg.isPaired })
}

// boundOn returns what the rule compares v with, if it has v alone on one side and bounds it from above or below.
func (r *rule) boundOn(v *variable, upper bool) *expr {
	if !r.test.isComparison() || r.test.op == opUnequal {
		return nil
	}
	for side, e := range r.test.args {
		other := r.test.args[1-side]
		if e.variable == v && (e.op == opVariable || e.isPaired) && (r.test.op == opEqual || upper == (side == 0)) {
			return other
		}
	}
	return nil
}
