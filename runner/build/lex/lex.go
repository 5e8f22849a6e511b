// Package lex splits sources into tokens, well enough to find declarations and
// operators without a parser for each language. It accepts any text.
package lex

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// Syntax says how a language hides text from its parser. Each function gives
// the length of what starts rest, or 0. Whatever is left open runs to the end of
// its line or of the source, so that no text is scanned over and over.
type Syntax struct {
	comment    func(rest []byte) int
	literal    func(rest []byte) int
	directives bool   // as in C
	pragma     string // opens a comment that the compiler obeys
	scripted   bool   // JavaScript's regular expressions and template strings
}

// prefix matches a pattern, which is tried only on text that starts with one of
// the bytes in first.
func prefix(first, pattern string) func([]byte) int {
	re := text.Regexp(`^(?s:` + pattern + `)`)
	return func(rest []byte) int {
		if strings.IndexByte(first, rest[0]) < 0 {
			return 0
		}
		return len(re().Find(rest))
	}
}

// plainString is doubleQuoted or singleQuoted, but quick enough for the tables that programs hold.
func plainString(rest []byte) int {
	if rest[0] != '"' && rest[0] != '\'' {
		return 0
	}
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case rest[0]:
			return i + 1
		case '\n':
			return i
		case '\\':
			i += max(1, joinedLine(rest[i:])-1)
		}
	}
	return len(rest)
}

const (
	blockComment = `/\*.*?(?:\*/|$)`
	doubleQuoted = `"(?:[^"\\\n]|\\\r?.)*"?`
	singleQuoted = `'(?:[^'\\\n]|\\\r?.)*'?`
)

var (
	regexpLiteral = prefix("/", `/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\]?)*/?`)
	templatePart  = prefix("`}", ".(?:[^`\\\\]|\\\\.)*?(?:`|\\$\\{|\\\\?$)")
)

// Lex splits a source into tokens. Of the operators, only == => :: ++ and -- are longer than a byte.
func (s Syntax) Lex(source []byte) Tokens { return slices.Collect(s.scan(source)) }

// scan is Lex for those who keep few of the tokens, or stop early.
func (s Syntax) scan(source []byte) iter.Seq[Token] {
	return func(yield func(Token) bool) { s.each(source, yield) }
}

func (s Syntax) each(source []byte, yield func(Token) bool) {
	var previous Token
	var open []byte // brackets; $ for the ${ of a template string
	startLine, directive := true, false
	for i := 0; i < len(source); {
		rest, c := source[i:], source[i]
		if n := s.blank(rest); n > 0 {
			if c == '\n' {
				startLine, directive = true, false
			}
			i += n
			continue
		}
		directive = directive || s.directives && startLine && c == '#'
		t := Token{Offset: i, Depth: len(open), StartLine: startLine, Directive: directive}
		resumes := c == '}' && bytes.HasSuffix(open, []byte("$"))
		var n int
		switch {
		case s.scripted && (c == '`' || resumes):
			if resumes {
				open = open[:len(open)-1]
			}
			n, t.Literal = max(templatePart(rest), 1), true
			if bytes.HasSuffix(rest[:n], []byte("${")) {
				open = append(open, '$')
			}
		case s.scripted && c == '/' && !EndsOperand(previous):
			n, t.Literal = regexpLiteral(rest), true
		default:
			n, t.Literal = s.tokenLength(rest)
		}
		t.Text = string(rest[:n])
		switch {
		case directive || t.Literal:
		case c == '(' || c == '[' || c == '{':
			open = append(open, c)
		case (c == ')' || c == ']' || c == '}') && len(open) > 0:
			open = open[:len(open)-1]
			t.Depth--
		}
		if !yield(t) {
			return
		}
		previous, i, startLine = t, i+n, false
	}
}

var joinedLine = prefix(`\`, `\\\r?\n`)

// blank gives the length of the white space or comment that starts rest.
func (s Syntax) blank(rest []byte) int {
	if rest[0] <= ' ' {
		return 1
	}
	return max(joinedLine(rest), s.comment(rest))
}

func (s Syntax) tokenLength(rest []byte) (n int, literal bool) {
	if n = s.literal(rest); n > 0 {
		return n, true
	}
	isNumber := s.directives && '0' <= rest[0] && rest[0] <= '9'
	for n < len(rest) && isWordByte(rest[n]) {
		if isNumber && n+2 < len(rest) && rest[n+1] == '\'' && isWordByte(rest[n+2]) { // C++ separates digits so
			n++
		}
		n++
	}
	if n == 0 && len(rest) > 1 {
		switch string(rest[:2]) {
		case "==", "=>", "::", "++", "--":
			n = 2
		}
	}
	return max(n, 1), false
}

// EndsOperand reports whether a JavaScript expression can end with t.
func EndsOperand(t Token) bool {
	switch t.Text {
	case ")", "]", "}", "++", "--":
		return true
	case "return", "typeof", "case", "in", "of", "else", "do", "void", "yield", "await", "new", "var", "let", "const", "function", "class":
		return false
	}
	return t.IsWord() || t.Literal && !strings.HasSuffix(t.Text, "${")
}
