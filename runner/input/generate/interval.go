package generate

import (
	"math"

	"example.com/cpjudge/runner/input/model"
)

// interval holds the values that an expression may still have. Above 2^53 its ends are only near.
type interval struct{ lo, hi float64 }

const exactFloats = 1 << 53

func point(x float64) interval   { return interval{x, x} }
func everything() interval       { return interval{math.Inf(-1), math.Inf(1)} }
func atMost(x float64) interval  { return interval{math.Inf(-1), x} }
func atLeast(x float64) interval { return interval{x, math.Inf(1)} }

func pointOf(v model.Scalar, of model.Kind) interval {
	if of == model.Decimal {
		return point(v.Real)
	}
	return point(float64(v.Int))
}

func (a interval) isEmpty() bool            { return a.lo > a.hi }
func (a interval) isPoint() bool            { return a.lo == a.hi }
func (a interval) has(x float64) bool       { return a.lo <= x && x <= a.hi }
func (a interval) meet(b interval) interval { return interval{max(a.lo, b.lo), min(a.hi, b.hi)} }
func (a interval) join(b interval) interval { return interval{min(a.lo, b.lo), max(a.hi, b.hi)} }
func (a interval) whole() interval          { return interval{math.Ceil(a.lo), math.Floor(a.hi)} }

// known takes an end that infinities have left undefined for no limit.
func known(lo, hi float64) interval {
	if math.IsNaN(lo) {
		lo = math.Inf(-1)
	}
	if math.IsNaN(hi) {
		hi = math.Inf(1)
	}
	return interval{lo, hi}
}

func (a interval) plus(b interval) interval { return known(a.lo+b.lo, a.hi+b.hi) }

func (a interval) minus(b interval) interval { return known(a.lo-b.hi, a.hi-b.lo) }

func span(p, q, r, s float64) interval { return known(min(p, q, r, s), max(p, q, r, s)) }

func (a interval) times(b interval) interval {
	times := model.Product
	return span(times(a.lo, b.lo), times(a.lo, b.hi), times(a.hi, b.lo), times(a.hi, b.hi))
}

func (a interval) over(b interval) interval {
	if b.has(0) {
		return everything()
	}
	quotient := func(x, y float64) float64 {
		if math.IsInf(y, 0) { // the other corners hold the far end
			return 0
		}
		return x / y
	}
	return span(quotient(a.lo, b.lo), quotient(a.lo, b.hi), quotient(a.hi, b.lo), quotient(a.hi, b.hi))
}

func (a interval) absolute() interval { return interval{max(0, a.lo, -a.hi), max(-a.lo, a.hi)} }

func (a interval) combine(e *model.Expr, b interval) interval {
	switch e.Op {
	case model.OpAdd:
		return a.plus(b)
	case model.OpSubtract:
		return a.minus(b)
	case model.OpMultiply:
		return a.times(b)
	case model.OpMin:
		return interval{min(a.lo, b.lo), min(a.hi, b.hi)}
	case model.OpMax:
		return interval{max(a.lo, b.lo), max(a.hi, b.hi)}
	case model.OpGCD:
		return interval{0, max(a.absolute().hi, b.absolute().hi)}
	case model.OpDivide:
		quotient := a.over(b)
		if e.Kind == model.Integer {
			quotient = interval{math.Trunc(quotient.lo), math.Trunc(quotient.hi)}
		}
		return quotient
	case model.OpRemainder:
		most := b.absolute().hi - 1
		return interval{min(0, max(a.lo, -most)), max(0, min(a.hi, most))}
	}
	if b.lo == b.hi && math.Mod(b.lo, 2) == 0 {
		a = a.absolute()
	}
	if b.lo < 0 || b.lo < b.hi && a.lo < 1 {
		return everything()
	}
	return known(model.Power(a.lo, b.lo), model.Power(a.hi, b.hi))
}

func toInteger(x float64) int64 {
	switch {
	case x >= math.MaxInt64:
		return math.MaxInt64
	case x <= math.MinInt64:
		return math.MinInt64
	}
	return int64(x)
}
