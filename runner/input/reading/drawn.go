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

// run is the names side by side that have one base, as in a_1 a_2 … a_n, or else a keyword.
type run struct {
	names   []*formula.Expr
	hasDots bool
	keyword string
}

// drawnLine has no runs if it is dots down the page.
type drawnLine []run

// readDrawn returns false for a line that is anything but names, keywords and dots.
func readDrawn(text string, isVerbatim bool) (line drawnLine, ok bool) {
	tokens := formula.Tokens(text, false)
	isProse := func(t formula.Token) bool { return t.Kind == formula.Word && len(t.Text) > 2 }
	if len(tokens) == 0 || len(tokens) > maxTokens ||
		!isVerbatim && !strings.Contains(text, "_") && slices.ContainsFunc(tokens, isProse) {
		return nil, false
	}
	if !slices.ContainsFunc(tokens, func(t formula.Token) bool { return t.IsMarked }) {
		tokens = formula.Tokens("$"+text, false)
	}
	p, afterDots := &formula.Parser{Tokens: tokens}, false
	for p.At < len(tokens) {
		t := p.Peek(0)
		p.At++
		last := len(line) - 1
		switch {
		case t.Is(formula.Dots), t.Is(formula.Column), t.Is(":"), t.Is("."), t.Is("*") && last < 0, t.Is(`\ddots`), t.Is("︙"):
			afterDots = true
		case t.Is("{"), t.Is("}"), t.Is(","):
		case t.Kind == formula.Name, t.Kind == formula.Word && (p.Peek(0).Is("_") || len(t.Text) == 1):
			if t.Kind == formula.Word {
				t.Text = t.Source
			}
			p.Accept("}")
			name := p.Reference(t)
			if last >= 0 && name.Args != nil && line[last].keyword == "" && line[last].names[0].Text == name.Text &&
				line[last].names[0].Args != nil {
				line[last].names = append(line[last].names, name)
				line[last].hasDots = line[last].hasDots || afterDots
			} else {
				line = append(line, run{names: []*formula.Expr{name}})
			}
			afterDots = false
		case t.Text == "":
			return nil, false
		case last < 0 && t.Kind != formula.Sign, last < 0 && strings.Contains("+-?!", t.Text), t.Kind == formula.Number:
			line = append(line, run{keyword: cmp.Or(strings.Trim(t.Source, "`"), t.Text)})
		default:
			return nil, false
		}
	}
	return line, true
}

func (l drawnLine) isLike(other drawnLine) bool {
	return len(l) > 0 && slices.EqualFunc(l, other, func(a, b run) bool {
		return a.keyword == "" && b.keyword == "" && a.names[0].Text == b.names[0].Text && a.names[0].Args != nil &&
			b.names[0].Args != nil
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
	} else if n, isNumber := first.Args[0].Int(); isNumber && len(first.Args[0].Text) == 2 && n < 40 || first.Args[0].Op == formula.OpBeside ||
		first.Args[0].Op == formula.OpName && len(first.Args[0].Text) == 2 && first.Args[0].Text[0] == 'i' {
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

// item reads a run. first is the first name of its base in the drawing, which tells how subscripts are written.
func (r run) items(first *formula.Expr, inRows bool) (items []guess.Item) {
	if r.keyword != "" {
		return []guess.Item{{Literal: r.keyword}}
	}
	start, end := r.names[0], r.names[len(r.names)-1]
	if r.hasDots || len(r.names) > 6 || inRows && len(r.names) > 1 {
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
		} else if inRows && name.Args != nil && len(subscriptsOf(name, first)) == 2 {
			item.Fixed = subscriptsOf(name, first)[1].Text
		}
		items = append(items, item)
	}
	return items
}

func (l drawnLine) items(top drawnLine, inRows bool) (items []guess.Item) {
	for i, r := range l {
		var first *formula.Expr
		if r.keyword == "" {
			first = top[i].names[0]
		}
		items = append(items, r.items(first, inRows)...)
	}
	return items
}

// rowsOf reads like lines, from the first to the last.
func rowsOf(like []drawnLine) *guess.Line {
	top, bottom := like[0], like[len(like)-1]
	first := top[0].names[0]
	from, to := subscriptsOf(first, first), subscriptsOf(bottom[0].names[0], first)
	at := 0
	if len(from) == 2 && len(to) == 2 && from[0].Equal(to[0]) {
		at = 1
	}
	line := &guess.Line{IsExact: true}
	line.Rows, line.First = extent(from[at], to[at])
	items, last := top.items(top, true), bottom.items(top, true)
	for i := range min(len(items), len(last)) {
		// A triangle has one item in its first line or in its last.
		a, b := items[i].Length, last[i].Length
		isOwn := func(e *formula.Expr) bool { return e.Args != nil }
		switch index := formula.Named("i"); {
		case b != nil && (a == nil || !a.Equal(b) && a.Names() == nil):
			_, rows := line.Rows.Offset()
			_, longest := b.Offset()
			items[i], items[i].Length = last[i], index.Plus(longest-rows)
		case a != nil && !slices.ContainsFunc(a.Names(), isOwn) && (b == nil || len(top[0].names) > 1 && !a.Equal(b) && isStepped(like)):
			items[i].Length = formula.Apply("-", a.Plus(1), index)
		}
	}
	line.Forms = [][]guess.Item{items}
	return line
}

// isStepped reports whether the lines start at different columns.
func isStepped(like []drawnLine) bool {
	first := like[0][0].names[0]
	a, b := subscriptsOf(first, first), subscriptsOf(like[len(like)-1][0].names[0], first)
	return len(a) == 2 && len(b) == 2 && !a[1].Equal(b[1])
}

// linesOfDrawing joins the like lines of one.
func linesOfDrawing(drawing []drawnLine) (lines []*guess.Line) {
	drawing = withRowsJoined(drawing)
	for len(drawing) > 0 {
		if block := blockOf(drawing); block != nil {
			return append(lines, block...)
		}
		// Lines with no subscripts are counted by the value before them.
		if n := len(lines); n > 0 && len(drawing) == 3 && drawing[1] == nil && drawing[0].isSame(drawing[2]) && lines[n-1].Rows == nil {
			before := lines[n-1].Forms[0]
			rows := &guess.Line{Rows: formula.Named(before[len(before)-1].Base), First: 1, IsExact: true}
			rows.Forms = [][]guess.Item{drawing[0].items(drawing[0], true)}
			return append(lines, rows)
		}
		like, hasDots, n := drawing[:1:1], false, 1
		for ; n < len(drawing) && (drawing[n] == nil || drawing[n].isLike(like[0])); n++ {
			if hasDots = hasDots || drawing[n] == nil; drawing[n] != nil {
				like = append(like, drawing[n])
			}
		}
		switch {
		case like[0] == nil:
		case len(like) > 1 && (hasDots || len(like) > 2 || len(like[0][0].names) > 1):
			lines = append(lines, rowsOf(like))
		default:
			for _, line := range like {
				lines = append(lines, &guess.Line{Forms: [][]guess.Item{line.items(line, false)}, IsExact: true})
			}
		}
		drawing = drawing[n:]
	}
	return lines
}

// blockOf reads a drawing that repeats several lines to its end. It returns nil for any other.
func blockOf(drawing []drawnLine) []*guess.Line {
	gap := slices.IndexFunc(drawing, func(line drawnLine) bool { return line == nil })
	last := slices.DeleteFunc(slices.Clone(drawing[gap+1:]), func(line drawnLine) bool { return line == nil })
	if gap < 2 || len(last) < 2 || len(last) > gap || drawing[0].isLike(drawing[1]) ||
		!slices.EqualFunc(drawing[:len(last)], last, drawnLine.isLike) {
		return nil
	}
	block := rowsOf([]drawnLine{drawing[0], last[0]})
	lines := []*guess.Line{{Rows: block.Rows, OpensBlock: true, IsExact: true}}
	for _, line := range drawing[:len(last)] {
		lines = append(lines, &guess.Line{Forms: [][]guess.Item{line.items(line, true)}, IsExact: true})
	}
	return lines
}

// withRowsJoined mends a grid of letters, each of which a copy has put on a line of its own.
func withRowsJoined(drawing []drawnLine) (joined []drawnLine) {
	for i, line := range drawing {
		n, afterDots := len(joined), i > 0 && drawing[i-1] == nil
		if afterDots && n > 1 {
			n--
		}
		if len(line) == 1 && len(line[0].names) == 1 && n > 0 && line.isLike(joined[n-1]) {
			row := &joined[n-1][0]
			a, b := row.names[0].Subscripts(2), line[0].names[0].Subscripts(2)
			if len(a) == 2 && len(b) == 2 && a[0].Equal(b[0]) {
				row.names, row.hasDots, joined = append(row.names, line[0].names[0]), row.hasDots || afterDots, joined[:n]
				continue
			}
		}
		joined = append(joined, line)
	}
	return joined
}

// linesOfDrawings puts the later drawings in the places of the first that stand for them, such as query_i.
func linesOfDrawings(groups [][]drawnLine, queries [][]guess.Item, hasTests bool) []*guess.Line {
	lines, later := linesOfDrawing(groups[0]), groups[1:]
	if len(lines) == 1 && lines[0].Rows == nil && len(lines[0].Forms[0]) == 1 && len(later) > 0 && hasTests {
		tests := &guess.Line{Rows: formula.Named(lines[0].Forms[0][0].Base), OpensBlock: true, IsExact: true}
		return slices.Concat(lines, []*guess.Line{tests}, linesOfDrawings(later, queries, false))
	}
	for i, line := range lines {
		if line.Rows == nil || line.OpensBlock || len(line.Forms[0]) > 1 || len(line.Forms[0][0].Base) < 4 || line.Forms[0][0].Length != nil {
			continue
		}
		base := strings.ToLower(line.Forms[0][0].Base)
		isTests := strings.Contains(base, "case") || strings.Contains(base, "test")
		if len(later) > 0 && (isTests || len(later) == 1 && len(later[0]) > 1 && later[0][0][0].keyword == "") {
			line.OpensBlock, line.Forms = true, nil
			return append(lines[:i+1], linesOfDrawings(later, queries, false)...)
		}
		var forms [][]guess.Item
		for _, form := range slices.Concat(later...) {
			if form != nil {
				forms = append(forms, form.items(form, false))
			}
		}
		switch {
		case forms != nil:
			line.Forms = forms
		case queries != nil, isTests, strings.Contains("query operation event", base):
			line.Forms = queries
		}
	}
	return lines
}

// queriesIn finds the forms that sentences quote, such as "1 l r": a keyword, and then names.
func queriesIn(blocks []page.Block) (forms [][]guess.Item) {
	for _, b := range blocks[:min(len(blocks), maxSentences)] {
		tokens := formula.Tokens(b.Text[:min(len(b.Text), maxBlockBytes)], false)
		for i, t := range tokens {
			text := t.Text
			if i == 0 && (t.Kind == formula.Number || t.Kind == formula.Literal) && len(tokens) > 1 && tokens[1].Kind == formula.Name {
				end := slices.IndexFunc(tokens[1:], func(t formula.Token) bool { return !t.IsMarked || t.Is(":") })
				text = t.Text + " $" + b.Text[tokens[1].Start:tokens[max(1, end)].End]
			} else if t.Kind != formula.Literal {
				continue
			}
			keyword, rest, _ := strings.Cut(strings.TrimSpace(strings.NewReplacer("$", "", "`", "", `\ `, " ").Replace(text)), " ")
			line, ok := readDrawn(rest, true)
			isKnown := func(form []guess.Item) bool { return form[0].Literal == keyword }
			hasNumbers := slices.ContainsFunc(line, func(r run) bool { return r.keyword != "" || len(r.names[0].Text) > 3 })
			if (ok && line != nil && !hasNumbers || rest == "" && i == 0 && b.Kind == page.Item && keyword != "") &&
				!slices.ContainsFunc(forms, isKnown) {
				forms = append(forms, append([]guess.Item{{Literal: keyword}}, line.items(line, false)...))
			}
		}
	}
	if !slices.ContainsFunc(forms, func(form []guess.Item) bool { return len(form) > 1 }) {
		return nil
	}
	return forms
}
