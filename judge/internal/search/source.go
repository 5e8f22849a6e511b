package search

import (
	"context"
	"iter"
)

// Source proposes candidates, and learns from what became of them.
type Source interface {
	// Next returns nil if there are no more.
	Next() *Candidate
	// Work gives a candidate its input and, unless it is skipped or has a fault, calls try.
	// It alone may be called from other goroutines.
	Work(ctx context.Context, c *Candidate, try func())
	// Learn gets the candidates in the order in which they were proposed.
	Learn(*Candidate)
}

// All yields a source's candidates.
func All(source Source) iter.Seq[*Candidate] {
	return func(yield func(*Candidate) bool) {
		for c := source.Next(); c != nil && yield(c); c = source.Next() {
		}
	}
}

// Listed is a source of inputs that are given.
type Listed []*Candidate

// Listed returns a source of texts.
func (m *Maker) Listed(texts ...string) *Listed {
	var all Listed
	for _, text := range texts {
		all = append(all, m.Given(text))
	}
	return &all
}

func (l *Listed) Next() (c *Candidate) {
	if len(*l) > 0 {
		c, *l = (*l)[0], (*l)[1:]
	}
	return c
}

func (*Listed) Work(_ context.Context, _ *Candidate, try func()) { try() }

func (*Listed) Learn(*Candidate) {}
