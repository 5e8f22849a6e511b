package similar

import "slices"

// macro is what a #define or the alias of a type stands for.
type macro struct {
	body       []word
	parameters map[string]int // each one's position; nil if it takes no brackets
	variadic   bool           // its last parameter takes the rest of the arguments
	active     bool           // it is being expanded, and so stands for itself
}

// Expanding may read and write leastWork words, and workPerWord more for each word of the source.
// Beyond that, or beyond maxNesting, macros stay as they are written.
const (
	leastWork   = 10_000
	workPerWord = 4
	maxNesting  = 64
)

type expander struct {
	macros  map[string]*macro
	work    int // that is left
	nesting int
}

// expanded returns the files with their macros and aliases spelt out, or nil if they define none.
// It follows no #if or #include: the headers come first, and every definition holds from its line on.
func expanded(files []file) []file {
	e := expander{macros: map[string]*macro{}, work: leastWork}
	out := slices.Clone(files)
	for _, headers := range []bool{true, false} {
		for i, f := range files {
			if f.header == headers {
				out[i].words = e.expandFile(f.words)
			}
		}
	}
	if len(e.macros) == 0 {
		return nil
	}
	return out
}

func (e *expander) expandFile(words []word) (out []word) {
	e.work += workPerWord * len(words)
	done := 0
	for i := 0; i < len(words); {
		name, m, length := definition(words[i:])
		if name != "" {
			out = e.expand(out, words[done:i])
			e.macros[name], done = m, i+length
		}
		i += length
	}
	if len(e.macros) == 0 {
		return words
	}
	return e.expand(out, words[done:])
}

// definition reads the one that starts the words, if any, and says how many it has read. An #undef has no macro.
func definition(words []word) (name string, m *macro, length int) {
	switch first := words[0]; {
	case first.Directive:
		length = lengthUntil(words, 1, func(w word) bool { return w.StartLine })
		name, m = directive(words[1:length])
	case first.is("typedef", "using", "type", "typealias"):
		length = lengthUntil(words, 2, func(w word) bool {
			return w.is(";", "{") || w.StartLine && first.Text != "typedef"
		})
		if length == len(words) || words[length].Text != "{" {
			name, m = alias(first, words[1:length])
		}
	}
	return name, m, max(length, 1)
}

// lengthUntil returns the index of the first word, from a given one on, that ends something; or else their number.
func lengthUntil(words []word, from int, ends func(word) bool) int {
	for from < len(words) && !ends(words[from]) {
		from++
	}
	return min(from, len(words))
}

// alias reads what follows the keyword in "typedef long L", "using L = long" or Go's "type L int".
func alias(keyword word, rest []word) (name string, m *macro) {
	last := len(rest) - 1
	switch {
	case last < 1:
	case keyword.Text == "typedef":
		if rest[last].isName() && rest[last-1].Text != "," {
			return rest[last].Text, &macro{body: rest[:last]}
		}
	case !rest[0].isName():
	case rest[1].Text == "=":
		return rest[0].Text, &macro{body: rest[2:]}
	case keyword.Text == "type" && keyword.StartLine && last == 1:
		return rest[0].Text, &macro{body: rest[1:]}
	}
	return "", nil
}

// directive reads what follows the # of a line.
func directive(line []word) (name string, m *macro) {
	switch {
	case len(line) < 2 || !line[0].is("define", "undef"):
		return "", nil
	case line[0].Text == "undef":
		return line[1].Text, nil
	}
	name, rest := line[1].Text, line[2:]
	end := slices.IndexFunc(rest, func(w word) bool { return w.Text == ")" })
	if end < 0 || rest[0].Text != "(" || rest[0].Offset != line[1].End() {
		return name, &macro{body: rest}
	}
	m = &macro{body: rest[end+1:], parameters: map[string]int{}}
	for i, w := range rest[:end] {
		switch {
		case w.isName():
			m.parameters[w.Text] = len(m.parameters)
		case w.Text == "." && !m.variadic:
			m.variadic = true
			if !rest[i-1].isName() {
				m.parameters["__VA_ARGS__"] = len(m.parameters)
			}
		}
	}
	return name, m
}

// expand appends the words to out, with what their macros stand for.
func (e *expander) expand(out, words []word) []word {
	e.nesting++
	defer func() { e.nesting-- }()
	for i := 0; i < len(words); i++ {
		w := words[i]
		m := e.macros[w.Text]
		if m == nil || m.active || w.Directive || e.work <= 0 || e.nesting > maxNesting {
			out = append(out, w)
			continue
		}
		arguments, length, ok := e.arguments(m, words[i+1:])
		if !ok {
			out = append(out, w)
			continue
		}
		body := e.substitute(m, w, arguments)
		m.active = true
		out = e.expand(out, body)
		m.active = false
		i += length
	}
	return out
}

// arguments reads and expands those that follow a macro's name. It is not ok if the macro needs them and has none.
func (e *expander) arguments(m *macro, words []word) (arguments [][]word, length int, ok bool) {
	if m.parameters == nil || len(words) == 0 || words[0].Text != "(" {
		return nil, 0, m.parameters == nil
	}
	depth, start := 0, 1
	for i, w := range words {
		e.work--
		switch w.Text {
		case "(":
			depth++
		case ")":
			depth--
		}
		inRest := m.variadic && len(arguments) == len(m.parameters)-1
		if depth == 0 || depth == 1 && w.Text == "," && !inRest {
			arguments = append(arguments, e.expand(nil, words[start:i]))
			start = i + 1
		}
		if depth == 0 {
			return arguments, i + 1, true
		}
	}
	return nil, 0, false
}

// substitute returns a macro's body with the arguments in it, placed where it is used.
func (e *expander) substitute(m *macro, use word, arguments [][]word) (body []word) {
	hashes := 0 // two of them join the words on either side
	for _, w := range m.body {
		e.work--
		if w.Text == "#" {
			hashes++
			continue
		}
		w.place, w.Directive, w.StartLine = use.place, false, false
		part := []word{w}
		if position, ok := m.parameters[w.Text]; ok && position < len(arguments) && e.work > 0 {
			part = arguments[position]
			e.work -= len(part)
		}
		if hashes == 2 && len(body) > 0 && len(part) > 0 && e.work > 0 {
			last := &body[len(body)-1]
			last.Text += part[0].Text
			part = part[1:]
			e.work -= len(last.Text)
		}
		body, hashes = append(body, part...), 0
	}
	if len(body) > 0 {
		body[0].StartLine = use.StartLine
	}
	return body
}
