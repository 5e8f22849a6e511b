package grade

import (
	"slices"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/record"
)

// nameless is a file that may be anybody's.
type nameless struct {
	path     string
	problems []string // those that it may be for; nil for any
	isSource bool
}

// listNameless lists all the files that are nobody's, and returns those that could be a solution of anybody's who lacks one.
// With no trials, a source that names no problem is only listed.
func (plan *Plan) listNameless(trials *trials) (files []nameless) {
	strays := slices.Clone(plan.class.Strays)
	nobody := plan.newStudent(&member{bundles: plan.nameless})
	nobody.placeByName(plan.counted)
	tries := nobody.open
	for _, s := range nobody.submissions {
		tries = append(tries, s.tries...)
	}
	for i, t := range tries {
		problems := t.Problems
		if t.Evidence == intake.Unnamed && trials != nil && i < maxOpen {
			problems = idsOf(placing{nobody, trials}.fits(t, nobody.submissions))
		}
		if problems != nil && !t.IsSpare {
			files = append(files, nameless{t.Start, problems, true})
		}
		strays = append(strays, record.Stray{Path: t.Start, Reason: "nothing says whose it is", Unreadable: !t.IsSpare})
	}
	for _, u := range nobody.unread {
		if strays = append(strays, u.Stray); u.IsOpaque {
			files = append(files, nameless{u.Path, u.Problems, false})
		}
	}
	if plan.contest.Shard.holds("") {
		plan.Sheet.Unmatched = slices.Concat(plan.Sheet.Unmatched, strays, nobody.strays)
	}
	return files
}
