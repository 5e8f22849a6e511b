package harden

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner/problem"
)

// Each stage has seeds of its own.
const largestSeeds, boundsSeeds, searchSeeds = 0, 1 << 32, 2 << 32

const (
	// maxSmall is the most bytes of an input that is stored as it is.
	maxSmall        = 4 << 10
	batch           = 16
	maxPool         = 4000
	maxSearchedSize = 200
	maxAlike        = 400 // calls that have all given one input
)

// maxAsked is how often the generator is asked to fill a pool. Tests lower it.
var maxAsked uint64 = 8000

// generate returns the nth candidate with its input, or with a fault.
func (h *hardener) generate(ctx context.Context, n uint64, size int, r request) *search.Candidate {
	c := h.Nth(n, size, r.shape...)
	c.Name, c.Cached = strings.Join(c.Generate, " "), r.isLargest
	if r.group != "" {
		c.Case = c.InGroup(r.group)
	}
	h.Generate(ctx, c)
	return c
}

// validate reports whether a candidate has a valid input. A description makes no other.
func (h *hardener) validate(ctx context.Context, c *search.Candidate) bool {
	if c.Fault == nil && (h.problem.Generator == nil || h.Validate(ctx, c)) {
		return true
	}
	h.recordFault(ctx, c)
	return false
}

// solve reports whether a candidate has a valid answer, or needs none.
func (h *hardener) solve(ctx context.Context, c *search.Candidate) bool {
	if c.Answer != nil || !h.problem.MakesAnswers() || h.Solve(ctx, c) {
		return true
	}
	h.recordFault(ctx, c)
	return false
}

// recordFault says why a candidate cannot be used, with the arguments that make it again.
func (h *hardener) recordFault(ctx context.Context, c *search.Candidate) {
	f, err := c.Fault, c.Fault.Err
	switch {
	case f.OfAnswer:
		err = fmt.Errorf("on the input from %s, the reference's answer is invalid: %s", c.Name, f.Invalid)
	case f.Invalid != "" && c.Group != h.Template.Group:
		return // a generator program does not know for which group it is called
	case f.Invalid != "":
		err = fmt.Errorf("the generator made an invalid input from %s: %s", c.Name, f.Invalid)
	case f.Role == search.Reference && h.referenceFails(ctx, c):
		return
	case f.Role == search.Reference && !c.Cached:
		err = fmt.Errorf("on the input from %s, %w", c.Name, err)
	}
	if f.LeftOut {
		h.recordError(ctx, &h.leftOut, err)
	} else {
		h.recordError(ctx, &h.report.Fault, err)
	}
}

// newCase answers a valid candidate. It returns nil unless the right solutions agree on it.
func (h *hardener) newCase(ctx context.Context, c *search.Candidate, reason, about string) *Case {
	if !h.solve(ctx, c) || !h.agree(ctx, c) {
		return nil
	}
	found := &Case{Candidate: c, Reason: reason, About: about, IsLarge: c.Bytes > maxSmall && c.Generate != nil}
	if found.IsLarge && c.Group != "" && h.problem.Generator == nil { // a description may suit it to the group
		alone := &search.Candidate{Case: problem.Case{Generate: c.Generate}, Cached: true}
		found.NeedsGroup = !h.Generate(ctx, alone) || alone.Digest != c.Digest
	}
	return found
}

// pool is the small inputs that every suspect is tried on, in one order. It grows as the quickest needs more.
type pool struct {
	sync.Mutex
	group  string // in which they are valid; "" stands for that with the most room
	inputs []*search.Candidate
	asked  uint64
	seen   sync.Map // of digests
}

// sizeOf rises slowly, and keeps coming back to the smallest sizes, where rare cases are likelier.
func (h *hardener) sizeOf(n uint64) int {
	if h.problem.Generator != nil && h.MaxSize <= maxSearchedSize && n%4 == 3 {
		return h.MaxSize // a program may keep its best shapes for large sizes
	}
	ceiling := min(2+int(n/4), maxSearchedSize, h.MaxSize)
	return max(1, min(ceiling, []int{ceiling, 4, 8, 3, 16, 6, 12, 32}[n%8]))
}

// inputsFrom returns the next few after so many; none if there are no more.
func (h *hardener) inputsFrom(ctx context.Context, p *pool, first int) []*search.Candidate {
	p.Lock()
	defer p.Unlock()
	for ; len(p.inputs) < min(first+batch, maxPool) && p.asked < maxAsked && ctx.Err() == nil; p.asked++ {
		isStuck := p.asked == 2*batch && len(p.inputs) == 0 || p.asked == maxAlike && len(p.inputs) == 1
		if isStuck && p.group == "" {
			p.asked = maxAsked // the problem's own programs are at fault, or it has one input
			break
		}
		c := h.generate(ctx, searchSeeds+p.asked, h.sizeOf(p.asked), request{group: p.group})
		if h.validate(ctx, c) && isNew(&p.seen, c) && c.Bytes <= 16*maxSmall && h.solve(ctx, c) {
			p.inputs = append(p.inputs, c)
		}
	}
	return p.inputs[min(first, len(p.inputs)):min(first+batch, len(p.inputs))]
}

// isNew adds an input to a set of digests, and reports whether that lacked it.
func isNew(digests *sync.Map, c *search.Candidate) bool {
	_, isKnown := digests.LoadOrStore(c.Digest, true)
	return !isKnown
}

// checkGenerator notes a program that gives too little to search in, or other inputs than those that were tried.
func (h *hardener) checkGenerator(ctx context.Context) {
	generator, inputs := h.problem.Generator, h.pools[""].inputs
	if generator == nil || len(inputs) == 0 {
		return
	}
	if varies, err := h.Varies(ctx, inputs[0]); err != nil {
		h.recordError(ctx, &h.report.Fault, err)
	} else if varies {
		h.untested("%s prints different inputs for the same arguments; seed it with the first of them", generator.Name)
	} else if len(inputs) == 1 {
		h.untested("only one small input of %s was tried; it should go by its arguments, SEED and SIZE", generator.Name)
	}
}
