package tomlfile

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"
)

const (
	maxNesting = 16
	maxKey     = 1024
	// maxValues keeps the parser within 5 s and 512 MiB. Some things cost it more than a plain value.
	maxValues                          = 4_000_000
	listCost, inlineTableCost, keyCost = 2, 5, 8
	// pathBytesPerValue is the cost of the full name that the parser keeps for each key.
	pathBytesPerValue = 32
)

// checkShape refuses, before the parser sees them, the shapes on which it would
// overflow the stack, or take too much time or memory. It returns an offset and the fault.
// On its way it calls onTable with the offset of each [header].
func checkShape(s string, onTable func(offset int)) (int, string) {
	var depth, dots, start int   // dots and start belong to the current key or value
	var path [maxNesting + 2]int // the length of the table's name, and of the keys at each depth below it
	inValue, values := false, 0
	for i, c := range marks(s) {
		if c == '=' || c == ']' && !inValue {
			if i-start > maxKey {
				return i, fmt.Sprintf("a key is longer than the limit of %d bytes; shorten it", maxKey)
			}
			level, parts := max(0, depth)+1, 1+dots
			if c == ']' {
				level, parts = 0, max(1, dots) // the first part of a table's name is nearly always shared
			}
			path[level] = i - start
			values += parts * (keyCost + sum(path[:level+1])/pathBytesPerValue)
		}
		switch c {
		case '.':
			dots++
		case ',':
			values++
		case '[':
			if inValue {
				values += listCost
			} else if depth == 0 {
				onTable(i)
			}
			depth++
		case '{':
			values += inlineTableCost
			depth++
		case ']', '}':
			depth--
		}
		if values > maxValues {
			return i, fmt.Sprintf("the file holds more than the limit of %d values, where a key counts as %d; "+
				"keep large data in files of its own", maxValues, keyCost)
		} else if depth > maxNesting || dots > maxNesting {
			return i, fmt.Sprintf("lists or keys nest more than %d deep; flatten them, or put the text in quotes", maxNesting)
		}
		if c != '.' && c != '#' {
			inValue = c == '=' || inValue && (c != '\n' || depth > 0)
			dots, start = 0, i
		}
	}
	return 0, ""
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// fixes pairs words of the parser's messages with what to do; the first match counts.
var fixes = []struct{ words, fix string }{
	{"UTF-8", "save the file as UTF-8"},
	{"'0x0d'", "save the file with LF or CRLF line ends, not CR alone"},
	{`'\u00a0'`, "replace this no-break space by an ordinary one"},
	{"'`'", "remove the backticks, which are Markdown and not TOML"},
	{"control characters", `remove it, or write it as an escape such as "\u001b"`},
	{"already", "remove or rename one of the two"},
	{"escape", "put text with backslashes in 'single quotes'"},
	{"hexadecimal digits", "put text with backslashes in 'single quotes'"},
	{"cannot contain newlines", "close the quote, or put several lines between ''' and '''"},
	{"unexpected EOF", "close the quote or bracket that was left open"},
	{"table name", `write a table as [a.b], with quotes around a name that has other characters than A-Z, 0-9, - and _`},
	{"array", "write a list as [1, 2], with commas"},
	{"out of range", "put it in quotes"},
	{"", `write key = value on a line of its own, with text in straight quotes: key = "text"`},
}

func (f *file) syntaxError(err error) error {
	e, ok := errors.AsType[toml.ParseError](err)
	if !ok {
		return fmt.Errorf("%s: %v", f.name, err)
	}
	i := 0
	for !strings.Contains(e.Message, fixes[i].words) {
		i++
	}
	line := min(f.linesBefore+e.Position.Line, f.lineAt(e.Position.Start+e.Position.Len-1))
	return fmt.Errorf("%s:%d: %s; %s", f.name, max(line, 1), printable(fmt.Sprintf("%.200s", e.Message)), fixes[i].fix)
}

// printable escapes the characters that a terminal would hide or obey.
func printable(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsPrint(r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}
