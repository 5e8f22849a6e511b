package harness

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/problem"
)

// function is a signature in one language's names and types.
type function struct {
	Name   string
	Params []value
	Result value
}

// value is a parameter or a result: a scalar inside any number of lists.
type value struct {
	Name    string
	Kind    string // the scalar's type in Go
	Lengths []int  // of the lists from the outside in; 0 where the text gives it
	Type    string
}

func describe(language string, sig *problem.Signature) function {
	lang := languages[language]
	f := function{Name: lang.name(sig.Name), Result: lang.value("", sig.Result)}
	for _, p := range sig.Params {
		f.Params = append(f.Params, lang.value(lang.name(p.Name), p.Type))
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

func (l language) value(name string, t reflect.Type) value {
	v := value{Name: name}
	for ; t.Kind() == reflect.Slice || t.Kind() == reflect.Array; t = t.Elem() {
		length := 0
		if t.Kind() == reflect.Array {
			length = t.Len()
		}
		v.Lengths = append(v.Lengths, length)
	}
	v.Kind = t.String()
	v.Type = l.typeName(v)
	return v
}

// nestedType names types by putting a scalar's name between open and end once
// for each list around it.
func nestedType(open, end, intName, int64Name, floatName, boolName, stringName string) func(value) string {
	scalars := map[string]string{"int": intName, "int64": int64Name, "float64": floatName, "bool": boolName, "string": stringName}
	return func(v value) string {
		return strings.Repeat(open, len(v.Lengths)) + scalars[v.Kind] + strings.Repeat(end, len(v.Lengths))
	}
}

// Dims gives Lengths as the inside of a list literal.
func (v value) Dims() string {
	words := make([]string, len(v.Lengths))
	for i, n := range v.Lengths {
		words[i] = strconv.Itoa(n)
	}
	return strings.Join(words, ", ")
}

// Is reports whether v is a scalar of that kind, outside any list.
func (v value) Is(kind string) bool { return v.Kind == kind && len(v.Lengths) == 0 }

// HasStrings lets a harness leave out what only strings need.
func (f function) HasStrings() bool {
	return f.Result.Kind == "string" || slices.ContainsFunc(f.Params, func(v value) bool { return v.Kind == "string" })
}
