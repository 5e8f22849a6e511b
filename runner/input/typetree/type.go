// Package typetree describes the values that a function takes and gives, and reads and writes their text form.
//
// A value is an int64, a float64, a bool, a string, nil, a [Call], or a []any of such. Only what every language
// can hold is allowed: an int has 32 bits, a float64 is finite, and a string is Unicode text without U+0000.
package typetree

import (
	"fmt"
	"reflect"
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
	Tuple      Kind = "tuple"
	Calls      Kind = "calls"   // of a class: its constructor's, and then its methods'
	Results    Kind = "results" // of such calls
)

// Dynamic is what a method returns: nil, any scalar, or a list of such. Its text form shows which.
const Dynamic Kind = "value"

// Type is a node of the tree.
type Type struct {
	Kind   Kind
	Name   string  // set if it is a field
	Length int     // of a list, unless the text gives it
	Item   *Type   // nil unless the value is a list of any one type
	Fields []*Type // of a Tuple; of Calls, a Tuple for the constructor and one for each method; of Results, what those return
}

// Call is one item of [Calls].
type Call struct {
	Name string
	Args []any
}

// These stand for the kinds that Go has no type for.
type (
	listNode  struct{}
	treeNode  struct{}
	nodeValue struct{}
	loop      struct{}
)

var goTypes = map[Kind]reflect.Type{
	Int: reflect.TypeFor[int](), Int64: reflect.TypeFor[int64](), Uint32: reflect.TypeFor[uint32](),
	Float: reflect.TypeFor[float64](), Bool: reflect.TypeFor[bool](), String: reflect.TypeFor[string](), Char: reflect.TypeFor[byte](),
	LinkedList: reflect.TypeFor[*listNode](), Tree: reflect.TypeFor[*treeNode](), NodeValue: reflect.TypeFor[nodeValue](), Loop: reflect.TypeFor[loop](),
}

// GoType returns the type that stands for a kind in a signature; nil if a signature cannot name it.
func GoType(kind Kind) reflect.Type { return goTypes[kind] }

// Of returns the tree of a type in a signature.
func Of(t reflect.Type) *Type {
	switch t.Kind() {
	case reflect.Slice:
		return &Type{Kind: List, Item: Of(t.Elem())}
	case reflect.Array:
		return &Type{Kind: List, Item: Of(t.Elem()), Length: t.Len()}
	}
	leaf := &Type{Kind: Kind(t.String())}
	for kind, known := range goTypes {
		if known == t {
			leaf.Kind = kind
		}
	}
	switch leaf.Kind {
	case LinkedList:
		leaf.Item = &Type{Kind: Int}
	case Tree:
		leaf.Item = &Type{Kind: NodeValue}
	}
	return leaf
}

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
	holds := t.Kind == kind || t.Item != nil && t.Item.Holds(kind)
	for _, field := range t.Fields {
		holds = holds || field.Holds(kind)
	}
	return holds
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
