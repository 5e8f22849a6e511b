package reading

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/formula"
)

// A copy marks no formulas, and some pages mark only a few. So a name is told from a word by what is around it.

// followsName are words that never follow an article or an adjective.
var followsName = class("and or is are has have consists consist contains contain only of to in will denotes was does")

// surroundings are those of the parser's next token.
type surroundings struct {
	*formula.Parser
	names    *formula.Names
	hasMarks bool // the sentence has some
}

// withNames finds the names that the page does not mark as formulas.
func withNames(tokens []formula.Token, names *formula.Names) []formula.Token {
	tokens = slices.Clone(tokens)
	s := surroundings{&formula.Parser{Tokens: tokens}, names, hasMarks(tokens)}
	for ; s.At < len(tokens); s.At++ {
		switch t := &tokens[s.At]; {
		case s.isTimes():
			t.Kind, t.Text = formula.Sign, "*"
		case t.Kind != formula.Word, t.Source == "", t.IsChinese(), t.IsMarked, s.isShortened():
		case s.isInFormula(), s.isLoneLetter(), s.isParameter():
			t.Kind, t.Text = formula.Name, t.Source
		}
	}
	return tokens
}

// isTimes finds the x of "m x n".
func (s surroundings) isTimes() bool {
	isOperand := func(t formula.Token) bool {
		return t.IsName() || t.Kind == formula.Number || len(t.Text) == 1 && t.Kind == formula.Word
	}
	before, t, after := s.Peek(-1), s.Peek(0), s.Peek(1)
	isX := t.Is("x") || t.IsName() && t.Text == "x"
	isBetween := t.IsApart && after.IsApart && isOperand(before) && isOperand(after) && !before.Is("a")
	return isX && isBetween && !s.names.Knows("x") && (s.names.IsFunction || !t.IsMarked)
}

// isShortened finds the letters of "i.e.", and a member after its dot.
func (s surroundings) isShortened() bool {
	t := s.Peek(0)
	return s.Peek(-1).Is(".") && !t.IsApart ||
		len(t.Text) == 1 && s.Peek(1).Is(".") && !s.Peek(2).IsApart && !s.hasMember()
}

func (s surroundings) hasMember() bool {
	return s.Peek(1).Is(".") && !s.Peek(2).IsApart && s.Peek(2).Is("length", "val", "size")
}

func (s surroundings) isInFormula() bool {
	before, t, after := s.Peek(-1), s.Peek(0), s.Peek(1)
	isCall := after.Is("(") && !after.IsApart && formula.IsFunction(t.Source)
	if s.hasMember() || isCall || after.Is("_", "[") && !after.IsApart || before.Is("[") && !t.IsApart {
		return true
	}
	isIndexed := len(t.Text) > 1 && strings.HasSuffix(t.Text, "i") // as endi is in [starti, endi]
	isListed := isIndexed && s.Peek(-2).IsName() && before.Is(",") && after.Is("]", ",")
	isLeftSide := after.IsComparison() && !before.Is(".") && before.Kind != formula.Word
	isRightSide := before.IsComparison() && (after.Kind != formula.Word || after.Is("and"))
	return !s.hasMarks && (isListed || isLeftSide || isRightSide)
}

func (s surroundings) endsPhrase() bool {
	after := s.Peek(1)
	return after.Kind == formula.Sign && !after.Is("-") || followsName(after) || after.IsChinese()
}

// isLoneLetter leaves out the article, the pronoun, and the start of a word such as x-axis.
func (s surroundings) isLoneLetter() bool {
	t, after := s.Peek(0), s.Peek(1)
	if len(t.Text) != 1 {
		return false
	} else if after.Is("-") && !after.IsApart && s.Peek(2).Kind == formula.Word {
		return len(s.Peek(2).Text) == 1 // as in a-z
	} else if t.Text == "a" || t.Source == "I" {
		return s.endsPhrase() && !after.IsChinese() && (!s.hasMarks || !after.Is("("))
	}
	return true
}

// isParameter finds a name that is a word too, such as words or target.
func (s surroundings) isParameter() bool {
	t := s.Peek(0)
	if len(t.Text) == 1 || !s.names.Knows(t.Source) || s.Peek(-1).Is("repeated", "multiple", "duplicate") {
		return false
	}
	return s.endsPhrase() && !s.hasMarks || words()[t.Text] == nil && phrases()[t.Text] == nil
}
