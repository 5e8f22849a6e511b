// Validator exits with 0 if stdin is a cat-and-mouse input to the byte, and
// otherwise with 3 and the reason.
package main

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	minNodes, maxNodes = 3, 50
	hole, catStart     = 0, 2
	maxBytes           = 1 << 16 // several times the complete graph
)

var numberLine = regexp.MustCompile(`^(0|[1-9]\d{0,8})( (0|[1-9]\d{0,8}))*\n$`)

func main() {
	text, err := io.ReadAll(io.LimitReader(os.Stdin, maxBytes))
	if err != nil {
		reject(1, "%v", err)
	}
	lines := strings.SplitAfter(string(text), "\n")
	head := parse(lines, 1)
	n := head[0]
	if len(head) != 1 || n < minNodes || n > maxNodes {
		reject(1, "want n alone, from %d to %d", minNodes, maxNodes)
	}
	graph := make([][]int, n)
	for u := range n {
		list := parse(lines, u+2)
		if graph[u] = list[1:]; list[0] != len(graph[u]) || list[0] == 0 {
			reject(u+2, "want node %d's degree, at least 1, then that many neighbours", u)
		}
	}
	for u, list := range graph {
		for i, v := range list {
			switch {
			case v >= n || v == u:
				reject(u+2, "neighbour %d is not another node from 0 to %d", v, n-1)
			case slices.Contains(list[:i], v):
				reject(u+2, "neighbour %d is repeated", v)
			case !slices.Contains(graph[v], u):
				reject(u+2, "node %d lists %d, which does not list it back", u, v)
			}
		}
	}
	if slices.Max(graph[catStart]) == hole {
		reject(catStart+2, "the cat needs a neighbour other than the hole")
	}
	if lines[n+1] != "" {
		reject(n+2, "want the end of the input")
	}
}

// parse returns the numbers on a line, counted from 1. The last of lines has no
// newline, so it is rejected before any later one is asked for.
func parse(lines []string, line int) []int {
	if !numberLine.MatchString(lines[line-1]) {
		reject(line, "want plain numbers one space apart and a newline (LF), got %.20q", lines[line-1])
	}
	words := strings.Fields(lines[line-1])
	list := make([]int, len(words))
	for i, word := range words {
		list[i], _ = strconv.Atoi(word) // the pattern allows nothing that fails
	}
	return list
}

func reject(line int, format string, args ...any) {
	fmt.Fprintf(os.Stderr, "line %d: "+format+"\n", append([]any{line}, args...)...)
	os.Exit(3)
}
