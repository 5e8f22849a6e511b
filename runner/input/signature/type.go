// Package signature holds the types that a function takes and gives, and turns their values from JSON into the text
// form and back.
//
// A value is an int64, a float64, a bool, a string, nil, a [Call], or a []any of such. Only what every language
// can hold is allowed: an int has 32 bits, a float64 is finite, and a string is Unicode text without U+0000.
//
// To validate, generate or shrink arguments, their type is compiled to the model of an input, as a layout is. The
// reader here is apart from the model's because it also reads results: a contestant's output, in which any white
// space separates values, and whose type may be known only from its text.
package signature

import (
	"fmt"
	"slices"
)

// Kind is the sort of a type. Those that a signature can name are spelt as it does.
type Kind string

// The scalars.
const (
	Int       Kind = "int"
	Int64     Kind = "int64"
	Uint32    Kind = "uint32"
	Float     Kind = "float64"
	Bool      Kind = "bool"
	String    Kind = "string"
	Char      Kind = "byte"      // a string of one ASCII character
	NodeValue Kind = "NodeValue" // a node of a tree, named by its value; nil for none
	Loop      Kind = "Loop"      // the index of the node that the last of a linked list links to; -1 for none
)

// The kinds whose value is a []any.
const (
	List       Kind = "list"
	LinkedList Kind = "*ListNode"
	Tree       Kind = "*TreeNode" // in level order, with nil for a missing child
	NaryTree   Kind = "*Node"     // in level order, with nil after the root and after each node's children
	Tuple      Kind = "tuple"
	Calls      Kind = "calls"   // of a class: its constructor's, and then its methods'
	Results    Kind = "results" // of such calls
)

// Nested is an int, or a list of any such.
const Nested Kind = "NestedInteger"

// Dynamic is what a method returns: nil, any scalar, or a list of such. Its text form shows which.
const Dynamic Kind = "value"

// Type is that of a parameter or a result, or of a part of one.
type Type struct {
	Kind   Kind
	Name   string  // set if it is a field
	Length int     // of a list, unless the text gives it
	Item   *Type   // nil unless the value is a list of any one type
	Fields []*Type // of a Tuple; of Calls, a Tuple for each method, constructor first; of Results, their types
}

// Call is one item of [Calls].
type Call struct {
	Name string
	Args []any
}

// Named returns the type that a signature spells so, which is no list; nil if there is none.
func Named(kind Kind) *Type {
	switch kind {
	case Int, Int64, Uint32, Float, Bool, String, Char, NodeValue, Loop, Nested:
		return &Type{Kind: kind}
	case LinkedList:
		return &Type{Kind: kind, Item: &Type{Kind: Int}}
	case Tree, NaryTree:
		return &Type{Kind: kind, Item: &Type{Kind: NodeValue}}
	}
	return nil
}

// IsTree reports whether the type's text is a level order, with nulls between the nodes.
func (t *Type) IsTree() bool { return t.Kind == Tree || t.Kind == NaryTree }

// String spells the type as a signature does.
func (t *Type) String() string {
	switch {
	case t.Kind != List:
		return string(t.Kind)
	case t.Length == 0:
		return "[]" + t.Item.String()
	}
	return fmt.Sprintf("[%d]%s", t.Length, t.Item)
}

// Leaf returns the type inside all of t's lists, and their lengths from the outside in.
func (t *Type) Leaf() (leaf *Type, lengths []int) {
	for ; t.Kind == List; t = t.Item {
		lengths = append(lengths, t.Length)
	}
	return t, lengths
}

// Holds reports whether a value of t can have one of that kind in it.
func (t *Type) Holds(kind Kind) bool {
	holds := func(part *Type) bool { return part != nil && part.Holds(kind) }
	return t.Kind == kind || holds(t.Item) || slices.ContainsFunc(t.Fields, holds)
}

// Field returns the field of that name, or nil.
func (t *Type) Field(name string) *Type {
	for _, field := range t.Fields {
		if field.Name == name {
			return field
		}
	}
	return nil
}
