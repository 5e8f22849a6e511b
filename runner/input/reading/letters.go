package reading

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/guess"
)

// namedLetters are the words that stand for some.
var namedLetters = map[string]string{
	"space": " ", "spaces": " ", "zeros": "0", "zeroes": "0", "ones": "1", "parentheses": "()", "dot": ".", "dots": ".",
	"period": ".", "periods": ".", "comma": ",", "commas": ",", "hyphen": "-", "hyphens": "-", "dashes": "-",
	"underscore": "_", "underscores": "_", "question": "?", "asterisk": "*", "asterisks": "*",
}

// ranges are the classes of letters, by the word for each.
var ranges = map[string]string{"lowercase": "a-z", "uppercase": "A-Z", "digit": "0-9", "printable": " -~"}

// joiners may stand between the parts of an alphabet.
var joiners = set("and or , / : { } only either of next just alphabet alphabets alphabetic alphabetical mark marks " +
	"set sign signs ascii possibly case value")

func set(words string) map[string]bool {
	has := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		has[word] = true
	}
	return has
}

// oneLetter returns the letter that a token spells, or "".
func oneLetter(t formula.Token, isAfterClass bool) string {
	if t.Is(formula.Dots) && t.Source == ".." { // a dot, and then a full stop
		return "."
	}
	isBare := t.Kind == formula.Name && isAfterClass || t.Kind == formula.Sign && strings.Contains("#?*@+-.", t.Text) && t.IsApart
	if utf8.RuneCountInString(t.Text) == 1 && (t.Kind == formula.Literal || t.Kind == formula.Number || isBare) {
		return t.Text
	}
	return ""
}

// readLetters reads an alphabet such as "lowercase letters and '#'", and spells it for chars.
func readLetters(tokens []formula.Token, at int) (alphabet string, end int) {
	p := &formula.Parser{Tokens: tokens, At: at}
	var listed []rune
	var classes, spans []string
	hasLetters := false
	for end = at; p.At < len(tokens); p.At++ {
		t := p.Peek(0)
		letter := oneLetter(t, !t.IsMarked || hasLetters || classes != nil || p.Peek(-1).Is("from") || listed != nil && tokens[at].Kind == formula.Name)
		isSpan := p.Peek(1).Is("to") || p.Peek(1).Is("-") || p.Peek(1).Is("~") || p.Peek(-1).Is("from") && p.Peek(1).Is("and")
		switch last := oneLetter(p.Peek(2), true); {
		case letter != "" && isSpan && last > letter:
			spans = append(spans, letter+"-"+last)
			p.At += 2
		case t.Is(formula.Dots) && listed != nil && letter == "":
			p.At++
			for p.Accept(",", "or", "and") {
			}
			last := []rune(oneLetter(p.Peek(0), true))
			if len(last) == 0 || last[0] < listed[len(listed)-1] || last[0] > listed[len(listed)-1]+26 {
				return "", at
			}
			for r := listed[len(listed)-1]; r <= last[0]; r++ {
				listed = append(listed, r)
			}
		case t.Kind == formula.Literal && len(t.Text) == 3 && t.Text[1] == '-' && t.Text[0] < t.Text[2]:
			spans = append(spans, t.Text)
		case t.Kind == formula.Number && slices.ContainsFunc([]string{"letter", "digit", "lowercase", "uppercase"}, p.Peek(1).Is):
			continue // it counts them
		case t.Kind != formula.Literal && letter != "" && p.Peek(1).Kind == formula.Word && (nouns[p.Peek(1).Text] || adjectives[p.Peek(1).Text] && !joiners[p.Peek(1).Text] || isLine(p.Peek(1))):
			p.At = len(tokens)
			continue
		case letter != "":
			listed = append(listed, []rune(letter)...)
		case t.Kind == formula.Literal && end > at && !strings.ContainsFunc(t.Text, isAlphanumeric):
			listed = append(listed, []rune(t.Text)...)
		case t.Kind == formula.Word && namedLetters[t.Text] != "":
			listed = append(listed, []rune(namedLetters[t.Text])...)
		case t.Kind == formula.Word && ranges[t.Text] != "":
			classes = append(classes, ranges[t.Text])
		case t.Is("letter"):
			hasLetters = hasLetters || isSaidLetter(t)
		case t.Is("(") && end > at:
			if holdsComparison(tokens[p.At:]) {
				p.At = len(tokens)
				continue
			} else if !skipAside(p) {
				continue
			}
		case t.Is(")") && end > at && opensAfter(tokens[at:p.At]):
		case t.Kind != formula.Name && joiners[t.Text] && (end > at || t.Is("{") || t.Is("only") || t.Is("either") || t.Is("next")), t.Is("from"):
			if !t.Is("}") && !t.Is("only") {
				continue
			}
		default:
			p.At = len(tokens)
			continue
		}
		end = p.At + 1
	}
	alphabet = spellLetters(listed, classes, spans, hasLetters)
	if alphabet == "" {
		return "", at
	}
	return alphabet, end
}

// isSaidLetter tells "letters" from "characters" and "symbols", which words.txt has made one.
func isSaidLetter(t formula.Token) bool {
	return strings.HasPrefix(t.Source, "letter") || strings.HasPrefix(t.Source, "alphabet") || t.Source == "母"
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func opensAfter(tokens []formula.Token) bool {
	return slices.ContainsFunc(tokens, func(t formula.Token) bool { return t.Is("(") })
}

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

// spellLetters leaves out a class of which some are listed, as in "the digits 0 and 1".
func spellLetters(listed []rune, classes, spans []string, hasLetters bool) string {
	isLetters := func(class string) bool { return unicode.IsLetter(rune(class[0])) }
	isListed := func(r rune) bool { return unicode.IsLetter(r) }
	if hasLetters && !slices.ContainsFunc(slices.Concat(classes, spans), isLetters) && !slices.ContainsFunc(listed, isListed) &&
		(listed == nil || classes != nil || slices.ContainsFunc(listed, func(r rune) bool { return !unicode.IsDigit(r) })) {
		classes = append(classes, "a-z", "A-Z")
	}
	for _, class := range classes {
		isIn := func(r rune) bool { return rune(class[0]) <= r && r <= rune(class[2]) }
		isNarrowed := slices.ContainsFunc(listed, isIn) || slices.ContainsFunc(spans, func(s string) bool { return isIn(rune(s[0])) })
		if (!isNarrowed || class[0] == ' ') && !slices.Contains(spans, class) {
			spans = append(spans, class)
		}
	}
	slices.Sort(listed)
	return guess.Alphabet(slices.Compact(listed)) + strings.Join(spans, "")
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
		if t.Kind != formula.Number && t.Kind != formula.Literal || p.Peek(1).Is("^") || p.Peek(1).Is("*") {
			break
		}
		options = append(options, sign+t.Text)
		p.At++
		if p.Peek(0).Is("(") && skipAside(p) {
			p.At++
		}
		p.Accept("}", "]")
		end = p.At
		isListed := p.Accept(",")
		if !p.Accept("or", "and", "/") && !isListed {
			break
		}
	}
	return options, end
}
