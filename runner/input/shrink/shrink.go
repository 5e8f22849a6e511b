// Package shrink proposes smaller inputs of the same form, by editing a tree of values. A tree is never changed.
package shrink

import (
	"context"
	"crypto/sha256"
	"iter"

	"example.com/cpjudge/runner/input/model"
)

// Edit is a proposal for a smaller input.
type Edit struct {
	Text string
	root model.Value
	step int // of the move that made it
}

// Filter returns an edited text as it is to be tried, or false if it is not worth a try.
type Filter func(text string) (string, bool)

// change is a function so that skipping one is cheap. A nil one keeps the place of a step that does not apply.
type change func() model.Value

// move yields the changes of one sort.
type move func(root *model.Value, yield func(change) bool)

// moves run from the boldest to the finest.
var moves = []move{removeRuns, removeLabels, removeLinks, shortenPaths, lowerAlike, lowerEach}

// Run offers edits of a text and its tree to choose, which returns the one to go on from or nil, until none is chosen.
func Run(ctx context.Context, text string, root *model.Value, filter Filter, choose func(iter.Seq[*Edit]) *Edit) {
	best := &Edit{Text: text, root: *root}
	for progress := true; progress; {
		progress = false
		for _, m := range moves {
			// The steps before one that worked have just failed, so they wait for the next pass.
			for e := choose(best.edits(ctx, m, 0, filter)); e != nil; e = choose(e.edits(ctx, m, e.step, filter)) {
				best, progress = e, true
			}
		}
	}
}

// isSmaller orders inputs by length and then as text, so shrinking always ends.
func isSmaller(a, b string) bool { return len(a) < len(b) || len(a) == len(b) && a < b }

// edits yields those that are smaller than e, and each only once.
func (e *Edit) edits(ctx context.Context, m move, from int, filter Filter) iter.Seq[*Edit] {
	return func(yield func(*Edit) bool) {
		step, offered := -1, map[[sha256.Size]byte]bool{}
		m(&e.root, func(apply change) bool {
			step++
			if step < from || apply == nil {
				return true
			}
			root := apply()
			text, ok := root.Write()
			if ok && isSmaller(text, e.Text) {
				text, ok = filter(text)
			}
			sum := sha256.Sum256([]byte(text))
			if !ok || !isSmaller(text, e.Text) || offered[sum] {
				return ctx.Err() == nil
			}
			offered[sum] = true
			return ctx.Err() == nil && yield(&Edit{text, root, step})
		})
	}
}
