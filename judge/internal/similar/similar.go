// Package similar finds submissions that are alike in more than what the whole class has in common.
//
// A source becomes the set of its phrases: each run of a few tokens, with the names left out. The template's
// phrases and those that many students have are dropped. Two sources are as alike as one holds the rest of
// the other's, where it may pass over a few statements to do so.
package similar

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/build/toolchain"
)

const (
	// least is the similarity from which a pair is listed.
	least = 0.5
	// leastShared phrases, two or three lines, are needed too: one odd token makes phraseLength of them.
	leastShared = 14
	// maxPairs bounds the list.
	maxPairs = 1000
)

// Pairs returns the pairs of students with like tries, the most alike first. A pair is listed once for a problem.
// Nothing in a template counts, nor in the starter code.
func Pairs(sheet *record.Grading, starter []string) []record.Pair {
	var found []match
	sources := sheet.Tries()
	for _, t := range sheet.Problems {
		byLanguage, _ := lists.Group(triesAt(sources, t.ID), func(one try) string { return family(one.Language) })
		best := bestMatches{}
		for language, tries := range byLanguage {
			given := slices.Clone(starter)
			for id, text := range t.Templates {
				if family(id) == language {
					given = append(given, text)
				}
			}
			compare(language, tries, given, best)
		}
		found = slices.AppendSeq(found, maps.Values(best))
	}
	slices.SortFunc(found, byLikeness)
	pairs := []record.Pair{}
	for _, m := range found[:min(len(found), maxPairs)] {
		pairs = append(pairs, record.Pair{
			Problem:     m.a.Problem,
			Contestants: [2]string{m.a.Contestant, m.b.Contestant},
			Submissions: [2]string{m.a.Submission, m.b.Submission},
			Similarity:  math.Floor(m.similarity*1000) / 1000,
			Lines:       [2][]int{m.a.linesLike(m.b), m.b.linesLike(m.a)},
		})
	}
	return pairs
}

// family joins the languages between which code can be pasted.
func family(language string) string { return cmp.Or(toolchain.FactsOf(language).ComparedAs, language) }

// try is a program that a student handed in for a problem.
type try struct {
	record.Cell
	record.Try
	student int32
	rank    int // among the student's tries; the one that counts is first
}

// triesAt returns the tries at a problem, by the students' names.
func triesAt(sources map[record.Cell][]record.Try, problem string) (tries []try) {
	cells := lists.Filter(slices.Collect(maps.Keys(sources)), func(c record.Cell) bool { return c.Problem == problem })
	slices.SortFunc(cells, func(a, b record.Cell) int { return strings.Compare(a.Contestant, b.Contestant) })
	for student, cell := range cells {
		for rank, t := range sources[cell] {
			tries = append(tries, try{cell, t, int32(student), rank})
		}
	}
	return tries
}

// match is a pair of sources, in the order of their students.
type match struct {
	a, b       *source
	shared     int
	similarity float64
}

// matchOf multiplies the share of the smaller source by the root of the share of the larger.
// So what was added to a copy lowers the similarity less than what was left out of it.
func matchOf(a, b *source, shared int) match {
	if a.student > b.student {
		a, b = b, a
	}
	smaller, larger := min(len(a.own), len(b.own)), max(len(a.own), len(b.own))
	shared = min(shared, smaller)
	n := float64(shared)
	return match{a, b, shared, n / float64(smaller) * math.Sqrt(n/float64(larger))}
}

func byLikeness(m, n match) int {
	if order := cmp.Or(cmp.Compare(n.similarity, m.similarity), n.shared-m.shared); order != 0 {
		return order
	}
	return cmp.Or(
		strings.Compare(m.a.Problem, n.a.Problem), cmp.Compare(m.a.student, n.a.student),
		cmp.Compare(m.b.student, n.b.student), m.a.rank-n.a.rank, m.b.rank-n.b.rank,
	)
}

// bestMatches holds the one to list for each pair of students.
type bestMatches map[[2]int32]match

func (best bestMatches) offer(m match) {
	if m.shared < leastShared || m.similarity < least {
		return
	}
	students := [2]int32{m.a.student, m.b.student}
	if old, ok := best[students]; !ok || byLikeness(m, old) < 0 {
		best[students] = m
	}
}

// compare looks only at pairs that share a phrase, and few students have each, so its time is linear in the class.
func compare(language string, tries []try, given []string, best bestMatches) {
	var sources []*source
	for _, t := range tries {
		sources = append(sources, sourcesOf(language, t)...)
	}
	c := censusOf(language, sources, given)
	owners := map[uint64][]int32{}
	for i, s := range sources {
		s.sift(c)
		for _, hash := range s.own {
			owners[hash] = append(owners[hash], int32(i))
		}
	}
	shared := make([]int, len(sources))
	for _, s := range sources {
		var partners []int32
		for _, hash := range s.held {
			for _, j := range owners[hash] {
				if shared[j] == 0 {
					partners = append(partners, j)
				}
				shared[j]++
			}
		}
		slices.Sort(partners) // so that a tie does not depend on the hashes
		for _, j := range partners {
			if sources[j].student != s.student {
				best.offer(matchOf(s, sources[j], shared[j]))
			}
			shared[j] = 0
		}
	}
}
