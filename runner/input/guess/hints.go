package guess

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/input/formula"
)

// skipCost is low for a sentence that speaks of a line and names nothing, as it may only explain another.
func (l *Line) skipCost() float64 {
	isNamed := func(item Item) bool { return item.Base != "" }
	switch {
	case l.IsExact:
		return 6
	case l.IsWeak:
		return 0.2
	case l.OpensBlock, slices.ContainsFunc(slices.Concat(l.Forms...), isNamed):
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
		if f.Base != "" && f.Literal == "" && (f.length == nil || f.isSpelt) && !slices.ContainsFunc(names.Values, isTaken) {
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

// readings yields the parts that a line may stand for, with their costs. Statements often do not say whether a list
// is one word, one line or a line for each item.
func (l *Line) readings(before []field, width int) iter.Seq2[[]part, float64] {
	rows := resolveRows(l.Rows, before)
	one := func(rows *count, form ...field) part { return part{rows: rows, forms: [][]field{form}, hint: l} }
	return func(yield func([]part, float64) bool) {
		if l.Rows != nil && rows == nil || len(l.Forms) == 0 {
			return
		}
		if len(l.Forms) > 1 {
			queries := part{rows: rows, hint: l}
			for _, items := range l.Forms {
				queries.forms = append(queries.forms, formOf(items, before, true))
			}
			if rows != nil && !slices.ContainsFunc(queries.forms, func(form []field) bool { return form == nil }) {
				yield([]part{queries}, 0)
			}
			return
		}
		items := l.Forms[0]
		offer := func(cost float64, parts ...part) { yield(parts, cost) } // nobody stops early
		for n := len(items); n > 0 && (n == len(items) || !l.IsExact); n-- {
			form, cost := formOf(items[:n], before, rows != nil), min(1, 0.4*float64(len(items)-n))
			if form == nil {
				continue
			}
			offer(cost, one(rows, form...))
			last := form[n-1]
			changed := func(change func(f *field)) []field {
				copied := slices.Clone(form)
				change(&copied[n-1])
				return copied
			}
			switch {
			case last.length != nil:
				spelt := cost + 0.1
				if last.IsWord {
					spelt -= 0.2
				}
				offer(spelt, one(rows, changed(func(f *field) { f.isSpelt = true })...))
				if rows == nil && n == 1 {
					offer(cost+0.5, one(last.length, changed(func(f *field) { f.length = nil })...))
				}
			case rows != nil && n == 1:
				offer(cost+0.5, one(nil, changed(func(f *field) { f.length, f.First = rows, l.First })...))
				offer(cost+0.7, one(nil, changed(func(f *field) { f.length, f.isSpelt = rows, true })...))
			}
			if last.IsWord || l.IsExact && last.length == nil && strings.Contains("sStT", last.Base) {
				offer(cost+1.5, one(rows, changed(func(f *field) { f.length, f.isFree, f.IsWord = nil, true, true })...))
			}
			if n > 1 && (l.Rows == nil || rows.field == 0 && rows.plus == n) {
				var apart []part
				for _, f := range form {
					apart = append(apart, one(nil, f))
				}
				offer(cost+0.5, apart...)
			}
			if n == len(items) && n < width && width <= maxFields && !l.IsExact && last.length == nil {
				offer(1.5, one(rows, append(slices.Clone(form), make([]field, width-n)...)...))
			}
		}
	}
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

func (l *Line) hasList() bool { return l != nil && l.HasList }

// costOf a part whose form is guessed is lower if the line makes that likely.
func (l *Line) costOf(p part) float64 {
	if form := p.forms[0]; l.HasList && len(form) > 0 && form[len(form)-1].length != nil {
		return p.cost() - 0.6
	}
	return p.cost()
}
