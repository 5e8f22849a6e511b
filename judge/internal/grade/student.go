package grade

import (
	"slices"

	"example.com/cpjudge/judge/internal/decisions"
	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/record"
)

// student is a member's work, being shared out among the problems.
type student struct {
	*member
	submissions []*submission // by task
	open        []intake.Try  // those that no name places
	unread      []intake.Unread
	strays      []record.Stray
	hasFit      bool // one of the sources passes some problem's samples
}

// submission is what a contestant has for a problem.
type submission struct {
	plan    *Plan
	student *student
	task    int
	id      string

	tries     []intake.Try    // those that are for it
	bySamples map[string]bool // the first files of those that only a run has placed
	// A maybe puts the mark in doubt if it would earn more, and a rival if it would earn anything else.
	maybes, rivals []intake.Try
	hidden         []intake.Unread // these may hide a better try
	pending        []intake.Try    // in a dry run, those that would be tried
	doubts         []doubt
	alsoPasses     []string // the missing problems whose samples its source passes, in place of its own

	isDecided bool
	chosen    *intake.Try
	mark      *decisions.Mark
}

func (s *submission) isLacking() bool { return len(s.tries) == 0 && !s.isDecided }

// hasSource reports whether there is anything to judge.
func (s *submission) hasSource() bool { return s.chosen != nil || len(s.tries) > 0 && !s.isDecided }

// mayBeFor reports whether the names leave it open that a file is for the problem.
func (s *submission) mayBeFor(problems []string) bool {
	return problems == nil || slices.Contains(problems, s.id)
}

func (plan *Plan) newStudent(m *member) *student {
	st := &student{member: m}
	for i, t := range plan.contest.Tasks {
		s := &submission{plan: plan, student: st, task: i, id: t.ID, bySamples: map[string]bool{}}
		st.submissions = append(st.submissions, s)
	}
	return st
}

// placeByName gives each problem the tries that are named after it, but for those that the coach has placed.
func (plan *Plan) placeByName(st *student) {
	tries := plan.triesOf(st.member)
	for _, t := range tries {
		switch s := st.at(t.Problem()); {
		case plan.counted[t.Start] != nil:
		case s != nil && !t.IsSpare && !t.IsGuessed:
			s.tries = append(s.tries, t)
		default:
			st.open = append(st.open, t)
		}
	}
	for _, t := range tries {
		if taker := plan.counted[t.Start]; taker != nil {
			st.doubtTaken(t, taker)
		}
	}
	seen := map[string]bool{}
	isNew := func(path string) bool {
		wasSeen := seen[plan.class.Original(path)]
		seen[plan.class.Original(path)] = true
		return !wasSeen
	}
	for _, b := range st.bundles {
		st.unread = append(st.unread, filter(b.Work().Unread, func(u intake.Unread) bool { return isNew(u.Path) })...)
		st.strays = append(st.strays, filter(b.Work().Strays, func(s record.Stray) bool { return isNew(s.Path) })...)
	}
}

// triesOf returns all of a member's. Of a file that several downloads have, it keeps the latest.
func (plan *Plan) triesOf(m *member) (tries []intake.Try) {
	if len(m.bundles) == 1 {
		return m.bundles[0].Work().Tries
	}
	index := map[string]int{}
	for _, b := range m.bundles {
		for _, t := range b.Work().Tries {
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
func (st *student) at(id string) *submission {
	if i := slices.IndexFunc(st.submissions, func(s *submission) bool { return s.id == id }); i >= 0 {
		return st.submissions[i]
	}
	return nil
}

func (st *student) lacking() []*submission { return filter(st.submissions, (*submission).isLacking) }

func (st *student) lacksAll() bool { return len(st.lacking()) == len(st.submissions) }

// placeNothing is place for a run that starts no program.
func (st *student) placeNothing() {
	for _, t := range st.open {
		candidates := filter(st.lacking(), func(s *submission) bool { return s.mayBeFor(t.Problems) })
		for _, s := range candidates {
			s.pending = append(s.pending, t)
		}
		if candidates == nil && !t.IsSpare {
			reason := "it names no problem, and no problem that it could be for is missing"
			st.strays = append(st.strays, record.Stray{Path: t.Start, Nearest: t.Nearest, Reason: reason})
		}
	}
}

// doubtUnread comes after the sources are placed, as it is mostly the missing problems that a file puts in doubt.
func (st *student) doubtUnread(namelessFiles []nameless) {
	lacksAll := st.lacksAll()
	for _, u := range st.unread {
		for _, s := range st.submissions {
			switch {
			case !s.mayBeFor(u.Problems) || u.IsIdle && !lacksAll || s.pending != nil:
			case s.isLacking():
				s.doubts, u.Unreadable = append(s.doubts, s.doubtUnread(u)), true
			case u.IsOpaque:
				s.hidden = append(s.hidden, u)
			}
		}
		st.strays = append(st.strays, u.Stray)
	}
	for _, s := range st.submissions {
		for _, file := range namelessFiles {
			if s.mayBeFor(file.problems) && s.pending == nil && (s.isLacking() && st.mayOwn(file) || file.isEditOf(s)) {
				s.doubts = append(s.doubts, s.doubtNameless(file))
			}
		}
	}
}
