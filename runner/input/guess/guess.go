// Package guess has the samples decide what a statement leaves open: the layout of an input, and the bounds that
// nobody has given. With no statement, they decide everything.
package guess

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.com/cpjudge/runner/input/formula"
	"example.com/cpjudge/runner/input/syntax"
)

const (
	maxCost  = 30        // of the most involved layout that a few samples can be believed to show
	maxParts = 16        // of a layout that only takes an input apart
	maxWork  = 2_500_000 // lines and words matched in one search
)

// Line is what a statement says of one line of the input, or of a number of like lines.
type Line struct {
	Rows  *formula.Expr // nil for one line
	First int           // the index of the first of those
	Forms [][]Item      // several for queries
	// OpensBlock means that Rows counts tests, each of which is all the lines after this.
	// With no Rows they go on to the end of the input, or with HasEnd to a line such as "0 0".
	OpensBlock, HasEnd bool
	// IsExact means that the statement draws the line, so that it is there and has just those items.
	IsExact bool
	// IsWeak means that the sentence names no line, and may only explain one.
	IsWeak  bool
	HasList bool // it speaks of a list or a grid, whose size it may not give
}

// Item is a value, a list or a keyword.
type Item struct {
	Base, Fixed    string // as in a [formula.Value]
	Literal        string
	Length         *formula.Expr // nil unless it is a list
	First          int
	IsIndexed      bool // the statement gives it a subscript
	IsWord, IsReal bool
}

// HasNames reports whether the statement names any of some items.
func HasNames(items []Item) bool {
	return slices.ContainsFunc(items, func(item Item) bool { return item.Base != "" })
}

// Found is a layout that all the samples fit.
type Found struct {
	syntax.Spec // its constraints say only which values are not integers, and how long words are
	Values      []*formula.Value
	Samples     []string // with the usual spaces
	// Made has the values that each of the statement's lines gave. Doubted are those that the samples contradict.
	Made    map[*Line][]*formula.Value
	Doubted []*Line
	// IsGuessed means that the statement does not account for all of it.
	IsGuessed bool
}

// Layout returns the one that fits all the samples, and is nearest to what the statement says.
func Layout(lines []*Line, texts []string) (*Found, error) {
	var samples []sample
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			samples = append(samples, split(text))
		}
	}
	if samples == nil {
		return nil, errors.New("there are no samples of up to 1 MiB to guess the input's layout from")
	}
	s := &search{samples: samples, lines: lines, cost: maxCost}
	s.run()
	// People paste samples with stray blank lines, which say nothing of the layout.
	isBlank := func(words []string) bool { return len(words) == 0 }
	if s.cost > 0 && slices.ContainsFunc(slices.Concat(samples...), isBlank) {
		dense := &search{lines: lines, cost: s.cost}
		for _, lines := range samples {
			dense.samples = append(dense.samples, slices.DeleteFunc(slices.Clone(lines), isBlank))
		}
		dense.run()
		if dense.best.parts != nil {
			s = dense
		}
	}
	return s.found()
}

// found spells the best layout, unless lines that are all alike and have no count explain the samples better.
func (s *search) found() (*Found, error) {
	const mostGuessed = 6 // more lines than that which nothing accounts for are some structure that was not found
	guessed := 0
	for _, p := range s.best.parts {
		if p.isGuessed {
			guessed++
		}
	}
	if alike := s.likeLines(); alike != nil && (s.best.parts == nil || guessed > 4) {
		return alike, nil
	} else if s.best.parts == nil || guessed > mostGuessed {
		return nil, errors.New("the samples fit no layout that the judge can guess")
	}
	found := &s.best.spell(s.samples).Found
	for _, line := range s.lines {
		i := slices.IndexFunc(s.best.parts, func(p part) bool { return p.hint == line || p.joined == line })
		isUsed := i >= 0 && !s.best.parts[i].isGuessed || line.OpensBlock && s.best.tests != nil
		if !isUsed && (i >= 0 || line.skipCost() > 1) {
			found.Doubted = append(found.Doubted, line)
		}
	}
	return found, nil
}

// likeLines returns nil unless the samples' lines are all alike, and have no count.
func (s *search) likeLines() *Found {
	all := slices.Concat(s.samples...)
	// A first line that differs in kind is a count that nothing has explained.
	differs := func(words []string) bool {
		return !slices.EqualFunc(words, all[0], func(a, b string) bool { return isNumber(a) == isNumber(b) })
	}
	if len(all[0]) > 2*maxFields || slices.ContainsFunc(all, differs) {
		return nil
	}
	rows := part{rows: &count{plus: len(all)}, forms: [][]field{make([]field, len(all[0]))}, isGuessed: true}
	found := &layout{parts: []part{rows}}.spell([]sample{all}).Found
	count := strconv.Itoa(len(s.samples[0]))
	found.Samples, found.Doubted = nil, s.lines
	for _, lines := range s.samples {
		found.Samples = append(found.Samples, lines.String())
		if len(lines) != len(s.samples[0]) {
			count = "*"
		}
	}
	found.Layout = count + found.Layout[strings.Index(found.Layout, ":"):]
	return found
}
