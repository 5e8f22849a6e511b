package record

import (
	"cmp"
	"math"
	"slices"

	"example.com/cpjudge/runner/problem"
)

// Objective ranks the scores of a problem that optimises.
type Objective problem.Scoring

// order is negative if a is the better score.
func (o Objective) order(a, b float64) int {
	if problem.Scoring(o) == problem.Minimize {
		return cmp.Compare(a, b)
	}
	return cmp.Compare(b, a)
}

// Order is negative if a ranks above b. One that failed comes after all that did not, and after those with fewer failures.
func (o Objective) Order(a, b *Entry) int {
	return cmp.Or(cmp.Compare(a.failures(), b.failures()), o.order(a.Score, b.Score))
}

// failures is 0 only for a submission that is accepted.
func (e *Entry) failures() int {
	switch {
	case e.Verdict == problem.AC:
		return 0
	case len(e.Cases) == 0:
		return math.MaxInt
	}
	return max(1, len(e.Cases)-e.Passed())
}

// Passed returns the number of cases that are AC.
func (e *Entry) Passed() (n int) {
	for _, c := range e.Cases {
		if c.Verdict == problem.AC {
			n++
		}
	}
	return n
}

// Relative returns how near a score comes to the best one, from 0 to 100.
func Relative(score, best float64) float64 {
	switch {
	case score == best:
		return 100
	case score*best <= 0:
		return 0
	}
	return 100 * min(score/best, best/score)
}

// Comparison is how one source did against the others, on the same cases.
type Comparison struct {
	Rank int     `json:"rank"`
	Mean float64 `json:"mean"` // of the cases that it passed
	// Relative is the mean of its score on each case relative to the best on that case. A failed case counts 0.
	Relative float64 `json:"relative"`
	// The rest is against the source that ranks first or, for that one, second.
	Against string `json:"against"`
	Tally
}

// Tally counts the cases on which one run did better than another.
type Tally struct {
	Wins   int     `json:"wins"`
	Losses int     `json:"losses"`
	Ties   int     `json:"ties"`
	P      float64 `json:"p"` // how likely so uneven a split would be between equally good sources
	Clear  bool    `json:"clear"`
}

// Count adds a case, by the order of its two scores.
func (t *Tally) Count(order int) {
	switch {
	case order < 0:
		t.Wins++
	case order > 0:
		t.Losses++
	default:
		t.Ties++
	}
}

// clearBelow is the value of P under which a difference counts as clear.
const clearBelow = 0.05

// Settle sets P and Clear, once every case is counted.
func (t *Tally) Settle() {
	t.P = signTest(t.Wins, t.Losses)
	t.Clear = t.P < clearBelow
}

// Compare sets the Comparison of two or more entries, and returns them best first.
func (o Objective) Compare(entries []Entry) []*Entry {
	ranked := make([]*Entry, len(entries))
	for i := range entries {
		ranked[i] = &entries[i]
	}
	slices.SortStableFunc(ranked, o.Order)
	best := o.bestScores(ranked)
	for i, e := range ranked {
		rival := ranked[0]
		if i == 0 {
			rival = ranked[1]
		}
		c := &Comparison{Rank: i + 1, Mean: e.Mean(), Against: rival.Submission}
		if i > 0 && o.Order(ranked[i-1], e) == 0 {
			c.Rank = ranked[i-1].Comparison.Rank
		}
		for k := range best {
			if score := e.scoreOn(k); score != nil {
				e.Cases[k].Relative = new(Relative(*score, *best[k]))
				c.Relative += *e.Cases[k].Relative / float64(len(best))
			}
			c.Count(o.OrderCases(e.scoreOn(k), rival.scoreOn(k)))
		}
		c.Settle()
		e.Comparison = c
	}
	return ranked
}

// Mean returns the mean score of the cases that have one.
func (e *Entry) Mean() float64 {
	var sum, n float64
	for _, c := range e.Cases {
		if c.Score != nil {
			sum, n = sum+*c.Score, n+1
		}
	}
	return sum / max(1, n)
}

// scoreOn returns the score on the k-th case; nil if there is none.
func (e *Entry) scoreOn(k int) *float64 {
	if k >= len(e.Cases) {
		return nil
	}
	return e.Cases[k].Score
}

func (o Objective) bestScores(entries []*Entry) (best []*float64) {
	for _, e := range entries {
		for k, c := range e.Cases {
			if k == len(best) {
				best = append(best, nil)
			}
			if o.OrderCases(c.Score, best[k]) < 0 {
				best[k] = c.Score
			}
		}
	}
	return best
}

// OrderCases is order for scores that are nil where the case failed.
func (o Objective) OrderCases(a, b *float64) int {
	switch {
	case a != nil && b != nil:
		return o.order(*a, *b)
	case a != nil:
		return -1
	case b != nil:
		return 1
	}
	return 0
}

// signTest returns the chance that a fair coin splits its throws at least so unevenly.
func signTest(wins, losses int) float64 {
	logFactorial := func(n int) float64 {
		x, _ := math.Lgamma(float64(n + 1))
		return x
	}
	n, tail := wins+losses, 0.0
	for k := range min(wins, losses) + 1 {
		tail += math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k) - float64(n)*math.Ln2)
	}
	return min(1, 2*tail)
}
