package problem

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ReadArgs reads the text form of one call's arguments, which must be all of r.
// Any white space separates values.
func (s *Signature) ReadArgs(r io.Reader) ([]any, error) {
	in := newValueReader(r)
	args := make([]any, len(s.Params))
	for i, p := range s.Params {
		var err error
		if args[i], err = in.named("argument "+p.Name, p.Type); err != nil {
			return nil, err
		}
	}
	if in.more() {
		return nil, fmt.Errorf("line %d: %s follows the last argument of %s; check the lengths before it", in.line, quoteToken(in.token()), s)
	}
	if in.err != nil {
		return nil, in.err
	}
	return args, nil
}

// ReadResults reads results in the text form until r ends. With an error it
// returns those that came before.
func (s *Signature) ReadResults(r io.Reader) ([]any, error) {
	in := newValueReader(r)
	var results []any
	for in.more() {
		v, err := in.named("result", s.Result)
		if err != nil {
			return results, err
		}
		results = append(results, v)
	}
	return results, in.err
}

type valueReader struct {
	r    *bufio.Reader
	line int   // of the latest token
	gap  int   // line ends passed since then
	err  error // from r, other than EOF
	buf  []byte
}

func newValueReader(r io.Reader) *valueReader {
	return &valueReader{r: bufio.NewReader(r), line: 1}
}

func (in *valueReader) next() (byte, bool) {
	c, err := in.r.ReadByte()
	if err != nil && err != io.EOF {
		in.err = err
	}
	return c, err == nil
}

func separatesValues(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// more moves to the next token, if there is one.
func (in *valueReader) more() bool {
	for c, ok := in.next(); ok; c, ok = in.next() {
		if !separatesValues(c) {
			_ = in.r.UnreadByte() // cannot fail after a read
			in.line, in.gap = in.line+in.gap, 0
			return true
		}
		if c == '\n' {
			in.gap++
		}
	}
	return false
}

// token reads up to the end of the line, or to white space outside quotes.
func (in *valueReader) token() string {
	in.buf = in.buf[:0]
	quoted, escaped := false, false
	for c, ok := in.next(); ok; c, ok = in.next() {
		if c == '\n' {
			in.gap++
			break
		}
		if !quoted && separatesValues(c) {
			break
		}
		quoted = quoted != (c == '"' && !escaped)
		escaped = c == '\\' && !escaped
		in.buf = append(in.buf, c)
	}
	return string(in.buf)
}

func (in *valueReader) named(name string, t reflect.Type) (any, error) {
	v, err := in.value(t)
	if in.err != nil {
		return nil, in.err
	}
	if err != nil {
		return nil, fmt.Errorf("line %d: %w", in.line, err.of(name))
	}
	return v, nil
}

func (in *valueReader) value(t reflect.Type) (any, *valueError) {
	if !in.more() {
		return nil, &valueError{err: fmt.Errorf("want %s, but the text ends", t)}
	}
	var length int
	switch t.Kind() {
	case reflect.Array:
		length = t.Len()
	case reflect.Slice:
		word := in.token()
		n, err := strconv.ParseUint(word, 10, 31)
		if err != nil {
			return nil, &valueError{err: fmt.Errorf("want the length of %s, got %s", t, quoteToken(word))}
		}
		length = int(n)
	default:
		v, err := parseScalar(t.Kind(), in.token())
		if err != nil {
			return nil, &valueError{err: err}
		}
		return v, nil
	}
	list := make([]any, 0, min(length, 64)) // the length is only a claim
	for i := range length {
		v, err := in.value(t.Elem())
		if err != nil {
			return nil, err.within(i)
		}
		list = append(list, v)
	}
	return list, nil
}

func parseScalar(kind reflect.Kind, word string) (any, error) {
	var v any
	var err error
	want := kind.String()
	switch kind {
	case reflect.Bool:
		want, v = "true or false", word == "true"
		if word != "true" && word != "false" {
			err = strconv.ErrSyntax
		}
	case reflect.String:
		want = "a string in double quotes, as in JSON"
		v, err = unquoteJSON(word)
	case reflect.Float64:
		v, err = strconv.ParseFloat(word, 64)
		if strings.Trim(word, "0123456789+-.eE") != "" { // hexadecimal, Inf and the like
			err = strconv.ErrSyntax
		}
	default:
		v, err = strconv.ParseInt(word, 10, 64)
	}
	if err != nil {
		return nil, fmt.Errorf("want %s, got %s", want, quoteToken(word))
	}
	return v, checkPortable(kind, v)
}

// wholeEscape matches every JSON escape but half of a surrogate pair.
var wholeEscape = regexp.MustCompile(`\\(?:[^u]|u(?i:d[89ab]..\\ud[c-f]|[^d]|d[0-7]))`)

// unquoteJSON refuses what encoding/json would replace by U+FFFD.
func unquoteJSON(word string) (s string, err error) {
	if word[0] != '"' || !utf8.ValidString(word) ||
		strings.Contains(word, `\u`) && strings.Contains(wholeEscape.ReplaceAllString(word, ""), `\`) {
		return "", strconv.ErrSyntax
	}
	err = json.Unmarshal([]byte(word), &s)
	return s, err
}

// checkPortable refuses a scalar that some language could not hold.
func checkPortable(kind reflect.Kind, v any) error {
	switch v := v.(type) {
	case int64:
		if kind == reflect.Int && v != int64(int32(v)) {
			return fmt.Errorf("%d does not fit in int, which has 32 bits; larger numbers need int64 in the signature", v)
		}
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return fmt.Errorf("want a finite number, got %v", v)
		}
	case string:
		if !utf8.ValidString(v) || strings.ContainsRune(v, 0) {
			return errors.New("a string must be UTF-8 text without U+0000")
		}
	}
	return nil
}

// quoteToken makes the start of a token safe to show.
func quoteToken(s string) string {
	const shown = 40
	if utf8.RuneCountInString(s) > shown {
		return fmt.Sprintf("%.*q…", shown, s)
	}
	return strconv.Quote(s)
}
