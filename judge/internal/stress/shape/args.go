package shape

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"example.com/cpjudge/runner/problem"
)

// OfArgs takes apart the text form of a function's arguments.
func OfArgs(function *problem.Signature, text string) (*Input, error) {
	args, err := function.ReadArgs(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	in := &Input{root: value{kind: tuple}}
	for i, arg := range args {
		in.root.items = append(in.root.items, fromArg(function.Params[i].Type, arg))
	}
	in.write = func(root *value) (string, bool) {
		args := make([]any, len(root.items))
		for i, v := range root.items {
			args[i] = toArg(function.Params[i].Type, v)
		}
		text, err := function.ArgsText(args)
		return text, err == nil
	}
	return in, nil
}

func fromArg(t reflect.Type, arg any) value {
	switch arg := arg.(type) {
	case string:
		return letters(arg)
	case []any:
		v := value{kind: list}
		if t.Kind() == reflect.Array {
			v.kind = tuple
		}
		for _, item := range arg {
			v.items = append(v.items, fromArg(t.Elem(), item))
		}
		return v
	}
	return value{text: fmt.Sprint(arg)}
}

func toArg(t reflect.Type, v value) any {
	switch t.Kind() {
	case reflect.Bool:
		return v.text == "true"
	case reflect.String:
		var b strings.Builder
		for _, item := range v.items {
			b.WriteString(item.text)
		}
		return b.String()
	case reflect.Slice, reflect.Array:
		items := make([]any, len(v.items))
		for i, item := range v.items {
			items[i] = toArg(t.Elem(), item)
		}
		return items
	}
	return json.Number(v.text)
}
