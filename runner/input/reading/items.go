package reading

import (
	"cmp"
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/guess"
)

// These find the values in what a sentence says of one line: "two integers n and k, and a string of n letters".

// mostNamed is the most values of one noun that each get a name. More are a list.
const mostNamed = 6

// group is a noun with its count, such as "n integers", that waits for its names.
type group struct {
	count                   *formula.Expr // nil if it has none
	length                  *formula.Expr // of a string
	isWord, isReal, isPairs bool
	isList                  bool // its noun is that of the whole, as in "an array of n integers"
	names                   []guess.Item
}

// number returns its count, if that is one; otherwise 0.
func (g *group) number() (n int, ok bool) {
	if g.count == nil {
		return 0, false
	}
	return g.count.Int()
}

// items returns those of a clause. rows is set if they come in a number of rows, as in "n pairs x, y".
func (r *proseReader) items(tokens []formula.Token) (items []guess.Item, rows *formula.Expr) {
	groups, bracketed := r.groups(tokens)
	for i, g := range groups {
		n, _ := g.number()
		for _, item := range bracketed {
			if len(g.names) < max(1, n) && (i > 0 || len(groups) == 1) && r.isNew(item) && !g.isSizedBy(item) {
				g.names = append(g.names, r.declare(item))
			}
		}
		if g.isRows() {
			rows = g.count
		} else {
			g.fill()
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

// groups returns a clause's, of which the first has no noun. It also returns the names that only bounds have.
func (r *proseReader) groups(tokens []formula.Token) (groups []*group, bracketed []guess.Item) {
	groups = []*group{{}}
	isInTail, depth := false, 0
	for p := (&formula.Parser{Tokens: tokens}); p.At < len(tokens); {
		before, t, g := p.Peek(-1), p.Peek(0), groups[len(groups)-1]
		if next := readGroup(p); next != nil {
			// An explanation has nouns too, but they come with no names of their own.
			isNamed := p.Peek(0).IsName() && (next.count == nil || next.count.Names() == nil)
			if depth == 0 && (!isInTail || isNamed) {
				groups = g.then(next, groups)
			}
			continue
		}
		if terms := p.Terms(); terms != nil {
			if depth == 0 && !before.IsComparison() && !p.Peek(0).IsComparison() {
				g.names = append(g.names, r.newItems(terms, g)...)
			} else {
				bracketed = append(bracketed, itemsOf(terms)...)
			}
			continue
		}
		p.At++
		switch {
		case t.Is("("):
			depth++
		case t.Is(")"):
			depth = max(0, depth-1)
		case depth > 0:
		case t.Is("—", "where", "which", "count"), t.Is("-") && t.IsApart, t.Is(":") && g.names != nil:
			isInTail = true
		}
	}
	return groups, bracketed
}

// isCounted reports whether it has more values than get names.
func (g *group) isCounted() bool {
	n, isNumber := g.number()
	return g.count != nil && (!isNumber || n > len(g.names) && (len(g.names) == 1 || n > mostNamed))
}

// isRows reports whether it counts pairs, or items of several names such as x_i and y_i.
func (g *group) isRows() bool {
	if _, isNumber := g.number(); g.isPairs && !isNumber {
		return true
	} else if !g.isCounted() || len(g.names) < 2 || g.isWord {
		return false
	}
	a, b := g.names[0], g.names[1]
	return a.Length == nil && a.IsIndexed && b.IsIndexed && a.Base != b.Base
}

// fill makes its names agree with its count.
func (g *group) fill() {
	switch n, _ := g.number(); {
	case g.names == nil && g.isList && n == 1:
	case g.isCounted():
		if g.names == nil {
			g.names = []guess.Item{{}}
		}
		list := &g.names[0]
		list.Length, list.Fixed = cmp.Or(list.Length, g.count), ""
		if !list.IsIndexed || list.First == 0 && list.Length == g.count {
			list.First = 1
		}
	case n > len(g.names):
		g.names = append(g.names, make([]guess.Item, n-len(g.names))...)
	}
}

func (g *group) isSizedBy(item guess.Item) bool {
	return g.length != nil && slices.ContainsFunc(g.length.Names(), formula.Named(item.Base).Equal)
}

// then starts another group, unless that only says more of this one, as in "a string of n letters".
func (g *group) then(next *group, groups []*group) []*group {
	switch n, _ := g.number(); {
	case g.isWord && next.length != nil && next.count == nil:
		g.length = cmp.Or(g.length, next.length)
	case next.count == nil:
		if len(groups) == 1 && g.names == nil {
			next.count = formula.Integer(1)
			return append(groups, next)
		}
	case n == 1 && next.count.Names() != nil && (g.names == nil || g.isList):
		g.count, g.isWord, g.isReal, g.isList = next.count, next.isWord, next.isReal, false
	case n == 1 && g.names == nil:
		*g = *next
	default:
		return append(groups, next)
	}
	return groups
}

// readGroup reads a noun with any count and adjectives before it, or a length. If there is neither, it takes nothing.
func readGroup(p *formula.Parser) (g *group) {
	start := p.At
	if p.Accept("length") {
		g = readLength(p)
	} else {
		g = readNoun(p)
	}
	if g == nil {
		p.At = start
	}
	return g
}

func readLength(p *formula.Parser) *group {
	p.Accept("of", "is", "=")
	p.Accept("exactly")
	if e := p.Expr(); e != nil && e.Op != formula.OpText && !p.Peek(0).IsComparison() {
		return &group{length: e}
	}
	return nil
}

func readNoun(p *formula.Parser) *group {
	start := p.At
	var count *formula.Expr
	if before := p.Peek(-1); !before.IsComparison() && !before.Is("to") && p.Peek(0).Kind != formula.Word {
		count = p.Expr()
	}
	for isModifier(p.Peek(0)) || isAdjective(p.Peek(0)) && p.At > start {
		if p.Peek(0).Is("and") && p.Peek(-1).Kind != formula.Word {
			break
		}
		p.At++
	}
	noun := p.Peek(0)
	if !isNoun(noun) || count != nil && (count.Op == formula.OpText || count.Op == formula.OpTuple) {
		return nil
	}
	p.At++
	count = cmp.Or(count, formula.Integer(1))
	if n, _ := count.Int(); noun.Is("letter", "digit") && n == 1 {
		return &group{isWord: noun.Is("letter")}
	} else if noun.Is("letter", "digit") {
		return &group{length: count, isWord: true}
	}
	return &group{
		count: count, isWord: noun.Is("string"), isReal: noun.Is("real"), isPairs: noun.Is("pair"),
		isList: noun.Is("list", "permutation"),
	}
}

// runsOf returns the names among some terms.
func runsOf(terms []*formula.Expr) (line drawnLine) {
	if len(terms) == 1 && terms[0].Op == formula.OpTuple {
		return runsOf(terms[0].Args)
	}
	hasDots := false
	for _, term := range terms {
		isSpelt := term.Op == formula.OpBeside && term.Args[0].IsItem() // as in s_1 s_2 … s_n
		if names := term.Names(); names != nil && (term.Op == formula.OpBars || isSpelt) {
			term = names[0]
		}
		last := len(line) - 1
		switch {
		case term.Op == formula.OpDots:
			hasDots = true
		case term.Op != formula.OpName, isIt(term):
		case last >= 0 && line[last].hasDots && line[last].names[0].Text == term.Text: // it speaks of the list again
		case last >= 0 && line[last].takes(term):
			line[last].names, line[last].hasDots = append(line[last].names, term), hasDots
		default:
			line = append(line, run{names: []*formula.Expr{term}})
		}
	}
	return line
}

// itemsOf makes items of the names among some terms. A run with dots is one list, and a lone x_i is one of a row.
func itemsOf(terms []*formula.Expr) (items []guess.Item) {
	for _, r := range runsOf(terms) {
		own := r.items(r.names[0], false)
		if s := r.names[0].Args; len(r.names) == 1 && s != nil && s[0].Names() != nil && own[0].Length == nil {
			if len(s[0].Text) != 1 || strings.Contains("ijk", s[0].Text) {
				own[0].Fixed, own[0].IsIndexed = "", true
			}
		}
		items = append(items, own...)
	}
	return items
}

func (r *proseReader) newItems(terms []*formula.Expr, g *group) (items []guess.Item) {
	all := itemsOf(terms)
	n, _ := g.number()
	areAll := n > 1 && n == len(all) && g.names == nil // and then a page may use a letter twice
	for _, item := range all {
		if areAll || r.isNew(item) {
			items = append(items, r.declare(item))
		}
	}
	return items
}

func (r *proseReader) isNew(item guess.Item) bool {
	isSame := func(other guess.Item) bool {
		isNumbered := other.Fixed != "" && other.Fixed < "A" // so that x_i speaks of x_1 and x_2
		return other.Base == item.Base &&
			(other.Fixed == item.Fixed || item.IsIndexed && isNumbered || other.Length != nil)
	}
	return item.Base != "i" && item.Base != "j" && !slices.ContainsFunc(r.declared, isSame)
}

func (r *proseReader) declare(item guess.Item) guess.Item {
	r.declared = append(r.declared, item)
	return item
}
