package guess

import (
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/input/formula"
)

// skipCost is low for a sentence that speaks of a line and names nothing, as it may only explain another.
func (l *Line) skipCost() float64 {
	switch {
	case l.isUncounted():
		return 0
	case l.IsExact:
		return 6
	case l.IsWeak:
		return 0.2
	case l.OpensBlock, slices.ContainsFunc(l.Forms, HasNames):
		return 2.5
	case l.Rows != nil:
		return 0.9
	}
	return 0.3
}

// resolve returns a statement's count in terms of the fields; nil if it names anything else.
func resolve(e *formula.Expr, fields []field) *count {
	if e == nil {
		return nil
	}
	names := &formula.Names{}
	for i, f := range slices.Backward(fields) {
		isTaken := func(v *formula.Value) bool { return v.Base == f.Base && v.Fixed == f.Fixed }
		if f.Base != "" && f.isSingle() && !slices.ContainsFunc(names.Values, isTaken) {
			names.Values = append(names.Values, &formula.Value{Name: strconv.Itoa(i + 1), Base: f.Base, Fixed: f.Fixed})
		}
	}
	resolved := names.Count(e, rowIndex)
	if resolved == nil {
		return nil
	}
	base, plus := resolved.Offset()
	if base == nil {
		return &count{plus: plus}
	} else if field, _ := strconv.Atoi(base.Text); base.Op == formula.OpName && field > 0 {
		return &count{field: field, plus: plus}
	}
	return &count{expr: resolved}
}

// resolveRows is resolve where there is no number of a line to go by.
func resolveRows(e *formula.Expr, fields []field) *count {
	c := resolve(e, fields)
	if c != nil && c.expr != nil && slices.ContainsFunc(c.expr.Names(), formula.Named(rowIndex).Equal) {
		return nil
	}
	return c
}

// formOf returns nil if a list's length is not known where it starts. A word needs none.
func formOf(items []Item, before []field, inRows bool) (form []field) {
	for _, item := range items {
		f := field{Item: item, length: resolve(item.Length, slices.Concat(before, form))}
		if !inRows {
			f.length = resolveRows(item.Length, slices.Concat(before, form))
		}
		if item.Length != nil && f.length == nil && !item.IsWord {
			return nil
		}
		form = append(form, f)
	}
	return form
}

// reading is some parts that a line of the statement may stand for.
type reading struct {
	parts []part
	cost  float64
}

// readings returns those of a line. width is that of the samples' next one.
func (l *Line) readings(before []field, width int) (all []reading) {
	rows := resolveRows(l.Rows, before)
	if l.Rows != nil && rows == nil || len(l.Forms) == 0 {
		return nil
	} else if len(l.Forms) > 1 {
		return l.asQueries(rows, before)
	}
	// A sentence may name values that are not on its line, or leave some out.
	items := l.Forms[0]
	for n := len(items); n > 0 && (n == len(items) || !l.IsExact); n-- {
		form := formOf(items[:n], before, rows != nil)
		if form == nil {
			continue
		}
		for _, r := range l.arrangements(rows, form) {
			all = append(all, reading{r.parts, r.cost + min(1, 0.4*float64(len(items)-n))})
		}
		if n == len(items) && n < width && width <= maxFields && !l.IsExact && form[n-1].length == nil {
			all = append(all, reading{l.part(rows, append(slices.Clone(form), make([]field, width-n)...)...), 1.5})
		}
	}
	return all
}

func (l *Line) part(rows *count, form ...field) []part {
	return []part{{rows: rows, forms: [][]field{form}, hint: l}}
}

func (l *Line) asQueries(rows *count, before []field) []reading {
	queries := part{rows: rows, hint: l}
	for _, items := range l.Forms {
		form := formOf(items, before, true)
		if form == nil || rows == nil {
			return nil
		}
		queries.forms = append(queries.forms, form)
	}
	return []reading{{parts: []part{queries}}}
}

// arrangements are the ways to lay some fields out. Statements often do not say whether a list is one word, one line
// or a line for each item.
func (l *Line) arrangements(rows *count, form []field) []reading {
	all := []reading{{parts: l.part(rows, form...)}}
	n, last := len(form), form[len(form)-1]
	endingIn := func(other field, rows *count, cost float64) {
		all = append(all, reading{l.part(rows, append(slices.Clone(form[:n-1]), other)...), cost})
	}
	if last.length != nil {
		cost := 0.1
		if last.IsWord {
			cost = -0.1
		}
		endingIn(field{Item: last.Item, length: last.length, isSpelt: true}, rows, cost)
		if rows == nil && n == 1 {
			endingIn(field{Item: last.Item}, last.length, 0.5)
		}
	} else if rows != nil && n == 1 {
		list := field{Item: last.Item, length: rows}
		list.First = l.First
		endingIn(list, nil, 0.5)
		endingIn(field{Item: last.Item, length: rows, isSpelt: true}, nil, 0.7)
	}
	if last.IsWord || l.IsExact && last.length == nil && strings.Contains("sStT", last.Base) {
		sentence := field{Item: last.Item, isFree: true}
		sentence.IsWord = true
		endingIn(sentence, rows, 1.5)
	}
	if n > 1 && (rows == nil || rows.field == 0 && rows.plus == n) {
		apart := reading{cost: 0.5}
		for _, f := range form {
			apart.parts = append(apart.parts, l.part(nil, f)...)
		}
		all = append(all, apart)
	}
	return all
}

// joinedTo returns a part with the line's items after its own.
func (l *Line) joinedTo(p part, before []field) (part, bool) {
	if l.Rows != nil || len(l.Forms) != 1 || len(p.forms) != 1 || l.IsExact {
		return p, false
	}
	items := l.Forms[0]
	if items[0].Length != nil {
		items = items[:1]
	}
	more := formOf(items, slices.Concat(before, p.forms[0]), p.rows != nil)
	p.forms, p.joined = [][]field{slices.Concat(p.forms[0], more)}, l
	return p, more != nil
}

// name gives a part whose form is guessed the line's names, in their order.
func (l *Line) name(p part) part {
	var items []Item
	if len(l.Forms) == 1 {
		items = slices.DeleteFunc(slices.Clone(l.Forms[0]), func(item Item) bool { return item.Literal != "" })
	}
	form := slices.Clone(p.forms[0])
	for i := range form {
		f := &form[i]
		if f.length != nil && i == len(form)-1 {
			if at := slices.IndexFunc(items, func(item Item) bool { return item.IsIndexed }); at >= 0 {
				items = items[at:]
			}
		}
		if len(items) > 0 {
			f.Item, items = items[0], items[1:]
			f.IsWord = f.IsWord && (f.length == nil || f.isSpelt)
		}
	}
	return part{rows: p.rows, forms: [][]field{form}, hint: l, isGuessed: true}
}

func (l *Line) isUncounted() bool { return l.OpensBlock && l.Rows == nil }

func (l *Line) hasList() bool { return l != nil && l.HasList }

// costOf a part whose form is guessed is lower if the line makes that likely.
func (l *Line) costOf(p part) float64 {
	if form := p.forms[0]; l.HasList && len(form) > 0 && form[len(form)-1].length != nil {
		return p.cost() - 0.6
	}
	return p.cost()
}
