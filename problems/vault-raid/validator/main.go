// Validator exits with 0 if stdin is a vault-raid input to the byte, and
// otherwise with 3 and the reason.
package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

const maxNodes, maxEdges = 100, 500

var (
	in   = bufio.NewReader(os.Stdin)
	line int
)

func main() {
	m := numbers(1, maxEdges)
	require(len(m) == 1, "want the number of edges alone")
	var joined [maxNodes][maxNodes]bool
	n := 0
	for range m[0] {
		e := numbers(0, maxNodes-1)
		require(len(e) == 2 && e[0] != e[1], "want an edge: two different nodes")
		require(!joined[e[0]][e[1]], "edge %d-%d is repeated", e[0], e[1])
		joined[e[0]][e[1]], joined[e[1]][e[0]] = true, true
		n = max(n, e[0]+1, e[1]+1)
	}
	reached := [maxNodes]bool{0: true}
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		for v, edge := range joined[queue[0]] {
			if edge && !reached[v] {
				reached[v], queue = true, append(queue, v)
			}
		}
	}
	for v := range n {
		require(reached[v], "the graph is not connected: no path joins 0 to %d", v)
	}

	elves := numbers(0, n-1)
	require(elves[0] > 0 && elves[0] == len(elves)-1, "want k, at least 1, then k elves' nodes")
	var taken [maxNodes]bool
	for _, v := range elves[1:] {
		require(!taken[v], "two elves start on node %d", v)
		taken[v] = true
	}
	santa := numbers(0, n-1)
	require(len(santa) == 1 && !taken[santa[0]], "want Santa's node, on which no elf starts")
	line++
	_, err := in.Peek(1)
	require(err == io.EOF, "want the end of the input")
}

// numbers reads a line of one or more numbers from lo to hi.
func numbers(lo, hi int) (values []int) {
	line++
	text, err := in.ReadSlice('\n')
	require(err == nil, "the line is missing, too long, or lacks its newline")
	for word := range strings.SplitSeq(string(text[:len(text)-1]), " ") {
		v, _ := strconv.Atoi(word)
		require(strconv.Itoa(v) == word, "want plain numbers one space apart, got %.20q", word)
		require(lo <= v && v <= hi, "%d is not from %d to %d", v, lo, hi)
		values = append(values, v)
	}
	return values
}

func require(ok bool, format string, args ...any) {
	if !ok {
		fmt.Fprintf(os.Stderr, "line %d: %s\n", line, fmt.Sprintf(format, args...))
		os.Exit(3)
	}
}
