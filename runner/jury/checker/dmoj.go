package checker

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const asciiSpaces = " \t\v\f\r"

// newDMOJ returns one of DMOJ's standard checkers: its name, and then any arguments as KEY=VALUE.
func newDMOJ(args []string) (*Checker, error) {
	name, given := "standard", map[string]string{"precision": "6", "error_mode": "default", "split_on": "lines", "filter_new_line": "false"}
	for i, arg := range args {
		key, value, isSetting := strings.Cut(strings.ToLower(arg), "=")
		if _, known := given[key]; isSetting && known {
			given[key] = value
		} else if i == 0 && !isSetting {
			name = key
		} else {
			return nil, fmt.Errorf("the checker dmoj has no argument %.40q; it takes precision, error_mode, split_on and filter_new_line", arg)
		}
	}
	switch name {
	case "floatsabs":
		name, given["error_mode"] = "floats", "absolute"
	case "floatsrel":
		name, given["error_mode"] = "floats", "relative"
	case "unordered":
		name, given["split_on"] = "sorted", "whitespace"
	}
	rule, err := dmojRule(name, given)
	return &Checker{lineRule: rule}, err
}

func dmojRule(name string, given map[string]string) (lineRule, error) {
	switch name {
	case "standard":
		return pairwise(hasWords, wordByWord(bytes.Equal)), nil
	case "floats":
		same, err := sameFloat(given["precision"], given["error_mode"])
		return pairwise(hasBytes, wordByWord(same)), err
	case "rstripped":
		if given["filter_new_line"] == "true" {
			return pairwise(hasBytes, sameWithout(asciiSpaces)), nil
		}
		return rstripped, nil
	case "sorted":
		split := map[string]func([]byte) []string{"lines": asOneItem, "whitespace": asWords}[given["split_on"]]
		if split == nil {
			return nil, fmt.Errorf("split_on must be lines or whitespace, not %.40q", given["split_on"])
		}
		return inAnyOrder(split), nil
	case "easy":
		return sameCharacters, nil
	case "linecount":
		return countLines, nil
	}
	return nil, fmt.Errorf("the checker dmoj has no %.40q; use standard, floats, floatsabs, floatsrel, rstripped, sorted, unordered, easy or linecount", name)
}

func words(line []byte) [][]byte {
	return bytes.FieldsFunc(line, func(r rune) bool { return r < 0x80 && spaces[r] })
}

func hasWords(line []byte) bool { return len(bytes.Trim(line, asciiSpaces)) > 0 }
func hasBytes(line []byte) bool { return len(bytes.Trim(line, "\r")) > 0 }

func wordByWord(same func(got, want []byte) bool) func(got, want []byte) bool {
	return func(got, want []byte) bool {
		return bytes.Equal(got, want) || slices.EqualFunc(words(got), words(want), same)
	}
}

func sameFloat(precision, mode string) (func(got, want []byte) bool, error) {
	digits, err := strconv.Atoi(precision)
	if err != nil || !slices.Contains([]string{"default", "absolute", "relative"}, mode) {
		return nil, fmt.Errorf("floats needs a whole precision, and the error_mode default, absolute or relative; got %.40q and %.40q", precision, mode)
	}
	epsilon := math.Pow10(-digits)
	return func(got, want []byte) bool {
		y, err := strconv.ParseFloat(string(want), 64)
		if err != nil {
			return bytes.Equal(got, want)
		}
		x, err := strconv.ParseFloat(string(got), 64)
		switch {
		case err != nil:
			return false
		case mode == "relative":
			return min(y*(1-epsilon), y*(1+epsilon)) <= x && x <= max(y*(1-epsilon), y*(1+epsilon))
		}
		return math.Abs(x-y) <= epsilon || mode == "default" && math.Abs(y) >= epsilon && math.Abs(1-x/y) <= epsilon
	}, nil
}

// rstripped counts every line, so the output must end in a newline, as DMOJ's answers always do.
func rstripped(out, ans *lineReader) (string, float64) {
	difference, _ := pairwise(anyLine, sameWithout(asciiSpaces))(out, ans)
	if difference == "" && !out.closed {
		difference = "the last line has no newline"
	}
	return difference, 0
}

func asWords(line []byte) (items []string) {
	for _, word := range words(line) {
		items = append(items, string(word))
	}
	return items
}

func asOneItem(line []byte) []string { return []string{strings.Join(asWords(line), " ")} }

func inAnyOrder(split func([]byte) []string) lineRule {
	sorted := func(l *lineReader) (items []string) {
		for line, ok := l.nextWhere(hasBytes); ok; line, ok = l.nextWhere(hasBytes) {
			items = append(items, split(line)...)
		}
		slices.Sort(items)
		return items
	}
	return func(out, ans *lineReader) (string, float64) {
		got, want := sorted(out), sorted(ans)
		for i := range max(len(got), len(want)) {
			if i >= len(got) || i < len(want) && want[i] < got[i] {
				return fmt.Sprintf("in any order, %.60q is missing", want[i]), 0
			} else if i >= len(want) || got[i] != want[i] {
				return fmt.Sprintf("in any order, %.60q is one too many", got[i]), 0
			}
		}
		return "", 0
	}
}

// sameCharacters ignores order, letter case and whitespace.
func sameCharacters(out, ans *lineReader) (string, float64) {
	count := func(l *lineReader) (counts [256]int) {
		for line, ok := l.next(); ok; line, ok = l.next() {
			for _, b := range line {
				if 'A' <= b && b <= 'Z' {
					b += 'a' - 'A'
				}
				counts[b]++
			}
		}
		return counts
	}
	got, want := count(out), count(ans)
	for b := range got {
		if !spaces[b] && got[b] != want[b] {
			return fmt.Sprintf("expected %q %d times, got it %d times", []byte{byte(b)}, want[b], got[b]), 0
		}
	}
	return "", 0
}

// countLines gives a share for each line that is right.
func countLines(out, ans *lineReader) (string, float64) {
	var right, all float64
	for {
		got, hasGot := out.nextWhere(hasBytes)
		want, hasWant := ans.nextWhere(hasBytes)
		switch {
		case hasGot && !hasWant:
			return lineMismatch(out.number, got, want, hasGot, hasWant), 0
		case !hasWant && right == all:
			return "", 0
		case !hasWant:
			return fmt.Sprintf("%g of the %g lines are right", right, all), right / all
		case hasGot && bytes.Equal(bytes.Trim(got, asciiSpaces), bytes.Trim(want, asciiSpaces)):
			right++
		}
		all++
	}
}
