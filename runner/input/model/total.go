package model

import (
	"math"
	"slices"
)

// Total is a sum, a least or a greatest value, over one round of a scope.
type Total struct {
	Op    Op
	Terms []*Term
}

// Term is what a total takes in, each time that its anchor gets a value.
type Term struct {
	Value  *Expr
	Anchor *Variable
	Into   *Variable
}

// NewTotal returns a total with no terms yet.
func (m *Model) NewTotal(name string, operator Op, of Kind, within *Scope) *Variable {
	v := m.NewVariable(name, of, within, within.First+1)
	v.Total = &Total{Op: operator}
	within.Totals = append(within.Totals, v)
	return v
}

func (v *Variable) AddTerm(value *Expr, anchor *Variable) {
	t := &Term{Value: value, Anchor: anchor, Into: v}
	v.Total.Terms = append(v.Total.Terms, t)
	anchor.Terms = append(anchor.Terms, t)
}

// end returns the order after which the term adds nothing more, in one round of a scope.
func (t *Term) end(within *Scope) int {
	if t.Anchor.Scope == within {
		return t.Anchor.Order + 1
	}
	return t.Anchor.Scope.PathFrom(within)[0].Last
}

func (v *Variable) IsCompleteAt(order int) bool {
	return !slices.ContainsFunc(v.Total.Terms, func(t *Term) bool { return t.end(v.Scope) > order })
}

// Initial is the value of a total of nothing.
func (t *Total) Initial() Scalar {
	switch t.Op {
	case OpMin:
		return Scalar{Int: math.MaxInt64, Real: math.Inf(1)}
	case OpMax:
		return Scalar{Int: math.MinInt64, Real: math.Inf(-1)}
	}
	return Scalar{}
}

func (s *State) add(t *Term) {
	if into := &s.Values[t.Into.ID]; t.Into.Kind == Decimal {
		into.Real = s.combineReals(t.Into.Total.Op, into.Real, s.real(t.Value))
	} else {
		into.Int = s.Combine(t.Into.Total.Op, into.Int, s.Int(t.Value))
	}
}
