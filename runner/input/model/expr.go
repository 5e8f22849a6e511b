package model

import (
	"slices"
	"strconv"
	"strings"
)

// Op is what an expression does.
type Op uint8

const (
	// As parsed.
	OpName Op = iota
	OpCall
	OpSubscript

	OpConstant
	OpVariable
	OpItem // a value of a list that has been kept; the arguments count from 1

	OpAdd
	OpSubtract
	OpMultiply
	OpDivide
	OpRemainder
	OpPower
	OpMin
	OpMax
	OpAbs
	OpGCD

	OpLess
	OpAtMost
	OpEqual
	OpUnequal

	OpAnd
	OpOr
	OpNot

	// A new condition goes among these: [Apply] knows conditions by their place, from OpLess to OpAbsent.
	OpMatches
	OpPrime
	OpReaches // in a graph that has ended
	OpAbsent  // from a set

	// These only guide the generator.
	OpRound    // the number of a repeat's round, or 1 before it starts
	OpAnyRound // its argument in any round
	OpUnknown  // from 0 up
	OpJitter   // from 0 up to 1
	OpTotal    // a total that is not complete; its arguments are what it may come to, and the anchor of its term
	OpFits     // a length that a pattern allows
)

// Scalar is the value of a variable or an expression, in the field that its kind says.
type Scalar struct {
	Int  int64
	Real float64
	Text string
}

// Expr is a constraint or a part of one.
type Expr struct {
	Op   Op
	Kind Kind
	Args []*Expr
	At   int

	Name     string
	Constant Scalar
	Variable *Variable
	Pattern  *Pattern
	Member   *Member
	Graph    *Graph
	Over     *Expr // what a total runs over, as parsed; in Args it would pass for a value that is needed by itself
	// IsPaired marks the item that has the same index as another list's.
	IsPaired bool
}

func Number(n int64) *Expr { return &Expr{Op: OpConstant, Constant: Scalar{Int: n}} }

// Expr returns the variable as an expression.
func (v *Variable) Expr() *Expr { return &Expr{Op: OpVariable, Kind: v.Kind, Variable: v} }

// Apply makes an expression of operands that are known to suit it.
func Apply(operator Op, args ...*Expr) *Expr {
	e := &Expr{Op: operator, Args: args}
	if operator >= OpLess && operator <= OpAbsent || operator == OpFits {
		e.Kind = Condition
	} else if slices.ContainsFunc(args, func(arg *Expr) bool { return arg.Kind == Decimal }) {
		e.Kind = Decimal
	}
	return e
}

func (e *Expr) Plus(other *Expr) *Expr   { return Apply(OpAdd, e, other) }
func (e *Expr) Minus(other *Expr) *Expr  { return Apply(OpSubtract, e, other) }
func (e *Expr) Times(other *Expr) *Expr  { return Apply(OpMultiply, e, other) }
func (e *Expr) Less(other *Expr) *Expr   { return Apply(OpLess, e, other) }
func (e *Expr) AtMost(other *Expr) *Expr { return Apply(OpAtMost, e, other) }
func (e *Expr) Equal(other *Expr) *Expr  { return Apply(OpEqual, e, other) }
func (e *Expr) Or(other *Expr) *Expr     { return Apply(OpOr, e, other) }

func (e *Expr) IsComparison() bool      { return e.Op >= OpLess && e.Op <= OpUnequal }
func (e *Expr) IsOrdering() bool        { return e.Op == OpLess || e.Op == OpAtMost }
func (e *Expr) IsConstant(of Kind) bool { return e.Op == OpConstant && e.Kind == of }

func (e *Expr) IsCall(names ...string) bool { return e.Op == OpCall && slices.Contains(names, e.Name) }

// All yields e and all that is in it.
func (e *Expr) All(yield func(*Expr) bool) { e.walk(yield) }

func (e *Expr) walk(yield func(*Expr) bool) bool {
	return yield(e) && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.walk(yield) })
}

func (e *Expr) Variables() (used []*Variable) {
	for inner := range e.All {
		if inner.Variable != nil && !slices.Contains(used, inner.Variable) {
			used = append(used, inner.Variable)
		}
	}
	return used
}

// Uses reports whether e has a variable that passes a test.
func (e *Expr) Uses(test func(*Variable) bool) bool { return slices.ContainsFunc(e.Variables(), test) }

// Rewrite returns a copy in which each part that change gives a replacement for is replaced.
func (e *Expr) Rewrite(change func(*Expr) *Expr) *Expr {
	if changed := change(e); changed != nil {
		return changed
	}
	copied := *e
	copied.Args = make([]*Expr, len(e.Args))
	for i, arg := range e.Args {
		copied.Args[i] = arg.Rewrite(change)
	}
	return &copied
}

// Conjuncts returns the conditions that && joins.
func Conjuncts(e *Expr) []*Expr {
	if e.Op != OpAnd {
		return []*Expr{e}
	}
	return append(Conjuncts(e.Args[0]), Conjuncts(e.Args[1])...)
}

// Sign returns how an operator is written, and how tightly it binds; 0 if it is written as a function.
func (o Op) Sign() (sign string, precedence int) {
	switch o {
	case OpOr:
		return "||", 1
	case OpAnd:
		return "&&", 2
	case OpLess, OpAtMost, OpEqual, OpUnequal:
		return [...]string{"<", "<=", "==", "!="}[o-OpLess], 3
	case OpAdd, OpSubtract:
		return [...]string{"+", "-"}[o-OpAdd], 4
	case OpMultiply, OpDivide, OpRemainder:
		return [...]string{"*", "/", "%"}[o-OpMultiply], 5
	case OpPower:
		return "^", 6
	case OpMin, OpMax, OpAbs, OpGCD:
		return [...]string{"min", "max", "abs", "gcd"}[o-OpMin], 0
	}
	return "", 0
}

// String spells a number or a word that has been resolved.
func (e *Expr) String() string {
	sign, precedence := e.Op.Sign()
	switch {
	case e.Op == OpConstant:
		return e.Constant.Format(e.Kind)
	case e.Op == OpItem && !e.IsPaired:
		return e.Name
	case e.Variable != nil:
		return e.Variable.Name
	}
	parts := make([]string, len(e.Args))
	for i, arg := range e.Args {
		parts[i] = arg.String()
		if _, inner := arg.Op.Sign(); inner > 0 && inner < precedence+i {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	if precedence == 0 {
		return sign + "(" + strings.Join(parts, ", ") + ")"
	}
	return strings.Join(parts, " "+sign+" ")
}

func (v Scalar) Format(of Kind) string {
	switch of {
	case Decimal:
		return strconv.FormatFloat(v.Real, 'f', -1, 64)
	case Word:
		return Quote(v.Text)
	}
	return strconv.FormatInt(v.Int, 10)
}

// Quote makes the start of a text safe to show.
func Quote(s string) string {
	const shown = 40
	if len(s) > shown {
		return strconv.Quote(strings.ToValidUTF8(s[:shown], "")) + "…"
	}
	return strconv.Quote(s)
}

// Subscripts splits a[i][j] into a and the rest.
func (e *Expr) Subscripts() (base *Expr, subscripts []*Expr) {
	for base = e; base.Op == OpSubscript; base = base.Args[0] {
		subscripts = append(subscripts, base.Args[1])
	}
	slices.Reverse(subscripts)
	return base, subscripts
}

// HasTotal reports whether a resolved expression has one; no other call is left by then.
func (e *Expr) HasTotal() bool { return !e.walk(func(inner *Expr) bool { return inner.Op != OpCall }) }
