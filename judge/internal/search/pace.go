package search

import (
	"math/bits"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// Above largeSize an input takes time by its length, whatever its values.
	largeSize = 1000
	// A round is slow if it takes slowFactor times as long as the quickest, and slowMargin more.
	slowFactor, slowMargin = 4, 10 * time.Millisecond
	// Slow rounds fall into classes, each four times as slow as the last. Each class gets this share of the time.
	slowShare = 0.12
	// After so many candidates in a row have been held back, there are no quick ones to run in their place.
	maxHeldBack = 50
	// From this size on, a reference that runs out of time is taken to do so for all larger inputs.
	leastCeiling = 12
	// A brute force may go wrong above this size, or with numbers of more digits.
	bigSize, bigDigits = 20, 4
)

// weight is what makes an input slow for a brute force.
type weight struct{ size, digits int }

func (w weight) isAtLeast(other weight) bool { return w.size >= other.size && w.digits >= other.digits }

func (c *Candidate) weight() weight {
	const maxDigits = 20
	if c.Size > largeSize || c.Bytes > maxParentBytes {
		return weight{c.Size, maxDigits}
	}
	w := weight{size: c.Size}
	for number := range strings.FieldsFuncSeq(c.Text(), func(r rune) bool { return r < '0' || r > '9' }) {
		w.digits = min(max(w.digits, len(number)), maxDigits)
	}
	return w
}

func (c *Candidate) isBig() bool { return !(weight{bigSize, bigDigits}).isAtLeast(c.weight()) }

// rounded returns the weight with its size to a power of two.
func (w weight) rounded() weight { return weight{bits.Len(uint(w.size)), w.digits} }

// pacer keeps the inputs that are slow to judge from taking all the time. It is safe for concurrent use.
type pacer struct {
	mu       sync.Mutex
	isOn     bool
	usual    map[weight]time.Duration // of late, by rounded weight
	quickest time.Duration
	total    time.Duration
	spent    [64]time.Duration // by class
	heldBack int
	largest  int // the size that the reference has done
	// Beyond these the reference is never asked. If it were quick there, that would be by overflowing, as 1 << n does.
	ceilings []weight
}

func (p *pacer) classOf(took time.Duration) int {
	return (bits.Len64(uint64(took/(slowFactor*p.quickest+slowMargin))) + 1) / 2
}

func (p *pacer) allows(c *Candidate) bool {
	w := c.weight()
	p.mu.Lock()
	defer p.mu.Unlock()
	if slices.ContainsFunc(p.ceilings, w.isAtLeast) {
		return false
	}
	expected, isKnown := p.usual[w.rounded()]
	for lighter, took := range p.usual {
		if !isKnown && w.rounded().isAtLeast(lighter) {
			expected = max(expected, took)
		}
	}
	class := p.classOf(expected)
	if p.isOn && class > 0 && p.spent[class].Seconds() > slowShare*p.total.Seconds() && p.heldBack < maxHeldBack {
		p.heldBack++
		return false
	}
	p.heldBack = 0
	return true
}

func (p *pacer) note(c *Candidate, took time.Duration) {
	w := c.weight()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.usual == nil {
		p.usual, p.quickest = map[weight]time.Duration{}, took
	}
	p.quickest, p.total = min(p.quickest, took), p.total+took
	p.spent[p.classOf(took)] += took
	if before, isKnown := p.usual[w.rounded()]; isKnown {
		took = (3*before + took) / 4
	}
	p.usual[w.rounded()] = took
	p.isOn = p.isOn || c.IsTooHard
	if !c.IsTooHard {
		p.largest = max(p.largest, c.Size)
	} else if c.Size >= max(leastCeiling, p.largest+1) {
		p.ceilings = append(p.ceilings, w)
	}
}
