package mutant

// definition is a function or a class, which is dead unless live code names it.
type definition struct {
	span
	name     string
	implicit bool // the language calls it without naming it
}

const classWords = "class struct union enum interface record impl trait"

func parseDeclarations(f *file) { f.declarations(f.all(), "") }

// declarations finds the functions of a file or a class. Owner is the class's name.
func (f *file) declarations(s span, owner string) {
	from := s.from
	for i := s.from; i < s.to; i = f.next(i) {
		if f.in("go") && f.tokens[i].StartLine && f.is(i, "func type var const import") {
			from = i
		}
		switch f.at(i) {
		case ";":
			f.prototype(span{from, i})
			from = i + 1
		case "{":
			if f.declaration(span{from, i}, owner) {
				from = f.next(i)
			}
		}
	}
}

// prototype keeps a C function's declaration from counting as a use of it.
func (f *file) prototype(s span) {
	if f.in("c cpp") && f.at(s.to-1) == ")" && !f.has(s, "=") {
		if name := f.partner[s.to-1] - 1; name > s.from && f.is(name-1, "void int long bool double ll *") {
			f.definitions = append(f.definitions, definition{span: s, name: f.at(name)})
		}
	}
}

// declaration parses the braces that follow a header. It returns false if they hold only data.
func (f *file) declaration(header span, owner string) bool {
	body := f.inside(header.to)
	whole := span{header.from, body.to + 1}
	keyword := f.find(header, classWords)
	isFunction := f.has(header, "(") && !f.has(header, "record") && (!f.has(header, "impl") || f.has(header, "fn"))
	switch {
	case f.has(header, "macro_rules"):
	case f.in("go") && (!f.has(header, "func") || f.is(header.to-1, "struct interface")):
		return false
	case f.in("cpp") && f.has(header, "namespace"), f.in("rust") && f.has(header, "mod") && !isFunction:
		f.declarations(body, "")
	case isFunction && (!f.has(header, "=") || f.has(header, "operator") || f.holdsStatements(header.to)):
		f.function(header, owner)
	case keyword < header.to:
		name := f.className(span{keyword, header.to})
		declaresVariable := f.in("c cpp") && f.at(whole.to) != ";"
		f.definitions = append(f.definitions, definition{whole, name, declaresVariable || f.tokens[body.from:body.to].Has(f.tokens[header.to].Depth+1, "main", "(")})
		if f.has(header, "for") {
			name = anyMethod
		}
		f.declarations(body, name)
	case f.in("java") && f.at(header.to-1) == "static":
		f.block(body, scope{})
	default:
		return false
	}
	return true
}

// anyMethod is the owner of the methods that implement a Rust trait, which operators and loops may call.
const anyMethod = "*"

func (f *file) className(header span) string {
	i := header.from + 1
	if word := f.find(header, "for"); word < header.to {
		i = word + 1
	}
	for i < header.to && (f.generic[i] || !f.isName(i)) {
		i++
	}
	return f.at(i)
}

func (f *file) function(header span, owner string) {
	const calledUnnamed = "main init constructor compareTo compare equals hashCode toString run iterator hasNext " +
		"begin end Len Less Swap Push Pop String"
	body := f.inside(header.to)
	name := f.functionName(header)
	implicit := owner == anyMethod || name == owner || among(name, calledUnnamed) || f.has(header, "operator Override =")
	f.definitions = append(f.definitions, definition{span{header.from, body.to + 1}, name, implicit})
	in := scope{constant: f.has(header, "constexpr consteval") || f.in("rust") && f.has(header, "const")}
	switch {
	case f.in("java"):
		in.returnsWide = f.at(f.find(header, "(")-2) == "long"
	case f.in("go rust"):
		in.returnsWide = f.is(header.to-1, "int64 i64") && f.is(header.to-2, ") ->")
	}
	f.functionBody(body, in)
}

func (f *file) functionName(header span) string {
	keyword := f.find(header, "fn func")
	if f.in("go rust") && keyword < header.to {
		if f.at(keyword+1) == "(" { // a receiver
			return f.at(f.next(keyword + 1))
		}
		return f.at(keyword + 1)
	}
	open := f.find(header, "(")
	for f.at(open-2) == "@" || f.is(open-1, "__attribute__ requires decltype") {
		open = f.find(span{f.next(open), header.to}, "(")
		if open == header.to {
			break
		}
	}
	return f.at(open - 1)
}

func (f *file) functionBody(body span, in scope) {
	f.block(body, in)
	if len(f.units) == 0 || !in.returnsWide || !f.in("rust") {
		return
	}
	if tail := f.units[len(f.units)-1]; tail.form == value && tail.to == body.to {
		tail.role = result
	}
}
