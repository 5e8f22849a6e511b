package guess

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/cpjudge/runner/input/formula"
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
	if before.Scope != a.columns[i].Scope || before.Kind != model.Integer || before.IsLength || before.HasImpliedBounds {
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
	for _, other := range a.columns {
		isSize := other.IsLength || other.counts || !a.isFunction && other.Kind == model.Integer && other.depth == 0
		if other.length != nil && other.depth == 0 {
			other, isSize = other.length, true
		}
		isLike := isSize && other.Order < c.Order && (len(c.words) > 1 || most > 3) && c.Scope.Count == nil || !c.IsLength
		if isLike && isSize && other.Order < c.Order && most > 1 && a.try("%s == %s", c.name, other.name) {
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

func (a *assumer) spellWord(c *column) {
	kinds := slices.Compact(slices.Sorted(slices.Values(c.words)))
	letters := lettersOf(kinds)
	letters = slices.DeleteFunc(letters[:min(len(letters), maxLetters)], unicode.IsControl)
	areKeywords := !slices.ContainsFunc(letters, func(r rune) bool { return !unicode.IsLetter(r) })
	switch _, longest := ends(c.length.words); {
	case c.Patterns != nil:
	case a.keepFormat(c, kinds):
		return
	case 2*len(kinds) <= len(c.words) && len(kinds) <= 4 && longest > 1 && areKeywords && math.IsInf(c.length.most, 0):
		if a.try(`matches(%s, "%s")`, c.name, strings.Join(kinds, "|")) {
			return
		}
	case slices.Contains(letters, ' '): // chars would never put a space at either end, or two together
		a.try(`matches(%s, "[%s]*")`, c.name, strings.Replace(Alphabet(letters), "]", `\]`, 1))
	default:
		a.try(`chars(%s, "%s")`, c.name, cmp.Or(a.widened(letters), "abc"))
	}
	for _, constraint := range a.Constraints { // one number of all is too rare to be drawn
		if shorter, ok := strings.CutSuffix(constraint, ` || matches(`+c.name+`, "10*")`); ok {
			a.Keep(shorter)
		}
	}
	if !c.IsChar {
		a.boundLength(c.length)
	}
}

// widened takes several letters of a range for the whole of it.
func (a *assumer) widened(letters []rune) (ranges string) {
	for _, ends := range []string{"a-z", "A-Z", "0-9"} {
		isInRange := func(r rune) bool { return rune(ends[0]) <= r && r <= rune(ends[2]) }
		others := slices.DeleteFunc(slices.Clone(letters), isInRange)
		if len(letters)-len(others) > 8 {
			ranges, letters = ranges+ends, others
		}
	}
	return Alphabet(letters) + ranges
}

// Alphabet spells a set of letters for chars. A hyphen comes first, where it makes no range.
func Alphabet(letters []rune) string {
	rest := strings.NewReplacer("-", "", `\`, "", "^", "").Replace(string(letters))
	quoted := formula.Quote(rest)
	rest = quoted[1 : len(quoted)-1]
	if slices.Contains(letters, '^') {
		rest += "^"
	}
	if slices.Contains(letters, '\\') {
		rest = `\\` + rest
	}
	if slices.Contains(letters, '-') {
		rest = "-" + rest
	}
	return rest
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
	isEnough := len(c.words) >= 3 || c.depth > 0 && c.Scope.Count == nil || len(c.words) > 1 && c.Order > a.columns[0].Order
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
		isFirst := count.Scope == a.columns[0].Scope && c.depth > 0 || count.Variable.Total == nil && !count.IsWritten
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

// relate takes two indexes on a line for the ends of an edge, or of a range.
func (a *assumer) relate(u, v *column) {
	if u == nil || v.InList {
		return
	}
	areIndexes := v.depth > 0 && v.within != "" && (u.within == v.within || u.within == "" && a.holds("%s <= %s", u.name, v.name))
	if areIndexes && v.Scope.Count != nil && v.Scope.Count.Op == model.OpSubtract && a.try("tree(%s, %s)", u.name, v.name) {
		return
	} else if a.doubt == NoDoubt || len(u.words) < 3 && !areIndexes {
		return
	}
	// Sorted ends that are never equal are an edge's, as often as not.
	isRange := a.try("%s <= %s", u.name, v.name) && !a.holds("%s < %s", u.name, v.name)
	if !areIndexes {
		if len(u.words) >= minEvidence && !a.try("%s < %s", u.name, v.name) && !a.try("%s <= %s", v.name, u.name) {
			a.try("%s != %s", u.name, v.name)
		}
		return
	}
	if !isRange && a.try("simple(%s, %s)", u.name, v.name) && len(u.words) >= minEvidence {
		a.try("connected(%s, %s)", u.name, v.name)
	}
}

// arrange keeps the order of a list.
func (a *assumer) arrange(c *column) {
	if c.depth == 0 || c.Kind != model.Integer || c.Scope.IsTree || len(c.words) < minEvidence-1 {
		return
	}
	isShort := c.Scope.Count != nil && c.Scope.Count.Op == model.OpSubtract
	switch {
	case a.doubt == NoDoubt:
	case isShort && c.within != "" && c.InList && a.try("%s <= index(%[1]s)", c.name):
	case len(c.words) < minEvidence:
	case c.within != "" && c.InList && a.try("permutation(%s)", c.name):
	case c.depth == 1:
		a.try("sorted(%s)", c.name)
		if len(c.words) >= 2*minEvidence && c.Scope.Count != nil {
			a.tryDistinct(c)
		}
	case c.InList: // sorted would spread each row over the whole range, so that all intervals overlap
		a.try("index(%s) == 1 || prev(%[1]s) <= %[1]s", c.name)
	}
}
