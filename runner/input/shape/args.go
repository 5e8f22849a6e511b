package shape

import (
	"encoding/json"
	"strings"

	"example.com/cpjudge/runner/input/typetree"
	"example.com/cpjudge/runner/problem"
)

// OfArgs takes apart the text form of a function's arguments.
func OfArgs(function *problem.Signature, text string) (*Input, error) {
	t, _ := function.Types()
	args, err := typetree.ReadAll(strings.NewReader(text), "argument", t)
	if err != nil {
		return nil, err
	}
	return &Input{root: fromArg(t, args), write: func(root *value) (string, bool) {
		text, err := typetree.Text("argument", t, toArg(t, *root))
		return text, err == nil
	}}, nil
}

// partOf returns the type of a value's index-th item.
func partOf(t *typetree.Type, index int) *typetree.Type {
	switch t.Kind {
	case typetree.Tuple:
		return t.Fields[index]
	case typetree.Calls:
		return t
	}
	return t.Item
}

func fromArg(t *typetree.Type, arg any) value {
	switch arg := arg.(type) {
	case string:
		if t.Kind == typetree.Char {
			return value{kind: letter, text: arg}
		}
		return letters(arg)
	case typetree.Call:
		call := fromArg(t.Field(arg.Name), arg.Args)
		call.text = arg.Name
		return call
	case []any:
		v := value{kind: list}
		if t.Length > 0 || t.Kind == typetree.Tuple {
			v.kind = tuple
		}
		for i, item := range arg {
			v.items = append(v.items, fromArg(partOf(t, i), item))
		}
		return v
	}
	return value{text: typetree.JSON(arg)}
}

func toArg(t *typetree.Type, v value) any {
	switch {
	case t.Kind == typetree.Bool:
		return v.text == "true"
	case t.Kind == typetree.Char:
		return v.text
	case t.Kind == typetree.String:
		var b strings.Builder
		for _, item := range v.items {
			b.WriteString(item.text)
		}
		return b.String()
	case t.Kind == typetree.Calls && v.kind == tuple:
		return typetree.Call{Name: v.text, Args: toArg(t.Field(v.text), v).([]any)}
	case v.kind == list || v.kind == tuple:
		items := make([]any, len(v.items))
		for i, item := range v.items {
			items[i] = toArg(partOf(t, i), item)
		}
		return items
	case v.text == "null":
		return nil
	}
	return json.Number(v.text)
}
