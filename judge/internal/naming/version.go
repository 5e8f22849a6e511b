package naming

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/files/text"
)

// Version is what a name says of its place among several tries.
type Version struct {
	Bare   string // what is left of the name without its problem, which the others share
	Copy   int    // the number in "p (1)" or "p-1"
	Date   string // with any time, in digits that sort
	Number int    // as in "v2"; see HasNumber
	// HasNumber tells v0 from no number. IsLoose means that the number may count something else, as in q2.
	HasNumber, IsLoose bool
	Lean               int // positive for such words as "final", and negative for "old"
}

var copySuffix = text.Regexp(`^(.+?) ?\((\d{1,2})\)$`)

// CutCopy takes off the number that a browser or Google Drive gives a second file of one name: "p (1)" or "p(1)".
func CutCopy(name string) (bare string, number int) {
	match := copySuffix().FindStringSubmatch(name)
	if match == nil {
		return name, 0
	}
	number, _ = strconv.Atoi(match[2]) // it is two digits at most
	return match[1], number
}

func isYear(text string) bool { return len(text) == 4 && strings.HasPrefix(text, "20") }

// findVersion marks a date that starts with its year, and a number after such a word as "v" or "attempt".
func (v *Version) findVersion(words []word) {
	for i, w := range words {
		if w.role == ofProblem || w.role == ofVersion {
			continue
		}
		if date, n := dateAt(words[i:]); n > 0 {
			v.Date = date
			mark(words[i:i+n], ofVersion)
		} else if i > 0 && words[i-1].role == counter && w.isNumber() && !isYear(w.text) {
			v.setNumber(w)
			mark(words[i-1:i+1], ofVersion)
		}
	}
	for i, w := range words {
		if w.role == counter && len(w.text) == 1 { // an initial
			words[i].role = personal
		}
	}
}

// dateAt reads such words as 2026-09-01T10:00, and returns how many they are.
func dateAt(words []word) (digits string, n int) {
	if !words[0].isNumber() || !isYear(words[0].text) {
		return "", 0
	}
	digits, n = words[0].text, 1
	for i, w := range words[1:] {
		if i == 2 && w.text == "t" {
			continue
		} else if !w.isNumber() || w.role == ofProblem || len(w.text) > 2 && i < 2 {
			break
		}
		digits, n = digits+strings.Repeat("0", len(w.text)%2)+w.text, i+2
	}
	if n < 3 || digits[4:6] > "12" {
		return "", 0
	}
	return digits, n
}

// findTrailingNumber reads a small number at the end, which is surely a version only right after a problem's name.
func (v *Version) findTrailingNumber(name string, words []word) bool {
	n := len(words)
	if v.HasNumber || n < 2 || words[n-1].role != personal || !words[n-1].isNumber() {
		return false
	}
	last := words[n-1]
	isPadded := len(last.text) == 3 && last.text[0] == '0' && words[n-2].role != ofProblem
	if len(last.text) > 2 && !isPadded {
		return false
	}
	if name[last.start-1] == '-' { // Canvas numbers a second file of one name so
		number, _ := strconv.Atoi(last.text) // it is three digits at most
		v.Copy += number
	} else {
		v.setNumber(last)
	}
	if v.IsLoose = words[n-2].role != ofProblem; !v.IsLoose {
		words[n-1].role = ofVersion
	}
	return true
}

func (v *Version) setNumber(w word) {
	v.Number, _ = strconv.Atoi(w.text) // one too large is the largest
	v.HasNumber = true
}

// Numbered reads a part of a name that the user says tells the tries apart, so that its only number is a version.
func Numbered(text string) (v Version) {
	words := split(Tidy(text))
	assignRoles(words)
	v.findVersion(words)
	numbers := slices.DeleteFunc(words, func(w word) bool { return !w.isNumber() || w.role == ofVersion })
	if !v.HasNumber && len(numbers) == 1 {
		v.setNumber(numbers[0])
	}
	return v
}

// IsVersionOf reports whether two names differ in nothing but their versions.
func (v Version) IsVersionOf(other Version) bool {
	return v.Bare == other.Bare && (!v.IsLoose && !other.IsLoose || v.Number == other.Number)
}

// Compare is negative if a is the earlier try, and 0 if the names do not tell.
// isSure is false where they only suggest it.
func Compare(a, b Version) (order int, isSure bool) {
	isSure = a.Bare == b.Bare && !a.IsLoose && !b.IsLoose
	switch {
	case a.Date != "" && b.Date != "" && a.Date != b.Date:
		return strings.Compare(a.Date, b.Date), isSure
	case a.Lean != b.Lean:
		return cmp.Compare(a.Lean, b.Lean), false
	case a.Bare != b.Bare || a.Date != b.Date:
		return 0, false
	case a.HasNumber != b.HasNumber && max(a.Number, b.Number) <= 1:
		return 0, false // a name with no number is the first, unless another says that it is
	}
	return cmp.Or(cmp.Compare(a.Number, b.Number), cmp.Compare(a.Copy, b.Copy)), isSure
}
