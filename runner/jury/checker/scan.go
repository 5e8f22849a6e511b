package checker

import (
	"encoding/binary"
	"math/bits"
)

// The loops in this file touch every byte, so they take eight at a time.

type byteSet [256]bool

var (
	spaces = byteSet{' ': true, '\t': true, '\n': true, '\v': true, '\f': true, '\r': true}
	blanks = byteSet{' ': true, '\t': true, '\v': true, '\f': true, '\r': true}
	// ignored holds the whitespace whose kind and amount do not matter.
	ignored = [...]*byteSet{anyLayout: &spaces, sameLines: &blanks, sameSpaces: {}}
)

const (
	ones  = 0x0101010101010101
	highs = 0x80 * ones
)

func word(b []byte, i int) uint64 { return binary.LittleEndian.Uint64(b[i : i+8]) }

// spaceMask sets the high bit of each byte of w that is in spaces.
func spaceMask(w uint64) uint64 {
	low := w &^ highs // so that no sum carries into the next byte
	control := (low + (0x80-'\t')*ones) &^ (low + (0x7f-'\r')*ones)
	notBlank := (low ^ ' '*ones) + 0x7f*ones
	return (control | ^notBlank) &^ w & highs
}

// tokenLength returns the number of bytes before the first space in b.
func tokenLength(b []byte) int {
	// A long token seldom has a byte below '!', which is cheaper to rule out.
	low := func(w uint64) uint64 { return (w - '!'*ones) &^ w & highs }
	rest := b
	for len(rest) >= 32 && low(word(rest, 0))|low(word(rest, 8))|low(word(rest, 16))|low(word(rest, 24)) == 0 {
		rest = rest[32:]
	}
	i := len(b) - len(rest)
	for ; i+8 <= len(b); i += 8 {
		if m := spaceMask(word(b, i)); m != 0 {
			return i + bits.TrailingZeros64(m)/8
		}
	}
	for i < len(b) && !spaces[b[i]] {
		i++
	}
	return i
}

// tokenCount counts the tokens that begin in a text that comes in parts.
type tokenCount struct {
	n      int
	inside bool
}

func (t *tokenCount) add(b []byte) {
	n, i := t.n, 0
	var before uint64 // the high bit of the first byte, if a token is under way
	if t.inside {
		before = 0x80
	}
	for ; i+8 <= len(b); i += 8 {
		token := spaceMask(word(b, i)) ^ highs
		n += int((token &^ (token<<8 | before)) >> 7 * ones >> 56)
		before = token >> 56
	}
	inside := before != 0
	for _, c := range b[i:] {
		if !inside && !spaces[c] {
			n++
		}
		inside = !spaces[c]
	}
	*t = tokenCount{n, inside}
}

func commonPrefix(a, b []byte) int {
	n, i := min(len(a), len(b)), 0
	for i+8 <= n && word(a, i) == word(b, i) {
		i += 8
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}

// skipEqual passes over whole tokens that are the same in a and b, and over
// the whitespace in ignore. Both must start between tokens, and so do a[i:] and
// b[j:]. It may stop early.
func skipEqual(a, b []byte, ignore *byteSet) (i, j int) {
	between := func() bool { return i == 0 || j == 0 || spaces[a[i-1]] || spaces[b[j-1]] }
	for i+8 <= len(a) && j+8 <= len(b) {
		diff := word(a, i) ^ word(b, j)
		if diff == 0 {
			i, j = i+8, j+8
			continue
		}
		same := bits.TrailingZeros64(diff) / 8
		i, j = i+same, j+same
		x, y := a[i], b[j]
		if ignore[x] && (spaces[y] || between()) {
			i++
		} else if ignore[y] && (spaces[x] || between()) {
			j++
		} else {
			break
		}
	}
	for !between() {
		i, j = i-1, j-1
	}
	return i, j
}

func lower(b byte) byte {
	if 'A' <= b && b <= 'Z' {
		return b + 'a' - 'A'
	}
	return b
}

// equalFold ignores the case of ASCII letters only; the library's version also
// takes any two invalid bytes for equal.
func equalFold(a, b []byte) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if lower(a[i]) != lower(b[i]) {
			return false
		}
	}
	return true
}
