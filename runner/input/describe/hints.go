package describe

import (
	"slices"
	"strings"
)

// Where the constraints allow more than these in one repeat, as t tests of n values with no sum do, the generator stays below them.
const maxValues, maxLetters = 4_000_000, 32_000_000

func (p *planner) addHint(text string, test *expr, in *scope) *hint {
	h := &hint{test: test, text: text, scope: in}
	if last := lastOf(test); last != nil {
		h.order = last.order
	}
	p.hints = append(p.hints, h)
	return h
}

func (p *planner) addHints() {
	for _, s := range p.scopes {
		if s.end != "" {
			p.avoidEnd(s)
		}
	}
	for _, r := range p.rules {
		if !p.followsTrend(r) {
			p.addRuleHints(r)
		}
	}
	for _, v := range p.variables {
		if v.length != nil {
			p.addWordHints(v)
		}
		for _, m := range v.members {
			if m.distinct != "" {
				p.guides[v.id].unique = m
				p.addRoomHint(v, m.distinct, m.values, m.isUnordered)
			}
		}
		if v.among != nil {
			p.addHint(v.name+" names a node", apply(opAtMost, number(1), v.among.scope.count), v.scope)
		}
	}
	for _, s := range p.scopes[1:] {
		if s.count != nil {
			p.addHint("the index", apply(opAtMost, number(1), valueOf(s.index)), s)
			p.addHint("the index", apply(opAtMost, valueOf(s.index), s.count), s)
		}
		for _, g := range s.graphs {
			p.addGraphHints(g)
		}
	}
}

// avoidEnd keeps a round's first line from being the one that ends its repeat, where that is a matter of integers.
func (p *planner) avoidEnd(s *scope) {
	line, words := s.body, strings.Fields(s.end)
	for line.kind == sequenceNode {
		line = line.items[0]
	}
	if line.kind != lineNode || len(line.items) != 1 || line.items[0].kind != runNode || len(line.items[0].items) != len(words) {
		return
	}
	var differs *expr
	for i, item := range line.items[0].items {
		n, isNumber := parseInteger([]byte(words[i]))
		if item.variable == nil || item.variable.kind != integer || !isNumber {
			return
		}
		if test := apply(opUnequal, valueOf(item.variable), number(n)); differs == nil {
			differs = test
		} else {
			differs = apply(opOr, differs, test)
		}
	}
	last := lastOf(differs)
	last.rules, last.hasPlainBounds = append(last.rules, &rule{text: "only the last line is " + s.end, test: differs}), false
}

// followsTrend notes a rule such as prev(a) <= a. Such a list is spread over its whole range, and not narrowed value by value.
func (p *planner) followsTrend(r *rule) bool {
	if r.test.op != opLess && r.test.op != opAtMost || r.test.args[0].kind == word {
		return false
	}
	for side, e := range r.test.args {
		v := r.test.args[1-side].variable
		if v == nil || v.previous == nil || e.variable != v.previous {
			continue
		}
		g := &p.guides[v.id]
		if g.trend = int64(1 - 2*side); r.test.op == opLess {
			g.isStrict = true
			p.addRoomHint(v, r.text, []*expr{valueOf(v)}, false)
		}
		return true
	}
	return false
}

func (p *planner) addRuleHints(r *rule) {
	terms := 0
	for _, v := range r.test.variables() {
		if v.total != nil {
			terms = max(terms, len(v.total.terms))
		}
	}
	if terms == 0 {
		h := p.addHint(r.text, r.test, r.scope)
		h.guards = r.guards
		p.addCountHint(r)
	}
	for i := range terms {
		p.addTotalHint(r, i, false)
		p.addTotalHint(r, i, true)
	}
}

// addCountHint takes index(x) <= 100 for a bound on the number of rounds.
func (p *planner) addCountHint(r *rule) {
	if s := r.scope; s.count != nil && r.order == s.index.order {
		if most := r.boundOn(s.index, true); most != nil {
			p.addHint(r.text, apply(r.test.op, s.count, most), s.parent)
		}
	}
}

// addTotalHint puts, for each total in a rule, what its term may still make of it.
func (p *planner) addTotalHint(r *rule, index int, isShared bool) {
	in, isSum := r.scope, true
	var shares []*variable
	test := r.test.rewrite(func(e *expr) *expr {
		v := e.variable
		if v == nil || v.total == nil {
			return nil
		}
		t := v.total.terms[index%len(v.total.terms)]
		if isSum = isSum && v.total.op == opAdd; r.order == r.scope.last {
			in = t.anchor.scope
		}
		shares = append(shares, t.value.variables()...)
		outlook := t.outlook(isShared)
		return &expr{op: opTotal, kind: outlook.kind, variable: v, args: []*expr{outlook, valueOf(t.anchor)}}
	})
	if isShared {
		if !isSum || !test.isComparison() || test.op == opUnequal {
			return
		} else if test.op == opEqual && test.args[1].op == opTotal {
			slices.Reverse(test.args)
		}
		if test.args[0].op != opTotal {
			return
		}
		for _, v := range shares {
			p.guides[v.id].isExactShare = p.guides[v.id].isExactShare || test.op == opEqual
		}
		test.op = min(test.op, opAtMost)
	}
	h := p.addHint(r.text, test, in)
	h.order, h.guards, h.isCertain = r.order, r.guards, isSum
	if isShared {
		h.shares = shares
	}
}

// outlook is the total once this round's term and those of all later rounds are in. If it is shared, those are like this one.
func (t *term) outlook(isShared bool) *expr {
	v := t.into
	anyTime := func(e *expr) *expr { return &expr{op: opAnyTime, kind: e.kind, variable: v, args: []*expr{e}} }
	if v.total.op != opAdd {
		return apply(v.total.op, apply(v.total.op, valueOf(v), t.value), anyTime(t.value))
	}
	later, perRound, isLoose := number(0), number(1), len(v.total.terms) > 1
	for _, s := range slices.Backward(t.anchor.scope.below(v.scope)) {
		if s.count == nil { // room is kept for every round, though not all take this alternative
			isLoose = true
			continue
		}
		left := apply(opSubtract, s.count, &expr{op: opRound, variable: s.index})
		later, perRound = apply(opAdd, later, apply(opMultiply, left, perRound)), apply(opMultiply, perRound, anyTime(s.count))
	}
	if isShared {
		// Rounding each share up or down at random spreads a sum of 1 evenly too.
		share := apply(opSubtract, t.value, &expr{op: opDice, kind: decimal})
		return apply(opAdd, valueOf(v), apply(opMultiply, share, apply(opAdd, later, number(1))))
	}
	sum := apply(opAdd, apply(opAdd, valueOf(v), t.value), apply(opMultiply, later, anyTime(t.value)))
	if isLoose {
		sum = apply(opAdd, sum, &expr{op: opUnknown})
	}
	return sum
}

func (p *planner) addWordHints(v *variable) {
	length := valueOf(v.length)
	least, greatest, text := int64(1), int64(-1), v.name+" is a word"
	if v.spelling == asJSON {
		least = 0
	}
	if pattern := v.regexp(); pattern != nil {
		var shortest int64
		shortest, greatest = pattern.automaton().lengths()
		least, text = max(least, shortest), v.name+" matches "+quote(pattern.text)
		fits := apply(opFits, length)
		fits.pattern = pattern
		v.length.rules = append(v.length.rules, &rule{text: text, test: fits})
	}
	if p.addHint(text, apply(opAtMost, number(least), length), v.scope); greatest >= 0 {
		p.addHint(text, apply(opAtMost, length, number(greatest)), v.scope)
	}
	counted, letters := number(0), v.alphabet()
	for _, count := range v.counts {
		p.addHint(text, apply(opAtMost, number(0), valueOf(count)), v.scope)
		p.addHint(text, apply(opAtMost, valueOf(count), length), v.scope)
		if rest := slices.DeleteFunc(slices.Clone(letters), count.counted.has); len(letters)-len(rest) == len(count.counted.letters) {
			counted, letters = apply(opAdd, counted, valueOf(count)), rest
		}
	}
	if len(letters) == 0 && v.counts != nil {
		p.addHint(text, apply(opEqual, counted, length), v.scope)
	} else if len(v.counts) > 1 {
		p.addHint(text, apply(opAtMost, counted, length), v.scope)
	}
}

// addRoomHint keeps the number of distinct values within what their ranges hold.
func (p *planner) addRoomHint(anchor *variable, text string, values []*expr, isUnordered bool) {
	if anchor.scope.repeat() == nil || isUnordered {
		return
	}
	count, room := howMany(anchor), number(1)
	for _, e := range values {
		if e.variable == nil || e.kind != integer {
			return
		}
		least, most := p.limit(e.variable, false), p.limit(e.variable, true)
		if least == nil || most == nil {
			return
		}
		room = apply(opMultiply, room, apply(opAdd, apply(opSubtract, most, least), number(1)))
	}
	if count != nil && !slices.ContainsFunc(room.variables(), func(v *variable) bool { return !v.scope.encloses(anchor.scope.block()) }) {
		p.addHint(text, apply(opAtMost, count, apply(opMax, room, number(0))), anchor.scope.block())
	}
}

func (p *planner) addGraphHints(g *graph) {
	plan := p.graphPlan(g)
	// The nodes but one, which is how many edges a tree has.
	others, edges, in := apply(opSubtract, g.last, g.first), g.firstScope().count, g.firstScope().parent
	for _, property := range g.properties {
		switch property.name {
		case "tree":
			p.addHint(property.text, apply(opEqual, edges, others), in)
		case "connected":
			p.addHint(property.text, apply(opAtMost, others, edges), in)
		case "reaches":
			p.addHint(property.text, apply(opOr, apply(opEqual, property.source, property.target), apply(opLess, number(0), edges)), in)
		}
	}
	pairs := apply(opMultiply, others, apply(opAdd, others, number(1)))
	if plan.isUnordered {
		p.addHint("the edges are distinct", apply(opAtMost, apply(opMultiply, edges, number(2)), pairs), in)
	} else if plan.isUnique && plan.hasNoLoops {
		p.addHint("the edges are distinct", apply(opAtMost, edges, pairs), in)
	} else if plan.hasNoLoops {
		p.addHint("no edge is a loop", apply(opOr, apply(opEqual, edges, number(0)), apply(opLess, number(0), others)), in)
	}
}

// addBudgets adds a sum for each repeat that could otherwise make too large an input.
func (p *planner) addBudgets() {
	for _, v := range slices.Clone(p.variables) {
		size, most, term := 1.0, int64(maxValues), number(1)
		for s := v.scope.repeat(); s != nil; s = s.parent.repeat() {
			size = times(size, p.static.of(s.count).hi)
		}
		if v.length != nil {
			size, most, term = times(size, p.static.start[v.length.id].hi), maxLetters, valueOf(v.length)
		}
		if !v.isWritten || size <= float64(most) || p.impossible != nil {
			continue
		}
		sum := p.derived("the input's size", integer, p.scopes[0], 1)
		sum.total, p.scopes[0].totals = &total{op: opAdd}, append(p.scopes[0].totals, sum)
		sum.addTerm(term, v)
		budget := &rule{text: "the input is not too large", test: apply(opAtMost, valueOf(sum), number(most)), scope: p.scopes[0], order: p.scopes[0].last}
		p.addTotalHint(budget, 0, false)
		if p.settle(); p.impossible != nil { // even the least input is larger
			p.hints, p.impossible = p.hints[:len(p.hints)-1], nil
			p.settle()
		}
	}
}
