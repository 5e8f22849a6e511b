package reading

import (
	"fmt"
	"regexp"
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
		if subject.IsWord() {
			return s.keep(fmt.Sprintf(`matches(%s, "0|[1-9][0-9]*")`, subject.Text))
		}
		const ofDigits = "len(%s) == 1 || index(%[1]s) != 1 || %[1]s != 0"
		// A linked list may have its digits in either order.
		return subject.Depth() == 0 || !subject.Value.IsNodes && s.keep(fmt.Sprintf(ofDigits, subject.Value.Name))
	})
}

// keepAlike makes the subjects' lengths the same.
func (s *scan) keepAlike(subjects []*formula.Expr) bool {
	var constraints []string
	previous := ""
	s.forEach(subjects, func(subject formula.Subject) bool {
		if subject.Depth() > 0 && !s.IsFunction {
			constraints = append(constraints, formula.OfOneLength(subject.Text))
		} else if subject.Depth() == 1 && subject.IsWord() && len(subjects) == 1 {
			constraints = append(constraints, formula.OfOneLength(subject.Value.Name+"[i]"))
		} else if previous != "" {
			constraints = append(constraints, fmt.Sprintf("len(%s) == len(%s)", previous, subject.Text))
		}
		previous = subject.Text
		return true
	})
	return constraints != nil && s.keep(constraints...)
}

// keepEnd says how words start or end: with one of some texts, or else with one of some letters.
func (s *scan) keepEnd(subjects []*formula.Expr, isStart bool, texts []string, letters string) bool {
	end := classOf(letters)
	if texts != nil {
		var quoted []string
		for _, text := range texts {
			quoted = append(quoted, regexp.QuoteMeta(text))
		}
		end = "(" + strings.Join(quoted, "|") + ")"
	}
	return s.forEach(subjects, func(subject formula.Subject) bool {
		// A word is made by its pattern alone, so that must have the alphabet too.
		for _, c := range s.referee.Constraints {
			if alphabet, ok := strings.CutPrefix(c, "chars("+subject.Text+`, "`); ok {
				rest := classOf(strings.TrimSuffix(alphabet, `")`)) + "*"
				pattern := rest + end
				if isStart {
					pattern = end + rest
				}
				return s.keep(fmt.Sprintf(`matches(%s, "%s")`, subject.Text, pattern))
			}
		}
		return false
	})
}

// classOf spells an alphabet for a pattern.
func classOf(letters string) string { return "[" + strings.ReplaceAll(letters, "]", `\]`) + "]" }
