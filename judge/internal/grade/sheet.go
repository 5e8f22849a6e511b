package grade

import (
	"slices"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

// fill puts each submission into one of the sheet's lists. A dry run has matches in place of results.
func (plan *Plan) fill(results map[*submission]record.Graded, isDry bool) {
	sheet := plan.Sheet
	for _, st := range plan.students {
		for _, stray := range st.strays {
			stray.Contestant = st.Name
			sheet.Unmatched = append(sheet.Unmatched, stray)
		}
		for _, s := range st.submissions {
			result, isJudged := results[s]
			if s.mark != nil {
				result, isJudged = s.markedByHand(), true
			}
			switch {
			case s.doubts != nil && !s.isDecided && result.Verdict != problem.JE:
				sheet.Ambiguous = append(sheet.Ambiguous, s.ambiguous(isDry))
			case isJudged && !isDry:
				result.AlsoPasses = s.alsoPasses
				sheet.Results = append(sheet.Results, result)
			case isJudged || s.hasSource() || s.pending != nil:
				sheet.Matched = append(sheet.Matched, s.matched(result))
			default:
				sheet.Missing = append(sheet.Missing, s.match())
			}
		}
	}
}

// hasMatch reports whether anything speaks for these being the class's problems: a name, or samples that are passed.
func (plan *Plan) hasMatch() bool {
	mayFit := func(u intake.Unread) bool { return u.Problems != nil || u.IsOpaque }
	return plan.Sheet.Shard != "" || slices.ContainsFunc(plan.students, func(st *student) bool {
		return !st.lacksAll() || st.hasFit || slices.ContainsFunc(st.unread, mayFit)
	})
}

func (s *submission) match() record.Match {
	return record.Match{Contestant: s.student.Name, Problem: s.id}
}

func (s *submission) markedByHand() record.Graded {
	result := record.Graded{ByHand: s.mark.Reason, Entry: record.Entry{
		Problem: s.id, Contestant: s.student.Name, Verdict: problem.SKIP, Cases: []record.CaseEntry{},
		Score: s.mark.Points, MaxScore: s.plan.Sheet.Problems[s.task].MaxScore,
	}}
	for _, t := range s.tries {
		result.Tries = append(result.Tries, s.record(t))
	}
	return result
}

// ambiguous also notes the questions that would settle the submission.
func (s *submission) ambiguous(isDry bool) record.Match {
	m := s.match()
	m.Reason, m.Files, m.NamesOthers = sumUp(s.doubts)
	for _, d := range s.doubts {
		if d.question.Text != "" {
			s.plan.questions = append(s.plan.questions, d.question)
		}
	}
	for _, t := range s.tries[:min(len(s.tries), maxJudged)] {
		if !slices.Contains(m.Files, t.Source.Name) && !slices.Contains(m.Files, t.Start) {
			m.Files = append(m.Files, t.Source.Name)
		}
		if !isDry {
			m.Tries = append(m.Tries, s.record(t))
		}
	}
	return m
}

// matched says which files would be judged. result is empty unless a run was needed to know that.
func (s *submission) matched(result record.Graded) record.Match {
	m := s.match()
	m.ByHand, m.Untried = result.ByHand, s.pending != nil
	counting, replaced := s.contenders(func(t intake.Try) intake.Try { return t })
	for _, t := range slices.Concat(counting, s.pending) {
		if result.Submission != "" && t.Source.Name != result.Submission && t.Start != result.Submission {
			replaced = append(replaced, t)
			continue
		}
		if m.Files = append(m.Files, t.Source.Name); s.bySamples[t.Start] {
			m.PlacedBy = s.casesName()
		}
	}
	for _, t := range replaced {
		m.Tries = append(m.Tries, record.Try{Submission: t.Source.Name})
	}
	return m
}
