// Package model is the one model of an input, to which a layout, a signature and a guess each compile.
//
// A [Model] is a tree of nodes. Each constraint is a [Rule] on its anchor, which is the last value that it needs.
// One [Walker] goes through the tree and checks the rules, whether the values come from a text or from the generator,
// so what is generated is valid by the same code. Reading can also give a tree of [Value], to edit and write back.
package model

import (
	"fmt"
	"slices"
	"strings"
)

// MaxDepth is how deep repeats and alternatives may nest.
const MaxDepth = 8

// Model is a compiled description.
type Model struct {
	Root       *Node
	Scopes     []*Scope // the first is the whole input
	Variables  []*Variable
	Rules      []*Rule
	SetCount   int
	IsFunction bool
	// IsLoose marks one that only takes inputs apart: any token will do for a value, and no rule is enforced.
	IsLoose bool
}

// NewVariable returns a variable that is not in the input.
func (m *Model) NewVariable(name string, of Kind, in *Scope, order int) *Variable {
	v := &Variable{ID: len(m.Variables), Name: name, Kind: of, Scope: in, Order: order, IsDefined: true}
	m.Variables = append(m.Variables, v)
	return v
}

// NodeKind is the sort of a part of a layout.
type NodeKind uint8

const (
	SequenceNode NodeKind = iota // its items, one after another
	LineNode                     // the same, on one line
	RunNode                      // single values and literals, side by side
	RepeatNode                   // its one item, as often as its scope says
	ChoiceNode                   // one of its items, which are lines with a scope each
	ValueNode
	LiteralNode
)

// Node is a part of a layout.
type Node struct {
	Kind     NodeKind
	Items    []*Node
	Scope    *Scope
	Variable *Variable
	Literal  string
}

// Scope is the whole input, a repeat, or an alternative of a choice. Its variables have one value in each round of it.
type Scope struct {
	ID, Depth   int
	Parent      *Scope
	First, Last int // the orders of its variables lie between these
	At          int // its place in the layout

	Count   *Expr // nil unless it is a repeat
	Index   *Variable
	IsBlock bool
	InLine  bool
	// IsOpen marks a repeat whose count is not in the input. It goes on until the line End, or else the input ends.
	IsOpen bool
	End    string
	Body   *Node // of an open one
	IsTree bool  // its values are a tree's, in level order with nulls between them
	IsNary bool  // a null ends a node's children, where otherwise it is a missing one

	// What each round starts afresh, and then checks.
	Totals, Counters []*Variable
	Sets             []int
	FinalRules       []*Rule
	// What lasts for all of its rounds.
	Kept   []*Variable
	Graphs []*Graph
}

func (s *Scope) Encloses(inner *Scope) bool {
	for inner != nil && inner.Depth > s.Depth {
		inner = inner.Parent
	}
	return inner == s
}

func CommonScope(a, b *Scope) *Scope {
	for !a.Encloses(b) {
		a = a.Parent
	}
	return a
}

// PathFrom returns the scopes inside outer, down to s.
func (s *Scope) PathFrom(outer *Scope) (path []*Scope) {
	for ; s != outer; s = s.Parent {
		path = append(path, s)
	}
	slices.Reverse(path)
	return path
}

// InnermostRepeat returns s or the nearest repeat around it; nil if there is none.
func (s *Scope) InnermostRepeat() *Scope {
	for s != nil && s.Count == nil {
		s = s.Parent
	}
	return s
}

// Block returns the scope within which a repeated value is distinct or sorted: the innermost { } around its repeat.
func (s *Scope) Block() *Scope {
	s = s.InnermostRepeat().Parent
	for s.Parent != nil && !s.IsBlock {
		s = s.Parent
	}
	return s
}

// Kind is the type of a variable or an expression.
type Kind uint8

const (
	Integer Kind = iota
	Decimal
	Word
	Condition
)

func (k Kind) String() string {
	return [...]string{"an integer", "a real number", "a word", "a condition"}[k]
}

// Spelling is how a value is written.
type Spelling uint8

const (
	Plain     Spelling = iota
	ToLineEnd          // a word with spaces
	AsJSON             // a function's string or float
	AsBoolean
)

// OrdersPerValue is how many orders a written value takes up, so that those derived from it can come before it.
const OrdersPerValue = 128

// Variable is a name in the layout, or a value that is derived from one, such as a word's length.
type Variable struct {
	ID, Order        int // values become known in this order
	Name             string
	Scope            *Scope
	Kind             Kind
	Spelling         Spelling
	InList           bool
	IsWritten        bool
	IsDefined        bool // a signature or a constraint has given its kind
	HasImpliedBounds bool // what lies around it settles its range, so that it needs no bounds

	Decimals int
	Patterns []*Pattern
	Length   *Variable
	Counts   []*Variable // of a word's letters
	Counted  *Pattern    // for one of those, which letters
	// EarlierCount counts the values before this one in its block, and Previous is the last of them.
	EarlierCount, Previous *Variable
	Guard                  *Variable // of such a previous value, the count that says whether there is one
	NodeOf                 *Variable // the tree of which it names a node
	IsChar                 bool      // it is a function's byte, whose one letter is no list
	IsLength               bool      // it is that of a function's list, and is written as part of the list
	CountsNodes            bool      // it is a tree's length, which in the text counts the nulls too
	SearchTree             string    // of such a length, the constraint that makes the tree a search tree, if one does

	Rules []*Rule
	// If its rules are all bounds that are numbers, these are they. Most lists are checked by them alone.
	HasPlainBounds bool
	Least, Most    int64

	Terms   []*Term
	Members []*Member
	KeptBy  *Scope // if set, its values are kept until that repeat starts again
	Total   *Total // set if it is a sum or the like
}

// Parts returns what is derived from a word, in order, and then the variable itself.
func (v *Variable) Parts() []*Variable {
	if v.Length == nil {
		return []*Variable{v}
	}
	return slices.Concat([]*Variable{v.Length}, v.Counts, []*Variable{v})
}

// Rule is one condition that a constraint sets.
type Rule struct {
	ID         int
	Constraint int // -1 if the layout implies it
	Text       string
	Test       *Expr
	Scope      *Scope
	Order      int         // that of the last value that it needs
	Guards     []*Variable // it is skipped while one of these is 0
	Tight      *Expr       // true when a bound that the author wrote is met; nil for any other rule
}

// Member is what a set takes in, each time that a variable gets a value.
type Member struct {
	Set         int
	Values      []*Expr
	IsUnordered bool   // of two values
	Distinct    string // the constraint that forbids a repeat, if one does
}

// String spells a line as the layout does.
func (n *Node) String() string {
	switch {
	case n.Kind == ValueNode:
		return n.Variable.Name
	case n.Kind == LiteralNode:
		return n.Literal
	case n.Kind == RepeatNode:
		return fmt.Sprintf("%s[%s]", n.Items[0], n.Scope.Count)
	case len(n.Items) == 0:
		return "an empty line"
	}
	parts := make([]string, len(n.Items))
	for i, item := range n.Items {
		parts[i] = item.String()
	}
	if n.Kind == ChoiceNode {
		return strings.Join(parts, " | ")
	}
	return strings.Join(parts, " ")
}

// FirstRun returns the values and literals that a line starts with, before any list.
func (n *Node) FirstRun() []*Node {
	if len(n.Items) == 0 || n.Items[0].Kind != RunNode {
		return nil
	}
	return n.Items[0].Items
}
