package naming

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Problem is the names that a problem goes by.
type Problem struct{ ID, Letter, Title string }

// IsCalled reports whether a name is the problem's id or letter, as a flag or a key would give it.
func (p Problem) IsCalled(name string) bool {
	return name != "" && (strings.EqualFold(p.ID, name) || strings.EqualFold(p.Letter, name))
}

// Catalogue finds the problems that a name holds.
type Catalogue struct {
	exact   map[string]string   // by folded id
	phrases map[string][]string // by the joined words of an id or a title
	letters map[string][]string // by letter, or by an id as short as one
	longest int                 // of the phrases, in bytes
}

// NewCatalogue takes the first of any problems that have one id.
func NewCatalogue(problems []Problem) *Catalogue {
	c := &Catalogue{exact: map[string]string{}, phrases: map[string][]string{}, letters: map[string][]string{}}
	problems = slices.DeleteFunc(slices.Clone(problems), func(p Problem) bool {
		_, isRepeated := c.exact[Fold(p.ID)]
		if !isRepeated {
			c.exact[Fold(p.ID)] = p.ID
		}
		return isRepeated
	})
	// Each spelling yields to those before it.
	for _, spelling := range []func(Problem) string{
		func(p Problem) string { return keyOf(p.ID) },
		func(p Problem) string { return keyOf(p.Letter) },
		func(p Problem) string { return strings.ReplaceAll(keyOf(p.ID), "-", "") },
		func(p Problem) string { return keyOf(p.Title) },
	} {
		added := map[string]bool{}
		for _, p := range problems {
			key, table := spelling(p), c.phrases
			if utf8.RuneCountInString(key) == 1 || IsNumber(key) && len(key) == 2 {
				table = c.letters
			}
			if key != "" && (added[key] || table[key] == nil) {
				table[key] = append(table[key], p.ID)
				added[key], c.longest = true, max(c.longest, len(key))
			}
		}
	}
	return c
}

func keyOf(name string) string { return join(split(Tidy(name))) }

// Place returns the one problem that a folder of many people's work, or a column, is named after; or "".
// A letter counts only by itself or as in "Problem A", and not as in "Section A".
func (c *Catalogue) Place(name string) string {
	said := c.Read(name)
	if said.ByLetter && (!said.IsExact || said.IsGroup) {
		return ""
	}
	return said.Problem()
}

// findPhrases marks the words of each id or title, and returns the ids. Of two that start together, the longer counts.
func (c *Catalogue) findPhrases(words []word) (ids []string) {
	for i := 0; i < len(words); i++ {
		found, end := []string(nil), i
		for j := i; j < len(words); j++ {
			key := join(words[i : j+1])
			if len(key) > c.longest {
				break
			} else if c.phrases[key] != nil {
				found, end = c.phrases[key], j
			}
		}
		if found != nil {
			mark(words[i:end+1], ofProblem)
			words[i].problems = found
			ids, i = append(ids, found...), end
		}
	}
	return ids
}

// findLetters is findPhrases for letters. One that touches a number is part of another name, such as a2.
func (c *Catalogue) findLetters(words []word) (ids []string) {
	for i, w := range words {
		touchesNumber := i > 0 && words[i-1].isNumber() && words[i-1].end == w.start ||
			i+1 < len(words) && words[i+1].isNumber() && words[i+1].start == w.end
		if w.role != ofVersion && !touchesNumber && c.letters[w.text] != nil {
			words[i].role, words[i].problems = ofProblem, c.letters[w.text]
			ids = append(ids, c.letters[w.text]...)
		}
	}
	return ids
}

func mark(words []word, as role) {
	for i := range words {
		words[i].role = as
	}
}
