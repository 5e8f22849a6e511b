package search

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"
)

const (
	// maxKindBytes is how much of an answer decides its kind.
	maxKindBytes = 1 << 10
	// Up to this, each number is a kind of answer by itself.
	maxExact = 8
)

func startOf(answer string) string { return strings.Clone(answer[:min(len(answer), maxKindBytes)]) }

// KindOf sorts a candidate by its answer, or by a program's output if there is no reference. Answers of one kind are
// likely to come from the same part of a solution: they are the same word, or numbers of about the same size.
func (l Literals) KindOf(c *Candidate) string {
	words := strings.Fields(startOf(cmp.Or(c.Printed, c.output)))
	switch len(words) {
	case 0:
		return ""
	case 1:
		return l.kindOfWord(words[0], maxExact, 3)
	}
	first, last := l.kindOfWord(words[0], 1, 16), l.kindOfWord(words[len(words)-1], 1, 16)
	return fmt.Sprint(first, " ", last, " ", bits.Len(uint(len(words)))/2)
}

// kindOfWord tells integers apart up to a size, and greater ones by their length in steps of so many bits.
func (l Literals) kindOfWord(word string, exact float64, step int) string {
	x, err := strconv.ParseFloat(word, 64)
	switch lower := strings.ToLower(word); {
	case err != nil && l.answers[lower]:
		return lower
	case err != nil, math.IsInf(x, 0), math.IsNaN(x):
		return fmt.Sprint("word", bits.Len(uint(len(word))))
	case x == math.Trunc(x) && math.Abs(x) <= exact:
		return fmt.Sprint(x + 0) // which makes -0 plain
	}
	return fmt.Sprint(x < 0, x == math.Trunc(x), min(math.Ilogb(x), 66)/step)
}
