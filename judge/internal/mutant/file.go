package mutant

import (
	"bytes"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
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
	deadAround  []int // for each token, how many definitions around it are unused or only read input
}

// span is the tokens from one index up to, but without, another.
type span struct{ from, to int }

// any reports whether the index of some token passes a test.
func (s span) any(test func(i int) bool) bool {
	for i := s.from; i < s.to; i++ {
		if test(i) {
			return true
		}
	}
	return false
}

func (f *file) all() span { return span{0, len(f.tokens)} }

// parse finds the units and the definitions. A file whose brackets do not match has no tokens.
func (f *file) parse() {
	f.tokens, f.macros = preprocess(f.language.syntax.Lex([]byte(f.text)))
	f.joinTokens()
	if !f.matchBrackets() {
		f.tokens = nil
	}
	f.markGenerics()
	flat := bytes.Repeat([]byte(" "), len(f.text))
	for _, t := range f.tokens {
		copy(flat[t.Offset:], t.Text)
	}
	f.flat = string(flat)
	f.wideNames = lists.Set(lists.Map(f.aliases(), func(a alias) string { return a.name }))
	f.uniformPairs = f.pairsAreUniform()
	f.language.parse(f)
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
	return s.any(func(i int) bool { return f.is(i, list) })
}

// macroMentions reports whether a name is that of a macro with one of the listed tokens.
func (f *file) macroMentions(name, list string) bool {
	return slices.ContainsFunc(f.macros[name], func(t lex.Token) bool { return among(t.Text, list) })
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
