package reading

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/input/formula"
)

// These keep what a sentence says of some of the items, rather than of each.

// hasTests reports whether a total would run over several tests together.
func (s *scan) hasTests() bool { return strings.Contains(s.referee.Layout, "{") }

// keepTally says how often a letter is in a word or in all the rows of a grid, or a number in a list.
func (s *scan) keepTally(subjects []*formula.Expr, item, sign string, times *formula.Expr) bool {
	if times = s.Count(times, "#"); times == nil {
		return false
	}
	return s.forEach(subjects, func(subject formula.Subject) bool {
		keepsCount := func(format string) bool {
			return s.keep(fmt.Sprintf(format+" %s %s", subject.Text, item, sign, times))
		}
		if !subject.IsWord() {
			_, err := strconv.Atoi(item)
			return err == nil && !s.hasTests() && keepsCount("count(%s, %s)")
		} else if len(strings.TrimPrefix(item, `\`)) != 1 {
			return false
		}
		isOfEach := subject.Depth() == 0 || s.has("each", "string")
		return isOfEach && keepsCount(`count(%s, "%s")`) || !s.hasTests() && keepsCount(`sum(count(%s, "%s"))`)
	})
}

// expectSome reads "there is an i", after which a relation is about that item only.
func (s *scan) expectSome(indexes *formula.Expr, sign string) bool {
	if indexes.Names() == nil || !s.AreIndexes([]*formula.Expr{indexes}) {
		return false
	}
	s.isHedged = true
	if s.isStrict && !has(s.Tokens[:s.At], "each", "any") {
		s.some = sign
	} else {
		s.hasFailed = true
	}
	return true
}

// keepSome keeps that a relation holds for at least one item, or for exactly one.
func (s *scan) keepSome(r *formula.Relation, quantity string) bool {
	if len(r.Signs) != 1 || len(r.Terms[0]) != 1 || len(r.Terms[1]) != 1 {
		return false
	}
	items, sign, value := r.Terms[0], r.Signs[0], r.Terms[1][0]
	if !items[0].IsItem() || value.Names() != nil {
		return false
	} else if sign == "=" {
		return s.keepTally(items, strings.Trim(value.String(), `"`), quantity, formula.Integer(1))
	}
	extreme := map[byte]string{'<': "min", '>': "max"}[sign[0]]
	return quantity == ">=" && !s.hasTests() && s.forEach(items, func(subject formula.Subject) bool {
		return s.keep(fmt.Sprintf("%s(%s) %s %s", extreme, subject.Text, sign, value))
	})
}
