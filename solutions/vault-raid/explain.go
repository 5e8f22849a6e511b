package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// explain shows the first capture, as early as Santa can force it, or else how
// each elf escapes.
func explain(edges [][2]int, elves []int, santa int) string {
	c := solve(edges)
	start := func(elf int) position { return position{elf: elf, santa: santa} }
	first := slices.MinFunc(elves, func(a, b int) int {
		return cmp.Compare(c.movesLeft(start(a)), c.movesLeft(start(b)))
	})
	var b strings.Builder
	shown := map[position]bool{}
	if c.movesLeft(start(first)) == never {
		b.WriteString("Every elf has a safe step, whatever Santa does. Here he chases each in turn.\n")
		for _, elf := range elves {
			c.narrate(&b, start(elf), shown)
		}
		b.WriteString("\nAnswer: 0\n")
		return b.String()
	}
	b.WriteString("This is the quickest capture Santa can force; the elf holds out all it can.\n")
	c.narrate(&b, start(first), shown)
	if len(elves) > 1 {
		b.WriteString("From now on he may take two steps to an elf's one, and runs the rest down.\n")
	}
	fmt.Fprintf(&b, "\nAnswer: %d\n", len(elves))
	return b.String()
}

// narrate writes a cycle a line, up to a capture or a position already shown.
func (c *chase) narrate(b *strings.Builder, p position, shown map[position]bool) {
	fmt.Fprintf(b, "\nThe elf starts on %d, Santa on %d.\n", p.elf, p.santa)
	for cycle := 1; p.elf != p.santa && !shown[p]; cycle++ {
		shown[p] = true
		q := c.elfStep(p)
		fmt.Fprintf(b, "  Cycle %d: elf %d -> %d", cycle, p.elf, q.elf)
		if q.elf != q.santa {
			q = c.santaStep(q)
			fmt.Fprintf(b, ", Santa %d -> %d", p.santa, q.santa)
		}
		b.WriteString("\n")
		p = q
	}
	if p.elf == p.santa {
		fmt.Fprintf(b, "The elf is caught on %d.\n", p.elf)
	} else {
		b.WriteString("This position is shown above, so the chase goes round for ever.\n")
	}
}

// elfStep puts the capture off for as long as possible.
func (c *chase) elfStep(p position) position {
	to := func(elf int) position { return position{elf, p.santa, true} }
	return to(slices.MaxFunc(c.graph[p.elf], func(a, b int) int {
		return cmp.Compare(c.movesLeft(to(a)), c.movesLeft(to(b)))
	}))
}

// santaStep hastens the capture; where there is none, it closes in on the elf.
func (c *chase) santaStep(p position) position {
	to := func(santa int) position { return position{p.elf, santa, false} }
	distance := c.distancesFrom(p.elf)
	return to(slices.MinFunc(c.graph[p.santa], func(a, b int) int {
		return cmp.Or(cmp.Compare(c.movesLeft(to(a)), c.movesLeft(to(b))), distance[a]-distance[b])
	}))
}

func (c *chase) distancesFrom(source int) []int {
	distance := make([]int, len(c.graph))
	for queue := []int{source}; len(queue) > 0; queue = queue[1:] {
		for _, v := range c.graph[queue[0]] {
			if v != source && distance[v] == 0 {
				distance[v] = distance[queue[0]] + 1
				queue = append(queue, v)
			}
		}
	}
	return distance
}
