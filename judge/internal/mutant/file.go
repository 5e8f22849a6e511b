package mutant

import (
	"bytes"
	"strings"

	"example.com/cpjudge/runner/build/lex"
)

// file is one source file, and what has been found out about it.
type file struct {
	path, name string // in the source's FS, and as shown to the user
	text       string
	language   *language

	tokens    lex.Tokens // with whole operators, and without C's directives or what they leave out
	partner   []int      // for a bracket, the index of the other one; otherwise the token's own
	generic   []bool     // the token is a bracket of a template or a generic, or lies between two
	flat      string     // the text with only the tokens, at their offsets, on one line
	macros    map[string]lex.Tokens
	wideNames map[string]bool // the source's own names for 64-bit types

	uniformPairs bool // see pairsAreUniform

	units       []*unit
	definitions []definition
	live        []bool // the token may run, and does more than read input
}

// span is the tokens from one index up to, but without, another.
type span struct{ from, to int }

// newFile parses text. One whose brackets do not match has no tokens.
func newFile(path, name, text string, l *language) *file {
	f := &file{path: path, name: name, text: text, language: l}
	f.tokens, f.macros = preprocess(l.syntax.Lex([]byte(text)))
	f.joinTokens()
	if !f.matchBrackets() {
		f.tokens = nil
	}
	f.markGenerics()
	flat := bytes.Repeat([]byte(" "), len(text))
	for _, t := range f.tokens {
		copy(flat[t.Offset:], t.Text)
	}
	f.flat = string(flat)
	f.wideNames = map[string]bool{}
	for _, a := range f.aliases() {
		f.wideNames[a.name] = true
	}
	f.uniformPairs = f.pairsAreUniform()
	l.parse(f)
	return f
}

// among reports whether word is in a list of words with single spaces between them.
func among(word, list string) bool {
	for item := range strings.SplitSeq(list, " ") {
		if item == word {
			return true
		}
	}
	return false
}

func (f *file) at(i int) string { return f.tokens.At(i).Text }

func (f *file) is(i int, list string) bool { return among(f.at(i), list) }

func (f *file) in(languages string) bool { return among(f.language.id, languages) }

func (f *file) isNumber(i int) bool { return f.at(i) != "" && '0' <= f.at(i)[0] && f.at(i)[0] <= '9' }

func (f *file) isName(i int) bool {
	const keywords = "return case in of not and or is if else for while do yield await throw typeof new delete lambda " +
		"range match as mut move instanceof goto break continue assert let"
	return f.tokens.At(i).IsWord() && !f.isNumber(i) && !f.is(i, keywords)
}

// endsOperand reports whether an operator after token i has two operands.
func (f *file) endsOperand(i int) bool {
	switch f.at(i) {
	case ")":
		return !f.isCast(f.partner[i])
	case "]":
		return f.at(i-1) != "["
	}
	return f.isName(i) || f.isNumber(i) || f.tokens.At(i).Literal || f.is(i, "++ --")
}

// isCast reports whether the parenthesis at i holds a numeric type or a pointer type.
func (f *file) isCast(i int) bool {
	const types = "int long short char double float unsigned size_t ll ull int64_t uint64_t __int128 *"
	return f.in("c cpp java") && f.at(i) == "(" && !f.isName(i-1) && f.is(f.partner[i]-1, types)
}

// next returns the index after token i, or after its partner if it opens a bracket.
func (f *file) next(i int) int {
	if i >= len(f.tokens) {
		return i + 1
	}
	return max(i, f.partner[i]) + 1
}

// inside returns what the bracket at i holds.
func (f *file) inside(i int) span { return span{i + 1, f.partner[i]} }

// find returns the first of the listed tokens that is in no bracket of s, or s.to.
func (f *file) find(s span, list string) int {
	for i := s.from; i < s.to; i = f.next(i) {
		if !f.generic[i] && f.is(i, list) {
			return i
		}
	}
	return s.to
}

func (f *file) has(s span, list string) bool { return f.find(s, list) < s.to }

// mentions is has for any depth.
func (f *file) mentions(s span, list string) bool {
	for i := s.from; i < s.to; i++ {
		if f.is(i, list) {
			return true
		}
	}
	return false
}

// split cuts s at the listed tokens that are in no bracket.
func (f *file) split(s span, list string) (parts []span) {
	for s.from <= s.to {
		end := f.find(s, list)
		parts = append(parts, span{s.from, end})
		s.from = end + 1
	}
	return parts
}

// offsets returns where a span that is not empty starts and ends in the text.
func (f *file) offsets(s span) (start, end int) {
	return f.tokens[s.from].Offset, f.tokens[s.to-1].End()
}

// code returns a span's text on one line.
func (f *file) code(s span) string {
	if s.from >= s.to {
		return ""
	}
	start, end := f.offsets(s)
	return f.flat[start:end]
}

// lineStart returns the offset of the line that holds an offset.
func (f *file) lineStart(offset int) int { return strings.LastIndexByte(f.text[:offset], '\n') + 1 }
