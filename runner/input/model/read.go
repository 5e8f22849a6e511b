package model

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

// reader is the source that takes values from a text. It allows one space between them, and ends each line with LF.
type reader struct {
	*Walker
	model *Model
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

func newReader(m *Model, input io.Reader) *reader {
	r := &reader{model: m, in: bufio.NewReader(input)}
	r.Walker = NewWalker(m, r)
	return r
}

// Validate returns an [*Invalid] if the input does not fit, and any other error if it cannot be read.
func (m *Model) Validate(input io.Reader) error { return newReader(m, input).read() }

// Reached validates an input, and says for each rule whether it was ever [Rule.Tight].
func (m *Model) Reached(input io.Reader) ([]bool, error) {
	r := newReader(m, input)
	r.reached = make([]bool, len(m.Rules))
	return r.reached, r.read()
}

func (r *reader) read() error {
	err := r.Round(r.model.Scopes[0], r.model.Root)
	if err == nil && len(r.peek()) > 0 {
		r.line++
		err = fmt.Errorf("want the end of the input, got %s", describeRest(r.nextLine(), "an empty line"))
	}
	if r.err != nil || err == nil {
		return r.err
	}
	return &Invalid{r.line, err.Error()}
}

func (r *reader) nextLine() []byte { return bytes.TrimSuffix(r.peek(), []byte("\n")) }

// peek returns the next line, which is empty at the end of the input.
func (r *reader) peek() []byte {
	if r.hasNext {
		return r.next
	}
	part, err := r.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		r.long = append(r.long[:0], part...)
		for errors.Is(err, bufio.ErrBufferFull) {
			part, err = r.in.ReadSlice('\n')
			r.long = append(r.long, part...)
		}
		part = r.long
	}
	if err != nil && err != io.EOF {
		r.err = err
	}
	r.next, r.hasNext = part, true
	return part
}

func (r *reader) BeginLine(n *Node) error {
	r.line++
	if len(r.peek()) == 0 {
		return fmt.Errorf("want %s, but the input ends", n)
	}
	r.rest, r.hasBreak = bytes.CutSuffix(r.next, []byte("\n"))
	r.hasNext, r.started = false, false
	return nil
}

func (r *reader) EndLine() error {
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
	return Quote(string(rest[:min(len(rest), 50)]))
}

// token takes the next value from the line.
func (r *reader) token(item *Node) ([]byte, error) {
	isText := item.Variable != nil && item.Variable.Spelling == ToLineEnd
	if len(r.rest) == 0 && (!isText || r.started) {
		return nil, fmt.Errorf("want %s, but the line ends", r.nameOf(item))
	} else if r.started {
		r.rest = r.rest[1:]
	}
	end := len(r.rest)
	if !isText {
		end = tokenEnd(r.rest, item.Variable != nil && item.Variable.Spelling == AsJSON)
		if end == 0 {
			return nil, fmt.Errorf("want %s, got a space that is one too many", r.nameOf(item))
		}
	}
	token := r.rest[:end]
	r.rest, r.started = r.rest[end:], true
	if r.tree != nil {
		r.tree.leaf(item.Variable, string(token))
	}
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

func (r *reader) nameOf(item *Node) string {
	if v := item.Variable; v != nil && v.InList {
		return fmt.Sprintf("%s (%d of %d)", v.Name, r.Values[v.Scope.Index.ID].Int, r.Counts[v.Scope.ID])
	}
	return item.String()
}

func (r *reader) Run(n *Node) error {
	for _, item := range n.Items {
		token, err := r.token(item)
		v := item.Variable
		for err == nil && v != nil && v.Scope.IsTree && string(token) == "null" {
			token, err = r.token(item)
		}
		switch {
		case err != nil:
			return err
		case v == nil && string(token) != item.Literal:
			return fmt.Errorf("want %s, got %s", item.Literal, describeRest(token, ""))
		case v != nil:
			if want := r.parse(v, token); want != "" && !r.model.IsLoose {
				return fmt.Errorf("want %s for %s, got %s", want, r.nameOf(item), describeRest(token, ""))
			}
			if v.SearchTree != "" && !isSearchTree(r.rest, r.Values[v.ID].Int) {
				return &Violation{v.SearchTree, "a node is on the wrong side of one above it"}
			}
			if v.CountsNodes {
				r.Values[v.ID].Int -= r.nulls(r.Values[v.ID].Int)
			}
			if err := r.Commit(v); err != nil && !r.model.IsLoose {
				return err
			}
		}
	}
	return nil
}

// nulls counts them among the next items of the line.
func (r *reader) nulls(items int64) (nulls int64) {
	for item := range bytes.FieldsSeq(r.rest) {
		items--
		if items >= 0 && string(item) == "null" {
			nulls++
		}
	}
	return nulls
}

// parse gives a variable its value, or returns what the token should have been.
func (r *reader) parse(v *Variable, token []byte) (want string) {
	var ok bool
	switch into := &r.Values[v.ID]; {
	case v.Spelling == AsBoolean:
		into.Int = int64(slices.Index([]string{"false", "true"}, string(token)))
		if into.Int < 0 {
			return "true or false"
		}
	case v.Kind == Integer:
		into.Int, ok = ParseInteger(token)
		if !ok && (v.NodeOf == nil || string(token) != "null") {
			return "an integer of 64 bits, with no + and no leading zero,"
		}
	case v.Kind == Decimal:
		into.Real, ok = parseDecimal(token, v)
		if !ok && v.Decimals >= 0 {
			return fmt.Sprintf("a number with at most %d decimals", v.Decimals)
		} else if !ok {
			return "a number"
		}
	case v.Spelling == AsJSON:
		var text string
		if token[0] != '"' || json.Unmarshal(token, &text) != nil {
			return "a string in double quotes"
		}
		r.SetWord(v, text)
	case !utf8.Valid(token) || slices.ContainsFunc(token, func(c byte) bool { return c < ' ' || c == 0x7f }):
		return "visible text"
	default:
		r.SetWord(v, string(token))
	}
	return ""
}

// ParseInteger takes only the usual spelling, as testlib does.
func ParseInteger(token []byte) (n int64, ok bool) {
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

func parseDecimal(token []byte, v *Variable) (x float64, ok bool) {
	x, err := strconv.ParseFloat(string(token), 64)
	if v.Spelling == AsJSON && v.Decimals < 0 {
		return x, err == nil && json.Valid(token)
	}
	whole, fraction, hasPoint := strings.Cut(strings.TrimPrefix(string(token), "-"), ".")
	isUsual := whole != "" && (whole == "0" || whole[0] != '0') && hasPoint == (fraction != "")
	return x, err == nil && isUsual && strings.Trim(whole+fraction, "0123456789") == "" && len(fraction) <= v.Decimals
}

// Choose takes the first alternative whose literals and number of values the next line has.
func (r *reader) Choose(choice *Node) (*Node, error) {
	line := r.nextLine()
	for _, counts := range []bool{true, false} {
		for _, alternative := range choice.Items {
			if alternative.fits(line, counts) {
				return alternative, nil
			}
		}
	}
	r.line++
	if len(r.next) == 0 {
		return nil, fmt.Errorf("want %s, but the input ends", choice)
	}
	return nil, fmt.Errorf("want %s, got %s", choice, describeRest(line, "an empty line"))
}

// fits looks at the line's values before any list, and also at their number if counts is set.
func (n *Node) fits(line []byte, counts bool) bool {
	if n.FirstRun() == nil {
		return len(n.Items) > 0 || len(line) == 0
	}
	for _, item := range n.FirstRun() {
		token, rest, _ := bytes.Cut(line, []byte(" "))
		if item.Kind == LiteralNode && string(token) != item.Literal || counts && len(token) == 0 {
			return false
		}
		line = rest
		if item.Variable != nil && item.Variable.Spelling != Plain {
			return true
		}
	}
	return !counts || len(n.Items) > 1 || len(line) == 0
}

func (r *reader) Enter(s *Scope, count int64) (int64, error) {
	if s.IsOpen {
		return math.MaxInt64, nil
	}
	return count, nil
}

func (r *reader) HasMore(s *Scope) bool {
	if s.InLine {
		return len(r.rest) > 0
	}
	return len(r.peek()) > 0 && (s.End == "" || string(r.nextLine()) != s.End)
}
