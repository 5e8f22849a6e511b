package reading

import (
	"slices"
	"strings"

	"example.com/cpjudge/runner/files/text"
	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/guess"
)

// doubtsOf returns the sentences about lines that the samples contradict.
func doubtsOf(found *guess.Found, sentences []*sentence) (doubted []*sentence) {
	for _, s := range sentences {
		if slices.ContainsFunc(s.lines, func(l placedLine) bool { return slices.Contains(found.Doubted, l.Line) }) {
			doubted = append(doubted, s)
		}
	}
	if doubted == nil && sentences != nil && (found.IsGuessed || found.Doubted != nil) {
		return sentences[:1]
	}
	return doubted
}

var (
	wordOrName = text.Regexp(`\w+`)
	lengthUse  = text.Regexp(`len\(\w+\)`)
)

// isBorneOut is false for a sentence that describes a value of which nothing was read. What the value may be is then
// told in words that the phrases lack. A count needs no bound to be valid.
func (r *reader) isBorneOut(s *sentence) bool {
	if s.lines == nil {
		return true
	}
	var bounded []string
	for _, c := range r.referee.Constraints {
		if !strings.HasPrefix(c, "word(") && !strings.HasPrefix(c, "decimals(") && !strings.HasPrefix(c, "line(") {
			bounded = append(bounded, wordOrName().FindAllString(lengthUse().ReplaceAllString(c, ""), -1)...)
		}
	}
	inLayout := wordOrName().FindAllString(r.referee.Layout, -1)
	isLoose := func(v *formula.Value) bool {
		counts := slices.Contains(inLayout[slices.Index(inLayout, v.Name)+1:], v.Name)
		return !counts && !slices.Contains(bounded, v.Name)
	}
	return !slices.ContainsFunc(s.lines, func(line placedLine) bool {
		return slices.ContainsFunc(r.made[line.Line], isLoose)
	})
}
