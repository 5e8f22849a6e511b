package model

import (
	"encoding/json"
	"strings"
)

// Read takes a valid input apart.
func (m *Model) Read(text string) (*Value, error) {
	r := newReader(m, strings.NewReader(text))
	b := &treeBuilder{model: m, groups: []Value{{}}, ties: make([]int32, len(m.Variables)), isCount: map[int32]bool{}}
	r.tree = b
	if err := r.read(); err != nil {
		return nil, err
	}
	root := &b.groups[0].Items[0]
	for v := range root.All {
		if v.Form == Atom && v.Tie != 0 && b.isCount[v.Tie] {
			v.Form = Count
		}
	}
	return root, nil
}

// treeBuilder gathers values as a reader meets them.
type treeBuilder struct {
	model   *Model
	groups  []Value // those that are open, after one that only holds the root
	ties    []int32 // by variable, of its latest value
	lastTie int32
	isCount map[int32]bool // by tie
}

func (b *treeBuilder) open(n *Node) {
	if b == nil {
		return
	}
	b.groups = append(b.groups, Value{Form: Tuple, Joint: '\n'})
	group := &b.groups[len(b.groups)-1]
	if n.Kind == LineNode || n.Kind == RepeatNode && n.Scope.InLine {
		group.Joint = ' '
	}
	if n.Kind != RepeatNode {
		return
	}
	if count := n.Scope.Count.Variable; count != nil && count.IsLength {
		group.Variable = count
	}
	b.tie(group, n.Scope.Count)
	if group.Tie != 0 || group.Variable != nil || n.Scope.IsOpen {
		group.Form = List
	}
}

// tie joins a list to its count, if its length is such as n, n-1 or n+1.
func (b *treeBuilder) tie(list *Value, length *Expr) {
	var short int64
	if length.Op == OpAdd || length.Op == OpSubtract {
		short = length.Args[1].Constant.Int
		if length.Args[1].Op != OpConstant || Magnitude(short) > 100 {
			return
		} else if length.Op == OpAdd {
			short = -short
		}
		length = length.Args[0]
	}
	if length.Op == OpVariable {
		list.Tie, list.Short = b.ties[length.Variable.ID], int8(short)
		b.isCount[list.Tie] = true
	}
}

// close leaves out the lines of a function, so that its values nest as their types do, and a line of one free list.
func (b *treeBuilder) close() {
	if b == nil {
		return
	}
	group := b.groups[len(b.groups)-1]
	b.groups = b.groups[:len(b.groups)-1]
	isWrapper := group.Form == Tuple && group.Text == "" && len(b.groups) > 1
	isFreeList := len(group.Items) == 1 && group.Items[0].Form == List && group.Items[0].Tie == 0
	switch m := b.model; {
	case isWrapper && m.IsFunction && len(group.Items) == 0:
	case isWrapper && len(group.Items) == 1 && (m.IsFunction || m.IsLoose && isFreeList && group.Items[0].Joint == ' '):
		b.add(group.Items[0])
	default:
		b.add(group)
	}
}

func (b *treeBuilder) add(v Value) {
	group := &b.groups[len(b.groups)-1]
	group.Items = append(group.Items, v)
}

// leaf takes a token. v is nil for a literal.
func (b *treeBuilder) leaf(v *Variable, token string) {
	isNumber := strings.Trim(token, "+-.0123456789") == "" && strings.ContainsAny(token, "0123456789")
	switch m := b.model; {
	case v == nil && m.IsFunction:
		b.groups[len(b.groups)-1].Text = token
	case v == nil:
		b.add(Value{Text: token})
	case v.IsLength:
	case v.Kind == Word, m.IsLoose && !m.IsFunction && !isNumber:
		b.add(b.word(v, token))
	default:
		b.lastTie++
		b.ties[v.ID] = b.lastTie
		b.add(Value{Text: token, Variable: v, Tie: b.lastTie})
	}
}

func (b *treeBuilder) word(v *Variable, text string) Value {
	if v.Spelling == AsJSON {
		_ = json.Unmarshal([]byte(text), &text) // the reader reports a bad one
	}
	if v.IsChar {
		return Value{Form: Letter, Text: text, Variable: v}
	}
	word := Value{Form: List, Variable: v}
	for letter := range strings.SplitSeq(text, "") {
		word.Items = append(word.Items, Value{Form: Letter, Text: letter})
	}
	for i := 0; v.Length != nil && i < len(v.Length.Rules); i++ {
		if r := v.Length.Rules[i]; r.Test.Op == OpEqual && r.BoundOn(v.Length, true) != nil {
			b.tie(&word, r.BoundOn(v.Length, true))
		}
	}
	return word
}
