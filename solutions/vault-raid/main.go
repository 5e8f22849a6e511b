// Vault-raid is the reference solution of the problem of that name. It reads a
// case from stdin and prints the answer or, with --explain, a shortest forced
// capture or the elves' escape.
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
	walkThrough := flag.Bool("explain", false, "show the chase move by move")
	flag.Parse()
	edges, elves, santa, err := read(bufio.NewReader(os.Stdin))
	switch {
	case err != nil:
		log.Fatalf("stdin: want the edges, the elves' nodes and Santa's node: %v", err)
	case *walkThrough:
		fmt.Print(explain(edges, elves, santa))
	default:
		fmt.Println(vaultRaid(edges, elves, santa))
	}
}

func read(r io.Reader) (edges [][2]int, elves []int, santa int, err error) {
	next := func() (v int) {
		if err == nil {
			_, err = fmt.Fscan(r, &v)
		}
		return v
	}
	var nodes []int
	for m := next(); m > 0 && err == nil; m-- {
		u, v := next(), next()
		edges, nodes = append(edges, [2]int{u, v}), append(nodes, u, v)
	}
	for k := next(); k > 0 && err == nil; k-- {
		elves = append(elves, next())
	}
	santa = next()
	if err != nil {
		return nil, nil, 0, err
	}
	slices.Sort(nodes)
	nodes = slices.Compact(nodes)
	if len(elves) == 0 || len(nodes) == 0 || nodes[0] != 0 || nodes[len(nodes)-1] != len(nodes)-1 {
		return nil, nil, 0, errors.New("there must be an elf, and an edge at every node from 0 up")
	}
	if min(santa, slices.Min(elves)) < 0 || max(santa, slices.Max(elves)) >= len(nodes) {
		return nil, nil, 0, errors.New("someone starts outside the graph")
	}
	return edges, elves, santa, nil
}
