package harden

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

// Each stage has seeds of its own.
const (
	largestStage = iota
	boundsStage
	searchStage
)

const (
	// So many largest inputs are left to the seed: of a description, and of a program, whose shapes have no names.
	describedSeeds, programSeeds = 4, 12
	// boundSeeds is how many small inputs are tried for the bounds that no shape reaches.
	boundSeeds   = 100
	shrinkFactor = 10
)

// request is an input to ask the generator for.
type request struct {
	shape  []string
	group  string
	number uint64 // for its seed
}

// requests takes the shapes in turn, for the problem and for each group that has a description of its own.
func (h *hardener) requests() (requests []request) {
	var shapes [][]string
	groups, unshaped := []string{""}, programSeeds
	if description, _ := h.problem.Description(); description != nil && h.problem.Generator == nil {
		shapes, unshaped = description.Shapes(), describedSeeds
		for _, g := range h.problem.Groups {
			if len(g.Constraints) > 0 && g.InputFormat == "" && g.Name != h.Template.Group {
				groups = append(groups, g.Name)
			}
		}
	}
	for _, shape := range append(shapes, make([][]string, unshaped)...) {
		for _, group := range groups {
			requests = append(requests, request{shape, group, uint64(len(requests))})
		}
	}
	return requests
}

// makeLargest makes an input of each shape at the largest size. Most of what small cases miss is too slow, and no mutant stands for that.
func (h *hardener) makeLargest(ctx context.Context) {
	made, done := make([]*Case, len(h.unmade)), make([]bool, len(h.unmade))
	h.each(ctx, "making the largest cases", len(h.unmade), func(i int) {
		r := h.unmade[i]
		c, err := h.largestOf(ctx, h.arguments(largestStage, r.number, h.MaxSize, r.shape...), r.group)
		// A validator program that rejects all large inputs may still take smaller ones.
		for size := h.MaxSize / shrinkFactor; size > 0 && errors.Is(err, input.ErrFiltered); size /= shrinkFactor {
			c, err = h.largestOf(ctx, h.arguments(largestStage, r.number, size, r.shape...), r.group)
		}
		if !h.blame(ctx, err) && h.agree(ctx, c.Case) && !h.blame(ctx, h.claim(c.Input)) {
			made[i], c.About = c, strings.Join(r.shape, " ")
		}
		if made[i] != nil || errors.Is(err, errKnown) {
			h.hasLargest.Store(true)
		}
		done[i] = made[i] != nil || ctx.Err() == nil
	})
	var unmade []request
	for i, r := range h.unmade {
		if made[i] != nil {
			h.largest = append(h.largest, made[i])
		} else if !done[i] {
			unmade = append(unmade, r)
		}
	}
	h.unmade = unmade
}

// largestOf leaves the input and its answer in the cache, so that they take no memory.
func (h *hardener) largestOf(ctx context.Context, args []string, group string) (*Case, error) {
	c := h.Template
	if c.Name, c.Generate = strings.Join(args, " "), args; group != "" {
		c.Group, c.AlsoIn = group, nil
	}
	unanswered, err := h.task.Input(ctx, c) // the reference need not run on an input that is left out
	if err != nil {
		return nil, err
	}
	d, size, err := unanswered.Input.Digest()
	if err == nil && h.isKnown(d) {
		err = errKnown
	}
	if err == nil && h.problem.Generator != nil {
		err = h.validate(ctx, c)
	}
	if err != nil {
		return nil, err
	}
	test, err := h.task.Answer(ctx, c)
	if err != nil {
		return nil, h.unanswered(ctx, unanswered.Case, err)
	}
	c = test.Case
	if err := h.validateAnswer(ctx, c); err != nil {
		return nil, err
	}
	found := &Case{Case: c, Reason: "largest", Bytes: size, IsLarge: size > maxSmall, NeedsGroup: h.needsGroup(ctx, c)}
	return found, nil
}

// needsGroup reports whether a description made the input to suit the case's group.
func (h *hardener) needsGroup(ctx context.Context, c problem.Case) bool {
	if c.Group == "" || h.problem.Generator != nil {
		return false
	}
	alone, err := h.task.Input(ctx, problem.Case{Generate: c.Generate})
	if err != nil {
		return true
	}
	with, _, _ := c.Input.Digest() // both have just been made
	without, _, _ := alone.Input.Digest()
	return with != without
}

// boundID names a bound in every case of a group.
type boundID struct{ group, name, kind string }

// reachBounds adds small inputs for the bounds that neither today's cases nor the largest reach.
func (h *hardener) reachBounds(ctx context.Context) {
	reached := map[boundID]bool{}
	// see returns the first bound that a case is the first to reach.
	see := func(c problem.Case, keep bool) (first *runner.Bound) {
		bounds, _ := h.task.Bounds(ctx, c) // the input has been made, so only cancellation is an error
		for _, b := range bounds {
			id := boundID{b.Group, b.Name, b.Kind}
			if b.Reached && !reached[id] && first == nil {
				first = &b
			}
			reached[id] = reached[id] || b.Reached && keep
		}
		return first
	}
	for _, c := range slices.Concat(h.stored, casesOf(h.largest)) {
		see(c, true)
	}
	lacks := func() bool { return slices.Contains(slices.Collect(maps.Values(reached)), false) }
	for i, r := range h.boundRequests() {
		if ctx.Err() != nil || !lacks() && i > 0 {
			break
		}
		h.progress("reaching the bounds", len(h.bounds))
		c, err := h.generate(ctx, h.arguments(boundsStage, uint64(i), min(h.MaxSize, 1+i%5*(1+i/25)), r.shape...), r.group)
		if h.blame(ctx, err) {
			continue
		}
		if bound := see(c, false); bound != nil {
			if found, err := h.small(ctx, c); err == nil {
				found.Reason, found.About = "bound", strings.TrimSuffix(bound.Kind, "imum")+" "+bound.Name
				h.bounds = append(h.bounds, found)
				see(c, true)
			}
		}
	}
	if ctx.Err() != nil {
		h.untested("there was no time to reach every bound; raise --for")
	} else if lacks() {
		h.note("no input was found for some bounds; judge verify names them")
	}
}

func (h *hardener) boundRequests() (requests []request) {
	shaped := h.requests()
	for _, r := range shaped {
		if least := (request{shape: []string{"min"}, group: r.group}); r.shape != nil && slices.Equal(r.shape, shaped[0].shape) {
			requests = append(requests, least)
		}
	}
	return slices.Concat(requests, shaped, make([]request, boundSeeds))
}

// small answers a new input, and checks that the right solutions agree on it.
func (h *hardener) small(ctx context.Context, c problem.Case) (*Case, error) {
	if c.Answer == nil {
		if err := h.solve(ctx, &c); h.blame(ctx, err) {
			return nil, err
		}
	}
	if !h.agree(ctx, c) {
		return nil, errDisputed
	}
	_, size, err := c.Input.Digest()
	isLarge := size > maxSmall && c.Generate != nil
	return &Case{Case: c, Bytes: size, IsLarge: isLarge, NeedsGroup: isLarge && h.needsGroup(ctx, c)}, err
}

func casesOf(found []*Case) (cases []problem.Case) {
	for _, c := range found {
		cases = append(cases, c.Case)
	}
	return cases
}
