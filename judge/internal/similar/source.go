package similar

import (
	"maps"
	"slices"

	"example.com/cpjudge/judge/internal/record"
)

// source is one form of a try: as it is written, or with its macros spelt out. Both take part,
// since a definition that the compiler never sees would otherwise hide a copy.
type source struct {
	try
	tokens  []token
	written *source // nil if it is that form itself

	commonAt map[int32]bool // the words at which a common phrase starts, if the try has another form
	phrases  []phrase       // those that count, in order
	own      []uint64       // the straight ones among them, each once and sorted
	held     []uint64       // those, straight or not, that another student has straight; likewise
}

func sourcesOf(language string, t try) []*source {
	files := filesOf(language, t.Source)
	written := &source{try: t, tokens: tokensOf(language, files)}
	spelt := tokensOf(language, expanded(files))
	if spelt == nil || slices.Equal(spelt, written.tokens) {
		return []*source{written}
	}
	written.commonAt = map[int32]bool{}
	return []*source{written, {try: t, tokens: spelt, written: written}}
}

// usage says who has a straight phrase.
type usage struct {
	students int32
	last     int32 // of those students
}

// census says how many students have each straight phrase.
type census struct {
	usages map[uint64]usage
	most   int32 // that may have a phrase before it is common
}

// censusOf needs each student's sources to be together. What is given is common, whoever has it.
func censusOf(language string, sources []*source, given []string) census {
	c := census{usages: map[uint64]usage{}}
	students := 0
	for i, s := range sources {
		if i == 0 || s.student != sources[i-1].student {
			students++
		}
		for hash := range straightPhrases(s.tokens) {
			if u := c.usages[hash]; u.students == 0 || u.last != s.student {
				c.usages[hash] = usage{u.students + 1, s.student}
			}
		}
	}
	c.most = int32(min(max(5, students/3), 50))
	for _, text := range given {
		for _, s := range sourcesOf(language, try{Try: record.Try{Source: []record.File{{Text: text}}}}) {
			for hash := range straightPhrases(s.tokens) {
				c.usages[hash] = usage{students: c.most + 1}
			}
		}
	}
	return c
}

// sift finds the phrases that count. None does at a token where any is common, even in the written form, so that
// neither a statement put into common code nor a macro makes that code rare.
func (s *source) sift(c census) {
	p := phraser{tokens: s.tokens}
	held := map[uint64]bool{}
	var others []phrase // that pass over statements, and that another student has straight
	for i, t := range s.tokens {
		if s.written != nil && s.written.commonAt[t.index] {
			continue
		}
		found := p.at(i, maxSkipped)
		others = others[:0]
		common := slices.ContainsFunc(found, func(f phrase) bool {
			u := c.usages[f.hash]
			if u.students > 1 || u.students == 1 && u.last != s.student {
				others = append(others, f)
			}
			return u.students > c.most
		})
		if common && s.commonAt != nil {
			s.commonAt[t.index] = true
		}
		if common || len(found) == 0 {
			continue
		}
		s.phrases, s.own = append(s.phrases, found[0]), append(s.own, found[0].hash)
		for _, f := range others {
			if !held[f.hash] && f.hash != found[0].hash {
				s.phrases = append(s.phrases, f)
			}
			held[f.hash] = true
		}
	}
	slices.Sort(s.own)
	s.own, s.held, s.tokens = slices.Compact(s.own), slices.Sorted(maps.Keys(held)), nil
}

// linesLike returns the lines that a phrase spans which counts, and which the other has too.
func (s *source) linesLike(other *source) (lines []int) {
	next := int32(0)
	for _, p := range s.phrases {
		if p.last >= next && (has(other.own, p.hash) || has(other.held, p.hash) && has(s.own, p.hash)) {
			for next = max(next, p.first); next <= p.last; next++ {
				lines = append(lines, int(next))
			}
		}
	}
	return lines
}

func has(sorted []uint64, hash uint64) bool {
	_, found := slices.BinarySearch(sorted, hash)
	return found
}
