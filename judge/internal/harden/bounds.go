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
	boundsSeeds = 1 << 32
	// unshapedForBounds is how many small inputs are tried for the bounds that no shape reaches.
	unshapedForBounds = 100
)

// request is an input to ask the generator for.
type request struct {
	shape []string
	group string
}

// boundID names a bound in every case of a group.
type boundID struct{ group, name, kind string }

// reachBounds adds small inputs for the bounds that neither today's cases nor the new ones reach.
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
	for _, c := range h.kept {
		see(c.Candidate, true)
	}
	lacks := func() bool { return slices.Contains(slices.Collect(maps.Values(reached)), false) }
	for i, r := range h.boundRequests() {
		if ctx.Err() != nil || !lacks() && i > 0 {
			break
		}
		h.progress("reaching the bounds", len(h.kept))
		c := h.makerFor(r.group).Nth(boundsSeeds+uint64(i), min(h.MaxSize, 1+i%5*(1+i/25)), r.shape...)
		h.Generate(ctx, c)
		if c.IsSkipped || !h.validate(ctx, c) {
			continue
		}
		if bound := see(c, false); bound != nil {
			if found := h.newCase(ctx, c, "bound"); found != nil {
				found.About = strings.TrimSuffix(bound.Kind, "imum") + " " + bound.Name
				h.kept = append(h.kept, found)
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
	if description, _ := h.problem.Description(); description != nil && h.problem.Generator == nil {
		for _, shape := range append([][]string{{"min"}}, description.Shapes()...) {
			for _, group := range h.describedGroups() {
				requests = append(requests, request{shape, group})
			}
		}
	}
	return append(requests, make([]request, unshapedForBounds)...)
}
