package naming

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsFullName reports whether a name is two or more words of letters, none of which says anything else.
func IsFullName(name string) bool {
	words := Words(name)
	return len(words) > 1 && !slices.ContainsFunc(words, func(word string) bool {
		return vocabulary()[word] != personal || !unicode.IsLetter([]rune(word)[0])
	})
}

// Resemble reports whether two names may be one person's: all the words of one start those of the other,
// or one is a single word that holds a word of the other, as "alee" and "leeann" do.
func Resemble(a, b string) bool { return PersonOf(a).Resembles(PersonOf(b)) }

// Person is the words of a name that may tell who is meant.
type Person []string

// PersonOf leaves out such words as "final" and "hw", unless there are no others.
func PersonOf(name string) Person {
	words := Words(name)
	kept := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return vocabulary()[word] != personal })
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
	const telling = 3 // letters
	letters := slices.DeleteFunc(slices.Clone(p), IsNumber)
	if len(letters) == 0 || !slices.ContainsFunc(other, func(word string) bool { return !IsNumber(word) }) ||
		slices.ContainsFunc(other, IsNumber) {
		letters = p // student1 is not student2
	}
	if len(letters) == 1 && !IsNumber(letters[0]) && slices.ContainsFunc(other, func(word string) bool {
		return utf8.RuneCountInString(word) >= telling && strings.Contains(letters[0], word)
	}) {
		return true
	}
	return slices.Contains(other.Joinings(), strings.Join(p, "")) || !slices.ContainsFunc(letters, func(word string) bool {
		return !slices.ContainsFunc(other, func(whole string) bool {
			return word == whole || !IsNumber(word) && strings.HasPrefix(whole, word) && (len(letters) > 1 || len(word) >= telling)
		})
	})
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
func (p Person) Joinings() (joined []string) {
	for _, turned := range p.Turnings() {
		joined = append(joined, strings.Join(turned, ""))
	}
	return joined
}
