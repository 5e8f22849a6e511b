package history

import (
	"slices"

	"example.com/cpjudge/judge/internal/record"
)

// Past is what the earlier runs under one set of rules did, on the cases of a new run.
type Past struct {
	// Previous is the latest run that had all of those cases, or else the latest that had any; nil if there is none.
	Previous *Run
	// Others counts the runs that cannot be compared, for their rules or their inputs.
	Others int

	objective      record.Objective
	inputs         []string
	best, previous map[string]*float64 // by input
}

// Before returns the past of a run, which needs no scores yet.
func (h *History) Before(run Run) *Past {
	past := &Past{objective: record.Objective(run.Scoring), inputs: run.Inputs, best: h.best(run)}
	isWanted, most := map[string]bool{}, 0
	for _, input := range run.Inputs {
		isWanted[input] = input != ""
	}
	for i, earlier := range slices.Backward(h.Runs) {
		shared := 0
		for _, input := range earlier.Inputs {
			if isWanted[input] && earlier.Rules == run.Rules {
				shared++
			}
		}
		if shared == 0 {
			past.Others++
		} else if most == 0 || shared >= len(run.Inputs) && most < len(run.Inputs) {
			past.Previous, most = &h.Runs[i], shared
		}
	}
	if past.Previous != nil {
		past.previous = map[string]*float64{}
		for k, input := range past.Previous.Inputs {
			past.previous[input] = past.Previous.Scores[k]
		}
	}
	return past
}

// best returns the best score on each input, under the rules of a run.
func (h *History) best(like Run) map[string]*float64 {
	best, objective := map[string]*float64{}, record.Objective(like.Scoring)
	for _, run := range h.Runs {
		for k, input := range run.Inputs {
			if run.Rules == like.Rules && input != "" && objective.OrderCases(run.Scores[k], best[input]) < 0 {
				best[input] = run.Scores[k]
			}
		}
	}
	return best
}

// Case returns the scores of the previous run and the best one on the k-th case. Either may be nil.
func (p *Past) Case(k int) (previous, best *float64) {
	if k >= len(p.inputs) || p.inputs[k] == "" {
		return nil, nil
	}
	return p.previous[p.inputs[k]], p.best[p.inputs[k]]
}

// Compare sets an entry against the past; nil if there is none. Its cases are those of the run.
func (p *Past) Compare(e *record.Entry) *record.Progress {
	if p.Previous == nil {
		return nil
	}
	progress, withBest := &record.Progress{Previous: p.Previous.Number, Source: p.Previous.Source}, 0
	for k := range min(len(e.Cases), len(p.inputs)) {
		c := &e.Cases[k]
		c.Previous, c.Best = p.Case(k)
		if _, isShared := p.previous[p.inputs[k]]; isShared && p.inputs[k] != "" {
			progress.Count(p.objective.OrderCases(c.Score, c.Previous))
			if c.Score != nil && c.Previous != nil {
				progress.Score, progress.PreviousScore = progress.Score+*c.Score, progress.PreviousScore+*c.Previous
			}
		}
		if c.Best != nil {
			withBest++
			progress.Relative += p.objective.Against(c.Score, *c.Best)
			if p.objective.OrderCases(c.Score, c.Best) < 0 {
				progress.NewBests++
			}
		}
	}
	progress.Relative /= float64(max(1, withBest))
	progress.Settle()
	return progress
}

// Summaries describes each run, against the best of all that share its rules.
func (h *History) Summaries() []record.PastRun {
	summaries, bests, kinds := []record.PastRun{}, map[string]map[string]*float64{}, map[string]int{}
	for _, run := range h.Runs {
		if bests[run.Rules] == nil {
			bests[run.Rules] = h.best(run)
			kinds[run.Rules] = len(bests)
		}
		s := record.PastRun{
			Run: run.Number, Time: run.Time, Submission: run.Source, Scoring: run.Scoring,
			Scorer: run.Scorer, Rules: kinds[run.Rules], Cases: len(run.Scores),
		}
		for k, score := range run.Scores {
			if best := bests[run.Rules][run.Inputs[k]]; score != nil && best != nil {
				s.Passed, s.Score = s.Passed+1, s.Score+*score
				s.Relative += record.Relative(*score, *best) / float64(s.Cases)
			}
		}
		s.Mean = s.Score / float64(max(1, s.Passed))
		summaries = append(summaries, s)
	}
	return summaries
}
