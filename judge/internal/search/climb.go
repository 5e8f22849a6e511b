package search

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"sync"
)

const (
	// The costliest so many inputs are changed further.
	maxLeaders = 6
	// climbSeeds is a sequence of the seed, apart from the explorer's.
	climbSeeds = 1 << 61
)

// Climber is the source of the largest inputs. It tries each shape, then combines shapes across names,
// and changes the inputs with the highest Cost in search of higher.
type Climber struct {
	proposer
	rounds, shapesTried int
	leaders             []*Candidate // from the costliest
	stale               int
	seen                sync.Map // of digests
}

// Climber returns one that has tried nothing. Where validator programs reject the largest inputs of a description,
// it lengthens the samples and the further valid inputs that are given.
func (m *Maker) Climber(ctx context.Context, literals Literals, valid ...*Candidate) *Climber {
	l := &Climber{proposer: m.newProposer(ctx, literals)}
	for _, c := range valid {
		l.addSample(c.Text())
	}
	return l
}

// Shapes returns those that it begins with.
func (l *Climber) Shapes() [][]string { return l.shapes }

// HasTriedShapes reports whether each shape has been proposed.
func (l *Climber) HasTriedShapes() bool { return l.shapesTried == len(l.shapes) }

func (l *Climber) Next() *Candidate {
	if l.stale > maxStale/100 {
		return nil
	}
	l.rounds++
	n := climbSeeds + 2*uint64(l.rounds)
	random := seeded(l.Seed, n+1)
	switch {
	case l.isFiltered() && len(l.samples) > 0 && l.rounds%3 == 0:
		return l.grown(oneOf(random, l.samples), random)
	case !l.HasTriedShapes() && (l.rounds < 2*maxLeaders || l.rounds%3 > 0):
		l.shapesTried++
		return l.Nth(n, l.MaxSize, l.shapes[l.shapesTried-1]...)
	case len(l.leaders) > 0 && random.IntN(2) == 0:
		return l.changed(l.leaders[min(random.IntN(len(l.leaders)), random.IntN(len(l.leaders)))], n, random)
	case l.shapes == nil:
		return l.Nth(n, l.MaxSize)
	case l.isFiltered():
		return l.Nth(n, sizeUpTo(l.MaxSize, random), l.combination(random)...)
	}
	return l.Nth(n, l.MaxSize, l.combination(random)...)
}

// changed returns an edit of a short input, and otherwise one with another seed and one other shape.
func (l *Climber) changed(leader *Candidate, n uint64, random *rand.Rand) *Candidate {
	switch {
	case l.mayEdit(leader) && (leader.Generate == nil || random.IntN(4) > 0):
		return l.edited(leader, l.MaxSize, random)
	case leader.Generate == nil || l.shapes == nil:
		return l.Nth(n, l.MaxSize)
	}
	shape := oneOf(random, l.shapes)[0]
	if len(l.choices) > 0 && random.IntN(4) > 0 {
		shape = oneOf(random, oneOf(random, l.choices))
	}
	return l.Nth(n, leader.Size, withShape(leader.Generate[2:], shape)...)
}

func (l *Climber) Work(ctx context.Context, c *Candidate, try func()) {
	if !l.Generate(ctx, c) {
		return
	}
	_, c.IsSkipped = l.seen.LoadOrStore(c.Digest, true)
	if !c.IsSkipped {
		try()
	}
}

func (l *Climber) Learn(c *Candidate) {
	l.tally(c)
	l.stale++
	if c.IsSkipped {
		return
	}
	l.stale = 0
	if c.Fault == nil && !c.IsTooHard {
		l.leaders = append(l.leaders, c)
		slices.SortStableFunc(l.leaders, func(a, b *Candidate) int { return cmp.Compare(b.Cost, a.Cost) })
		l.leaders = l.leaders[:min(len(l.leaders), maxLeaders)]
	}
}
