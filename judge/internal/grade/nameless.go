package grade

import (
	"slices"
	"strings"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/lists"
	"example.com/cpjudge/judge/internal/record"
)

// nameless is a file that may be anybody's.
type nameless struct {
	path, whole string          // its own, and that of what it was handed in with
	problems    []string        // those that it may be for; nil for any
	beside      holding         // whoever it belongs to lacks all of this
	lines       map[string]bool // of its text
	unread      string          // why it gives no try, if it does not
}

// listNameless lists all the files that are nobody's, and returns those that could be a solution of somebody's.
// With no trials, a source that names no problem is only listed.
func (plan *Plan) listNameless(trials *trials) (files []nameless) {
	strays, tried := slices.Clone(plan.class.Strays), 0
	nobody := &member{}
	nobody.submissions = plan.newSubmissions(nobody)
	for _, b := range plan.nameless {
		work, beside := b.Work, holdingIn([]*intake.Bundle{b})
		for _, t := range lists.Filter(work.Tries, func(t intake.Try) bool { return plan.counted[t.Start] == nil }) {
			problems := t.Problems
			if t.Evidence == intake.Unnamed && trials != nil && tried < maxOpen {
				problems, tried = idsOf(placing{nobody, trials}.fits(t, nobody.submissions)), tried+1
			}
			if problems != nil && !t.IsSpare {
				files = append(files, nameless{t.Start, b.Shown, problems, beside, plan.linesOf(t), ""})
			}
			const reason = "nothing says whose it is"
			strays = append(strays, record.Stray{Path: t.Start, Reason: reason, Unreadable: !t.IsSpare})
		}
		for _, u := range work.Unread {
			strays = append(strays, u.Stray)
			if u.IsOpaque {
				files = append(files, nameless{u.Path, u.Path, u.Problems, holding{}, nil, u.Reason})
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
func (m *member) mayOwn(file nameless) bool {
	has := func(s *submission) bool { return file.beside.named[s.id] && len(s.tries) > 0 }
	return !slices.ContainsFunc(m.submissions, has)
}

// isEditOf reports whether a file has most of the lines of a text, but not all.
func (file nameless) isEditOf(lines map[string]bool) bool {
	shared, most := countShared(lines, file.lines), max(len(lines), len(file.lines))
	return shared < most && 4*shared >= 3*most
}

func (plan *Plan) linesOf(t intake.Try) map[string]bool {
	lines := map[string]bool{}
	for _, file := range textOf(plan.runner, plan.tasks[0].Problem, t.Source) {
		for _, line := range file.Lines() {
			lines[strings.TrimSpace(line)] = true
		}
	}
	return lines
}
