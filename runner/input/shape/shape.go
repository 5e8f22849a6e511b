// Package shape takes an input apart into lists and values, and proposes smaller
// inputs of the same form. Lengths are written afresh for each, so they stay true;
// whether a proposal obeys the problem's other rules is for a validator to say.
package shape

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

type kind uint8

const (
	word   kind = iota // a number or a bool
	letter             // one character of a string
	count              // the length of the lists with the same tie
	tuple              // a fixed number of values
	list               // any number of values
)

// value is a tree that is never changed, so edits share most of it.
type value struct {
	text  string
	items []value
	tie   int32 // joins a count and its lists; 0 for none
	kind  kind
	short int8 // how much shorter a list is than its count says
	joint byte // what stands between the items in plain text; 0 for nothing
}

func letters(s string) value {
	v := value{kind: list}
	for r := range strings.SplitSeq(s, "") {
		v.items = append(v.items, value{kind: letter, text: r})
	}
	return v
}

// number returns the value if it is an integer, written the usual way.
func (v value) number() (int64, bool) {
	if v.kind != word {
		return 0, false
	}
	n, err := strconv.ParseInt(v.text, 10, 64)
	return n, err == nil && strconv.FormatInt(n, 10) == v.text
}

func numberOf(n int64) value { return value{text: strconv.FormatInt(n, 10)} }

// all yields v and everything in it, outermost first. The addresses name places in the tree.
func (v *value) all(yield func(*value) bool) { v.walk(yield) }

func (v *value) walk(yield func(*value) bool) bool {
	if !yield(v) {
		return false
	}
	for i := range v.items {
		if !v.items[i].walk(yield) {
			return false
		}
	}
	return true
}

func (v *value) numbers() (numbers []int64) {
	for inner := range v.all {
		if n, ok := inner.number(); ok {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// rewrite returns a copy of v made from the inside out. change gets each place
// and its copy so far, whose items it may alter.
func (v *value) rewrite(change func(place *value, copied value) value) value {
	copied := *v
	copied.items = slices.Clone(v.items)
	for i := range v.items {
		copied.items[i] = v.items[i].rewrite(change)
	}
	return change(v, copied)
}

// Input is an input that has been taken apart.
type Input struct {
	root  value
	write func(*value) (text string, ok bool)
}

// Edit is a proposal for a smaller input.
type Edit struct {
	Text string
	root value
	step int
}

// move yields ways to change a tree, as functions so that skipping one is cheap.
// A nil function keeps the place of a step that does not apply.
type move func(root *value, yield func(func() value) bool)

// moves run from the boldest to the finest.
var moves = []move{removeRuns, removeLabels, removeLinks, shortenPaths, lowerAlike, lowerEach}

// Shrink offers edits to choose, which returns the one to go on from or nil, until none is chosen.
func (in *Input) Shrink(choose func(iter.Seq[*Edit]) *Edit) {
	for progress := true; progress; {
		progress = false
		for _, m := range moves {
			// The steps before one that worked have just failed, so they wait for the next pass.
			for e := choose(in.edits(m, 0)); e != nil; e = choose(in.edits(m, e.step)) {
				in.root, progress = e.root, true
			}
		}
	}
}

func (in *Input) edits(m move, from int) iter.Seq[*Edit] {
	return func(yield func(*Edit) bool) {
		step := -1
		m(&in.root, func(change func() value) bool {
			if step++; step < from || change == nil {
				return true
			}
			e, ok := &Edit{root: change(), step: step}, false
			e.Text, ok = in.write(&e.root)
			return !ok || yield(e)
		})
	}
}
