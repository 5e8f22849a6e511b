// Package guess has the samples decide what a statement leaves open: the layout of an input, and the bounds that
// nobody has given. With no statement, they decide everything.
package guess

import (
	"errors"
	"math"
	"slices"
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
	OpensBlock bool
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
		if dense.run(); dense.best.parts != nil {
			s = dense
		}
	}
	return s.found()
}

// InputOf returns how many lines at the start of a text the statement describes; 0 if it does not tell.
func InputOf(lines []*Line, text string) int {
	s := &search{samples: []sample{split(text)}, lines: lines, cost: 2, isPrefix: true}
	s.run()
	m, _ := s.match(s.best, s.samples[0], true)
	return len(s.samples[0]) - len(m.rest)
}

// Loose returns a description that takes any text apart, and the text with the usual spaces, which it needs. A number
// is taken for a count only if it is one in the other inputs too.
func Loose(text string, others []string) (syntax.Spec, string) {
	s, lines := &search{cost: math.Inf(1), isStrict: true}, split(text)
	// The others are small, and turn down most layouts before the text itself is read.
	for _, other := range slices.Backward(others) {
		s.samples = append(s.samples, split(other))
	}
	s.samples = append(s.samples, lines)
	// Lines with no count would pass for anything, so they are the last resort.
	for _, free := range []bool{false, true} {
		if slices.ContainsFunc([]layout{{}, testsAfterCount()}, func(start layout) bool {
			s.work = maxWork
			return s.first(start, free)
		}) {
			break
		}
	}
	spelt := s.best.spell(nil)
	return syntax.Spec{Layout: spelt.Layout + "; *: rest[*]", Constraints: spelt.Constraints, IsLoose: true}, lines.String()
}

func testsAfterCount() layout {
	return layout{parts: []part{{forms: [][]field{{{}}}}}, tests: &count{field: 1}, blockAt: 1}
}

// first stops at a layout that explains the samples. Until then, the best is the one that leaves fewest lines over.
func (s *search) first(start layout, free bool) bool {
	f, ok := s.begin(start)
	if !ok {
		return false
	}
	if s.explains(start) {
		s.best = start
		return true
	}
	if start.tests == nil && float64(f.leftOver) < s.cost {
		s.best, s.cost = start, float64(f.leftOver)
	}
	if len(start.parts) >= maxParts+start.blockAt || f.leftOver == 0 {
		return false
	}
	for p := range f.parts(free) {
		if s.work > 0 && s.first(start.with(p), free) {
			return true
		}
	}
	return false
}
