package guess

import (
	"slices"
	"unicode/utf8"

	"example.com/cpjudge/runner/input/model"
)

const (
	maxFields = 6         // before a list on the same line
	maxCounts = 16        // how far back a count may be, in fields
	maxWork   = 2_500_000 // lines and words matched in one search
)

// layout is a candidate for the form of a plain input. Its fields, the words outside any list, are numbered from 1,
// and a list's length is given by one of them. A search tries too many to compile each, so it only counts words.
type layout struct {
	parts    []part
	repeated bool // a first line counts the tests, each of which has these parts
}

func (l layout) with(p part) layout { return layout{append(slices.Clip(l.parts), p), l.repeated} }

// part is one line, or a counted number of like lines.
type part struct {
	form
	rows  int // the field that counts the lines; 0 for one line
	short int // 1 if there is one line fewer, as with the edges of a tree
}

// form is the form of a line: some fields, and then perhaps a list.
type form struct {
	fields int
	length int  // the field that counts the list; 0 for none
	short  int  // 1 if there is one item fewer
	spelt  bool // the list is the letters of one word
	free   bool // the list has no count
}

// sample is the words of each line.
type sample [][]string

// matcher takes the lines that a layout explains off the start of a sample.
type matcher struct {
	rest    sample
	fields  []string
	work    int
	matched []sample // by part, the lines that it took; nil unless that is asked
}

// match takes all the tests, or only the first.
func (m *matcher) match(l layout, all bool) bool {
	if l.repeated && !m.line(form{fields: 1}) {
		return false
	}
	tests := 1
	if l.repeated && all {
		tests = m.count(1, 0)
	}
	return m.repeat(tests, l.repeated && all, func() bool {
		for i, p := range l.parts {
			before, rows := m.rest, 1
			if p.rows > 0 {
				rows = m.count(p.rows, p.short)
			}
			if !m.repeat(rows, p.rows > 0, func() bool { return m.line(p.form) }) {
				return false
			} else if m.matched != nil {
				m.matched[i] = append(m.matched[i], before[:rows]...)
			}
		}
		return true
	})
}

// count returns the length that a field gives, which is negative if it gives none.
func (m *matcher) count(field, short int) int {
	if n, ok := model.ParseInteger([]byte(m.fields[field-1])); ok {
		return int(n) - short
	}
	return -1
}

// repeat matches an item so many times. The fields of a counted item are its own.
func (m *matcher) repeat(times int, isCounted bool, item func() bool) bool {
	outer, ok := len(m.fields), !isCounted || 0 <= times && times <= len(m.rest)
	for ; ok && times > 0; times-- {
		ok = item()
		if isCounted {
			m.fields = m.fields[:outer]
		}
	}
	return ok
}

func (m *matcher) line(f form) bool {
	if len(m.rest) == 0 || len(m.rest[0]) < f.fields {
		return false
	}
	words, list := m.rest[0], m.rest[0][f.fields:]
	m.rest = m.rest[1:]
	m.fields = append(m.fields, words[:f.fields]...)
	m.work += 1 + len(words)
	switch {
	case f.spelt:
		return len(list) == 1 && utf8.RuneCountInString(list[0]) == m.count(f.length, 0)
	case f.length > 0:
		return len(list) == m.count(f.length, f.short)
	}
	return f.free || len(list) == 0
}

// search is one through the layouts that all its samples begin with.
type search struct {
	samples []sample
	work    int // that is left

	best layout
	cost float64 // of the best
}

// fit is how far a layout goes in the samples.
type fit struct {
	fields, width int // of the layout, and of the next line
	leftOver      int // lines, in all
	anyEnds       bool
}

func (s *search) run(l layout, text sample, all bool) (*matcher, bool) {
	m := &matcher{rest: text}
	ok := m.match(l, all)
	s.work -= 10 + m.work
	return m, ok
}

// begin matches the start of each sample: of repeated tests, the first.
func (s *search) begin(l layout) (f fit, ok bool) {
	for _, text := range s.samples {
		m, ok := s.run(l, text, false)
		if !ok {
			return f, false
		}
		f.fields = len(m.fields)
		f.leftOver += len(m.rest)
		if len(m.rest) == 0 {
			f.anyEnds = true
		} else {
			f.width = len(m.rest[0])
		}
	}
	return f, true
}

// explains reports whether a layout takes the whole of every sample.
func (s *search) explains(l layout) bool {
	return len(l.parts) > 0 && !slices.ContainsFunc(s.samples, func(text sample) bool {
		m, ok := s.run(l, text, true)
		return !ok || len(m.rest) > 0
	})
}

// forms lists those that the next line may have, with counted lists first.
func (f fit) forms(free bool) (forms []form) {
	for short := range 2 {
		for own := range min(f.width, maxFields) + 1 {
			for length := f.fields + own; length > max(0, f.fields+own-maxCounts); length-- {
				forms = append(forms, form{fields: own, length: length, short: short})
				if short == 0 && own == f.width-1 {
					forms = append(forms, form{fields: own, length: length, spelt: true})
				}
			}
		}
	}
	forms = append(forms, form{fields: f.width})
	if free {
		forms = append(forms, form{free: true})
	}
	return forms
}

// try offers each part that may come next, with counted lines first, until one is taken.
func (f fit) try(free bool, take func(part) bool) bool {
	forms := f.forms(free)
	inRows := func(rows, short int) bool {
		return slices.ContainsFunc(forms, func(line form) bool { return take(part{line, rows, short}) })
	}
	for short := range 2 {
		for rows := f.fields; rows > max(0, f.fields-maxCounts); rows-- {
			if inRows(rows, short) {
				return true
			}
		}
	}
	return inRows(0, 0)
}
