package formats

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/problem"
)

// checkUnknown refuses a key that looks like one of the rules, misspelt or misplaced, since that rule would be dropped.
// It warns of the other keys, but for the harmless ones, which are given as words. The rules are the keys of structs.
func (t *tree) checkUnknown(file string, others map[string]yaml.Node, harmless string, rules ...any) error {
	for _, key := range slices.Sorted(maps.Keys(others)) {
		if slices.Contains(strings.Fields(harmless), key) {
			continue
		}
		var known []string
		for _, rule := range rules {
			known = append(known, yamlKeys(reflect.TypeOf(rule))...)
		}
		if slices.Contains(known, key) {
			return fmt.Errorf("%s: the key %s cannot be set at this level; move it, or remove it", file, key)
		}
		if i := slices.IndexFunc(known, func(rule string) bool { return isSlipFor(key, rule) }); i >= 0 {
			return fmt.Errorf("%s: unknown key %.40q; did you mean %s? If not, remove it", file, key, known[i])
		}
	}
	warnUnknown(t, file, others, harmless)
	return nil
}

// yamlKeys returns the keys that a struct decodes.
func yamlKeys(of reflect.Type) (keys []string) {
	for field := range of.Fields() {
		switch tag := field.Tag.Get("yaml"); {
		case tag != ",inline":
			keys = append(keys, cmp.Or(tag, strings.ToLower(field.Name)))
		case field.Type.Kind() == reflect.Struct:
			keys = append(keys, yamlKeys(field.Type)...)
		}
	}
	return keys
}

// isSlipFor is stricter than a suggestion, as it refuses a package: "title" is no slip for "time".
func isSlipFor(key, rule string) bool {
	const shortest, longest = 4, 64
	letters := strings.NewReplacer("_", "", "-", "", " ", "")
	key, rule = letters.Replace(strings.ToLower(key)), letters.Replace(rule)
	switch {
	case strings.TrimSuffix(key, "limit") == strings.TrimSuffix(rule, "limit"):
		return true
	case len(rule) < shortest || len(key) > longest:
		return false
	}
	distance := levenshtein.ComputeDistance(key, rule)
	sameLetters := slices.Equal(slices.Sorted(slices.Values([]byte(key))), slices.Sorted(slices.Values([]byte(rule))))
	return distance == 1 || distance == 2 && sameLetters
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
