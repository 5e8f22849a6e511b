package typetree

import (
	"cmp"
	"math"
	"slices"
)

// Pattern is what some values of a type have in common. It stands in for their constraints, where nobody has given any.
type Pattern struct {
	of *Type

	count     int     // of the values so far
	low, high float64 // of numbers; of lists and strings, their lengths
	letters   []rune
	// A list is ragged if its items differ in length, and unsorted if an item is above the next.
	ragged, unsorted bool

	item   *Pattern
	fields []*Pattern
}

// PatternOf returns what the values, as a [Reader] gives them, have in common.
func PatternOf(t *Type, values []any) *Pattern {
	p := &Pattern{of: t}
	if t.Item != nil {
		p.item = PatternOf(t.Item, nil)
	}
	for _, field := range t.Fields {
		p.fields = append(p.fields, PatternOf(field, nil))
	}
	for _, value := range values {
		p.learn(value)
	}
	return p
}

func (p *Pattern) see(x float64) {
	if p.count++; p.count == 1 {
		p.low, p.high = x, x
	}
	p.low, p.high = min(p.low, x), max(p.high, x)
}

func (p *Pattern) learn(value any) {
	switch value := value.(type) {
	case int64:
		p.see(float64(value))
	case float64:
		p.see(value)
	case string:
		p.see(float64(len(value)))
		for _, letter := range value {
			if i, found := slices.BinarySearch(p.letters, letter); !found {
				p.letters = slices.Insert(p.letters, i, letter)
			}
		}
	case Call:
		p.learn(value.Args)
	case []any:
		p.see(float64(len(value)))
		p.ragged, p.unsorted = p.ragged || isRagged(value), p.unsorted || !isSorted(value)
		for i, item := range value {
			p.part(i, item).learn(item)
		}
	}
}

// part returns the pattern of a list's index-th item.
func (p *Pattern) part(index int, item any) *Pattern {
	if call, ok := item.(Call); ok {
		index = slices.Index(p.of.Fields, p.of.Field(call.Name))
	}
	if p.item != nil {
		return p.item
	}
	return p.fields[index]
}

func isRagged(list []any) bool {
	return slices.ContainsFunc(list, func(item any) bool {
		row, isRow := item.([]any)
		first, _ := list[0].([]any)
		return isRow && len(row) != len(first)
	})
}

func compareNumbers(a, b any) int {
	x, _ := a.(int64)
	y, _ := b.(int64)
	return cmp.Compare(x, y)
}

func isSorted(list []any) bool { return slices.IsSortedFunc(list, compareNumbers) }

// Fewer items than these are sorted, or all 0 or 1, by chance.
const telling = 6

func (p *Pattern) keepsSorted() bool {
	return !p.unsorted && p.of.Kind != Tree && p.item != nil && p.item.count >= telling
}

// width returns the length that all rows of a list have, if they look like pairs or triples; else 0.
func (p *Pattern) width() int {
	if row := p.item; row != nil && row.item != nil && row.count > 2 && row.low == row.high && row.high <= 3 && p.high != row.high {
		return int(row.high)
	}
	return 0
}

// least is the lowest number or length. It keeps the sign of those seen, and 0 only if that was among them.
func (p *Pattern) least() float64 {
	switch {
	case p.count == 0:
		return 1
	case p.low > 0:
		return min(1, p.low)
	case p.low < 0:
		return math.Inf(-1)
	}
	return 0
}

func (p *Pattern) isBinary() bool { return p.count >= telling && p.low == 0 && p.high == 1 }

// Allows reports whether Generate could have given the value.
func (p *Pattern) Allows(value any) bool {
	switch value := value.(type) {
	case int64:
		return p.of.Kind == Loop || p.Allows(float64(value))
	case float64:
		return value >= p.least() && (value <= 1 || !p.isBinary())
	case string:
		return float64(len(value)) >= p.least() && !slices.ContainsFunc([]rune(value), func(r rune) bool { return !slices.Contains(p.alphabet(), r) })
	case Call:
		return p.Allows(value.Args)
	case []any:
		if p.item != nil && (float64(len(value)) < p.least() || !p.ragged && isRagged(value) || p.keepsSorted() && !isSorted(value)) {
			return false
		}
		for i, item := range value {
			if row, _ := item.([]any); !p.part(i, item).Allows(item) || p.width() > 0 && len(row) != p.width() {
				return false
			}
		}
	}
	return true
}

func (p *Pattern) alphabet() []rune {
	if len(p.letters) == 0 {
		return []rune("abc")
	}
	return p.letters
}
