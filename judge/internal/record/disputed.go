package record

import (
	"fmt"
	"slices"

	"example.com/cpjudge/runner/problem"
)

// Withhold makes the verdict JE if it, or the score, depends on a disputed case: one whose stored answer
// the reference fails. Passing such a case proves as little as failing it. It reports whether it did.
func (e *Entry) Withhold(disputed []string, scoring problem.Scoring) bool {
	var doubtful []int
	failsAnyway := false
	for i, c := range e.Cases {
		switch compared := c.Verdict == problem.AC || c.Verdict == problem.WA; {
		case compared && slices.Contains(disputed, c.Name):
			doubtful = append(doubtful, i)
		case c.Verdict != problem.AC && c.Verdict != problem.SKIP:
			failsAnyway = true
		}
	}
	if doubtful == nil || failsAnyway && scoring != problem.Points {
		return false
	}
	for _, i := range doubtful {
		c := &e.Cases[i]
		c.Verdict, c.Message, c.Public = problem.JE, "the reference disagrees with the stored answer", ""
	}
	e.Verdict, e.Score, e.Groups = problem.JE, 0, nil
	e.Message = fmt.Sprintf("the reference fails %s, so it or the stored answer is wrong; mend one of them", e.Cases[doubtful[0]].Name)
	return true
}
