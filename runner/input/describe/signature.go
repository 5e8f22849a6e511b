package describe

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/typetree"
)

// maxColumns is the most items of a row that constraints can tell apart.
const maxColumns = 16

// signatureReader lays a function's arguments out as their text form does.
type signatureReader struct {
	*compiler
	constraints []*expr
	inLine      bool      // a call's arguments share one line
	nodes       *variable // the values of the latest tree or linked list
}

func (c *compiler) readSignature(arguments *typetree.Type, constraints []*expr) {
	c.isFunction = true
	r := &signatureReader{compiler: c, constraints: constraints, inLine: arguments.Kind == typetree.Calls}
	if !r.inLine {
		c.root = &node{kind: sequenceNode, items: r.arguments(arguments)}
		return
	}
	calls := c.written("calls", 0)
	calls.isDefined, c.names[calls.name] = true, []*variable{calls}
	c.imply("a class's first call is its constructor's", apply(opAtMost, number(1), valueOf(calls)))
	constructor := r.call(arguments.Fields[0])
	methods := c.repeat(apply(opSubtract, valueOf(calls), number(1)), 0, func(*scope) *node {
		choice := &node{kind: choiceNode}
		for _, method := range arguments.Fields[1:] {
			s, line := c.within(nil, 0, func(*scope) *node { return r.call(method) })
			line.scope, choice.items = s, append(choice.items, line)
		}
		return choice
	})
	c.root = &node{kind: sequenceNode, items: []*node{lineOf(runOf(calls)), constructor, methods}}
}

func (r *signatureReader) call(method *typetree.Type) *node {
	return lineOf(append([]*node{literalRun(method.Name)}, r.arguments(method)...)...)
}

func (r *signatureReader) arguments(tuple *typetree.Type) (nodes []*node) {
	for _, field := range tuple.Fields {
		nodes = append(nodes, r.argument(field.Name, field, 0)...)
	}
	return nodes
}

// lines makes a line of the parts, unless they are part of a longer one.
func (r *signatureReader) lines(parts ...*node) []*node {
	if r.inLine || len(parts) == 0 {
		return parts
	}
	return []*node{lineOf(parts...)}
}

func (r *signatureReader) argument(name string, t *typetree.Type, depth int) []*node {
	if t.Item == nil {
		return r.lines(runOf(r.scalar(name, t.Kind)))
	}
	var head []*node
	count := number(int64(t.Length))
	if t.Length == 0 {
		length := r.written("len("+name+strings.Repeat("[i]", depth)+")", 0)
		key := subscripted{name, depth}
		length.isDefined, r.lengths[key] = true, append(r.lengths[key], length)
		length.countsNodes = t.Kind == typetree.Tree
		head, count = []*node{runOf(length)}, valueOf(length)
	}
	if t.Item.Item != nil {
		return append(r.lines(head...), r.repeat(count, 0, func(s *scope) *node {
			s.isBlock, s.inLine = !r.inLine && t.Item.Length == 0, r.inLine
			return &node{kind: sequenceNode, items: r.argument(name, t.Item, depth+1)}
		}))
	}
	if columns := r.columnsOf(name, t, depth); columns > 0 {
		r.scope.isBlock = false
		return r.lines(append(head, r.row(name, t.Item.Kind, columns, count)...)...)
	}
	return r.lines(append(head, r.repeat(count, 0, func(s *scope) *node {
		s.inLine, s.isTree = true, t.Kind == typetree.Tree
		item := t.Item.Kind
		if s.isTree {
			item = typetree.Int
		}
		v := r.scalar(name, item)
		if v.inList = true; t.Kind != typetree.List {
			r.nodes = v
		}
		return runOf(v)
	}))...)
}

// columnsOf returns the length of a row whose items the constraints tell apart, as in edges[i][0]; otherwise 0.
func (r *signatureReader) columnsOf(name string, t *typetree.Type, depth int) (columns int) {
	for _, constraint := range r.constraints {
		for e := range constraint.all {
			base, subscripts := e.subscripts()
			if base.name != name || len(subscripts) != depth+1 || subscripts[depth].op != opConstant {
				continue
			}
			if !slices.ContainsFunc(subscripts[:depth], func(s *expr) bool { return s.op != opName }) {
				columns = max(columns, int(min(subscripts[depth].constant.n, maxColumns))+1)
			}
		}
	}
	if columns > 0 && t.Length > 0 {
		columns = t.Length
	}
	if columns > maxColumns || t.Length == 0 && depth == 0 {
		return 0
	}
	return columns
}

func (r *signatureReader) row(name string, item typetree.Kind, columns int, length *expr) (runs []*node) {
	if length.op != opConstant {
		length.variable.isRuledBy = true
		r.imply("a row of "+name+" has the items that the constraints name", apply(opEqual, length, number(int64(columns))))
	}
	prefix := name
	if r.scope.count != nil {
		prefix += "[i]"
	}
	for i := range columns {
		v := r.scalar(name, item)
		v.name = prefix + "[" + number(int64(i)).String() + "]"
		r.columns[subscripted{name, i}] = append(r.columns[subscripted{name, i}], v)
		runs = append(runs, runOf(v))
	}
	return runs
}

func (r *signatureReader) scalar(name string, of typetree.Kind) *variable {
	v := r.written(name, 0)
	v.isDefined, r.names[name] = true, append(r.names[name], v)
	between := func(text string, least, e, most *expr) {
		r.imply(text, apply(opAtMost, least, e))
		r.imply(text, apply(opAtMost, e, most))
	}
	switch of {
	case typetree.Float:
		v.kind, v.spelling, v.decimals = decimal, asJSON, -1
	case typetree.String:
		v.kind, v.spelling = word, asJSON
		r.lengthOf(v)
	case typetree.Char:
		v.kind, v.spelling = word, asJSON
		between(name+" is one character", number(1), valueOf(r.lengthOf(v)), number(1))
	case typetree.Bool:
		v.spelling = asBoolean
		between(name+" is true or false", number(0), valueOf(v), number(1))
	case typetree.Loop:
		if r.nodes != nil {
			between(name+" is -1 or a node's index", number(-1), valueOf(v), apply(opSubtract, r.nodes.scope.count, number(1)))
		}
	case typetree.NodeValue:
		if v.among, v.isRuledBy = r.nodes, true; r.nodes != nil {
			r.nodes.keptBy = r.nodes.scope
			r.nodes.scope.kept = append(r.nodes.scope.kept, r.nodes)
			r.addSet([][]*expr{{valueOf(r.nodes)}}, "the nodes of "+r.nodes.name+" differ, so that "+name+" names one", false)
		}
	}
	return v
}
