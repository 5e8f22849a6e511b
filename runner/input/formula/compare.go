package formula

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Constraints spells a relation for a description. It has none where it only says what an index runs over, or what
// a name means. isWhole is false if a part of it could not be spelt.
func (n *Names) Constraints(r *Relation) (constraints []string, isWhole bool) {
	isWhole = true
	for _, c := range r.Comparisons() {
		spelt, ok := n.Compare(c)
		isWhole = isWhole && ok
		for _, one := range spelt {
			if !slices.Contains(constraints, one) {
				constraints = append(constraints, one)
			}
		}
	}
	return constraints, isWhole
}

// IsOfIndexes reports whether a relation only says what an index runs over, as 1 <= i < j <= n does.
func (n *Names) IsOfIndexes(r *Relation) bool {
	return !slices.ContainsFunc(r.Comparisons(), func(c Comparison) bool { return !n.isOfIndexes(c) })
}

func (n *Names) isOfIndexes(c Comparison) bool {
	names := append(c.Left.Names(), c.Right.Names()...)
	isItem := func(name *Expr) bool {
		return name.Args != nil && slices.ContainsFunc(name.Args, func(s *Expr) bool {
			return slices.ContainsFunc(s.Names(), func(index *Expr) bool {
				return len(index.Text) > 1 || slices.ContainsFunc(names, index.Equal)
			})
		})
	}
	isCapped := c.Sign[0] == '<' && c.Left.IsItem() && n.candidates(c.Left) != nil    // as in x_j < i
	namesLength := c.Sign == "=" && (c.Left.Op == OpLength || c.Right.Op == OpLength) // as in k == lists.length
	return slices.ContainsFunc(names, n.isIndex) && !slices.ContainsFunc(names, isItem) && !isCapped && !namesLength
}

// Compare spells one comparison.
func (n *Names) Compare(c Comparison) (constraints []string, ok bool) {
	if c.Sign == "=" {
		if constraints, ok := n.definition(c.Left, c.Right); ok {
			return constraints, true
		} else if constraints, ok := n.definition(c.Right, c.Left); ok {
			return constraints, true
		}
	}
	switch {
	case n.isOfIndexes(c), c.Left.Names() == nil && c.Right.Names() == nil:
		return nil, true
	case c.Sign == "!=" && n.areTwoItems(c.Left, c.Right):
		return n.distinct(c.Left)
	case c.Sign == "!=" && isPair(c.Right) && n.areTwoItems(c.Left, Apply(OpTuple, c.Right.Args[1], c.Right.Args[0])):
		constraints, ok := n.distinct(c.Left) // neither way round
		return []string{strings.Replace(strings.Join(constraints, ""), "distinct", "simple", 1)}, ok
	case c.Left.Op == OpTuple && c.Right.Op == OpTuple && len(c.Left.Args) == len(c.Right.Args):
		return n.compareTuples(c)
	}
	readings := n.readings(c.Left, c.Right)
	for _, r := range readings {
		spelt, ok := r.compare(c.Sign)
		if !ok {
			return nil, false
		}
		constraints = append(constraints, spelt...)
	}
	return constraints, readings != nil
}

func isPair(e *Expr) bool { return e.Op == OpTuple && len(e.Args) == 2 }

// definition reads an equation that gives a name, as n == nums.length and edges[i] = [a, b] do.
func (n *Names) definition(name, meaning *Expr) (constraints []string, ok bool) {
	if name.Op == OpName && meaning.Op == OpTuple {
		if slices.ContainsFunc(meaning.Args, isDots) {
			return nil, true
		}
		rows := n.Subjects(name)
		if len(rows) != 1 || !n.IsFunction || rows[0].Beyond != -1 {
			return nil, false
		}
		for i, item := range meaning.Args {
			n.Define(item, &Expr{Op: OpName, Text: name.Text, Args: append(slices.Clone(name.Args), Integer(i))})
		}
		return []string{fmt.Sprintf("len(%s) == %d", rows[0].Text, len(meaning.Args))}, true
	}
	if !n.Define(name, meaning) {
		return nil, false
	}
	// One name for the length of every row says that they are all the same.
	if measured := n.expand(meaning); measured.Op == OpLength || measured.Op == OpBars {
		for _, row := range n.Subjects(measured.Args[0]) {
			if row.Value != nil && n.IsFunction && row.Value.Depth+row.Beyond > 0 {
				constraints = append(constraints, OfOneLength(row.Text))
			}
		}
	}
	return constraints, true
}

// OfOneLength spells that each of some rows or words is as long as the one before.
func OfOneLength(item string) string { return fmt.Sprintf("prev(len(%s)) == len(%[1]s)", item) }

// areTwoItems reports whether a and b differ only in their indexes, as a_i and a_j do.
func (n *Names) areTwoItems(a, b *Expr) bool {
	a, b = n.expand(a), n.expand(b)
	isFree := func(e *Expr) bool {
		return e.Names() != nil && !slices.ContainsFunc(e.Names(), func(name *Expr) bool {
			return !slices.ContainsFunc(name.Args, n.isIndex)
		})
	}
	blanked := func(e *Expr) *Expr {
		return e.Replace(func(name *Expr) *Expr {
			copied := &Expr{Op: OpName, Text: name.Text, Args: slices.Clone(name.Args)}
			for i, s := range copied.Args {
				if n.isIndex(s) {
					copied.Args[i] = anyIndex
				}
			}
			return copied
		})
	}
	return isFree(a) && isFree(b) && !a.Equal(b) && blanked(a).Equal(blanked(b))
}

func (n *Names) distinct(e *Expr) ([]string, bool) {
	constraints := n.Distinct(n.Subjects(e))
	return constraints, constraints != nil
}

// Distinct says that no two of the subjects' values are the same. It returns nil if a description cannot.
func (n *Names) Distinct(subjects []Subject) (constraints []string) {
	isSingle := func(s Subject) bool { return s.Value != nil && s.Value.Depth == 0 && s.Beyond <= 0 }
	for i, s := range subjects {
		var parts []string
		for _, part := range s.Parts {
			parts = append(parts, part.Text)
		}
		switch {
		case parts != nil:
			constraints = append(constraints, "distinct("+strings.Join(parts, ", ")+")")
		case s.Beyond > 0, isSingle(s) && len(subjects) == 1:
			return nil
		case !isSingle(s):
			constraints = append(constraints, "distinct("+s.Text+")")
		default:
			for _, earlier := range subjects[:i] {
				constraints = append(constraints, earlier.Text+" != "+s.Text)
			}
		}
	}
	return constraints
}

func (n *Names) compareTuples(c Comparison) ([]string, bool) {
	var parts []string
	for i := range c.Left.Args {
		spelt, ok := n.Compare(Comparison{c.Left.Args[i], c.Sign, c.Right.Args[i]})
		if !ok || len(spelt) != 1 {
			return nil, false
		}
		parts = append(parts, spelt[0])
	}
	if c.Sign == "!=" {
		return []string{strings.Join(parts, " || ")}, true
	}
	return parts, c.Sign == "="
}

func (r *reading) compare(sign string) ([]string, bool) {
	if r.mixesIndexes() {
		return nil, false
	}
	for i, side := range r.sides {
		v, other := r.values[side], r.sides[1-i]
		switch bound := other.Constant(); {
		case v == nil:
		case v.IsWord && len(r.subscripts(side)) > v.Depth:
			return nil, false
		case !v.IsWord && !v.IsReal && !r.IsFunction && math.Abs(bound) > 1<<63, v.IsDigits && !math.IsNaN(bound):
			v.IsWord, v.IsDigits = true, true
			return boundDigits(v.Name, other, (i == 0) == (sign[0] == '<'), len(sign) == 1), sign != "=" && sign != "!="
		case other.Op == OpText && !v.IsWord:
			r.sides[1-i] = atom(other.Text, nil)
		case other.Op == OpNumber && v.IsWord && strings.HasSuffix(sign, "=") && !strings.ContainsAny(sign, "<>"):
			r.sides[1-i] = &Expr{Op: OpText, Text: other.Text}
		}
	}
	left, isLeftSpelt := r.spell(r.sides[0])
	right, isRightSpelt := r.spell(r.sides[1])
	if !isLeftSpelt || !isRightSpelt {
		return nil, false
	}
	isWord := func(side *Expr) bool { return r.values[side] != nil && r.values[side].IsWord }
	if slices.ContainsFunc(r.sides, isWord) && strings.ContainsAny(sign, "<>") {
		return nil, false // a page means the order of numbers, or of single letters
	}
	if sign == "=" {
		sign = "=="
	}
	if left.Equal(right) && sign == "==" {
		return nil, r.sides[0].Equal(r.sides[1]) || left.Op == OpLength
	}
	return []string{strings.Join(append(r.guards, fmt.Sprint(left, " ", sign, " ", right)), " || ")}, true
}

// mixesIndexes reports whether two values of one line have different indexes, which a description cannot compare.
func (r *reading) mixesIndexes() bool {
	seen := map[int]string{}
	for _, name := range NamesIn(r.sides) {
		subscripts := r.subscripts(name)
		if len(subscripts) == 0 || len(subscripts) < r.values[name].Depth {
			continue
		}
		index, _, counts := r.counts(subscripts[0])
		if !counts || index.Text[0] == '#' {
			continue
		} else if earlier, ok := seen[r.values[name].Line]; ok && earlier != index.Text {
			return true
		}
		seen[r.values[name].Line] = index.Text
	}
	return false
}

// boundDigits bounds a number that is a word by its length, which is near enough at such sizes.
func boundDigits(name string, bound *Expr, isUpper, isStrict bool) []string {
	if !isUpper {
		pattern := "[1-9][0-9]*"
		if least := bound.Constant(); least < 0 {
			pattern = "0|-?" + pattern
		} else if least == 0 && !isStrict {
			pattern = "0|" + pattern
		}
		return []string{fmt.Sprintf("matches(%s, %s)", name, Quote(pattern))}
	}
	digits := math.Log10(bound.Constant())
	if base, _ := bound.Offset(); base != nil && base.Op == "^" {
		digits = base.Args[1].Constant() * math.Log10(base.Args[0].Constant())
	}
	whole := math.Floor(digits + 1e-9)
	constraints := []string{fmt.Sprintf("len(%s) <= %.0f", name, whole)}
	if !isStrict && bound.Op != "-" && digits-whole < 1e-9 { // the power of ten itself
		constraints = []string{
			fmt.Sprintf("len(%s) <= %.0f", name, whole+1),
			fmt.Sprintf(`len(%s) <= %.0f || matches(%[1]s, "10*")`, name, whole),
		}
	}
	return constraints
}
