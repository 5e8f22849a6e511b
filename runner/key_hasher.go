package runner

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"reflect"
	"slices"

	"example.com/cpjudge/runner/build/cache"
	"example.com/cpjudge/runner/problem"
)

// hasher hashes values by their content.
type hasher struct {
	hash.Hash
	data    func(problem.Data) (string, error)
	program func(*problem.Source) (string, error)
	err     error
}

func newHasher() *hasher {
	digest := func(data problem.Data) (string, error) { return problem.Read(data, cache.Digest) }
	return &hasher{Hash: sha256.New(), data: digest}
}

func (h *hasher) key() (string, error) { return hex.EncodeToString(h.Sum(nil)[:20]), h.err }

// fields adds those of a struct that have at least the given effect.
func (h *hasher) fields(value any, fields []field, least effect) {
	v := reflect.ValueOf(value)
	for _, f := range fields {
		if part := v.FieldByIndex(f.Index); f.effect >= least && !part.IsZero() {
			h.add(f.Name, part.Interface())
		}
	}
}

func (h *hasher) add(values ...any) {
	for _, value := range values {
		h.value(reflect.ValueOf(value))
	}
}

func (h *hasher) value(v reflect.Value) {
	if v.IsZero() {
		fmt.Fprint(h, "0,")
		return
	}
	switch value := v.Interface().(type) {
	case problem.Data:
		h.digest(h.data(value))
	case *problem.Source:
		h.digest(h.program(value))
	case *problem.Signature:
		h.add(value.String())
	default:
		h.parts(v)
	}
}

func (h *hasher) digest(digest string, err error) {
	h.err = cmp.Or(h.err, err)
	h.add(digest)
}

func (h *hasher) parts(v reflect.Value) {
	fmt.Fprint(h, "(")
	switch v.Kind() {
	case reflect.Pointer:
		h.value(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			h.value(v.Field(i))
		}
	case reflect.Slice:
		for i := range v.Len() {
			h.value(v.Index(i))
		}
	case reflect.Map:
		byText := func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) }
		for _, key := range slices.SortedFunc(v.Seq(), byText) {
			h.value(key)
			h.value(v.MapIndex(key))
		}
	default:
		fmt.Fprintf(h, "%#v", v)
	}
	fmt.Fprint(h, ")")
}
