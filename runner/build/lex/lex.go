// Package lex splits sources into tokens, well enough to find declarations and
// operators without a parser for each language. It accepts any text.
package lex

import (
	"bytes"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// Syntax says how a language hides text from its parser. Each function gives
// the length of what starts rest, or 0. Whatever is left open runs to the end of
// its line or of the source, so that no text is scanned over and over.
type Syntax struct {
	comment    func(rest []byte) int
	literal    func(rest []byte) int
	directives bool // as in C
	scripted   bool // JavaScript's regular expressions and template strings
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

const (
	blockComment = `/\*.*?(?:\*/|$)`
	doubleQuoted = `"(?:[^"\\\n]|\\\r?.)*"?`
	singleQuoted = `'(?:[^'\\\n]|\\\r?.)*'?`
)

var (
	number        = prefix("0123456789", `\d(?:\w|'\w)*`) // C++ separates digits with '
	regexpLiteral = prefix("/", `/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\]?)*/?`)
	templatePart  = prefix("`}", ".(?:[^`\\\\]|\\\\.)*?(?:`|\\$\\{|\\\\?$)")
)

// Lex splits a source into tokens. Of the operators, only == => :: ++ and -- are longer than a byte.
func (s Syntax) Lex(source []byte) Tokens {
	var ts Tokens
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
		case s.scripted && c == '/' && !EndsOperand(ts.At(len(ts)-1)):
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
		ts, i, startLine = append(ts, t), i+n, false
	}
	return ts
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
	if s.directives {
		if n = number(rest); n > 0 {
			return n, false
		}
	}
	for n < len(rest) && isWordByte(rest[n]) {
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
