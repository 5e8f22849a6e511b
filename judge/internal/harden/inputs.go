package harden

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"example.com/cpjudge/judge/internal/search"
	"example.com/cpjudge/runner/problem"
)

const (
	// maxSmall is the most bytes of an input that is stored as it is.
	maxSmall = 4 << 10
	// maxExplored is the largest SIZE among the small inputs of a description.
	maxExplored = 300
	maxAlike    = 400 // calls that have all given one input, or none
)

// maxPool is how many small inputs are asked for. Tests lower it.
var maxPool = 4000

// makerFor returns one for a group; "" stands for that with the most room.
func (h *hardener) makerFor(group string) *search.Maker {
	maker := h.Maker
	if group != "" {
		maker.Template = maker.Template.InGroup(group)
	}
	return &maker
}

// inTurn does work for each group, with an equal share of the time that is left.
func inTurn(ctx context.Context, groups []string, work func(ctx context.Context, group string)) {
	deadline, _ := ctx.Deadline()
	for i, group := range groups {
		own, cancel := context.WithTimeout(ctx, time.Until(deadline)/time.Duration(len(groups)-i))
		work(own, group)
		cancel()
	}
}

// gather gives take each candidate of a source, and whether it is valid and answered, for as long as that wants more.
func (h *hardener) gather(ctx context.Context, source search.Source, take func(c *search.Candidate, isGood bool) bool) {
	search.Loop[*search.Candidate]{
		Jobs: h.Task.Runner.Jobs(),
		Run: func(ctx context.Context, c *search.Candidate) bool {
			h.work(ctx, source, c, func() {})
			return false
		},
		Take: func(c *search.Candidate) bool {
			source.Learn(c)
			return take(c, c.Fault == nil && !c.IsSkipped)
		},
	}.Over(ctx, search.All(source))
}

// work takes a source's candidate as far as its answer, and then calls use. Its Cost is the reference's.
func (h *hardener) work(ctx context.Context, source search.Source, c *search.Candidate, use func()) {
	isMade := false
	source.Work(ctx, c, func() {
		isMade = true
		began := time.Now()
		if h.validate(ctx, c) && h.solve(ctx, c) {
			c.Cost = time.Since(began).Seconds() / h.problem.Limits.Time.Seconds()
			use()
		}
	})
	if !isMade && c.Fault != nil {
		h.recordFault(ctx, c)
	} else if c.Rejection != nil {
		h.recordError(ctx, &h.rejection, c.Rejection)
	}
}

// explore fills the pools of small inputs: the problem's, and that of each group in which a suspect should fail.
func (h *hardener) explore(ctx context.Context) {
	groups := []string{""}
	for _, s := range h.report.Suspects {
		if _, isKnown := h.pools[s.Group]; !isKnown && s.Group != "" && s.Group != h.Template.Group {
			groups, h.pools[s.Group] = append(groups, s.Group), nil
		}
	}
	inTurn(ctx, groups, func(ctx context.Context, group string) {
		maker, seen, asked := h.makerFor(group), map[problem.Digest]bool{}, 0
		maker.MaxSize = min(maker.MaxSize, maxExplored)
		h.gather(ctx, maker.Explorer(ctx, h.literals).Hurried(), func(c *search.Candidate, isGood bool) bool {
			if isGood && !seen[c.Digest] && c.Bytes <= 16*maxSmall {
				seen[c.Digest], h.pools[group] = true, append(h.pools[group], c)
				if len(c.Printed) > 16*maxSmall {
					h.recordError(ctx, &h.report.Fault, maker.Store(c))
				}
			}
			if !c.IsSkipped {
				asked++
			}
			h.progress("exploring", len(seen))
			return asked < maxPool && (asked < maxAlike || len(seen) > 1 || group != "")
		})
		h.isExplored = h.isExplored || group == "" && ctx.Err() == nil
	})
	h.pools[h.Template.Group] = h.pools[""]
}

// validate reports whether a candidate has a valid input.
func (h *hardener) validate(ctx context.Context, c *search.Candidate) bool {
	if c.Fault == nil && h.Validate(ctx, c) {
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
	f, err, from := c.Fault, c.Fault.Err, cmp.Or(strings.Join(c.Generate, " "), "an edit")
	switch {
	case f.OfAnswer:
		err = fmt.Errorf("on the input from %s, the reference's answer is invalid: %s", from, f.Invalid)
	case f.Invalid != "" && c.Group != h.Template.Group:
		return // a generator program does not know for which group it is called
	case f.Invalid != "":
		err = fmt.Errorf("the generator made an invalid input from %s: %s", from, f.Invalid)
	case f.Role == search.Reference && h.referenceFails(ctx, c):
		return
	case f.Role == search.Reference:
		err = fmt.Errorf("on the input from %s, %w", from, err)
	}
	if f.LeftOut {
		h.recordError(ctx, &h.leftOut, err)
	} else {
		h.recordError(ctx, &h.report.Fault, err)
	}
}

// newCase answers a valid candidate. It returns nil unless the right solutions agree on it.
func (h *hardener) newCase(ctx context.Context, c *search.Candidate, reason string) *Case {
	if !h.solve(ctx, c) || !h.agree(ctx, c) {
		return nil
	}
	found := &Case{Candidate: c, Reason: reason, IsRecipe: c.Bytes > maxSmall && c.Generate != nil}
	if reason == "largest" && c.Generate != nil {
		found.About = strings.Join(c.Generate[2:], " ")
	}
	// A description may suit it to the group. Only its text can then join the other groups that allow it.
	if found.IsRecipe && c.Group != "" && h.problem.Generator == nil {
		alone := &search.Candidate{Case: problem.Case{Generate: c.Generate}}
		found.IsRecipe = h.Generate(ctx, alone) && alone.Digest == c.Digest
	}
	return found
}

// checkGenerator notes a program that gives too little to search in, or other inputs than those that were tried.
func (h *hardener) checkGenerator(ctx context.Context) {
	generator, inputs := h.problem.Generator, h.pools[""]
	if generator == nil || len(inputs) == 0 || inputs[0].Generate == nil {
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
