package describe

import (
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// chooser says which variable is meant, of those that a name stands for.
type chooser func(candidates []*variable, at int) *variable

// subscripts splits a[i][j] into a and the rest.
func (e *expr) subscripts() (base *expr, subscripts []*expr) {
	for base = e; base.op == opSubscript; base = base.args[0] {
		subscripts = append(subscripts, base.args[1])
	}
	slices.Reverse(subscripts)
	return base, subscripts
}

func (c *compiler) suggestName(name string) string {
	return text.Suggest(name, slices.Sorted(maps.Keys(c.names)))
}

// isAnyIndex reports whether a subscript stands for every index, as i does in a[i].
func (c *compiler) isAnyIndex(e *expr) bool { return e.op == opName && c.names[e.name] == nil }

// reference returns the variables that a name stands for, and the subscripts that pick one of their values.
func (c *compiler) reference(e *expr) (candidates []*variable, subscripts []*expr) {
	base, subscripts := e.subscripts()
	if base.op != opName {
		fail(e.at, "want a name here")
	}
	if candidates = c.names[base.name]; candidates == nil {
		fail(base.at, "there is no %s; %s", base.name, c.suggestName(base.name))
	}
	picking := slices.DeleteFunc(slices.Clone(subscripts), c.isAnyIndex)
	if len(picking) == 1 && picking[0].op == opConstant && picking[0] == subscripts[len(subscripts)-1] {
		if column := c.columns[subscripted{base.name, int(picking[0].constant.n)}]; column != nil {
			return column, nil
		}
	}
	if len(picking) > 0 && len(picking) < len(subscripts) {
		stray := subscripts[slices.IndexFunc(subscripts, c.isAnyIndex)]
		fail(stray.at, "there is no %s; %s", stray.name, c.suggestName(stray.name))
	}
	return candidates, picking
}

// each returns the variables of a name that must stand for all of their values.
func (c *compiler) each(e *expr) []*variable {
	candidates, subscripts := c.reference(e)
	if len(subscripts) > 0 {
		fail(e.at, "want a name with no index here")
	}
	return candidates
}

// resolve returns the expression with variables for its names, and kinds. Totals stay calls, with their arguments as parsed.
func (c *compiler) resolve(e *expr, choose chooser) *expr {
	switch e.op {
	case opConstant:
		return e
	case opName, opSubscript:
		return c.resolveName(e, choose)
	case opCall:
		return c.resolveCall(e, choose)
	}
	if exact := fold(e); exact != nil {
		if exact.IsInt64() {
			return number(exact.Int64())
		}
		x, _ := exact.Float64()
		return &expr{op: opConstant, kind: decimal, constant: value{x: x}}
	}
	return c.operate(e.op, e, choose)
}

// fold returns the value of integer constants that +, -, * and ^ join, so that 2^63-1 is exact; nil for anything else.
func fold(e *expr) *big.Int {
	if e.op == opConstant && e.kind == integer {
		return big.NewInt(e.constant.n)
	} else if e.op != opAdd && e.op != opSubtract && e.op != opMultiply && e.op != opPower {
		return nil
	}
	a := fold(e.args[0])
	if a == nil {
		return nil
	}
	b := fold(e.args[1])
	switch {
	case b == nil, e.op == opPower && b.Sign() < 0:
		return nil
	case e.op == opAdd:
		a.Add(a, b)
	case e.op == opSubtract:
		a.Sub(a, b)
	case e.op == opMultiply:
		a.Mul(a, b)
	case b.BitLen() <= 10:
		a.Exp(a, b, nil)
	default:
		a.Lsh(a.SetInt64(1), 1000)
	}
	if a.BitLen() > 1000 {
		fail(e.at, `this is too large; take such a number for a word, with matches(x, "[1-9][0-9]*") and len(x)`)
	}
	return a
}

func (c *compiler) operate(operator op, e *expr, choose chooser) *expr {
	args := make([]*expr, len(e.args))
	for i, arg := range e.args {
		args[i] = c.resolve(arg, choose)
	}
	done := apply(operator, args...)
	done.at = e.at
	for i, arg := range args {
		want := integer
		switch {
		case operator >= opAnd && operator <= opNot:
			want = truth
		case done.isComparison() && args[0].kind == word:
			want = word
		case arg.kind == decimal && operator != opRemainder && operator != opGCD && operator != opPrime && (operator != opPower || i == 0):
			want = decimal
		}
		if arg.kind != want {
			fail(e.args[i].at, "want %s here, got %s", want, arg.kind)
		}
	}
	if operator == opPower && args[1].op == opConstant && args[1].constant.n < 0 {
		done.kind = decimal
	}
	if done.kind == truth || slices.ContainsFunc(args, func(arg *expr) bool { return arg.op != opConstant }) {
		return done
	}
	var s state
	constant := s.evaluate(done)
	if s.isUndefined || math.IsInf(constant.x, 0) {
		fail(e.at, "this has no value")
	}
	return &expr{op: opConstant, kind: done.kind, constant: constant, at: e.at}
}

func (c *compiler) resolveName(e *expr, choose chooser) *expr {
	if truth := slices.Index([]string{"false", "true"}, e.name); truth >= 0 && c.isFunction && c.names[e.name] == nil {
		return number(int64(truth))
	}
	candidates, subscripts := c.reference(e)
	v := choose(candidates, e.at)
	found := valueOf(v)
	if found.at = e.at; len(subscripts) == 0 {
		return found
	}
	names := make([]string, len(subscripts))
	for i, subscript := range subscripts {
		index := c.resolve(subscript, choose)
		if index.kind != integer {
			fail(subscript.at, "an index is an integer")
		}
		if names[i] = index.String(); c.isFunction {
			index = apply(opAdd, index, number(1))
		}
		found.args = append(found.args, index)
	}
	found.op, found.name = opItem, v.name+"["+strings.Join(names, "][")+"]"
	return found
}

func (c *compiler) resolveCall(e *expr, choose chooser) *expr {
	switch {
	case e.isTotal():
		return c.resolveTotal(e)
	case e.isCall("min", "max", "gcd") && len(e.args) > 2:
		first := &expr{op: opCall, name: e.name, args: e.args[:len(e.args)-1], at: e.at}
		return c.resolve(&expr{op: opCall, name: e.name, args: []*expr{first, e.args[len(e.args)-1]}, at: e.at}, choose)
	case e.isCall("min", "max", "abs", "gcd"):
		operator := opMin + op(slices.Index([]string{"min", "max", "abs", "gcd"}, e.name))
		if operator == opAbs {
			return c.operate(operator, e.wants(1, "abs(x)"), choose)
		}
		return c.operate(operator, e.wants(2, e.name+"(a, b)"), choose)
	case e.isCall("prime"):
		return c.operate(opPrime, e.wants(1, "prime(p)"), choose)
	case e.isCall("len"):
		return c.resolveLength(e.wants(1, "len(s)").args[0], choose)
	case e.isCall("count"):
		v := c.wordOf(e.wants(2, `count(s, "E")`).args[0], choose)
		return valueOf(c.countOf(v, newAlphabet(e.args[1]), e.at))
	case e.isCall("chars", "matches"):
		test := apply(opMatches, valueOf(c.wordOf(e.wants(2, e.name+`(s, "…")`).args[0], choose)))
		test.pattern = patternOf(e)
		return test
	case e.isCall("index"):
		return c.resolveIndex(e, choose)
	case e.isCall("prev"):
		current := c.resolve(e.wants(1, "prev(a)").args[0], choose)
		if current.op != opVariable || current.variable.guard != nil {
			fail(e.at, "prev takes a name or a length")
		}
		return c.previousOf(current.variable, e.at)
	case e.isDeclaration() || e.isCollective():
		fail(e.at, "%s(…) stands by itself, and cannot be part of a condition", e.name)
	}
	fail(e.at, "there is no function %s; %s", e.name, text.Suggest(e.name, strings.Fields(
		"abs chars connected count dag decimals distinct gcd index len line matches max min permutation "+
			"prev prime reaches rectangular simple sorted sum tree word")))
	return nil
}

func (e *expr) wants(arguments int, example string) *expr {
	if len(e.args) != arguments {
		fail(e.at, "%s is written as %s", e.name, example)
	}
	return e
}

func (c *compiler) wordOf(e *expr, choose chooser) *variable {
	v := choose(c.each(e), e.at)
	if v.kind != word {
		fail(e.at, "%s is %s; if it is a word, say so with word(%s)", v.name, v.kind, v.name)
	}
	return v
}

// listLengths returns the lengths that len(e) stands for, if e is one of a function's lists.
func (c *compiler) listLengths(e *expr) []*variable {
	base, subscripts := e.subscripts()
	if slices.ContainsFunc(subscripts, func(s *expr) bool { return !c.isAnyIndex(s) }) {
		return nil
	}
	return c.lengths[subscripted{base.name, len(subscripts)}]
}

func (c *compiler) resolveLength(e *expr, choose chooser) *expr {
	if lengths := c.listLengths(e); lengths != nil {
		return valueOf(choose(lengths, e.at))
	}
	return valueOf(c.lengthOf(c.wordOf(e, choose)))
}

// resolveIndex takes index(a) for a's innermost repeat, index(a, 2) for the one around that, and index() for the layout's own.
func (c *compiler) resolveIndex(e *expr, choose chooser) *expr {
	s, level := c.scope.repeat(), int64(1)
	if len(e.args) > 1 {
		level = e.wants(2, "index(a) or index(a, 2)").args[1].constant.n
	}
	if len(e.args) > 0 {
		s = choose(c.each(e.args[0]), e.at).scope.repeat()
	}
	for ; s != nil && level > 1; level-- {
		s = s.parent.repeat()
	}
	if s == nil || level < 1 {
		fail(e.at, "there is no such repeat to take the index of")
	}
	return valueOf(s.index)
}

func (m *model) lengthOf(v *variable) *variable {
	if v.length == nil {
		v.length = m.derived("len("+v.name+")", integer, v.scope, v.order-ordersPerValue/2)
	}
	return v.length
}

func (c *compiler) countOf(v *variable, letters *pattern, at int) *variable {
	if i := slices.IndexFunc(v.counts, func(count *variable) bool { return count.counted.text == letters.text }); i >= 0 {
		return v.counts[i]
	} else if len(v.counts) == ordersPerValue/4 {
		fail(at, "a word has at most %d counts", ordersPerValue/4)
	}
	count := c.derived("count("+v.name+", "+quote(letters.text)+")", integer, v.scope, v.length.order+1+len(v.counts))
	count.counted, count.isRuledBy, v.counts = letters, true, append(v.counts, count)
	return count
}

// previousOf returns the value before v's. Its argument is v itself, so that a rule waits for that.
func (m *model) previousOf(v *variable, at int) *expr {
	if v.scope.repeat() == nil || v.scope.index == v {
		fail(at, "%s has only one value", v.name)
	}
	if v.previous == nil {
		order, block := (v.order-1)/ordersPerValue*ordersPerValue+1, v.scope.block()
		v.earlier = m.derived("the values before "+v.name, integer, v.scope, order)
		v.previous = m.derived("prev("+v.name+")", v.kind, v.scope, order)
		v.previous.guard = v.earlier
		block.counters = append(block.counters, v.earlier)
	}
	e := valueOf(v.previous)
	e.args = []*expr{valueOf(v)}
	return e
}
