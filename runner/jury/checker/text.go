package checker

import (
	"bytes"
	"fmt"

	"example.com/cpjudge/runner/problem"
)

const caseHint = " (only letter case differs)"

func (m *comparison) exact() string {
	for m.out.peek() != end && m.out.peek() == m.ans.peek() {
		n := commonPrefix(m.out.window(), m.ans.window())
		m.out.lo += n
		m.ans.lo += n
	}
	if m.out.peek() == m.ans.peek() {
		return ""
	}
	return m.byteDifference()
}

func (m *comparison) offsets() problem.Offsets {
	return problem.Offsets{Output: m.out.offset(), Answer: m.ans.offset()}
}

func (m *comparison) byteDifference() string {
	m.at = new(m.offsets())
	at := m.out.here()
	return fmt.Sprintf("line %d, column %d: expected %s, got %s", at.lines+1, at.bytes+1, showRest(&m.ans), showRest(&m.out))
}

// tokens compares what is left of the two texts. skipEqual does the bulk of the
// work, and each turn of the loop settles one place at which it stopped.
func (m *comparison) tokens(l layout) string {
	for {
		i, j := skipEqual(m.out.window(), m.ans.window(), ignored[l])
		m.out.lo += i
		m.ans.lo += j
		got, want := m.out.skip(ignored[l]), m.ans.skip(ignored[l])
		switch {
		case got == end && want == end:
			return ""
		case startsToken(got) && startsToken(want):
			if m.skipClose(ignored[l]) {
				continue
			}
			start := m.offsets()
			if d := m.token(); d != "" {
				m.at = new(start)
				at := m.out.here()
				return tokenPlace(at.lines, at.tokens.n) + d
			}
		case got == want:
			m.out.lo++
			m.ans.lo++
		case l == sameSpaces:
			return m.byteDifference()
		case l == sameLines:
			return m.lineDifference()
		default:
			return m.describeNext()
		}
	}
}

// skipClose reports whether it passed over any numbers that are within the tolerance.
func (m *comparison) skipClose(ignore *byteSet) bool {
	if !m.tolerance.on {
		return false
	}
	i, j := m.tolerance.skipClose(m.out.window(), m.ans.window(), ignore)
	m.out.lo += i
	m.ans.lo += j
	return i > 0
}

func startsToken(b int) bool { return b != end && !spaces[b] }

func tokenPlace(lines, token int) string { return fmt.Sprintf("line %d, token %d: ", lines+1, token) }

// describeNext says what comes next in each text, where at most one has a token.
func (m *comparison) describeNext() string {
	m.at = new(m.offsets())
	at := m.out.here()
	if at == (place{}) && m.out.peek() == end {
		return "the output is empty; expected " + showNext(&m.ans)
	}
	return tokenPlace(at.lines, at.tokens.n+1) + "expected " + showNext(&m.ans) + ", got " + showNext(&m.out)
}

// lineDifference is called when a line or a text ends on one side only.
func (m *comparison) lineDifference() string {
	if m.out.peek() == end {
		m.ans.skip(&spaces)
	} else if m.ans.peek() == end {
		m.out.skip(&spaces)
	}
	if m.out.peek() == m.ans.peek() {
		return "" // trailing blank lines
	}
	d := m.describeNext()
	at := m.at
	if m.tokens(anyLayout) == "" {
		d += " (only the layout differs)"
	}
	m.onlyInCase, m.at = false, at // any such token is not the one that is told of
	return d
}

// token consumes one token of each text and says how they differ.
func (m *comparison) token() string {
	var d mismatch
	differ, onlyCase := false, true
	if m.tolerance.on {
		m.got.reset()
		m.want.reset()
	}
	for first, more := true, true; more; first = false {
		got, want := m.out.piece(), m.ans.piece() // empty once a token is over
		more = len(got) == pieceSize || len(want) == pieceSize
		if !bytes.Equal(got, want) {
			sameLetters := equalFold(got, want)
			onlyCase = onlyCase && sameLetters
			if !differ && (!sameLetters || !m.ignoreCase) {
				differ = true
				d.keep(got, want, !first, m.ignoreCase)
			}
		}
		if m.tolerance.on {
			m.got.add(got)
			m.want.add(want)
		}
	}
	if !differ {
		return ""
	}
	var hint string
	if m.tolerance.on {
		var ok bool
		if ok, hint = m.tolerance.numbers(&m.got, &m.want); ok {
			return ""
		}
	}
	if onlyCase {
		hint, m.onlyInCase = caseHint, true
	}
	return d.String() + hint
}
