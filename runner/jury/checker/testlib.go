package checker

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"
)

// standard is how one of testlib's standard checkers compares. As there, a fault in the answer is an error.
type standard func(*comparison) (difference string, err error)

var standards = sync.OnceValue(func() map[string]standard {
	return map[string]standard{
		"wcmp":     anyWord.all,
		"ncmp":     integer(64).all,
		"icmp":     integer(32).first,
		"uncmp":    unordered,
		"hcmp":     hugeInteger,
		"yesno":    yesOrNo.first,
		"nyesno":   yesOrNo.all,
		"acmp":     realNumber(absolute(1.5e-6)).first,
		"rcmp":     realNumber(absolute(1.5e-6)).first,
		"rncmp":    realNumber(absolute(1.5e-5)).all,
		"dcmp":     realNumber(absoluteOrRelative(1e-6)).first,
		"rcmp4":    realNumber(absoluteOrRelative(1e-4)).all,
		"rcmp6":    realNumber(absoluteOrRelative(1e-6)).all,
		"rcmp9":    realNumber(absoluteOrRelative(1e-9)).all,
		"fcmp":     byLines(bytes.Equal),
		"lcmp":     byLines(sameWords),
		"caseicmp": anyWord.all, // with a sound answer, the three that look for "Case 1:" accept what wcmp does
		"casencmp": anyWord.all,
		"casewcmp": anyWord.all,
	}
})

// tokenRule says which tokens a standard checker reads, and when two agree.
type tokenRule[T any] struct {
	noun  string
	parse func(token []byte) (T, bool)
	agree func(got, want T) bool
}

var anyWord = tokenRule[[]byte]{"a word", func(token []byte) ([]byte, bool) { return token, true }, bytes.Equal}

var yesOrNo = tokenRule[bool]{"YES or NO", func(token []byte) (bool, bool) {
	yes := equalFold(token, []byte("yes"))
	return yes, yes || equalFold(token, []byte("no"))
}, equal[bool]}

func equal[T comparable](a, b T) bool { return a == b }

func integer(bits int) tokenRule[int64] {
	return tokenRule[int64]{fmt.Sprintf("a %d-bit integer", bits), func(token []byte) (int64, bool) {
		n, err := strconv.ParseInt(string(token), 10, bits)
		return n, err == nil && isPlainInteger(token)
	}, equal[int64]}
}

// isPlainInteger allows no plus sign, no leading zero and no -0.
func isPlainInteger(token []byte) bool {
	digits := bytes.TrimPrefix(token, []byte("-"))
	return string(token) == "0" || len(digits) > 0 && digits[0] != '0' && !slices.ContainsFunc(digits, isNoDigit)
}

func isNoDigit(b byte) bool { return b-'0' > 9 }

func realNumber(agree func(got, want float64) bool) tokenRule[float64] {
	return tokenRule[float64]{"a number", func(token []byte) (float64, bool) {
		x, err := strconv.ParseFloat(string(token), 64)
		// This rules out Go's other forms: inf, nan, hexadecimal and underscores.
		isForeign := func(b byte) bool { return b > '9' && b|' ' != 'e' }
		return x, (err == nil || math.IsInf(x, 0)) && !slices.ContainsFunc(token, isForeign)
	}, agree}
}

// slack is what testlib adds to every tolerance.
const slack = 1e-15

func absolute(allowed float64) func(got, want float64) bool {
	return func(got, want float64) bool { return got == want || math.Abs(got-want) <= allowed+slack }
}

func absoluteOrRelative(allowed float64) func(got, want float64) bool {
	const infinite = 1e300
	allowed += slack
	return func(got, want float64) bool {
		if math.Abs(got) > infinite || math.Abs(want) > infinite {
			return min(got, want) > infinite || max(got, want) < -infinite
		}
		less, more := want*(1-allowed), want*(1+allowed)
		return math.Abs(got-want) <= allowed || min(less, more) <= got && got <= max(less, more)
	}
}

// all compares every token.
func (rule tokenRule[T]) all(m *comparison) (string, error) {
	for m.ans.skip(&testlibSpaces) != end {
		if difference, err := rule.next(m); difference != "" || err != nil {
			return difference, err
		}
	}
	return m.surplus(), nil
}

// first compares the only token of the output with the first of the answer.
func (rule tokenRule[T]) first(m *comparison) (string, error) {
	if difference, err := rule.next(m); difference != "" || err != nil {
		return difference, err
	}
	return m.surplus(), nil
}

func (rule tokenRule[T]) next(m *comparison) (string, error) {
	wanted := m.ans.testlibToken()
	want, ok := rule.parse(wanted)
	if !ok || len(wanted) == 0 {
		return "", badAnswer(rule.noun, wanted)
	}
	token := m.out.testlibToken()
	got, ok := rule.parse(token)
	if len(token) == 0 {
		return "the output ends too soon; expected " + excerptOf(wanted, 0, false).String(), nil
	} else if ok && rule.agree(got, want) {
		return "", nil
	}
	var d mismatch
	d.keep(token, wanted, false, false)
	at := m.out.here()
	if !ok {
		return fmt.Sprintf("%s%s (not %s as testlib reads one)", tokenPlace(at.lines, at.tokens.n), &d, rule.noun), nil
	}
	return tokenPlace(at.lines, at.tokens.n) + d.String(), nil
}

func badAnswer(noun string, token []byte) error {
	return fmt.Errorf("the checker needs %s in the answer, which has %q there", noun, token[:min(len(token), shown)])
}

// surplus describes what the output has after all that was wanted.
func (m *comparison) surplus() string {
	if m.out.skip(&testlibSpaces) == end {
		return ""
	}
	at := m.out.here()
	return tokenPlace(at.lines, at.tokens.n+1) + "expected the end of the output, got " + excerptOf(m.out.testlibToken(), 0, false).String()
}

func hugeInteger(m *comparison) (string, error) {
	rule := tokenRule[[]byte]{"an integer", func(token []byte) ([]byte, bool) { return token, isPlainInteger(token) }, bytes.Equal}
	difference, err := rule.first(m)
	if more := m.ans.testlibToken(); err == nil && len(more) > 0 {
		return "", badAnswer("only one integer", more)
	}
	return difference, err
}

func unordered(m *comparison) (string, error) {
	rule := integer(64)
	read := func(s *stream) (numbers []int64, bad []byte) {
		for token := s.testlibToken(); len(token) > 0; token = s.testlibToken() {
			n, ok := rule.parse(token)
			if !ok {
				return nil, token
			}
			numbers = append(numbers, n)
		}
		slices.Sort(numbers)
		return numbers, nil
	}
	want, bad := read(&m.ans)
	if bad != nil {
		return "", badAnswer(rule.noun, bad)
	}
	got, bad := read(&m.out)
	switch {
	case bad != nil:
		return fmt.Sprintf("%s is not %s as testlib reads one", excerptOf(bad, 0, false), rule.noun), nil
	case len(got) != len(want):
		return fmt.Sprintf("expected %d numbers, got %d", len(want), len(got)), nil
	case !slices.Equal(got, want):
		return "the numbers differ from the answer's, in any order", nil
	}
	return "", nil
}

func byLines(agree func(got, want []byte) bool) standard {
	return func(m *comparison) (string, error) {
		for line := 1; ; line++ {
			want := m.ans.testlibLine()
			if len(want) == 0 && m.ans.peek() == end {
				return m.surplus(), nil
			}
			if got := m.out.testlibLine(); !agree(got, want) {
				var d mismatch
				d.keep(got, want, false, false)
				return fmt.Sprintf("line %d: expected %q, got %q", line, d.want.text[:d.want.n], d.got.text[:d.got.n]), nil
			}
		}
	}
}

func sameWords(got, want []byte) bool {
	isSpace := func(r rune) bool { return r <= ' ' && spaces[r] }
	return bytes.Equal(got, want) || slices.EqualFunc(bytes.FieldsFunc(got, isSpace), bytes.FieldsFunc(want, isSpace), bytes.Equal)
}

var testlibSpaces = byteSet{' ': true, '\t': true, '\n': true, '\r': true}

// testlibToken consumes a token, which is empty at the end of the text. It is valid until the next call.
func (s *stream) testlibToken() []byte {
	s.held = s.held[:0]
	s.skip(&testlibSpaces)
	for s.peek() != end {
		window, n := s.window(), 0
		for n < len(window) && !testlibSpaces[window[n]] {
			n++
		}
		s.held, s.lo = append(s.held, window[:n]...), s.lo+n
		if n < len(window) {
			break
		}
	}
	return s.held
}

// testlibLine consumes a line, and returns it without its end. It is valid until the next call.
func (s *stream) testlibLine() []byte {
	s.held = s.held[:0]
	for b := s.next(); b != end && b != '\n'; b = s.next() {
		if b == '\r' { // testlib drops it, and takes whatever follows but a line end for a character
			if b = s.next(); b == '\n' {
				break
			}
		}
		s.held = append(s.held, byte(b))
	}
	return s.held
}
