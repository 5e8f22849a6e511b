package syntax

import (
	"math"

	"example.com/cpjudge/runner/input/model"
)

// whenTight returns the condition under which the rule, if it is a bound, leaves no room.
func whenTight(r *model.Rule) *model.Expr {
	if !r.Test.IsOrdering() || r.Guards != nil {
		return nil
	}
	low, high := r.Test.Args[0], r.Test.Args[1]
	switch {
	case low.Kind == model.Word:
		return nil
	case r.Test.Op == model.OpAtMost:
		return low.Equal(high)
	case low.Kind == model.Decimal || high.Kind == model.Decimal:
		return nil
	case r.BoundsFromAbove():
		return low.Equal(shifted(high, -1))
	}
	return shifted(low, 1).Equal(high)
}

func shifted(e *model.Expr, by int64) *model.Expr {
	if e.Op == model.OpConstant {
		return model.Number(e.Constant.Int + by)
	} else if by < 0 {
		return e.Minus(model.Number(-by))
	}
	return e.Plus(model.Number(by))
}

func findPlainBounds(v *model.Variable) {
	v.Least, v.Most = math.MinInt64, math.MaxInt64
	v.HasPlainBounds = v.Kind == model.Integer && v.IsWritten
	for _, r := range v.Rules {
		isNumber := func(e *model.Expr) bool {
			return e != nil && e.IsConstant(model.Integer) && r.Test.Op == model.OpAtMost
		}
		if bound := r.BoundOn(v, false); isNumber(bound) {
			v.Least = max(v.Least, bound.Constant.Int)
		} else if bound := r.BoundOn(v, true); isNumber(bound) {
			v.Most = min(v.Most, bound.Constant.Int)
		} else {
			v.HasPlainBounds = false
		}
	}
}
