package harden

import (
	"context"
	"maps"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner"
)

const (
	// So many largest inputs are left to the seed: of a description, and of a program, whose shapes have no names.
	unshapedOfDescription, unshapedOfProgram = 4, 12
	// unshapedForBounds is how many small inputs are tried for the bounds that no shape reaches.
	unshapedForBounds = 100
	shrinkFactor      = 10
)

// request is an input to ask the generator for.
type request struct {
	shape  []string
	group  string // "" stands for that with the most room
	number uint64 // for its seed

	isLargest, isDone bool
}

// requests takes the shapes in turn, for the problem and for each group that has a description of its own.
func (h *hardener) requests() (requests []request) {
	var shapes [][]string
	groups, unshaped := []string{""}, unshapedOfProgram
	if description, _ := h.problem.Description(); description != nil && h.problem.Generator == nil {
		shapes, unshaped = description.Shapes(), unshapedOfDescription
		for _, g := range h.problem.Groups {
			if len(g.Constraints) > 0 && g.InputFormat == "" && g.Name != h.Template.Group {
				groups = append(groups, g.Name)
			}
		}
	}
	for _, shape := range append(shapes, make([][]string, unshaped)...) {
		for _, group := range groups {
			requests = append(requests, request{shape: shape, group: group, number: uint64(len(requests))})
		}
	}
	return requests
}

// makeLargest makes an input of each shape at the largest size.
// Most of what small cases miss is too slow, and no mutant stands for that.
func (h *hardener) makeLargest(ctx context.Context) {
	made := make([]*Case, len(h.unmade))
	h.each(ctx, len(h.unmade), func(i int) {
		h.progress("making the largest cases", i)
		made[i] = h.largestOf(ctx, h.unmade[i])
		h.unmade[i].isDone = made[i] != nil || ctx.Err() == nil
	})
	h.largest = append(h.largest, slices.DeleteFunc(made, func(c *Case) bool { return c == nil })...)
	h.unmade = slices.DeleteFunc(h.unmade, func(r request) bool { return r.isDone })
}

// largestOf returns nil if the input cannot be used, or is not new.
func (h *hardener) largestOf(ctx context.Context, r request) *Case {
	r.isLargest = true
	c := h.generate(ctx, largestSeeds+r.number, h.MaxSize, r)
	// A validator program that rejects all large inputs may still take smaller ones.
	for c.Fault != nil && c.Fault.LeftOut && c.Size >= shrinkFactor {
		c = h.generate(ctx, largestSeeds+r.number, c.Size/shrinkFactor, r)
	}
	if _, isKnown := h.known.Load(c.Digest); isKnown {
		h.hasLargest.Store(true)
		return nil
	}
	if !h.validate(ctx, c) {
		return nil
	}
	found := h.newCase(ctx, c, "largest", strings.Join(r.shape, " "))
	if found == nil || !isNew(&h.known, c) {
		return nil
	}
	h.hasLargest.Store(true)
	return found
}

// boundID names a bound in every case of a group.
type boundID struct{ group, name, kind string }

// reachBounds adds small inputs for the bounds that neither today's cases nor the largest reach.
func (h *hardener) reachBounds(ctx context.Context) {
	reached := map[boundID]bool{}
	// see returns the first bound that a case is the first to reach.
	see := func(c *search.Candidate, keep bool) (first *runner.Bound) {
		bounds, _ := h.Task.Bounds(ctx, c.Case) // the input has been made, so only cancellation is an error
		for _, b := range bounds {
			id := boundID{b.Group, b.Name, b.Kind}
			if b.Reached && !reached[id] && first == nil {
				first = &b
			}
			reached[id] = reached[id] || b.Reached && keep
		}
		return first
	}
	for _, c := range h.stored {
		see(c, true)
	}
	for _, c := range h.largest {
		see(c.Candidate, true)
	}
	lacks := func() bool { return slices.Contains(slices.Collect(maps.Values(reached)), false) }
	for i, r := range h.boundRequests() {
		if ctx.Err() != nil || !lacks() && i > 0 {
			break
		}
		h.progress("reaching the bounds", len(h.bounds))
		c := h.generate(ctx, boundsSeeds+uint64(i), min(h.MaxSize, 1+i%5*(1+i/25)), r)
		if !h.validate(ctx, c) {
			continue
		}
		if bound := see(c, false); bound != nil {
			about := strings.TrimSuffix(bound.Kind, "imum") + " " + bound.Name
			if found := h.newCase(ctx, c, "bound", about); found != nil {
				h.bounds = append(h.bounds, found)
				see(c, true)
			}
		}
	}
	if ctx.Err() != nil {
		h.untested("there was no time to reach every bound; raise --for")
	} else if lacks() {
		h.report.Notes = append(h.report.Notes, "no input was found for some bounds; judge verify names them")
	}
}

// boundRequests begins with the least input of each group.
func (h *hardener) boundRequests() (requests []request) {
	shaped := h.requests()
	for _, r := range shaped {
		if r.shape != nil && slices.Equal(r.shape, shaped[0].shape) {
			requests = append(requests, request{shape: []string{"min"}, group: r.group})
		}
	}
	return slices.Concat(requests, shaped, make([]request, unshapedForBounds))
}
