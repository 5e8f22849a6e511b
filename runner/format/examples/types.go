package examples

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"example.com/cpjudge/runner/build/harness"
	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/signature"
)

var identifier = text.Regexp(`^[A-Za-z]\w*$`)

// shown is what some values tell of their type.
type shown struct {
	depth   int
	leaf    signature.Kind // empty if there are only nulls and empty lists
	hasNull bool
}

func show(values []any) (s shown) {
	for _, value := range values {
		s.add(value, 0)
	}
	return s
}

// widths orders the numbers.
var widths = []signature.Kind{signature.Int, signature.Int64, signature.Float}

func (s *shown) add(value any, depth int) {
	s.depth = max(s.depth, depth)
	switch value := value.(type) {
	case nil:
		s.hasNull = true
	case bool:
		s.leaf = signature.Bool
	case string:
		s.leaf = signature.String
	case json.Number:
		width := 0
		if n, err := value.Int64(); err != nil {
			width = 2
		} else if n != int64(int32(n)) {
			width = 1
		}
		s.leaf = widths[max(width, slices.Index(widths, s.leaf))]
	case []any:
		s.depth = max(s.depth, depth+1)
		for _, item := range value {
			s.add(item, depth+1)
		}
	}
}

// typeOf spells a declared type as a signature does. Where the declaration is not exact, the values count for more.
func typeOf(d harness.Declared, s shown) (spelt string, known bool) {
	depth, leaf := d.Depth, d.Leaf
	switch {
	case d.Exact:
	case s.leaf == "":
		depth = max(depth, s.depth)
	case d.Leaf == signature.Float && slices.Contains(widths, s.leaf),
		d.Leaf == signature.Char && s.leaf == signature.String:
		depth = s.depth
	default:
		depth, leaf = s.depth, s.leaf
	}
	return strings.Repeat("[]", depth) + string(cmp.Or(leaf, signature.Int)), leaf != ""
}

// describer writes one function's header.
type describer struct {
	harness.Declaration
	sources  []declaring
	examples []example
	doubt    string // what had to be guessed, if anything did

	types []string // of the parameters so far
}

// describe returns a header for [problem.ParseSignature].
func describe(d harness.Declaration, sources []declaring, examples []example) (header, doubt string) {
	w := &describer{Declaration: d, sources: sources}
	var params []string
	for _, e := range examples {
		if len(e.args) == len(d.Params) { // the others are refused by their line
			w.examples = append(w.examples, e.inOrder(paramNames(d)))
		}
	}
	for i := range d.Params {
		name := w.paramName(i)
		w.types = append(w.types, w.paramType(i, name))
		params = append(params, name+" "+w.types[i])
	}
	return strings.TrimSpace(fmt.Sprintf("%s(%s) %s", d.Name, strings.Join(params, ", "), w.resultType())), w.doubt
}

// paramName prefers the examples' name, so that a failure reads as they do.
func (w *describer) paramName(i int) string {
	name := w.Params[i].Name
	if len(w.examples) > 0 && !slices.Contains(w.examples[0].names, "") {
		name = w.examples[0].names[i]
	}
	if !identifier().MatchString(name) {
		return fmt.Sprint("arg", i+1)
	} else if token.IsKeyword(name) {
		return name + "_"
	}
	return name
}

func (w *describer) paramType(i int, name string) string {
	var values []any
	for _, e := range w.examples {
		values = append(values, e.args[i])
	}
	d, s := w.Params[i], show(values)
	if d.Leaf == signature.Tree && d.Depth == 0 && s.depth == 0 && s.leaf != "" {
		return string(signature.NodeValue)
	}
	if d.Leaf == "" && name == "nestedList" {
		return "[]" + string(signature.Nested)
	}
	// A trie has children too, so without a type only the name can tell.
	mayBeNary := d.Leaf == harness.SomeNode && d.Depth == 0 || d.Leaf == "" && name == "root" && w.nodes() == signature.NaryTree
	if mayBeNary && areNary(values) && (w.nodes() == "" || w.nodes() == signature.NaryTree) {
		return string(signature.NaryTree)
	}
	if nodes := w.nodes(); nodes != "" && nodes != signature.NaryTree && d.Leaf == "" && s.depth > 0 {
		if !strings.HasPrefix(name, "root") && !strings.HasPrefix(name, "head") && !s.hasNull {
			w.doubt = cmp.Or(w.doubt, "cannot tell whether "+name+" is nodes or a list of numbers")
		}
		return strings.Repeat("[]", s.depth-1) + string(nodes)
	}
	spelt, known := typeOf(d, s)
	if !known {
		w.doubt = cmp.Or(w.doubt, "cannot tell the type of "+name)
	}
	return spelt
}

// areNary reports whether some values are level orders of N-ary trees.
func areNary(values []any) bool {
	return !slices.ContainsFunc(values, func(value any) bool {
		_, err := signature.Text("", signature.Named(signature.NaryTree), value)
		return err != nil
	})
}

// nodes returns the kind that a function's sources work with, if any. A class's nodes are its own affair.
func (w *describer) nodes() (kind signature.Kind) {
	for _, source := range w.sources {
		if w.Class == "" {
			kind = cmp.Or(kind, source.nodes)
		}
	}
	return kind
}

func (w *describer) resultType() string {
	var values []any
	counted := false
	for _, e := range w.examples {
		values, counted = append(values, e.results...), counted || e.prefix
	}
	d, s := w.Result, show(values)
	takesList := slices.ContainsFunc(w.types, func(spelt string) bool { return strings.HasPrefix(spelt, "[]") })
	takesNodes := slices.ContainsFunc(w.types, func(spelt string) bool { return strings.HasSuffix(spelt, "Node") })
	takesNary := slices.Contains(w.types, string(signature.NaryTree))
	takesNodeValue := slices.Contains(w.types, string(signature.NodeValue))
	// The results could be what has become of an argument.
	couldBeChanged := (takesList || takesNodes) && (s.depth > 0 || s.leaf == "")
	switch {
	case w.IsConstructor():
		return ""
	case w.Class != "" && !d.Exact && s.leaf == "" && s.depth == 0:
		return ""
	case d.Leaf == harness.Void && (w.Class != "" && s.leaf == "" || d.Exact || couldBeChanged):
		return ""
	case counted, d.Leaf == signature.Int && d.Depth == 0 && d.Exact && s.depth == 1 && takesList:
		return "Prefix"
	case d.Leaf == signature.Tree && d.Depth == 0 && s.depth == 0 && takesNodeValue:
		return string(signature.NodeValue)
	case takesNary && d.Depth == 0 && (d.Leaf == harness.SomeNode || d.Leaf == "" && s.hasNull) && areNary(values):
		return string(signature.NaryTree)
	case d.Leaf == "" && d.Depth == 0 && takesNodes && !takesNary && s.depth > 0 && s.leaf != signature.String:
		if !s.hasNull {
			w.doubt = cmp.Or(w.doubt, "cannot tell whether the result is nodes or a list of numbers")
		}
		return strings.Repeat("[]", s.depth-1) + string(cmp.Or(w.nodes(), signature.Tree))
	case d.Leaf == harness.Void: // it forgot to return
		d.Leaf = ""
	}
	spelt, known := typeOf(d, s)
	if !known {
		w.doubt = cmp.Or(w.doubt, "cannot tell the type of the result")
	}
	if !d.Exact && strings.HasSuffix(spelt, "int") {
		spelt += "64" // a script's integers have no 32 bits, whatever the examples have
	}
	return spelt
}
