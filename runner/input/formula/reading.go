package formula

import (
	"fmt"
	"slices"
	"strings"
)

// reading is some expressions with one value chosen for each of their names.
type reading struct {
	*Names
	sides  []*Expr
	values map[*Expr]*Value
	// index is the subscript that counts, in each name that has one, and latest the greatest number added to it.
	index     *Expr
	latest    int
	dimension int      // that has an offset, if any has
	guards    []string // conditions under which nothing is asked, as a subscript picks one item
}

// readings returns one for each way to take the names. Names that stand for several values go through them in step.
func (n *Names) readings(sides ...*Expr) (all []*reading) {
	var names []*Expr
	sides = slices.Clone(sides)
	for i, side := range sides {
		sides[i] = n.expand(sumsOf(side))
		names = append(names, sides[i].Names()...)
	}
	ways := 1
	for _, name := range names {
		switch count := len(n.candidates(name)); {
		case count == 0 && !n.isIndex(name), count > 1 && ways > 1 && count != ways:
			return nil
		default:
			ways = max(ways, count)
		}
	}
	for way := range ways {
		r := &reading{Names: n, sides: sides, values: map[*Expr]*Value{}}
		for _, name := range names {
			if found := n.candidates(name); found != nil {
				r.values[name] = found[way%len(found)]
			}
		}
		r.findIndex(names)
		all = append(all, r)
	}
	return all
}

// sumsOf writes a_1 + … + a_n as a sum.
func sumsOf(e *Expr) *Expr {
	terms := []*Expr{e}
	for terms[0].Op == "+" {
		terms = append(slices.Clone(terms[0].Args), terms[1:]...)
	}
	if general := General(terms); len(terms) > 1 && len(general) == 1 {
		return Apply(OpSum, general[0])
	}
	return e
}

// subscripts returns those of a name that pick among its value's items.
func (r *reading) subscripts(name *Expr) []*Expr {
	v := r.values[name]
	switch {
	case v == nil, v.Fixed != "" && v.Depth == 0, v.Base != name.Text && v.Name != name.Text && v.Depth == 0:
		return nil
	case name.Text == It && name.Args == nil, v.Fixed != "":
		return v.Expr().Args
	case v.IsWord:
		return name.Subscripts(v.Depth + 1)
	}
	subscripts := name.Subscripts(v.Depth)
	if !r.IsFunction && len(subscripts) > v.Depth && (v.Depth > 0 || r.isIndex(subscripts[0])) {
		return subscripts[len(subscripts)-v.Depth:] // the others count the tests or the blocks
	}
	return subscripts
}

// counts reports whether a subscript goes through the items: it is a letter that is no value, or i, j or k.
func (r *reading) counts(subscript *Expr) (index *Expr, offset int, ok bool) {
	index, offset = subscript.Offset()
	ok = index != nil && index.Op == OpName && (!r.Knows(index.Text) || strings.Trim(index.Text, "ijk") == "" ||
		index.Args != nil)
	return index, offset, ok
}

func (r *reading) findIndex(names []*Expr) {
	for _, name := range names {
		for i, s := range r.subscripts(name) {
			if _, offset, ok := r.counts(s); ok && offset != 0 {
				r.dimension = i
			}
		}
	}
	for _, name := range names {
		subscripts := r.subscripts(name)
		if len(subscripts) <= r.dimension {
			continue
		}
		if index, offset, ok := r.counts(subscripts[r.dimension]); ok && (r.index == nil || offset > r.latest) {
			r.index, r.latest = index, offset
		}
	}
}

// spell returns e in a description's names.
func (r *reading) spell(e *Expr) (spelt *Expr, ok bool) {
	switch e.Op {
	case OpName:
		return r.spellName(e, false)
	case OpDots, OpTuple, "!":
		return nil, false
	case OpBars, OpLength:
		v := r.values[e.Args[0]]
		if v != nil && (v.IsWord || e.Op == OpLength || r.IsFunction && len(e.Args[0].Args) < v.Depth) {
			name, ok := r.spellName(e.Args[0], true)
			return Apply(OpLength, name), ok && (v.IsWord || r.IsFunction)
		} else if e.Op == OpLength {
			return nil, false
		}
		e = Apply("abs", e.Args...)
	}
	spelt = &Expr{Op: e.Op, Text: e.Text}
	for _, arg := range e.Args {
		inner, ok := r.spell(arg)
		if !ok {
			return nil, false
		}
		spelt.Args = append(spelt.Args, inner)
	}
	return spelt, true
}

func (r *reading) spellName(name *Expr, isMeasured bool) (*Expr, bool) {
	v, subscripts := r.values[name], r.subscripts(name)
	if v == nil {
		return r.spellIndex(name)
	}
	text, isEarlier := v.Name, false
	for i, s := range subscripts {
		index, offset, counts := r.counts(s)
		_, isNumber := s.Int()
		switch {
		case i >= v.Depth && (!counts || offset != 0 || isMeasured && v.IsWord && r.IsFunction):
			return nil, false
		case i >= v.Depth:
		case counts && i == r.dimension && offset == r.latest-1 && (i == v.Depth-1 || r.IsFunction):
			isEarlier = true
			if i > 0 {
				r.guards = append(r.guards, fmt.Sprintf("index(%s) == 1", v.Name))
			}
			text += r.bracket("i")
		case counts && (i != r.dimension && offset != 0 || i == r.dimension && offset != r.latest):
			return nil, false
		case counts && i > 0 && index.Equal(subscripts[0]) && index.Text[0] != '#':
			r.guards = append(r.guards, fmt.Sprintf("index(%s, 2) != index(%[1]s)", v.Name))
			text += r.bracket("j")
		case counts, isMeasured && isNumber && r.IsFunction:
			text += r.bracket("ijkl"[i%4 : i%4+1])
		case r.IsFunction && isNumber && i > 0 && text != v.Name && r.guards == nil:
			text += r.bracket(s.Text) // a column
		default:
			if !r.pick(v, s, v.Depth-i) {
				return nil, false
			}
			text += r.bracket("i")
		}
	}
	if isEarlier && isMeasured {
		return nil, false
	} else if isEarlier {
		return Apply("prev", Named(text)), true
	}
	return Named(text), true
}

// bracket writes a subscript where a description has any, which is for a function.
func (r *reading) bracket(subscript string) string {
	if !r.IsFunction {
		return ""
	}
	return "[" + subscript + "]"
}

// pick limits the reading to one item of a repeat, which is so many levels out.
func (r *reading) pick(v *Value, subscript *Expr, level int) bool {
	place := r.readings(subscript.Plus(1 - v.First))
	if len(place) != 1 || r.index != nil && level == v.Depth {
		return false
	}
	spelt, ok := place[0].spell(place[0].sides[0])
	if !ok {
		return false
	}
	of := v.Name
	if level > 1 {
		of += fmt.Sprint(", ", level)
	}
	guard := fmt.Sprintf("index(%s) != %s", of, spelt)
	// Two items of one repeat are never at hand together.
	isOther := func(other string) bool {
		isSameLevel := strings.Contains(other, ",") == (level > 1)
		return isSameLevel && !strings.HasSuffix(other, "!= "+spelt.String())
	}
	if slices.ContainsFunc(r.guards, isOther) {
		return false
	} else if !slices.Contains(r.guards, guard) {
		r.guards = append(r.guards, guard)
	}
	return true
}

// spellIndex returns the index that a list beside it has, as in p_i < i.
func (r *reading) spellIndex(index *Expr) (*Expr, bool) {
	for _, side := range r.sides {
		for _, name := range side.Names() {
			v, subscripts := r.values[name], r.subscripts(name)
			for i, s := range subscripts {
				if base, offset := s.Offset(); base == nil || !base.Equal(index) || i >= v.Depth {
					continue
				} else if level := v.Depth - i; level > 1 {
					return Apply("index", Named(v.Name), Integer(level)).Plus(v.First - 1 - offset), true
				}
				return Apply("index", Named(v.Name)).Plus(v.First - 1 - r.latest), true
			}
			// A list's items may be compared with the number of their line.
			if v != nil && v.Depth == 2 && len(subscripts) == 1 {
				return Apply("index", Named(v.Name), Integer(2)), true
			}
		}
	}
	return nil, false
}
