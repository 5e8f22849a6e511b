package tomlfile

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"example.com/cpjudge/runner/files/text"
)

// Decode fills what the pointer into points to. Keys match a struct's toml tags
// (or field names) in any letter case, an unknown key is an error, and fields
// that the file does not mention are left alone. Pointers, slices and map
// entries are replaced, never written through, so a copy of a struct of defaults
// can be decoded into. A field of type [Value] is kept for decoding later, and
// [toml.Unmarshaler] is respected.
func (v Value) Decode(into any) error {
	if !v.Exists() {
		return nil
	}
	return v.decode(reflect.ValueOf(into).Elem())
}

func (v Value) decode(into reflect.Value) error {
	if v.twin != "" {
		return v.twinError(v.twin)
	}
	switch into := into.Addr().Interface().(type) {
	case *Value:
		*into = v
		return nil
	case toml.Unmarshaler:
		if err := into.UnmarshalTOML(v.data); err != nil {
			return v.Errorf("%v", err)
		}
		return nil
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return v.decode(into.Elem())
	case reflect.Struct:
		return v.decodeStruct(into)
	case reflect.Map:
		return v.decodeMap(into)
	case reflect.Slice:
		return v.decodeSlice(into)
	case reflect.Interface:
		into.Set(reflect.ValueOf(v.data))
		return nil
	}
	return v.decodeScalar(into)
}

func (v Value) decodeScalar(into reflect.Value) error {
	data := reflect.ValueOf(v.data)
	want, fits := "text in quotes", data.Kind() == into.Kind()
	switch number, isFloat := v.data.(float64); {
	case into.CanInt():
		isWhole := isFloat && number == math.Trunc(number) && math.Abs(number) < 1<<31 // such as 2e5
		want, fits = "a whole number without quotes", isWhole || data.CanInt() && !into.OverflowInt(data.Int())
	case into.CanFloat():
		isFinite := isFloat && !math.IsNaN(number) && !math.IsInf(number, 0)
		want, fits = "a number without quotes", isFinite || data.CanInt()
	case into.Kind() == reflect.Bool:
		want = "true or false without quotes"
	}
	if !fits {
		return v.wrongType(want)
	}
	into.Set(data.Convert(into.Type()))
	return nil
}

func (v Value) decodeSlice(into reflect.Value) error {
	list, ok := v.data.([]any)
	if !ok {
		return v.wrongType("a list in [brackets]")
	}
	into.Set(reflect.MakeSlice(into.Type(), len(list), len(list)))
	for i, item := range list {
		v.data = item // an item has no key of its own
		if err := v.decode(into.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

func (v Value) decodeMap(into reflect.Value) error {
	entries, err := v.Entries()
	if err != nil {
		return err
	}
	if into.IsNil() {
		into.Set(reflect.MakeMap(into.Type()))
	}
	for _, entry := range entries {
		item := reflect.New(into.Type().Elem()).Elem()
		if err := entry.decode(item); err != nil {
			return err
		}
		into.SetMapIndex(reflect.ValueOf(entry.Name()).Convert(into.Type().Key()), item)
	}
	return nil
}

func (v Value) decodeStruct(into reflect.Value) error {
	table, err := v.table()
	if err != nil {
		return err
	}
	fields := fieldsOf(into.Type())
	names := slices.AppendSeq(make([]string, 0, len(table)), maps.Keys(table))
	slices.Sort(names) // so that the same mistake is reported each time
	for i, name := range names {
		child := v.child(name, table[name])
		same := func(s string) bool { return strings.EqualFold(s, name) }
		field := slices.IndexFunc(fields.names, same)
		if field < 0 {
			return child.Errorf("unknown key; %s", text.Suggest(name, fields.names))
		}
		if twin := slices.IndexFunc(names[:i], same); twin >= 0 {
			child.twin = names[twin]
		}
		if err := child.decode(into.FieldByIndex(fields.indexes[field])); err != nil {
			return err
		}
	}
	return nil
}

type fields struct {
	names   []string
	indexes [][]int
}

var fieldCache sync.Map // of reflect.Type to *fields

func fieldsOf(t reflect.Type) *fields {
	if f, ok := fieldCache.Load(t); ok {
		return f.(*fields)
	}
	f := new(fields)
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("toml"), ",")
		name = cmp.Or(name, strings.ToLower(field.Name))
		if field.IsExported() && !field.Anonymous && name != "-" {
			f.names, f.indexes = append(f.names, name), append(f.indexes, field.Index)
		}
	}
	fieldCache.Store(t, f)
	return f
}

func (v Value) wrongType(want string) error { return v.Errorf("%v", WrongType(want, v.data)) }

// WrongType words the error for a [toml.Unmarshaler] that was given data where
// it wants something else.
func WrongType(want string, data any) error {
	got := "a date or time"
	switch data := data.(type) {
	case string:
		got = fmt.Sprintf("the text %.40q", data)
	case bool, int64, float64:
		got = fmt.Sprint(data)
	case []any:
		got = "a list"
	case map[string]any, []map[string]any:
		got = "a table"
	}
	return fmt.Errorf("write %s, not %s", want, got)
}
