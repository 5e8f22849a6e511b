// Package formula reads formulas as statements print them, and spells them as the constraints of a description.
//
// A sentence is one list of tokens, words and mathematics alike, as copied text does not tell the two apart. The
// parser reads an expression or a relation at any place in that list, and [Names] says what each name stands for.
package formula

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/cpjudge/runner/files/text"
)

// Kind is the sort of a token.
type Kind uint8

// The kinds.
const (
	Word Kind = iota
	Name
	Number
	Sign
	Literal // what the input holds letter for letter
)

// Token is a part of a sentence.
type Token struct {
	Kind       Kind
	Text       string // of a word, in lower case; of a sign, its usual form
	Source     string // as the page has it
	Start, End int
	IsApart    bool // a space lies before it
	IsMarked   bool // the page sets it as a formula
	IsFirst    bool // of such a formula
}

// Is reports whether it is one of those words or signs.
func (t Token) Is(keys ...string) bool {
	return (t.Kind == Word || t.Kind == Sign) && slices.Contains(keys, t.Text)
}

// IsName reports whether that is its kind.
func (t Token) IsName() bool { return t.Kind == Name }

// IsChinese reports whether it is a word of one character, which no space parts from the next.
func (t Token) IsChinese() bool { return t.Text > "~" }

// Dots is the sign for an ellipsis, and Column that for one down the page.
const Dots, Column = "…", "⋮"

// signs lists the ways in which a sign is printed, with the usual one first. An empty one is dropped.
var signs = sync.OnceValue(func() map[string]string {
	usual := map[string]string{}
	for _, ways := range []string{
		`<= ≤ ≦ ⩽ \le \leq \leqq \leqslant`, `>= ≥ ≧ ⩾ \ge \geq \geqq \geqslant`, `!= ≠ \ne \neq \not= <>`, `= == ＝`,
		`< \lt ＜`, `> \gt ＞`, `- − – ‐ －`, `* × · ⋅ ∗ ∙ \times \cdot \ast`, `/ ÷ \div`, `% ％ \% \bmod \mod`,
		`… ⋯ ‥ \ldots \dots \cdots \dotsc \dotsb`, `⋮ \vdots`, `∈ \in`, `∑ Σ \sum`, `| ∣ \vert \lvert \rvert \mid \|`,
		`{ \{ \lbrace`, `} \} \rbrace`, `[ \lbrack 【`, `] \rbrack 】`, `( （`, `) ）`, `, ， 、`, `: ：`, `; ；`, `. 。 ．`,
		`⌊ \lfloor`, `⌋ \rfloor`, `⌈ \lceil`, `⌉ \rceil`, `\frac \dfrac \tfrac \cfrac`, `_ \_`, `# \#`, `' ′ \prime`,
		`⇒ ⟹ \implies \Rightarrow \Longrightarrow \to`, `— ―`, `^ **`,
	} {
		list := strings.Fields(ways)
		for _, way := range list {
			usual[way] = list[0]
		}
	}
	for way := range strings.FieldsSeq(`\, \; \: \! \\ \quad \qquad \left \right \displaystyle \limits \rm \it \bf \big
		\Big \bigl \bigr \textstyle \space \thinspace \forall ∀ ~ &`) {
		usual[way] = ""
	}
	return usual
})

var (
	command = text.Regexp(`\A\\(?:not ?=|[a-zA-Z]+|.)`)
	textual = text.Regexp(`\A\\(text(?:rm|it|bf|tt|sf|color)?|math(?:rm|it|bf|tt|sf)|operatorname|mbox|hspace|` +
		`color|tt)\s*\{([^{}]*)\}`)
	identifier = text.Regexp(`\A[a-zA-Z][a-zA-Z0-9]*(?:_[a-zA-Z0-9]+)*`)
	digitGroup = text.Regexp(`\A(?:\s*\\[,; ]\s*|\$ ?\$|\{,\}|,(?:\\!)?|[ ~])(\d{3})(?:\D|\z)`)
	comparesTo = text.Regexp(`\A\s*(?:[<≤≦]|\\l[et])`)
	quotes     = map[rune]string{'\'': "'’", '"': `"”`, '“': `”"`, '‘': "’'", '«': "»", '「': "」", '`': "`"}
)

// mode is how the text at hand is set.
type mode uint8

const (
	inProse mode = iota
	inMath
	inCode
)

type lexer struct {
	text       string
	at         int
	mode       mode
	tokens     []Token
	isApart    bool
	isFirst    bool
	brackets   int
	codeIsMath bool
}

// Tokens splits a text that has formulas between dollars, and literals between backquotes or quotes.
// With codeIsMath, backquotes hold formulas, as they do on a page about a function.
func Tokens(text string, codeIsMath bool) []Token {
	l := &lexer{text: text, codeIsMath: codeIsMath, isApart: true}
	for l.at < len(text) {
		l.next(text[l.at:])
	}
	return l.tokens
}

func (l *lexer) add(kind Kind, text string, length int) {
	l.tokens = append(l.tokens, Token{
		Kind: kind, Text: text, Source: l.text[l.at : l.at+length], Start: l.at, End: l.at + length,
		IsApart: l.isApart, IsMarked: l.mode != inProse, IsFirst: l.isFirst,
	})
	l.at += length
	l.isApart, l.isFirst = false, false
}

func (l *lexer) skip(length int) { l.at, l.isApart = l.at+length, true }

func (l *lexer) toggle(m mode, length int) {
	switch l.mode {
	case inProse:
		l.mode, l.isFirst = m, true
	case m:
		l.mode = inProse
	}
	l.at += length
}

func (l *lexer) last() Token {
	if len(l.tokens) == 0 {
		return Token{}
	}
	return l.tokens[len(l.tokens)-1]
}

func (l *lexer) next(rest string) {
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case unicode.IsSpace(r):
		l.skip(size)
	case unicode.Is(unicode.Cf, r): // it has no width
		l.at += size
	case r == '$':
		l.toggle(inMath, len(rest)-len(strings.TrimLeft(rest, "$")))
	case r == '`' && l.codeIsMath:
		l.toggle(inCode, 1)
	case quotes[r] != "" && l.literal(rest[size:], quotes[r], size):
	case r < utf8.RuneSelf && unicode.IsDigit(r):
		l.number(rest)
	case r < utf8.RuneSelf && unicode.IsLetter(r):
		l.word(rest)
	case r == '\\':
		l.command(rest)
	case strings.ContainsRune(superscripts, r):
		l.superscript(rest)
	case unicode.Is(unicode.Greek, r) && r != 'Σ', r == 'ℓ':
		l.add(Name, strings.ReplaceAll(string(r), "ℓ", "l"), size)
	case unicode.IsLetter(r) && r != 'Σ':
		l.add(Word, string(r), size)
	case strings.HasPrefix(rest, ".."):
		l.add(Sign, Dots, len(rest)-len(strings.TrimLeft(rest, ".")))
	default:
		if len(rest) > 1 && size == 1 && signs()[rest[:2]] != "" {
			size = 2
		}
		l.sign(rest[:size])
	}
}

func (l *lexer) sign(way string) {
	usual, isKnown := signs()[way]
	if !isKnown || way == "~" && l.mode == inProse {
		usual = way
	}
	switch usual {
	case "":
		l.skip(len(way))
		return
	case "[", "{":
		l.brackets++
	case "]", "}":
		l.brackets = max(0, l.brackets-1)
	}
	l.add(Sign, usual, len(way))
}

// literal reads up to a closing quote, unless the opening one is an apostrophe or a prime.
func (l *lexer) literal(rest, closers string, size int) bool {
	const longest = 120
	before := l.last()
	followsWord := !l.isApart && !l.isFirst && before.Kind != Sign && before.Text < "\x80"
	if followsWord && strings.Contains(closers, "'") || rest == "" {
		return false
	}
	_, first := utf8.DecodeRuneInString(rest)
	second := rest[first:min(len(rest), 2*first)]
	if strings.ContainsAny(rest[:first], closers) && !strings.ContainsAny(second, closers) {
		first = 0 // it is empty, and not a quoted quote
	}
	end := strings.IndexAny(rest[first:min(len(rest), longest)], closers)
	if end < 0 {
		return false
	}
	end += first
	_, closer := utf8.DecodeRuneInString(rest[end:])
	inner := rest[:end]
	if len(inner) > 2 && inner[0] == inner[len(inner)-1] && (inner[0] == '`' || inner[0] == '\'') {
		inner = inner[1 : len(inner)-1]
	} else if m := textual().FindStringSubmatch(strings.Trim(inner, "$")); m != nil && len(m[0]) >= len(inner)-2 {
		inner = m[2]
	}
	l.add(Literal, inner, size+end+closer)
	return true
}

func (l *lexer) number(rest string) {
	length := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
	digits := rest[:length]
	isScript := l.last().Is("_", "^")
	for isGrouped := length <= 3 && !isScript && digits != "0"; isGrouped; {
		m := digitGroup().FindStringSubmatch(rest[length:min(len(rest), length+20)])
		if m == nil {
			break
		}
		after := length + strings.Index(m[0], m[1]) + len(m[1])
		// A comma also parts the ends of a range, and two relations.
		mayPart := l.brackets > 0 || !l.last().Is(",") && comparesTo().MatchString(rest[after:min(len(rest), after+20)])
		if m[0][0] == ',' && m[1][0] != '0' && mayPart {
			break
		}
		digits, length = digits+m[1], after
	}
	if tail := numberTail().FindString(rest[length:min(len(rest), length+40)]); !isScript {
		digits, length = digits+tail, length+len(tail)
	}
	l.add(Number, digits, length)
}

var numberTail = text.Regexp(`\A(?:\.\d+)?(?:e-?\d{1,2}\b)?`)

func (l *lexer) word(rest string) {
	word := identifier().FindString(rest[:min(len(rest), 100)])
	switch {
	case l.last().Is("_") && !l.isApart && strings.Trim(word, "ijk") != "":
		word = word[:1]
	case l.mode == inMath || l.mode == inProse && strings.Index(word, "_") == 1:
		word, _, _ = strings.Cut(word, "_")
	}
	if l.mode != inProse && !connectives[word] || l.last().Is("_") {
		l.add(Name, word, len(word))
		return
	}
	for _, ending := range []string{"'t", "’t", "'s", "’s"} {
		if strings.HasPrefix(rest[len(word):], ending) {
			word += ending
		}
	}
	l.add(Word, strings.ReplaceAll(strings.ToLower(word), "’", "'"), len(word))
}

// connectives are the words that a formula may have.
var connectives = map[string]bool{"and": true, "or": true, "is": true, "for": true, "if": true}

var greek = text.Regexp(`\A\\(?:alpha|beta|gamma|delta|lambda|mu|sigma|tau|theta|(?:var)?phi|omega|min|max|gcd)\z`)

func (l *lexer) command(rest string) {
	rest = rest[:min(len(rest), 200)]
	name := cmp.Or(command().FindString(rest), `\`)
	m := textual().FindStringSubmatch(rest)
	switch {
	case m != nil && (m[1] == "hspace" || strings.HasSuffix(m[1], "color")):
		l.skip(len(m[0]))
	case m != nil && strings.HasSuffix(m[1], "tt"):
		l.add(Literal, strings.NewReplacer(`\`, "", " ", "").Replace(m[2]), len(m[0]))
	case m != nil && identifier().FindString(m[2]) == m[2] && m[2] != "" && !connectives[m[2]]:
		l.add(Name, m[2], len(m[0]))
	case m != nil:
		for _, t := range Tokens(m[2], false) {
			l.isApart = true
			l.add(t.Kind, t.Text, 0)
		}
		l.skip(len(m[0]))
	case name == `\(`, name == `\)`, name == `\[`, name == `\]`:
		l.toggle(inMath, len(name))
	case name == `\ `:
		l.skip(len(name))
	case name == `\ell`:
		l.add(Name, "l", len(name))
	case greek().MatchString(name):
		l.add(Name, name[1:], len(name))
	default:
		l.sign(name)
	}
}

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹"

func (l *lexer) superscript(rest string) {
	raised := rest[:len(rest)-len(strings.TrimLeft(rest, superscripts))]
	digits := strings.Map(func(r rune) rune { return '0' + rune(slices.Index([]rune(superscripts), r)) }, raised)
	l.add(Sign, "^", 0)
	l.add(Number, digits, len(raised))
}
