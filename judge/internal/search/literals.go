package search

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/build/toolchain"
	"example.com/cpjudge/runner/problem"
)

const maxLiteralBytes = 30

// Literals are the numbers and strings in some sources. What a program compares its input with is among them.
type Literals struct {
	numbers []int64
	words   []string
	answers map[string]bool // the words of the strings, in lower case
}

// LiteralsOf reads those of some sources, and of the reference. It passes over one that cannot be read.
func (m *Maker) LiteralsOf(sources ...problem.Source) Literals {
	p := m.Task.Problem
	if p.Reference != nil {
		sources = append(slices.Clip(sources), *p.Reference)
	}
	numbers, words := map[int64]bool{}, map[string]bool{}
	for _, source := range sources {
		listing, err := m.Task.Runner.List(p, source)
		if err != nil {
			continue
		}
		for _, name := range listing.Sources {
			for _, token := range toolchain.FactsOf(listing.Language).Syntax().Lex(listing.Files[name]) {
				if token.Literal {
					words[unquoted(token.Text)] = true
				} else if n, isNumber := integerIn(token.Text); isNumber {
					numbers[n] = true
				}
			}
		}
	}
	delete(words, "")
	found := Literals{slices.Sorted(maps.Keys(numbers)), slices.Sorted(maps.Keys(words)), map[string]bool{}}
	for word := range strings.FieldsSeq("true false " + strings.Join(found.words, " ")) {
		found.answers[strings.ToLower(word)] = true
	}
	return found
}

// unquoted returns "" for a format, or a string that is too long to be a piece of an input.
func unquoted(literal string) string {
	text := strings.TrimSuffix(strings.Trim(literal, "\"'`"), `\n`)
	if len(text) > maxLiteralBytes || strings.ContainsAny(text, "%\\\n") {
		return ""
	}
	return text
}

// integerIn reads a token such as 1_000, 0xff, 5LL or 1e9.
func integerIn(token string) (int64, bool) {
	if n, err := strconv.ParseInt(strings.TrimRight(token, "uUlLn"), 0, 64); err == nil {
		return n, true
	}
	x, err := strconv.ParseFloat(token, 64)
	return int64(x), err == nil && math.Abs(x) < 0x1p62
}
