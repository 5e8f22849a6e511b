// Cat-and-mouse is the reference solution of the problem of that name. It reads
// a case from stdin and prints the answer or, with --explain, a line of perfect
// play.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
)

func main() {
	log.SetFlags(0)
	walkThrough := flag.Bool("explain", false, "show a line of perfect play")
	flag.Parse()
	graph, err := read(bufio.NewReader(os.Stdin))
	switch {
	case err != nil:
		log.Fatalf("stdin: want n, then each node's degree and neighbours: %v", err)
	case *walkThrough:
		fmt.Print(explain(graph))
	default:
		fmt.Println(catMouseGame(graph))
	}
}

func read(r io.Reader) ([][]int, error) {
	var n int
	if _, err := fmt.Fscan(r, &n); err != nil {
		return nil, err
	}
	var graph [][]int
	for u := range n {
		var degree int
		if _, err := fmt.Fscan(r, &degree); err != nil || degree < 1 {
			return nil, fmt.Errorf("node %d needs a degree of 1 or more", u)
		}
		graph = append(graph, nil)
		for range degree {
			var v int
			if _, err := fmt.Fscan(r, &v); err != nil || v < 0 || v >= n {
				return nil, fmt.Errorf("node %d needs %d neighbours from 0 to %d", u, degree, n-1)
			}
			graph[u] = append(graph[u], v)
		}
	}
	if n <= start.cat || slices.Max(graph[start.cat]) == hole {
		return nil, errors.New("the cat has no first move")
	}
	return graph, nil
}
