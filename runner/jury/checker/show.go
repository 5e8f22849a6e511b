package checker

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// shown is how many bytes of a token fit in a message.
const shown = 32

// excerpt is a copy of the part of a token that a message shows.
type excerpt struct {
	text          [shown]byte
	n             int
	before, after bool // whether the token goes on there
}

func excerptOf(b []byte, from int, cutBefore bool) excerpt {
	e := excerpt{before: cutBefore || from > 0, after: len(b) > from+shown}
	to := min(len(b), from+shown)
	e.n = copy(e.text[:], b[from:runeStart(b, to)])
	return e
}

// runeStart moves i back to the start of the character that it is in.
func runeStart(b []byte, i int) int {
	for j := i; j >= 0 && j > i-utf8.UTFMax && i < len(b); j-- {
		if utf8.RuneStart(b[j]) {
			return j
		}
	}
	return i
}

// String gives the text bare if every character is visible, and quoted otherwise.
func (e excerpt) String() string {
	s := string(e.text[:e.n])
	if !utf8.ValidString(s) || strings.ContainsFunc(s, invisible) {
		s = quote(s)
	}
	if e.before {
		s = "…" + s
	}
	if e.after {
		s += "…"
	}
	return s
}

func invisible(r rune) bool {
	return !unicode.IsPrint(r) || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

func quote(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return unicode.IsPrint(r) && invisible(r) }) {
		return strconv.QuoteToASCII(s)
	}
	return strconv.Quote(s)
}

// mismatch holds the parts of two tokens around their first difference.
type mismatch struct{ got, want excerpt }

func (d *mismatch) keep(got, want []byte, cutBefore, ignoreCase bool) {
	from := 0
	if max(len(got), len(want)) > shown {
		at := commonPrefix(got, want)
		for ignoreCase && at < min(len(got), len(want)) && lower(got[at]) == lower(want[at]) {
			at++
		}
		if at > shown-utf8.UTFMax {
			from = runeStart(want, at-shown/2)
		}
	}
	d.got, d.want = excerptOf(got, from, cutBefore), excerptOf(want, from, cutBefore)
}

func (d *mismatch) String() string { return "expected " + d.want.String() + ", got " + d.got.String() }

// showNext describes the next token, or what stands in its place.
func showNext(s *stream) string {
	switch s.peek() {
	case end:
		return "the end of the output"
	case '\n':
		return "the end of the line"
	}
	b := s.ahead(shown + 1)
	return excerptOf(b[:tokenLength(b)], 0, false).String()
}

// showRest quotes the next bytes, whitespace included.
func showRest(s *stream) string {
	const fits = shown / 2 // escapes take room
	b := s.ahead(fits + 1)
	switch {
	case len(b) == 0:
		return showNext(s)
	case len(b) > fits:
		return quote(string(b[:runeStart(b, fits)])) + "…"
	}
	return quote(string(b))
}
