package reading

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/page"
	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/guess"
)

// linesOfDrawings puts the later drawings in the places of the first that stand for them, such as query_i.
func linesOfDrawings(groups [][]drawnLine, queries [][]guess.Item, hasTests bool) []*guess.Line {
	lines, later := linesOfDrawing(groups[0]), groups[1:]
	isOneValue := len(lines) == 1 && lines[0].Rows == nil && len(lines[0].Forms[0]) == 1
	if isOneValue && len(later) > 0 && hasTests {
		tests := &guess.Line{Rows: formula.Named(lines[0].Forms[0][0].Base), OpensBlock: true, IsExact: true}
		return slices.Concat(lines, []*guess.Line{tests}, linesOfDrawings(later, queries, false))
	}
	var forms [][]guess.Item
	for _, form := range slices.DeleteFunc(slices.Concat(later...), isGap) {
		forms = append(forms, form.items(form, false))
	}
	isOneBlock := len(later) == 1 && len(later[0]) > 1 && later[0][0] != nil && later[0][0][0].keyword == ""
	for i, line := range lines {
		name := placeholderIn(line)
		isTests := strings.Contains(name, "case") || strings.Contains(name, "test")
		switch {
		case name == "":
		case len(later) > 0 && (isTests || isOneBlock):
			line.OpensBlock, line.Forms = true, nil
			return append(lines[:i+1], linesOfDrawings(later, queries, false)...)
		case forms != nil:
			line.Forms = forms
		case queries != nil, isTests, strings.Contains("query operation event", name):
			line.Forms = queries
		}
	}
	return lines
}

// placeholderIn returns the word that stands for each of some rows, or "" if they hold values.
func placeholderIn(line *guess.Line) string {
	if line.Rows == nil || line.OpensBlock || len(line.Forms[0]) > 1 {
		return ""
	} else if item := line.Forms[0][0]; len(item.Base) > 3 && item.Length == nil {
		return strings.ToLower(item.Base)
	}
	return ""
}

// linesOfDrawing joins the like lines of one.
func linesOfDrawing(drawing []drawnLine) (lines []*guess.Line) {
	for drawing = withRowsJoined(drawing); len(drawing) > 0; {
		if block := blockOf(drawing); block != nil {
			return append(lines, block...)
		}
		// Lines with no subscripts are counted by the value before them.
		isRepeated := len(drawing) == 3 && isGap(drawing[1]) && drawing[0].isSame(drawing[2])
		if n := len(lines); isRepeated && n > 0 && lines[n-1].Rows == nil {
			before, rows := lines[n-1].Forms[0], drawing[0].asLine(true)
			rows.Rows, rows.First = formula.Named(before[len(before)-1].Base), 1
			return append(lines, rows)
		}
		n := 1
		for n < len(drawing) && (isGap(drawing[n]) || drawing[n].isLike(drawing[0])) {
			n++
		}
		like := slices.DeleteFunc(slices.Clone(drawing[:n]), isGap)
		if len(like) > 1 && (len(like) < n || len(like) > 2 || len(like[0][0].names) > 1) {
			lines, like = append(lines, rowsOf(like[0], like[len(like)-1])), nil
		}
		for _, line := range like {
			lines = append(lines, line.asLine(false))
		}
		drawing = drawing[n:]
	}
	return lines
}

// rowsOf reads like lines, by the first and the last.
func rowsOf(top, bottom drawnLine) *guess.Line {
	first := top[0].names[0]
	from, to := subscriptsOf(first, first), subscriptsOf(bottom[0].names[0], first)
	hasColumns := len(from) == 2 && len(to) == 2
	at := 0
	if hasColumns && from[0].Equal(to[0]) {
		at = 1
	}
	line := top.asLine(true)
	line.Rows, line.First = extent(from[at], to[at])
	isStepped := hasColumns && len(top[0].names) > 1 && !from[1].Equal(to[1]) // each starts at another column
	items, last, index := line.Forms[0], bottom.items(top, true), formula.Named("i")
	// A triangle has one item in its first line or in its last.
	for i := range min(len(items), len(last)) {
		a, b := items[i].Length, last[i].Length
		switch {
		case b != nil && (a == nil || !a.Equal(b) && a.Names() == nil):
			_, rows := line.Rows.Offset()
			_, longest := b.Offset()
			items[i] = last[i]
			items[i].Length = index.Plus(longest - rows)
		case a == nil, slices.ContainsFunc(a.Names(), (*formula.Expr).IsItem): // each row has a count of its own
		case b == nil, isStepped && !a.Equal(b):
			items[i].Length = formula.Apply("-", a.Plus(1), index)
		}
	}
	return line
}

// blockOf reads a drawing that repeats several lines to its end. It returns nil for any other.
func blockOf(drawing []drawnLine) []*guess.Line {
	gap := slices.IndexFunc(drawing, isGap)
	if gap < 2 || drawing[0].isLike(drawing[1]) {
		return nil
	}
	last := slices.DeleteFunc(slices.Clone(drawing[gap+1:]), isGap)
	if len(last) < 2 || len(last) > gap || !slices.EqualFunc(drawing[:len(last)], last, drawnLine.isLike) {
		return nil
	}
	lines := []*guess.Line{{Rows: rowsOf(drawing[0], last[0]).Rows, OpensBlock: true, IsExact: true}}
	for _, line := range drawing[:len(last)] {
		lines = append(lines, line.asLine(true))
	}
	return lines
}

// withRowsJoined mends a grid of letters, each of which a copy has put on a line of its own.
func withRowsJoined(drawing []drawnLine) (joined []drawnLine) {
	for i, line := range drawing {
		n, afterDots := len(joined), i > 0 && isGap(drawing[i-1])
		if afterDots && n > 1 {
			n--
		}
		if len(line) == 1 && len(line[0].names) == 1 && n > 0 && line.isLike(joined[n-1]) {
			name := line[0].names[0]
			a, b := joined[n-1][0].names[0].Subscripts(2), name.Subscripts(2)
			if len(a) == 2 && len(b) == 2 && a[0].Equal(b[0]) {
				joined = append(joined[:n-1], joined[n-1].with(name, afterDots))
				continue
			}
		}
		joined = append(joined, line)
	}
	return joined
}

// queriesIn finds the forms that sentences quote, such as "1 l r": a keyword, and then names.
func queriesIn(blocks []page.Block) (forms [][]guess.Item) {
	hasValues := false
	for _, b := range blocks[:min(len(blocks), maxSentences)] {
		tokens := formula.Tokens(b.Text[:min(len(b.Text), maxBlockBytes)], false)
		for i := range tokens {
			form := readQuery(quotedAt(b.Text, tokens, i), i == 0 && b.Kind == page.Item)
			isKnown := func(other []guess.Item) bool { return other[0].Literal == form[0].Literal }
			if form != nil && !slices.ContainsFunc(forms, isKnown) {
				forms, hasValues = append(forms, form), hasValues || len(form) > 1
			}
		}
	}
	if !hasValues {
		return nil
	}
	return forms
}

// quotedAt returns the text of a literal, or of a keyword that starts a block together with the names after it.
func quotedAt(text string, tokens []formula.Token, i int) string {
	t := tokens[i]
	if i == 0 && (t.Kind == formula.Number || t.Kind == formula.Literal) && hasNames(window(tokens, 1, 2)) {
		end := slices.IndexFunc(tokens[1:], func(t formula.Token) bool { return !t.IsMarked || t.Is(":") })
		return t.Text + " " + text[tokens[1].Start:tokens[max(1, end)].End]
	} else if t.Kind == formula.Literal {
		return t.Text
	}
	return ""
}

// readQuery returns nil unless a text is the form of one. A keyword alone is such only where it starts an item.
func readQuery(text string, startsItem bool) []guess.Item {
	if text == "" {
		return nil
	}
	text = strings.NewReplacer("$", "", "`", "", `\ `, " ").Replace(text)
	keyword, rest, _ := strings.Cut(strings.TrimSpace(text), " ")
	line, _ := readDrawn(rest, true)
	isNoValue := func(r run) bool { return r.names == nil || len(r.names[0].Text) > 3 }
	if line != nil && !slices.ContainsFunc(line, isNoValue) || keyword != "" && rest == "" && startsItem {
		return append([]guess.Item{{Literal: keyword}}, line.items(line, false)...)
	}
	return nil
}
