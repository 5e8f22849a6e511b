package formula

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Op is what an expression is: one of these, a sign of arithmetic, or the name of a function.
type Op string

// The operations that have no sign of their own.
const (
	OpName   Op = "name" // its arguments are its subscripts
	OpNumber Op = "number"
	OpText   Op = "text"
	OpDots   Op = "dots"
	OpBeside Op = "beside" // two factors with no sign between them, or two subscripts
	OpNegate Op = "negate"
	OpBars   Op = "bars" // a length or an absolute value
	OpTuple  Op = "tuple"
	OpLength Op = "len"
	OpSum    Op = "sum"
)

// It is the name that stands for the values which a sentence is about.
const It = "@"

// Expr is an expression as it is printed.
type Expr struct {
	Op   Op
	Text string
	Args []*Expr
}

// Named returns a name with no subscripts.
func Named(name string) *Expr { return &Expr{Op: OpName, Text: name} }

// Integer returns a constant.
func Integer(n int) *Expr { return &Expr{Op: OpNumber, Text: strconv.Itoa(n)} }

// Apply returns an operation.
func Apply(op Op, args ...*Expr) *Expr { return &Expr{Op: op, Args: args} }

// Plus returns e with a number added, which it joins with any that e ends in.
func (e *Expr) Plus(n int) *Expr {
	base, offset := e.Offset()
	switch n += offset; {
	case base == nil:
		return Integer(n)
	case n > 0:
		return Apply("+", base, Integer(n))
	case n < 0:
		return Apply("-", base, Integer(-n))
	}
	return base
}

// Offset splits e into a small number and the rest, which is nil if there is none.
func (e *Expr) Offset() (base *Expr, n int) {
	if n, ok := e.Int(); ok {
		return nil, n
	} else if e.Op != "+" && e.Op != "-" {
		return e, 0
	}
	n, ok := e.Args[1].Int()
	switch {
	case !ok:
		return e, 0
	case e.Op == "-":
		n = -n
	}
	return e.Args[0], n
}

// Int returns the value of a number that is written as an integer.
func (e *Expr) Int() (int, bool) {
	n, err := strconv.ParseInt(e.Text, 10, 32)
	return int(n), e.Op == OpNumber && err == nil
}

// IsItem reports whether e is a name with a subscript.
func (e *Expr) IsItem() bool { return e.Op == OpName && e.Args != nil }

// Equal reports whether two are written alike.
func (e *Expr) Equal(other *Expr) bool {
	return e.Op == other.Op && e.Text == other.Text && slices.EqualFunc(e.Args, other.Args, (*Expr).Equal)
}

// Names returns those in e, but not those in their subscripts.
func (e *Expr) Names() (names []*Expr) {
	if e.Op == OpName {
		return []*Expr{e}
	}
	for _, arg := range e.Args {
		names = append(names, arg.Names()...)
	}
	return names
}

// NamesIn returns those of several expressions.
func NamesIn(exprs []*Expr) []*Expr { return Apply(OpTuple, exprs...).Names() }

// Replace returns a copy in which each name is what change gives for it.
func (e *Expr) Replace(change func(name *Expr) *Expr) *Expr {
	if e.Op == OpName {
		return change(e)
	}
	copied := &Expr{Op: e.Op, Text: e.Text}
	for _, arg := range e.Args {
		copied.Args = append(copied.Args, arg.Replace(change))
	}
	return copied
}

// Subscripts returns a name's, and reads one such as ij, 11 or 1W as two if more are wanted.
func (e *Expr) Subscripts(wanted int) []*Expr {
	if len(e.Args) != 1 || wanted < 2 {
		return e.Args
	}
	switch s := e.Args[0]; {
	case s.Op == OpBeside:
		return s.Args
	case (s.Op == OpName || s.Op == OpNumber) && len(s.Text) == 2:
		return []*Expr{atom(s.Text[:1], nil), atom(s.Text[1:], s.Args)}
	}
	return e.Args
}

func atom(text string, subscripts []*Expr) *Expr {
	if strings.Trim(text, "0123456789") == "" {
		return &Expr{Op: OpNumber, Text: text}
	}
	return &Expr{Op: OpName, Text: text, Args: subscripts}
}

// Value works e out, with what valueOf gives for a name or the length of one. It is NaN where there is no value.
func (e *Expr) Value(valueOf func(*Expr) float64) float64 {
	arg := func(i int) float64 { return e.Args[i].Value(valueOf) }
	switch e.Op {
	case OpNumber:
		x, _ := strconv.ParseFloat(e.Text, 64) // one that is too large is infinite
		return x
	case OpName, OpLength, OpBars:
		return valueOf(e)
	case OpNegate:
		return -arg(0)
	case "+":
		return arg(0) + arg(1)
	case "-":
		return arg(0) - arg(1)
	case "*", OpBeside:
		return arg(0) * arg(1)
	case "/":
		return math.Floor(arg(0) / arg(1))
	case "^":
		return math.Pow(arg(0), arg(1))
	}
	return math.NaN()
}

// Constant returns the value of an expression that has no names; NaN for any other.
func (e *Expr) Constant() float64 { return e.Value(func(*Expr) float64 { return math.NaN() }) }

func precedence(op Op) int {
	switch op {
	case "+", "-":
		return 1
	case "*", "/", "%", OpBeside:
		return 2
	case OpNegate:
		return 3
	case "^":
		return 4
	}
	return 5
}

// String spells e as a description does. Its names must be the description's, with no subscripts.
func (e *Expr) String() string {
	own := precedence(e.Op)
	parts := make([]string, len(e.Args))
	for i, arg := range e.Args {
		parts[i] = arg.String()
		isCall := own == precedence(OpName)
		if inner := precedence(arg.Op); !isCall && (inner < own || inner == own && (i > 0 || e.Op == "^")) {
			parts[i] = "(" + parts[i] + ")"
		}
	}
	switch e.Op {
	case OpName, OpNumber:
		return e.Text
	case OpText:
		return Quote(e.Text)
	case OpNegate:
		return "-" + parts[0]
	case "^":
		return parts[0] + "^" + parts[1]
	case OpBeside:
		return parts[0] + " * " + parts[1]
	case "+", "-", "*", "/", "%":
		return parts[0] + " " + string(e.Op) + " " + parts[1]
	}
	return string(e.Op) + "(" + strings.Join(parts, ", ") + ")"
}

// Quote makes a text of a description, which has no escape but that of its quote.
func Quote(s string) string { return `"` + strings.ReplaceAll(s, `"`, `\"`) + `"` }
