package search

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"example.com/cpjudge/runner/input"
)

const (
	// maxParentBytes bounds an input that is edited at random.
	maxParentBytes = 16 << 10
	// editAttempts is how often an edit is drawn, for one that the description allows.
	editAttempts = 20
	// growthAttempts is how often lengthening may fail, before the step is halved.
	growthAttempts = 6
	maxGrownBytes  = 2 << 20
)

// proposer has the ways to make a candidate that the sources share.
type proposer struct {
	*Maker
	Literals
	shapes, choices [][]string // nil unless a description makes the inputs
	// edits is nil if nothing could tell that an edited input is valid.
	edits   *input.Guide
	samples []*Candidate // the stored inputs that can be edited
	// Of the description's inputs, validator programs have accepted so many, and rejected so many.
	accepted, rejected int
}

func (m *Maker) newProposer(ctx context.Context, literals Literals) proposer {
	p := proposer{Maker: m, Literals: literals}
	if description := m.description(); description != nil && m.Task.Problem.Generator == nil {
		p.shapes, p.choices = description.Shapes(), description.Choices()
	}
	guide, err := m.guide(ctx)
	// An edit spaces its text afresh, which only a description makes right where the bytes matter.
	if err == nil && (p.shapes != nil || m.isChecked() && !m.Task.Problem.KeepsBytes(m.Template)) {
		p.edits = &guide
	}
	for _, text := range m.Task.Problem.SmallInputs() {
		p.addSample(text)
	}
	return p
}

func (p *proposer) addSample(text string) {
	c := p.Given(text)
	if !p.mayEdit(c) {
		return
	}
	if draft := p.draftOf(c); draft != nil {
		c.Size, p.samples = draft.Longest(), append(p.samples, c)
	}
}

// guide says what is known of the inputs, so that edits keep to it.
func (m *Maker) guide(ctx context.Context) (guide input.Guide, err error) {
	p := m.Task.Problem
	guide = input.Guide{Samples: sync.OnceValue(func() []string { return m.examples(ctx) }), IsChecked: m.isChecked()}
	if p.Function != nil {
		guide.Arguments, _ = p.Function.Types()
	}
	if description := m.description(); description != nil {
		guide.Description, err = description.With(m.Assumed()...)
	}
	return guide, err
}

// examples returns further inputs to go by, since one alone leaves open which of its numbers are counts.
func (m *Maker) examples(ctx context.Context) (texts []string) {
	for i := range 10 {
		if c := m.Nth(sampleSeeds+uint64(i), min(3+i, m.MaxSize)); m.Generate(ctx, c) && c.Bytes <= maxEdited {
			texts = append(texts, c.Text())
		}
	}
	return slices.Clip(texts)
}

// mayEdit reports whether a candidate can be a parent.
func (p *proposer) mayEdit(c *Candidate) bool { return p.edits != nil && c.Bytes <= maxParentBytes }

// draftOf returns nil if a parent cannot be taken apart. It keeps nothing, as a tree is far larger than its text.
func (p *proposer) draftOf(parent *Candidate) *input.Draft {
	draft, err := p.edits.Draft(parent.Text(), p.numbers, p.words)
	if err != nil {
		return nil
	}
	return draft
}

// tally notes what the validator programs said of an input of the description.
func (p *proposer) tally(c *Candidate) {
	if c.Rejection != nil {
		p.rejected++
	} else if c.Generate != nil && c.Input != nil {
		p.accepted++
	}
}

// isFiltered reports whether validator programs reject most of what the description gives.
func (p *proposer) isFiltered() bool { return p.rejected > 3*p.accepted+1 }

// combination returns shapes for the generator: one for the whole input, and others for some of its names.
func (p *proposer) combination(random *rand.Rand) []string {
	shapes := []string{"random"}
	if random.IntN(3) > 0 {
		shapes = slices.Clone(oneOf(random, p.shapes))
	}
	for range random.IntN(len(p.choices) + 1) {
		shapes = withShape(shapes, oneOf(random, oneOf(random, p.choices)))
	}
	return shapes
}

// withShape puts a shape in the place of any that is for the same name, or for the whole input.
func withShape(shapes []string, shape string) []string {
	nameOf := func(shape string) string { return shape[:strings.LastIndex(shape, "=")+1] }
	others := slices.DeleteFunc(slices.Clone(shapes), func(other string) bool { return nameOf(other) == nameOf(shape) })
	if nameOf(shape) == "" {
		return slices.Insert(others, 0, shape)
	}
	return append(others, shape)
}

// from returns a candidate whose input a function will make from a parent's, and the validators accept.
func (p *proposer) from(
	parent *Candidate, edit func(context.Context, *Candidate, *input.Draft) *input.Draft,
) *Candidate {
	c := &Candidate{Case: p.Template, Size: parent.Size}
	c.make = func(ctx context.Context, c *Candidate) bool {
		draft := p.draftOf(parent)
		if draft != nil {
			draft = edit(ctx, c, draft)
		}
		if draft == nil {
			return false
		}
		c.setInput([]byte(draft.Text))
		c.Size = max(1, draft.Longest())
		return p.isValid(ctx, c)
	}
	return c
}

// isValid asks the validators of an input that the guide allows.
func (p *proposer) isValid(ctx context.Context, c *Candidate) bool {
	c.enter(Validator)
	reason, err := p.Task.Validate(ctx, c.Case)
	return c.check(err) && reason == ""
}

// edited returns a candidate that differs from a parent by a few changes, and has no list longer than a size.
func (p *proposer) edited(parent *Candidate, size int, random *rand.Rand) *Candidate {
	return p.from(parent, func(_ context.Context, _ *Candidate, draft *input.Draft) *input.Draft {
		for range editAttempts {
			changed := draft.Changed(1<<random.IntN(3), random)
			if changed != nil && changed.Text != draft.Text && changed.Longest() <= max(size, draft.Longest()) {
				return changed
			}
		}
		return nil
	})
}

// given returns a candidate for a text that the guide allows.
func (p *proposer) given(text string, size int) *Candidate {
	return &Candidate{Case: p.Template, Size: size, make: func(ctx context.Context, c *Candidate) bool {
		c.setInput([]byte(text))
		return p.isValid(ctx, c)
	}}
}

// grown returns a candidate that is a parent with its lists as long as the validators allow.
func (p *proposer) grown(parent *Candidate, random *rand.Rand) *Candidate {
	return p.from(parent, func(ctx context.Context, c *Candidate, draft *input.Draft) *input.Draft {
		for share, failures := 3.0, 0; share > 0.02 && c.Fault == nil && len(draft.Text) < maxGrownBytes; {
			// A grid grows by the square of the step.
			longer := draft.Longer(min(share, maxGrownBytes/2/float64(len(draft.Text))), random)
			if longer != nil && len(longer.Text) > len(draft.Text) && longer.Longest() <= p.MaxSize {
				c.setInput([]byte(longer.Text))
				if p.isValid(ctx, c) {
					draft, failures = longer, 0
					continue
				}
			}
			failures++
			if failures%growthAttempts == 0 {
				share /= 2
			}
		}
		return draft
	})
}
