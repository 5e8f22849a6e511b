package formats

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/cpjudge/runner/problem"
)

// json decodes the named file, which must be there, into v.
func (t *tree) json(name string, v any) error {
	b, err := t.text(name)
	if err != nil {
		return err
	} else if b == nil {
		return fmt.Errorf("%s is missing", name)
	}
	err = json.Unmarshal(b, v)
	lineAt := func(offset int64) int { return 1 + bytes.Count(b[:max(0, offset-1)], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if bytes.HasPrefix(b[max(0, syntax.Offset-1):], []byte(noBreakSpace)) {
			err = errNoBreakSpace
		}
		return fmt.Errorf("%s: line %d: %v", name, lineAt(syntax.Offset), err)
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: line %d: the key %.40q cannot take this %s", name, lineAt(wrong.Offset), wrong.Field, wrong.Value)
	} else if err != nil {
		return fmt.Errorf("%s: %v", name, err)
	}
	return nil
}

// warnUnknown names the keys that are not among the known ones, which are given as words.
func warnUnknown[V any](t *tree, file string, keys map[string]V, known string) {
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		warning := problem.Warningf("%s: the unknown key %.40q is ignored", file, key)
		if !slices.Contains(strings.Fields(known), key) && !slices.Contains(t.warnings, warning) {
			t.warnings = append(t.warnings, warning)
		}
	}
}
