// Plays the game on a grid with a border of empty houses.
package main

import "fmt"

func main() {
	const width = 6
	var mice [width * width]int
	var row, col, rounds int
	for i := range 16 {
		fmt.Scan(&mice[(i/4+1)*width+i%4+1])
	}
	fmt.Scan(&row, &col)
	for cat := (row+1)*width + col + 1; ; rounds++ {
		fullest, tied := 0, true
		for _, d := range []int{-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1} {
			if mice[cat+d] >= mice[fullest] {
				fullest, tied = cat+d, mice[cat+d] == mice[fullest]
			}
		}
		if tied {
			break
		}
		cat = fullest
		mice[cat]--
	}
	fmt.Println(rounds)
}
