package reading

import (
	"cmp"
	"slices"

	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/guess"
)

// Most sites tell the layout: "each of the next m lines contains two integers u and v". This finds the lines in such
// sentences. It may take too many, as the samples decide.

var (
	// Before "line", these say how values are laid out, and start no description of one.
	placesValues = class("per same separate own new this that straight horizontal vertical on")
	// Before it, these speak of the counted lines again.
	refersBack = class("each ith it such")
	endsClause = class("line lines , and ; follow then consists : )")
	// With one of these, a sentence may describe a line without that word.
	impliesLine = class("consists having follow input described starts begins test")
)

// proseReader gathers the lines.
type proseReader struct {
	lines    []*guess.Line
	declared []guess.Item
	hasTests bool
}

func linesOfProse(sentences []*sentence, queries [][]guess.Item) []*guess.Line {
	r := &proseReader{}
	for _, s := range sentences {
		bounds := append(clauseStarts(s.tokens), len(s.tokens))
		for i, start := range bounds[:len(bounds)-1] {
			if line := r.clause(s.tokens[start:bounds[i+1]], i > 0); line != nil {
				s.lines = append(s.lines, placedLine{line, start})
			}
		}
	}
	for _, line := range slices.Backward(r.lines) {
		if line.Rows != nil && !line.OpensBlock && len(queries) > 1 {
			line.Forms = queries
			break
		}
	}
	if r.lines == nil {
		return nil
	}
	return append(uncountedTests(sentences), r.lines...)
}

// uncountedTests returns a line that opens them, if the sentences allow that there are such.
func uncountedTests(sentences []*sentence) []*guess.Line {
	first := sentences[0].tokens
	if countsTests(first) || has(first, "first") && !isOfEachTest(first) {
		return nil
	}
	var hasTests, hasEnd bool
	for _, s := range sentences {
		isOfEnd := s.has("last", "end", "ends", "terminated", "terminates")
		hasTests = hasTests || s.has("test", "cases", "tasks", "terminated", "eof") || isOfEnd && s.has("file")
		hasEnd = hasEnd || isOfEnd
	}
	if !hasTests {
		return nil
	}
	return []*guess.Line{{OpensBlock: true, HasEnd: hasEnd}}
}

// clauseStarts returns where each part of a sentence that is about another line begins.
func clauseStarts(tokens []formula.Token) []int {
	starts, isFirst, depth := []int{0}, true, 0
	for p := (&formula.Parser{Tokens: tokens}); p.At < len(tokens); p.At++ {
		t := p.Peek(0)
		if t.Is("(") {
			depth++
		} else if t.Is(")") {
			depth = max(0, depth-1)
		}
		if !isLine(t) || depth > 0 || placesValues(p.Peek(-1)) || p.Peek(-2).Is("on") {
			continue
		}
		start, previous := p.At, starts[len(starts)-1]
		for start > previous && !endsClause(tokens[start-1]) {
			start--
		}
		if !isFirst && start > previous {
			starts = append(starts, start)
		}
		isFirst = false
	}
	return starts
}

// rowsIn finds the count before "lines", and where the word ends.
func rowsIn(tokens []formula.Token) (rows *formula.Expr, end int) {
	for at := range tokens {
		p := &formula.Parser{Tokens: tokens, At: at}
		e := p.Expr()
		if e == nil || e.Op == formula.OpText {
			continue
		}
		for p.Peek(0).Is("next", "more", "last", "input", "nonempty", "of") {
			p.At++
		}
		if n, _ := e.Int(); p.Accept("lines", "rows", "line") && n != 1 {
			return e, p.At
		}
	}
	return nil, 0
}

// clause is a part of a sentence that is about one line, or about some like lines.
type clause struct {
	tokens      []formula.Token
	lineAt      int // where it has that word, before any explanation; -1 if it has not
	rows        *formula.Expr
	isContinued bool // it is not the first of its sentence
}

// clause reads one, and returns the line that it is about; nil if it is about none.
func (r *proseReader) clause(tokens []formula.Token, isContinued bool) *guess.Line {
	c := clause{tokens: tokens, lineAt: slices.IndexFunc(tokens, isLine), isContinued: isContinued}
	if has(window(tokens, 0, c.lineAt), "—") {
		c.lineAt = -1
	}
	if len(r.lines) == 1 && r.lines[0].Forms != nil && isOfEachTest(tokens) {
		r.openTests(r.lines[0])
	}
	var end int
	c.rows, end = rowsIn(tokens)
	if c.rows == nil && c.lineAt < 0 && !slices.ContainsFunc(tokens, impliesLine) {
		return nil
	}
	items, counted := r.items(tokens[end:])
	hasList := has(tokens, "list", "table", "board", "field", "map")
	if n := len(r.lines); n > 0 && c.isAgainAbout(r.lines[n-1]) {
		last := r.lines[n-1]
		last.Rows, last.HasList = cmp.Or(last.Rows, c.rows), last.HasList || hasList
		describeAgain(last, items)
		return last
	}
	return r.add(c, &guess.Line{Rows: cmp.Or(c.rows, counted), First: 1, HasList: hasList}, items)
}

// isAgainAbout reports whether the clause says more of the line before, as "each of them has two integers" does.
func (c clause) isAgainAbout(last *guess.Line) bool {
	switch {
	case last.OpensBlock:
		return false
	case c.rows != nil && last.Rows != nil:
		return last.Forms == nil && c.rows.Equal(last.Rows)
	case c.isContinued && last.Forms == nil:
		return true
	case last.Rows == nil:
		return false
	case c.lineAt < 0:
		return !has(c.tokens, "test", "then", "follow")
	}
	return slices.ContainsFunc(window(c.tokens, c.lineAt-4, c.lineAt), refersBack) &&
		!has(window(c.tokens, 0, c.lineAt+4), "test", "first", "only")
}

// describeAgain gives a line new items, if they are its first or have the names that it lacks.
func describeAgain(line *guess.Line, items []guess.Item) {
	if items == nil || line.Forms != nil && (guess.HasNames(line.Forms[0]) || !guess.HasNames(items)) {
		return
	}
	if len(line.Forms) == 1 && len(line.Forms[0]) == 1 && items[0].Length == nil {
		items[0].Length, items[0].IsWord = line.Forms[0][0].Length, line.Forms[0][0].IsWord
	}
	line.Forms = [][]guess.Item{items}
}

// add makes a line the next, unless the clause says too little of it.
func (r *proseReader) add(c clause, line *guess.Line, items []guess.Item) *guess.Line {
	isOfTests := has(c.tokens, "test") && !has(c.tokens, "first")
	if items == nil && c.rows == nil && (c.lineAt < 0 || isOfTests) {
		return nil
	}
	if n := len(r.lines); n > 0 && r.lines[n-1].OpensBlock && c.rows != nil && c.rows.Equal(r.lines[n-1].Rows) {
		line.Rows = nil // each test is one line
		if items == nil {
			return nil
		}
	}
	line.IsWeak = c.lineAt < 0 && !has(c.tokens, "input", "test")
	r.lines = append(r.lines, line)
	if items != nil {
		line.Forms = [][]guess.Item{items}
		if !r.hasTests && line.Rows == nil && countsTests(c.tokens) {
			r.openTests(line)
		}
	}
	return line
}

// openTests takes the first value of a line for the number of tests.
func (r *proseReader) openTests(line *guess.Line) {
	count := &line.Forms[0][0]
	count.Base = cmp.Or(count.Base, "t")
	r.lines, r.hasTests = append(r.lines, &guess.Line{Rows: formula.Named(count.Base), OpensBlock: true}), true
}

func isOfEachTest(tokens []formula.Token) bool {
	for i, t := range tokens {
		if (t.Is("each") || t.IsName()) && has(window(tokens, i+1, i+2), "test") {
			return true
		}
	}
	return false
}

func countsTests(tokens []formula.Token) bool {
	for i, t := range tokens {
		if t.Is("count") && has(window(tokens, i, i+3), "test", "cases") {
			return true
		}
	}
	return false
}
