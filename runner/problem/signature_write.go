package problem

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
)

// ArgsText gives the text form of one call's arguments. It takes values as
// decoding TOML or JSON into an interface gives them, [json.Number] included.
func (s *Signature) ArgsText(args []any) (string, error) {
	if len(args) != len(s.Params) {
		return "", fmt.Errorf("want one value for each parameter of %s, which makes %d, got %d", s, len(s.Params), len(args))
	}
	var b bytes.Buffer
	for i, p := range s.Params {
		if err := writeValue(&b, p.Type, args[i]); err != nil {
			return "", err.of("argument " + p.Name)
		}
	}
	return b.String(), nil
}

// ResultText gives the text form of a result, as [Signature.ArgsText] does for
// arguments.
func (s *Signature) ResultText(v any) (string, error) {
	var b bytes.Buffer
	if err := writeValue(&b, s.Result, v); err != nil {
		return "", err.of("result")
	}
	return b.String(), nil
}

// writeValue writes v as whole lines.
func writeValue(b *bytes.Buffer, t reflect.Type, v any) *valueError {
	if !isListType(t) {
		if err := writeScalar(b, t, v); err != nil {
			return &valueError{err: err}
		}
		return nil
	}
	list, ok := v.([]any)
	if !ok || t.Kind() == reflect.Array && len(list) != t.Len() {
		return &valueError{err: wrongValue(t, v)}
	}
	if t.Kind() == reflect.Slice {
		fmt.Fprintln(b, len(list))
	}
	for i, item := range list {
		if !isListType(t.Elem()) && (i > 0 || t.Kind() == reflect.Slice) {
			b.Bytes()[b.Len()-1] = ' ' // scalars continue the line
		}
		if err := writeValue(b, t.Elem(), item); err != nil {
			return err.within(i)
		}
	}
	return nil
}

func writeScalar(b *bytes.Buffer, t reflect.Type, v any) error {
	scalar, ok := convertScalar(t.Kind(), v)
	if !ok {
		return wrongValue(t, v)
	}
	if err := checkPortable(t.Kind(), scalar); err != nil {
		return err
	}
	enc := json.NewEncoder(b)
	enc.SetEscapeHTML(false)
	return enc.Encode(scalar)
}

// convertScalar gives v as the canonical Go type for kind, if that loses nothing.
func convertScalar(kind reflect.Kind, v any) (any, bool) {
	integer := kind == reflect.Int || kind == reflect.Int64
	switch v := v.(type) {
	case bool:
		return v, kind == reflect.Bool
	case string:
		return v, kind == reflect.String
	case int:
		return convertScalar(kind, int64(v))
	case int64:
		if kind == reflect.Float64 {
			return float64(v), true
		}
		return v, integer
	case float64:
		if integer { // from 2^53 on, decoding may have rounded it
			return int64(v), v == math.Trunc(v) && math.Abs(v) < 1<<53
		}
		return v, kind == reflect.Float64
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

func wrongValue(t reflect.Type, v any) error {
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
	return fmt.Errorf("want %s, got %s", t, got)
}
