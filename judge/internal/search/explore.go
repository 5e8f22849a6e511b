package search

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"sync"
	"time"

	"example.com/cpjudge/runner/problem"
)

const (
	// After so many candidates in a row that are not new, there are taken to be no others.
	maxStale = 20000
	// maxEditedSize bounds the lists that edits make.
	maxEditedSize = 300
	// One edit in so many looks for a step in the answer, which takes several runs.
	roundsPerStep = 16
	// hurry is how much sooner sizes rise where the clock counts.
	hurry = 4
)

// Explorer is the source of inputs that are mostly small, and whose answers differ.
// It mixes the generator's inputs with edits of the samples and of those that have been tried.
type Explorer struct {
	proposer
	// lag is how many rounds old a candidate must be, to have a say in the next.
	lag            int
	rounds, learnt int          // that have been proposed, and that have had their say
	waiting        []*Candidate // that have been learned, and are not yet so old
	corpus         corpus
	siblings       []*Candidate // of steps, which are still to be tried
	onlyEdits      int          // unless it is 0, there are so many rounds, and none asks the generator
	stale          int
	pacer          pacer

	mu      sync.Mutex
	roundOf map[*Candidate]int     // of those that are under way
	seenIn  map[problem.Digest]int // the first round that had an input
}

// Explorer returns one whose candidates follow from the seed, until an input is too hard for the reference.
func (m *Maker) Explorer(ctx context.Context, literals Literals) *Explorer {
	return &Explorer{
		proposer: m.newProposer(ctx, literals), lag: maxAhead, corpus: corpus{members: map[string][]*Candidate{}},
		roundOf: map[*Candidate]int{}, seenIn: map[problem.Digest]int{},
	}
}

// Hurried makes it go by the clock: it learns at once, raises sizes sooner, and gives slow inputs a share of the time.
func (e *Explorer) Hurried() *Explorer {
	e.lag, e.pacer.isOn = 0, true
	return e
}

// ceilingOf returns the largest SIZE of a round.
// It rises by one in ten rounds up to 20, and then doubles every hundred.
func ceilingOf(round, maxSize int) int {
	if round >= 200 {
		return min(maxSize, (20+round%100/5)<<min(round/100-2, 32))
	}
	return min(maxSize, 1+round/10)
}

// sizeUpTo returns the ceiling one time in four. Other sizes are spread over the orders of magnitude below,
// where rare cases are likelier.
func sizeUpTo(ceiling int, random *rand.Rand) int {
	if random.IntN(4) == 0 {
		return ceiling
	}
	top := min(ceiling, 4<<random.IntN(max(1, bits.Len(uint(ceiling))-1)))
	return top - random.IntN(top-top/5)
}

func (e *Explorer) Next() *Candidate {
	for ; len(e.waiting) > 0 && e.learnt <= e.rounds-e.lag; e.waiting = e.waiting[1:] {
		e.absorb(e.waiting[0])
		e.learnt++
	}
	if e.stale > maxStale || e.onlyEdits > 0 && e.rounds == e.onlyEdits {
		return nil
	}
	c := e.propose(seeded(e.Seed, uint64(2*e.rounds+1)))
	e.mu.Lock()
	defer e.mu.Unlock()
	e.roundOf[c] = e.rounds
	e.rounds++
	return c
}

func (e *Explorer) propose(random *rand.Rand) *Candidate {
	ceiling := ceilingOf(e.rounds, e.MaxSize)
	if e.lag == 0 {
		ceiling = ceilingOf(hurry*e.rounds, e.MaxSize)
	}
	if len(e.siblings) > 0 {
		c := e.siblings[0]
		e.siblings = e.siblings[1:]
		return c
	}
	parent := e.corpus.choose(random)
	if len(e.samples) > 0 && (parent == nil || random.IntN(8) == 0) {
		parent = oneOf(random, e.samples)
	}
	generatedShare := 0.4
	if e.isFiltered() {
		generatedShare = 0.1
	}
	switch isGenerated := e.rounds == 0 || parent == nil || random.Float64() < generatedShare; {
	case isGenerated && e.onlyEdits == 0:
		return e.generated(ceiling, random)
	case parent.Printed != "" && random.IntN(roundsPerStep) == 0:
		return e.stepped(parent, random)
	}
	return e.edited(parent, min(e.MaxSize, max(ceiling, 10), maxEditedSize), random)
}

// generated leaves half of a description's inputs to the seed, which starts with small values.
// The others have shapes, whose values take their whole range.
func (e *Explorer) generated(ceiling int, random *rand.Rand) *Candidate {
	var shapes []string
	if e.rounds > 0 && e.shapes != nil && random.IntN(2) == 0 {
		shapes = e.combination(random)
		if random.IntN(4) > 0 {
			ceiling = min(ceiling, 3+random.IntN(30))
		}
	}
	return e.Nth(uint64(2*e.rounds), sizeUpTo(ceiling, random), shapes...)
}

func (e *Explorer) Work(ctx context.Context, c *Candidate, try func()) {
	began := time.Now()
	isLarge := c.Size > largeSize && c.make == nil // so that even making it takes time
	c.IsSkipped = isLarge && !e.pacer.allows(c)
	if c.IsSkipped || !e.Generate(ctx, c) {
		return
	}
	c.IsSkipped = e.isKnown(c) || !isLarge && !e.pacer.allows(c)
	if !c.IsSkipped {
		try()
		e.pacer.note(c, time.Since(began))
	}
}

// isKnown reports whether a round that is old enough had the input. A program's repeats are kept, to be counted.
func (e *Explorer) isKnown(c *Candidate) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	first, isSeen := e.seenIn[c.Digest]
	return isSeen && first <= e.roundOf[c]-e.lag && (c.Generate == nil || e.shapes != nil)
}

func (e *Explorer) Learn(c *Candidate) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if _, isSeen := e.seenIn[c.Digest]; !isSeen && c.Input != nil && !c.IsSkipped {
		e.seenIn[c.Digest], c.isNew = e.roundOf[c], true
	}
	delete(e.roundOf, c)
	e.waiting = append(e.waiting, c)
}

// absorb lets a candidate have its say.
func (e *Explorer) absorb(c *Candidate) {
	e.tally(c)
	if c.sibling != "" {
		e.siblings = append(e.siblings, e.given(c.sibling, c.Size))
	}
	e.stale++
	if c.isNew {
		e.stale = 0
	}
	if c.isNew && c.Fault == nil && !c.IsTooHard && e.mayEdit(c) {
		parent := e.Given(c.Text()) // without all of the answer, which may be long
		parent.Size, parent.Printed = c.Size, startOf(c.Printed)
		e.corpus.add(e.KindOf(c), parent)
	}
}
