package examples

import (
	"encoding/json"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// maxNesting is above that of any signature's values.
const maxNesting = 16

var (
	// Besides JSON's values, the site's pages have strings in single quotes, and people type Python's words.
	scalar = text.Regexp(`\A(?:"(?:[^"\\\n]|\\.)*"|'[^'\\\n]*'|[\w+-]+(?:\.\d[\w+-]*)?)`)
	words  = map[string]any{"True": true, "False": false, "None": nil}
)

// value reads one that lies inside depth lists.
func (s *scanner) value(depth int) (value any, _ error) {
	if strings.HasPrefix(s.rest, "[") && depth < maxNesting {
		return s.list(depth)
	}
	word := scalar().FindString(s.rest)
	value, known := words[word]
	if strings.HasPrefix(word, "'") {
		value, known = word[1:len(word)-1], true
	} else if !known && json.Valid([]byte(word)) {
		if value, known = json.Number(word), true; !strings.ContainsAny(word[:1], "-0123456789") {
			_ = json.Unmarshal([]byte(word), &value) // it is valid
		}
	}
	if !known {
		return nil, s.expected(`a value such as 5, "abc", true, null or [1,2]`)
	}
	s.advance(len(word))
	return value, nil
}

// list allows a comma after the last item.
func (s *scanner) list(depth int) (any, error) {
	items := []any{}
	s.skip("[")
	for !s.skip("]") {
		item, err := s.value(depth + 1)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
		if !s.skip(",") && !s.skip("，") && !strings.HasPrefix(s.rest, "]") {
			return nil, s.expected("a comma or ]")
		}
	}
	return items, nil
}

// skip moves past white space, and then past the mark if that follows.
func (s *scanner) skip(mark string) bool {
	s.advance(len(s.rest) - len(strings.TrimLeft(s.rest, " \t\n")))
	found := strings.HasPrefix(s.rest, mark)
	if found {
		s.advance(len(mark))
	}
	return found
}
