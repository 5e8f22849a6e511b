package guess

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/syntax"
)

const (
	// Fewer values than these are sorted, distinct or below a count by chance.
	minEvidence = 5
	// guessedCount bounds a count, so that a brute force can follow.
	guessedCount = 100
)

var plainNumber = text.Regexp(`^(0|-?[1-9]\d{0,17}|-?(0|[1-9]\d*)\.\d+)$`)

func isNumber(word string) bool { return plainNumber().MatchString(word) }

func (c *column) isNumeric() bool {
	return !slices.ContainsFunc(c.words, func(w string) bool { return !isNumber(w) })
}

// constrainer keeps the constraints that all the samples obey.
type constrainer struct {
	syntax.Spec
	samples []string
}

func (g *constrainer) fits(constraints ...string) error {
	spec := g.Spec
	spec.Constraints = slices.Concat(g.Constraints, constraints)
	m, err := syntax.Compile(spec)
	for i := 0; i < len(g.samples) && err == nil; i++ {
		err = m.Validate(strings.NewReader(g.samples[i]))
	}
	return err
}

func (g *constrainer) add(format string, args ...any) {
	g.Constraints = append(g.Constraints, fmt.Sprintf(format, args...))
}

func (g *constrainer) try(format string, args ...any) bool {
	fits := g.fits(fmt.Sprintf(format, args...)) == nil
	if fits {
		g.add(format, args...)
	}
	return fits
}

func constrain(layout string, columns []*column, samples []sample) (syntax.Spec, error) {
	g := &constrainer{Spec: syntax.Spec{Layout: layout}}
	for _, lines := range samples {
		g.samples = append(g.samples, lines.String())
	}
	for _, c := range columns {
		g.Constraints = append(g.Constraints, c.declarations()...)
	}
	if err := g.fits(); err != nil {
		return syntax.Spec{}, fmt.Errorf("the samples do not fit the layout that comes nearest, %s: %w", layout, err)
	}
	for _, c := range columns {
		if c.isNumeric() && c.length == "" {
			g.bound(c, columns)
		}
	}
	for i, c := range columns {
		if i > 0 && columns[i-1].line == c.line && c.repeated && !c.inList {
			g.relate(columns[i-1], c)
		}
		if c.inList && len(c.words) >= minEvidence && c.isNumeric() {
			if c.within == "" || !g.try("permutation(%s)", c.name) {
				g.try("sorted(%s)", c.name)
			}
		}
	}
	return g.Spec, nil
}

// declarations say what a column holds, unless that is integers.
func (c *column) declarations() []string {
	decimals, shortest, longest := 0, math.MaxInt, 0
	for _, w := range c.words {
		_, fraction, _ := strings.Cut(w, ".")
		decimals, shortest, longest = max(decimals, len(fraction)), min(shortest, len(w)), max(longest, len(w))
	}
	kinds := slices.Compact(slices.Sorted(slices.Values(c.words)))
	areKeywords := strings.Trim(strings.ToLower(strings.Join(kinds, "")), "abcdefghijklmnopqrstuvwxyz") == ""
	chars := fmt.Sprintf(`chars(%s, "%s")`, c.name, alphabetOf(c.words))
	switch {
	case c.length != "":
		return []string{chars, fmt.Sprintf("len(%s) == %s", c.name, c.length)}
	case c.isNumeric() && decimals > 0:
		return []string{fmt.Sprintf("decimals(%s, %d)", c.name, decimals)}
	case c.isNumeric():
		return nil
	case 2*len(kinds) <= len(c.words) && len(kinds) <= 4 && longest > 1 && areKeywords:
		return []string{fmt.Sprintf(`matches(%s, "%s")`, c.name, strings.Join(kinds, "|"))}
	case shortest == longest && len(c.words) > 2:
		return []string{chars, fmt.Sprintf("len(%s) == %d", c.name, longest)}
	}
	return []string{chars, fmt.Sprintf("1 <= len(%s) <= %d", c.name, max(longest, guessedCount))}
}

func lettersOf(words []string) []rune {
	return slices.Compact(slices.Sorted(slices.Values([]rune(strings.Join(words, "")))))
}

// alphabetOf takes several letters of a range for the whole of it.
func alphabetOf(words []string) (alphabet string) {
	letters := lettersOf(words)
	for _, ends := range []string{"a-z", "A-Z", "0-9"} {
		isInRange := func(r rune) bool { return rune(ends[0]) <= r && r <= rune(ends[2]) }
		others := slices.DeleteFunc(slices.Clone(letters), isInRange)
		if len(letters)-len(others) > 4 {
			alphabet, letters = alphabet+ends, others
		}
	}
	return spellAlphabet(alphabet, letters)
}

// spellAlphabet puts a hyphen first, where it makes no range, and a backslash before all that it could escape.
func spellAlphabet(alphabet string, letters []rune) string {
	rest := strings.NewReplacer("-", "", `\`, "", `"`, `\"`).Replace(string(letters))
	if slices.Contains(letters, '\\') {
		alphabet = `\\` + alphabet
	}
	if slices.Contains(letters, '-') {
		alphabet = "-" + alphabet
	}
	return alphabet + rest
}

func (g *constrainer) bound(c *column, columns []*column) {
	least, most := c.ends()
	if c.counts > 0 {
		g.try("%.0f <= %s <= %.0f", min(least, 1), c.name, max(most, guessedCount))
		return
	}
	lower, upper := "1", 10.0
	for upper < max(most, -least) {
		upper *= 10
	}
	if least < 0 {
		lower = fmt.Sprintf("%.0f", -upper)
	} else if least < 1 {
		lower = "0"
	}
	if least == 0 && most == 1 && len(c.words) >= minEvidence && g.try("0 <= %s <= 1", c.name) {
		return
	}
	// The two ends of an edge count alike.
	if i := slices.Index(columns, c); i > 0 && c.repeated && columns[i-1].line == c.line {
		other, count := columns[i-1].name, columns[i-1].within
		if slices.Contains(g.Constraints, "0 <= "+other+" < "+count) && g.try("0 <= %s < %s", c.name, count) {
			c.within = count
			return
		}
	}
	isEnough := len(c.words) >= 3 || c.line > 0 && len(c.words) > 1
	mayBeIndex := isEnough && least >= 0 && !strings.Contains(strings.Join(c.words, ""), ".")
	for _, count := range columns {
		mayBeSize := count.counts > 0 || c.repeated && count.line == 0
		if !mayBeIndex || !mayBeSize || count == c || count.repeated || !count.isNumeric() {
			continue
		}
		if lower == "0" && g.try("0 <= %s < %s", c.name, count.name) ||
			g.try("%s <= %s <= %s", lower, c.name, count.name) {
			c.within = count.name
			return
		}
	}
	g.try("%s <= %s <= %.0f", lower, c.name, upper)
}

// relate takes two indexes on a line for the ends of an edge, or of a range.
func (g *constrainer) relate(a, b *column) {
	if a.within == "" || a.within != b.within {
		return
	}
	if strings.Contains(g.Layout, a.within+"-1: "+a.name) && g.try("tree(%s, %s)", a.name, b.name) {
		return
	}
	if len(a.words) >= 3 && g.try("%s <= %s", a.name, b.name) && g.fits(a.name+" < "+b.name) != nil {
		return
	}
	if g.try("simple(%s, %s)", a.name, b.name) && len(a.words) >= minEvidence {
		g.try("connected(%s, %s)", a.name, b.name)
	}
}
