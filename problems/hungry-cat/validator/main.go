// Validator exits with 0 if stdin is a hungry-cat input to the byte, and
// otherwise with 3 and the reason.
package main

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
)

var (
	row  = regexp.MustCompile(`^[0-5] [0-5] [0-5] [0-5]\n$`)
	cell = regexp.MustCompile(`^[0-3] [0-3]\n$`)
)

func require(ok bool, line int, reason string) {
	if !ok {
		fmt.Fprintf(os.Stderr, "line %d: %s\n", line, reason)
		os.Exit(3)
	}
}

func main() {
	text, err := io.ReadAll(io.LimitReader(os.Stdin, 1024))
	require(err == nil, 1, "the input cannot be read")
	lines := append(strings.SplitAfter(string(text), "\n"), make([]string, 5)...)
	const layout = ", one space apart, and a newline (LF)"
	for i, line := range lines[:4] {
		require(row.MatchString(line), i+1, "want four counts from 0 to 5"+layout)
	}
	require(cell.MatchString(lines[4]), 5, "want the cat's row and column, from 0 to 3"+layout)
	r, c := lines[4][0]-'0', lines[4][2]-'0'
	require(lines[r][2*c] == '0', 5, "the cat must start in an empty house")
	require(lines[5] == "", 6, "want the end of the input")
}
