package shape

import (
	"strconv"
	"strings"
)

// OfText takes apart plain text. samples are other inputs of the same problem: a
// number is taken for a count only if it is one in all of them.
func OfText(text string, samples []string) *Input {
	texts := [][][]string{split(text)}
	for _, sample := range samples {
		texts = append(texts, split(sample))
	}
	r := &reader{lines: texts[0], counts: map[int32]bool{}}
	root, _ := r.read(learn(texts))
	if len(r.lines) > 0 {
		rest := value{kind: list, joint: '\n'}
		for _, words := range r.lines {
			rest.items = append(rest.items, value{kind: list, joint: ' ', items: valuesOf(words)})
		}
		root.items = append(root.items, rest)
	}
	for v := range root.all {
		if v.kind == word && r.counts[v.tie] {
			v.kind = count
		}
	}
	return &Input{root: root, write: writeText}
}

func split(text string) (lines [][]string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.Fields(line))
	}
	return lines
}

func valuesOf(words []string) []value {
	values := make([]value, len(words))
	for i, w := range words {
		values[i] = value{text: w}
		if strings.Trim(w, "+-.0123456789") != "" || !strings.ContainsAny(w, "0123456789") {
			values[i] = letters(w)
		}
	}
	return values
}

// reader reads lines by a layout.
type reader struct {
	lines  [][]string
	fields []value // the words that may be counts, in the order that a layout numbers them
	ties   int32
	counts map[int32]bool // the ties that were used as counts
}

func (r *reader) read(l layout) (root value, ok bool) {
	if !l.repeated {
		return r.parts(l.parts)
	}
	head, ok := r.line(form{fields: 1})
	if !ok {
		return root, false
	}
	tests, ok := r.repeat(1, 0, func() (value, bool) { return r.parts(l.parts) })
	return value{kind: tuple, joint: '\n', items: []value{head, tests}}, ok
}

func (r *reader) parts(parts []part) (value, bool) {
	v := value{kind: tuple, joint: '\n'}
	for _, p := range parts {
		item, ok := r.part(p)
		if !ok {
			return v, false
		}
		v.items = append(v.items, item)
	}
	return v, true
}

func (r *reader) part(p part) (value, bool) {
	if p.rows == 0 {
		return r.line(p.form)
	}
	return r.repeat(p.rows, p.short, func() (value, bool) { return r.line(p.form) })
}

// counted returns an empty list that is tied to a field, and the length that it must have.
func (r *reader) counted(field int, short int8, joint byte) (v value, length int) {
	f := r.fields[field-1]
	n, ok := f.number()
	if !ok {
		return v, -1
	}
	r.counts[f.tie] = true
	return value{kind: list, tie: f.tie, short: short, joint: joint}, int(n) - int(short)
}

// repeat reads a counted number of items, whose fields are their own.
func (r *reader) repeat(field int, short int8, item func() (value, bool)) (value, bool) {
	v, n := r.counted(field, short, '\n')
	if n < 0 || n > len(r.lines) {
		return v, false
	}
	for outer := len(r.fields); n > 0; n-- {
		next, ok := item()
		if !ok {
			return v, false
		}
		v.items, r.fields = append(v.items, next), r.fields[:outer]
	}
	return v, true
}

func (r *reader) line(f form) (v value, ok bool) {
	if len(r.lines) == 0 || len(r.lines[0]) < f.fields {
		return v, false
	}
	words := r.lines[0]
	r.lines = r.lines[1:]
	v = value{kind: tuple, joint: ' ', items: valuesOf(words[:f.fields])}
	for i := range v.items {
		if v.items[i].kind == word {
			r.ties++
			v.items[i].tie = r.ties
		}
	}
	r.fields, words = append(r.fields, v.items...), words[f.fields:]
	tail, n := value{kind: list, joint: ' '}, len(words)
	switch {
	case f.length > 0:
		tail, n = r.counted(f.length, f.short, ' ')
	case !f.free:
		return v, n == 0
	}
	if !f.spelt {
		tail.items = valuesOf(words)
	} else if ok = len(words) == 1; ok {
		tail.items, tail.joint = letters(words[0]).items, 0
	}
	v.items = append(v.items, tail)
	return v, len(tail.items) == n && ok == f.spelt
}

// writeText fails if lists that share a count differ in length, or a word has lost all its letters.
func writeText(root *value) (string, bool) {
	lengths := map[int32]int{}
	for v := range root.all {
		n := len(v.items) + int(v.short)
		if v.kind != list {
			continue
		} else if known, ok := lengths[v.tie]; ok && known != n || v.joint == 0 && len(v.items) == 0 {
			return "", false
		} else if v.tie != 0 {
			lengths[v.tie] = n
		}
	}
	return string(appendText(nil, root, lengths)), true
}

func appendText(b []byte, v *value, lengths map[int32]int) []byte {
	if n, ok := lengths[v.tie]; ok && v.kind == count {
		return strconv.AppendInt(b, int64(n), 10)
	}
	b = append(b, v.text...)
	for i := range v.items {
		item := &v.items[i]
		if v.joint == ' ' && i > 0 && (item.kind != list || len(item.items) > 0) {
			b = append(b, ' ')
		}
		if b = appendText(b, item, lengths); v.joint == '\n' && item.joint != '\n' {
			b = append(b, '\n')
		}
	}
	return b
}
