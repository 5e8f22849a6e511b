package guess

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/cpjudge/runner/input/formula"
)

func (a *assumer) spellWord(c *column) {
	kinds := slices.Compact(slices.Sorted(slices.Values(c.words)))
	letters := lettersOf(kinds)
	letters = slices.DeleteFunc(letters[:min(len(letters), maxLetters)], unicode.IsControl)
	areKeywords := 2*len(kinds) <= len(c.words) && len(kinds) <= 4 && areLetters(string(letters))
	switch _, longest := ends(c.length.words); {
	case c.Patterns != nil:
	case a.keepFormat(c, kinds):
		return
	case areKeywords && longest > 1 && math.IsInf(c.length.most, 0):
		if a.try(`matches(%s, "%s")`, c.name, strings.Join(kinds, "|")) {
			return
		}
	case slices.Contains(letters, ' '): // chars would never put a space at either end, or two together
		a.try(`matches(%s, "[%s]*")`, c.name, strings.Replace(Alphabet(letters), "]", `\]`, 1))
	default:
		a.try(`chars(%s, "%s")`, c.name, cmp.Or(a.widened(letters), "abc"))
	}
	for _, constraint := range a.Constraints { // one number of all is too rare to be drawn
		if shorter, ok := strings.CutSuffix(constraint, ` || matches(`+c.name+`, "10*")`); ok {
			a.Keep(shorter)
		}
	}
	if !c.IsChar {
		a.boundLength(c.length)
	}
}

// widened takes several letters of a range for the whole of it.
func (a *assumer) widened(letters []rune) (ranges string) {
	for _, ends := range []string{"a-z", "A-Z", "0-9"} {
		isInRange := func(r rune) bool { return rune(ends[0]) <= r && r <= rune(ends[2]) }
		others := slices.DeleteFunc(slices.Clone(letters), isInRange)
		if len(letters)-len(others) > 8 {
			ranges, letters = ranges+ends, others
		}
	}
	return Alphabet(letters) + ranges
}

// Alphabet spells a set of letters for chars. A hyphen comes first, where it makes no range.
func Alphabet(letters []rune) string {
	rest := strings.NewReplacer("-", "", `\`, "", "^", "").Replace(string(letters))
	quoted := formula.Quote(rest)
	rest = quoted[1 : len(quoted)-1]
	if slices.Contains(letters, '^') {
		rest += "^"
	}
	if slices.Contains(letters, '\\') {
		rest = `\\` + rest
	}
	if slices.Contains(letters, '-') {
		rest = "-" + rest
	}
	return rest
}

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

func areLetters(word string) bool { return strings.TrimFunc(word, unicode.IsLetter) == "" }

func lettersOf(words []string) []rune {
	return slices.Compact(slices.Sorted(slices.Values([]rune(strings.Join(words, "")))))
}
