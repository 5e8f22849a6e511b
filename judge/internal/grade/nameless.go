package grade

import (
	"slices"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/record"
)

// nameless is a file that may be anybody's.
type nameless struct {
	path, whole string   // its own, and that of what it was handed in with
	problems    []string // those that it may be for; nil for any
	beside      holding  // whoever it belongs to lacks all of this
	unread      string   // why it gives no try, if it does not
}

// listNameless lists all the files that are nobody's, and returns those that could be a solution of somebody's.
// With no trials, a source that names no problem is only listed.
func (plan *Plan) listNameless(trials *trials) (files []nameless) {
	strays, tried := slices.Clone(plan.class.Strays), 0
	nobody := plan.newStudent(&member{})
	for _, b := range plan.nameless {
		work, beside := b.Work(), holdingIn([]*intake.Bundle{b})
		for _, t := range filter(work.Tries, func(t intake.Try) bool { return plan.counted[t.Start] == nil }) {
			problems := t.Problems
			if t.Evidence == intake.Unnamed && trials != nil && tried < maxOpen {
				problems, tried = idsOf(placing{nobody, trials}.fits(t, nobody.submissions)), tried+1
			}
			if problems != nil && !t.IsSpare {
				files = append(files, nameless{t.Start, b.Shown, problems, beside, ""})
			}
			const reason = "nothing says whose it is"
			strays = append(strays, record.Stray{Path: t.Start, Reason: reason, Unreadable: !t.IsSpare})
		}
		for _, u := range work.Unread {
			if strays = append(strays, u.Stray); u.IsOpaque {
				files = append(files, nameless{u.Path, u.Path, u.Problems, holding{}, u.Reason})
			}
		}
		strays = append(strays, work.Strays...)
	}
	if plan.contest.Shard.holds("") {
		plan.Sheet.Unmatched = append(plan.Sheet.Unmatched, strays...)
	}
	return files
}

// mayOwn reports whether a student has none of the problems that came with a file.
func (st *student) mayOwn(file nameless) bool {
	has := func(s *submission) bool { return file.beside.named[s.id] && len(s.tries) > 0 }
	return !slices.ContainsFunc(st.submissions, has)
}
