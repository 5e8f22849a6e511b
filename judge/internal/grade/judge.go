package grade

import (
	"fmt"
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/decisions"
	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

// judging takes one submission to its result, or to the doubts that keep it from having one.
type judging struct {
	*trials
	*submission
	counting, replaced []intake.Try
}

// contenders returns the tries that may count, and those that a later one or the coach has replaced.
func (s *submission) contenders(resolve func(intake.Try) intake.Try) (counting, replaced []intake.Try) {
	tries := lists.Map(s.tries, resolve)
	switch {
	case s.chosen != nil:
		return []intake.Try{resolve(*s.chosen)}, tries
	case s.isDecided:
		return nil, tries
	}
	return s.settle(tries)
}

func asNamed(t intake.Try) intake.Try { return t }

// needsRun reports whether only judging can show if the mark is in doubt.
func (s *submission) needsRun() bool {
	if s.isDecided || len(s.tries) == 0 {
		return false
	}
	hasSeveral := len(s.tries)+len(s.maybes)+len(s.rivals)+len(s.hidden) > 1
	return hasSeveral || slices.ContainsFunc(s.record(s.tries[0]).Source, isGarbled)
}

func (j *judging) run() (result record.Graded) {
	defer func() {
		if fault := recover(); fault != nil {
			result = j.unjudged(intake.Try{}, problem.JE, fmt.Errorf("a bug in the judge: %v", fault))
		}
	}()
	j.counting, j.replaced = j.contenders(func(t intake.Try) intake.Try { return j.resolve(t, j.submission) })
	if len(j.counting) > maxJudged {
		reason := fmt.Sprintf("there are more than %d tries, and nothing says which is the last", maxJudged)
		j.doubts = append(j.doubts, j.doubtTries(j.counting, reason))
		return record.Graded{}
	}
	if j.contest.Attempt == "best" && !j.isDecided {
		j.counting = append(j.counting, j.betterThan(j.best())...)
	}
	best := j.best()
	if j.result(best).Verdict != problem.JE && !j.isDecided {
		j.findDoubts(best)
	}
	return j.describe(best)
}

func (j *judging) result(t intake.Try) *record.Entry { return new(j.judge(t, j.submission).Entry) }

// best returns the try with the best result, and of equals the later.
func (j *judging) best() intake.Try {
	return slices.MinFunc(j.counting, func(a, b intake.Try) int {
		order, _ := intake.Compare(b, a)
		if merit := byMerit(j.task.Scoring, j.result(a), j.result(b)); merit != 0 {
			return merit
		}
		return order
	})
}

func (j *judging) differs(a, b intake.Try) bool {
	return !sameMark(j.task.Scoring, j.result(a), j.result(b))
}

func (j *judging) isFull(t intake.Try) bool {
	result := j.result(t)
	return result.Verdict == problem.AC && !j.task.Scoring.Optimises() && result.Score >= result.MaxScore
}

// betterThan returns the sources that may be for the problem too, and would earn more than a try.
func (j *judging) betterThan(best intake.Try) (better []intake.Try) {
	if j.isFull(best) {
		return nil
	}
	for _, t := range slices.Concat(j.maybes, j.rivals) {
		isPlausible := t.Problem() == j.id || j.passes(t, j.submission)
		if isPlausible && j.result(t).Verdict != problem.JE && j.differs(t, best) &&
			byMerit(j.task.Scoring, j.result(t), j.result(best)) < 0 {
			better = append(better, j.resolve(t, j.submission))
		}
	}
	return better
}

// findDoubts looks for anything else that could be the one that counts, and would give another mark.
// Such a name as "final" or "old" settles that only in the student's favour.
func (j *judging) findDoubts(best intake.Try) {
	others := j.betterThan(best)
	if j.contest.Attempt != "best" {
		others = append(others, lists.Filter(slices.Concat(j.counting, j.rivals), func(t intake.Try) bool {
			return !isAmong(t, others) && j.differs(t, best) && !isEarlier(t, best, intake.Suggested)
		})...)
	}
	if len(others) > 0 {
		tries := append([]intake.Try{best}, others...)
		marks := lists.Map(tries, func(t intake.Try) string {
			got := j.result(t)
			return fmt.Sprintf("%s gets %s with %g", t.Source.Name, got.Verdict, record.Round(got.Score))
		})
		j.doubts = append(j.doubts, j.doubtTries(tries, "nothing says which try counts: "+strings.Join(marks, ", ")))
	}
	if !j.isFull(best) {
		j.doubts = append(j.doubts, lists.Map(j.hidden, j.doubtUnread)...)
	}
	if advice := j.judge(best, j.submission).EncodingAdvice; advice != "" {
		d := j.doubtTries([]intake.Try{best}, best.Source.Name+": "+advice)
		d.question.Otherwise = decisions.MarkLine(j.student.Name, j.id)
		j.doubts = append(j.doubts, d)
	}
}

// describe returns a try's result, with what became of the others.
func (j *judging) describe(best intake.Try) record.Graded {
	result := j.judge(best, j.submission)
	result.Source = j.record(best).Source
	if j.bySamples[best.Start] {
		result.PlacedBy = j.task.casesName()
	}
	for _, t := range j.counting {
		if t.Start != best.Start {
			other := j.record(t)
			other.Verdict, other.Score = j.result(t).Verdict, &j.result(t).Score
			result.Tries = append(result.Tries, other)
		}
	}
	result.Tries = append(result.Tries, lists.Map(j.replaced, j.record)...)
	result.SetAside = slices.Clone(best.Drafts)
	for _, t := range j.maybes {
		if t.Problem() == j.id && t.IsSpare && !isAmong(t, j.counting) && !slices.Contains(best.Parts, t.Start) {
			result.SetAside = append(result.SetAside, t.Start)
		}
	}
	slices.Sort(result.SetAside)
	result.SetAside = lists.Filter(slices.Compact(result.SetAside), func(file string) bool {
		return !slices.ContainsFunc(result.Tries, func(t record.Try) bool { return t.Submission == file })
	})
	return result
}

// record keeps the text even of a try that does not count, so that --similar can compare that.
func (s *submission) record(t intake.Try) record.Try {
	text := textOf(s.plan.runner, s.task.Problem, t.Source)
	return record.Try{Submission: t.Source.Name, Language: t.Language, Source: text}
}
