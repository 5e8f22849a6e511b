// Hungry-cat is the reference solution of the problem of that name. It reads a
// case from stdin and prints the answer or, with --explain, the grid round by
// round.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	walkThrough := flag.Bool("explain", false, "show the grid after every round")
	flag.Parse()
	g, err := read(os.Stdin)
	switch {
	case err != nil:
		log.Fatalf("stdin: want four rows of four counts, then the cat's row and column: %v", err)
	case *walkThrough:
		fmt.Print(explain(g))
	default:
		fmt.Println(hungryCat(g.grid, g.cat))
	}
}

func read(r io.Reader) (g game, err error) {
	for i := range side * side {
		if _, err := fmt.Fscan(r, &g.grid[i/side][i%side]); err != nil {
			return g, err
		}
	}
	if _, err := fmt.Fscan(r, &g.cat[0], &g.cat[1]); err != nil {
		return g, err
	}
	if min(g.cat[0], g.cat[1]) < 0 || max(g.cat[0], g.cat[1]) >= side {
		return g, fmt.Errorf("the cat at %v is off the grid", g.cat)
	}
	return g, nil
}
