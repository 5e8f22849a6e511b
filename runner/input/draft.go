package input

import (
	"math"
	"math/rand/v2"

	"example.com/cpjudge/runner/input/edit"
	"example.com/cpjudge/runner/input/model"
	"example.com/cpjudge/runner/input/signature"
)

// Draft is an input that has been taken apart, to make others from. It never changes.
// A method that returns one returns nil if the guide does not allow the result.
type Draft struct {
	Text  string
	root  *Value
	guide Guide
	hints edit.Hints
}

// Draft takes a text apart. Edits will favour the numbers and words that are given.
func (g Guide) Draft(text string, numbers []int64, words []string) (d *Draft, err error) {
	d = &Draft{Text: text, guide: g, hints: edit.Hints{Numbers: numbers, Words: words}}
	if g.Description != nil {
		d.hints.Range = g.Description.planner().Range
		d.root, err = g.Description.Read(text)
	} else {
		d.hints.Range = func(*model.Variable) (float64, float64) { return math.Inf(-1), math.Inf(1) }
		d.root, _, err = g.read(text)
	}
	return d, err
}

// allows returns an edited text as it is to be tried.
func (g Guide) allows(text string) (string, bool) {
	var err error
	if g.Arguments != nil { // which also checks what the types ask, such as the range of an int
		text, err = signature.Normalise(g.Arguments, text)
	}
	return text, err == nil && (g.Description == nil || g.Description.Allows(text))
}

func (d *Draft) with(root *Value) *Draft {
	text, ok := root.Write()
	if ok {
		text, ok = d.guide.allows(text)
	}
	if !ok {
		return nil
	}
	return &Draft{Text: text, root: root, guide: d.guide, hints: d.hints}
}

// Longest returns the length of its longest list or word.
func (d *Draft) Longest() int { return edit.Longest(d.root) }

// Changed makes so many changes at random. Only the last need give an input that is allowed.
func (d *Draft) Changed(changes int, random *rand.Rand) *Draft {
	root := d.root
	for range changes {
		root = edit.Random(root, d.hints, random)
	}
	return d.with(root)
}

// Longer lengthens one of its lists by a share.
func (d *Draft) Longer(share float64, random *rand.Rand) *Draft {
	return d.with(edit.Longer(d.root, share, random))
}

// Slide chooses a number and another value for it, and returns the input for any value. With no number, at is nil.
func (d *Draft) Slide(random *rand.Rand) (from, to int64, at func(int64) *Draft) {
	slide := edit.RandomSlide(d.root, d.hints, random)
	if slide == nil {
		return 0, 0, nil
	}
	return slide.From, slide.To, func(n int64) *Draft { return d.with(slide.At(n)) }
}
