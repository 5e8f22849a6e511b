package model

import "strings"

// Read takes a valid input apart.
func (m *Model) Read(text string) (*Value, error) {
	r := newReader(m, strings.NewReader(text))
	b := &treeBuilder{reader: r, groups: []Value{{}}, ties: make([]int32, len(m.Variables)), isCount: map[int32]bool{}}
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

// treeBuilder gathers values as a reader meets them. A nil one does nothing.
type treeBuilder struct {
	reader  *reader
	groups  []Value // those that are open, after one that only holds the root
	ties    []int32 // by variable, of its latest value
	lastTie int32
	isCount map[int32]bool // by tie
}

func (b *treeBuilder) open(n *Node) {
	if b != nil {
		b.groups = append(b.groups, b.groupOf(n))
	}
}

func (b *treeBuilder) groupOf(n *Node) Value {
	group := Value{Form: Tuple, Joint: '\n'}
	if n.Kind == LineNode || n.Kind == RepeatNode && n.Scope.InLine {
		group.Joint = ' '
	}
	if n.Kind != RepeatNode {
		return group
	}
	if count := n.Scope.Count.Variable; count != nil && count.IsLength {
		group.Variable = count
	}
	b.tie(&group, n.Scope.Count)
	if group.Tie != 0 || group.Variable != nil || n.Scope.IsOpen {
		group.Form = List
	}
	return group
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

func (b *treeBuilder) close() {
	if b != nil {
		b.closeGroup()
	}
}

// closeGroup leaves out the lines of a function, so that its values nest as their types do, and a line of one free list.
func (b *treeBuilder) closeGroup() {
	group := b.groups[len(b.groups)-1]
	b.groups = b.groups[:len(b.groups)-1]
	isWrapper := group.Form == Tuple && group.Text == "" && len(b.groups) > 1
	isFreeList := len(group.Items) == 1 && group.Items[0].Form == List && group.Items[0].Tie == 0
	switch m := b.reader.model; {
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

// leaf takes a token that has been parsed. v is nil for a literal.
func (b *treeBuilder) leaf(v *Variable, token []byte) {
	if b != nil {
		b.addToken(v, string(token))
	}
}

func (b *treeBuilder) addToken(v *Variable, token string) {
	isNumber := strings.Trim(token, "+-.0123456789") == "" && strings.ContainsAny(token, "0123456789")
	switch m := b.reader.model; {
	case v == nil && m.IsFunction:
		b.groups[len(b.groups)-1].Text = token
	case v == nil:
		b.add(Value{Text: token})
	case v.IsLength:
	case v.IsChar:
		b.add(Value{Form: Letter, Text: b.reader.Values[v.ID].Text, Variable: v})
	case v.Kind == Word && v.Spelling == AsJSON:
		b.addWord(v, b.reader.Values[v.ID].Text)
	case v.Kind == Word, m.IsLoose && !m.IsFunction && !isNumber:
		b.addWord(v, token)
	default:
		b.lastTie++
		b.ties[v.ID] = b.lastTie
		b.add(Value{Text: token, Variable: v, Tie: b.lastTie})
	}
}

func (b *treeBuilder) addWord(v *Variable, text string) {
	word := Value{Form: List, Variable: v}
	for letter := range strings.SplitSeq(text, "") {
		word.Items = append(word.Items, Value{Form: Letter, Text: letter})
	}
	for i := 0; v.Length != nil && i < len(v.Length.Rules); i++ {
		if r := v.Length.Rules[i]; r.Test.Op == OpEqual && r.BoundOn(v.Length, true) != nil {
			b.tie(&word, r.BoundOn(v.Length, true))
		}
	}
	b.add(word)
}
