package reading

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/guess"
)

// These read the slots {letters} and {options} of a phrase.

// namedLetters are the words that stand for some.
var namedLetters = map[string]string{
	"space": " ", "spaces": " ", "zeros": "0", "zeroes": "0", "ones": "1", "parentheses": "()", "dot": ".", "dots": ".",
	"period": ".", "periods": ".", "comma": ",", "commas": ",", "hyphen": "-", "hyphens": "-", "dashes": "-",
	"underscore": "_", "underscores": "_", "question": "?", "asterisk": "*", "asterisks": "*",
}

// ranges are the classes of letters, by the word for each.
var ranges = map[string]string{"lowercase": "a-z", "uppercase": "A-Z", "digit": "0-9", "printable": " -~"}

// A joiner may stand between the parts of an alphabet.
var isJoiner = class(`and or , / : { } only either of next just alphabet alphabets alphabetic alphabetical mark marks
	set sign signs ascii possibly case value`)

// alphabet is one that is being read.
type alphabet struct {
	*formula.Parser
	start, end     int // of its tokens so far
	listed         []rune
	classes, spans []string
	hasLetters     bool // it has that word
}

// step is what a token does to an alphabet.
type step uint8

const (
	stops step = iota
	extends
	mayJoin // it belongs only if a part follows
	spoils
)

// readLetters reads an alphabet such as "lowercase letters and '#'", and spells it for chars.
func readLetters(tokens []formula.Token, at int) (letters string, end int) {
	a := &alphabet{Parser: &formula.Parser{Tokens: tokens, At: at}, start: at, end: at}
	for last := extends; last != stops && a.At < len(tokens); a.At++ {
		switch last = a.take(); last {
		case spoils:
			return "", at
		case extends:
			a.end = a.At + 1
		}
	}
	if letters = a.spell(); letters == "" {
		return "", at
	}
	return letters, a.end
}

func (a *alphabet) take() step {
	t, next, hasStarted := a.Peek(0), a.Peek(1), a.end > a.start
	letter, last := oneLetter(t, a.allowsName()), oneLetter(a.Peek(2), true)
	isSpan := next.Is("to", "-", "~") || a.Peek(-1).Is("from") && next.Is("and")
	isCounted := isNoun(next) || isLine(next) || isAdjective(next) && !isJoiner(next) && !next.Is("-")
	switch {
	case letter != "" && isSpan && last > letter:
		a.spans = append(a.spans, letter+"-"+last)
		a.At += 2
	case t.Is(formula.Dots) && a.listed != nil && letter == "":
		return a.takeRun()
	case t.Kind == formula.Literal && len(t.Text) == 3 && t.Text[1] == '-' && t.Text[0] < t.Text[2]:
		a.spans = append(a.spans, t.Text)
	case t.Kind == formula.Number && next.Is("letter", "digit", "lowercase", "uppercase"):
		return mayJoin // it counts them
	case letter != "" && t.Kind != formula.Literal && isCounted:
		return stops
	case letter != "", t.Kind == formula.Literal && hasStarted && !strings.ContainsFunc(t.Text, isAlphanumeric):
		a.listed = append(a.listed, []rune(cmp.Or(letter, t.Text))...)
	case t.Kind == formula.Word && namedLetters[t.Text] != "":
		a.listed = append(a.listed, []rune(namedLetters[t.Text])...)
	case t.Kind == formula.Word && ranges[t.Text] != "":
		a.classes = append(a.classes, ranges[t.Text])
	case t.Is("letter"):
		a.hasLetters = a.hasLetters || isSaidLetter(t)
	default:
		return a.takeJoiner(t, hasStarted)
	}
	return extends
}

// allowsName reports whether a letter that is set as a formula can be one of the alphabet here.
func (a *alphabet) allowsName() bool {
	return !a.Peek(0).IsMarked || a.hasLetters || a.classes != nil || a.Peek(-1).Is("from") ||
		a.listed != nil && a.Tokens[a.start].IsName()
}

// takeRun reads the end of "a, b, …, z".
func (a *alphabet) takeRun() step {
	const longest = 26
	a.At++
	for a.Peek(0).Is(",", "or", "and") {
		a.At++
	}
	from, to := a.listed[len(a.listed)-1], []rune(oneLetter(a.Peek(0), true))
	if len(to) == 0 || to[0] < from || to[0] > from+longest {
		return spoils
	}
	for r := from; r <= to[0]; r++ {
		a.listed = append(a.listed, r)
	}
	return extends
}

func (a *alphabet) takeJoiner(t formula.Token, hasStarted bool) step {
	switch {
	case t.Is("only"), t.Is("}") && hasStarted, t.Is(")") && hasStarted && has(a.Tokens[a.start:a.At], "("):
		return extends
	case t.Is("from", "{", "either", "next"), isJoiner(t) && hasStarted:
		return mayJoin
	case !t.Is("(") || !hasStarted || holdsComparison(a.Tokens[a.At:]):
		return stops
	case skipAside(a.Parser):
		return extends
	}
	return mayJoin
}

// spell leaves out a class of which some are listed, as in "the digits 0 and 1".
func (a *alphabet) spell() string {
	spans, classes := a.spans, a.classes
	all := strings.Join(slices.Concat(classes, spans), "") + string(a.listed)
	saysWhich := strings.ContainsFunc(all, unicode.IsLetter)
	areDigits := a.listed != nil && classes == nil && strings.Trim(string(a.listed), "0123456789") == ""
	if a.hasLetters && !saysWhich && !areDigits {
		classes = append(classes, "a-z", "A-Z")
	}
	for _, class := range classes {
		isIn := func(r rune) bool { return rune(class[0]) <= r && r <= rune(class[2]) }
		startsIn := func(span string) bool { return isIn(rune(span[0])) }
		isNarrowed := slices.ContainsFunc(a.listed, isIn) || slices.ContainsFunc(spans, startsIn)
		if (!isNarrowed || class == ranges["printable"]) && !slices.Contains(spans, class) {
			spans = append(spans, class)
		}
	}
	slices.Sort(a.listed)
	return guess.Alphabet(slices.Compact(a.listed)) + strings.Join(spans, "")
}

// oneLetter returns the letter that a token spells, or "".
func oneLetter(t formula.Token, allowsName bool) string {
	if t.Is(formula.Dots) && t.Source == ".." { // a dot, and then a full stop
		return "."
	}
	isBare := t.IsName() && allowsName || t.Is("#", "?", "*", "@", "+", "-", ".") && t.IsApart
	if utf8.RuneCountInString(t.Text) == 1 && (t.Kind == formula.Literal || t.Kind == formula.Number || isBare) {
		return t.Text
	}
	return ""
}

// isSaidLetter tells "letters" from "characters" and "symbols", which words.txt has made one.
func isSaidLetter(t formula.Token) bool {
	return strings.HasPrefix(t.Source, "letter") || strings.HasPrefix(t.Source, "alphabet") || t.Source == "母"
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// holdsComparison looks as far as the first closing bracket.
func holdsComparison(tokens []formula.Token) bool {
	end := slices.IndexFunc(tokens, func(t formula.Token) bool { return t.Is(")") || t.IsComparison() })
	return end >= 0 && tokens[end].IsComparison()
}

// skipAside passes over a remark in brackets, unless that goes on with the alphabet.
func skipAside(p *formula.Parser) bool {
	next := p.Peek(1)
	if next.Kind == formula.Literal || ranges[next.Text] != "" || next.Is("from") || p.Peek(2).Is("-") {
		return false
	}
	length := slices.IndexFunc(p.Tokens[p.At:], func(t formula.Token) bool { return t.Is(")") })
	if length < 0 || holdsComparison(p.Tokens[p.At:]) {
		return false
	}
	p.At += length
	return true
}

// readOptions reads numbers or literals such as "1, 2 or 3" or "{1, 2}".
func readOptions(tokens []formula.Token, at int) (options []string, end int) {
	p := &formula.Parser{Tokens: tokens, At: at}
	p.Accept("{", "[")
	for end = at; ; {
		sign := ""
		if p.Accept("-") {
			sign = "-"
		}
		t := p.Peek(0)
		if t.Kind != formula.Number && t.Kind != formula.Literal || p.Peek(1).Is("^", "*") {
			return options, end
		}
		options = append(options, sign+t.Text)
		p.At++
		if p.Peek(0).Is("(") && skipAside(p) {
			p.At++
		}
		p.Accept("}", "]")
		end = p.At
		hasComma := p.Accept(",")
		if !p.Accept("or", "and", "/") && !hasComma {
			return options, end
		}
	}
}
