package describe

import (
	"slices"
	"strconv"
	"strings"
)

// op is what an expression does.
type op uint8

const (
	// As parsed.
	opName op = iota
	opCall
	opSubscript

	opConstant
	opVariable
	opItem // a value of a list that has been kept; the arguments count from 1

	opAdd
	opSubtract
	opMultiply
	opDivide
	opRemainder
	opPower
	opMin
	opMax
	opAbs
	opGCD

	opLess
	opAtMost
	opEqual
	opUnequal

	opAnd
	opOr
	opNot
	opMatches
	opPrime
	opReaches // in a graph that has ended
	opAbsent  // from a set

	// These only guide the generator.
	opRound   // the number of a repeat's round, or 1 before it starts
	opAnyTime // its argument in any round
	opUnknown // from 0 up
	opDice    // from 0 up to 1
	opTotal   // a total that is not complete; its arguments are what it may come to, and the anchor of its term
	opFits    // a length that a pattern allows
)

// value is that of a variable or an expression, in the field that its kind says.
type value struct {
	n int64
	x float64
	s string
}

type expr struct {
	op   op
	kind kind
	args []*expr
	at   int

	name     string
	constant value
	variable *variable
	pattern  *pattern
	member   *member
	graph    *graph
	over     *expr // what a total runs over, as parsed; in args it would pass for a value that is needed by itself
	// isPaired marks the item that has the same index as another list's.
	isPaired bool
}

func number(n int64) *expr { return &expr{op: opConstant, constant: value{n: n}} }

func valueOf(v *variable) *expr { return &expr{op: opVariable, kind: v.kind, variable: v} }

// apply makes an expression of operands that are known to suit it.
func apply(operator op, args ...*expr) *expr {
	e := &expr{op: operator, args: args}
	if operator >= opLess && operator <= opAbsent || operator == opFits {
		e.kind = truth
	} else if slices.ContainsFunc(args, func(arg *expr) bool { return arg.kind == decimal }) {
		e.kind = decimal
	}
	return e
}

func (e *expr) isComparison() bool { return e.op >= opLess && e.op <= opUnequal }

func (e *expr) isCall(names ...string) bool { return e.op == opCall && slices.Contains(names, e.name) }

// all yields e and all that is in it.
func (e *expr) all(yield func(*expr) bool) { e.walk(yield) }

func (e *expr) walk(yield func(*expr) bool) bool {
	return yield(e) && !slices.ContainsFunc(e.args, func(arg *expr) bool { return !arg.walk(yield) })
}

func (e *expr) variables() (used []*variable) {
	for inner := range e.all {
		if inner.variable != nil && !slices.Contains(used, inner.variable) {
			used = append(used, inner.variable)
		}
	}
	return used
}

// rewrite returns a copy in which each part that change gives a replacement for is replaced.
func (e *expr) rewrite(change func(*expr) *expr) *expr {
	if changed := change(e); changed != nil {
		return changed
	}
	copied := *e
	copied.args = make([]*expr, len(e.args))
	for i, arg := range e.args {
		copied.args[i] = arg.rewrite(change)
	}
	return &copied
}

// conjuncts returns the conditions that && joins.
func conjuncts(e *expr) []*expr {
	if e.op != opAnd {
		return []*expr{e}
	}
	return append(conjuncts(e.args[0]), conjuncts(e.args[1])...)
}

// sign returns how an operator is written, and how tightly it binds; 0 if it is written as a function.
func (o op) sign() (sign string, precedence int) {
	switch o {
	case opOr:
		return "||", 1
	case opAnd:
		return "&&", 2
	case opLess, opAtMost, opEqual, opUnequal:
		return [...]string{"<", "<=", "==", "!="}[o-opLess], 3
	case opAdd, opSubtract:
		return [...]string{"+", "-"}[o-opAdd], 4
	case opMultiply, opDivide, opRemainder:
		return [...]string{"*", "/", "%"}[o-opMultiply], 5
	case opPower:
		return "^", 6
	case opMin, opMax, opAbs, opGCD:
		return [...]string{"min", "max", "abs", "gcd"}[o-opMin], 0
	}
	return "", 0
}

// String spells a number or a word that has been resolved.
func (e *expr) String() string {
	sign, precedence := e.op.sign()
	switch {
	case e.op == opConstant:
		return e.constant.text(e.kind)
	case e.variable != nil && (e.op != opItem || e.isPaired):
		return e.variable.name
	}
	parts := make([]string, len(e.args))
	for i, arg := range e.args {
		parts[i] = arg.String()
		if _, inner := arg.op.sign(); inner > 0 && inner < precedence+i {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	if e.op == opItem {
		return e.name
	} else if precedence == 0 {
		return sign + "(" + strings.Join(parts, ", ") + ")"
	}
	return strings.Join(parts, " "+sign+" ")
}

func (v value) text(of kind) string {
	switch of {
	case decimal:
		return strconv.FormatFloat(v.x, 'f', -1, 64)
	case word:
		return quote(v.s)
	}
	return strconv.FormatInt(v.n, 10)
}

// quote makes the start of a text safe to show.
func quote(s string) string {
	const shown = 40
	if len(s) > shown {
		return strconv.Quote(strings.ToValidUTF8(s[:shown], "")) + "…"
	}
	return strconv.Quote(s)
}
