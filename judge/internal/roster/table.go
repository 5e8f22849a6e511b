package roster

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/problem"
)

const (
	maxSize = 16 << 20
	// maxTitleRows is how many rows may stand above the headings.
	maxTitleRows = 20

	byteOrderMark = "\ufeff"
)

// Row is a record of the file.
type Row struct {
	Cells []string
	// Student counts the roster's entries from 1. It is 0 in a row that is no student's.
	Student int

	line       int
	start, end int      // in the text, without the line's end
	written    []string // the cells with their quotes and spaces
}

// Cell returns a cell without the space around it. A row may end early.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return strings.TrimSpace(r.Cells[column])
}

// quoted allows \", which PHP writes as it is, and stray quotes in a cell of one line, such as "Ann "Annie" Lee".
var quoted = text.Regexp(`^"(([^"]|""|\\")*|[^\r\n]*[^"\r\n]("")*)"$`)

// hasOpenQuote reports whether a cell runs on, and so may have swallowed other cells and students.
func (r Row) hasOpenQuote() bool {
	return slices.ContainsFunc(r.written, func(cell string) bool {
		cell = strings.TrimLeft(cell, " ")
		return strings.HasPrefix(cell, `"`) && !quoted().MatchString(cell)
	})
}

// source is a file's text, with what it takes to save that as it came.
type source struct {
	text     string
	bom      string
	encoding encoding.Encoding
	isLossy  bool // some bytes would not come back
}

func decode(file problem.Data, other encoding.Encoding) (source, error) {
	raw, err := file.Head(maxSize + 1)
	if err != nil {
		return source{}, fmt.Errorf("cannot read it: %w", cmp.Or(errors.Unwrap(err), err))
	} else if len(raw) > maxSize {
		return source{}, fmt.Errorf("it is larger than the limit of %d MiB", maxSize>>20)
	}
	var s source
	utf16 := text.UTF16(raw)
	if rest, isMarked := bytes.CutPrefix(raw, []byte(byteOrderMark)); isMarked {
		s.bom, raw = byteOrderMark, rest
	}
	decoded, used := text.Decode(raw, cmp.Or(utf16, other))
	s.text, s.encoding = string(decoded), used
	if utf16 != nil {
		s.bom, s.text = string(raw[:2]), strings.TrimPrefix(s.text, byteOrderMark)
		raw = raw[2:]
	}
	if strings.Contains(s.text, "\x00") {
		return s, errors.New("it is not a text file; save it as CSV in UTF-8")
	} else if !utf8.ValidString(s.text) {
		return s, errors.New("it is not UTF-8; save it as CSV in UTF-8, or name its encoding with --encoding")
	}
	again, err := s.encoding.NewEncoder().String(s.text)
	s.isLossy = err != nil || again != string(raw)
	return s, nil
}

// findTable sets the rows and the columns. The separator is the one that gives the most headings.
func (r *Roster) findTable() error {
	for _, separator := range ",;\t" {
		rows, err := split(r.text, separator)
		if err != nil {
			return err
		}
		for i, row := range rows[:min(len(rows), maxTitleRows)] {
			if found := columnsOf(row.Cells); found.known() > r.columns.known() {
				r.Rows, r.Separator, r.columns = rows[i:], string(separator), found
			}
		}
	}
	if r.columns.known() == 0 {
		return errors.New(`it has no heading that says what a column holds; start it with a row such as "name,id"`)
	}
	return nil
}

func split(text string, separator rune) (rows []Row, _ error) {
	// A lone CR ends a line too. Every byte keeps its place.
	lines := strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
	lineStarts := []int{0}
	for line := range strings.Lines(lines) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(strings.NewReader(lines))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.LazyQuotes, reader.TrimLeadingSpace = true, separator != '\t'
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		row := Row{Cells: cells, end: len(strings.TrimRight(text[:reader.InputOffset()], "\r\n"))}
		row.line, _ = reader.FieldPos(0)
		row.start = lineStarts[row.line-1]
		start := row.start
		for i := 1; i < len(cells); i++ {
			line, column := reader.FieldPos(i)
			end := strings.LastIndexByte(text[:lineStarts[line-1]+column-1], byte(separator))
			row.written, start = append(row.written, text[start:end]), end+1
		}
		row.written = append(row.written, text[start:row.end])
		rows = append(rows, row)
	}
}
