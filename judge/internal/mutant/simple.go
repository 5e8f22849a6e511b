package mutant

import "unicode"

// simple finds the units of a statement that is no branch or loop.
func (f *file) simple(s span, in scope) {
	bare := s
	if f.at(s.to-1) == ";" {
		bare.to--
	}
	switch {
	case f.is(s.from, "import package use using typedef type mod extern # static constexpr"):
	case f.in("go rust") && f.at(s.from) == "const":
	case f.holdsCode(s):
		f.nested(s, in)
	case f.declares(bare):
		f.initialisers(bare, plain, in)
	case f.in("rust") && bare == s:
		f.add(s, value, plain, in)
	case f.at(s.from) == "return" && in.returnsWide:
		f.add(s, statement, result, in)
	default:
		u := f.add(s, statement, plain, in)
		mayDeclare := f.macroMentions(f.at(s.from), "; vector auto")
		u.noSwitch = u.noSwitch || mayDeclare || f.in("java") && f.is(s.from, "super this") && f.at(s.from+1) == "("
	}
}

// holdsStatements reports whether the brace at i opens a block, and not a literal.
func (f *file) holdsStatements(i int) bool {
	if f.language.opensBlock != nil {
		return f.language.opensBlock(f, i)
	}
	return f.mentions(f.inside(i), ";")
}

func (f *file) holdsCode(s span) bool {
	return s.any(func(i int) bool { return f.at(i) == "{" && f.holdsStatements(i) })
}

// nested parses the closures and blocks within a statement, whose own code is left alone.
func (f *file) nested(s span, in scope) {
	if f.in("javascript") && f.is(s.from, "const let var") && f.at(s.from+2) == "=" && f.isFunctionValue(span{s.from + 3, s.to}) {
		f.definitions = append(f.definitions, definition{span: s, name: f.at(s.from + 1)})
	}
	inner := scope{constant: in.constant}
	for i := s.from; i < s.to; {
		switch {
		case f.in("rust") && f.is(i, "if match"):
			i = max(f.statement(span{i, f.enclosingEnd(i, s.to)}, inner), i+1)
		case f.at(i) != "{" || !f.holdsStatements(i):
			i++
		case f.in("java") && f.at(i-1) == ")" && !f.has(s, "try"): // an anonymous class
			f.declarations(f.inside(i), anyMethod)
			i = f.next(i)
		default:
			f.block(f.inside(i), inner)
			i = f.next(i)
		}
	}
}

// enclosingEnd returns the index of the bracket that closes around token i, or else limit.
func (f *file) enclosingEnd(i, limit int) int { return f.find(span{i, limit}, ") ] }") }

func (f *file) isFunctionValue(s span) bool {
	return f.at(s.from) == "function" || f.at(f.next(s.from)) == "=>"
}

// declares reports whether a statement declares variables, which a block around it would hide.
func (f *file) declares(s span) bool {
	if f.language.declares != nil {
		return f.language.declares(f, s)
	}
	if f.is(s.from, "auto decltype") {
		return true
	}
	if !f.isName(s.from) {
		return false
	}
	i := s.from + 1
	for i < s.to {
		switch {
		case f.generic[i], f.is(i, "* & &&"):
			i++
		case f.is(i, ":: ."), f.tokens.Match(i, "[", "]"):
			i += 2
		default:
			return f.isName(i) || f.at(i) == "(" && f.at(i+1) == "*"
		}
	}
	return false
}

// initialisers adds the values that a declaration gives its variables.
func (f *file) initialisers(s span, role role, in scope) {
	if f.in("go") {
		equals := f.find(s, ":= =")
		in.constant = in.constant || f.at(equals) == "=" // a constant would lose the variable's type
		for _, part := range f.split(span{equals + 1, s.to}, ",") {
			f.goValue(part, role, in)
		}
		return
	}
	if f.in("java") && f.is(s.from, "byte short char") { // only a constant may be narrowed unasked
		in.constant = true
	}
	parts := []span{s}
	if !f.in("rust") {
		parts = f.split(s, ",")
	}
	for _, part := range parts {
		values := []span{{f.find(part, "=") + 1, part.to}}
		if !f.has(part, "=") && f.in("cpp") && f.at(part.to-1) == ")" && part.from < part.to {
			values = f.split(f.inside(f.partner[part.to-1]), ",")
		}
		for _, v := range values {
			if f.is(v.from, "{ | || move") || f.in("c cpp java") && f.has(s, "const final") && f.isConstant(v) {
				continue
			}
			f.add(v, value, role, in).untyped = f.has(s, "auto var") || !f.has(part, "=")
		}
	}
}

// isConstant guesses whether a value is known to the compiler, which may need it for the size of an array.
func (f *file) isConstant(s span) bool {
	return !s.any(func(i int) bool { return f.isName(i) && unicode.IsLower(rune(f.at(i)[0])) && !f.is(i, "int long") })
}
