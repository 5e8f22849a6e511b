package describe

import (
	"math"
	"slices"
)

func (e *expr) isTotal() bool { return e.isCall("sum") || e.isCall("min", "max") && len(e.args) == 1 }

func (e *expr) hasTotal() bool {
	return !e.walk(func(inner *expr) bool { return inner.op != opCall })
}

// resolveTotal only finds the kind. Which values a total runs over depends on the rest of its constraint.
func (c *compiler) resolveTotal(e *expr) *expr {
	of := c.readings(e.wants(1, "sum(a)").args[0])[0]
	if of.kind != integer && of.kind != decimal || of.hasTotal() || lastOf(of) == nil {
		fail(e.at, "%s takes a number that is repeated, as in %s(a)", e.name, e.name)
	}
	return &expr{op: opCall, kind: of.kind, name: e.name, at: e.at, over: e.args[0]}
}

// withTotals gives each total in a test its variable. It runs over one round of the scope of the test's other values.
func (c *compiler) withTotals(test *expr, in *scope) *expr {
	return test.rewrite(func(e *expr) *expr {
		if e.op != opCall {
			return nil
		}
		terms, within := c.readings(e.over), in
		for i, value := range terms {
			anchor := lastOf(value)
			terms[i], within = c.paired(value, anchor), commonScope(within, anchor.scope)
			c.checkVisible(terms[i], anchor)
		}
		operator := []op{opAdd, opMin, opMax}[slices.Index([]string{"sum", "min", "max"}, e.name)]
		return valueOf(c.newTotal(operator, within, terms...))
	})
}

func (m *model) newTotal(operator op, within *scope, values ...*expr) *variable {
	name := "sum"
	if operator != opAdd {
		name, _ = operator.sign()
	}
	v := m.derived(name+"("+values[0].String()+")", values[0].kind, within, within.first+1)
	v.total, within.totals = &total{op: operator}, append(within.totals, v)
	for _, value := range values {
		v.addTerm(value, lastOf(value))
	}
	return v
}

func (v *variable) addTerm(value *expr, anchor *variable) {
	t := &term{value: value, anchor: anchor, into: v}
	v.total.terms, anchor.terms = append(v.total.terms, t), append(anchor.terms, t)
}

// end returns the order after which the term adds nothing more, in one round of a scope.
func (t *term) end(within *scope) int {
	if t.anchor.scope == within {
		return t.anchor.order + 1
	}
	return t.anchor.scope.below(within)[0].last
}

func (v *variable) isCompleteAt(order int) bool {
	return !slices.ContainsFunc(v.total.terms, func(t *term) bool { return t.end(v.scope) > order })
}

// start is the value of a total of nothing.
func (t *total) start() value {
	switch t.op {
	case opMin:
		return value{n: math.MaxInt64, x: math.Inf(1)}
	case opMax:
		return value{n: math.MinInt64, x: math.Inf(-1)}
	}
	return value{}
}

func (s *state) add(t *term) {
	if into := &s.values[t.into.id]; t.into.kind == decimal {
		into.x = s.combineReals(t.into.total.op, into.x, s.real(t.value))
	} else {
		into.n = s.combine(t.into.total.op, into.n, s.integer(t.value))
	}
}
