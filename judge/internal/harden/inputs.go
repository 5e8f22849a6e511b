package harden

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/cpjudge/runner/problem"
)

// maxSmall is the most bytes of an input that is kept in memory, and stored as it is.
const maxSmall = 4 << 10

var (
	errKnown = errors.New("the input is not new")
	// errElsewhere is for a generator program, which does not know for which group it is called.
	errElsewhere     = errors.New("the input is not valid in the group")
	errInvalidAnswer = errors.New("the reference's answer is invalid")
)

func (h *hardener) resolveStored(ctx context.Context) error {
	cases := h.problem.Cases
	resolved, sizes, errs := make([]problem.Test, len(cases)), make([]int64, len(cases)), make([]error, len(cases))
	h.each(ctx, "reading the cases", len(cases), func(i int) {
		if resolved[i], errs[i] = h.task.Answer(ctx, cases[i]); errs[i] == nil {
			var d problem.Digest
			d, sizes[i], errs[i] = resolved[i].Input.Digest()
			h.known.Store(d, true)
		}
	})
	order := make([]int, len(cases))
	for i, err := range errs {
		if order[i] = i; err != nil {
			return fmt.Errorf("the case %s: %w", cases[i].Name, err)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[a], sizes[b]) })
	h.stored = []problem.Case{}
	for _, i := range order {
		h.stored = append(h.stored, resolved[i].Case)
	}
	return ctx.Err()
}

// claim returns errKnown for an input that has been claimed before.
func (h *hardener) claim(input problem.Data) error {
	d, _, err := input.Digest()
	if _, isKnown := h.known.LoadOrStore(d, true); isKnown && err == nil {
		return errKnown
	}
	return err
}

func (h *hardener) isKnown(d problem.Digest) bool {
	_, isKnown := h.known.Load(d)
	return isKnown
}

// arguments returns the generator's for the nth input of a stage. Its SEED fits an int in any language.
func (h *hardener) arguments(stage, n uint64, size int, shape ...string) []string {
	seed := rand.NewPCG(h.Seed, stage<<32+n).Uint64() >> 33
	return append([]string{strconv.FormatUint(seed, 10), strconv.Itoa(size)}, shape...)
}

// generate returns a case with its input, which is valid in the group. "" stands for the group with the most room.
func (h *hardener) generate(ctx context.Context, args []string, group string) (problem.Case, error) {
	c := h.Template
	if c.Name, c.Generate = strings.Join(args, " "), args; group != "" {
		c.Group, c.AlsoIn = group, nil
	}
	var input strings.Builder
	if err := h.task.Generate(ctx, c, &input); err != nil {
		return c, err
	}
	if c.Input = problem.Text(input.String()); h.problem.Generator == nil {
		return c, nil
	}
	if h.problem.Checker.Name != "exact" {
		c.Input = c.Input.Normalised()
	}
	return c, h.validate(ctx, c)
}

func (h *hardener) validate(ctx context.Context, c problem.Case) error {
	reason, err := h.task.Validate(ctx, c)
	if reason != "" && c.Group != h.Template.Group {
		return errElsewhere
	} else if reason != "" {
		return fmt.Errorf("the generator made an invalid input from %s: %s", c.Name, reason)
	}
	return err
}

// validateAnswer asks the answer validators, which may hold an input to a promise such as that there is a solution.
func (h *hardener) validateAnswer(ctx context.Context, c problem.Case) error {
	if len(h.problem.AnswerValidators) == 0 || c.Answer == nil {
		return nil
	}
	reason, err := h.task.Validate(ctx, c)
	if reason != "" {
		return fmt.Errorf("on the input from %s, %w: %s", c.Name, errInvalidAnswer, reason)
	}
	return err
}

// solve gives a case the reference's answer.
func (h *hardener) solve(ctx context.Context, c *problem.Case) error {
	if !h.problem.MakesAnswers() {
		return nil
	}
	var answer strings.Builder
	if err := h.task.Solve(ctx, *c, &answer); err != nil {
		return h.unanswered(ctx, *c, fmt.Errorf("on the input from %s, %w", c.Name, err))
	}
	c.Answer = problem.Text(answer.String())
	return h.validateAnswer(ctx, *c)
}

// pool is the small inputs that every suspect is tried on, in one order. It grows as the quickest needs more.
type pool struct {
	sync.Mutex
	group  string // in which they are valid; "" stands for that with the most room
	inputs []problem.Case
	asked  uint64
	seen   map[problem.Digest]bool
}

const (
	batch = 16
	// The pool stops growing at so many inputs, or once the generator has been asked so often.
	maxPool, maxAsked = 4000, 8000
	maxSearchedSize   = 200
	maxAlike          = 400 // calls that have all given one input
)

// sizeOf rises slowly, and keeps coming back to the smallest sizes, where rare cases are likelier.
func (h *hardener) sizeOf(n uint64) int {
	if h.problem.Generator != nil && h.MaxSize <= maxSearchedSize && n%4 == 3 { // a program may keep its best shapes for large sizes
		return h.MaxSize
	}
	ceiling := min(2+int(n/4), maxSearchedSize, h.MaxSize)
	return max(1, min(ceiling, []int{ceiling, 4, 8, 3, 16, 6, 12, 32}[n%8]))
}

// inputsFrom returns the next few after so many; none if there are no more.
func (h *hardener) inputsFrom(ctx context.Context, p *pool, first int) []problem.Case {
	p.Lock()
	defer p.Unlock()
	if p.seen == nil {
		p.seen = map[problem.Digest]bool{}
	}
	for ; len(p.inputs) < min(first+batch, maxPool) && p.asked < maxAsked && ctx.Err() == nil; p.asked++ {
		isStuck := p.asked == 2*batch && len(p.inputs) == 0 || p.asked == maxAlike && len(p.inputs) == 1
		if isStuck && p.group == "" {
			p.asked = maxAsked // the problem's own programs are at fault, or it has one input
			break
		}
		c, err := h.generate(ctx, h.arguments(searchStage, p.asked, h.sizeOf(p.asked)), p.group)
		if h.blame(ctx, err) {
			continue
		}
		d, size, _ := c.Input.Digest() // it is in memory
		if !p.seen[d] && size <= 16*maxSmall && !h.blame(ctx, h.solve(ctx, &c)) {
			p.inputs = append(p.inputs, c)
		}
		p.seen[d] = true
	}
	return p.inputs[min(first, len(p.inputs)):min(first+batch, len(p.inputs))]
}

// checkGenerator notes a program that gives too little to search in, or other inputs than those that were tried.
func (h *hardener) checkGenerator(ctx context.Context) {
	small := h.pools[""]
	if h.problem.Generator == nil || len(small.inputs) == 0 {
		return
	}
	name, first := h.problem.Generator.Name, small.inputs[0]
	again, err := h.generate(ctx, first.Generate, "")
	if h.blame(ctx, err) {
		return
	}
	before, _, _ := first.Input.Digest() // both are in memory
	after, _, _ := again.Input.Digest()
	if before != after {
		h.untested("%s prints different inputs for the same arguments; seed it with the first of them", name)
	} else if len(small.inputs) == 1 {
		h.untested("only one small input of %s was tried; it should go by its arguments, SEED and SIZE", name)
	}
}
