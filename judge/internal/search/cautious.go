package search

import (
	"context"
	"slices"
	"time"
)

// cautiousRounds is how many edits are proposed at each level of caution.
const cautiousRounds = 600

// cautious returns makers whose inputs keep more and then less of what the samples have in common.
// There are none unless the statement has sentences that were not understood.
func (m *Maker) cautious() (makers []Maker) {
	p, description := m.Task.Problem, m.description()
	if !m.isInferred() || p.Inferred.IsSure() || p.Inferred.Unread == nil || description == nil {
		return nil
	}
	traits, held := description.Likenesses(p.SmallInputs(), p.Inferred.Unread)
	for _, further := range slices.CompactFunc([][]string{slices.Concat(traits, held), traits}, slices.Equal) {
		narrower := *m
		narrower.Task = m.Task.For(p.WithDescription(p.InputFormat, slices.Concat(p.Constraints, further)))
		if narrower.description() != nil {
			makers = append(makers, narrower)
		}
	}
	return makers
}

// RunCautiously comes before Run. Where sentences are unread, it tries edits of the samples that are likely to keep to
// those, so that a real mistake is found before any failure on an input that they forbid.
// It reports whether the search has ended.
func (s *Search) RunCautiously(ctx context.Context, literals Literals, limit time.Duration) bool {
	usual, makers := s.Maker, s.cautious()
	for _, maker := range makers {
		s.Maker = maker
		source := maker.Explorer(ctx, literals)
		source.onlyEdits = cautiousRounds
		if len(source.samples) > 0 {
			s.Run(ctx, source, limit/time.Duration(len(makers)))
		}
		if s.report.Found != nil || s.report.Fault != nil {
			return true // and shrinking is as cautious
		}
	}
	s.Maker = usual
	return false
}
