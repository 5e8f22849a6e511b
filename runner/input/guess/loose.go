package guess

import (
	"math"
	"slices"

	"example.com/cpjudge/runner/input/syntax"
)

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
	spec := syntax.Spec{Layout: spelt.Layout + "; *: rest[*]", Constraints: spelt.Constraints, IsLoose: true}
	return spec, lines.String()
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
