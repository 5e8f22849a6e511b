// Package similar finds submissions that are alike in more than what the whole class has in common.
//
// A source becomes the set of its phrases: each run of a few tokens, with the names left out. The template's
// phrases and those that many sources have are dropped. Two sources are as alike as the rest of theirs overlap.
package similar

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/record"
)

const (
	// least is the similarity from which a pair is listed.
	least = 0.5
	// leastShared phrases, two or three lines, are needed too: less agrees by chance.
	leastShared = 12
	// maxPairs bounds the list.
	maxPairs = 1000
)

// mostSharing returns how many of n sources may have a phrase before it counts as common.
func mostSharing(n int) int { return min(max(5, n/3), 50) }

// Pairs returns the pairs of like submissions, the most alike first. Nothing in a template counts, nor in the starter code.
func Pairs(sheet *record.Grading, starter []string) []record.Pair {
	var found []match
	for _, t := range sheet.Problems {
		byLanguage := map[string][]*record.Graded{}
		for i, e := range sheet.Results {
			if e.Problem == t.ID && len(e.Source) > 0 {
				byLanguage[family(e.Language)] = append(byLanguage[family(e.Language)], &sheet.Results[i])
			}
		}
		for language, results := range byLanguage {
			given := slices.Clone(starter)
			for id, text := range t.Templates {
				if family(id) == language {
					given = append(given, text)
				}
			}
			found = append(found, compare(language, results, given)...)
		}
	}
	slices.SortFunc(found, func(a, b match) int {
		return cmp.Or(cmp.Compare(b.similarity, a.similarity), cmp.Compare(b.shared, a.shared), strings.Compare(a.key(), b.key()))
	})
	pairs := []record.Pair{}
	for _, m := range found[:min(len(found), maxPairs)] {
		a, b := m.sources[0], m.sources[1]
		pairs = append(pairs, record.Pair{
			Problem: a.Problem, Contestants: [2]string{a.Contestant, b.Contestant},
			Submissions: [2]string{a.Submission, b.Submission},
			Similarity:  math.Floor(m.similarity*1000) / 1000, Lines: [2][]int{a.linesLike(b), b.linesLike(a)},
		})
	}
	return pairs
}

// family joins the languages between which code can be pasted.
func family(language string) string {
	families := map[string]string{"c": "cpp", "pypy": "python", "python2": "python", "typescript": "javascript"}
	return cmp.Or(families[language], language)
}

// source is a submission with its phrases.
type source struct {
	*record.Graded
	phrases []phrase        // in order
	own     map[uint64]bool // those that are neither given nor common
}

// match is a pair of sources.
type match struct {
	sources    [2]*source
	shared     int
	similarity float64
}

func (m match) key() string {
	return m.sources[0].Problem + "\x00" + m.sources[0].Contestant + "\x00" + m.sources[1].Contestant
}

// compare looks only at pairs that share a phrase, and each phrase has few owners, so its time is linear in the class.
func compare(language string, results []*record.Graded, given []string) (found []match) {
	sources, owners := make([]*source, len(results)), map[uint64][]int{}
	for i, e := range results {
		sources[i] = &source{Graded: e, phrases: phrasesOf(language, e.Source), own: map[uint64]bool{}}
		for _, p := range sources[i].phrases {
			if list := owners[p.hash]; len(list) == 0 || list[len(list)-1] != i {
				owners[p.hash] = append(list, i)
			}
		}
	}
	for _, text := range given {
		for _, p := range phrasesOf(language, []record.File{{Text: text}}) {
			delete(owners, p.hash)
		}
	}
	for hash, list := range owners {
		if len(list) <= mostSharing(len(sources)) {
			for _, i := range list {
				sources[i].own[hash] = true
			}
		}
	}
	shared := make([]int, len(sources))
	for i, a := range sources {
		var partners []int // the later sources that share anything
		for hash := range a.own {
			for _, j := range owners[hash] {
				if j <= i {
					continue
				} else if shared[j] == 0 {
					partners = append(partners, j)
				}
				shared[j]++
			}
		}
		for _, j := range partners {
			b, n := sources[j], shared[j]
			shared[j] = 0
			if similarity := 2 * float64(n) / float64(len(a.own)+len(b.own)); n >= leastShared && similarity >= least {
				found = append(found, match{[2]*source{a, b}, n, similarity})
			}
		}
	}
	return found
}

// linesLike returns the lines that are in a phrase which counts, and which the other has too.
func (s *source) linesLike(other *source) (lines []int) {
	next := 0
	for _, p := range s.phrases {
		for line := max(next, p.first); line <= p.last && other.own[p.hash]; line++ {
			lines, next = append(lines, line), line+1
		}
	}
	return lines
}
