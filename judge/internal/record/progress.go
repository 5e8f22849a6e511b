package record

import (
	"time"

	"example.com/cpjudge/runner/problem"
)

// Progress is how a run on an optimisation problem did against earlier ones.
type Progress struct {
	// Previous is the number of a run in the history, and Source is what ran then.
	Previous int    `json:"previous"`
	Source   string `json:"previous_submission"`
	Tally           // against that run, on the cases that both had
	// Score and PreviousScore are the sums on the cases that both passed.
	Score         float64 `json:"score"`
	PreviousScore float64 `json:"previous_score"`
	// Relative is the mean of each score against the best before it, which is 100. A failed case counts 0.
	Relative float64 `json:"relative"`
	NewBests int     `json:"new_bests"`
}

// PastRun is one of those in a problem's history.
type PastRun struct {
	Run        int             `json:"run"`
	Time       time.Time       `json:"time"`
	Submission string          `json:"submission"`
	Scoring    problem.Scoring `json:"scoring"`
	Scorer     string          `json:"scorer"` // "" if the scores are the solver's own claims
	Rules      int             `json:"rules"`  // the same for runs that can be compared
	Cases      int             `json:"cases"`
	Passed     int             `json:"passed"`
	Score      float64         `json:"score"`
	Mean       float64         `json:"mean"`
	Relative   float64         `json:"relative"` // to the best on each case so far
}

// Against is [Relative] for a score that may beat the best, and is then above 100. A failure, which is nil, gives 0.
func (o Objective) Against(score *float64, best float64) float64 {
	if score == nil {
		return 0
	}
	relative := Relative(*score, best)
	if o.order(*score, best) >= 0 {
		return relative
	} else if relative == 0 { // no ratio says by how much
		return 100
	}
	return 100 * 100 / relative
}
