package syntax

import (
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/model"
)

// function is one that stands for an operator. Its example shows how many arguments it takes.
type function struct {
	name, example string
	operator      model.Op
	needsIntegers bool
}

var functions = []function{
	{"min", "min(a, b)", model.OpMin, false},
	{"max", "max(a, b)", model.OpMax, false},
	{"abs", "abs(x)", model.OpAbs, false},
	{"gcd", "gcd(a, b)", model.OpGCD, true},
	{"prime", "prime(p)", model.OpPrime, true},
}

// chooser says which variable is meant, of those that a name stands for.
type chooser func(candidates []*model.Variable, at int) *model.Variable

func (c *compiler) suggestName(name string) string {
	return text.Suggest(name, slices.Sorted(maps.Keys(c.names)))
}

// isAnyIndex reports whether a subscript stands for every index, as i does in a[i].
func (c *compiler) isAnyIndex(e *model.Expr) bool {
	return e.Op == model.OpName && c.names[e.Name] == nil
}

// reference returns the variables that a name stands for, and the subscripts that pick one of their values.
func (c *compiler) reference(e *model.Expr) (candidates []*model.Variable, subscripts []*model.Expr) {
	base, subscripts := e.Subscripts()
	if base.Op != model.OpName {
		fail(e.At, "want a name here")
	}
	candidates = c.names[base.Name]
	if candidates == nil {
		fail(base.At, "there is no %s; %s", base.Name, c.suggestName(base.Name))
	}
	picking := slices.DeleteFunc(slices.Clone(subscripts), c.isAnyIndex)
	if len(picking) == 1 && picking[0].Op == model.OpConstant && picking[0] == subscripts[len(subscripts)-1] {
		if column := c.columns[subscripted{base.Name, int(picking[0].Constant.Int)}]; column != nil {
			return column, nil
		}
	}
	if len(picking) > 0 && len(picking) < len(subscripts) {
		stray := subscripts[slices.IndexFunc(subscripts, c.isAnyIndex)]
		fail(stray.At, "there is no %s; %s", stray.Name, c.suggestName(stray.Name))
	}
	return candidates, picking
}

// variablesOf returns the variables of a name that must stand for all of their values.
func (c *compiler) variablesOf(e *model.Expr) []*model.Variable {
	candidates, subscripts := c.reference(e)
	if len(subscripts) > 0 {
		fail(e.At, "want a name with no index here")
	}
	return candidates
}

// resolve gives an expression variables for its names, and kinds. Totals stay calls, with their arguments as parsed.
func (c *compiler) resolve(e *model.Expr, choose chooser) *model.Expr {
	switch e.Op {
	case model.OpConstant:
		return e
	case model.OpName, model.OpSubscript:
		return c.resolveName(e, choose)
	case model.OpCall:
		return c.resolveCall(e, choose)
	}
	if exact := fold(e); exact != nil {
		if exact.IsInt64() {
			return model.Number(exact.Int64())
		}
		x, _ := exact.Float64()
		return &model.Expr{Op: model.OpConstant, Kind: model.Decimal, Constant: model.Scalar{Real: x}}
	}
	return c.operate(e.Op, e, choose)
}

// fold returns the value of integer constants that +, -, * and ^ join, so that 2^63-1 is exact; nil for anything else.
func fold(e *model.Expr) *big.Int {
	if e.IsConstant(model.Integer) {
		return big.NewInt(e.Constant.Int)
	} else if e.Op != model.OpAdd && e.Op != model.OpSubtract && e.Op != model.OpMultiply && e.Op != model.OpPower {
		return nil
	}
	a := fold(e.Args[0])
	if a == nil {
		return nil
	}
	b := fold(e.Args[1])
	switch {
	case b == nil, e.Op == model.OpPower && b.Sign() < 0:
		return nil
	case e.Op == model.OpAdd:
		a.Add(a, b)
	case e.Op == model.OpSubtract:
		a.Sub(a, b)
	case e.Op == model.OpMultiply:
		a.Mul(a, b)
	case b.BitLen() <= 10:
		a.Exp(a, b, nil)
	default:
		a.Lsh(a.SetInt64(1), 1000)
	}
	if a.BitLen() > 1000 {
		fail(e.At, `this is too large; take such a number for a word, with matches(x, "[1-9][0-9]*") and len(x)`)
	}
	return a
}

func (c *compiler) operate(operator model.Op, e *model.Expr, choose chooser) *model.Expr {
	args := make([]*model.Expr, len(e.Args))
	for i, arg := range e.Args {
		args[i] = c.resolve(arg, choose)
	}
	done := model.Apply(operator, args...)
	done.At = e.At
	isOfIntegers := func(f function) bool { return f.operator == operator && f.needsIntegers }
	for i, arg := range args {
		needsInteger := operator == model.OpRemainder || operator == model.OpPower && i > 0 ||
			slices.ContainsFunc(functions, isOfIntegers)
		want := model.Integer
		switch {
		case operator >= model.OpAnd && operator <= model.OpNot:
			want = model.Condition
		case done.IsComparison() && args[0].Kind == model.Word:
			want = model.Word
		case arg.Kind == model.Decimal && !needsInteger:
			want = model.Decimal
		}
		if arg.Kind != want {
			fail(e.Args[i].At, "want %s here, got %s", want, arg.Kind)
		}
	}
	if operator == model.OpPower && args[1].Op == model.OpConstant && args[1].Constant.Int < 0 {
		done.Kind = model.Decimal
	}
	varies := slices.ContainsFunc(args, func(arg *model.Expr) bool { return arg.Op != model.OpConstant })
	if done.Kind == model.Condition || varies {
		return done
	}
	var s model.State
	constant := s.Evaluate(done)
	if s.IsUndefined || math.IsInf(constant.Real, 0) {
		fail(e.At, "this has no value")
	}
	return &model.Expr{Op: model.OpConstant, Kind: done.Kind, Constant: constant, At: e.At}
}

func (c *compiler) resolveName(e *model.Expr, choose chooser) *model.Expr {
	if truth := slices.Index([]string{"false", "true"}, e.Name); truth >= 0 && c.IsFunction && c.names[e.Name] == nil {
		return model.Number(int64(truth))
	}
	candidates, subscripts := c.reference(e)
	v := choose(candidates, e.At)
	found := v.Expr()
	found.At = e.At
	if len(subscripts) == 0 {
		return found
	}
	names := make([]string, len(subscripts))
	for i, subscript := range subscripts {
		index := c.resolve(subscript, choose)
		if index.Kind != model.Integer {
			fail(subscript.At, "an index is an integer")
		}
		names[i] = index.String()
		if c.IsFunction {
			index = index.Plus(model.Number(1))
		}
		found.Args = append(found.Args, index)
	}
	found.Op, found.Name = model.OpItem, v.Name+"["+strings.Join(names, "][")+"]"
	return found
}

func (c *compiler) resolveCall(e *model.Expr, choose chooser) *model.Expr {
	switch {
	case e.IsCall("sum"), e.IsCall("min", "max") && len(e.Args) == 1:
		return c.resolveTotal(e)
	case e.IsCall("min", "max", "gcd") && len(e.Args) > 2:
		last := len(e.Args) - 1
		return c.resolve(parsedCall(e.Name, e.At, parsedCall(e.Name, e.At, e.Args[:last]...), e.Args[last]), choose)
	case e.IsCall("len"):
		return c.resolveLength(withArguments(e, 1, "len(s)").Args[0], choose)
	case countsNumbers(e):
		distance := parsedCall("abs", e.At, parsed(model.OpSubtract, e.At, e.Args...))
		isEqual := parsed(model.OpSubtract, e.At, model.Number(1), parsedCall("min", e.At, model.Number(1), distance))
		if c.variablesOf(e.Args[0])[0].Kind != model.Integer {
			fail(e.At, `count takes integers and a number, or a word and letters in quotes, as in count(s, "01")`)
		}
		return c.resolveTotal(parsedCall("sum", e.At, isEqual))
	case e.IsCall("count"):
		v := c.wordOf(withArguments(e, 2, `count(s, "E")`).Args[0], choose)
		return c.countOf(v, patternOf(e), e.At).Expr()
	case e.IsCall("chars", "matches"):
		test := model.Apply(model.OpMatches, c.wordOf(withArguments(e, 2, e.Name+`(s, "…")`).Args[0], choose).Expr())
		test.Pattern = patternOf(e)
		return test
	case e.IsCall("index"):
		return c.resolveIndex(e, choose)
	case e.IsCall("prev"):
		current := c.resolve(withArguments(e, 1, "prev(a)").Args[0], choose)
		if current.Op != model.OpVariable || current.Variable.Guard != nil {
			fail(e.At, "prev takes a name or a length")
		}
		return c.previousOf(current.Variable, e.At)
	case e.IsCall(declarations...), e.IsCall(collectives...):
		fail(e.At, "%s(…) stands by itself, and cannot be part of a condition", e.Name)
	}
	known := slices.Concat(declarations, collectives, strings.Fields("count index len prev sum"))
	for _, f := range functions {
		if f.name == e.Name {
			return c.operate(f.operator, withArguments(e, 1+strings.Count(f.example, ","), f.example), choose)
		}
		known = append(known, f.name)
	}
	slices.Sort(known)
	fail(e.At, "there is no function %s; %s", e.Name, text.Suggest(e.Name, known))
	return nil
}

// countsNumbers tells count(a, 1) from count(s, "1").
func countsNumbers(e *model.Expr) bool {
	return e.IsCall("count") && len(e.Args) == 2 && !e.Args[1].IsConstant(model.Word)
}

func withArguments(e *model.Expr, arguments int, example string) *model.Expr {
	if len(e.Args) != arguments {
		fail(e.At, "%s is written as %s", e.Name, example)
	}
	return e
}

func (c *compiler) wordOf(e *model.Expr, choose chooser) *model.Variable {
	v := choose(c.variablesOf(e), e.At)
	if v.Kind != model.Word {
		fail(e.At, "%s is %s; if it is a word, say so with word(%s)", v.Name, v.Kind, v.Name)
	}
	return v
}

func (c *compiler) resolveLength(e *model.Expr, choose chooser) *model.Expr {
	base, subscripts := e.Subscripts()
	picksItem := slices.ContainsFunc(subscripts, func(s *model.Expr) bool { return !c.isAnyIndex(s) })
	if ofLists := c.lengths[subscripted{base.Name, len(subscripts)}]; ofLists != nil && !picksItem {
		return choose(ofLists, e.At).Expr()
	}
	return c.lengthOf(c.wordOf(e, choose)).Expr()
}

// resolveIndex takes index(a) for a's innermost repeat, index(a, 2) for the one around it, and index() for the current.
func (c *compiler) resolveIndex(e *model.Expr, choose chooser) *model.Expr {
	s, level := c.scope.InnermostRepeat(), int64(1)
	if len(e.Args) > 1 {
		level = withArguments(e, 2, "index(a) or index(a, 2)").Args[1].Constant.Int
	}
	if len(e.Args) > 0 {
		s = choose(c.variablesOf(e.Args[0]), e.At).Scope.InnermostRepeat()
	}
	for ; s != nil && level > 1; level-- {
		s = s.Parent.InnermostRepeat()
	}
	if s == nil || level < 1 {
		fail(e.At, "there is no such repeat to take the index of")
	}
	return s.Index.Expr()
}

func (c *compiler) lengthOf(v *model.Variable) *model.Variable {
	if v.Length == nil {
		v.Length = c.NewVariable("len("+v.Name+")", model.Integer, v.Scope, v.Order-model.OrdersPerValue/2)
	}
	return v.Length
}

func (c *compiler) countOf(v *model.Variable, letters *model.Pattern, at int) *model.Variable {
	for _, count := range v.Counts {
		if count.Counted.Text == letters.Text {
			return count
		}
	}
	if len(v.Counts) == model.OrdersPerValue/4 {
		fail(at, "a word has at most %d counts", model.OrdersPerValue/4)
	}
	name := "count(" + v.Name + ", " + model.Quote(letters.Text) + ")"
	count := c.NewVariable(name, model.Integer, v.Scope, v.Length.Order+1+len(v.Counts))
	count.Counted, count.HasImpliedBounds = letters, true
	v.Counts = append(v.Counts, count)
	return count
}

// previousOf returns the value before v's. Its argument is v itself, so that a rule waits for that.
func (c *compiler) previousOf(v *model.Variable, at int) *model.Expr {
	if v.Scope.InnermostRepeat() == nil || v.Scope.Index == v {
		fail(at, "%s has only one value", v.Name)
	}
	if v.Previous == nil {
		order, block := (v.Order-1)/model.OrdersPerValue*model.OrdersPerValue+1, v.Scope.Block()
		v.EarlierCount = c.NewVariable("the values before "+v.Name, model.Integer, v.Scope, order)
		v.Previous = c.NewVariable("prev("+v.Name+")", v.Kind, v.Scope, order)
		v.Previous.Guard = v.EarlierCount
		block.Counters = append(block.Counters, v.EarlierCount)
	}
	e := v.Previous.Expr()
	e.Args = []*model.Expr{v.Expr()}
	return e
}
