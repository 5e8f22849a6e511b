package grade

import (
	"slices"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

// fill puts each submission into one of the sheet's lists. A dry run has matches in place of results.
func (plan *Plan) fill(isDry bool) {
	sheet := plan.Sheet
	for _, m := range plan.students {
		for _, stray := range m.strays {
			stray.Contestant = m.Name
			sheet.Unmatched = append(sheet.Unmatched, stray)
		}
		for _, s := range m.submissions {
			if s.mark != nil {
				s.graded, s.isJudged = s.markedByHand(), true
			}
			switch {
			case s.doubts != nil && !s.isDecided && s.graded.Verdict != problem.JE:
				sheet.Ambiguous = append(sheet.Ambiguous, s.ambiguous(isDry))
			case s.isJudged && !isDry:
				sheet.Results = append(sheet.Results, s.graded)
			case s.isJudged || s.hasSource() || s.pending != nil:
				sheet.Matched = append(sheet.Matched, s.matched())
			default:
				sheet.Missing = append(sheet.Missing, s.match())
			}
		}
	}
}

// hasMatch reports whether anything speaks for these being the class's problems: a name, or samples that are passed.
func (plan *Plan) hasMatch() bool {
	mayFit := func(u intake.Unread) bool { return u.Problems != nil || u.IsOpaque }
	return plan.Sheet.Shard != "" || slices.ContainsFunc(plan.students, func(m *member) bool {
		return !m.lacksAll() || m.hasFit || slices.ContainsFunc(m.unread, mayFit)
	})
}

func (s *submission) match() record.Match {
	return record.Match{Contestant: s.student.Name, Problem: s.id}
}

func (s *submission) markedByHand() record.Graded {
	return record.Graded{ByHand: s.mark.Reason, Tries: lists.Map(s.tries, s.record), Entry: record.Entry{
		Problem: s.id, Contestant: s.student.Name, Verdict: problem.SKIP, Cases: []record.CaseEntry{},
		Score: s.mark.Points, MaxScore: s.task.column.MaxScore,
	}}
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

// matched says which files would be judged. There is a result only if a run was needed to know that.
func (s *submission) matched() record.Match {
	m, result := s.match(), s.graded
	m.ByHand, m.Untried = result.ByHand, s.pending != nil
	counting, replaced := s.contenders(asNamed)
	for _, t := range slices.Concat(counting, s.pending) {
		if result.Submission != "" && t.Source.Name != result.Submission && t.Start != result.Submission {
			replaced = append(replaced, t)
			continue
		}
		m.Files = append(m.Files, t.Source.Name)
		if s.bySamples[t.Start] {
			m.PlacedBy = s.task.casesName()
		}
	}
	m.Tries = lists.Map(replaced, func(t intake.Try) record.Try { return record.Try{Submission: t.Source.Name} })
	return m
}
