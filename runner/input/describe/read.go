package describe

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Invalid is the error for an input that does not fit its description.
type Invalid struct {
	Line   int
	Reason string
}

func (e *Invalid) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

// Validate returns an [*Invalid] if the input does not fit, and any other error if it cannot be read.
func (d *Description) Validate(input io.Reader) error { return newReader(d.model, input).read() }

// reader is the source that takes values from a text. It allows one space between them, and ends each line with LF.
type reader struct {
	*walker
	model *model
	in    *bufio.Reader
	err   error

	line     int
	next     []byte // the line after that, with its end, once it has been looked at
	hasNext  bool
	long     []byte // holds a line that is longer than the buffer
	rest     []byte // of the line that is being read
	started  bool   // a value has been taken from it
	hasBreak bool
}

func newReader(m *model, input io.Reader) *reader {
	r := &reader{model: m, in: bufio.NewReader(input)}
	r.walker = newWalker(m, r)
	return r
}

func (r *reader) read() error {
	err := r.round(r.model.scopes[0], r.model.root)
	if err == nil && len(r.peek()) > 0 {
		r.line++
		err = fmt.Errorf("want the end of the input, got %s", describeRest(bytes.TrimSuffix(r.next, []byte("\n")), "an empty line"))
	}
	if r.err != nil || err == nil {
		return r.err
	}
	return &Invalid{r.line, err.Error()}
}

// peek returns the next line, which is empty at the end of the input.
func (r *reader) peek() []byte {
	if r.hasNext {
		return r.next
	}
	part, err := r.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		for r.long = append(r.long[:0], part...); errors.Is(err, bufio.ErrBufferFull); r.long = append(r.long, part...) {
			part, err = r.in.ReadSlice('\n')
		}
		part = r.long
	}
	if err != nil && err != io.EOF {
		r.err = err
	}
	r.next, r.hasNext = part, true
	return part
}

func (r *reader) beginLine(n *node) error {
	if r.line++; len(r.peek()) == 0 {
		return fmt.Errorf("want %s, but the input ends", n)
	}
	r.rest, r.hasBreak = bytes.CutSuffix(r.next, []byte("\n"))
	r.hasNext, r.started = false, false
	return nil
}

func (r *reader) endLine() error {
	if len(r.rest) > 0 {
		return fmt.Errorf("want the end of the line, got %s", describeRest(bytes.TrimLeft(r.rest, " "), "a space"))
	} else if !r.hasBreak {
		return errors.New("the last line does not end with a line break")
	}
	return nil
}

func describeRest(rest []byte, ifEmpty string) string {
	if len(rest) == 0 {
		return ifEmpty
	}
	return quote(string(rest[:min(len(rest), 50)]))
}

// String spells a line as the layout does.
func (n *node) String() string {
	switch {
	case n.kind == valueNode:
		return n.variable.name
	case n.kind == literalNode:
		return n.literal
	case n.kind == repeatNode:
		return fmt.Sprintf("%s[%s]", n.items[0], n.scope.count)
	case len(n.items) == 0:
		return "an empty line"
	}
	parts := make([]string, len(n.items))
	for i, item := range n.items {
		parts[i] = item.String()
	}
	if n.kind == choiceNode {
		return strings.Join(parts, " | ")
	}
	return strings.Join(parts, " ")
}

// token takes the next value from the line.
func (r *reader) token(item *node) ([]byte, error) {
	isText := item.variable != nil && item.variable.spelling == toLineEnd
	if len(r.rest) == 0 && (!isText || r.started) {
		return nil, fmt.Errorf("want %s, but the line ends", r.nameOf(item))
	} else if r.started {
		r.rest = r.rest[1:]
	}
	end := len(r.rest)
	if !isText {
		if end = tokenEnd(r.rest, item.variable != nil && item.variable.spelling == asJSON); end == 0 {
			return nil, fmt.Errorf("want %s, got a space that is one too many", r.nameOf(item))
		}
	}
	token := r.rest[:end]
	r.rest, r.started = r.rest[end:], true
	return token, nil
}

func tokenEnd(text []byte, hasQuotes bool) int {
	quoted := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == ' ' && !quoted:
			return i
		case !hasQuotes:
		case c == '"':
			quoted = !quoted
		case c == '\\':
			i++
		}
	}
	return len(text)
}

func (r *reader) nameOf(item *node) string {
	if v := item.variable; v != nil && v.inList {
		return fmt.Sprintf("%s (%d of %d)", v.name, r.values[v.scope.index.id].n, r.counts[v.scope.id])
	}
	return item.String()
}

func (r *reader) run(n *node) error {
	for _, item := range n.items {
		token, err := r.token(item)
		v := item.variable
		for err == nil && v != nil && v.scope.isTree && string(token) == "null" {
			token, err = r.token(item)
		}
		switch {
		case err != nil:
			return err
		case v == nil && string(token) != item.literal:
			return fmt.Errorf("want %s, got %s", item.literal, describeRest(token, ""))
		case v != nil:
			if want := r.parse(v, token); want != "" {
				return fmt.Errorf("want %s for %s, got %s", want, r.nameOf(item), describeRest(token, ""))
			}
			if v.countsNodes {
				r.values[v.id].n -= r.nulls(r.values[v.id].n)
			}
			if err := r.commit(v); err != nil {
				return err
			}
		}
		r.outline.leaf(v, token)
	}
	return nil
}

// nulls counts them among the next items of the line.
func (r *reader) nulls(items int64) (nulls int64) {
	for item := range bytes.FieldsSeq(r.rest) {
		if items--; items >= 0 && string(item) == "null" {
			nulls++
		}
	}
	return nulls
}

// parse gives a variable its value, or returns what the token should have been.
func (r *reader) parse(v *variable, token []byte) (want string) {
	var ok bool
	switch into := &r.values[v.id]; {
	case v.spelling == asBoolean:
		if into.n = int64(slices.Index([]string{"false", "true"}, string(token))); into.n < 0 {
			return "true or false"
		}
	case v.kind == integer:
		if into.n, ok = parseInteger(token); !ok && (v.among == nil || string(token) != "null") {
			return "an integer of 64 bits, with no + and no leading zero,"
		}
	case v.kind == decimal:
		if into.x, ok = parseDecimal(token, v); !ok && v.decimals >= 0 {
			return fmt.Sprintf("a number with at most %d decimals", v.decimals)
		} else if !ok {
			return "a number"
		}
	case v.spelling == asJSON:
		var text string
		if token[0] != '"' || json.Unmarshal(token, &text) != nil {
			return "a string in double quotes"
		}
		r.setWord(v, text)
	case !utf8.Valid(token) || slices.ContainsFunc(token, func(c byte) bool { return c < ' ' || c == 0x7f }):
		return "visible text"
	default:
		r.setWord(v, string(token))
	}
	return ""
}

// parseInteger takes only the usual spelling, as testlib does.
func parseInteger(token []byte) (n int64, ok bool) {
	digits, isNegative := token, len(token) > 0 && token[0] == '-'
	if isNegative {
		digits = token[1:]
	}
	if len(digits) == 0 || len(digits) > 19 || digits[0] == '0' && len(token) > 1 {
		return 0, false
	}
	var size uint64
	for _, c := range digits {
		if c-'0' > 9 {
			return 0, false
		}
		size = size*10 + uint64(c-'0')
	}
	if isNegative {
		return -int64(size), size <= 1<<63
	}
	return int64(size), size <= math.MaxInt64
}

func parseDecimal(token []byte, v *variable) (x float64, ok bool) {
	x, err := strconv.ParseFloat(string(token), 64)
	whole, fraction, hasPoint := strings.Cut(strings.TrimPrefix(string(token), "-"), ".")
	if v.spelling == asJSON && v.decimals < 0 {
		return x, err == nil && json.Valid(token)
	}
	isUsual := whole != "" && (whole == "0" || whole[0] != '0') && hasPoint == (fraction != "") && strings.Trim(whole+fraction, "0123456789") == ""
	return x, err == nil && isUsual && len(fraction) <= v.decimals
}

// choose takes the first alternative whose literals and number of values the next line has.
func (r *reader) choose(choice *node) (*node, error) {
	line := bytes.TrimSuffix(r.peek(), []byte("\n"))
	for _, counts := range []bool{true, false} {
		for _, alternative := range choice.items {
			if alternative.fits(line, counts) {
				return alternative, nil
			}
		}
	}
	if r.line++; len(r.next) == 0 {
		return nil, fmt.Errorf("want %s, but the input ends", choice)
	}
	return nil, fmt.Errorf("want %s, got %s", choice, describeRest(line, "an empty line"))
}

// fits looks at the line's values before any list, and also at their number if counts is set.
func (n *node) fits(line []byte, counts bool) bool {
	if len(n.items) == 0 || n.items[0].kind != runNode {
		return len(n.items) > 0 || len(line) == 0
	}
	for _, item := range n.items[0].items {
		token, rest, _ := bytes.Cut(line, []byte(" "))
		if item.kind == literalNode && string(token) != item.literal || counts && len(token) == 0 {
			return false
		}
		if line = rest; item.variable != nil && item.variable.spelling != plain {
			return true
		}
	}
	return !counts || len(n.items) > 1 || len(line) == 0
}

func (r *reader) enter(s *scope, count int64) (int64, error) {
	if s.isOpen {
		return math.MaxInt64, nil
	}
	return count, nil
}

func (r *reader) hasMore(s *scope) bool {
	return len(r.peek()) > 0 && (s.end == "" || string(bytes.TrimSuffix(r.next, []byte("\n"))) != s.end)
}
