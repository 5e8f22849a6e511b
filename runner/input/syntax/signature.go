package syntax

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/model"
	"example.com/cpjudge/runner/input/signature"
)

// maxColumns is the most items of a row that constraints can tell apart.
const maxColumns = 16

// signatureReader lays a function's arguments out as their text form does.
type signatureReader struct {
	*compiler
	constraints []*model.Expr
	inLine      bool            // a call's arguments share one line
	nodes       *model.Variable // the values of the latest tree or linked list
}

func (c *compiler) readSignature(arguments *signature.Type, constraints []*model.Expr) {
	r := &signatureReader{compiler: c, constraints: constraints, inLine: arguments.Kind == signature.Calls}
	if !r.inLine {
		c.Root = &model.Node{Kind: model.SequenceNode, Items: r.arguments(arguments)}
		return
	}
	calls := c.newWritten("calls", 0)
	calls.IsDefined = true
	c.names[calls.Name] = []*model.Variable{calls}
	c.imply("a class's first call is its constructor's", model.Number(1).AtMost(calls.Expr()))
	constructor := r.call(arguments.Fields[0])
	methods := c.repeat(calls.Expr().Minus(model.Number(1)), 0, func(*model.Scope) *model.Node {
		choice := &model.Node{Kind: model.ChoiceNode}
		for _, method := range arguments.Fields[1:] {
			c.addAlternative(choice, 0, func() *model.Node { return r.call(method) })
		}
		return choice
	})
	c.Root = &model.Node{Kind: model.SequenceNode, Items: []*model.Node{lineOf(runOf(calls)), constructor, methods}}
}

func (r *signatureReader) call(method *signature.Type) *model.Node {
	return lineOf(append([]*model.Node{literalRun(method.Name)}, r.arguments(method)...)...)
}

func (r *signatureReader) arguments(tuple *signature.Type) (nodes []*model.Node) {
	for _, field := range tuple.Fields {
		nodes = append(nodes, r.argument(field.Name, field, 0)...)
	}
	return nodes
}

// lines makes a line of the parts, unless they are part of a longer one.
func (r *signatureReader) lines(parts ...*model.Node) []*model.Node {
	if r.inLine || len(parts) == 0 {
		return parts
	}
	return []*model.Node{lineOf(parts...)}
}

func (r *signatureReader) argument(name string, t *signature.Type, depth int) []*model.Node {
	if t.Holds(signature.Nested) {
		fail(0, "a NestedInteger cannot be described")
	} else if t.Item == nil {
		return r.lines(runOf(r.scalar(name, t.Kind)))
	}
	var head []*model.Node
	count := model.Number(int64(t.Length))
	if t.Length == 0 {
		length := r.newWritten("len("+name+strings.Repeat("[i]", depth)+")", 0)
		key := subscripted{name, depth}
		r.lengths[key] = append(r.lengths[key], length)
		length.IsDefined, length.IsLength, length.CountsNodes = true, true, t.IsTree()
		head, count = []*model.Node{runOf(length)}, length.Expr()
	}
	if t.Item.Item != nil {
		return append(r.lines(head...), r.repeat(count, 0, func(s *model.Scope) *model.Node {
			s.IsBlock, s.InLine = !r.inLine && t.Item.Length == 0, r.inLine
			return &model.Node{Kind: model.SequenceNode, Items: r.argument(name, t.Item, depth+1)}
		}))
	}
	if columns := r.columnsOf(name, t, depth); columns > 0 {
		r.scope.IsBlock = false
		return r.lines(append(head, r.row(name, t.Item.Kind, columns, count)...)...)
	}
	return r.lines(append(head, r.repeat(count, 0, func(s *model.Scope) *model.Node {
		s.InLine, s.IsTree, s.IsNary = true, t.IsTree(), t.Kind == signature.NaryTree
		item := t.Item.Kind
		if s.IsTree {
			item = signature.Int
		}
		v := r.scalar(name, item)
		v.InList = true
		if t.Kind != signature.List && !s.IsNary {
			r.nodes = v
		}
		return runOf(v)
	}))...)
}

// columnsOf returns the length of a row whose items the constraints tell apart, as in edges[i][0]; otherwise 0.
func (r *signatureReader) columnsOf(name string, t *signature.Type, depth int) (columns int) {
	for _, constraint := range r.constraints {
		for e := range constraint.All {
			base, subscripts := e.Subscripts()
			if base.Name != name || len(subscripts) != depth+1 || subscripts[depth].Op != model.OpConstant {
				continue
			}
			if !slices.ContainsFunc(subscripts[:depth], func(s *model.Expr) bool { return s.Op != model.OpName }) {
				columns = max(columns, int(min(subscripts[depth].Constant.Int, maxColumns))+1)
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

func (r *signatureReader) row(name string, item signature.Kind, columns int, length *model.Expr) (runs []*model.Node) {
	if length.Op != model.OpConstant {
		length.Variable.HasImpliedBounds, length.Variable.IsLength = true, false
		r.imply("a row of "+name+" has the items that the constraints name", length.Equal(model.Number(int64(columns))))
	}
	prefix := name
	if r.scope.Count != nil {
		prefix += "[i]"
	}
	for i := range columns {
		v := r.scalar(name, item)
		v.Name = fmt.Sprintf("%s[%d]", prefix, i)
		r.columns[subscripted{name, i}] = append(r.columns[subscripted{name, i}], v)
		runs = append(runs, runOf(v))
	}
	return runs
}

func (r *signatureReader) scalar(name string, of signature.Kind) *model.Variable {
	v := r.newWritten(name, 0)
	v.IsDefined = true
	r.names[name] = append(r.names[name], v)
	between := func(text string, least, e, most *model.Expr) {
		r.imply(text, least.AtMost(e))
		r.imply(text, e.AtMost(most))
	}
	switch of {
	case signature.Float:
		v.Kind, v.Spelling, v.Decimals = model.Decimal, model.AsJSON, -1
	case signature.String:
		v.Kind, v.Spelling = model.Word, model.AsJSON
		r.lengthOf(v)
	case signature.Char:
		v.Kind, v.Spelling, v.IsChar = model.Word, model.AsJSON, true
		between(name+" is one character", model.Number(1), r.lengthOf(v).Expr(), model.Number(1))
	case signature.Bool:
		v.Spelling = model.AsBoolean
		between(name+" is true or false", model.Number(0), v.Expr(), model.Number(1))
	case signature.Loop:
		if r.nodes != nil {
			last := r.nodes.Scope.Count.Minus(model.Number(1))
			between(name+" is -1 or a node's index", model.Number(-1), v.Expr(), last)
		}
	case signature.NodeValue:
		v.NodeOf, v.HasImpliedBounds = r.nodes, true
		if r.nodes != nil {
			r.nodes.KeptBy = r.nodes.Scope
			r.nodes.Scope.Kept = append(r.nodes.Scope.Kept, r.nodes)
			text := "the nodes of " + r.nodes.Name + " differ, so that " + name + " names one"
			r.addSet([][]*model.Expr{{r.nodes.Expr()}}, text, false)
		}
	}
	return v
}
