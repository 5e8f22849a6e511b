package guess

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/cpjudge/runner/input/model"
)

const (
	// Fewer values than these are sorted, distinct or below a count by chance.
	minEvidence = 5
	// guessedCount bounds a count, so that a brute force can follow.
	guessedCount = 100
	maxLetters   = 100 // so that an alphabet fits in a constraint
)

// Doubt says how much of the samples' look to keep.
type Doubt uint8

const (
	// NoDoubt is for a statement that has been read whole: only what it leaves unbounded is taken from the samples.
	NoDoubt Doubt = iota
	// InDoubt keeps any order and structure that they show too, since the statement may ask for it.
	InDoubt
)

// assumer adds what the samples suggest.
type assumer struct {
	*Referee
	columns    []*column
	isFunction bool
	doubt      Doubt
}

// Assume returns further constraints, which keep new inputs like the samples where the referee's leave them free.
func (r Referee) Assume(doubt Doubt) []string {
	given := len(r.Constraints)
	r.Constraints = slices.Clone(r.Constraints)
	m, err := r.Check()
	if err != nil {
		return nil
	}
	a := &assumer{Referee: &r, isFunction: m.IsFunction, doubt: doubt, columns: columnsOf(m, r.Samples)}
	for i, c := range a.columns {
		switch {
		case c.NodeOf != nil, c.Spelling == model.AsBoolean, c.HasImpliedBounds:
		case c.IsLength:
			a.boundLength(c)
		case c.Kind == model.Word:
			a.spellWord(c)
		default:
			a.bound(c, a.neighbour(i))
		}
	}
	for i, c := range a.columns {
		if c.Kind != model.Word && !c.IsLength && c.Spelling != model.AsBoolean {
			a.relate(a.neighbour(i), c)
			a.arrange(c)
		} else if c.Kind == model.Word && doubt == InDoubt && !c.IsChar {
			a.keepMarks(c)
		}
	}
	return r.Constraints[given:]
}

// neighbour returns the number before a column's in the same round of its lines; nil if there is none.
func (a *assumer) neighbour(i int) *column {
	if i == 0 {
		return nil
	}
	before := a.columns[i-1]
	isPlain := before.Kind == model.Integer && !before.IsLength && !before.HasImpliedBounds
	if !isPlain || before.Scope != a.columns[i].Scope {
		return nil
	}
	return before
}

// between bounds the ends that are open.
func (a *assumer) between(c *column, least, most string) bool {
	constraint := c.name
	if math.IsInf(c.least, 0) {
		constraint = least + " <= " + constraint
	}
	if math.IsInf(c.most, 0) {
		constraint += " <= " + most
	}
	return constraint == c.name || a.Keep(constraint)
}

func whole(x float64) string { return fmt.Sprintf("%.0f", x) }

func (a *assumer) boundLength(c *column) {
	least, most := ends(c.words)
	isOpen := math.IsInf(c.most, 0)
	if outer := c.Scope.Count; outer != nil && c.IsLength && (isOpen || a.doubt == InDoubt) {
		// Rows of one short length are pairs or triples, unless that is the side of every square.
		if isOpen && least == most && 0 < most && most <= 4 && !a.holds("%s == %s", c.name, outer) {
			a.try("%s == %g", c.name, most)
			return
		}
		a.try("prev(%s) == %[1]s", c.name)
	}
	if !isOpen {
		return
	}
	isTelling := !c.IsLength || c.Scope.Count == nil && (len(c.words) > 1 || most > 3)
	for _, other := range a.columns {
		isSize := other.IsLength || other.counts || !a.isFunction && other.Kind == model.Integer && other.depth == 0
		if other.length != nil && other.depth == 0 {
			other, isSize = other.length, true
		}
		if isTelling && isSize && other.Order < c.Order && most > 1 && a.try("%s == %s", c.name, other.name) {
			return
		}
	}
	if least == most && (len(c.words) > 2 || most == 1) && !c.IsLength && a.try("%s == %g", c.name, most) {
		return
	}
	greatest := float64(guessedCount)
	if c.depth > 0 && a.isFunction {
		greatest = math.Sqrt(guessedCount)
	}
	lower := ""
	if c.least <= 0 && least >= 1 && a.isFunction {
		lower = "1 <= "
	}
	a.try("%s%s <= %s", lower, c.name, whole(max(most, greatest, c.least)))
}

func (a *assumer) bound(c, before *column) {
	least, most := ends(c.words)
	if c.Kind == model.Decimal && c.Decimals < 0 {
		a.try("decimals(%s, %d)", c.name, max(2, decimalsOf(c.words)))
	} else if slices.Contains(a.Constraints, "decimals("+c.name+","+AnyDecimals) {
		a.try("decimals(%s, %d)", c.name, decimalsOf(c.words))
	}
	if !math.IsInf(c.least, 0) && !math.IsInf(c.most, 0) && c.Kind == model.Integer {
		c.within = a.boundingCount(c)
		return
	} else if c.counts {
		a.between(c, whole(min(least, 1)), whole(max(most, guessedCount, c.least)))
		return
	}
	lower, upper := 1.0, 10.0
	if a.isFunction && c.depth == 0 {
		upper = guessedCount // it may be a size
	}
	for upper < max(most, -least, c.least) {
		upper *= 10
	}
	if a.isFunction && max(most, -least-1) < math.MaxInt32+1 {
		upper = min(upper, math.MaxInt32)
	} else if upper > 1e18 || a.isFunction && upper > math.MaxInt32 {
		upper = max(most, -least)
	}
	if least < 0 {
		lower = min(-upper, least)
	} else if least < 1 {
		lower = least
	}
	if least == 0 && most == 1 && len(c.words) >= minEvidence && a.between(c, "0", "1") {
		return
	}
	isLater := c.Order > a.columns[0].Order
	isEnough := len(c.words) >= 3 || len(c.words) > 1 && isLater || c.depth > 0 && c.Scope.Count == nil
	if a.isFunction && c.depth == 1 {
		isEnough = len(c.words) >= 2*minEvidence
	}
	if isEnough && least >= 0 && c.Kind == model.Integer && a.boundByCount(c, before, lower == 0) {
		return
	}
	a.between(c, strconv.FormatFloat(lower, 'f', -1, 64), whole(upper))
}

// boundingCount returns the single value that a constraint keeps c at or below, if there is one.
func (a *assumer) boundingCount(c *column) string {
	for _, r := range c.Rules {
		if bound := r.BoundOn(c.Variable, true); bound != nil && len(bound.Variables()) == 1 {
			if v := bound.Variables()[0]; v.Scope.Depth < c.Scope.Depth && v.Total == nil {
				return v.Name
			}
		}
	}
	return ""
}

// boundByCount takes a value for an index, if it stays within a size.
func (a *assumer) boundByCount(c, before *column, hasZero bool) bool {
	// The two ends of an edge count alike.
	if before != nil && c.depth > 0 && slices.Contains(a.Constraints, "0 <= "+before.name+" <= "+before.within+" - 1") {
		hasZero = true
	}
	for _, count := range a.columns {
		if count.length != nil {
			count = count.length
		}
		isFirst := count.Scope == a.columns[0].Scope && c.depth > 0 || count.Total == nil && !count.IsWritten
		isSize := count.counts && count.Scope.Encloses(c.Scope) && !a.countsTests(count) || isFirst && !count.counts
		if !isSize || count.Order >= c.Order || count.depth > 0 || count.Kind != model.Integer {
			continue
		}
		lower := "1"
		if hasZero {
			lower = "0"
		}
		if hasZero && a.between(c, lower, count.name+" - 1") || a.between(c, lower, count.name) {
			c.within = count.name
			return true
		}
	}
	return false
}

func (a *assumer) countsTests(c *column) bool {
	return slices.ContainsFunc(a.columns, func(other *column) bool {
		s := other.Scope
		for s.Depth > 1 {
			s = s.Parent
		}
		return s.Count != nil && s.Count.Uses(func(v *model.Variable) bool { return v == c.Variable }) &&
			(s.IsBlock && !a.isFunction || c.name == "calls")
	})
}
