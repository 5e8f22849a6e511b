package naming

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/files/text"
)

// IsWrittenOut tells "Eve Adams" from a nickname, a login, and "Eve A".
func IsWrittenOut(name string) bool {
	isName := func(word string) bool {
		return mayBeName(word) && unicode.IsLetter([]rune(word)[0]) && utf8.RuneCountInString(word) > 1
	}
	words := Words(name)
	return len(words) > 1 && lists.Every(words, isName) && strings.Contains(name, " ") && name != strings.ToLower(name)
}

// IsNobodys reports whether a name says only that it is of some work, as "my solutions" and "hw3" do.
func IsNobodys(name string) bool {
	words := Words(name)
	const works = "solution solutions answers homework hw assignment submission starter template"
	isWork := func(word string) bool { return slices.Contains(strings.Fields(works), word) }
	return slices.ContainsFunc(words, isWork) && !slices.ContainsFunc(words, func(word string) bool {
		return vocabulary()[word] == personal && (!IsNumber(word) || len(word) > 2)
	})
}

var joiner = text.Regexp(`(?i)\s*[&+]\s*|[ _-]and[ _-]`)

// Partners returns the names in one such as "Ann & Bob"; nil if it is one person's.
func Partners(name string) []string {
	if names := joiner().Split(name, -1); len(names) > 1 {
		return names
	}
	return nil
}

// Plain takes off the accents, which people leave out of the names of files.
func Plain(name string) string {
	return strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' {
			return -1
		}
		if i := strings.IndexRune("đĐłŁøØ", r); i >= 0 { // each takes two bytes
			return rune("dDlLoO"[i/2])
		}
		return r
	}, norm.NFD.String(name))
}

// Resemble reports whether two names may be one person's: all the words of one start those of the other,
// or one is a single word that holds a word of the other, as "alee" and "leeann" do.
func Resemble(a, b string) bool { return PersonOf(a).Resembles(PersonOf(b)) }

// Person is the words of a name that may tell who is meant.
type Person []string

// PersonOf leaves out such words as "final" and "hw", unless there are no others.
func PersonOf(name string) Person {
	words := Words(Plain(name))
	kept := lists.Filter(words, mayBeName)
	if len(kept) == 0 {
		return words
	}
	return kept
}

// Resembles is [Resemble] for names that have been read.
func (p Person) Resembles(other Person) bool {
	return len(p) > 0 && len(other) > 0 && (p.isWithin(other) || other.isWithin(p))
}

func (p Person) isWithin(other Person) bool {
	if slices.Contains(other.Joinings(), strings.Join(p, "")) {
		return true
	}
	words := slices.DeleteFunc(slices.Clone(p), IsNumber) // as in alee99
	if len(words) == 0 || slices.ContainsFunc(other, IsNumber) {
		words = p // student1 is not student2
	}
	const telling = 3 // letters
	fits := func(word, whole string) bool {
		switch {
		case word == whole || IsNumber(word):
			return word == whole
		case len(words) > 1:
			return strings.HasPrefix(whole, word)
		}
		holds := utf8.RuneCountInString(whole) >= telling && strings.Contains(word, whole)
		return holds || len(word) >= telling && strings.HasPrefix(whole, word)
	}
	return lists.Every(words, func(word string) bool {
		return slices.ContainsFunc(other, func(whole string) bool { return fits(word, whole) })
	})
}

// Distance is 0 if two names share a word, and rises to 1 as their nearest words differ more.
func (p Person) Distance(other Person) float64 {
	least := 1.0
	for _, a := range p[:min(len(p), maxWords)] {
		for _, b := range other[:min(len(other), maxWords)] {
			if longer := max(len(a), len(b)); longer > 1 {
				least = min(least, float64(levenshtein.ComputeDistance(a, b))/float64(longer))
			}
		}
	}
	return least
}

// maxWords bounds the orders in which a name is tried.
const maxWords = 8

// Turnings returns the words from each start: "Lee, Ann" and "Ann Lee" differ only in where they start.
func (p Person) Turnings() (turnings []Person) {
	for start := range min(len(p), maxWords) {
		turnings = append(turnings, slices.Concat(p[start:], p[:start]))
	}
	return turnings
}

// Joinings returns each of the turnings with no spaces, as in Canvas's "leeann".
func (p Person) Joinings() []string {
	return lists.Map(p.Turnings(), func(turned Person) string { return strings.Join(turned, "") })
}
