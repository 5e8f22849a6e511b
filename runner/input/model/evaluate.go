package model

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// State is all that is known at one place in an input.
type State struct {
	Values []Scalar   // by variable
	Kept   [][]Scalar // by variable
	Counts []int64    // by scope, of its latest run
	Rounds []uint64   // by scope, of all its runs
	// Sets map each key to 0, or to how many of the values after it the generator knows to be taken too.
	Sets  []map[Key]int64
	edges map[*Graph][]Edge
	Path  path
	// IsUndefined is set by a division by zero, or an index outside its list.
	IsUndefined bool
}

func (s *State) Evaluate(e *Expr) Scalar {
	switch e.Kind {
	case Decimal:
		return Scalar{Real: s.real(e)}
	case Word:
		return Scalar{Text: s.Leaf(e).Text}
	}
	return Scalar{Int: s.Int(e)}
}

// Leaf returns the value of a constant, a variable or an item.
func (s *State) Leaf(e *Expr) *Scalar {
	switch e.Op {
	case OpConstant:
		return &e.Constant
	case OpVariable:
		return &s.Values[e.Variable.ID]
	}
	// The list that is meant is the last one that was kept.
	kept, offset, size := s.Kept[e.Variable.ID], int64(0), int64(1)
	for i, scope := len(e.Args)-1, e.Variable.Scope; i >= 0; i, scope = i-1, scope.Parent {
		index, count := s.Int(e.Args[i]), s.Counts[scope.ID]
		if index < 1 || index > count {
			s.IsUndefined = true
			return &Scalar{}
		}
		offset, size = offset+(index-1)*size, size*count
	}
	return &kept[int64(len(kept))-size+offset]
}

func (s *State) Int(e *Expr) int64 {
	switch e.Op {
	case OpConstant:
		return e.Constant.Int
	case OpVariable:
		return s.Values[e.Variable.ID].Int
	case OpItem:
		return s.Leaf(e).Int
	case OpAbs:
		n := s.Int(e.Args[0])
		return max(n, s.Combine(OpSubtract, 0, n))
	}
	return s.Combine(e.Op, s.Int(e.Args[0]), s.Int(e.Args[1]))
}

// Combine stops at the ends of int64, so that a product which is too large still exceeds its bound.
func (s *State) Combine(operator Op, a, b int64) int64 {
	switch operator {
	case OpAdd:
		return saturate(a+b, (a < 0) == (b < 0) && (a+b < 0) != (a < 0), a < 0)
	case OpSubtract:
		return saturate(a-b, (a < 0) != (b < 0) && (a-b < 0) != (a < 0), a < 0)
	case OpMultiply:
		high, low := bits.Mul64(Magnitude(a), Magnitude(b))
		return saturate(a*b, high != 0 || low > math.MaxInt64, (a < 0) != (b < 0))
	case OpMin:
		return min(a, b)
	case OpMax:
		return max(a, b)
	case OpGCD:
		x, y := Magnitude(a), Magnitude(b)
		for y != 0 {
			x, y = y, x%y
		}
		return int64(min(x, math.MaxInt64))
	case OpPower:
		s.IsUndefined = s.IsUndefined || b < 0
		power := int64(1)
		for range min(b, 64+b%2) { // by then it has stopped growing
			power = s.Combine(OpMultiply, power, a)
		}
		return power
	}
	if b == 0 {
		s.IsUndefined = true
		return 0
	} else if operator == OpDivide {
		return a / b
	}
	return a % b
}

func saturate(n int64, overflows, isNegative bool) int64 {
	if !overflows {
		return n
	} else if isNegative {
		return math.MinInt64
	}
	return math.MaxInt64
}

func Magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

func (s *State) real(e *Expr) float64 {
	switch {
	case e.Kind == Integer:
		return float64(s.Int(e))
	case e.Op <= OpItem:
		return s.Leaf(e).Real
	case e.Op == OpAbs:
		return math.Abs(s.real(e.Args[0]))
	}
	return s.combineReals(e.Op, s.real(e.Args[0]), s.real(e.Args[1]))
}

func (s *State) combineReals(operator Op, a, b float64) float64 {
	switch operator {
	case OpAdd:
		return a + b
	case OpSubtract:
		return a - b
	case OpMultiply:
		return Product(a, b)
	case OpMin:
		return min(a, b)
	case OpMax:
		return max(a, b)
	case OpPower:
		return Power(a, b)
	}
	s.IsUndefined = s.IsUndefined || b == 0
	return a / b
}

// Product rounds by itself. Go may otherwise fuse it with a sum on some processors, and change what is generated.
func Product(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return float64(a * b)
}

// Power takes a whole exponent. math.Pow is not the same on every system.
func Power(base, exponent float64) float64 {
	if exponent < 0 {
		return 1 / Power(base, -exponent)
	}
	result := 1.0
	for n := uint64(min(exponent, 1<<53)); n > 0; n, base = n/2, Product(base, base) {
		if n%2 == 1 {
			result = Product(result, base)
		}
	}
	return result
}

func (s *State) compare(a, b *Expr) int {
	switch {
	case a.Kind == Integer && b.Kind == Integer:
		return cmp.Compare(s.Int(a), s.Int(b))
	case a.Kind == Word:
		return cmp.Compare(s.Leaf(a).Text, s.Leaf(b).Text)
	}
	return cmp.Compare(s.real(a), s.real(b))
}

func (s *State) isTrue(e *Expr) bool {
	switch e.Op {
	case OpLess:
		return s.compare(e.Args[0], e.Args[1]) < 0
	case OpAtMost:
		return s.compare(e.Args[0], e.Args[1]) <= 0
	case OpEqual:
		return s.compare(e.Args[0], e.Args[1]) == 0
	case OpUnequal:
		return s.compare(e.Args[0], e.Args[1]) != 0
	case OpAnd:
		return s.isTrue(e.Args[0]) && s.isTrue(e.Args[1])
	case OpOr:
		return s.isTrue(e.Args[0]) || s.isTrue(e.Args[1])
	case OpNot:
		return !s.isTrue(e.Args[0])
	case OpPrime:
		return big.NewInt(s.Int(e.Args[0])).ProbablyPrime(0) // which is exact for 64 bits
	case OpAbsent:
		_, found := s.Sets[e.Member.Set][s.KeyOf(e.Member)]
		return !found
	case OpReaches:
		return slices.Contains(s.ReachedFrom(e.Graph, s.Int(e.Args[0])), s.Int(e.Args[1]))
	case OpFits:
		return e.Pattern.Automaton().hasLength(s.Int(e.Args[0]))
	}
	return e.Pattern.matches(s.Leaf(e.Args[0]).Text)
}

// Holds reports whether a rule is true, or is skipped.
func (s *State) Holds(r *Rule) bool {
	s.IsUndefined = false
	for _, guard := range r.Guards {
		if s.Values[guard.ID].Int == 0 {
			return true
		}
	}
	return s.isTrue(r.Test) && !s.IsUndefined
}

// Key stands for a member of a set: one or two numbers, or else a hash of its values.
type Key [2]uint64

func (s *State) KeyOf(m *Member) (k Key) {
	var text []byte
	for i, e := range m.Values {
		v := s.Evaluate(e)
		number := uint64(v.Int) | math.Float64bits(v.Real+0) // the sum turns -0 into 0
		if len(m.Values) <= len(k) && e.Kind != Word {
			k[i] = number
		} else {
			text = binary.AppendUvarint(text, number)
			text = append(binary.AppendUvarint(text, uint64(len(v.Text))), v.Text...)
		}
	}
	if text != nil {
		sum := sha256.Sum256(binary.AppendUvarint(text, k[0]|k[1]))
		return Key{binary.BigEndian.Uint64(sum[:]), binary.BigEndian.Uint64(sum[8:])}
	} else if m.IsUnordered {
		return Key{min(k[0], k[1]), max(k[0], k[1])}
	}
	return k
}
