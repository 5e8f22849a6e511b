package problem

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A series is one table of cases.toml that stands, by its count, for many generated cases.
const (
	// SeriesMark stands for a case's number in the generator's arguments.
	SeriesMark = "{i}"
	// MaxSeriesCases bounds the sum of a problem's counts.
	MaxSeriesCases = 100_000

	maxCount = 10_000
	// Each case gets its own copy of the arguments.
	maxArgs, maxArgBytes = 50, 1000
)

// SeriesName returns the name of a series' case number i, which starts at 1.
func SeriesName(series string, i int) string { return series + "-" + strconv.Itoa(i) }

// SeriesArgs returns the generator's arguments for case number i.
func SeriesArgs(args []string, i int) []string {
	numbered := make([]string, len(args))
	for j, arg := range args {
		numbered[j] = strings.ReplaceAll(arg, SeriesMark, strconv.Itoa(i))
	}
	return numbered
}

// HasSeriesMark reports whether the arguments differ from one number to the next.
func HasSeriesMark(args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, SeriesMark) })
}

// CheckSeries says why there can be no such series in a problem that has some cases already, if there cannot.
func CheckSeries(count int, args []string, already int) error {
	switch {
	case count < 1 || count > maxCount:
		return fmt.Errorf("%d is out of range; give a number from 1 to %d", count, maxCount)
	case already+count > MaxSeriesCases:
		return fmt.Errorf("the problem would have more than %d cases; give a smaller number", MaxSeriesCases)
	case len(args) > maxArgs || len(strings.Join(args, "")) > maxArgBytes:
		return fmt.Errorf("allows the generator %d arguments of %d bytes in all; shorten them", maxArgs, maxArgBytes)
	case count > 1 && !HasSeriesMark(args):
		return fmt.Errorf("the %d cases would be the same; "+
			"put %s, which becomes each one's number, in the generator's arguments", count, SeriesMark)
	}
	return nil
}
