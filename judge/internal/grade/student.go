package grade

import (
	"slices"
	"sync"

	"example.com/cpjudge/judge/internal/decisions"
	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
)

// submission is what a contestant has for a problem.
type submission struct {
	plan    *Plan
	student *member
	task    *task
	id      string

	tries     []intake.Try    // those that are for it
	bySamples map[string]bool // the first files of those that only a run has placed
	// A maybe puts the mark in doubt if it would earn more, and a rival if it would earn anything else.
	maybes, rivals []intake.Try
	hidden         []intake.Unread // these may hide a better try
	pending        []intake.Try    // in a dry run, those that would be tried
	doubts         []doubt

	isDecided bool
	chosen    *intake.Try
	mark      *decisions.Mark

	isJudged bool
	graded   record.Graded
}

func (s *submission) isLacking() bool { return len(s.tries) == 0 && !s.isDecided }

// hasSource reports whether there is anything to judge.
func (s *submission) hasSource() bool { return s.chosen != nil || len(s.tries) > 0 && !s.isDecided }

// mayBeFor reports whether the names leave it open that a file is for the problem.
func (s *submission) mayBeFor(problems []string) bool {
	return problems == nil || slices.Contains(problems, s.id)
}

func (plan *Plan) newSubmissions(m *member) []*submission {
	return lists.Map(plan.tasks, func(t *task) *submission {
		return &submission{plan: plan, student: m, task: t, id: t.ID, bySamples: map[string]bool{}}
	})
}

// placeByName gives each problem the tries that are named after it, but for those that the coach has placed.
func (plan *Plan) placeByName(m *member) {
	tries := plan.triesOf(m)
	for _, t := range tries {
		switch s := m.at(t.Problem()); {
		case plan.counted[t.Start] != nil:
		case s != nil && !t.IsSpare && !t.IsGuessed:
			s.tries = append(s.tries, t)
		default:
			m.open = append(m.open, t)
		}
	}
	for _, t := range tries {
		if taker := plan.counted[t.Start]; taker != nil {
			m.doubtTaken(t, taker)
		}
	}
	seen := map[string]bool{}
	isNew := func(s record.Stray) bool {
		wasSeen := seen[plan.class.Original(s.Path)]
		seen[plan.class.Original(s.Path)] = true
		return !wasSeen
	}
	for _, b := range m.bundles {
		unread := lists.Filter(b.Work.Unread, func(u intake.Unread) bool { return isNew(u.Stray) })
		m.unread = append(m.unread, unread...)
		m.strays = append(m.strays, lists.Filter(b.Work.Strays, isNew)...)
	}
}

// triesOf returns all of a member's. Of a file that several downloads have, it keeps the latest.
func (plan *Plan) triesOf(m *member) (tries []intake.Try) {
	if len(m.bundles) == 1 {
		return m.bundles[0].Work.Tries
	}
	index := map[string]int{}
	for _, b := range m.bundles {
		for _, t := range b.Work.Tries {
			original := plan.class.Original(t.Start)
			if i, known := index[original]; !known {
				index[original], tries = len(tries), append(tries, t)
			} else if isEarlier(tries[i], t, intake.Faint) {
				tries[i] = t
			}
		}
	}
	return tries
}

// at returns the submission to a problem, or nil.
func (m *member) at(id string) *submission {
	if i := slices.IndexFunc(m.submissions, func(s *submission) bool { return s.id == id }); i >= 0 {
		return m.submissions[i]
	}
	return nil
}

func (m *member) lacking() []*submission { return lists.Filter(m.submissions, (*submission).isLacking) }

func (m *member) lacksAll() bool { return len(m.lacking()) == len(m.submissions) }

// placeNothing is place for a run that starts no program.
func (m *member) placeNothing() {
	for _, t := range m.open {
		candidates := lists.Filter(m.lacking(), func(s *submission) bool { return s.mayBeFor(t.Problems) })
		for _, s := range candidates {
			s.pending = append(s.pending, t)
		}
		if candidates == nil && !t.IsSpare {
			reason := "it names no problem, and no problem that it could be for is missing"
			m.strays = append(m.strays, record.Stray{Path: t.Start, Nearest: t.Nearest, Reason: reason})
		}
	}
}

// doubtUnread comes after the sources are placed, as it is mostly the missing problems that a file puts in doubt.
func (m *member) doubtUnread(namelessFiles []nameless) {
	lacksAll := m.lacksAll()
	for _, u := range m.unread {
		for _, s := range m.submissions {
			switch {
			case !s.mayBeFor(u.Problems) || u.IsIdle && !lacksAll || s.pending != nil:
			case s.isLacking():
				s.doubts, u.Unreadable = append(s.doubts, s.doubtUnread(u)), true
			case u.IsOpaque:
				s.hidden = append(s.hidden, u)
			}
		}
		m.strays = append(m.strays, u.Stray)
	}
	for _, s := range m.submissions {
		texts := sync.OnceValue(func() []map[string]bool { return lists.Map(s.tries, s.plan.linesOf) })
		for _, file := range namelessFiles {
			if !s.mayBeFor(file.problems) || s.pending != nil {
				continue
			}
			if s.isLacking() && m.mayOwn(file) || file.lines != nil && slices.ContainsFunc(texts(), file.isEditOf) {
				s.doubts = append(s.doubts, s.doubtNameless(file))
			}
		}
	}
}
