package naming

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/internal/lazy"
)

// Version is what a name says of its place among several tries.
type Version struct {
	Bare   string // what is left of the name, which the others share
	Copy   int    // the number in "p (1)"
	Date   string // with any time, in digits that sort
	Number int    // as in "v2"; see HasNumber
	// HasNumber tells v0 from no number. IsLoose means that the number may count something else, as in q2.
	HasNumber, IsLoose bool
	Lean               int // positive for such words as "final", and negative for "old"
}

var copySuffix = lazy.Regexp(`^(.+?) ?\((\d{1,2})\)$`)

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

// findTrailingNumber marks a small number at the end, which is surely a version only right after a problem's name.
func (v *Version) findTrailingNumber(words []word) {
	n := len(words)
	if v.HasNumber || n < 2 || words[n-1].role != personal || !words[n-1].isNumber() || len(words[n-1].text) > 2 {
		return
	}
	v.setNumber(words[n-1])
	if v.IsLoose = words[n-2].role != ofProblem; !v.IsLoose {
		words[n-1].role = ofVersion
	}
}

func (v *Version) setNumber(w word) {
	v.Number, _ = strconv.Atoi(w.text) // one too large is the largest
	v.HasNumber = true
}

// stem is Bare without a loose number.
func (v Version) stem() string {
	if !v.IsLoose {
		return v.Bare
	}
	return strings.TrimSpace(strings.TrimRight(v.Bare, "0123456789"))
}

// IsVersionOf reports whether two names differ in nothing but their versions.
func (v Version) IsVersionOf(other Version) bool { return v.Bare == other.Bare }

// Compare is negative if a is the earlier try, and 0 if the names do not tell. isSure is false where they only suggest it.
func Compare(a, b Version) (order int, isSure bool) {
	isSure = a.IsVersionOf(b)
	switch {
	case a.Date != "" && b.Date != "" && a.Date != b.Date:
		return strings.Compare(a.Date, b.Date), isSure
	case a.Lean != b.Lean:
		return cmp.Compare(a.Lean, b.Lean), false
	case a.stem() != b.stem() || a.Date != b.Date:
		return 0, false
	}
	// A name with no number is the first, unless another says that it is.
	numbers := []int{a.Number, b.Number}
	if a.HasNumber != b.HasNumber && slices.Max(numbers) <= 1 {
		return cmp.Compare(a.Number, b.Number), false
	}
	return cmp.Or(cmp.Compare(a.Number, b.Number), cmp.Compare(a.Copy, b.Copy)), isSure
}
