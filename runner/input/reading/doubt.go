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

// unbounded returns the sentences that describe a value of which nothing was read, or else a note of it. What the
// value may be is then told in words that the phrases lack.
func (r *reader) unbounded(sentences []*sentence) (unread []*sentence) {
	var untold []string
	for _, v := range r.looseValues() {
		before := len(unread)
		for _, s := range sentences {
			if slices.ContainsFunc(s.lines, func(l placedLine) bool { return slices.Contains(r.made[l.Line], v) }) {
				unread = append(unread, s)
			}
		}
		if len(unread) == before {
			untold = append(untold, v.Name)
		}
	}
	if untold != nil {
		unread = append(unread, &sentence{text: "whatever the page says of " + strings.Join(untold, ", ")})
	}
	return unread
}

// looseValues returns those that no constraint names. A count needs no bound to be valid.
func (r *reader) looseValues() []*formula.Value {
	var bounded []string
	for _, c := range r.referee.Constraints {
		if !strings.HasPrefix(c, "word(") && !strings.HasPrefix(c, "decimals(") && !strings.HasPrefix(c, "line(") {
			bounded = append(bounded, wordOrName().FindAllString(lengthUse().ReplaceAllString(c, ""), -1)...)
		}
	}
	inLayout := wordOrName().FindAllString(r.referee.Layout, -1)
	return slices.DeleteFunc(slices.Clone(r.Values), func(v *formula.Value) bool {
		counts := slices.Contains(inLayout[slices.Index(inLayout, v.Name)+1:], v.Name)
		return counts || slices.Contains(bounded, v.Name)
	})
}
