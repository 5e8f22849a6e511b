package grade

import (
	"fmt"
	"slices"

	"example.com/cpjudge/judge/internal/decisions"
	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

// findSwapped doubts two problems if the sources of both fail their samples, and one passes the other's.
// Where the other is missing, the name decides, and the reports say what the source passes.
func (p placing) findSwapped(results map[*submission]record.Graded) {
	suspects := filter(p.submissions, func(s *submission) bool {
		verdict := results[s].Verdict
		return len(s.tries) > 0 && !s.isDecided && verdict != problem.AC && verdict != problem.CE && verdict != problem.JE
	})
	if len(suspects) == 0 || len(suspects)+len(p.lacking()) < 2 {
		return
	}
	sources := map[*submission]intake.Try{}
	failing := filter(suspects, func(s *submission) bool {
		counting, _ := s.contenders(func(t intake.Try) intake.Try { return t })
		sources[s] = counting[0]
		return len(counting) <= maxJudged && !slices.ContainsFunc(counting, func(t intake.Try) bool { return p.passes(t, s) })
	})
	for _, s := range failing {
		t := sources[s]
		for _, other := range failing {
			if other == s || !p.passes(t, other) || !p.earns(t, other) {
				continue
			}
			why := fmt.Sprintf("is named for %s, but passes the %s of %s instead", s.id, other.casesName(), other.id)
			other.doubts, s.doubts = append(other.doubts, other.doubtSource(t, why)), append(s.doubts, s.doubtSource(t, why))
			// The name may be the right one after all, and then so is the other's.
			keep := decisions.CountLine(p.Name, other.id, p.class.Shorten(sources[other].Start))
			last := &other.doubts[len(other.doubts)-1].question
			last.Choices = append(last.Choices, keep)
		}
		if p.once(t, s, true).Verdict != problem.TLE && s.doubts == nil { // which would take as long on every problem
			s.alsoPasses = idsOf(p.fits(t, p.lacking()))
		}
	}
}
