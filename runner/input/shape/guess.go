package shape

import (
	"errors"
	"slices"
	"strings"

	"example.com/cpjudge/runner/input/describe"
)

// maxCost is that of the most involved layout that a few samples can be believed to show.
const maxCost = 30

// Guess returns the simplest description that fits all the samples.
func Guess(samples []string) (describe.Spec, error) {
	g := &layoutGuesser{cost: maxCost}
	var clean []string
	for _, sample := range samples {
		// People paste samples with stray spaces and blank lines, which say nothing of the layout.
		lines := slices.DeleteFunc(split(sample), func(words []string) bool { return len(words) == 0 })
		if len(lines) > 0 {
			g.texts, clean = append(g.texts, lines), append(clean, joinLines(lines))
		}
	}
	if len(clean) == 0 {
		return describe.Spec{}, errors.New("there are no samples to guess the input's layout from")
	}
	for _, repeated := range []bool{false, true} {
		g.work = maxWork / 4
		g.search(layout{repeated: repeated}, 0)
	}
	names := &namer{}
	text := names.layout(g.best, g.texts)
	if g.best.parts == nil || len(g.best.parts) > 4 {
		plain := &namer{}
		if lines := plain.likeLines(g.texts); lines != "" {
			names, text = plain, lines
		}
	}
	if text == "" {
		return describe.Spec{}, errors.New("the samples fit no layout that the judge can guess")
	}
	return constrain(text, names.columns, clean)
}

func joinLines(lines [][]string) string {
	var text strings.Builder
	for _, words := range lines {
		text.WriteString(strings.Join(words, " ") + "\n")
	}
	return text.String()
}

// layoutGuesser goes through all the layouts that fit, where a learner with many inputs may take the first.
type layoutGuesser struct {
	learner
	cost float64 // of the best
}

func (g *layoutGuesser) search(start layout, cost float64) {
	fields, width, hasMore := 0, 0, true
	for _, lines := range g.texts {
		r, ok := g.begin(start, lines)
		if !ok {
			return
		}
		if fields, hasMore = len(r.fields), hasMore && len(r.lines) > 0; len(r.lines) > 0 {
			width = len(r.lines[0])
		}
	}
	if len(start.parts) > 0 && g.whole(start) {
		if cost += g.doubt(start); cost < g.cost {
			g.best, g.cost = start, cost
		}
		return
	}
	for _, p := range nextParts(fields, width, false) {
		if next := cost + p.cost(); hasMore && g.work > 0 && next < g.cost {
			g.search(layout{append(slices.Clip(start.parts), p), start.repeated}, next)
		}
	}
}

// cost is higher for what statements ask for more rarely.
func (p part) cost() float64 {
	cost := 2 + float64(p.fields)/2 + float64(p.short) + 2*float64(p.form.short)
	if p.length > 0 && p.fields > 0 {
		cost += 1.5
	}
	if p.fields > 4 {
		cost += float64(p.fields - 4)
	}
	if p.spelt {
		cost -= 0.75 // which makes it less than a word of any length
	}
	return cost
}

// doubt is the cost of counts that the samples bear out only weakly, and of values that go unexplained.
func (g *layoutGuesser) doubt(candidate layout) (cost float64) {
	names := &namer{}
	names.layout(candidate, g.texts)
	for _, c := range names.columns {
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
