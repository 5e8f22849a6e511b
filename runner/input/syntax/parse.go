package syntax

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/input/model"
)

func parseConstraint(text string) *model.Expr {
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

// parsed returns an operation whose names are still to be resolved.
func parsed(operator model.Op, at int, args ...*model.Expr) *model.Expr {
	return &model.Expr{Op: operator, Args: args, At: at}
}

func parsedCall(name string, at int, args ...*model.Expr) *model.Expr {
	return &model.Expr{Op: model.OpCall, Name: name, Args: args, At: at}
}

// binary reads operands that any of the operators join, from left to right.
func (p *parser) binary(operand func() *model.Expr, operators ...model.Op) *model.Expr {
	left := operand()
	for {
		t := p.peek()
		i := slices.IndexFunc(operators, func(o model.Op) bool {
			sign, _ := o.Sign()
			return t.is(sign)
		})
		if i < 0 {
			return left
		}
		p.next()
		left = parsed(operators[i], t.at, left, operand())
	}
}

// either reads a whole expression. Outside brackets, a comparison may have a list on either side.
func (p *parser) either(lists bool) *model.Expr {
	both := func() *model.Expr { return p.binary(func() *model.Expr { return p.chain(lists) }, model.OpAnd) }
	return p.binary(both, model.OpOr)
}

// chain reads comparisons such as 1 <= u, v <= n, and returns one for each pair.
func (p *parser) chain(lists bool) (all *model.Expr) {
	left := p.operands(lists)
	for pairs := 0; ; {
		t := p.peek()
		operator, swapped, ok := comparison(t)
		switch {
		case !ok && all != nil:
			return all
		case !ok && len(left) > 1:
			fail(left[1].At, "a comma joins only names that share their bounds; give each constraint by itself")
		case !ok:
			return left[0]
		}
		p.next()
		right := p.operands(lists)
		pairs += len(left) * len(right)
		if pairs > maxRules {
			fail(t.at, "this makes more than %d comparisons", maxRules)
		}
		for _, a := range left {
			for _, b := range right {
				e := parsed(operator, t.at, a, b)
				if swapped {
					slices.Reverse(e.Args)
				}
				if all != nil {
					e = parsed(model.OpAnd, t.at, all, e)
				}
				all = e
			}
		}
		left = right
	}
}

func comparison(t token) (operator model.Op, swapped, ok bool) {
	i := slices.IndexFunc([]string{"<", "<=", "==", "!=", ">", ">="}, t.is)
	return model.OpLess + model.Op(i%4), i >= 4, i >= 0
}

func (p *parser) operands(lists bool) []*model.Expr {
	list := []*model.Expr{p.sum()}
	for lists && p.accept(",") {
		list = append(list, p.sum())
	}
	for _, e := range list {
		if len(list) > 1 && e.Op == model.OpConstant {
			fail(e.At, "a number cannot stand beside a comma; write 200000 or 2e5, and give each constraint by itself")
		}
	}
	return list
}

func (p *parser) sum() *model.Expr {
	product := func() *model.Expr { return p.binary(p.unary, model.OpMultiply, model.OpDivide, model.OpRemainder) }
	return p.binary(product, model.OpAdd, model.OpSubtract)
}

func (p *parser) unary() *model.Expr {
	t := p.peek()
	p.depth++
	if p.depth > maxNesting {
		fail(t.at, "an expression nests at most %d deep", maxNesting)
	}
	defer func() { p.depth-- }()
	switch {
	case p.accept("-"):
		return parsed(model.OpSubtract, t.at, model.Number(0), p.unary())
	case p.accept("!"):
		return parsed(model.OpNot, t.at, p.unary())
	}
	e := p.primary()
	for p.accept("[") {
		e = parsed(model.OpSubscript, e.At, e, p.sum())
		p.expect("]")
	}
	if p.accept("^") {
		return parsed(model.OpPower, t.at, e, p.unary())
	}
	return e
}

func (p *parser) primary() *model.Expr {
	t := p.next()
	switch {
	case t.kind == numberToken:
		return parseNumber(t)
	case t.kind == textToken:
		return &model.Expr{Op: model.OpConstant, Kind: model.Word, Constant: model.Scalar{Text: t.text}, At: t.at}
	case t.kind == nameToken && p.accept("("):
		call := parsedCall(strings.ToLower(t.text), t.at)
		for !p.accept(")") {
			if len(call.Args) > 0 && !p.accept(",") {
				p.expect(")")
			}
			call.Args = append(call.Args, p.either(false))
		}
		return call
	case t.kind == nameToken:
		return &model.Expr{Op: model.OpName, Name: t.text, At: t.at}
	case t.is("("):
		e := p.either(false)
		p.expect(")")
		return e
	}
	fail(t.at, "want a name or a number, got %s", t)
	return nil
}

// parseNumber takes one for an integer if its value is one, as 2e5 is, unless it is written as 2.0.
func parseNumber(t token) *model.Expr {
	text := strings.ReplaceAll(t.text, "_", "")
	x, err := strconv.ParseFloat(text, 64)
	if _, exponent, _ := strings.Cut(strings.ToLower(text), "e"); err != nil || len(exponent) > 4 {
		fail(t.at, "%.40s is out of range", t.text)
	}
	exact, _ := new(big.Rat).SetString(text)
	e := &model.Expr{Op: model.OpConstant, Kind: model.Decimal, Constant: model.Scalar{Real: x}, At: t.at}
	if exact.IsInt() && exact.Num().IsInt64() && (!strings.Contains(text, ".") || strings.ContainsAny(text, "eE")) {
		e.Kind, e.Constant = model.Integer, model.Scalar{Int: exact.Num().Int64()}
	}
	return e
}
