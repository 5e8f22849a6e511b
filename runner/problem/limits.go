package problem

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	amountAndUnit = regexp.MustCompile(`^(\+?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)[\s\p{Zs}]*([a-z]*)$`)

	timeUnits = map[string]time.Duration{
		"ms": time.Millisecond, "msec": time.Millisecond, "millisecond": time.Millisecond,
		"": time.Second, "s": time.Second, "sec": time.Second, "second": time.Second,
		"m": time.Minute, "min": time.Minute, "minute": time.Minute, "h": time.Hour,
	}
	sizeUnits = map[string]int64{
		"b": 1, "byte": 1,
		"k": 1 << 10, "kb": 1 << 10, "kib": 1 << 10, "kilobyte": 1 << 10,
		"": 1 << 20, "m": 1 << 20, "mb": 1 << 20, "mib": 1 << 20, "megabyte": 1 << 20,
		"g": 1 << 30, "gb": 1 << 30, "gib": 1 << 30, "gigabyte": 1 << 30,
	}
)

// ParseTime reads a time limit from 1 ms to 1 h, such as "2s" or "1500 ms". A
// bare number is seconds.
func ParseTime(s string) (time.Duration, error) {
	d, unit := parseAmount(s, timeUnits, time.Hour)
	switch {
	case d < time.Millisecond:
		return 0, fmt.Errorf(`%.40q is not a time from 1 ms to 1 h; write it like "2s" or "1500ms"`, s)
	case unit == "" && d >= 1000*time.Second:
		return 0, fmt.Errorf(`%.40q would mean seconds; add the unit, as in "1500ms"`, s)
	}
	return d, nil
}

// ParseSize reads a size of up to 1024 GiB, such as "256MiB", as bytes. A bare
// number is MiB, and so is MB.
func ParseSize(s string) (int64, error) {
	n, _ := parseAmount(s, sizeUnits, 1<<40)
	if n < 1 {
		const advice = `write it like "256MiB" (a bare number is MiB)`
		return 0, fmt.Errorf("%.40q is not a size from 1 B to 1024 GiB; %s", s, advice)
	}
	return n, nil
}

// parseAmount returns 0 unless s is a number and a unit that make at most limit.
func parseAmount[T ~int64](s string, units map[string]T, limit T) (amount T, unit string) {
	m := amountAndUnit.FindStringSubmatch(strings.ToLower(strings.TrimSpace(s)))
	if m == nil {
		return 0, ""
	}
	unit = m[2]
	if len(unit) > len("ms") {
		unit = strings.TrimSuffix(unit, "s")
	}
	n, err := strconv.ParseFloat(m[1], 64)
	n *= float64(units[unit])
	if err != nil || n > float64(limit) {
		return 0, ""
	}
	return T(math.Round(n)), unit
}
