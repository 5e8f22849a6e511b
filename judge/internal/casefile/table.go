package casefile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"
)

// Key is one line of a table. A Value of type []Key is a sub-table, so a group is
//
//	Key{"group", []Key{{"small", []Key{{"points", 30}}}}}
type Key struct {
	Name  string
	Value any
}

// block is text that is written with its line breaks.
type block string

func isTable(k Key) bool {
	_, ok := k.Value.([]Key)
	return ok
}

func writeTable(b *strings.Builder, name toml.Key, keys []Key) error {
	values := slices.DeleteFunc(slices.Clone(keys), isTable)
	if implied := len(name) > 2 && len(values) == 0 && len(keys) > 0; !implied {
		fmt.Fprintf(b, "\n[%s]\n", name)
	}
	for _, k := range values {
		value, err := encode(k.Value)
		if err != nil {
			return fmt.Errorf("%s.%s: %w", name, k.Name, err)
		}
		fmt.Fprintf(b, "%s = %s\n", toml.Key{k.Name}, value)
	}
	for _, k := range keys {
		if sub, ok := k.Value.([]Key); ok {
			if err := writeTable(b, append(slices.Clip(name), k.Name), sub); err != nil {
				return err
			}
		}
	}
	return nil
}

func encode(v any) (string, error) {
	if text, ok := v.(block); ok {
		return text.encode(), nil
	}
	line, err := toml.Marshal(map[string]any{"v": v})
	value, ok := strings.CutPrefix(string(line), "v = ")
	if err != nil || !ok {
		return "", fmt.Errorf("%.40q cannot be written; use numbers, text, true, false and lists of them", fmt.Sprint(v))
	}
	return strings.TrimSuffix(value, "\n"), nil
}

func needsEscape(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsPrint(r) }

// encode prefers the literal form, in which the text looks like itself.
func (text block) encode() string {
	s := string(text)
	if !strings.ContainsFunc(s, needsEscape) && !strings.Contains(s, "'''") && !strings.HasSuffix(s, "'") {
		return "'''\n" + s + "'''"
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case r == '\r':
			b.WriteString(`\r`)
		case r == '"' || r == '\\' || needsEscape(r) && r <= 0xffff:
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			b.WriteRune(r)
		}
	}
	return `"""` + "\n" + b.String() + `"""`
}

// holds reports whether a decoded value has every key of want, and the same text.
func holds(got, want any) bool {
	switch want := want.(type) {
	case []Key:
		table, ok := got.(map[string]any)
		return ok && !slices.ContainsFunc(want, func(k Key) bool { return !holds(table[k.Name], k.Value) })
	case []any:
		list, ok := got.([]any)
		return ok && slices.EqualFunc(list, want, holds)
	case block:
		return got == string(want)
	case string:
		return got == want
	}
	return got != nil
}
