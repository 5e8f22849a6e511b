package checker

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
)

// A lineRule compares two texts, holding at least one line of each in memory.
type lineRule func(out, ans *lineReader) (difference string, share float64)

// lineReader gives a text's lines, without their LF.
type lineReader struct {
	*bufio.Scanner
	number int
	closed bool // the text so far ends in LF, or is empty
}

func newLineReader(r io.Reader) *lineReader {
	l := &lineReader{Scanner: bufio.NewScanner(r), closed: true}
	l.Buffer(make([]byte, 4096), math.MaxInt)
	l.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		line, _, found := bytes.Cut(data, []byte("\n"))
		if !found && (!atEOF || len(data) == 0) {
			return 0, nil, nil
		}
		l.closed = found
		return min(len(line)+1, len(data)), line, nil
	})
	return l
}

// next returns the next line, which is valid until it is called again.
func (l *lineReader) next() (line []byte, ok bool) {
	l.number++
	ok = l.Scan()
	return l.Bytes(), ok
}

// nextWhere passes over the lines that fail the test.
func (l *lineReader) nextWhere(test func([]byte) bool) (line []byte, ok bool) {
	for line, ok = l.next(); ok && !test(line); {
		line, ok = l.next()
	}
	return line, ok
}

func compareByLine(rule lineRule, output, answer io.Reader) (string, float64, error) {
	out, ans := newLineReader(output), newLineReader(answer)
	difference, share := rule(out, ans)
	if err := cmp.Or(out.Err(), ans.Err()); err != nil {
		return "", 0, err
	}
	return difference, share, nil
}

// pairwise returns the rule that the lines which count are the same, in order.
func pairwise(counts func([]byte) bool, same func(got, want []byte) bool) lineRule {
	return func(out, ans *lineReader) (string, float64) {
		for {
			got, hasGot := out.nextWhere(counts)
			want, hasWant := ans.nextWhere(counts)
			if !hasGot && !hasWant {
				return "", 0
			} else if hasGot != hasWant || !same(got, want) {
				return lineMismatch(out.number, got, want, hasGot, hasWant), 0
			}
		}
	}
}

// lineMismatch shows two lines from shortly before the place where they part.
func lineMismatch(number int, got, want []byte, hasGot, hasWant bool) string {
	const before, shown = 20, 60
	start := max(0, commonPrefix(got, want)-before)
	show := func(line []byte, has bool) string {
		switch {
		case !has:
			return "the end"
		case start > 0:
			return fmt.Sprintf("…%.*q", shown, line[start:])
		}
		return fmt.Sprintf("%.*q", shown, line)
	}
	return fmt.Sprintf("line %d: expected %s, got %s", number, show(want, hasWant), show(got, hasGot))
}

func anyLine([]byte) bool { return true }

func sameWithout(ending string) func(got, want []byte) bool {
	return func(got, want []byte) bool {
		return bytes.Equal(bytes.TrimRight(got, ending), bytes.TrimRight(want, ending))
	}
}

// newTrimmed is Hydro's comparison. Blanks at the end of a line and empty lines at the end do not matter; with the flag strict, only CR does not.
func newTrimmed(flags []string) (*Checker, error) {
	if slices.Equal(flags, []string{"strict"}) {
		return &Checker{lineRule: pairwise(anyLine, sameWithout("\r"))}, nil
	} else if len(flags) > 0 {
		return nil, fmt.Errorf("unknown checker flag %q; trimmed takes only strict", flags[0])
	}
	same := sameWithout(" \t\r")
	return &Checker{lineRule: func(out, ans *lineReader) (string, float64) {
		for {
			got, hasGot := out.next()
			want, hasWant := ans.next()
			if !hasGot && !hasWant {
				return "", 0
			} else if !same(got, want) {
				return lineMismatch(out.number, got, want, hasGot, hasWant), 0
			}
		}
	}}, nil
}
