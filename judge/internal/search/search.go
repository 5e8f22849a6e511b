// Package search looks for inputs on which a program fails, and makes them small.
//
// A [Source] proposes candidates and learns from them: an [Explorer] looks for inputs whose answers differ, and a
// [Climber] for those that cost the most. A [Maker] takes a [Candidate] through the problem's generator, validators and
// reference. A [Search] judges a [Subject] on each, and shrinks a [Failure].
//
// What [Stress] finds depends on the seed and not on the clock or the number of slots: a candidate follows from its
// number and from rounds that are long over, work that ran side by side is taken in order, and shrinking is budgeted
// in tries.
package search

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"example.com/cpjudge/runner"
	"example.com/cpjudge/runner/input"
	"example.com/cpjudge/runner/problem"
)

// Maker makes the candidates of a task. It is safe for concurrent use.
type Maker struct {
	Task *runner.Task
	// Template gives each input its groups, and its flags for the checker and the validators.
	Template problem.Case
	Seed     uint64
	MaxSize  int
	// Patience is the most CPU time that the reference gets for an input. With 0, a reference that is slow is at fault.
	Patience time.Duration
}

// PatienceFor returns a [Maker.Patience] that suits a search of some length.
func PatienceFor(limit time.Duration) time.Duration { return max(time.Second, limit/10) }

// isInferred reports whether the inputs come from a description that nobody wrote, which may allow too much.
func (m *Maker) isInferred() bool {
	return m.Task.Problem.Inferred != nil && m.Task.Problem.Generator == nil
}

// random returns the nth number of the seed's sequence.
func (m *Maker) random(n uint64) uint64 { return seeded(m.Seed, n).Uint64() }

func seeded(seed, n uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, n)) }

// Nth returns a candidate that is still to be generated. Its SEED follows from n, and fits an int in any language.
func (m *Maker) Nth(n uint64, size int, shape ...string) *Candidate {
	c := &Candidate{Case: m.Template, Size: size}
	c.Generate = append([]string{strconv.FormatUint(m.random(n)>>33, 10), strconv.Itoa(size)}, shape...)
	return c
}

// Given returns a candidate that has its input already.
func (m *Maker) Given(text string) *Candidate {
	c := &Candidate{Case: m.Template}
	c.setInput([]byte(text))
	return c
}

// description returns nil if there is none. Generating or validating reports a mistake in it.
func (m *Maker) description() *input.Description {
	description, _ := m.Task.Problem.Description(m.Template.Groups()...)
	return description
}

// Assumed returns the constraints that generated inputs keep to where the problem's description gives no bounds.
func (m *Maker) Assumed() []string {
	if m.description() == nil || m.Task.Problem.Generator != nil {
		return nil
	}
	if inferred := m.Task.Problem.Inferred; inferred != nil {
		return slices.Concat(inferred.Assumed, m.description().Assumed())
	}
	return m.description().Assumed()
}

// isChecked reports whether anything that the author gave says which inputs are valid.
func (m *Maker) isChecked() bool {
	p, description := m.Task.Problem, m.description()
	// The bounds that are assumed for a description say nothing of what a generator program keeps to.
	isDescribed := description != nil && p.Inferred.IsSure() && (p.Generator == nil || description.Unbounded() == nil)
	return isDescribed || len(p.Validators) > 0
}
