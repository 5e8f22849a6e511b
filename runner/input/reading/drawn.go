package reading

import (
	"cmp"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/guess"
)

// Some sites draw the layout: a line of names for each line of the input, with dots for those that are left out.
// This reads one line of such a drawing.

// run is the names side by side that have one base, as in a_1 a_2 … a_n, or else a keyword.
type run struct {
	names   []*formula.Expr
	hasDots bool
	keyword string
}

// takes reports whether a name is another item of the run's list.
func (r run) takes(name *formula.Expr) bool {
	return r.names != nil && r.names[0].Text == name.Text && r.names[0].IsItem() && name.IsItem()
}

// drawnLine has no runs if it is dots down the page.
type drawnLine []run

func isGap(line drawnLine) bool { return line == nil }

// readDrawn returns false for a line that is anything but names, keywords and dots.
func readDrawn(text string, isVerbatim bool) (line drawnLine, ok bool) {
	tokens := formula.Tokens(text, false)
	isLongWord := func(t formula.Token) bool { return t.Kind == formula.Word && len(t.Text) > 2 }
	isProse := !isVerbatim && !strings.Contains(text, "_") && slices.ContainsFunc(tokens, isLongWord)
	if len(tokens) == 0 || len(tokens) > maxTokens || isProse || isTooDeep(tokens) {
		return nil, false
	} else if !hasMarks(tokens) {
		tokens = formula.Tokens("$"+text, false)
	}
	afterDots := false
	for p := (&formula.Parser{Tokens: tokens}); p.At < len(tokens); {
		t := p.Peek(0)
		p.At++
		if t.Kind == formula.Word && (p.Peek(0).Is("_") || len(t.Text) == 1) {
			t.Kind, t.Text = formula.Name, t.Source
		}
		mayBeKeyword := line == nil && (t.Kind != formula.Sign || t.Is("+", "-", "?", "!"))
		switch {
		case t.Is(formula.Dots, formula.Column, ":", ".", `\ddots`, "︙"), t.Is("*") && line == nil:
			afterDots = true
		case t.Is("{", "}", ","):
		case t.IsName():
			p.Accept("}")
			line, afterDots = line.with(p.Reference(t), afterDots), false
		case t.Text != "" && (mayBeKeyword || t.Kind == formula.Number):
			line = append(line, run{keyword: cmp.Or(strings.Trim(t.Source, "`"), t.Text)})
		default:
			return nil, false
		}
	}
	return line, true
}

func (l drawnLine) with(name *formula.Expr, afterDots bool) drawnLine {
	if len(l) == 0 || !l[len(l)-1].takes(name) {
		return append(l, run{names: []*formula.Expr{name}})
	}
	last := &l[len(l)-1]
	last.names, last.hasDots = append(last.names, name), last.hasDots || afterDots
	return l
}

// isLike reports whether two lines differ only in their subscripts.
func (l drawnLine) isLike(other drawnLine) bool {
	return len(l) > 0 && slices.EqualFunc(l, other, func(a, b run) bool {
		return b.names != nil && a.takes(b.names[0])
	})
}

func (l drawnLine) isSame(other drawnLine) bool {
	return len(l) > 0 && slices.EqualFunc(l, other, func(a, b run) bool {
		return a.keyword == b.keyword && slices.EqualFunc(a.names, b.names, (*formula.Expr).Equal)
	})
}

// drawings returns the groups of drawn lines among some blocks, and the other blocks.
func drawings(blocks []page.Block) (groups [][]drawnLine, prose []page.Block) {
	isOpen := false
	for _, b := range blocks[:min(len(blocks), maxSentences)] {
		var group []drawnLine
		ok := len(b.Text) < maxBlockBytes
		for text := range strings.Lines(b.Text) {
			if text = strings.TrimSpace(text); text != "" && ok {
				var line drawnLine
				line, ok = readDrawn(text, b.Kind == page.Verbatim)
				group = append(group, line)
			}
		}
		switch {
		case !ok:
			prose, isOpen = append(prose, b), false
		case group == nil:
		case isOpen && b.Kind == page.Paragraph:
			groups[len(groups)-1] = append(groups[len(groups)-1], group...)
		default:
			groups, isOpen = append(groups, group), b.Kind == page.Paragraph
		}
	}
	return groups, prose
}

// subscriptsOf reads a name's as the first of its run has them: 11 is two, where 1 is one.
func subscriptsOf(name, first *formula.Expr) []*formula.Expr {
	if first.Args == nil {
		return name.Args
	}
	s := first.Args[0]
	n, isNumber := s.Int()
	isTwo := len(s.Text) == 2 && (isNumber && n < 40 || s.Op == formula.OpName && s.Text[0] == 'i')
	if isTwo || s.Op == formula.OpBeside {
		return name.Subscripts(2)
	}
	return name.Args
}

// extent returns how many indexes there are from one to another, and the first of them.
func extent(from, to *formula.Expr) (length *formula.Expr, first int) {
	if first, ok := from.Int(); ok {
		return to.Plus(1 - first), first
	}
	return formula.Apply("-", to, from).Plus(1), 1
}

// items reads a run. first is the first name of its base in the drawing, which tells how subscripts are written.
func (r run) items(first *formula.Expr, inRows bool) (items []guess.Item) {
	start, end := r.names[0], r.names[len(r.names)-1]
	if r.hasDots || len(r.names) > mostNamed || inRows && len(r.names) > 1 {
		from, to := subscriptsOf(start, first), subscriptsOf(end, first)
		item := guess.Item{Base: start.Text, IsIndexed: true}
		at := len(from) - 1
		if len(to) == len(from) && at > 0 && from[at].Equal(to[at]) {
			at = 0
		}
		item.Length, item.First = extent(from[at], to[min(at, len(to)-1)])
		if _, isCounted := item.Length.Int(); isCounted || r.hasDots {
			return []guess.Item{item}
		}
	}
	for _, name := range r.names {
		item := guess.Item{Base: name.Text, IsIndexed: inRows}
		if !inRows && name.Args != nil && strings.Trim(name.Args[0].Text, "i") != "" {
			for _, s := range name.Args {
				item.Fixed += s.Text
			}
		} else if subscripts := subscriptsOf(name, first); inRows && len(subscripts) == 2 {
			item.Fixed = subscripts[1].Text
		}
		items = append(items, item)
	}
	return items
}

// items reads a line, which is like the one at the top of its rows.
func (l drawnLine) items(top drawnLine, inRows bool) (items []guess.Item) {
	for i, r := range l {
		if r.names == nil {
			items = append(items, guess.Item{Literal: r.keyword})
		} else {
			items = append(items, r.items(top[i].names[0], inRows)...)
		}
	}
	return items
}

// asLine makes a line of the input that is there once, or once in each of some rows or tests.
func (l drawnLine) asLine(inRows bool) *guess.Line {
	return &guess.Line{Forms: [][]guess.Item{l.items(l, inRows)}, IsExact: true}
}
