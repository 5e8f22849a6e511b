package similar

import (
	"iter"
	"math/bits"
)

const (
	// phraseLength is in tokens.
	phraseLength = 12
	// maxSkipped is how many statements a phrase may pass over.
	maxSkipped = 4
	// maxPhrases bounds those that start at one token. Only a run of statements of a token or two reaches it.
	maxPhrases = 128
)

// phrase is a run of tokens, with the lines that it starts and ends on.
// It is straight if it passes over no statement.
type phrase struct {
	hash        uint64
	first, last int32
}

// phraser finds phrases, and keeps its memory from one call to the next.
type phraser struct {
	tokens []token
	found  []phrase
}

// at returns the phrases that start at a token and pass over at most so many statements. The straight one is first.
func (p *phraser) at(start, skips int) []phrase {
	p.found = p.found[:0]
	p.extend(phrase{first: p.tokens[start].line}, phraseLength, start, skips)
	return p.found
}

// extend adds every way to finish a phrase that lacks some tokens, and goes on with the next.
func (p *phraser) extend(begun phrase, lacking, next, skips int) {
	for next+lacking <= len(p.tokens) && len(p.found) < maxPhrases {
		const odd = 0x9e3779b97f4a7c15
		begun.hash = (bits.RotateLeft64(begun.hash, 23) ^ p.tokens[next].hash) * odd
		begun.last = p.tokens[next].line
		lacking, next = lacking-1, next+1
		if lacking == 0 {
			p.found = append(p.found, begun)
			return
		}
		for ; skips > 0 && next < len(p.tokens) && p.tokens[next].statement > 0; skips-- {
			p.extend(begun, lacking, next, skips)
			next += int(p.tokens[next].statement)
		}
	}
}

// straightPhrases yields their hashes.
func straightPhrases(tokens []token) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		p := phraser{tokens: tokens}
		for i := 0; i+phraseLength <= len(tokens); i++ {
			if !yield(p.at(i, 0)[0].hash) {
				return
			}
		}
	}
}
