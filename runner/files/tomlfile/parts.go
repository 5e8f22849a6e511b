package tomlfile

import (
	"strings"
	"sync"
)

// partSize is the length of text after which EachEntry starts another part. Parsed, it takes fifty times the memory.
const partSize = 8 << 10

// partsAhead is how many parts are parsed on other cores while one is visited.
const partsAhead = 3

// EachEntry calls visit with the entries of a long file's table of tables, in file order. It parses a part
// at a time, in which pick finds that table. An entry cannot be continued in a later part.
func EachEntry(shownName string, data []byte, pick func(root Value) (Value, error), visit func(Value) error) error {
	starts := []int{0}
	whole, err := read(shownName, data, func(offset int) {
		if offset-starts[len(starts)-1] >= partSize {
			starts = append(starts, offset)
		}
	})
	if err != nil {
		return err
	}
	parts := whole.split(starts)
	earlier := map[string]string{} // names, by their lower case
	for ; len(parts) > 0; parts[0], parts = nil, parts[1:] {
		for _, parse := range parts[1:min(1+partsAhead, len(parts))] {
			go func() { _, _ = parse() }() // its turn reports the error
		}
		entries, err := entriesOf(parts[0], pick)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			name, folded := entry.Name(), strings.ToLower(entry.Name())
			if twin, found := earlier[folded]; found && twin == name {
				return entry.Errorf("has already been defined; remove or rename one of the two")
			} else if found {
				return entry.twinError(twin)
			}
			earlier[folded] = name
			if err := visit(entry); err != nil {
				return err
			}
		}
	}
	return nil
}

// split returns a function for each part, which parses it once.
func (f *file) split(starts []int) (parts []func() (Value, error)) {
	lines := 0
	for i, end := range append(starts[1:], len(f.text)) {
		text, before := f.text[starts[i]:end], lines
		parts = append(parts, sync.OnceValues(func() (Value, error) {
			return (&file{name: f.name, text: text, linesBefore: before}).parse()
		}))
		lines += strings.Count(text, "\n")
	}
	return parts
}

func entriesOf(parse func() (Value, error), pick func(root Value) (Value, error)) ([]Value, error) {
	root, err := parse()
	if err != nil {
		return nil, err
	}
	table, err := pick(root)
	if err != nil {
		return nil, err
	}
	return table.Entries()
}
