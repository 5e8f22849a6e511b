package guess

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// keepFormat keeps the signs between the digits of words such as 12:30, and each digit within those of its place.
func (a *assumer) keepFormat(c *column, words []string) bool {
	skeleton := func(word string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return '0'
			}
			return r
		}, word)
	}
	const longest = 30
	if len(words) == 0 || len(words[0]) > longest {
		return false
	}
	format := skeleton(words[0])
	differs := func(word string) bool { return skeleton(word) != format }
	if !strings.Contains(format, "0") || strings.Trim(format, "0") == "" || slices.ContainsFunc(words, differs) {
		return false
	}
	pattern := ""
	for i, r := range format {
		if r != '0' {
			pattern += regexp.QuoteMeta(string(r))
			continue
		}
		byPlace := func(a, b string) int { return int(a[i]) - int(b[i]) }
		pattern += "[" + slices.MinFunc(words, byPlace)[i:i+1] + "-" + slices.MaxFunc(words, byPlace)[i:i+1] + "]"
	}
	return a.try(`matches(%s, "%s")`, c.name, pattern)
}

// keepMarks keeps the letters that each sample has just once, such as the start and the goal in a maze.
func (a *assumer) keepMarks(c *column) {
	const mostLetters = 8 // among more, one is rare by chance
	letters := lettersOf(c.words)
	if len(letters) > mostLetters || len(strings.Join(c.words, "")) < 4*minEvidence {
		return
	}
	for _, letter := range letters {
		count := `count(` + c.name + `, "` + Alphabet([]rune{letter}) + `")`
		if c.depth > 0 {
			count = "sum(" + count + ")"
		}
		a.try("%s == 1", count)
	}
}

func lettersOf(words []string) []rune {
	return slices.Compact(slices.Sorted(slices.Values([]rune(strings.Join(words, "")))))
}

// tryDistinct takes values for distinct if so many of so few could hardly be so by chance.
func (a *assumer) tryDistinct(c *column) {
	if least, most := ends(c.words); most-least < float64(len(c.words)*len(c.words))/2 {
		a.try("distinct(%s)", c.name)
	}
}
