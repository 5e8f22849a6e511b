package formula

import "slices"

// Comparison is one of the conditions that a relation sets.
type Comparison struct {
	Left  *Expr
	Sign  string
	Right *Expr
}

// Relation is a chain such as 1 <= u, v <= n: lists of terms, with a sign between each two.
type Relation struct {
	Terms [][]*Expr
	Signs []string
}

// IsComparison reports whether a token is the sign of one.
func (t Token) IsComparison() bool {
	return t.Kind == Sign && slices.Contains([]string{"<", "<=", "=", "!=", ">", ">="}, t.Text)
}

// Terms reads a list of expressions that commas, "and" or an ellipsis join.
func (p *Parser) Terms() []*Expr {
	return p.terms(true, func([]*Expr, *Expr, bool) bool { return true })
}

func (p *Parser) terms(allowsAnd bool, belongs func(list []*Expr, next *Expr, isSameFormula bool) bool) (list []*Expr) {
	for first := p.At; ; {
		start := p.At
		isJoined := list == nil || p.Accept(",") || list[len(list)-1].Op == OpDots
		isJoined = list != nil && allowsAnd && p.Accept("and") || isJoined
		if p.Accept(Dots) {
			list = append(list, &Expr{Op: OpDots})
			continue
		}
		var next *Expr
		isSameFormula := !p.Peek(0).IsFirst
		if isJoined {
			next = p.Expr()
		}
		if next == nil || list != nil && (next.Names() == nil || !belongs(list, next, isSameFormula)) {
			p.At = start
			return list
		}
		if list != nil && p.Tokens[first].Kind == Word && next.Op == OpName { // as in "the lengths of s and t"
			name := next
			next = list[0].Replace(func(*Expr) *Expr { return name })
		}
		list = append(list, next)
		if next.Names() == nil {
			return list
		}
	}
}

// Relation reads one whose first terms have been read. It returns nil if no comparison follows them.
func (p *Parser) Relation(first []*Expr) *Relation {
	r := &Relation{Terms: [][]*Expr{first}}
	for p.Peek(0).IsComparison() {
		sign := p.Peek(0).Text
		p.At++
		// A comma may also start another relation, as in 1 <= u, v <= n, u != v.
		terms := p.terms(false, func(list []*Expr, next *Expr, isSameFormula bool) bool {
			following := p.Peek(0)
			isRepeated := slices.ContainsFunc(next.Names(), func(name *Expr) bool { return r.has(name, list) })
			switch {
			case isRepeated, !isSameFormula && len(r.Signs) > 0:
				return false
			case following.IsComparison():
				return following.Text[0] == sign[0] && sign != "!=" && sign != "="
			}
			return following.Is(",", Dots) || len(r.Signs) == 0 && isSameFormula && following.Kind != Word
		})
		if terms == nil {
			p.At--
			break
		}
		r.Terms, r.Signs = append(r.Terms, terms), append(r.Signs, sign)
	}
	if r.Signs == nil {
		return nil
	}
	return r
}

func (r *Relation) has(name *Expr, latest []*Expr) bool {
	return slices.ContainsFunc(append(slices.Concat(r.Terms...), latest...), func(term *Expr) bool {
		return slices.ContainsFunc(term.Names(), name.Equal)
	})
}

// anyIndex is a subscript that no name can be.
var anyIndex = Named("#")

// General returns the terms of a list such as a_1, …, a_n as a_i. Any other list stays as it is.
func General(list []*Expr) (general []*Expr) {
	if !slices.ContainsFunc(list, isDots) {
		return list
	}
	for _, term := range list {
		if term = withIndex(term, anyIndex); !isDots(term) && !slices.ContainsFunc(general, term.Equal) {
			general = append(general, term)
		}
	}
	return general
}

func isDots(e *Expr) bool { return e.Op == OpDots }

// withIndex gives each name in e another last subscript.
func withIndex(e, index *Expr) *Expr {
	return e.Replace(func(name *Expr) *Expr {
		if name.Args == nil {
			return name
		}
		subscripts := slices.Repeat([]*Expr{Named("##")}, len(name.Args)-1)
		return &Expr{Op: OpName, Text: name.Text, Args: append(subscripts, index)}
	})
}

func lastSubscript(e *Expr) *Expr {
	for _, name := range e.Names() {
		if name.Args != nil {
			return name.Args[len(name.Args)-1]
		}
	}
	return nil
}

// Comparisons returns each pair of neighbours. In a chain such as a_1 < … < a_n, they are about every index.
func (r *Relation) Comparisons() (all []Comparison) {
	isGap := func(terms []*Expr) bool { return len(terms) == 1 && isDots(terms[0]) }
	hasGap := slices.ContainsFunc(r.Terms, isGap)
	for i, sign := range r.Signs {
		lefts, rights := General(r.Terms[i]), General(r.Terms[i+1])
		skipsGap := isGap(r.Terms[i+1]) && i+2 < len(r.Terms)
		if skipsGap {
			rights = r.Terms[i+2]
		}
		for _, left := range lefts {
			for _, right := range rights {
				c := Comparison{left, sign, right}
				if hasGap && (sign != "=" || lastSubscript(left) != nil && lastSubscript(right) != nil) {
					a, b := lastSubscript(left), lastSubscript(right)
					c.Left, c.Right = withIndex(left, anyIndex), withIndex(right, anyIndex)
					if skipsGap && !c.Left.Equal(c.Right) {
						continue
					} else if a != nil && b != nil && !a.Equal(b) {
						c.Right = withIndex(right, anyIndex.Plus(1))
					}
				}
				all = append(all, c)
			}
		}
	}
	return all
}
