package grade

import (
	"cmp"
	"math"
	"slices"

	"example.com/cpjudge/judge/internal/intake"
	"example.com/cpjudge/judge/internal/record"
	"example.com/cpjudge/runner/problem"
)

// maxJudged is how many tries at one problem are judged at most, and maxOrdered how many are compared.
const maxJudged, maxOrdered = 20, 1000

func isEarlier(a, b intake.Try, least intake.Certainty) bool {
	order, certainty := intake.Compare(a, b)
	return order < 0 && certainty >= least
}

func isAmong(t intake.Try, tries []intake.Try) bool {
	return slices.ContainsFunc(tries, func(other intake.Try) bool { return other.Start == t.Start })
}

// settle returns the tries that may be the one that counts, and those that a later one replaces.
// Of tries with the same text, only one is in either list.
func (s *submission) settle(tries []intake.Try) (counting, replaced []intake.Try) {
	if len(tries) < 2 || len(tries) > maxOrdered {
		return tries, nil
	}
	tries = slices.Clone(tries)
	intake.Reorder(tries)
	least := intake.Sure
	if s.plan.contest.Attempt == "last" {
		least = intake.Faint
	}
	copies := s.copies(tries)
	for i, same := range copies {
		// A text is replaced by a try that follows a copy of it, unless another copy follows that.
		isReplacedBy := func(later intake.Try) bool {
			return slices.ContainsFunc(same, func(t intake.Try) bool { return isEarlier(t, later, least) }) &&
				!slices.ContainsFunc(same, func(t intake.Try) bool { return isEarlier(later, t, least) })
		}
		others := slices.Concat(slices.Concat(copies[:i], copies[i+1:])...)
		if s.plan.contest.Attempt != "best" && slices.ContainsFunc(others, isReplacedBy) {
			replaced = append(replaced, latest(same))
		} else {
			counting = append(counting, latest(same))
		}
	}
	if counting == nil { // the evidence goes round in a circle
		return replaced, nil
	}
	return counting, replaced
}

func latest(tries []intake.Try) intake.Try {
	return slices.MaxFunc(tries, func(a, b intake.Try) int {
		order, _ := intake.Compare(a, b)
		return order
	})
}

// copies groups the tries that have the same text.
func (s *submission) copies(tries []intake.Try) (groups [][]intake.Try) {
	index := map[string]int{}
	for _, t := range tries {
		digest := digestOf(s.plan.runner, s.task.Problem, t.Source)
		i, known := index[digest]
		if !known || digest == "" {
			i, groups = len(groups), append(groups, nil)
			index[digest] = i
		}
		groups[i] = append(groups[i], t)
	}
	return groups
}

// sameMark reports whether it makes no difference which of two results counts.
func sameMark(scoring problem.Scoring, a, b *record.Entry) bool {
	isSame := math.Abs(a.Score-b.Score) < 0.0005
	if scoring.Optimises() {
		return (a.Verdict == problem.AC) == (b.Verdict == problem.AC) && (isSame || a.Verdict != problem.AC)
	}
	return isSame
}

// byMerit is negative if a is the better try. JE goes first, as it leaves unknown which is best.
func byMerit(scoring problem.Scoring, a, b *record.Entry) int {
	prefer := func(v problem.Verdict) int {
		switch {
		case a.Verdict == v && b.Verdict != v:
			return -1
		case a.Verdict != v && b.Verdict == v:
			return 1
		}
		return 0
	}
	if scoring.Optimises() {
		return cmp.Or(prefer(problem.JE), record.Objective(scoring).Order(a, b))
	}
	shorter := 0
	if scoring == problem.Golf && a.Verdict == problem.AC {
		shorter = cmp.Compare(a.Bytes, b.Bytes)
	}
	return cmp.Or(prefer(problem.JE), cmp.Compare(b.Score, a.Score), prefer(problem.AC), shorter, cmp.Compare(b.Passed(), a.Passed()))
}
