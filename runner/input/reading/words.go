package reading

import (
	"fmt"
	"strings"

	"example.com/cpjudge/runner/input/formula"
)

// These keep the meanings that are about the words of an input.

func (s *scan) keepWord(subjects []*formula.Expr) bool {
	s.noun = "string"
	mayDeclare := s.isSurvey && !mentionsIt(subjects...)
	return s.forEach(subjects, func(subject formula.Subject) bool {
		return subject.IsWord() || mayDeclare && subject.Value != nil && s.keep("word("+subject.Text+")")
	})
}

// keepLetters gives words their alphabet. With allowsBits, one of 0 and 1 may be said of numbers too.
func (s *scan) keepLetters(subjects []*formula.Expr, letters string, allowsBits bool) bool {
	return s.forEach(subjects, func(subject formula.Subject) bool {
		switch {
		case subject.Value == nil:
			return false
		case subject.IsWord():
		case letters == "01" && allowsBits:
			return s.keep("0 <= " + subject.Text + " <= 1")
		case !s.isSurvey, subject.Beyond <= 0 && !s.has("string", "letter", "consists"):
			return false
		}
		ok := s.keep(fmt.Sprintf(`chars(%s, "%s")`, subject.Text, letters))
		if ok && subject.Beyond == 0 && !s.has("consists", "string", "each", "length") && !s.IsFunction {
			s.keep("len(" + subject.Text + ") == 1") // it is a letter, and not made of such
		}
		return ok
	})
}

func (s *scan) keepUnpadded(subjects []*formula.Expr) bool {
	return s.forEach(subjects, func(subject formula.Subject) bool {
		if subject.Value == nil {
			return false
		}
		isNumber := !subject.IsWord() && subject.Depth() == 0
		return isNumber || s.keep(fmt.Sprintf(`matches(%s, "0|[1-9][0-9]*")`, subject.Text))
	})
}

// keepAlike makes the subjects' lengths the same.
func (s *scan) keepAlike(subjects []*formula.Expr) bool {
	var constraints []string
	previous := ""
	s.forEach(subjects, func(subject formula.Subject) bool {
		if subject.Depth() > 0 && !s.IsFunction {
			constraints = append(constraints, fmt.Sprintf("prev(len(%s)) == len(%[1]s)", subject.Text))
		} else if previous != "" {
			constraints = append(constraints, fmt.Sprintf("len(%s) == len(%s)", previous, subject.Text))
		}
		previous = subject.Text
		return true
	})
	return constraints != nil && s.keep(constraints...)
}

// keepTally says how often a letter is in a word, or in all the rows of a grid.
func (s *scan) keepTally(letter, sign string, times *formula.Expr) bool {
	if times.Op != formula.OpNumber || len(letter) != 1 {
		return false
	}
	hasTests := strings.Contains(s.referee.Layout, "{") // a sum would go over all of them
	return s.forEach(it(), func(subject formula.Subject) bool {
		count := fmt.Sprintf(`count(%s, "%s")`, subject.Text, letter)
		switch {
		case subject.IsWord() && (subject.Depth() == 0 || s.has("each")):
		case hasTests:
			return false
		case subject.IsWord():
			count = "sum(" + count + ")"
		default:
			count = fmt.Sprintf("count(%s, %s)", subject.Text, letter)
		}
		return s.keep(fmt.Sprintf("%s %s %s", count, sign, times))
	})
}
