package mutant

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
)

// This file turns the lexer's tokens into those that the parsers need.

// joinTokens makes one token of each operator, number and template string.
func (f *file) joinTokens() {
	const operators = "<= >= != === !== && || += -= *= /= %= |= &= ^= << >> <<= >>= >>> -> .. ..= ... <=> "
	var joined lex.Tokens
	templates := 0
	for _, t := range f.tokens {
		last := joined.At(len(joined) - 1)
		touches := len(joined) > 0 && last.End() == t.Offset
		if templates > 0 || touches && (among(last.Text+t.Text, operators+f.language.operators) || f.continuesNumber(last, t)) {
			joined[len(joined)-1].Text = f.text[last.Offset:t.End()]
		} else {
			joined = append(joined, t)
		}
		if t.Literal && f.in("javascript") {
			if strings.HasPrefix(t.Text, "}") {
				templates--
			}
			if strings.HasSuffix(t.Text, "${") {
				templates++
			}
		}
	}
	f.tokens = joined
}

func (f *file) continuesNumber(number, t lex.Token) bool {
	isDigit := func(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }
	if !isDigit(number.Text) || strings.HasPrefix(strings.ToLower(number.Text), "0x") {
		return false
	}
	switch number.Text[len(number.Text)-1] {
	case 'e', 'E':
		return among(t.Text, "+ -") && !strings.HasSuffix(number.Text, "size")
	case '.', '+', '-':
		return true
	}
	return t.Text == "." && isDigit(f.text[t.End():])
}

func (f *file) matchBrackets() bool {
	f.partner = make([]int, len(f.tokens))
	var open []int
	for i, t := range f.tokens {
		f.partner[i] = i
		switch t.Text {
		case "(", "[", "{":
			open = append(open, i)
		case ")", "]", "}":
			if len(open) == 0 || !among(f.at(open[len(open)-1])+t.Text, "() [] {}") {
				return false
			}
			opener := open[len(open)-1]
			f.partner[i], f.partner[opener] = opener, i
			open = open[:len(open)-1]
		}
		if len(open) > maxNesting {
			return false
		}
	}
	return len(open) == 0
}

func (f *file) markGenerics() {
	f.generic = make([]bool, len(f.tokens))
	if !f.in("cpp java rust") {
		return
	}
	for i := range f.tokens {
		if f.at(i) == "<" && !f.generic[i] && (f.isName(i-1) || f.is(i-1, ":: .")) {
			copy(f.generic[i:], slices.Repeat([]bool{true}, f.genericEnd(i)-i))
		}
	}
}

// genericEnd returns the index after the > that closes the < at open, or open if that is a
// comparison. In doubt, as with f(a < b, c > d), it is a generic, which only loses a mutant.
func (f *file) genericEnd(open int) int {
	const longest = 100
	depth := 0
	for i := open; i < min(open+longest, len(f.tokens)); i = f.next(i) {
		switch {
		case f.at(i) == "<":
			depth++
		case f.is(i, "> >> >>>"):
			depth -= len(f.at(i))
		case f.is(i, "; { } ) ] && || == != <= >= =>"), f.at(i) == "?" && !f.is(i-1, "< ,"), f.is(i, "and or"):
			return open
		}
		if depth == 0 {
			return i + 1
		}
		if depth < 0 {
			break
		}
	}
	return open
}
