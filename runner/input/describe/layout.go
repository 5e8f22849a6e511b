package describe

import (
	"slices"
	"strings"
)

// compiler builds a model.
type compiler struct {
	*model
	scope *scope // the one that is being read
	order int
	// names holds the variables that a name stands for; in several alternatives, there is one in each.
	names map[string][]*variable
	// lengths holds those of a function's lists, by name and depth, and columns the items of their rows.
	lengths, columns map[subscripted][]*variable
	isFunction       bool

	// The constraint that is being compiled.
	constraint int
	text       string
}

type subscripted struct {
	name  string
	index int
}

func newCompiler() *compiler {
	c := &compiler{
		model: &model{}, constraint: -1, names: map[string][]*variable{},
		lengths: map[subscripted][]*variable{}, columns: map[subscripted][]*variable{},
	}
	c.scope = &scope{last: 1 << 62}
	c.scopes = []*scope{c.scope}
	return c
}

// derived returns a variable that is not in the input.
func (m *model) derived(name string, of kind, in *scope, order int) *variable {
	v := &variable{id: len(m.variables), name: name, kind: of, scope: in, order: order, isDefined: true}
	m.variables = append(m.variables, v)
	return v
}

func (c *compiler) nextOrder() int {
	c.order += ordersPerValue
	return c.order
}

// written returns the input's next value.
func (c *compiler) written(name string, at int) *variable {
	if len(c.variables) >= maxVariables {
		fail(at, "there are more than %d values", maxVariables)
	}
	v := c.derived(name, integer, c.scope, c.nextOrder())
	v.isWritten, v.isDefined = true, false
	return v
}

// within reads something in a new scope, which is a repeat if it has a count.
func (c *compiler) within(count *expr, at int, read func(*scope) *node) (*scope, *node) {
	s := &scope{id: len(c.scopes), parent: c.scope, depth: c.scope.depth + 1, count: count, first: c.nextOrder(), at: at}
	if s.depth > maxDepth {
		fail(at, "repeats and alternatives nest at most %d deep", maxDepth)
	}
	c.scopes, c.scope = append(c.scopes, s), s
	if count != nil {
		s.index = c.derived("the index", integer, s, c.nextOrder())
	}
	body := read(s)
	s.last, c.scope = c.nextOrder(), s.parent
	return s, body
}

func (c *compiler) repeat(count *expr, at int, read func(*scope) *node) *node {
	s, body := c.within(count, at, read)
	return &node{kind: repeatNode, scope: s, items: []*node{body}}
}

func runOf(v *variable) *node {
	return &node{kind: runNode, items: []*node{{kind: valueNode, variable: v}}}
}

func literalRun(text string) *node {
	return &node{kind: runNode, items: []*node{{kind: literalNode, literal: text}}}
}

// lineOf joins runs that lie side by side.
func lineOf(items ...*node) *node {
	line := &node{kind: lineNode}
	for _, item := range items {
		if n := len(line.items); n > 0 && item.kind == runNode && line.items[n-1].kind == runNode {
			line.items[n-1].items = append(line.items[n-1].items, item.items...)
		} else {
			line.items = append(line.items, item)
		}
	}
	return line
}

func (c *compiler) readLayout(text string) {
	if len(text) > maxLayoutBytes {
		fail(0, "a layout has at most %d bytes", maxLayoutBytes)
	}
	p := &parser{tokens: tokenize(text)}
	c.root = c.readLines(p)
	if t := p.peek(); t.kind != endToken {
		fail(t.at, "%s closes nothing", t)
	}
}

func endsLine(t token) bool { return t.kind == endToken || t.is("\n") || t.is(";") || t.is("}") }

func (c *compiler) readLines(p *parser) *node {
	lines := &node{kind: sequenceNode}
	for t := p.peek(); t.kind != endToken && !t.is("}"); t = p.peek() {
		if p.accept("\n") || p.accept(";") {
			continue
		}
		lines.items = append(lines.items, c.readEntry(p))
		if t := p.peek(); !endsLine(t) {
			fail(t.at, "want the end of the line, got %s", t)
		}
	}
	if len(lines.items) == 0 {
		fail(p.peek().at, "want at least one line, such as n")
	}
	for i, entry := range lines.items {
		if entry.kind == repeatNode && entry.scope.isOpen {
			c.endOpenRepeat(entry.scope, lines.items[i+1:])
			entry.scope.body = entry.items[0]
		}
	}
	return lines
}

// endOpenRepeat finds what ends a * repeat.
func (c *compiler) endOpenRepeat(s *scope, following []*node) {
	if len(following) == 0 && c.scope.parent == nil {
		return
	}
	var words []string
	if len(following) > 0 && following[0].kind == lineNode && len(following[0].items) == 1 {
		for _, item := range following[0].items[0].items {
			words = append(words, item.literal)
		}
	}
	if s.end = strings.Join(words, " "); s.end == "" || slices.Contains(words, "") {
		fail(s.at, "* repeats until the input ends, so it comes last, or before a line that ends it, such as 0 0")
	}
}

func (c *compiler) readEntry(p *parser) *node {
	at := p.peek().at
	end := slices.IndexFunc(p.tokens, func(t token) bool { return endsLine(t) || t.is(":") || t.is("{") })
	if !p.tokens[end].is(":") {
		return c.readChoice(p)
	}
	var count *expr
	isOpen := p.accept("*")
	if isOpen {
		count = valueOf(c.derived("the number of lines", integer, c.scope, c.nextOrder()))
	} else {
		count = c.readCount(p)
	}
	p.expect(":")
	return c.repeat(count, at, func(s *scope) *node {
		if s.isOpen, s.isBlock = isOpen, p.accept("{"); !s.isBlock {
			inner := c.readEntry(p)
			if inner.kind == repeatNode && inner.scope.isOpen {
				c.endOpenRepeat(inner.scope, nil)
			}
			return inner
		}
		lines := c.readLines(p)
		p.expect("}")
		return lines
	})
}

func (c *compiler) readCount(p *parser) *expr {
	parsed := p.sum()
	for e := range parsed.all {
		if e.op == opName && c.names[e.name] == nil {
			fail(e.at, "%s does not come before this; %s", e.name, c.suggestName(e.name))
		}
	}
	count := c.resolve(parsed, func(candidates []*variable, at int) *variable {
		i := slices.IndexFunc(candidates, func(v *variable) bool { return v.scope.encloses(c.scope) })
		if i < 0 {
			fail(at, "%s has many values here, so it cannot be a count", candidates[0].name)
		}
		return candidates[i]
	})
	for inner := range count.all {
		if count.kind != integer || inner.op == opItem || inner.op == opCall {
			fail(parsed.at, "a count is made of integers and single values")
		}
	}
	return count
}

func (c *compiler) readChoice(p *parser) *node {
	end := slices.IndexFunc(p.tokens, func(t token) bool { return endsLine(t) || t.is("|") })
	if !p.tokens[end].is("|") {
		return c.readLine(p)
	}
	choice := &node{kind: choiceNode}
	for more := true; more; more = p.accept("|") {
		s, line := c.within(nil, p.peek().at, func(*scope) *node { return c.readLine(p) })
		line.scope, choice.items = s, append(choice.items, line)
	}
	return choice
}

func (c *compiler) readLine(p *parser) *node {
	var items []*node
	for t := p.peek(); len(items) == 0 || !endsLine(t) && !t.is("|"); t = p.peek() {
		switch p.next(); {
		case t.is("-") && p.peek().kind == numberToken:
			items = append(items, literalRun("-"+p.next().text))
		case t.kind == textToken && t.text == "":
			return &node{kind: lineNode}
		case t.kind == numberToken, t.kind == textToken:
			for text := range strings.FieldsSeq(t.text) {
				items = append(items, literalRun(text))
			}
		case t.kind != nameToken:
			fail(t.at, "want a name, a number or a quoted word, got %s", t)
		case p.accept("["):
			items = append(items, c.readList(p, t))
		default:
			items = append(items, runOf(c.named(t)))
		}
	}
	return lineOf(items...)
}

func (c *compiler) readList(p *parser, name token) *node {
	count := c.readCount(p)
	if p.expect("]"); p.peek().is("[") {
		fail(p.peek().at, "a list lies on one line; write a grid as n: %s[m]", name.text)
	}
	return c.repeat(count, name.at, func(s *scope) *node {
		v := c.named(name)
		s.inLine, v.inList = true, true
		return runOf(v)
	})
}

// named declares a name. Only the alternatives of one choice may share one.
func (c *compiler) named(t token) *variable {
	for _, other := range c.names[t.text] {
		common := commonScope(other.scope, c.scope)
		mine, theirs := c.scope.below(common), other.scope.below(common)
		if len(mine) == 0 || len(theirs) == 0 || mine[0].count != nil || theirs[0].count != nil {
			fail(t.at, "%s is there already; give each value a name of its own", t.text)
		}
	}
	v := c.written(t.text, t.at)
	c.names[t.text] = append(c.names[t.text], v)
	return v
}

// checkLayout refuses what the constraints have made impossible to read.
func (c *compiler) checkLayout() {
	for _, s := range c.scopes[1:] {
		if s.count == nil {
			continue
		}
		for e := range s.count.all {
			if e.op == opVariable && e.kind != e.variable.kind {
				fail(s.at, "%s is %s, so it cannot be a count", e.variable.name, e.variable.kind)
			}
		}
	}
	c.root.checkLineEnds(true)
}

func (n *node) checkLineEnds(isLast bool) {
	if v := n.variable; v != nil && v.spelling == toLineEnd && (!isLast || v.inList) {
		fail(v.scope.at, "%s may hold spaces, so it must be the last value on its line", v.name)
	}
	for i, item := range n.items {
		item.checkLineEnds(isLast && (n.kind != lineNode && n.kind != runNode || i == len(n.items)-1))
	}
}
