package mutant

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/lex"
	"example.com/cpjudge/runner/files/text"
)

// This file makes 32-bit integers of 64-bit ones.

// wideLength returns how many tokens of a built-in 64-bit type of C or Java stand at i.
func wideLength(ts lex.Tokens, i int) int {
	length := 0
	for ts.Match(i+length, "long") {
		length++
	}
	switch {
	case ts.Match(i-1, "long") || ts.Match(i-1, "::") || ts.Match(i+length, "double"):
		return 0
	case length > 0 && ts.Match(i+length, "int"):
		return length + 1
	case length == 0 && ts.Match(i, "int64_t"):
		return 1
	}
	return length
}

// typeAt is wideLength for the file's own names for such types too.
func (f *file) typeAt(i int) int {
	if f.isName(i) && f.wideNames[f.at(i)] && f.at(i) != "int" {
		return 1
	}
	return wideLength(f.tokens, i)
}

// narrowedOperand drops the suffix or the cast that makes a calculation 64 bits wide.
func (n *finder) narrowedOperand(i int) {
	if !n.in("c cpp java") {
		return
	}
	var m *mistake
	digits := strings.TrimRight(n.at(i), "lL")
	switch length := n.typeAt(i + 1); {
	case n.isNumber(i) && digits != n.at(i) && len(digits) < 10 && (n.is(i+1, "* << +") || n.is(i-1, "*") || n.isSumStart(i)):
		m = n.replace("int32", one(i), digits)
	case length > 0 && n.at(i) == "(" && n.partner[i] == i+length+1 && !n.isName(i-1):
		m = n.replace("int32", n.inside(i), "int")
	case n.at(i) == "static_cast" && n.typeAt(i+2) > 0:
		m = n.replace("int32", span{i + 2, i + 2 + n.typeAt(i+2)}, "int")
	}
	if m != nil && n.unit.untyped { // a conditional expression would widen it again
		m.unit = nil
	}
}

// isSumStart reports whether token i is the last argument of accumulate, and so gives the sum its type.
func (n *finder) isSumStart(i int) bool {
	return n.at(i+1) == ")" && n.is(n.partner[i+1]-1, "accumulate reduce")
}

// narrowedResult wraps a function's result around, as a 32-bit sum would. It serves
// the languages in which a narrower variable seldom builds.
func (n *finder) narrowedResult() {
	s := span{n.unit.from, n.find(n.unit.span, ";")}
	if n.at(s.from) == "return" {
		s.from++
	}
	if n.language.truncation != "" && n.unit.role == result && s.from < s.to && !n.isConstant(s) {
		n.replace("int32", s, fmt.Sprintf(n.language.truncation, n.code(s)))
	}
}

// narrowedTypes returns the mistakes that change a type, which no switch can.
func (f *file) narrowedTypes(e entryPoints) (found []*mistake) {
	if f.in("c cpp") {
		found = f.narrowedAliases()
	}
	if f.in("c cpp java") {
		found = append(found, f.narrowedVariables()...)
	}
	if f.in("go java rust") && e.function == nil { // a function must keep its signature
		found = append(found, f.narrowedThroughout()...)
	}
	return found
}

func (f *file) narrowing(ts lex.Tokens, early bool) *mistake {
	edit := text.Splice{Start: ts[0].Offset, End: ts[len(ts)-1].End(), Text: "int"}
	return &mistake{file: f, kind: "int32", early: early, edits: []text.Splice{edit}}
}

// alias is a name that a C source gives to a 64-bit type.
type alias struct {
	name string
	wide lex.Tokens
}

func (f *file) aliases() (found []alias) {
	for name, body := range f.macros {
		if len(body) > 0 && wideLength(body, 0) == len(body) {
			found = append(found, alias{name, body})
		}
	}
	for i := range f.tokens {
		length := wideLength(f.tokens, i)
		switch {
		case length == 0:
		case f.at(i-1) == "typedef" && f.at(i+length+1) == ";":
			found = append(found, alias{f.at(i + length), f.tokens[i : i+length]})
		case f.at(i-3) == "using" && f.at(i+length) == ";":
			found = append(found, alias{f.at(i - 2), f.tokens[i : i+length]})
		}
	}
	return found
}

func (f *file) narrowedAliases() (found []*mistake) {
	for _, a := range f.aliases() {
		if f.all().any(func(i int) bool { return f.isLive(i) && f.at(i) == a.name && !f.is(i+1, "; =") }) {
			found = append(found, f.narrowing(a.wide, true))
		}
	}
	return found
}

// narrowedVariables changes the type in one declaration of variables.
func (f *file) narrowedVariables() (found []*mistake) {
	for i := range f.tokens {
		length := f.typeAt(i)
		if length == 0 || !f.isLive(i) {
			continue
		}
		start, name := i, i+length
		if f.in("cpp") && f.tokens.Match(i-2, "vector", "<") && f.at(name) == ">" {
			start, name = i-2, name+1
		}
		declared := (start == 0 || f.is(start-1, "; { } static")) && f.isName(name) && (start < i || f.at(name+1) != "(")
		if declared && (!f.in("java") || f.tokens.Match(name+1, "=", "0")) { // Java will not narrow a value unasked
			found = append(found, f.narrowing(f.tokens[i:i+length], false))
		}
	}
	return found
}

// narrowedThroughout changes every 64-bit type of a language that does not mix widths.
func (f *file) narrowedThroughout() []*mistake {
	pairs := strings.Fields(f.language.narrower)
	m := &mistake{file: f, kind: "int32", early: true}
	used := false
	for i, t := range f.tokens {
		if !f.isLive(i) && f.in("java") { // such as a reader that has both nextInt and nextLong
			continue
		}
		if at := slices.Index(pairs, t.Text); at >= 0 && at%2 == 0 {
			m.edits = append(m.edits, text.Splice{Start: t.Offset, End: t.End(), Text: pairs[at+1]})
			used = used || f.isLive(i)
		} else if f.isNumber(i) && (strings.HasSuffix(t.Text, "L") || strings.HasSuffix(t.Text, "i64")) {
			narrow := strings.NewReplacer("L", "", "i64", "i32").Replace(t.Text)
			m.edits = append(m.edits, text.Splice{Start: t.Offset, End: t.End(), Text: narrow})
		}
	}
	if !used {
		return nil
	}
	return []*mistake{m}
}
