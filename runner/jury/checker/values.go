package checker

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/signature"
	"example.com/cpjudge/runner/problem"
)

var errTooLong = errors.New("the output is far longer than the answer")

// Explain says how a function's output differs from the answer, by their values even where their tokens would do.
// It has no word of the text form, which the function's author never sees.
func Explain(spec problem.Checker, function *problem.Signature, output, answer io.Reader) (string, error) {
	c, err := New(spec, function)
	if err != nil {
		return "", err
	}
	c.byValue = function
	c.hidesLines = true
	d, err := c.FirstDifference(output, answer)
	return d.Message, err
}

// values compares a function's results, of which there is one for each call.
func (m *comparison) values() (string, error) {
	answer := &io.LimitedReader{R: &m.ans, N: 1 << 62}
	want, err := m.byValue.ReadResults(answer)
	if err != nil {
		return "", fmt.Errorf("the answer does not fit the function's result: %w", err)
	}
	// A right output cannot have more tokens than the answer has bytes. Stopping
	// a little later keeps a runaway output from filling the memory.
	output := &tokenLimit{r: &m.out, limit: int(1<<62-answer.N) + bufferSize}
	got, err := m.byValue.ReadResults(output)
	switch misread, isMisread := errors.AsType[*signature.LineError](err); {
	case output.exceeded():
		return errTooLong.Error(), nil
	case isMisread && m.hidesLines:
		return misread.Err.Error(), nil
	case err != nil:
		return err.Error(), nil
	case len(got) == 0 && len(want) > 0:
		return "the output is empty; expected " + showValue(want[0]), nil
	case len(got) != len(want):
		return fmt.Sprintf("results: expected %d, got %d", len(want), len(got)), nil
	}
	for i := range want {
		m.sort(got[i], m.freeOrder)
		m.sort(want[i], m.freeOrder)
		if m.equal(got[i], want[i], m.freeOrder) {
			continue
		}
		name := "result"
		if len(want) > 1 {
			name = fmt.Sprint("result ", i+1)
		}
		return name + m.explain(got[i], want[i]), nil
	}
	return "", nil
}

type tokenLimit struct {
	r     io.Reader
	seen  tokenCount
	limit int
}

func (t *tokenLimit) exceeded() bool { return t.seen.n > t.limit }

func (t *tokenLimit) Read(p []byte) (int, error) {
	if t.exceeded() {
		return 0, errTooLong
	}
	n, err := t.r.Read(p)
	t.seen.add(p[:n])
	return n, err
}

// sort orders the outer levels of v in place.
func (c *Checker) sort(v any, levels int) {
	if list, ok := v.([]any); ok && levels > 0 {
		for _, item := range list {
			c.sort(item, levels-1)
		}
		slices.SortFunc(list, c.order)
	}
}

// order compares two values with no tolerance. Their Go types differ only where one is null, or a method's result.
func (c *Checker) order(a, b any) int {
	if reflect.TypeOf(a) != reflect.TypeOf(b) {
		return cmp.Compare(fmt.Sprintf("%T", a), fmt.Sprintf("%T", b))
	}
	switch a := a.(type) {
	case nil:
		return 0
	case int64:
		return cmp.Compare(a, b.(int64))
	case float64:
		return cmp.Compare(a, b.(float64))
	case bool:
		if a == b.(bool) {
			return 0
		} else if a {
			return 1
		}
		return -1
	case string:
		if c.ignoreCase {
			folded := func(x, y byte) int { return cmp.Compare(lower(x), lower(y)) }
			return slices.CompareFunc([]byte(a), []byte(b.(string)), folded)
		}
		return strings.Compare(a, b.(string))
	}
	return slices.CompareFunc(a.([]any), b.([]any), c.order)
}

// equal compares two values whose free levels are sorted.
func (c *Checker) equal(got, want any, free int) bool {
	if g, w, ok := asFloats(got, want); ok {
		return c.tolerance.accepts(g, w)
	}
	gots, wants, ok := asLists(got, want)
	if !ok {
		return c.order(got, want) == 0
	}
	same := func(g, w any) bool { return c.equal(g, w, free-1) }
	if slices.EqualFunc(gots, wants, same) {
		return true
	}
	return len(gots) == len(wants) && c.mayMissort(wants, free) && unmatched(gots, wants, same) < 0
}

func asLists(got, want any) (gots, wants []any, ok bool) {
	gots, gotList := got.([]any)
	wants, wantList := want.([]any)
	return gots, wants, gotList && wantList
}

// asFloats returns two numbers, unless both are integers. A method's float may be written as one.
func asFloats(got, want any) (g, w float64, ok bool) {
	g, gotFloat := got.(float64)
	w, wantFloat := want.(float64)
	if n, whole := got.(int64); whole {
		return float64(n), w, wantFloat
	} else if n, whole := want.(int64); whole {
		return g, float64(n), gotFloat
	}
	return g, w, gotFloat && wantFloat
}

// mayMissort reports whether sorting may fail to line up the partners: rows of
// floats can change places through an error that the tolerance allows.
func (c *Checker) mayMissort(list []any, free int) bool {
	_, rows := list[0].([]any)
	return rows && free > 0 && c.tolerance.on && !c.tolerance.exactIntegers
}

// explain says how two values that are not equal differ.
func (c *Checker) explain(got, want any) string {
	gots, wants, ok := asLists(got, want)
	if !ok {
		return ": " + c.explainScalar(got, want)
	}
	if len(gots) != len(wants) {
		return fmt.Sprintf(": expected length %d, got %d", len(wants), len(gots))
	}
	same := func(g, w any) bool { return c.equal(g, w, c.freeOrder-1) }
	i := 0
	for same(gots[i], wants[i]) {
		i++
	}
	switch {
	case c.freeOrder == 0:
		return fmt.Sprintf("[%d]%s", i, c.explain(gots[i], wants[i]))
	case c.mayMissort(wants, c.freeOrder):
		i = unmatched(gots, wants, same)
	case c.order(gots[i], wants[i]) < 0:
		return ": " + showValue(gots[i]) + " is one too many (in any order)"
	}
	return ": " + showValue(wants[i]) + " is missing (in any order)"
}

func (c *Checker) explainScalar(got, want any) string {
	var d mismatch
	g, w := appendValue(nil, got, unlimited), appendValue(nil, want, unlimited)
	d.keep(g, w, false, c.ignoreCase)
	if x, y, ok := asFloats(got, want); ok && c.tolerance.on {
		return d.String() + c.tolerance.excess(x, y)
	}
	if equalFold(g, w) {
		return d.String() + caseHint
	}
	return d.String()
}

const unlimited = 1<<31 - 1

func showValue(v any) string { return excerptOf(appendValue(nil, v, shown), 0, false).String() }

// appendValue writes v until b is longer than limit.
func appendValue(b []byte, v any, limit int) []byte {
	switch v := v.(type) {
	case nil:
		return append(b, "null"...)
	case string:
		return append(b, quote(v)...)
	case []any:
		b = append(b, '[')
		for i := 0; i < len(v) && len(b) <= limit; i++ {
			if i > 0 {
				b = append(b, ',')
			}
			b = appendValue(b, v[i], limit)
		}
		return append(b, ']')
	}
	return fmt.Append(b, v)
}
