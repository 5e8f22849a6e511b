// Package naming reads what the name of a file, a folder or a column says: of a problem, a version or a person.
package naming

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"example.com/cpjudge/judge/internal/lists"
)

// Fold makes a name the same in any letter case, and whether or not macOS took
// its accents apart. Full case folding would also join Weiß and Weiss.
func Fold(name string) string {
	return strings.ToLower(strings.ToUpper(Tidy(name)))
}

// Tidy returns a name as reports show it.
func Tidy(name string) string {
	return norm.NFC.String(strings.ToValidUTF8(strings.TrimSpace(name), "\ufffd"))
}

// word is a run of letters or of digits.
type word struct {
	text       string // folded
	start, end int    // in the tidy name
	role       role
	problems   []string // the ids of those whose name starts here
}

func (w word) isNumber() bool { return IsNumber(w.text) }

// IsNumber reports whether a text is all digits.
func IsNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// runeClass tells the characters between which a word ends.
type runeClass int

const (
	separator runeClass = iota
	lower
	upper
	uncased
	digit
)

func classOf(r rune, previous runeClass) runeClass {
	switch {
	case unicode.IsLower(r):
		return lower
	case unicode.IsUpper(r):
		return upper
	case unicode.IsLetter(r):
		return uncased
	case unicode.IsNumber(r):
		return digit
	case unicode.IsMark(r):
		return previous
	}
	return separator
}

// split cuts a tidy name at separators, around numbers, and where camel case starts a word.
func split(name string) (words []word) {
	previous, previousStart := separator, 0
	for i, r := range name {
		class := classOf(r, previous)
		last := len(words) - 1
		switch {
		case class == separator:
		case class == lower && previous == upper && words[last].start < previousStart: // as in APairs
			words[last].end = previousStart
			words = append(words, word{start: previousStart})
		case class != previous && (class != lower || previous != upper):
			words = append(words, word{start: i})
		}
		if class != separator {
			words[len(words)-1].end = i + len(string(r))
		}
		previous, previousStart = class, i
	}
	for i, w := range words {
		words[i].text = Fold(name[w.start:w.end])
	}
	return words
}

// Words returns a name's words, folded.
func Words(name string) []string {
	return lists.Map(split(Tidy(name)), func(w word) string { return w.text })
}

// LongName is the number of letters from which two people's names do not run together, as Li Nan and Lin An do.
const LongName = 10

// Key is the same for the spellings of a name that differ only in case and separators.
func Key(name string) string {
	words := Words(name)
	joined := strings.Join(words, "")
	if utf8.RuneCountInString(joined) >= LongName && !strings.ContainsAny(joined, "0123456789") {
		return joined
	}
	return cmp.Or(strings.Join(words, " "), Fold(name))
}

// join forgives the separators, which Java's and Python's file names cannot keep.
// One between two numbers stays, as task1-1 is not task11. It also forgives padding, as in ex02.
func join(words []word) string {
	var joined strings.Builder
	for i, w := range words {
		if i > 0 && w.isNumber() && words[i-1].isNumber() {
			joined.WriteByte('-')
		} else if i > 0 && w.isNumber() {
			w.text = cmp.Or(strings.TrimLeft(w.text, "0"), "0")
		}
		joined.WriteString(w.text)
	}
	return joined.String()
}
