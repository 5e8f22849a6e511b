// Package guess makes a description from sample inputs, where nobody has given one.
package guess

import (
	"errors"
	"math"
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/syntax"
)

const (
	maxCost  = 30 // of the most involved layout that a few samples can be believed to show
	maxParts = 16 // of a layout that only takes an input apart
)

func split(text string) (lines sample) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.Fields(line))
	}
	return lines
}

func (s sample) String() string {
	var text strings.Builder
	for _, words := range s {
		text.WriteString(strings.Join(words, " ") + "\n")
	}
	return text.String()
}

// Layout returns the simplest description that fits all the samples.
func Layout(texts []string) (syntax.Spec, error) {
	s := &search{cost: maxCost}
	for _, text := range texts {
		// People paste samples with stray spaces and blank lines, which say nothing of the layout.
		lines := slices.DeleteFunc(split(text), func(words []string) bool { return len(words) == 0 })
		if len(lines) > 0 {
			s.samples = append(s.samples, lines)
		}
	}
	if len(s.samples) == 0 {
		return syntax.Spec{}, errors.New("there are no samples to guess the input's layout from")
	}
	for _, repeated := range []bool{false, true} {
		s.work = maxWork
		s.cheapest(layout{repeated: repeated}, 0)
	}
	text, columns := likeLines(s.samples)
	if n := len(s.best.parts); n > 0 && (n <= 4 || text == "") {
		text, columns = s.best.spell(s.samples)
	}
	if text == "" {
		return syntax.Spec{}, errors.New("the samples fit no layout that the judge can guess")
	}
	return constrain(text, columns, s.samples)
}

// cheapest goes through all the layouts that start with the one given.
func (s *search) cheapest(start layout, cost float64) {
	f, ok := s.begin(start)
	if !ok {
		return
	}
	if s.explains(start) {
		if total := cost + s.penalty(start); total < s.cost {
			s.best, s.cost = start, total
		}
		return
	}
	f.try(false, func(p part) bool {
		if next := cost + p.cost(); !f.anyEnds && s.work > 0 && next < s.cost {
			s.cheapest(start.with(p), next)
		}
		return false
	})
}

// cost is higher for what statements ask for more rarely.
func (p part) cost() float64 {
	cost := 2 + float64(p.fields)/2 + float64(p.short+2*p.form.short+max(0, p.fields-4))
	if p.length > 0 && p.fields > 0 {
		cost += 1.5
	}
	if p.spelt {
		cost -= 0.75 // which makes it less than a word of any length
	}
	return cost
}

// penalty is the cost of counts that the samples bear out only weakly, and of values that go unexplained.
func (s *search) penalty(candidate layout) (cost float64) {
	_, columns := candidate.spell(s.samples)
	for _, c := range columns {
		_, most := c.ends()
		switch {
		case c.counts == 0:
		case most <= 1:
			cost += 4
		case most <= 3 && len(slices.Compact(slices.Clone(c.words))) == 1: // pairs and triples are common
			cost += 1.5 * float64(c.counts-1)
		}
		cost += float64(max(0, c.counts-1)) / 10 // of two equal values, each is likelier to count its own
	}
	if candidate.repeated {
		cost += 2.5
	}
	return cost
}

// Loose returns a description that takes any text apart, and the text with the usual spaces, which it needs. A number
// is taken for a count only if it is one in the other inputs too.
func Loose(text string, others []string) (syntax.Spec, string) {
	s, lines := &search{cost: math.Inf(1)}, split(text)
	// The others are small, and turn down most layouts before the text itself is read.
	for _, other := range slices.Backward(others) {
		s.samples = append(s.samples, split(other))
	}
	s.samples = append(s.samples, lines)
	// Lines with no count would pass for anything, so they are the last resort.
	for _, way := range []struct{ repeated, free bool }{{false, false}, {true, false}, {false, true}, {true, true}} {
		s.work = maxWork
		if s.first(layout{repeated: way.repeated}, way.free) {
			break
		}
	}
	spelt, columns := s.best.spell(nil)
	spec := syntax.Spec{Layout: spelt + "; *: rest[*]", IsLoose: true}
	for _, c := range columns {
		if c.length != "" {
			spec.Constraints = append(spec.Constraints, "len("+c.name+") == "+c.length)
		}
	}
	return spec, lines.String()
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
	if !start.repeated && float64(f.leftOver) < s.cost {
		s.best, s.cost = start, float64(f.leftOver)
	}
	return len(start.parts) < maxParts && f.leftOver > 0 &&
		f.try(free, func(p part) bool { return s.work > 0 && s.first(start.with(p), free) })
}
