package formats

import (
	"math"
	"slices"

	"example.com/cpjudge/runner/problem"
)

// verdictOf returns JE if any case has it, else the first failure, else AC. It
// is SKIP when no case was judged.
func verdictOf(outcomes []problem.Outcome) problem.Verdict {
	verdict := problem.SKIP
	for _, o := range outcomes {
		if o.Verdict == problem.JE {
			return problem.JE
		}
		if o.Verdict != problem.SKIP && !failed(verdict) {
			verdict = o.Verdict
		}
	}
	return verdict
}

func failed(v problem.Verdict) bool { return v != problem.AC && v != problem.SKIP }

// allOrNothing gives score the points of a pass-fail problem.
func allOrNothing(score problem.Score) problem.Score {
	score.Points, score.Max = 0, 100
	if score.Verdict == problem.AC {
		score.Points = score.Max
	}
	return score
}

// tally holds the outcomes by case, and what is known of the groups so far.
type tally struct {
	outcomes map[string]problem.Outcome
	// passed has the groups whose every case is AC and whose needs are met;
	// blocked has those that failed, or need one that did.
	passed, blocked map[string]bool
}

func tallyOf(outcomes []problem.Outcome) tally {
	t := tally{map[string]problem.Outcome{}, map[string]bool{}, map[string]bool{}}
	for _, o := range outcomes {
		t.outcomes[o.Case] = o
	}
	return t
}

func (t tally) outcome(name string) problem.Outcome {
	if o, ok := t.outcomes[name]; ok {
		return o
	}
	return problem.Outcome{Case: name, Verdict: problem.SKIP}
}

func (t tally) verdict(cases []string) problem.Verdict {
	var outcomes []problem.Outcome
	for _, name := range cases {
		outcomes = append(outcomes, t.outcome(name))
	}
	return verdictOf(outcomes)
}

func (t tally) judgedAll(cases []string) bool {
	return !slices.ContainsFunc(cases, func(name string) bool { return t.outcome(name).Verdict == problem.SKIP })
}

// aggregate combines scores by "min", "max", "avg" or else their sum.
func aggregate(mode string, scores []float64) float64 {
	switch {
	case len(scores) == 0:
		return 0
	case mode == "min":
		return slices.Min(scores)
	case mode == "max":
		return slices.Max(scores)
	}
	var sum float64
	for _, x := range scores {
		sum += x
	}
	if mode == "avg" {
		sum /= float64(len(scores))
	}
	return rounded(sum)
}

// rounded drops the error of a sum, so that seven sevenths of 100 are 100.
func rounded(x float64) float64 { return math.Round(x*1e9) / 1e9 }

// isScore reports whether x is a number that can be added up without overflow.
func isScore(x float64) bool { return math.Abs(x) <= 1e100 }

// within allows for the six decimals with which graders print scores.
func within(x, low, high float64) bool { return x >= low-1e-6 && x <= high+1e-6 }
