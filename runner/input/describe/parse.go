package describe

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
)

func parseConstraint(text string) *expr {
	if len(text) > maxConstraintBytes {
		fail(0, "a constraint has at most %d bytes", maxConstraintBytes)
	}
	p := &parser{tokens: slices.DeleteFunc(tokenize(text), func(t token) bool { return t.is("\n") })}
	e := p.either(true)
	if t := p.peek(); t.kind != endToken {
		fail(t.at, "want an operator or the end, got %s", t)
	}
	return e
}

// binary reads operands that any of the operators join, from left to right.
func (p *parser) binary(operand func() *expr, operators ...op) *expr {
	left := operand()
	for {
		t := p.peek()
		i := slices.IndexFunc(operators, func(o op) bool { sign, _ := o.sign(); return t.is(sign) })
		if i < 0 {
			return left
		}
		p.next()
		left = &expr{op: operators[i], args: []*expr{left, operand()}, at: t.at}
	}
}

// either reads a whole expression. Outside brackets, a comparison may have a list on either side.
func (p *parser) either(lists bool) *expr {
	both := func() *expr { return p.binary(func() *expr { return p.chain(lists) }, opAnd) }
	return p.binary(both, opOr)
}

// chain reads comparisons such as 1 <= u, v <= n, and returns one for each pair.
func (p *parser) chain(lists bool) (all *expr) {
	left := p.operands(lists)
	for pairs := 0; ; {
		t := p.peek()
		operator, swapped, ok := comparison(t)
		switch {
		case !ok && all != nil:
			return all
		case !ok && len(left) > 1:
			fail(left[1].at, "a comma joins only names that share their bounds; give each constraint by itself")
		case !ok:
			return left[0]
		}
		p.next()
		right := p.operands(lists)
		if pairs += len(left) * len(right); pairs > maxRules {
			fail(t.at, "this makes more than %d comparisons", maxRules)
		}
		for _, a := range left {
			for _, b := range right {
				e := &expr{op: operator, args: []*expr{a, b}, at: t.at}
				if swapped {
					slices.Reverse(e.args)
				}
				if all != nil {
					e = &expr{op: opAnd, args: []*expr{all, e}, at: t.at}
				}
				all = e
			}
		}
		left = right
	}
}

func comparison(t token) (operator op, swapped, ok bool) {
	i := slices.IndexFunc([]string{"<", "<=", "==", "!=", ">", ">="}, t.is)
	return opLess + op(i%4), i >= 4, i >= 0
}

func (p *parser) operands(lists bool) []*expr {
	list := []*expr{p.sum()}
	for lists && p.accept(",") {
		list = append(list, p.sum())
	}
	for _, e := range list {
		if len(list) > 1 && e.op == opConstant {
			fail(e.at, "a number cannot stand beside a comma; write 200000 or 2e5, and give each constraint by itself")
		}
	}
	return list
}

func (p *parser) sum() *expr {
	product := func() *expr { return p.binary(p.unary, opMultiply, opDivide, opRemainder) }
	return p.binary(product, opAdd, opSubtract)
}

func (p *parser) unary() *expr {
	t := p.peek()
	if p.depth++; p.depth > maxNesting {
		fail(t.at, "an expression nests at most %d deep", maxNesting)
	}
	defer func() { p.depth-- }()
	switch {
	case p.accept("-"):
		return &expr{op: opSubtract, args: []*expr{number(0), p.unary()}, at: t.at}
	case p.accept("!"):
		return &expr{op: opNot, args: []*expr{p.unary()}, at: t.at}
	}
	e := p.primary()
	for p.accept("[") {
		e = &expr{op: opSubscript, args: []*expr{e, p.sum()}, at: e.at}
		p.expect("]")
	}
	if p.accept("^") {
		return &expr{op: opPower, args: []*expr{e, p.unary()}, at: t.at}
	}
	return e
}

func (p *parser) primary() *expr {
	t := p.next()
	switch {
	case t.kind == numberToken:
		return parseNumber(t)
	case t.kind == textToken:
		return &expr{op: opConstant, kind: word, constant: value{s: t.text}, at: t.at}
	case t.kind == nameToken && p.accept("("):
		call := &expr{op: opCall, name: strings.ToLower(t.text), at: t.at}
		for !p.accept(")") {
			if len(call.args) > 0 && !p.accept(",") {
				p.expect(")")
			}
			call.args = append(call.args, p.either(false))
		}
		return call
	case t.kind == nameToken:
		return &expr{op: opName, name: t.text, at: t.at}
	case t.is("("):
		e := p.either(false)
		p.expect(")")
		return e
	}
	fail(t.at, "want a name or a number, got %s", t)
	return nil
}

// parseNumber takes one for an integer if its value is one, as 2e5 is, unless it is written as 2.0.
func parseNumber(t token) *expr {
	text := strings.ReplaceAll(t.text, "_", "")
	x, err := strconv.ParseFloat(text, 64)
	if _, exponent, _ := strings.Cut(strings.ToLower(text), "e"); err != nil || len(exponent) > 4 {
		fail(t.at, "%.40s is out of range", t.text)
	}
	exact, _ := new(big.Rat).SetString(text)
	e := &expr{op: opConstant, kind: decimal, constant: value{x: x}, at: t.at}
	if exact.IsInt() && exact.Num().IsInt64() && (!strings.Contains(text, ".") || strings.ContainsAny(text, "eE")) {
		e.kind, e.constant = integer, value{n: exact.Num().Int64()}
	}
	return e
}
