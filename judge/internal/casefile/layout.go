package casefile

import (
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"example.com/cpjudge/runner/files/text"
)

// entry says where a [header] or a key with its value is in a TOML text, which the library does not.
type entry struct {
	path       toml.Key // in full
	start, end int
	// In "a.b = 1", the name is b. A header has only its start and end.
	nameStart, nameEnd, valueStart int
	inline                         bool // it is between braces
}

func (e entry) isHeader() bool { return e.valueStart == 0 }

var (
	quoted = text.Regexp(`^(?s:"""(?:[^\\]|\\.)*?"{3,5}|'''.*?'{3,5}|"(?:[^\\"]|\\.)*"|'[^']*')`)
	gap    = text.Regexp(`^(?:[\s,\x{feff}]|#.*)*`)
)

// scanner finds the entries of a text that the library has parsed already, so it checks nothing.
type scanner struct {
	text    string
	at      int
	entries []entry
}

// entriesOf returns a text's entries in the order in which they start.
func entriesOf(text string) []entry {
	s := &scanner{text: text}
	s.table(nil, false)
	return s.entries
}

// table reads entries up to a closing brace or the end.
func (s *scanner) table(path toml.Key, inline bool) {
	for s.skipGap(); s.at < len(s.text) && s.text[s.at] != '}'; s.skipGap() {
		if s.text[s.at] != '[' {
			s.pair(path, inline)
			continue
		}
		start := s.at
		s.skipValue()
		path = keyOf(strings.Trim(s.text[start:s.at], "[]"))
		s.entries = append(s.entries, entry{path: path, start: start, end: s.at})
	}
}

func (s *scanner) pair(table toml.Key, inline bool) {
	e := entry{start: s.at, nameStart: s.at, inline: inline}
	for s.skipTo(".="); s.at < len(s.text) && s.text[s.at] == '.'; s.skipTo(".=") {
		s.at++
		e.nameStart = s.at
	}
	e.nameEnd = len(strings.TrimRight(s.text[:s.at], " \t"))
	e.path = slices.Concat(table, keyOf(s.text[e.start:e.nameEnd]))
	s.at = len(s.text) - len(strings.TrimLeft(s.text[s.at:], "= \t"))
	e.valueStart = s.at
	i := len(s.entries)
	s.entries = append(s.entries, e)
	if strings.HasPrefix(s.text[s.at:], "{") {
		s.at++
		s.table(e.path, true)
		s.at = min(s.at+1, len(s.text))
	} else {
		s.skipValue()
	}
	s.entries[i].end = s.at
}

func (s *scanner) skipGap() { s.at += len(gap().FindString(s.text[s.at:])) }

// skipTo goes to the next of the characters that is outside quotes, or to the end.
func (s *scanner) skipTo(characters string) {
	for s.at < len(s.text) && strings.IndexByte(characters, s.text[s.at]) < 0 {
		if c := s.text[s.at]; c == '"' || c == '\'' {
			s.at += max(1, len(quoted().FindString(s.text[s.at:])))
		} else {
			s.at++
		}
	}
}

// skipValue passes a scalar, or all that is between square brackets.
func (s *scanner) skipValue() {
	if !strings.HasPrefix(s.text[s.at:], "[") {
		s.skipTo(",}#\r\n")
		s.at = len(strings.TrimRight(s.text[:s.at], " \t"))
		return
	}
	for depth := 0; s.at < len(s.text); s.skipTo("[]#") {
		switch s.text[s.at] {
		case '#':
			s.skipGap()
			continue
		case '[':
			depth++
		case ']':
			depth--
		}
		s.at++
		if depth == 0 {
			return
		}
	}
}

// keyOf returns the parts of a key as it is written.
func keyOf(written string) toml.Key {
	meta, _ := toml.Decode(written+" = 0", new(map[string]any)) // it has been parsed before
	if keys := meta.Keys(); len(keys) > 0 {
		return keys[len(keys)-1]
	}
	return nil
}
