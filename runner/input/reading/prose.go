package reading

import (
	"cmp"
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/guess"
)

// Other sites tell the layout: "each of the next m lines contains two integers u and v". This finds the counts and
// the names in such sentences. It may take too many, as the samples decide.

var (
	nouns      = set("value real string letter list pair digit permutation")
	adjectives = set("positive nonnegative nonzero nonempty distinct binary lowercase uppercase rising falling strictly " +
		"odd even prime next more new non - or and whole")
	// Before "line", these say how values are laid out, and start no description of one.
	asides = set("per same separate own new this that straight horizontal vertical on")
	// Before it, these speak of the counted lines again.
	anaphors = set("each ith it such")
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
		starts := clauseStarts(s.tokens)
		for i, start := range starts {
			end := len(s.tokens)
			if i+1 < len(starts) {
				end = starts[i+1]
			}
			if line := r.clause(s.tokens[start:end], i > 0); line != nil {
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
	return r.lines
}

func isLine(t formula.Token) bool { return t.Is("line") || t.Is("lines") }

// clauseStarts returns where each part of a sentence that is about another line begins.
func clauseStarts(tokens []formula.Token) []int {
	starts, isFirst, depth := []int{0}, true, 0
	for i, t := range tokens {
		if t.Is("(") {
			depth++
		} else if t.Is(")") {
			depth = max(0, depth-1)
		}
		if !isLine(t) || depth > 0 || i > 0 && asides[tokens[i-1].Text] || i > 1 && tokens[i-2].Is("on") {
			continue
		}
		start := i
		for start > starts[len(starts)-1] && !isLine(tokens[start-1]) && !slices.ContainsFunc([]string{",", "and", ";", "follow", "then", "consists", ":", ")"}, tokens[start-1].Is) {
			start--
		}
		if !isFirst && start > starts[len(starts)-1] {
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
		if e := p.Expr(); e != nil && e.Op != formula.OpText {
			for p.Accept("next", "more", "last", "input", "nonempty", "of") {
			}
			if n, _ := e.Int(); p.Accept("lines", "rows", "line") && n != 1 {
				return e, p.At
			}
		}
	}
	return nil, 0
}

// clause reads a part of a sentence, and returns the line that it is about; nil if it is about none.
func (r *proseReader) clause(tokens []formula.Token, isContinued bool) *guess.Line {
	has := func(keys ...string) bool { return (&sentence{tokens: tokens}).has(keys...) }
	at := slices.IndexFunc(tokens, func(t formula.Token) bool { return isLine(t) || t.Is("—") })
	if at >= 0 && !isLine(tokens[at]) {
		at = -1
	}
	if len(r.lines) == 1 && r.lines[0].Forms != nil && isOfEachTest(tokens) {
		r.openTests(r.lines[0])
	}
	rows, end := rowsIn(tokens)
	if rows == nil && at < 0 && !has("consists", "having", "follow", "input", "described", "starts", "begins", "test") {
		return nil
	}
	rest := tokens[end:]
	items, counted := r.items(rest)
	line := &guess.Line{Rows: rows, First: 1, HasList: has("list", "table", "board", "field", "map")}
	if rows == nil {
		line.Rows = counted
	}
	var last *guess.Line
	if len(r.lines) > 0 {
		last = r.lines[len(r.lines)-1]
	}
	isNamed := func(item guess.Item) bool { return item.Base != "" }
	isAnaphor := rows == nil && slices.ContainsFunc(tokens[max(0, at-4):max(0, at)], func(t formula.Token) bool { return anaphors[t.Text] }) &&
		!slices.ContainsFunc(tokens[:min(len(tokens), at+4)], func(t formula.Token) bool { return t.Is("test") || t.Is("first") || t.Is("only") }) || at < 0 && rows == nil && !has("test", "then", "follow")
	isAgain := last != nil && !last.OpensBlock && (isAnaphor && last.Rows != nil || rows != nil && last.Rows != nil && rows.Equal(last.Rows) && last.Forms == nil ||
		isContinued && last.Forms == nil && (rows == nil || last.Rows == nil))
	switch {
	case isAgain:
		last.HasList = last.HasList || line.HasList
		if last.Rows == nil {
			last.Rows = rows
		}
		if items != nil && (last.Forms == nil || !slices.ContainsFunc(last.Forms[0], isNamed) && slices.ContainsFunc(items, isNamed)) {
			last.Forms = [][]guess.Item{withLengths(items, last.Forms)}
		}
		return last
	case items == nil && rows == nil && (at < 0 || has("test") && !has("first")):
		return nil
	case r.hasTests && last.OpensBlock && rows != nil && rows.Equal(last.Rows):
		line.Rows = nil // each test is one line
	}
	if items != nil {
		line.Forms = [][]guess.Item{items}
	} else if line.Rows == nil && rows != nil {
		return nil
	}
	line.IsWeak = at < 0 && !has("input", "test")
	r.lines = append(r.lines, line)
	if len(items) > 0 && !r.hasTests && line.Rows == nil && countsTests(tokens) {
		r.openTests(line)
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
	for i, t := range tokens[:max(0, len(tokens)-1)] {
		if tokens[i+1].Is("test") && (t.Is("each") || t.Kind == formula.Name) {
			return true
		}
	}
	return false
}

// withLengths keeps the length of a list that an earlier clause has given, where this one only names it.
func withLengths(items []guess.Item, earlier [][]guess.Item) []guess.Item {
	if len(earlier) == 1 && len(earlier[0]) == 1 && items[0].Length == nil {
		items[0].Length, items[0].IsWord = earlier[0][0].Length, earlier[0][0].IsWord
	}
	return items
}

func countsTests(tokens []formula.Token) bool {
	for i, t := range tokens {
		if t.Is("count") && slices.ContainsFunc(tokens[i:min(len(tokens), i+3)], func(t formula.Token) bool { return t.Is("test") || t.Is("cases") }) {
			return true
		}
	}
	return false
}

// group is a noun with its count, such as "n integers", that waits for its names.
type group struct {
	count                   *formula.Expr // nil if it has none
	length                  *formula.Expr // of a string
	isWord, isReal, isPairs bool
	isList                  bool // its noun is that of the whole, as in "an array of n integers"
	names                   []guess.Item
}

// items returns those of a clause. rows is set if they come in a number of rows, as in "n pairs x, y".
func (r *proseReader) items(tokens []formula.Token) (items []guess.Item, rows *formula.Expr) {
	p := &formula.Parser{Tokens: tokens}
	groups, inTail, depth := []*group{{}}, false, 0
	var aside []guess.Item // names that only brackets have
	for p.At < len(tokens) {
		t, g := p.Peek(0), groups[len(groups)-1]
		if next := readGroup(p); next != nil {
			if depth == 0 && (!inTail || p.Peek(0).Kind == formula.Name && (next.count == nil || next.count.Names() == nil)) {
				groups = g.then(next, groups)
			}
			continue
		}
		switch terms := p.Terms(); {
		case terms != nil && depth == 0 && !p.Peek(0).IsComparison() && !isBound(tokens, t):
			g.names = append(g.names, r.newItems(terms, g)...)
		case terms != nil:
			aside = append(aside, itemsOf(terms)...)
		case t.Is("("):
			depth++
		case t.Is(")"):
			depth = max(0, depth-1)
		case depth == 0 && (t.Is("—") || t.Is("-") && t.IsApart || t.Is("where") || t.Is("which") || t.Is("count") || t.Is(":") && g.names != nil):
			inTail = true
		}
		if p.At < len(tokens) && p.Peek(0).Start == t.Start && p.Peek(0).Text == t.Text {
			p.At++
		}
	}
	for i, g := range groups {
		n, isNumber := 0, false
		if g.count != nil {
			n, isNumber = g.count.Int()
		}
		for _, item := range aside {
			if len(g.names) < max(1, n) && (i > 0 || len(groups) == 1) && r.isNew(item) && !g.isSizedBy(item) {
				g.names = append(g.names, r.declare(item))
			}
		}
		switch isList := g.count != nil && (!isNumber || n > len(g.names) && (len(g.names) == 1 || n > 6)); {
		case g.isPairs && !isNumber:
			rows = g.count
		case (g.count == nil || g.isList && n == 1) && g.names == nil:
		case isList && len(g.names) > 1 && g.names[0].Length == nil && g.names[0].IsIndexed && g.names[1].IsIndexed && g.names[0].Base != g.names[1].Base && !g.isWord:
			rows = g.count
		case isList:
			if g.names == nil {
				g.names = []guess.Item{{}}
			}
			g.names[0].Length, g.names[0].Fixed = cmp.Or(g.names[0].Length, g.count), ""
			if !g.names[0].IsIndexed || g.names[0].First == 0 && g.names[0].Length == g.count {
				g.names[0].First = 1
			}
		case n > len(g.names):
			g.names = append(g.names, make([]guess.Item, n-len(g.names))...)
		}
		for j := range g.names[:min(len(g.names), max(1, n))] {
			g.names[j].IsWord, g.names[j].IsReal = g.isWord, g.isReal
			if g.length != nil && n <= 1 {
				g.names[j].Length = g.length
			}
		}
		items = append(items, g.names...)
	}
	return items, rows
}

// isBound reports whether a token is the right side of a comparison.
func isBound(tokens []formula.Token, t formula.Token) bool {
	i := slices.Index(tokens, t)
	return i > 0 && tokens[i-1].IsComparison()
}

func (g *group) isSizedBy(item guess.Item) bool {
	return g.length != nil && slices.ContainsFunc(g.length.Names(), formula.Named(item.Base).Equal)
}

// then starts another group, unless that only says more of this one, as in "a string of n letters".
func (g *group) then(next *group, groups []*group) []*group {
	n, _ := cmp.Or(g.count, formula.Integer(0)).Int()
	switch {
	case g.isWord && next.length != nil && next.count == nil:
		g.length = cmp.Or(g.length, next.length)
	case next.count == nil:
		if len(groups) == 1 && g.names == nil {
			next.count = formula.Integer(1)
			return append(groups, next)
		}
	case n == 1 && g.count != nil && next.count.Names() != nil && (g.names == nil || g.isList):
		g.count, g.isWord, g.isReal, g.isList = next.count, next.isWord, next.isReal, false
	case n == 1 && g.names == nil:
		*g = *next
	default:
		return append(groups, next)
	}
	return groups
}

// readGroup reads a noun with any count and adjectives before it, or a length.
func readGroup(p *formula.Parser) *group {
	start := p.At
	if p.Accept("length") {
		p.Accept("of", "is", "=")
		p.Accept("exactly")
		if e := p.Expr(); e != nil && e.Op != formula.OpText && !p.Peek(0).IsComparison() {
			return &group{length: e}
		}
		p.At = start
		return nil
	}
	var count *formula.Expr
	if before := p.Peek(-1); !before.IsComparison() && !before.Is("to") && p.Peek(0).Kind != formula.Word {
		count = p.Expr()
	}
	for p.Peek(0).Kind != formula.Name && adjectives[p.Peek(0).Text] && (count != nil || p.At > start || p.Peek(0).Kind == formula.Word && len(p.Peek(0).Text) > 3) {
		if p.Peek(0).Is("and") && p.Peek(-1).Kind != formula.Word {
			break
		}
		p.At++
	}
	noun := p.Peek(0)
	if noun.Kind != formula.Word || !nouns[noun.Text] || count != nil && (count.Op == formula.OpText || count.Op == formula.OpTuple) {
		p.At = start
		return nil
	}
	p.At++
	if noun.Is("letter") || noun.Is("digit") {
		if n, _ := cmp.Or(count, formula.Integer(1)).Int(); n == 1 {
			return &group{isWord: noun.Is("letter")}
		}
		return &group{length: count, isWord: true}
	}
	return &group{count: cmp.Or(count, formula.Integer(1)), isWord: noun.Is("string"), isReal: noun.Is("real"), isPairs: noun.Is("pair"), isList: noun.Is("list") || noun.Is("permutation")}
}

// itemsOf returns the names among some terms. A run with dots is one list.
func itemsOf(terms []*formula.Expr) (items []guess.Item) {
	var line drawnLine
	hasDots := false
	for _, term := range terms {
		if term.Op == formula.OpTuple && len(terms) == 1 {
			return itemsOf(term.Args)
		} else if term.Op == formula.OpBars || term.Op == formula.OpBeside && term.Args[0].Op == formula.OpName && term.Args[0].Args != nil {
			term = term.Names()[0]
		}
		last := len(line) - 1
		switch {
		case term.Op == formula.OpDots:
			hasDots = true
		case term.Op != formula.OpName, term.Text == formula.It:
		case last >= 0 && line[last].hasDots && line[last].names[0].Text == term.Text: // it speaks of the list again
		case last >= 0 && term.Args != nil && line[last].names[0].Args != nil && line[last].names[0].Text == term.Text:
			line[last].names, line[last].hasDots = append(line[last].names, term), hasDots
		default:
			line = append(line, run{names: []*formula.Expr{term}})
		}
	}
	for _, r := range line {
		own := r.items(r.names[0], false)
		for i := range own {
			if s := r.names[min(i, len(r.names)-1)].Args; s != nil && s[0].Names() != nil && own[i].Length == nil &&
				(len(r.names) == 1 && (len(s[0].Text) != 1 || strings.Contains("ijk", s[0].Text))) {
				own[i].Fixed, own[i].IsIndexed = "", true
			}
		}
		items = append(items, own...)
	}
	return items
}

func (r *proseReader) newItems(terms []*formula.Expr, g *group) (items []guess.Item) {
	all := itemsOf(terms)
	n, _ := cmp.Or(g.count, formula.Integer(0)).Int()
	for _, item := range all {
		if r.isNew(item) || n > 1 && n == len(all) && g.names == nil { // a page may use a letter twice
			items = append(items, r.declare(item))
		}
	}
	return items
}

func (r *proseReader) isNew(item guess.Item) bool {
	return !slices.ContainsFunc(r.declared, func(other guess.Item) bool {
		return other.Base == item.Base && (other.Fixed == item.Fixed || item.IsIndexed && other.Fixed != "" && other.Fixed < "A" || other.Length != nil)
	}) && item.Base != "i" && item.Base != "j"
}

func (r *proseReader) declare(item guess.Item) guess.Item {
	r.declared = append(r.declared, item)
	return item
}
