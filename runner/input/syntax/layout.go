package syntax

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/model"
)

func (c *compiler) nextOrder() int {
	c.order += model.OrdersPerValue
	return c.order
}

// newWritten returns the input's next value.
func (c *compiler) newWritten(name string, at int) *model.Variable {
	if len(c.Variables) >= maxVariables {
		fail(at, "there are more than %d values", maxVariables)
	}
	v := c.NewVariable(name, model.Integer, c.scope, c.nextOrder())
	v.IsWritten, v.IsDefined = true, false
	return v
}

// within reads something in a new scope, which is a repeat if it has a count.
func (c *compiler) within(count *model.Expr, at int, read func(*model.Scope) *model.Node) (*model.Scope, *model.Node) {
	s := &model.Scope{ID: len(c.Scopes), Parent: c.scope, Depth: c.scope.Depth + 1, Count: count, At: at}
	if s.Depth > model.MaxDepth {
		fail(at, "repeats and alternatives nest at most %d deep", model.MaxDepth)
	}
	c.Scopes = append(c.Scopes, s)
	c.scope, s.First = s, c.nextOrder()
	if count != nil {
		s.Index = c.NewVariable("the index", model.Integer, s, c.nextOrder())
	}
	body := read(s)
	c.scope, s.Last = s.Parent, c.nextOrder()
	return s, body
}

func (c *compiler) repeat(count *model.Expr, at int, read func(*model.Scope) *model.Node) *model.Node {
	s, body := c.within(count, at, read)
	return &model.Node{Kind: model.RepeatNode, Scope: s, Items: []*model.Node{body}}
}

func (c *compiler) addAlternative(choice *model.Node, at int, read func() *model.Node) {
	s, line := c.within(nil, at, func(*model.Scope) *model.Node { return read() })
	line.Scope = s
	choice.Items = append(choice.Items, line)
}

func runOf(v *model.Variable) *model.Node {
	return &model.Node{Kind: model.RunNode, Items: []*model.Node{{Kind: model.ValueNode, Variable: v}}}
}

func literalRun(text string) *model.Node {
	return &model.Node{Kind: model.RunNode, Items: []*model.Node{{Kind: model.LiteralNode, Literal: text}}}
}

// lineOf joins runs that lie side by side.
func lineOf(items ...*model.Node) *model.Node {
	line := &model.Node{Kind: model.LineNode}
	for _, item := range items {
		if n := len(line.Items); n > 0 && item.Kind == model.RunNode && line.Items[n-1].Kind == model.RunNode {
			line.Items[n-1].Items = append(line.Items[n-1].Items, item.Items...)
		} else {
			line.Items = append(line.Items, item)
		}
	}
	return line
}

func (c *compiler) readLayout(text string) {
	if len(text) > maxLayoutBytes {
		fail(0, "a layout has at most %d bytes", maxLayoutBytes)
	}
	p := &parser{tokens: tokenize(text)}
	c.Root = c.readLines(p)
	if t := p.peek(); t.kind != endToken {
		fail(t.at, "%s closes nothing", t)
	}
}

func endsLine(t token) bool { return t.kind == endToken || t.is("\n") || t.is(";") || t.is("}") }

func (c *compiler) readLines(p *parser) *model.Node {
	lines := &model.Node{Kind: model.SequenceNode}
	for t := p.peek(); t.kind != endToken && !t.is("}"); t = p.peek() {
		if p.accept("\n") || p.accept(";") {
			continue
		}
		lines.Items = append(lines.Items, c.readEntry(p))
		if t := p.peek(); !endsLine(t) {
			fail(t.at, "want the end of the line, got %s", t)
		}
	}
	if len(lines.Items) == 0 {
		fail(p.peek().at, "want at least one line, such as n")
	}
	for i, entry := range lines.Items {
		if entry.Kind == model.RepeatNode && entry.Scope.IsOpen {
			c.endOpenRepeat(entry.Scope, lines.Items[i+1:])
			entry.Scope.Body = entry.Items[0]
		}
	}
	return lines
}

// endOpenRepeat finds what ends a * repeat.
func (c *compiler) endOpenRepeat(s *model.Scope, following []*model.Node) {
	if len(following) == 0 && c.scope.Parent == nil {
		return
	}
	var words []string
	if len(following) > 0 && following[0].Kind == model.LineNode && len(following[0].Items) == 1 {
		for _, item := range following[0].Items[0].Items {
			words = append(words, item.Literal)
		}
	}
	s.End = strings.Join(words, " ")
	if s.End == "" || slices.Contains(words, "") {
		fail(s.At, "* repeats until the input ends, so it comes last, or before a line that ends it, such as 0 0")
	}
}

func (c *compiler) readEntry(p *parser) *model.Node {
	at := p.peek().at
	end := slices.IndexFunc(p.tokens, func(t token) bool { return endsLine(t) || t.is(":") || t.is("{") })
	if !p.tokens[end].is(":") {
		return c.readChoice(p)
	}
	isOpen := p.accept("*")
	count := c.readCount(p, isOpen)
	p.expect(":")
	return c.repeat(count, at, func(s *model.Scope) *model.Node {
		s.IsOpen, s.IsBlock = isOpen, p.accept("{")
		if !s.IsBlock {
			inner := c.readEntry(p)
			if inner.Kind == model.RepeatNode && inner.Scope.IsOpen {
				c.endOpenRepeat(inner.Scope, nil)
			}
			return inner
		}
		lines := c.readLines(p)
		p.expect("}")
		return lines
	})
}

// readCount makes one up for an open repeat, for the generator to choose.
func (c *compiler) readCount(p *parser, isOpen bool) *model.Expr {
	if isOpen {
		return c.NewVariable("the number of lines", model.Integer, c.scope, c.nextOrder()).Expr()
	}
	parsed := p.sum()
	for e := range parsed.All {
		if e.Op == model.OpName && c.names[e.Name] == nil {
			fail(e.At, "%s does not come before this; %s", e.Name, c.suggestName(e.Name))
		}
	}
	count := c.resolve(parsed, func(candidates []*model.Variable, at int) *model.Variable {
		i := slices.IndexFunc(candidates, func(v *model.Variable) bool { return v.Scope.Encloses(c.scope) })
		if i < 0 {
			fail(at, "%s has many values here, so it cannot be a count", candidates[0].Name)
		}
		return candidates[i]
	})
	for inner := range count.All {
		if count.Kind != model.Integer || inner.Op == model.OpItem || inner.Op == model.OpCall {
			fail(parsed.At, "a count is made of integers and single values")
		}
	}
	return count
}

func (c *compiler) readChoice(p *parser) *model.Node {
	end := slices.IndexFunc(p.tokens, func(t token) bool { return endsLine(t) || t.is("|") })
	if !p.tokens[end].is("|") {
		return c.readLine(p)
	}
	choice := &model.Node{Kind: model.ChoiceNode}
	for more := true; more; more = p.accept("|") {
		c.addAlternative(choice, p.peek().at, func() *model.Node { return c.readLine(p) })
	}
	return choice
}

func (c *compiler) readLine(p *parser) *model.Node {
	var items []*model.Node
	for t := p.peek(); len(items) == 0 || !endsLine(t) && !t.is("|"); t = p.peek() {
		p.next()
		switch {
		case t.is("-") && p.peek().kind == numberToken:
			items = append(items, literalRun("-"+p.next().text))
		case t.kind == textToken && t.text == "":
			return &model.Node{Kind: model.LineNode}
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

func (c *compiler) readList(p *parser, name token) *model.Node {
	isOpen := c.IsLoose && p.accept("*")
	count := c.readCount(p, isOpen)
	p.expect("]")
	if p.peek().is("[") {
		fail(p.peek().at, "a list lies on one line; write a grid as n: %s[m]", name.text)
	}
	return c.repeat(count, name.at, func(s *model.Scope) *model.Node {
		v := c.named(name)
		s.IsOpen, s.InLine, v.InList = isOpen, true, true
		return runOf(v)
	})
}

// areAlternatives reports whether two scopes lie in different alternatives.
func areAlternatives(a, b *model.Scope) bool {
	common := model.CommonScope(a, b)
	return a != common && b != common && a.PathFrom(common)[0].Count == nil && b.PathFrom(common)[0].Count == nil
}

// named declares a name. Only the alternatives of one choice may share one.
func (c *compiler) named(t token) *model.Variable {
	for _, other := range c.names[t.text] {
		if !areAlternatives(other.Scope, c.scope) {
			fail(t.at, "%s is there already; give each value a name of its own", t.text)
		}
	}
	v := c.newWritten(t.text, t.at)
	c.names[t.text] = append(c.names[t.text], v)
	return v
}

// checkLayout refuses what the constraints have made impossible to read.
func (c *compiler) checkLayout() {
	for _, s := range c.Scopes[1:] {
		if s.Count == nil {
			continue
		}
		for e := range s.Count.All {
			if e.Op == model.OpVariable && e.Kind != e.Variable.Kind {
				fail(s.At, "%s is %s, so it cannot be a count", e.Variable.Name, e.Variable.Kind)
			}
		}
	}
	checkLineEnds(c.Root, true)
}

func checkLineEnds(n *model.Node, isLast bool) {
	if v := n.Variable; v != nil && v.Spelling == model.ToLineEnd && (!isLast || v.InList) {
		fail(v.Scope.At, "%s may hold spaces, so it must be the last value on its line", v.Name)
	}
	for i, item := range n.Items {
		checkLineEnds(item, isLast && (n.Kind != model.LineNode && n.Kind != model.RunNode || i == len(n.Items)-1))
	}
}
