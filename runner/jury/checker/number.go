package checker

import (
	"bytes"
	"fmt"
	"math"
	"math/big"
	"strconv"
)

// maxDigits is more than any float64 needs to round correctly.
const maxDigits = 800

// number reads a token of any length, in parts, as
// [+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?. Its value is 0.digits × 10^(point±exponent).
type number struct {
	digits []byte // the leading significant ones

	point, exponent         int64
	last                    byte // the previous byte; 0 at the start
	negative, smallExponent bool
	hasDigit, hasPoint      bool
	hasExponent, invalid    bool
}

func (n *number) reset() { *n = number{digits: n.digits[:0]} }

func (n *number) add(part []byte) {
	for _, b := range part {
		switch {
		case n.invalid:
			return
		case '0' <= b && b <= '9':
			n.addDigit(b)
		case b == '.' && !n.hasPoint && !n.hasExponent:
			n.hasPoint = true
		case lower(b) == 'e' && n.hasDigit && !n.hasExponent:
			n.hasExponent, n.hasDigit = true, false
		case (b == '-' || b == '+') && n.last == 0:
			n.negative = b == '-'
		case (b == '-' || b == '+') && lower(n.last) == 'e':
			n.smallExponent = b == '-'
		default:
			n.invalid = true
		}
		n.last = b
	}
}

func (n *number) addDigit(b byte) {
	n.hasDigit = true
	switch {
	case n.hasExponent:
		n.exponent = min(n.exponent*10+int64(b-'0'), 1<<40)
	case b == '0' && len(n.digits) == 0:
		if n.hasPoint {
			n.point--
		}
	default:
		if len(n.digits) < maxDigits {
			n.digits = append(n.digits, b)
		}
		if !n.hasPoint {
			n.point++
		}
	}
}

func (n *number) isInteger() bool { return !n.hasPoint && !n.hasExponent }

// value fails if the token is not a number or is too large for a float64.
func (n *number) value() (float64, bool) {
	if n.invalid || !n.hasDigit {
		return 0, false
	}
	power := n.point + n.exponent
	if n.smallExponent {
		power = n.point - n.exponent
	}
	text := append(append(make([]byte, 0, 32), "0."...), n.digits...)
	text = strconv.AppendInt(append(text, 'e'), power, 10)
	v, err := strconv.ParseFloat(string(text), 64)
	if n.negative {
		v = -v
	}
	return v, err == nil
}

// tolerance allows an absolute or a relative error.
type tolerance struct {
	on                 bool
	absolute, relative float64
	exactIntegers      bool // two integers must be equal
	// decimal settles an error at the very limit in exact decimal arithmetic,
	// where float64 would put 0.100001 more than 1e-6 from 0.1.
	decimal bool
}

func toleranceOf(e float64) tolerance { return tolerance{on: e > 0, absolute: e, relative: e} }

// numbers compares two tokens whose text differs. If they are too far apart,
// it also returns a note on why.
func (t tolerance) numbers(got, want *number) (ok bool, hint string) {
	w, ok := want.value()
	if !ok {
		return false, ""
	}
	g, ok := got.value()
	switch {
	case !ok:
		return false, " (not a finite decimal number)"
	case t.exactIntegers && got.isInteger() && want.isInteger():
		if g == w && bytes.Equal(got.digits, want.digits) {
			return true, ""
		}
		return false, " (two integers must be equal)"
	case t.accepts(g, w):
		return true, ""
	}
	return false, t.excess(g, w)
}

func (t tolerance) allowance(want float64) float64 { return max(t.absolute, t.relative*math.Abs(want)) }

func (t tolerance) accepts(got, want float64) bool {
	if got == want {
		return true
	}
	off, allowed := math.Abs(got-want), t.allowance(want)
	rounding := 0x1p-50 * max(math.Abs(got), math.Abs(want), allowed)
	if nearLimit := math.Abs(off-allowed) <= rounding; !t.decimal || !t.on || !nearLimit || math.IsInf(rounding, 0) {
		return off <= allowed && !math.IsInf(want, 0)
	}
	exactOff, scaled := decimal(got), decimal(math.Abs(want))
	exactOff.Abs(exactOff.Sub(exactOff, decimal(want)))
	return exactOff.Cmp(decimal(t.absolute)) <= 0 || exactOff.Cmp(scaled.Mul(scaled, decimal(t.relative))) <= 0
}

// decimal returns the shortest decimal number that reads as the finite v.
func decimal(v float64) *big.Rat {
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(v, 'e', -1, 64))
	return r
}

// excess shows the error and the allowance, with enough digits to tell them apart.
func (t tolerance) excess(got, want float64) string {
	var off, allowed string
	for digits := 3; digits <= 17 && off == allowed; digits++ {
		off = strconv.FormatFloat(math.Abs(got-want), 'g', digits, 64)
		allowed = strconv.FormatFloat(t.allowance(want), 'g', digits, 64)
	}
	return fmt.Sprintf(" (off by %s, allowed %s)", off, allowed)
}
