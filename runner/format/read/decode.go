package read

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

// The bounds on one YAML file, with its aliases expanded. The decoder compares
// every key of a map with every other, hence maxKeys.
const (
	maxNesting = 32
	maxValues  = 200_000
	maxKeys    = 2000
)

const noBreakSpace = "\u00a0"

var (
	errNoBreakSpace = errors.New("replace this no-break space by an ordinary one")
	// spaceThatCounts finds one that YAML would take for a part of a key or of a number.
	spaceThatCounts = text.Regexp(`(?m)^[ \t-]*(?:\x{a0}|[\w./*-]+(?:\x{a0}+:|: *\x{a0}|: +[\w.]+\x{a0}[\x{a0} ]*$))`)
	tabIndent       = text.Regexp(`(?m)^ *\t+ *[^\s#]`)
)

// YAML decodes the named file into v and returns its top node, which is empty
// if the file is empty or missing.
func (t *Tree) YAML(name string, v any) (*yaml.Node, error) {
	b, err := t.Text(name)
	if err != nil {
		return nil, err
	}
	return t.DecodeYAML(name, b, v)
}

// DecodeYAML is [Tree.YAML] for text that has been read already.
func (t *Tree) DecodeYAML(name string, b []byte, v any) (*yaml.Node, error) {
	var doc yaml.Node
	err := yaml.Unmarshal(b, &doc)
	if place := spaceThatCounts().FindIndex(b); place != nil {
		err = fmt.Errorf("line %d: %w", lineAt(b, place[0]), errNoBreakSpace)
	} else if place := tabIndent().FindIndex(b); place != nil && err != nil {
		err = fmt.Errorf("line %d: YAML cannot be indented with a tab; replace it by spaces", lineAt(b, place[0]))
	}
	if err == nil && len(doc.Content) == 0 {
		return &doc, nil
	}
	if err == nil {
		err = t.tidy(name, &doc, 0, new(maxValues))
	}
	if err == nil {
		err = doc.Decode(v)
	}
	if err != nil {
		return nil, YAMLError(name, err)
	}
	return doc.Content[0], nil
}

// YAMLError words the decoder's error for the file's author.
func YAMLError(file string, err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if typeErr, ok := errors.AsType[*yaml.TypeError](err); ok {
		// The rest would name a type of this program.
		message, _, _ = strings.Cut(typeErr.Errors[0], " into ")
		message = strings.Replace(message, "cannot unmarshal !!", "this key cannot take the ", 1)
	}
	return fmt.Errorf("%s: %s", file, message)
}

// tidy checks the bounds, and replaces each alias with what it stands for.
func (t *Tree) tidy(file string, n *yaml.Node, depth int, left *int) error {
	*left--
	switch {
	case depth > maxNesting:
		return fmt.Errorf("line %d: values nest deeper than the limit of %d", n.Line, maxNesting)
	case *left < 0:
		return fmt.Errorf("line %d: more than the limit of %d values", n.Line, maxValues)
	case n.Kind == yaml.MappingNode && len(n.Content) > 2*maxKeys:
		return fmt.Errorf("line %d: more than the limit of %d keys", n.Line, maxKeys)
	}
	for i, child := range n.Content {
		if child.Kind == yaml.AliasNode {
			n.Content[i] = child.Alias
		}
		if err := t.tidy(file, n.Content[i], depth+1, left); err != nil {
			return err
		}
	}
	if n.Kind == yaml.MappingNode {
		t.dropRepeatedKeys(file, n)
	}
	return nil
}

// dropRepeatedKeys lets the last value win, as the tools that authors use do.
func (t *Tree) dropRepeatedKeys(file string, n *yaml.Node) {
	var kept []*yaml.Node
	at := map[string]int{}
	for pair := range slices.Chunk(n.Content, 2) {
		key := pair[0]
		if i, ok := at[key.Value]; ok {
			const again = "%s: line %d: %.40q is set again, and this value wins"
			t.Warnings = append(t.Warnings, problem.Warningf(again, file, key.Line, key.Value))
			copy(kept[i:], pair)
		} else {
			at[key.Value], kept = len(kept), append(kept, pair...)
		}
	}
	n.Content = kept
}

// Entries yields the keys and values of a map in the order of the file.
func Entries(n *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
			if !yield(n.Content[i].Value, n.Content[i+1]) {
				return
			}
		}
	}
}

// Expected is the error for a value of the wrong kind.
func Expected(n *yaml.Node, what string) error {
	if n.Kind == yaml.ScalarNode {
		return fmt.Errorf("line %d: expected %s, found %.40q", n.Line, what, n.Value)
	}
	return fmt.Errorf("line %d: expected %s", n.Line, what)
}

// lineAt returns the number of the line that a byte is on.
func lineAt(content []byte, offset int) int {
	return 1 + bytes.Count(content[:max(0, offset)], []byte("\n"))
}

// JSON decodes the named file, which must be there, into v.
func (t *Tree) JSON(name string, v any) error {
	b, err := t.Text(name)
	if err != nil {
		return err
	} else if b == nil {
		return fmt.Errorf("%s is missing", name)
	}
	err = json.Unmarshal(b, v)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if bytes.HasPrefix(b[max(0, syntax.Offset-1):], []byte(noBreakSpace)) {
			err = errNoBreakSpace
		}
		return fmt.Errorf("%s: line %d: %v", name, lineAt(b, int(syntax.Offset)-1), err)
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line := lineAt(b, int(wrong.Offset)-1)
		return fmt.Errorf("%s: line %d: the key %.40q cannot take this %s", name, line, wrong.Field, wrong.Value)
	} else if err != nil {
		return fmt.Errorf("%s: %v", name, err)
	}
	return nil
}

// DecodeXML decodes clean text into v.
func DecodeXML(content []byte, v any) error {
	if err := checkNesting(newXMLDecoder(content)); err != nil {
		return err
	}
	return newXMLDecoder(content).Decode(v)
}

func newXMLDecoder(b []byte) *xml.Decoder {
	d := xml.NewDecoder(bytes.NewReader(b))
	d.CharsetReader = func(charset string, r io.Reader) (io.Reader, error) {
		if !strings.EqualFold(charset, "utf-16") { // which was decoded on reading
			return nil, errors.New("save the file as UTF-8")
		}
		return r, nil
	}
	return d
}

func checkNesting(d *xml.Decoder) error {
	for depth := 0; depth <= maxNesting; {
		token, err := d.Token()
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
			if depth == 0 {
				return nil
			}
		case nil:
			return err
		}
	}
	line, _ := d.InputPos()
	return fmt.Errorf("line %d: elements nest deeper than the limit of %d", line, maxNesting)
}

// CheckUnknown refuses a key that looks like one of the rules, misspelt or misplaced, since that rule would be dropped.
// It warns of the other keys, but for the harmless ones, which are given as words. The rules are the keys of structs.
func (t *Tree) CheckUnknown(file string, others map[string]yaml.Node, harmless string, rules ...any) error {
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
	WarnUnknown(t, file, others, harmless)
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

// WarnUnknown names the keys that are not among the known ones, which are given as words.
func WarnUnknown[V any](t *Tree, file string, keys map[string]V, known string) {
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		warning := problem.Warningf("%s: the unknown key %.40q is ignored", file, key)
		if !slices.Contains(strings.Fields(known), key) && !slices.Contains(t.Warnings, warning) {
			t.Warnings = append(t.Warnings, warning)
		}
	}
}
