package harness

import (
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

// function is a signature in one language's names and types.
type function struct {
	Name   string
	Key    string // its name in the text form, if it is a method
	Params []value
	Result value // what it returns; its Kind is empty for nothing
	// Judged is what gets printed. That is the parameter of the index Changes, unless this is negative.
	Judged  value
	Changes int
	Counts  bool       // the result says how many of its items
	Loops   bool       // its linked list is followed by the index of the node that the last one links to
	Methods []function // only a class has any; its Params are the constructor's
	Class   string     // of a method
}

// value is a parameter or a result: a scalar or a node inside any number of lists.
type value struct {
	Name    string
	Kind    signature.Kind
	Lengths []int // of the lists from the outside in; 0 where the text gives it
	Type    string
	Changed bool // the function is judged by what it makes of this parameter
	// bracketed lists are written between [ and ], as a method's are.
	bracketed bool
}

// title is the name of a function in local style. That of a class is the same everywhere.
func (l language) title(sig *problem.Signature) string {
	if sig.Methods != nil {
		return sig.Name
	}
	return l.name(sig.Name)
}

func describe(language string, sig *problem.Signature) function {
	l := languages[language]
	f := function{Name: l.title(sig), Key: sig.Name, Changes: -1, Counts: sig.Counts}
	f.Result = l.value("", &signature.Type{})
	if sig.Result != nil {
		f.Judged = l.value("", sig.Result)
	}
	for i, p := range sig.Params {
		if p.Type.Kind == signature.Loop {
			f.Loops = true
			continue
		}
		f.Params = append(f.Params, l.value(l.name(p.Name), p.Type))
		if p.Name == sig.Changes {
			f.Changes, f.Params[i].Changed = i, true
		}
	}
	if sig.Counts {
		f.Result = l.value("", &signature.Type{Kind: signature.Int})
	} else if sig.Result != nil && f.Changes < 0 {
		f.Result = f.Judged
	}
	for _, sig := range sig.Methods {
		method := describe(language, sig)
		method.Class, method.Judged.bracketed = f.Name, true
		f.Methods = append(f.Methods, method)
	}
	return f
}

func (l language) name(name string) string {
	if l.spell != nil {
		name = l.spell(name)
	}
	if slices.Contains(strings.Fields(l.reserved), name) {
		name += "_"
	}
	return name
}

func (l language) value(name string, t *signature.Type) value {
	leaf, lengths := t.Leaf()
	v := value{Name: name, Kind: leaf.Kind, Lengths: lengths}
	v.Type = l.typeName(v)
	return v
}

// kinds are those that a source can see. The empty one is for no result.
var kinds = []signature.Kind{
	"", signature.Int, signature.Int64, signature.Uint32, signature.Float, signature.Bool,
	signature.String, signature.Char, signature.LinkedList, signature.Tree, signature.NaryTree, signature.Nested,
}

// nodeKinds are those whose types the harness supplies.
var nodeKinds = []signature.Kind{signature.LinkedList, signature.Tree, signature.NaryTree, signature.Nested}

// spelling names a language's types, given its form of a list of %s, and its name for each of [kinds] in turn.
func spelling(list, names string) func(value) string {
	open, end, _ := strings.Cut(list, "%s")
	return func(v value) string {
		var name string // a class's results are of no one kind
		if i := slices.Index(kinds, v.declared()); i >= 0 {
			name = strings.Split(names, ",")[i]
		}
		return strings.Repeat(open, len(v.Lengths)) + name + strings.Repeat(end, len(v.Lengths))
	}
}

// declared is the kind that a source sees.
func (v value) declared() signature.Kind {
	if v.Kind == signature.NodeValue {
		return signature.Tree
	}
	return v.Kind
}

// Dims gives Lengths as the inside of a list literal, with -1 for a list in brackets.
func (v value) Dims() string {
	words := make([]string, len(v.Lengths))
	for i, n := range v.Lengths {
		if v.bracketed {
			n = -1
		}
		words[i] = strconv.Itoa(n)
	}
	return strings.Join(words, ", ")
}

// Tag is the kind as a word that can be part of a name.
func (v value) Tag() string { return strings.TrimPrefix(string(v.Kind), "*") }

// Is reports whether v is of that kind, outside any list.
func (v value) Is(kind signature.Kind) bool { return v.declared() == kind && len(v.Lengths) == 0 }

// IsNode reports whether v is a node, outside any list.
func (v value) IsNode() bool { return slices.ContainsFunc(nodeKinds, v.Is) }

// Calls returns the function, and then its methods.
func (f function) Calls() []function { return append([]function{f}, f.Methods...) }

// Uses lets a harness leave out what only other kinds need.
func (f function) Uses(kinds ...signature.Kind) bool {
	isOne := func(v value) bool { return slices.Contains(kinds, v.declared()) }
	return slices.ContainsFunc(f.Calls(), func(call function) bool { return isOne(call.Judged) || slices.ContainsFunc(call.Params, isOne) })
}

// HasStrings reports whether the text form has any quotes.
func (f function) HasStrings() bool { return f.Uses(signature.String, signature.Char) }

// HasNodes reports whether the function takes or gives any.
func (f function) HasNodes() bool { return f.Uses(nodeKinds...) }

// Capital is the name with a capital first letter, as methods have in Go and C.
func (f function) Capital() string { return strings.ToUpper(f.Key[:1]) + f.Key[1:] }
