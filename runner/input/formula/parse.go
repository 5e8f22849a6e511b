package formula

import "slices"

const maxNesting = 16

// Parser reads formulas from a list of tokens. A method that finds none returns nil, and leaves At where it was.
type Parser struct {
	Tokens []Token
	At     int
	depth  int
	inBars bool
}

// Peek returns the token so far ahead, or an empty sign outside the list.
func (p *Parser) Peek(ahead int) Token {
	if i := p.At + ahead; 0 <= i && i < len(p.Tokens) {
		return p.Tokens[i]
	}
	return Token{Kind: Sign, IsApart: true}
}

// Accept takes a word or a sign, if it is the next token.
func (p *Parser) Accept(keys ...string) bool {
	found := p.Peek(0).Is(keys...)
	if found {
		p.At++
	}
	return found
}

// attempt goes back if read finds nothing.
func (p *Parser) attempt(read func() *Expr) *Expr {
	start := p.At
	p.depth++
	defer func() { p.depth-- }()
	if p.depth <= 4*maxNesting {
		if e := read(); e != nil {
			return e
		}
	}
	p.At = start
	return nil
}

// Expr reads a sum.
func (p *Parser) Expr() *Expr {
	e := p.product()
	for e != nil && p.Peek(0).Is("+", "-") {
		op := Op(p.Peek(0).Text)
		right := p.attempt(func() *Expr {
			p.At++
			if p.Accept(Dots) {
				return &Expr{Op: OpDots}
			}
			return p.product()
		})
		if right == nil {
			break
		}
		e = Apply(op, e, right)
	}
	return e
}

func (p *Parser) product() *Expr {
	e := p.unary()
	for e != nil {
		t, op := p.Peek(0), OpBeside
		right := p.attempt(func() *Expr {
			switch {
			case p.Accept("*", "/", "%"):
				op = Op(t.Text)
			case !p.startsFactorAfter(e):
				return nil
			case t.Kind == Number && p.Peek(-1).Is(")") && !t.IsMarked: // a fraction that a copy has run together
				op = "/"
			}
			return p.unary()
		})
		if right == nil {
			break
		}
		e = Apply(op, e, right)
	}
	return e
}

// startsFactorAfter reports whether the next token may multiply e, with no sign between them.
func (p *Parser) startsFactorAfter(e *Expr) bool {
	t := p.Peek(0)
	switch {
	case t.IsFirst, t.Kind == Word, t.Kind == Literal, t.Is("-", "+"), t.Is("|") && (p.inBars || t.IsApart):
		return false
	case !t.IsApart:
		return true
	}
	// A space also parts the values of a line, so that is only for such as "2 n", or "n m" after a comparison.
	isCoefficient := e.Op == OpNumber || e.Op == OpName && !e.IsItem() && (p.Peek(-2).IsComparison() || t.Is("("))
	isFactor := t.IsName() || t.Is("(") && e.Op == OpName && p.Peek(1).Text == e.Text // as in "n (n - 1)"
	return isCoefficient && isFactor && t.IsMarked && p.Peek(-1).IsMarked
}

func (p *Parser) unary() *Expr {
	return p.attempt(func() *Expr {
		if p.Accept("-") {
			return applyIf(OpNegate, p.unary())
		}
		p.Accept("+")
		e := p.primary()
		if e == nil {
			return nil
		} else if !p.Peek(0).IsApart && p.Peek(0).IsMarked && p.Accept("!") {
			return Apply("!", e)
		}
		power := p.attempt(func() *Expr {
			if !p.Accept("^") {
				return nil
			}
			return p.unary()
		})
		if power != nil {
			return Apply("^", e, power)
		}
		return e
	})
}

// applyIf is Apply, or nil if an operand is missing.
func applyIf(op Op, args ...*Expr) *Expr {
	if len(args) == 0 || slices.Contains(args, nil) {
		return nil
	}
	return Apply(op, args...)
}

// measures are the words that stand for functions, as in "the length of s". Alone, they are about It.
var measures = map[string]Op{"length": OpLength, "sum": OpSum, "absolute": "abs"}

var closers = map[string]string{"(": ")", "[": "]", "{": "}", "⌊": "⌋", "⌈": "⌉"}

func (p *Parser) primary() *Expr {
	t := p.Peek(0)
	p.At++
	switch {
	case t.Kind == Number:
		return &Expr{Op: OpNumber, Text: t.Text}
	case t.Kind == Literal:
		return &Expr{Op: OpText, Text: t.Text}
	case t.Kind == Name:
		return p.name(t)
	case t.Kind == Word && measures[t.Text] != "":
		return p.measure(measures[t.Text])
	case t.Is("∑"):
		for p.Accept("_", "^") {
			p.skipGroup()
		}
		p.Accept("of")
		return applyIf(OpSum, p.product())
	case t.Is(`\frac`):
		return applyIf("/", p.primary(), p.primary())
	case t.Is("|") && !p.inBars:
		p.inBars = true
		e := p.Expr()
		p.inBars = false
		if p.Accept("|") {
			return applyIf(OpBars, e)
		}
	case t.Kind == Sign && closers[t.Text] != "":
		return p.group(t.Text)
	}
	return nil
}

func (p *Parser) measure(op Op) *Expr {
	if p.Accept("(") {
		return applyIf(op, p.list(")")...)
	}
	of := p.attempt(func() *Expr {
		hasOf := p.Accept("of")
		for p.Accept("string", "list", "value", "each") {
			if p.Accept("of") || p.Peek(0).Kind == Name {
				continue
			} else if p.Peek(0).Kind != Word || measures[p.Peek(0).Text] == "" {
				return Named(It)
			}
		}
		if !hasOf && measures[p.Peek(0).Text] == "" {
			return nil
		}
		return p.product()
	})
	if of == nil {
		of = Named(It)
	}
	return Apply(op, of)
}

func (p *Parser) skipGroup() {
	for depth := 0; p.At < len(p.Tokens); {
		if p.Peek(0).Is("{") {
			depth++
		} else if p.Peek(0).Is("}") {
			depth--
		}
		p.At++
		if depth <= 0 {
			return
		}
	}
}

func (p *Parser) group(opener string) *Expr {
	wasInBars := p.inBars
	p.inBars = false
	items := p.list(closers[opener])
	p.inBars = wasInBars
	switch {
	case len(items) != 1:
		return applyIf(OpTuple, items...)
	case opener == "⌈" && items[0].Op == "/":
		dividend, divisor := items[0].Args[0], items[0].Args[1]
		return Apply("/", Apply("+", dividend, divisor.Plus(-1)), divisor)
	}
	return items[0]
}

// list reads expressions and ellipses up to a closing sign.
func (p *Parser) list(closer string) (items []*Expr) {
	for !p.Accept(closer) {
		if p.Accept(Dots) {
			items = append(items, &Expr{Op: OpDots})
		} else if e := p.Expr(); e != nil {
			items = append(items, e)
		} else {
			return nil
		}
		p.Accept(",")
	}
	return items
}

var functions = map[string]Op{
	"min": "min", "max": "max", "abs": "abs", "gcd": "gcd", "GCD": "gcd", "sum": OpSum, "len": OpLength,
	"length": OpLength,
}

// IsFunction reports whether a formula may call one of that name.
func IsFunction(name string) bool { return functions[name] != "" }

func (p *Parser) name(t Token) *Expr {
	if op := functions[t.Text]; op != "" && p.Peek(0).Is("(", "{") {
		p.At++
		return applyIf(op, p.list(closers[p.Peek(-1).Text])...)
	}
	e := p.Reference(t)
	for p.Peek(0).Is(".") && !p.Peek(0).IsApart && !p.Peek(1).IsApart {
		switch p.Peek(1).Text {
		case "length", "size":
			e = Apply(OpLength, e)
		case "val", "value":
		default:
			return e
		}
		p.At += 2
		if p.Peek(0).Is("(") && p.Peek(1).Is(")") {
			p.At += 2
		}
	}
	return e
}

// Reference reads the subscripts of a name that has just been taken.
func (p *Parser) Reference(name Token) *Expr {
	e := Named(name.Text)
	for {
		start := p.At
		var subscripts []*Expr
		switch t := p.Peek(1); {
		case !p.Peek(0).IsApart && p.Accept("'"):
			e.Text += "'"
			continue
		case p.Peek(0).Is("_") && t.Is("{"), p.Peek(0).Is("[") && !p.Peek(0).IsApart:
			p.Accept("_")
			p.At++
			subscripts = p.subscripts(closers[p.Peek(-1).Text])
		case p.Peek(0).Is("_") && (t.Kind == Name || t.Kind == Number):
			p.At += 2
			subscripts = []*Expr{atom(t.Text, nil)}
		}
		if subscripts == nil {
			p.At = start
			return e
		}
		e.Args = append(e.Args, subscripts...)
	}
}

func (p *Parser) subscripts(closer string) (subscripts []*Expr) {
	wasInBars := p.inBars
	p.inBars = false
	p.attempt(func() *Expr {
		subscripts = p.list(closer)
		return applyIf(OpTuple, subscripts...)
	})
	p.inBars = wasInBars
	return subscripts
}
