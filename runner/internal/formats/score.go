package formats

import "example.com/cpjudge/runner/problem"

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

func passFail(outcomes []problem.Outcome) problem.Score {
	score := problem.Score{Verdict: verdictOf(outcomes), Max: 100}
	if score.Verdict == problem.AC {
		score.Points = score.Max
	}
	return score
}
