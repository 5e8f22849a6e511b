// Package series holds the rules of count, by which one table of cases.toml stands for many generated cases.
package series

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	// Mark stands for a case's number in the generator's arguments.
	Mark = "{i}"
	// MaxCases bounds the sum of a problem's counts.
	MaxCases = 100_000

	maxCount = 10_000
	// Each case gets its own copy of the arguments.
	maxArgs, maxArgBytes = 50, 1000
)

// Name returns the name of a series' case number i, which starts at 1.
func Name(series string, i int) string { return series + "-" + strconv.Itoa(i) }

// Args returns the generator's arguments for case number i.
func Args(args []string, i int) []string {
	numbered := make([]string, len(args))
	for j, arg := range args {
		numbered[j] = strings.ReplaceAll(arg, Mark, strconv.Itoa(i))
	}
	return numbered
}

// HasMark reports whether the arguments differ from one number to the next.
func HasMark(args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, Mark) })
}

// Check says why there can be no such series in a problem that has some cases already, if there cannot.
func Check(count int, args []string, already int) error {
	switch {
	case count < 1 || count > maxCount:
		return fmt.Errorf("%d is out of range; give a number from 1 to %d", count, maxCount)
	case already+count > MaxCases:
		return fmt.Errorf("the problem would have more than %d cases; give a smaller number", MaxCases)
	case len(args) > maxArgs || len(strings.Join(args, "")) > maxArgBytes:
		return fmt.Errorf("allows the generator %d arguments of %d bytes in all; shorten them", maxArgs, maxArgBytes)
	case count > 1 && !HasMark(args):
		return fmt.Errorf("the %d cases would be the same; put %s, which becomes each one's number, in the generator's arguments", count, Mark)
	}
	return nil
}
