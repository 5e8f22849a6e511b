package tomlfile

import (
	"iter"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// marks yields the punctuation of any text, with its offsets, but for what is in strings and comments.
// That includes each line's end, and the # that opens a comment.
func marks(s string) iter.Seq2[int, byte] {
	return func(yield func(int, byte) bool) {
		for i := 0; i < len(s); i++ {
			switch s[i] {
			case '"', '\'':
				i = stringEnd(s, i) - 1
			case '.', '[', ']', '{', '}', '=', ',', '\n', '#':
				if !yield(i, s[i]) {
					return
				}
				if s[i] == '#' {
					comment, _, _ := strings.Cut(s[i:], "\n")
					i += len(comment) - 1
				}
			}
		}
	}
}

// stringEnd returns the offset after the string that opens at s[i].
func stringEnd(s string, i int) int {
	quote, closing := s[i], s[i:i+1]
	if i+2 < len(s) && s[i+1] == quote && s[i+2] == quote {
		closing = s[i : i+3]
	}
	for i += len(closing); i < len(s); i++ {
		switch {
		case s[i] == '\\' && quote == '"':
			i++
		case s[i] == '\n' && len(closing) == 1:
			return i
		case s[i] == quote && strings.HasPrefix(s[i:], closing):
			i += len(closing)
			for len(closing) == 3 && i < len(s) && s[i] == quote {
				i++ // the text itself may end in quotes
			}
			return i
		}
	}
	return len(s)
}

// Place says where a [header] or a key with its value is in a text, which the library does not.
type Place struct {
	Path       toml.Key // in full
	Start, End int
	// In "a.b = 1", the name is b. A header has only its start and end.
	NameStart, NameEnd, ValueStart int
	Inline                         bool // it is between braces
}

// IsHeader reports whether the place is that of a [header].
func (p Place) IsHeader() bool { return p.ValueStart == 0 }

// Layout returns the places of a text in the order in which they start, but for those within lists.
// The text must have been parsed, since nothing is checked. It may have a BOM and CRLF.
func Layout(text string) (places []Place) {
	forward := func(at int) int { return len(text) - len(strings.TrimLeft(text[at:], " \t\ufeff")) }
	back := func(at int) int { return len(strings.TrimRight(text[:at], " \t\r")) }
	var table toml.Key
	var open []int                 // the places whose values have not ended, from the outermost
	var start, afterDot, lists int // start is at or before the current key or header
	inValue := false
	for at, mark := range marks(text + "\n") {
		switch {
		case mark == '[':
			lists++
		case mark == ']':
			lists--
			if lists == 0 && !inValue {
				table = keyOf(strings.Trim(text[forward(start):at], "[]"))
				places = append(places, Place{Path: table, Start: forward(start), End: at + 1})
			}
		case lists > 0:
		case mark == '.':
			afterDot = at + 1
		case mark == '=':
			p := Place{Path: table, Start: forward(start), NameEnd: back(at), ValueStart: forward(at + 1)}
			if len(open) > 0 {
				p.Path, p.Inline = places[open[len(open)-1]].Path, true
			}
			p.Path = slices.Concat(p.Path, keyOf(text[p.Start:p.NameEnd]))
			p.NameStart = max(p.Start, afterDot)
			open, places = append(open, len(places)), append(places, p)
			inValue = true
		default: // a key may follow
			if inValue && mark != '{' {
				places[open[len(open)-1]].End = back(at)
				open = open[:len(open)-1]
			}
			start, inValue = at+1, mark == '}'
		}
	}
	return places
}

// keyOf returns the parts of a key as it is written.
func keyOf(written string) toml.Key {
	meta, _ := toml.Decode(written+" = 0", new(map[string]any)) // it has been parsed before
	if keys := meta.Keys(); len(keys) > 0 {
		return keys[len(keys)-1]
	}
	return nil
}
