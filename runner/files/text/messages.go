package text

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that word is most plausibly a slip for, or ""
// if there is none. Of equally near ones it takes the first.
func Nearest(word string, candidates []string) string {
	const longest = 256 // bounds the quadratic distance; no name is longer
	word = strings.ToLower(strings.TrimSpace(word))
	if word == "" || len(word) > longest {
		return ""
	}
	allowed := (utf8.RuneCountInString(word) + 2) / 3
	best, bestDistance := "", allowed+2
	for _, c := range candidates {
		lower := strings.ToLower(c)
		d := levenshtein.ComputeDistance(word, lower)
		if d > allowed {
			// A part of a name, such as "memory", ranks after any misspelling.
			if min(len(word), len(lower)) < 3 || !strings.Contains(lower, word) && !strings.HasPrefix(word, lower) {
				continue
			}
			d = allowed + 1
		}
		if d < bestDistance && (d < utf8.RuneCountInString(word) || d == 0) {
			best, bestDistance = c, d
		}
	}
	return best
}

// Suggest words the fix for a name that is not among the candidates: the
// nearest one, or else the first few.
func Suggest(word string, candidates []string) string {
	const listed = 24
	switch nearest := Nearest(word, candidates); {
	case nearest != "":
		return "did you mean " + nearest + "?"
	case len(candidates) == 0:
		return "there are none"
	case len(candidates) > listed:
		return "use one of " + strings.Join(candidates[:listed], ", ") + ", …"
	}
	return "use one of " + strings.Join(candidates, ", ")
}

// Errorf is [fmt.Errorf] for an error that is also of a kind, such as fs.ErrNotExist, without saying so.
func Errorf(kind error, format string, args ...any) error {
	return marked{kind, fmt.Errorf(format, args...)}
}

type marked struct{ kind, error error }

func (m marked) Error() string   { return m.error.Error() }
func (m marked) Unwrap() []error { return []error{m.kind, m.error} }
