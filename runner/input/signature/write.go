package signature

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Text returns the text form of v, which is as decoding TOML or JSON into an
// interface gives it, [json.Number] included. An error calls it by the name.
func Text(name string, t *Type, v any) (string, error) {
	var w writer
	f := w.value(t, v)
	if f == nil && (t.Holds(Tree) || t.Holds(NaryTree) || t.Holds(Loop)) { // the reader knows how nodes must fit together
		_, f = NewReader(bytes.NewReader(w.Bytes())).value(t)
	}
	if f != nil {
		return "", f.of(name)
	}
	return w.String(), nil
}

// writer writes each value as whole lines.
type writer struct{ bytes.Buffer }

// joinSince makes one line of all that follows an offset.
func (w *writer) joinSince(offset int) {
	for i, c := range w.Bytes()[offset : w.Len()-1] {
		if c == '\n' {
			w.Bytes()[offset+i] = ' '
		}
	}
}

func (w *writer) value(t *Type, v any) *fault {
	list, isList := v.([]any)
	switch {
	case t.Kind == Dynamic, t.Kind == Nested:
		return w.dynamic(t, v, 0)
	case t.Item == nil && t.Kind != Tuple && t.Kind != Calls:
		return w.scalar(t, v)
	case !isList && (v != nil || !t.IsTree() && t.Kind != LinkedList), t.Length > 0 && len(list) != t.Length:
		return wrongValue(t, v)
	case t.Kind == Tuple:
		return w.tuple(t, list)
	case t.Kind == Calls:
		return w.calls(t, list)
	}
	return w.list(t, list)
}

func (w *writer) list(t *Type, list []any) *fault {
	for t.IsTree() && len(list) > 0 && list[len(list)-1] == nil {
		list = list[:len(list)-1]
	}
	start := w.Len()
	if t.Length == 0 {
		fmt.Fprintln(w, len(list))
	}
	for i, item := range list {
		if f := w.value(t.Item, item); f != nil {
			return f.inItem(i)
		}
	}
	if t.Item.Item == nil && t.Item.Kind != Nested && t.Kind != Results {
		w.joinSince(start)
	}
	return nil
}

func (w *writer) tuple(t *Type, values []any) *fault {
	if len(values) != len(t.Fields) {
		return faultf("want one value for each parameter, which makes %d, got %d", len(t.Fields), len(values))
	}
	for i, field := range t.Fields {
		if f := w.value(field, values[i]); f != nil {
			return f.inField(field)
		}
	}
	return nil
}

func (w *writer) calls(t *Type, calls []any) *fault {
	if len(calls) == 0 {
		_, f := t.method(0, "")
		return f
	}
	fmt.Fprintln(w, len(calls))
	for i, item := range calls {
		call, _ := item.(Call) // anything else has no name
		params, f := t.method(i, call.Name)
		if f != nil {
			return f
		}
		start := w.Len()
		fmt.Fprintln(w, call.Name)
		if f := w.tuple(params, call.Args); f != nil {
			return f.inCall(i, call.Name)
		}
		w.joinSince(start)
	}
	return nil
}

func (w *writer) dynamic(t *Type, v any, depth int) *fault {
	list, isList := v.([]any)
	switch {
	case t.Kind == Nested && !isList:
		return w.scalar(Named(Int), v)
	case depth == MaxNesting:
		return tooDeep()
	case t.Kind == Dynamic && (!isList || depth == MaxDepth):
		return w.dynamicScalar(v)
	}
	start := w.Len()
	fmt.Fprintln(w, "[")
	for i, item := range list {
		if f := w.dynamic(t, item, depth+1); f != nil {
			return f.inItem(i)
		}
	}
	fmt.Fprintln(w, "]")
	if depth == 0 {
		w.joinSince(start)
	}
	return nil
}

func (w *writer) dynamicScalar(v any) *fault {
	if number, ok := v.(json.Number); ok {
		if n, err := number.Int64(); err == nil {
			v = n
		} else if x, err := number.Float64(); err == nil {
			v = x
		}
	}
	if x, ok := v.(float64); ok && x == math.Trunc(x) && math.Abs(x) < 1e21 {
		fmt.Fprintf(w, "%.1f\n", x) // the point says that it has a tolerance
		return nil
	}
	for _, kind := range []Kind{Int64, Float, Bool, String, NodeValue} {
		if _, ok := convertScalar(kind, v); ok {
			return w.scalar(&Type{Kind: kind}, v)
		}
	}
	return wrongValue(&Type{Kind: Dynamic}, v)
}

func (w *writer) scalar(t *Type, v any) *fault {
	scalar, ok := convertScalar(t.Kind, v)
	if !ok {
		return wrongValue(t, v)
	} else if f := checkScalar(t.Kind, scalar); f != nil {
		return f
	}
	w.WriteString(JSON(scalar) + "\n")
	return nil
}

// convertScalar gives v as the canonical Go type for kind, if that loses nothing.
func convertScalar(kind Kind, v any) (any, bool) {
	integer := kind == Int || kind == Int64 || kind == Uint32 || kind == NodeValue || kind == Loop
	switch v := v.(type) {
	case nil:
		return nil, kind == NodeValue
	case bool:
		return v, kind == Bool
	case string:
		return v, kind == String || kind == Char
	case int:
		return convertScalar(kind, int64(v))
	case int64:
		if kind == Float {
			return float64(v), true
		}
		return v, integer
	case float64:
		if integer { // from 2^53 on, decoding may have rounded it
			return int64(v), v == math.Trunc(v) && math.Abs(v) < 1<<53
		}
		return v, kind == Float
	case json.Number:
		if n, err := v.Int64(); err == nil && integer {
			return n, true
		}
		if f, err := v.Float64(); err == nil {
			return convertScalar(kind, f)
		}
	}
	return nil, false
}

func wrongValue(t *Type, v any) *fault {
	var got string
	switch v := v.(type) {
	case nil:
		got = "null"
	case []any:
		got = "a list of " + strconv.Itoa(len(v))
	case string:
		got = "the string " + quoteToken(v)
	case bool, int, int64, float64:
		got = fmt.Sprint(v)
	case json.Number:
		got = fmt.Sprintf("%.40s", v)
	default:
		got = "a table or date"
	}
	return faultf("want %s, got %s", t, got)
}

// Normalise returns the text form of some arguments with the usual spaces, line ends and spelling.
func Normalise(t *Type, text string) (string, error) {
	v, err := ReadAll(strings.NewReader(text), "argument", t)
	if err != nil {
		return "", err
	}
	return Text("argument", t, v)
}
