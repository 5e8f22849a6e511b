package edit

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"strconv"

	"example.com/cpjudge/runner/input/model"
)

// whole returns a number without its decimals, and 0 for nil.
func whole(v *model.Value) int64 {
	if v == nil {
		return 0
	} else if n, isInteger := model.ParseInteger([]byte(v.Text)); isInteger {
		return n
	}
	x, _ := strconv.ParseFloat(v.Text, 64)
	return clamp(x)
}

// clamp leaves room to add to the result.
func clamp(x float64) int64 { return int64(min(max(x, -0x1p62), 0x1p62)) }

// ends returns those of a number's range. One that is open is taken to lie not far from the number.
func (e *editor) ends(v *model.Value) (lo, hi int64) {
	least, most := e.Range(v.Variable)
	reach := 2*math.Abs(float64(whole(v))) + 10
	if math.IsInf(least, 0) {
		least = min(most, -reach)
	}
	if math.IsInf(most, 0) {
		most = max(least, reach)
	}
	lo = clamp(math.Ceil(least))
	return lo, max(lo, clamp(math.Floor(most)))
}

// anyMagnitude returns a number up to most, with each length as likely as any other.
func (e *editor) anyMagnitude(most int64) int64 {
	return int64(e.Uint64N(uint64(max(most, 1))>>e.IntN(max(1, bits.Len64(uint64(most)))) + 1))
}

// numberFor returns one that programs tend to treat specially in this place, and that is in its range.
func (e *editor) numberFor(v *model.Value) int64 {
	lo, hi := e.ends(v)
	now := whole(v)
	other := func() int64 {
		if len(e.counts) > 0 && e.IntN(4) == 0 {
			return whole(oneOf(e, e.counts))
		}
		return whole(e.place(e.numbers))
	}
	largest := max(hi, -lo, 1)
	power := func(base int64) int64 {
		n := int64(1)
		for most := e.anyMagnitude(largest) | largest*e.Int64N(2); n <= most/base; {
			n *= base
		}
		return n
	}
	choices := []func() int64{
		func() int64 { return lo },
		func() int64 { return hi },
		func() int64 { return e.Int64N(4) },
		func() int64 { return now + 1 + e.Int64N(2) },
		func() int64 { return now - 1 - e.Int64N(2) },
		func() int64 { return oneOf(e, []int64{-now, 2 * now, now / 2, 10 * now, now / 10}) },
		other,
		other,
		func() int64 { return oneOf(e, []int64{1, -1})*other() + other() },
		func() int64 { return other() * oneOf(e, []int64{other(), 2 + e.Int64N(3)}) },
		func() int64 { return other() / max(2, other()) },
		func() int64 { return oneOf(e, e.Numbers) },
		func() int64 { return oneOf(e, e.Numbers) * (1 + e.Int64N(3)) },
		func() int64 { return power(oneOf(e, []int64{2, 10, max(2, other())})) },
		func() int64 { return e.divisorOf(other()) },
		func() int64 { root := int64(math.Sqrt(float64(e.anyMagnitude(largest)))); return root * root },
		func() int64 { return lo + e.anyMagnitude(hi/2-lo/2)*2 },
	}
	for range 10 {
		if n := oneOf(e, choices)() + oneOf(e, []int64{0, 0, 0, 0, 1, -1}); lo <= n && n <= hi && n != now {
			return n
		}
	}
	return lo
}

// divisorOf returns n without one of its small factors, or n itself.
func (e *editor) divisorOf(n int64) int64 {
	const maxFactor = 100
	for factor := 2 + e.Int64N(4); factor < maxFactor; factor++ {
		if n%factor == 0 {
			return n / factor
		}
	}
	return n
}

func (e *editor) setNumber() change {
	v := e.place(e.numbers)
	if v == nil {
		return nil
	}
	return setText(strconv.FormatInt(e.numberFor(v), 10), func(place *model.Value) bool { return place == v })
}

// setEqualNumbers keeps equal what was equal.
func (e *editor) setEqualNumbers() change {
	v := e.place(e.numbers)
	if v == nil {
		return nil
	}
	isEqual := func(place *model.Value) bool { return place.Form == model.Atom && place.Text == v.Text }
	return setText(strconv.FormatInt(e.numberFor(v), 10), isEqual)
}

// moveNumbers shifts or scales one variable's values, or all of them, which keeps most of their relations.
func (e *editor) moveNumbers() change {
	v := e.place(e.numbers)
	if v == nil {
		return nil
	}
	factor, shift, movesAll := int64(1), e.numberFor(v)-whole(v), e.IntN(2) == 0
	if now := whole(v); now != 0 && e.IntN(2) == 0 {
		factor, shift = (now+shift)/now, 0
	}
	return func(place *model.Value, copied model.Value) model.Value {
		if n, ok := place.Number(); ok && place.Variable != nil && (movesAll || place.Variable == v.Variable) {
			copied.Text = strconv.FormatInt(n*factor+shift, 10)
		}
		return copied
	}
}

// Slide is a way from a tree to another that differs in one number.
type Slide struct {
	From, To int64
	At       func(n int64) *model.Value
}

// RandomSlide returns nil if the tree has no number.
func RandomSlide(root *model.Value, hints Hints, random *rand.Rand) *Slide {
	e := newEditor(root, hints, random)
	v := e.place(e.numbers)
	if v == nil {
		return nil
	}
	lo, hi := e.ends(v)
	from := min(max(lo, whole(v)), hi)
	to := from + e.anyMagnitude(hi/2-from/2)*2
	if from == hi || from > lo && e.IntN(2) == 0 {
		to = from - e.anyMagnitude(from/2-lo/2)*2
	}
	return &Slide{From: from, To: min(max(lo, to), hi), At: func(n int64) *model.Value {
		return new(root.Rewrite(setText(strconv.FormatInt(n, 10), func(place *model.Value) bool { return place == v })))
	}}
}
