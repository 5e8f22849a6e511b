package search

import (
	"context"
	"math/rand/v2"
	"time"

	"example.com/cpjudge/runner/input"
)

// stepped returns a candidate at which the answer changes as one number of a parent moves, which bisection finds.
// Its sibling is the input on the other side of that step.
func (e *Explorer) stepped(parent *Candidate, random *rand.Rand) *Candidate {
	return e.from(parent, func(ctx context.Context, c *Candidate, draft *input.Draft) *input.Draft {
		same, other, at := draft.Slide(random)
		isSame := func(n int64) bool {
			moved := at(n)
			return moved != nil && e.answerTo(ctx, moved) == parent.Printed
		}
		if same == other || isSame(other) {
			return nil
		}
		middle := same + min(max(-1, other-same), 1) // most answers change with every step, which this shows at once
		for ; middle != same && middle != other && ctx.Err() == nil; middle = same + (other-same)/2 {
			if isSame(middle) {
				same = middle
			} else {
				other = middle
			}
		}
		if beyond := at(other); beyond != nil {
			c.sibling = beyond.Text
		}
		return at(same)
	})
}

// answerTo returns "" if the reference gives none, or is likely to be slow.
func (e *Explorer) answerTo(ctx context.Context, draft *input.Draft) string {
	probe, began := e.Given(draft.Text), time.Now()
	probe.Size = draft.Longest()
	if !e.pacer.allows(probe) {
		return ""
	}
	e.Solve(ctx, probe)
	e.pacer.note(probe, time.Since(began))
	return startOf(probe.Printed)
}
