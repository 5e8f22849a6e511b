package describe

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// state is all that is known at one place in an input.
type state struct {
	values []value   // by variable
	kept   [][]value // by variable
	counts []int64   // by scope, of its latest run
	rounds []uint64  // by scope, of all its runs
	// sets map each key to 0, or to how many of the values after it the generator knows to be taken too.
	sets  []map[key]int64
	edges map[*graph][]edge
	path  path
	// isUndefined is set by a division by zero, or an index outside its list.
	isUndefined bool
}

func (s *state) evaluate(e *expr) value {
	switch e.kind {
	case decimal:
		return value{x: s.real(e)}
	case word:
		return value{s: s.leaf(e).s}
	}
	return value{n: s.integer(e)}
}

func (s *state) leaf(e *expr) *value {
	switch e.op {
	case opConstant:
		return &e.constant
	case opVariable:
		return &s.values[e.variable.id]
	}
	// The list that is meant is the last one that was kept.
	kept, offset, size := s.kept[e.variable.id], int64(0), int64(1)
	for i, scope := len(e.args)-1, e.variable.scope; i >= 0; i, scope = i-1, scope.parent {
		index, count := s.integer(e.args[i]), s.counts[scope.id]
		if index < 1 || index > count {
			s.isUndefined = true
			return &value{}
		}
		offset, size = offset+(index-1)*size, size*count
	}
	return &kept[int64(len(kept))-size+offset]
}

func (s *state) integer(e *expr) int64 {
	switch e.op {
	case opConstant:
		return e.constant.n
	case opVariable:
		return s.values[e.variable.id].n
	case opItem:
		return s.leaf(e).n
	case opAbs:
		n := s.integer(e.args[0])
		return max(n, s.combine(opSubtract, 0, n))
	}
	return s.combine(e.op, s.integer(e.args[0]), s.integer(e.args[1]))
}

// combine stops at the ends of int64, so that a product which is too large still exceeds its bound.
func (s *state) combine(operator op, a, b int64) int64 {
	switch operator {
	case opAdd:
		return saturate(a+b, (a < 0) == (b < 0) && (a+b < 0) != (a < 0), a < 0)
	case opSubtract:
		return saturate(a-b, (a < 0) != (b < 0) && (a-b < 0) != (a < 0), a < 0)
	case opMultiply:
		high, low := bits.Mul64(magnitude(a), magnitude(b))
		return saturate(a*b, high != 0 || low > math.MaxInt64, (a < 0) != (b < 0))
	case opMin:
		return min(a, b)
	case opMax:
		return max(a, b)
	case opGCD:
		x, y := magnitude(a), magnitude(b)
		for y != 0 {
			x, y = y, x%y
		}
		return int64(min(x, math.MaxInt64))
	case opPower:
		s.isUndefined = s.isUndefined || b < 0
		power := int64(1)
		for range min(b, 64+b%2) { // by then it has stopped growing
			power = s.combine(opMultiply, power, a)
		}
		return power
	}
	if b == 0 {
		s.isUndefined = true
		return 0
	} else if operator == opDivide {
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

func magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

func (s *state) real(e *expr) float64 {
	switch {
	case e.kind == integer:
		return float64(s.integer(e))
	case e.op <= opItem:
		return s.leaf(e).x
	case e.op == opAbs:
		return math.Abs(s.real(e.args[0]))
	}
	return s.combineReals(e.op, s.real(e.args[0]), s.real(e.args[1]))
}

func (s *state) combineReals(operator op, a, b float64) float64 {
	switch operator {
	case opAdd:
		return a + b
	case opSubtract:
		return a - b
	case opMultiply:
		return times(a, b)
	case opMin:
		return min(a, b)
	case opMax:
		return max(a, b)
	case opPower:
		return power(a, b)
	}
	s.isUndefined = s.isUndefined || b == 0
	return a / b
}

// times rounds the product by itself. Go may otherwise fuse it with a sum on some processors, and change what is generated.
func times(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return float64(a * b)
}

// power takes a whole exponent. math.Pow is not the same on every system.
func power(base, exponent float64) float64 {
	if exponent < 0 {
		return 1 / power(base, -exponent)
	}
	result := 1.0
	for n := uint64(min(exponent, 1<<53)); n > 0; n, base = n/2, times(base, base) {
		if n%2 == 1 {
			result = times(result, base)
		}
	}
	return result
}

func (s *state) compare(a, b *expr) int {
	switch {
	case a.kind == integer && b.kind == integer:
		return cmp.Compare(s.integer(a), s.integer(b))
	case a.kind == word:
		return cmp.Compare(s.leaf(a).s, s.leaf(b).s)
	}
	return cmp.Compare(s.real(a), s.real(b))
}

func (s *state) isTrue(e *expr) bool {
	switch e.op {
	case opLess:
		return s.compare(e.args[0], e.args[1]) < 0
	case opAtMost:
		return s.compare(e.args[0], e.args[1]) <= 0
	case opEqual:
		return s.compare(e.args[0], e.args[1]) == 0
	case opUnequal:
		return s.compare(e.args[0], e.args[1]) != 0
	case opAnd:
		return s.isTrue(e.args[0]) && s.isTrue(e.args[1])
	case opOr:
		return s.isTrue(e.args[0]) || s.isTrue(e.args[1])
	case opNot:
		return !s.isTrue(e.args[0])
	case opPrime:
		return big.NewInt(s.integer(e.args[0])).ProbablyPrime(0) // which is exact for 64 bits
	case opAbsent:
		_, found := s.sets[e.member.set][s.keyOf(e.member)]
		return !found
	case opReaches:
		return slices.Contains(s.reachedFrom(e.graph, s.integer(e.args[0])), s.integer(e.args[1]))
	case opFits:
		return e.pattern.automaton().hasLength(s.integer(e.args[0]))
	}
	return e.pattern.matches(s.leaf(e.args[0]).s)
}

func (s *state) isSkipped(r *rule) bool {
	for _, guard := range r.guards {
		if s.values[guard.id].n == 0 {
			return true
		}
	}
	return false
}

func (s *state) holds(r *rule) bool {
	s.isUndefined = false
	return r.guards != nil && s.isSkipped(r) || s.isTrue(r.test) && !s.isUndefined
}

// key stands for a member of a set: one or two numbers, or else a hash of its values.
type key [2]uint64

func (s *state) keyOf(m *member) (k key) {
	var text []byte
	for i, e := range m.values {
		v := s.evaluate(e)
		number := uint64(v.n) | math.Float64bits(v.x+0) // the sum turns -0 into 0
		if len(m.values) <= len(k) && e.kind != word {
			k[i] = number
		} else {
			text = append(binary.AppendUvarint(binary.AppendUvarint(text, number), uint64(len(v.s))), v.s...)
		}
	}
	if text != nil {
		sum := sha256.Sum256(binary.AppendUvarint(text, k[0]|k[1]))
		return key{binary.BigEndian.Uint64(sum[:]), binary.BigEndian.Uint64(sum[8:])}
	} else if m.isUnordered {
		return key{min(k[0], k[1]), max(k[0], k[1])}
	}
	return k
}
