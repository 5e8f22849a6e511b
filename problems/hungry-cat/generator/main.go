// Generator prints a hungry-cat input with at most SIZE mice:
//
//	generator SEED SIZE
package main

import (
	"fmt"
	"hash/crc32"
	"log"
	"math/rand/v2"
	"os"
	"strconv"
)

const side, fullHouse = 4, 5

type town struct {
	mice [side * side]int
	cat  int
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: generator SEED SIZE")
	}
	size, err := strconv.Atoi(os.Args[2])
	if err != nil {
		log.Fatalf("SIZE must be a whole number: %v", err)
	}
	rng := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(os.Args[1]))), 0))
	t := town{cat: rng.IntN(side * side)}
	t.scatter(rng, size-rng.IntN(max(size, 1)))
	// Random towns mostly end within two rounds, so half of them are improved.
	if rng.IntN(2) == 0 {
		t = t.prolonged(rng, size)
	}
	for r := range side {
		row := t.mice[r*side:]
		fmt.Println(row[0], row[1], row[2], row[3])
	}
	fmt.Println(t.cat/side, t.cat%side)
}

// scatter adds up to count mice, in heaps.
func (t *town) scatter(rng *rand.Rand, count int) {
	for _, house := range rng.Perm(side * side) {
		if house != t.cat && count > 0 {
			t.mice[house] = min(1+rng.IntN(fullHouse), count)
			count -= t.mice[house]
		}
	}
}

// prolonged changes a house at a time, keeping what does not shorten the game.
func (t town) prolonged(rng *rand.Rand, size int) town {
	for range rng.IntN(400) {
		changed := t
		changed.mice[rng.IntN(side*side)] = rng.IntN(fullHouse + 1)
		total := 0
		for _, mice := range changed.mice {
			total += mice
		}
		if total <= size && changed.mice[t.cat] == 0 && changed.rounds() >= t.rounds() {
			t = changed
		}
	}
	return t
}

func (t town) rounds() int {
	for rounds := 0; ; rounds++ {
		most, fullest, tied := 0, 0, true
		for house, mice := range t.mice {
			dr, dc := house/side-t.cat/side, house%side-t.cat%side
			if max(dr*dr, dc*dc) == 1 && mice >= most {
				most, fullest, tied = mice, house, mice == most
			}
		}
		if tied {
			return rounds
		}
		t.cat = fullest
		t.mice[fullest]--
	}
}
