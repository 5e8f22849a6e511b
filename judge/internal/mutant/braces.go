package mutant

import (
	"slices"

	"example.com/cpjudge/runner/build/lex"
)

// This file finds the statements of the languages with braces. It needs only
// to tell where they start and end, and passes over what it does not know.

func parseStatements(f *file) { f.block(f.all(), scope{}) }

func (f *file) block(s span, in scope) {
	for s.from < s.to {
		s.from = max(f.statement(s, in), f.next(s.from))
	}
}

// statement parses the first statement of s, and returns the index after it.
func (f *file) statement(s span, in scope) int {
	i := s.from
	in.depth++
	switch {
	case i >= s.to || in.depth > maxNesting:
		return s.to
	case f.at(i) == "{":
		f.block(f.inside(i), in)
		return f.next(i)
	case f.at(i) == "if":
		return f.ifStatement(s, in)
	case f.is(i, "for while") || f.in("rust") && f.at(i) == "loop" || f.isLoopMacro(i):
		return f.loop(s, in)
	case f.at(i) == "do" && !f.in("go"):
		in.inLoop = true
		return f.statement(span{i + 1, s.to}, in) // its while is then taken for a loop with no body
	case f.in("rust") && f.at(i) == "match":
		return f.match(s, in)
	case f.is(i, "switch synchronized catch") || f.in("go") && f.at(i) == "select":
		header, body := f.header(s)
		in.inLoop, in.tagless = false, f.in("go") && f.at(i) == "switch" && (header.from == header.to || f.at(header.to-1) == ";")
		return f.statement(span{body, s.to}, in)
	case f.is(i, "case default") && !f.in("rust"):
		end := f.find(s, ": ->")
		if f.at(end) == "->" { // the arm may be a value
			return f.statementEnd(s)
		}
		if in.tagless && !f.has(span{i, end}, ",") {
			f.add(span{i + 1, end}, condition, plain, in)
		}
		return end + 1
	case f.is(i, "; else try finally unsafe export async '"):
		return i + 1
	case f.isName(i) && f.at(i+1) == ":": // a label
		return i + 2
	case f.startsDefinition(s):
		open := f.find(s, "{")
		f.declaration(span{i, open}, "")
		return f.next(open)
	}
	end := f.statementEnd(s)
	f.simple(span{i, end}, in)
	return end
}

func (f *file) startsDefinition(s span) bool {
	return f.is(s.from, f.language.definers) && f.isName(s.from+1) && f.at(f.find(s, "{ ; =")) == "{" && f.has(s, "{")
}

func (f *file) isLoopMacro(i int) bool {
	return f.at(i+1) == "(" && slices.ContainsFunc(f.macros[f.at(i)], func(t lex.Token) bool {
		return t.Text == "for" || f.macroMentions(t.Text, "for")
	})
}

// header returns what stands between the keyword that starts s and its body, and the index of that body.
func (f *file) header(s span) (header span, body int) {
	i := s.from + 1
	if !f.in("go rust") {
		if f.is(i, "constexpr await") && f.at(i+1) == "(" {
			return span{i, i}, f.next(i + 1)
		}
		if f.at(i) != "(" {
			return span{i, i}, i
		}
		return f.inside(i), f.next(i)
	}
	body = f.find(span{i, s.to}, "{")
	for body < s.to && f.continuesHeader(f.next(body)) {
		body = f.find(span{f.next(body), s.to}, "{")
	}
	return span{i, body}, body
}

// continuesHeader reports whether the braces before token i were those of a literal or a pattern.
func (f *file) continuesHeader(i int) bool {
	return !f.tokens.At(i).StartLine && (f.is(i, "{ = == != && || in") || f.in("go") && f.is(i, "[ ("))
}

func (f *file) ifStatement(s span, in scope) int {
	header, body := f.header(s)
	parts := f.split(header, ";")
	test := f.condition(parts[len(parts)-1], plain, in)
	end := f.statement(span{body, s.to}, in)
	inner := f.withoutBraces(span{body, end})
	f.markLast(inner.to)
	if f.isSpecialCase(test.span, inner) {
		test.role = guard
	}
	if end < s.to && f.at(end) == "else" {
		in.depth-- // a chain of else if is no nesting
		return f.statement(span{end + 1, s.to}, in)
	}
	return end
}

func (f *file) withoutBraces(s span) span {
	if s.from < s.to && f.at(s.from) == "{" {
		return f.inside(s.from)
	}
	return s
}

// condition adds a unit, unless s declares a variable or holds statements.
func (f *file) condition(s span, role role, in scope) *unit {
	if f.has(s, "let =") || f.holdsCode(s) {
		return &unit{}
	}
	return f.add(s, condition, role, in)
}

func (f *file) loop(s span, in scope) int {
	first := len(f.units)
	header, body := f.header(s)
	parts := f.split(header, ";")
	isWhile := f.is(s.from, "while loop") || f.in("go") && len(parts) == 1 && !f.has(header, "range")
	switch {
	case f.holdsCode(header):
	case isWhile:
		f.condition(header, loopTest, in)
	case f.at(s.from) != "for":
		arguments, overContainer := f.split(header, ","), f.macroMentions(f.at(s.from), ": begin")
		if len(arguments) > 1 && !f.mentions(arguments[0], "[") && !overContainer {
			f.add(arguments[len(arguments)-1], value, loopLimit, in)
		}
	case len(parts) == 3:
		f.initialisers(parts[0], loopStart, in)
		f.condition(parts[1], loopTest, in)
	case f.in("rust"):
		f.rustRange(span{f.find(header, "in") + 1, header.to}, in)
	case f.in("go"):
		f.goValue(span{f.find(header, "range") + 1, header.to}, loopRange, in)
	}
	in.inLoop = true
	end := f.statement(span{body, s.to}, in)
	if isWhile || len(parts) == 1 {
		f.markLast(f.withoutBraces(span{body, end}).to)
	}
	f.dropIfOnlyReading(first, span{body, end})
	return end
}

// rustRange adds the bounds of a range apart, since a..b and a..=b differ in type.
func (f *file) rustRange(s span, in scope) {
	if f.at(s.from) == "(" && s.from < s.to {
		s = f.inside(s.from)
	}
	if bounds := f.split(s, ".. ..="); len(bounds) == 2 {
		f.add(bounds[0], value, loopStart, in)
		f.add(bounds[1], value, loopLimit, in)
	}
}

// match parses the arms of Rust's match.
func (f *file) match(s span, in scope) int {
	_, body := f.header(s)
	if body >= s.to {
		return s.to
	}
	for arms := f.inside(body); f.has(arms, "=>"); {
		arm := span{f.find(arms, "=>") + 1, arms.to}
		if f.at(arm.from) != "{" {
			arm.to = f.find(arm, ",")
		}
		arms.from = max(f.statement(arm, in), arm.from)
	}
	return f.next(body)
}

// statementEnd returns the index after the simple statement that starts s, and after its semicolon.
func (f *file) statementEnd(s span) int {
	for i := s.from; i < s.to; i = f.next(i) {
		if f.at(i) == ";" {
			return i + 1
		}
		if i > s.from && f.tokens[i].StartLine && f.endsLine(i-1) {
			return i
		}
	}
	return s.to
}

// endsLine reports whether a line break after token i stands for a semicolon.
func (f *file) endsLine(i int) bool {
	complete := f.endsOperand(i) || f.is(i, "} ] break continue return")
	continued := !f.tokens.At(i+1).IsWord() && !f.is(i+1, "++ -- {") || f.is(i+1, "in instanceof")
	return complete && (f.in("go") || f.in("javascript") && !continued)
}
