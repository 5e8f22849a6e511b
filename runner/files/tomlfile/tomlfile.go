// Package tomlfile reads TOML strictly. Every error names the file, the line or
// key, and the fix.
//
// The library parses; this package fills the Go values, because the library
// skips a scalar given for a map, picks at random between keys that differ by
// letter case, and cannot decode two tables of a file at once.
package tomlfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"example.com/cpjudge/runner/files/text"
)

// MaxSize is the size of the largest file that is read.
const MaxSize = 32 << 20

// Decode fills v from a whole file, as [Value.Decode] does.
func Decode(shownName string, data []byte, v any) error {
	root, err := Parse(shownName, data)
	if err != nil {
		return err
	}
	return root.Decode(v)
}

// DecodeLoosely fills v from another program's file, and ignores the keys that v lacks.
func DecodeLoosely(shownName string, data []byte, v any) error {
	root, err := Parse(shownName, data)
	if err != nil {
		return err
	}
	if err := root.file.meta.PrimitiveDecode(root.file.root, v); err != nil {
		return fmt.Errorf("%s: %s", shownName, printable(err.Error()))
	}
	return nil
}

type file struct {
	name, text  string
	linesBefore int // where the text is only a part of the file
	keys        []toml.Key

	mu   sync.Mutex // decoding a Primitive writes to meta
	meta toml.MetaData
	root toml.Primitive
}

// Value is a part of a parsed file, which may be absent. It is safe for
// concurrent use.
type Value struct {
	file *file
	key  toml.Key
	data any
	twin string // a sibling whose name differs only by letter case
}

// Parse checks the size and syntax of a file and returns its top-level table.
func Parse(shownName string, data []byte) (Value, error) {
	f, err := read(shownName, data, func(int) {})
	if err != nil {
		return Value{}, err
	}
	return f.parse()
}

// read checks a file against the limits; see checkShape.
func read(shownName string, data []byte, onTable func(offset int)) (*file, error) {
	if len(data) > MaxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB; keep large data in files of its own", shownName, MaxSize>>20)
	}
	f := &file{name: shownName, text: string(text.Clean(data))}
	if at, complaint := checkShape(f.text, onTable); complaint != "" {
		return nil, fmt.Errorf("%s:%d: %s", f.name, f.lineAt(at), complaint)
	}
	return f, nil
}

func (f *file) parse() (Value, error) {
	var err error
	if f.meta, err = toml.Decode(f.text, &f.root); err != nil {
		return Value{}, f.syntaxError(err)
	}
	f.keys = f.meta.Keys()
	root := Value{file: f}
	return root, f.meta.PrimitiveDecode(f.root, &root.data)
}

// Exists reports whether the file has this value.
func (v Value) Exists() bool { return v.data != nil }

// Name is the last part of the value's key, as it is written.
func (v Value) Name() string { return v.key[len(v.key)-1] }

func (v Value) child(name string, data any) Value {
	return Value{file: v.file, key: append(slices.Clip(v.key), name), data: data}
}

// Get returns the named value of a table, in any letter case.
func (v Value) Get(name string) Value {
	found := v.child(name, nil)
	table, _ := v.data.(map[string]any)
	for k, data := range table {
		if !strings.EqualFold(k, name) {
			continue
		}
		if !found.Exists() {
			found = v.child(k, data)
		} else {
			found.twin = k
		}
	}
	return found
}

// Entries returns the values in a table of tables, in file order. One entry's
// mistakes show only when it is decoded.
func (v Value) Entries() ([]Value, error) {
	table, err := v.table()
	if len(table) == 0 {
		return nil, err
	}
	entries := make([]Value, 0, len(table))
	seen := make(map[string]bool, len(table))
	folded := make(map[string]int, len(table))
	for _, key := range v.file.keys {
		if len(key) <= len(v.key) || !slices.Equal(key[:len(v.key)], v.key) || seen[key[len(v.key)]] {
			continue
		}
		name := key[len(v.key)]
		entry := v.child(name, table[name])
		if i, ok := folded[strings.ToLower(name)]; ok {
			entry.twin, entries[i].twin = entries[i].Name(), name
		}
		seen[name], folded[strings.ToLower(name)] = true, len(entries)
		entries = append(entries, entry)
	}
	return entries, nil
}

func (v Value) table() (map[string]any, error) {
	if v.twin != "" {
		return nil, v.twinError(v.twin)
	}
	switch data := v.data.(type) {
	case nil:
		return nil, nil
	case map[string]any:
		return data, nil
	case []map[string]any:
		return nil, v.Errorf("a list of tables is not allowed; give each table a name, in single brackets")
	}
	return nil, v.wrongType("a table, under a line in [brackets]")
}

func (v Value) twinError(twin string) error {
	return v.Errorf("differs from %q only by letter case; remove or rename one", twin)
}

// Errorf returns an error that begins with the value's file, line and key. It
// wraps nothing.
func (v Value) Errorf(format string, args ...any) error {
	place := v.file.name
	if line := v.file.lineOf(v.key); line > 0 {
		place += fmt.Sprint(":", line)
	}
	if len(v.key) > 0 {
		place += ": " + printable(v.key.String())
	}
	return errors.New(place + ": " + fmt.Sprintf(format, args...))
}

// refusal fails to decode, which is the one way to make the library tell where
// a key is.
type refusal struct{}

func (*refusal) UnmarshalTOML(any) error { return errors.ErrUnsupported }

// lineOf returns the line of a key, or of the nearest table around it, or 0.
func (f *file) lineOf(key toml.Key) (line int) {
	const maxKeys = 100_000 // the search costs as much as parsing did, and the key alone will do
	if len(f.keys) > maxKeys {
		return 0
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	at := f.root
	for _, name := range key {
		var table map[string]toml.Primitive
		err := f.meta.PrimitiveDecode(at, &table)
		var ok bool
		if at, ok = table[name]; err != nil || !ok {
			break
		}
		if e, ok := errors.AsType[toml.ParseError](f.meta.PrimitiveDecode(at, &refusal{})); ok && e.Position.Line > 0 {
			line = f.lineAt(e.Position.Start) // Position.Line is where a long string ends
		}
	}
	return line
}

func (f *file) lineAt(offset int) int {
	return f.linesBefore + 1 + strings.Count(f.text[:min(max(offset, 0), len(f.text))], "\n")
}
