package signature

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// fault is what is wrong with one value. The path that leads to it is added
// on the way out, so that sound values cost nothing.
type fault struct {
	path string
	err  error
}

func faultf(format string, args ...any) *fault { return &fault{err: fmt.Errorf(format, args...)} }

func (f *fault) inItem(index int) *fault {
	if f != nil {
		f.path = fmt.Sprintf("[%d]%s", index, f.path)
	}
	return f
}

func (f *fault) inField(field *Type) *fault { return &fault{" " + field.Name + f.path, f.err} }

func (f *fault) inCall(index int, name string) *fault {
	return &fault{fmt.Sprintf("%s of call %d (%s)", f.path, index+1, name), f.err}
}

func (f *fault) of(name string) error { return fmt.Errorf("%s%s: %w", name, f.path, f.err) }

// checkScalar refuses one that some language could not hold.
func checkScalar(kind Kind, v any) *fault {
	switch v := v.(type) {
	case int64:
		if (kind == Int || kind == NodeValue) && v != int64(int32(v)) {
			return faultf("%d does not fit in int, which has 32 bits; larger numbers need int64 in the signature", v)
		} else if kind == Uint32 && v != int64(uint32(v)) {
			return faultf("%d does not fit in uint32", v)
		}
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return faultf("want a finite number, got %v", v)
		}
	case string:
		if !utf8.ValidString(v) || strings.ContainsRune(v, 0) {
			return faultf("a string must be UTF-8 text without U+0000")
		} else if kind == Char && len(v) != 1 {
			return faultf("want one ASCII character, got %s", quoteToken(v))
		}
	}
	return nil
}

// checkTree refuses a level order in which an item has no parent, or which ends in null.
func checkTree(kind Kind, items []any) *fault {
	check := checkBinary
	if kind == NaryTree {
		check = checkNary
	}
	if f := check(items); f != nil {
		return f
	} else if n := len(items); n > 0 && items[n-1] == nil {
		return faultf("a tree's text does not end in null; leave that out").inItem(n - 1)
	}
	return nil
}

func checkBinary(items []any) *fault {
	places := 1
	for i, item := range items {
		if places == 0 {
			return faultf("it has no parent, as every node before it has both its children").inItem(i)
		}
		places--
		if item != nil {
			places += 2
		}
	}
	return nil
}

func checkNary(items []any) *fault {
	nodes, nulls := 0, 0
	for i, item := range items {
		switch {
		case item == nil:
			nulls++
		case i == 1:
			return faultf("want null after the root of an N-ary tree").inItem(i)
		case nulls > nodes:
			return faultf("it has no parent, as a null has ended the children of every node before it").inItem(i)
		default:
			nodes++
		}
	}
	return nil
}

// checkNodes refuses a NodeValue that is not exactly once in the tree before it, and a Loop outside its list.
func checkNodes(tuple *Type, values []any) *fault {
	var tree []any
	for i, field := range tuple.Fields {
		switch value := values[i]; {
		case field.Kind == Tree, field.Kind == LinkedList && tuple.Holds(Loop):
			tree = value.([]any)
		case field.Kind == Loop && (value.(int64) < -1 || value.(int64) >= int64(len(tree))):
			return faultf("want -1 or the index of one of the list's %d nodes, got %d", len(tree), value).inField(field)
		case field.Kind == NodeValue && value != nil:
			if first := slices.Index(tree, value); first < 0 || slices.Contains(tree[first+1:], value) {
				return faultf("the tree must have exactly one node with the value %v", value).inField(field)
			}
		}
	}
	return nil
}

// method returns the parameters of the index-th call.
func (t *Type) method(index int, name string) (*Type, *fault) {
	called, constructor := t.Field(name), t.Fields[0]
	switch {
	case index == 0 && called != constructor:
		return nil, faultf("the first call must be %s, not %s", constructor.Name, quoteToken(name))
	case index > 0 && (called == nil || called == constructor):
		return nil, faultf("call %d: %s has no method %s", index+1, constructor.Name, quoteToken(name))
	}
	return called, nil
}

// quoteToken makes the start of a token safe to show.
func quoteToken(s string) string {
	const shown = 40
	if utf8.RuneCountInString(s) > shown {
		return fmt.Sprintf("%.*q…", shown, s)
	}
	return strconv.Quote(s)
}
