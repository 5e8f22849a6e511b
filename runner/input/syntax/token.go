package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/cpjudge/runner/files/text"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	numberToken
	textToken
	signToken
)

type token struct {
	kind tokenKind
	text string
	at   int
}

func (t token) String() string {
	switch {
	case t.kind == endToken:
		return "the end"
	case t.text == "\n":
		return "the end of the line"
	}
	return strconv.Quote(t.text)
}

// tokenPattern has a group for each kind of token, in their order.
var tokenPattern = text.Regexp(`^(?:([\pL_][\pL\pN_]*)` +
	`|(\d[\d_]*(?:\.\d+)?(?:[eE][-+]?\d+)?)` +
	`|("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|` + "`[^`\n]*`)" +
	`|(<=|>=|==|!=|&&|\|\||\*\*|\r\n|[-+*/%^<>=!()\[\]{},:;|\n\r≤≥≠⩽⩾−×·⋅]))`)

// spellings lists the ways in which statements print a sign, with the usual one first.
var spellings = [][]string{
	{"<=", "≤", "⩽"}, {">=", "≥", "⩾"}, {"!=", "≠"}, {"==", "="},
	{"-", "−"}, {"*", "×", "·", "⋅"}, {"^", "**"}, {"\n", "\r\n", "\r"},
}

func usualSign(sign string) string {
	for _, ways := range spellings {
		if slices.Contains(ways, sign) {
			return ways[0]
		}
	}
	return sign
}

func tokenize(text string) (tokens []token) {
	isBlank := func(r rune) bool { return r != '\n' && r != '\r' && unicode.IsSpace(r) || r == '\uFEFF' }
	for rest := strings.TrimLeftFunc(text, isBlank); rest != ""; rest = strings.TrimLeftFunc(rest, isBlank) {
		at, match := len(text)-len(rest), tokenPattern().FindStringSubmatch(rest)
		switch {
		case match == nil && strings.ContainsAny(rest[:1], "\"'`"):
			fail(at, "this quote is never closed")
		case match == nil:
			fail(at, "%.1q has no meaning here", rest)
		case match[nameToken] != "":
			tokens = append(tokens, token{nameToken, match[0], at})
		case match[numberToken] != "":
			tokens = append(tokens, token{numberToken, match[0], at})
		case match[textToken] != "":
			// Other escapes are left as they are, for patterns.
			tokens = append(tokens, token{textToken, strings.ReplaceAll(match[0][1:len(match[0])-1], `\"`, `"`), at})
		default:
			tokens = append(tokens, token{signToken, usualSign(match[0]), at})
		}
		rest = rest[len(match[0]):]
	}
	return append(tokens, token{at: len(text)})
}

// parser reads tokens.
type parser struct {
	tokens []token
	depth  int
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) next() token {
	t := p.peek()
	if t.kind != endToken {
		p.tokens = p.tokens[1:]
	}
	return t
}

func (t token) is(sign string) bool { return t.kind == signToken && t.text == sign }

func (p *parser) accept(sign string) bool {
	found := p.peek().is(sign)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(sign string) {
	if !p.accept(sign) {
		fail(p.peek().at, "want %q, got %s", sign, p.peek())
	}
}
