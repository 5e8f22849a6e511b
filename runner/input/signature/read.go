package signature

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/cpjudge/runner/files/text"
)

// Reader reads values in the text form. Any white space separates them.
type Reader struct {
	r    *bufio.Reader
	line int   // of the latest token
	gap  int   // line ends passed since then
	err  error // from r, other than EOF
	buf  []byte
}

// NewReader returns a Reader of r.
func NewReader(r io.Reader) *Reader {
	return &Reader{r: bufio.NewReader(r), line: 1}
}

func (in *Reader) next() (byte, bool) {
	c, err := in.r.ReadByte()
	if err != nil && err != io.EOF {
		in.err = err
	}
	return c, err == nil
}

func separatesValues(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// More moves to the next token, if there is one.
func (in *Reader) More() bool {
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
func (in *Reader) token() string {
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

// Err returns the error of the underlying reader, if it has failed.
func (in *Reader) Err() error { return in.err }

// ReadAll reads one value, which must be all of r. An error calls it by the name.
func ReadAll(r io.Reader, name string, t *Type) (any, error) {
	in := NewReader(r)
	v, err := in.Read(name, t)
	if err == nil && in.More() {
		extra := quoteToken(in.token())
		return nil, &LineError{in.line, fmt.Errorf("%s follows the last %s; check the lengths before it", extra, name)}
	}
	return v, cmp.Or(err, in.err)
}

// Read reads the next value. An error calls it by the name.
func (in *Reader) Read(name string, t *Type) (any, error) {
	v, f := in.value(t)
	if in.err != nil {
		return nil, in.err
	} else if f != nil {
		return nil, &LineError{in.line, f.of(name)}
	}
	return v, nil
}

func (in *Reader) word(t *Type) (string, *fault) {
	if !in.More() {
		return "", faultf("want %s, but the text ends", t)
	}
	return in.token(), nil
}

func (in *Reader) value(t *Type) (any, *fault) {
	switch {
	case t.Kind == Tuple:
		return in.tuple(t)
	case t.Item != nil || t.Kind == Calls:
		return in.list(t)
	}
	word, f := in.word(t)
	if f != nil {
		return nil, f
	} else if t.Kind == Dynamic || t.Kind == Nested {
		return in.dynamic(t, word, 0)
	}
	return parseScalar(t.Kind, word)
}

func (in *Reader) tuple(t *Type) ([]any, *fault) {
	values := make([]any, len(t.Fields))
	for i, field := range t.Fields {
		v, f := in.value(field)
		if f != nil {
			return nil, f.inField(field)
		}
		values[i] = v
	}
	return values, checkNodes(t, values)
}

// Cycle is what a harness prints for a linked list or a tree that has one.
const Cycle = "<cycle>"

func (in *Reader) length(t *Type) (int, *fault) {
	if t.Length > 0 {
		return t.Length, nil
	}
	word, f := in.word(t)
	n, err := strconv.ParseUint(word, 10, 31)
	switch {
	case f != nil:
		return 0, f
	case word == Cycle:
		return 0, faultf("its nodes form a cycle")
	case strings.HasPrefix(word, "<"): // a harness's word for a value of another type
		return 0, faultf("want %s, got %s", t, quoteToken(word))
	case err != nil:
		return 0, faultf("want the length of %s, got %s", t, quoteToken(word))
	case n == 0 && t.Kind == Calls:
		_, f = t.method(0, "")
	}
	return int(n), f
}

func (in *Reader) list(t *Type) ([]any, *fault) {
	length, f := in.length(t)
	if f != nil {
		return nil, f
	}
	list := make([]any, 0, min(length, 64)) // the length is only a claim
	for i := range length {
		item, f := in.item(t, i)
		if f != nil {
			return nil, f
		}
		list = append(list, item)
	}
	if t.IsTree() {
		return list, checkTree(t.Kind, list)
	}
	return list, nil
}

func (in *Reader) item(list *Type, index int) (any, *fault) {
	if list.Kind != Calls {
		v, f := in.value(list.Item)
		return v, f.inItem(index)
	}
	name, f := in.word(list)
	if f != nil {
		return nil, f
	}
	params, f := list.method(index, name)
	if f != nil {
		return nil, f
	}
	args, f := in.tuple(params)
	if f != nil {
		return nil, f.inCall(index, name)
	}
	return Call{name, args}, nil
}

// MaxDepth is how deep lists may nest.
const MaxDepth = 4

// MaxNesting is how deep those of a [Nested] may. LeetCode's own bound is 50.
const MaxNesting = 1000

func tooDeep() *fault { return faultf("it nests more than %d deep", MaxNesting) }

// dynamic reads a value that starts with the word. A list stands between the words [ and ].
func (in *Reader) dynamic(t *Type, word string, depth int) (any, *fault) {
	switch {
	case t.Kind == Nested && word != "[":
		return parseScalar(Int, word)
	case depth == MaxNesting:
		return nil, tooDeep()
	case t.Kind == Dynamic && (word != "[" || depth == MaxDepth):
		for _, kind := range []Kind{Int64, Float, Bool, String, NodeValue} {
			if v, f := parseScalar(kind, word); f == nil {
				return v, nil
			}
		}
		return nil, faultf("want a value or null, got %s", quoteToken(word))
	}
	list := []any{}
	for {
		word, f := in.word(t)
		if f != nil || word == "]" {
			return list, f
		}
		item, f := in.dynamic(t, word, depth+1)
		if f != nil {
			return nil, f.inItem(len(list))
		}
		list = append(list, item)
	}
}

func parseScalar(kind Kind, word string) (any, *fault) {
	var v any
	var err error
	want := string(kind)
	switch kind {
	case Bool:
		want, v = "true or false", word == "true"
		if word != "true" && word != "false" {
			err = strconv.ErrSyntax
		}
	case String, Char:
		want = "a string in double quotes, as in JSON"
		v, err = unquoteJSON(word)
	case Float:
		v, err = strconv.ParseFloat(word, 64)
		if strings.Trim(word, "0123456789+-.eE") != "" { // hexadecimal, Inf and the like
			err = strconv.ErrSyntax
		}
	case NodeValue:
		want = "int or null"
		if word != "null" {
			v, err = strconv.ParseInt(word, 10, 64)
		}
	default:
		v, err = strconv.ParseInt(word, 10, 64)
	}
	if err != nil {
		return nil, faultf("want %s, got %s", want, quoteToken(word))
	}
	return v, checkScalar(kind, v)
}

// wholeEscape matches every JSON escape but half of a surrogate pair.
var wholeEscape = text.Regexp(`\\(?:[^u]|u(?i:d[89ab]..\\ud[c-f]|[^d]|d[0-7]))`)

// unquoteJSON refuses what encoding/json would replace by U+FFFD.
func unquoteJSON(word string) (s string, err error) {
	if word[0] != '"' || !utf8.ValidString(word) ||
		strings.Contains(word, `\u`) && strings.Contains(wholeEscape().ReplaceAllString(word, ""), `\`) {
		return "", strconv.ErrSyntax
	}
	err = json.Unmarshal([]byte(word), &s)
	return s, err
}

// LineError is a mistake on a line of the text form.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }
