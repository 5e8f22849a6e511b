package guess

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/model"
)

// layout is a candidate for the form of a plain input. A search tries too many to compile each, so it only counts
// words. Its fields are numbered from 1; those of counted lines give their numbers back.
type layout struct {
	parts []part
	// tests, if set, counts a block of all the parts from blockAt on.
	tests   *count
	blockAt int
}

func (l layout) with(parts ...part) layout {
	l.parts = append(slices.Clip(l.parts), parts...)
	return l
}

// fields returns those that a further line can take a count from.
func (l layout) fields() (fields []field) {
	for _, p := range l.parts {
		if p.rows == nil {
			fields = append(fields, p.forms[0]...)
		}
	}
	return fields
}

// part is one line, or a counted number of like lines.
type part struct {
	rows   *count
	forms  [][]field // several for queries; none if the samples are to show them, by their first words
	joined *Line     // a further one, whose items follow on the same line
	hint   *Line     // that it was made from, if any
	// isGuessed means that the statement does not bear out its form.
	isGuessed bool
}

// field is a value or a list.
type field struct {
	Item
	length  *count
	isSpelt bool // the list is the letters of one word
	isFree  bool // it is all the rest of the line
}

// isSingle reports whether it is one number or word, which a count can go by.
func (f field) isSingle() bool { return f.Literal == "" && (f.length == nil || f.isSpelt) && !f.isFree }

// count is a field's value, if it names one, plus a number; or else an expression whose names are fields' numbers.
type count struct {
	field, plus int
	expr        *formula.Expr
	// isOpen means that there is none, and that the tests go on to the line end, or else as far as the input does.
	isOpen bool
	end    []string
}

// rowIndex is the name in a count of the number of its line.
const rowIndex = "0"

// sample is the words of each line.
type sample [][]string

func split(text string) (lines sample) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.Fields(line))
	}
	return lines
}

func (s sample) String() string {
	var text strings.Builder
	for _, words := range s {
		text.WriteString(strings.Join(words, " ") + "\n")
	}
	return text.String()
}

// matcher takes the lines that a layout explains off the start of a sample.
type matcher struct {
	rest     sample
	values   []string // by field
	row      int
	isStrict bool // it allows no line to be left out
	work     int
	// took, if set, is told of each line, with the words of each of its fields.
	took func(part, form int, line []string, words [][]string)
}

// match takes all the tests, or only the first.
func (m *matcher) match(l layout, all bool) bool {
	if l.tests == nil || !all {
		return m.parts(l, 0, len(l.parts))
	}
	test := func() bool { return m.parts(l, l.blockAt, len(l.parts)) }
	if !l.tests.isOpen {
		return m.parts(l, 0, l.blockAt) && m.repeat(m.count(l.tests), test)
	}
	for len(m.rest) > 0 {
		before := len(m.rest)
		if l.tests.end != nil && slices.Equal(m.rest[0], l.tests.end) {
			return m.take(-1, 0, m.rest[0], nil)
		} else if !m.repeat(1, test) || len(m.rest) >= before {
			return false
		}
	}
	return l.tests.end == nil
}

func (m *matcher) parts(l layout, from, to int) bool {
	for i := from; i < to; i++ {
		p := &l.parts[i]
		line := func() bool { return m.line(i, p) }
		if p.rows == nil && !line() || p.rows != nil && !m.repeat(m.count(p.rows), line) {
			return false
		}
	}
	return true
}

// count returns a negative number if there is no such length.
func (m *matcher) count(c *count) int {
	n := float64(c.plus)
	if c.field > 0 {
		n += integer(m.values[c.field-1])
	} else if c.expr != nil {
		n = c.expr.Value(func(e *formula.Expr) float64 {
			name := e.Names()[0]
			i, _ := strconv.Atoi(name.Text) // resolve has made it one
			switch {
			case name.Text == rowIndex:
				return float64(m.row)
			case name != e:
				return float64(utf8.RuneCountInString(m.values[i-1]))
			}
			return integer(m.values[i-1])
		})
	}
	if !(0 <= n && n < math.MaxInt32) {
		return -1
	}
	return int(n)
}

func integer(word string) float64 {
	if n, ok := model.ParseInteger([]byte(word)); ok {
		return float64(n)
	}
	return math.NaN()
}

// repeat matches an item so many times. Its fields are its own.
func (m *matcher) repeat(times int, item func() bool) bool {
	outer, ok := len(m.values), 0 <= times && times <= len(m.rest)
	for row := 1; ok && row <= times; row++ {
		m.row = row
		ok = item()
		m.values = m.values[:outer]
	}
	return ok
}

func (m *matcher) line(index int, p *part) bool {
	var line []string
	if len(m.rest) > 0 {
		line = m.rest[0]
	}
	m.work += 1 + len(line)
	if p.forms == nil && len(line) > 0 {
		return m.take(index, 0, line, nil)
	}
	for i, form := range p.forms {
		outer := len(m.values)
		words, left := m.form(form, line)
		if left == 0 && len(m.rest) > 0 {
			return m.take(index, i, line, words)
		}
		// People leave out the line of an empty list.
		if !m.isStrict && len(form) == 1 && form[0].length != nil && m.count(form[0].length) == 0 {
			m.rest = append(sample{nil}, m.rest...)
			m.work += len(m.rest)
			return m.take(index, i, nil, make([][]string, 1))
		}
		m.values = m.values[:outer]
	}
	return false
}

func (m *matcher) take(part, form int, line []string, words [][]string) bool {
	m.rest = m.rest[1:]
	if m.took != nil {
		m.took(part, form, line, words)
	}
	return true
}

// form returns how many words of the line are left over, or -1 if it does not fit.
func (m *matcher) form(form []field, line []string) (words [][]string, left int) {
	for _, f := range form {
		n, first := 1, ""
		if len(line) > 0 {
			first = line[0]
		}
		if f.isSingle() {
			m.values = append(m.values, first)
		} else {
			m.values = append(m.values, "") // a keyword or a list counts nothing
		}
		switch {
		case f.isFree:
			n = len(line)
		case f.isSpelt && utf8.RuneCountInString(first) != m.count(f.length), f.Literal != "" && f.Literal != first:
			return nil, -1
		case f.length != nil && !f.isSpelt:
			n = m.count(f.length)
		}
		if n < 0 || n > len(line) {
			return nil, -1
		} else if m.took != nil {
			words = append(words, line[:n])
		}
		line = line[n:]
	}
	return words, len(line)
}
