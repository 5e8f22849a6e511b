package mutant

import "strings"

func languagePython() *language {
	expression := switchText{open: "(", branch: "(%[2]s) if judge_mutant == %[1]d else", other: "(", close: "))"}
	return &language{
		id: "python", singles: 20, support: supportPython, parse: parsePython,
		operators: ":= ** // //= **=", noOp: "pass", falseText: "False",
		switches: map[form]switchText{
			statement: {open: "if 0: pass", branch: "elif judge_mutant == %d: %s", other: "else: "},
			condition: expression,
			value:     expression,
		},
	}
}

// supportPython avoids open, which the function harness would take for reading stdin.
func supportPython(f *file) []insertion {
	first := 0
	for first < len(f.tokens) && (!f.tokens[first].StartLine || f.tokens[first].Literal || f.tokens.Match(first, "from", "__future__")) {
		first = f.next(first)
	}
	return []insertion{{f.offsetOf(first), `judge_mutant = int(__import__("io").FileIO(FILE_NAME).readall()) ` +
		`if __import__("os").path.exists(FILE_NAME) else 0` + "\n"}}
}

// pythonLines holds the logical lines that are still to be parsed.
type pythonLines struct {
	*file
	lines []span
}

func parsePython(f *file) {
	p := &pythonLines{file: f}
	for i := 0; i < len(f.tokens); i = f.next(i) {
		if f.tokens[i].StartLine {
			p.lines = append(p.lines, span{from: i})
		}
		p.lines[len(p.lines)-1].to = f.next(i)
	}
	p.suite(-1, scope{})
}

func (p *pythonLines) indentOf(line span) string {
	offset := p.tokens[line.from].Offset
	return p.text[p.lineStart(offset):offset]
}

// suite parses the lines that are indented further than outer, and returns the index after them, or 0.
func (p *pythonLines) suite(outer int, in scope) (end int) {
	for len(p.lines) > 0 && len(p.indentOf(p.lines[0])) > outer {
		line := p.lines[0]
		p.lines = p.lines[1:]
		end = p.line(line, in)
	}
	return end
}

func (p *pythonLines) line(line span, in scope) (end int) {
	indent := p.indentOf(line)
	colon := p.find(line, ":")
	opensSuite := p.is(line.from, "if elif else for while def class try except finally with async") || colon == line.to-1
	if !opensSuite || colon == line.to {
		p.statements(line, indent, in)
		return line.to
	}
	first := len(p.units)
	header := span{line.from + 1, colon}
	test := &unit{}
	switch p.at(line.from) {
	case "if", "elif":
		test = p.add(header, condition, plain, in)
	case "while":
		p.add(header, condition, loopTest, in)
		in.inLoop = true
	case "for":
		p.add(span{p.find(header, "in") + 1, colon}, value, loopRange, in)
		in.inLoop = true
	case "def", "class":
		in = scope{}
	}
	p.statements(span{colon + 1, line.to}, indent+" ", in)
	body := span{colon + 1, max(line.to, p.suite(len(indent), in))}
	switch p.at(line.from) {
	case "if", "elif":
		p.markLast(body.to)
		if p.isSpecialCase(header, body) {
			test.role = guard
		}
	case "while", "for":
		p.markLast(body.to)
		p.dropIfOnlyReading(first, body)
	case "def", "class":
		name := p.at(line.from + 1)
		p.definitions = append(p.definitions, definition{span{line.from, body.to}, name, strings.HasPrefix(name, "__")})
	}
	return body.to
}

func (p *pythonLines) statements(s span, indent string, in scope) {
	if p.is(s.from, "import from global nonlocal @") {
		return
	}
	parts := p.split(s, ";")
	for _, part := range parts {
		u := p.add(part, statement, plain, in)
		u.indent = indent
		u.noSwitch = u.noSwitch || len(parts) > 1
	}
}
