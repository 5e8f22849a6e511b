package grade

import (
	"slices"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/runner/problem"
)

// findSwapped doubts two problems if the sources of both fail their samples, and one passes the other's.
// Where the other is missing, the name decides, and the reports say what the source passes.
func (p placing) findSwapped() {
	suspects := lists.Filter(p.submissions, func(s *submission) bool {
		isPlain := slices.Contains([]problem.Verdict{problem.AC, problem.CE, problem.JE}, s.graded.Verdict)
		return len(s.tries) > 0 && !s.isDecided && !isPlain
	})
	if len(suspects) == 0 || len(suspects)+len(p.lacking()) < 2 {
		return
	}
	sources := map[*submission]intake.Try{}
	failing := lists.Filter(suspects, func(s *submission) bool {
		counting, _ := s.contenders(asNamed)
		sources[s] = counting[0]
		fails := func(t intake.Try) bool { return p.failsSample(t, s) }
		return len(counting) <= maxJudged && lists.Every(counting, fails)
	})
	for _, s := range failing {
		t := sources[s]
		for _, other := range failing {
			if other != s && p.passes(t, other) && p.earns(t, other) {
				s.doubtMisnamed(t, other)
			}
		}
		// A source that is too slow would be so on every problem.
		if s.isJudged && s.graded.Verdict != problem.TLE && s.doubts == nil {
			s.graded.AlsoPasses = idsOf(p.fits(t, p.lacking()))
		}
	}
}

// failsSample is the opposite of [trials.passes], but needs no run where a result shows it.
func (r *trials) failsSample(t intake.Try, s *submission) bool {
	if s.graded.Submission != t.Source.Name || len(s.graded.Cases) == 0 {
		return !r.passes(t, s)
	}
	verdicts := map[string]problem.Verdict{}
	for _, c := range s.graded.Cases {
		verdicts[c.Name] = c.Verdict
	}
	for _, sample := range s.task.samples() {
		if verdict := verdicts[sample.Name]; verdict != problem.AC {
			return verdict != problem.SKIP || !r.passes(t, s)
		}
	}
	return false
}
